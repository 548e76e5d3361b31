//! The work that the `parlour` command cannot show. Each piece checks its own result, and prints JSON for the scripts
//! beside this crate.

mod allocations;
mod live;
mod ratings;
mod rollouts;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let figures = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["rollouts"] => rollouts::measure()?,
        ["live"] => live::measure()?,
        ["ratings", file] => ratings::measure(&std::fs::read(file)?)?,
        ["allocations", game, games, ref agents @ ..] => allocations::measure(game, games.parse()?, agents)?,
        _ => bail!(
            "usage: rollouts | live | ratings FILE | allocations GAME GAMES AGENT...; `benchmarks/run` runs them all"
        ),
    };
    println!("{figures}");
    Ok(())
}
