//! Cheat: lay cards face down as the rank that is due, truly or not, and be the first to have none.
//!
//! In a [`Note`](parlour_sdk::Note), the belief is over how many due cards the player held as the play began.

mod action;
mod agents;
mod cards;
mod encoding;
mod event;
mod rules;
mod view;

pub use action::Move;
pub use agents::Player;
pub use cards::{Cards, Rank};
pub use encoding::CheatEncoding;
pub use event::Event;
use parlour_sdk::{Agents, Games, Levels, Plugin};
pub use rules::{Cheat, State};
pub use view::View;

/// The game and its agents.
pub const PLUGIN: Plugin = Plugin {
    games: || Games::default().with::<Cheat>(),
    agents: || Agents::default().with::<Player>().with::<Levels<Player>>(),
};
