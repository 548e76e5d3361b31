//! The games that ship as plugins, with their agents. They reach the host through the same C ABI as anyone's.

use parlour_sdk::{Agents, Games, Plugin};

const PLUGINS: &[Plugin] = include!(concat!(env!("OUT_DIR"), "/plugins.rs"));

/// Every such game.
pub fn games() -> Games {
    PLUGINS.iter().map(|plugin| (plugin.games)()).fold(Games::default(), Games::and)
}

/// The agents that were written for them.
pub fn agents() -> Agents {
    PLUGINS.iter().map(|plugin| (plugin.agents)()).fold(Agents::default(), Agents::and)
}
