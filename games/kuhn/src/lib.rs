//! Kuhn poker for two or three: one card each, and one round in which one chip may be bet.
//!
//! In a [`Note`](parlour_sdk::Note), the belief is over the [`Card`] of whoever bet, or before that of any other seat.

mod agents;
mod encoding;
mod event;
mod rules;

pub use agents::Player;
pub use encoding::KuhnEncoding;
pub use event::{Card, Event};
use parlour_sdk::{Agents, Games, Levels, Plugin};
pub use rules::{BET, Kuhn, PASS, State};

/// The game and its agents.
pub const PLUGIN: Plugin = Plugin {
    games: || Games::default().with::<Kuhn>(),
    agents: || Agents::default().with::<Player>().with::<Levels<Player>>(),
};
