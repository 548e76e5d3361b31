//! `parlour._native`: the half of the Python package that is Rust. It passes JSON text and raw arrays, and waits with
//! the GIL released; the package in `python/parlour` gives it names, types and documentation.

mod agent;
mod arrays;
mod encoder;
mod environments;
mod error;
mod game;
mod live;
mod portable;
mod shards;
mod solving;
mod stores;
mod tournaments;
mod watch;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::{
        encoder::Encoder,
        environments::{Batch, Env, Lineup},
        game::embed_games,
        live::{Lobby, Opponent, Table},
        shards::{Split, play_shard, run_night},
        solving::solve,
        stores::{Record, Store},
        tournaments::{page, play, report},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
