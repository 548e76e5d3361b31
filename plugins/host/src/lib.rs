//! Loads games and agents, and plays the agents whatever they do.
//!
//! A [`Host`] knows which games and agents are on offer. It resolves a spec to a [`Recipe`], and starts that as a [`Factory`]
//! of [`Player`]s. Arenas see only those two traits, so they cannot tell how an agent runs: as a library in this
//! process, as a library in a [`worker`], or as a program, the last two under limits and perhaps in a sandbox. A
//! program that embeds the host can also offer a [`Factory`] of its own, with [`Host::add_embedded`].
//!
//! A player that runs apart blocks its caller, so asynchronous code calls it from a blocking thread.
//!
//! ```
//! use parlour_host::{Host, HostOptions};
//!
//! let options = HostOptions { plugins: vec!["no/such/library.so".into()], ..HostOptions::default() };
//! let refusal = Host::new(options).err().unwrap().to_string();
//! assert!(refusal.contains("no/such/library.so"));
//! ```

#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "much serves only the agents that run apart"))]

mod briefing;
mod driver;
mod home;
mod host;
mod library;
mod native;
mod offer;
mod options;
mod player;
mod protocol;

cfg_if::cfg_if! {
    if #[cfg(target_family = "wasm")] {
        mod confined;
        use confined::{dynamic, placement, program, remote, script};
    } else {
        pub mod check;
        mod dynamic;
        mod placement;
        mod process;
        mod program;
        mod remote;
        mod sandbox;
        pub mod script;
        pub mod worker;
        pub mod workshop;
    }
}

pub use briefing::Briefing;
pub use driver::{Decision, Driver, Halt, OnFault, Players, Stop, Witness, take_turn};
pub use host::{Host, Recipe};
pub use library::LoadError;
pub use offer::{Offer, Source};
pub use options::{HostOptions, Seconds};
pub use parlour_abi::{SoundPlugin, game::SoundGame};
pub use player::{Factory, Failure, Fault, FaultKind, Player};
pub use protocol::Hello;
