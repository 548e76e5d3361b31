//! Liar's Dice: each player sees only their own dice, and bids on all the dice at the table.
//!
//! In a [`Note`](parlour_sdk::Note), the belief is over how many dice count towards the bid that is made or challenged.

mod agents;
mod dice;
mod encoding;
mod event;
mod reputations;
mod rules;
mod view;

pub use agents::Player;
pub use dice::{Bid, CHALLENGE, Dice, Face};
pub use encoding::DiceEncoding;
pub use event::Event;
use parlour_sdk::{Agents, Games, Levels, Plugin};
pub use rules::{LiarsDice, State};
pub use view::View;

/// The game and its agents.
pub const PLUGIN: Plugin = Plugin {
    games: || Games::default().with::<LiarsDice>(),
    agents: || Agents::default().with::<Player>().with::<Levels<Player>>(),
};
