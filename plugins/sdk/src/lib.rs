//! Write a Parlour agent as one trait and one macro line, in a crate with `crate-type = ["cdylib"]`. A game is
//! written against [`engine::Game`], and exported by [`export_games!`].
//!
//! ```
//! use parlour_sdk::{leduc::{Bet, Event, Leduc}, *};
//!
//! /// Raises with a king, and otherwise calls.
//! struct KingRaiser;
//!
//! impl Agent for KingRaiser {
//!     type Rules = Leduc;
//!     type Mind = bool;
//!
//!     fn describe() -> Description {
//!         Description::new("king_raiser", "raises with a king")
//!     }
//!
//!     fn new(_: Setup<Leduc>) -> Result<Self, SpecError> {
//!         Ok(Self)
//!     }
//!
//!     fn begin(&self, _: Seat, _: Stream) -> bool {
//!         false
//!     }
//!
//!     fn observe(&self, has_king: &mut bool, event: Event) {
//!         if let Event::Dealt { card, .. } = event {
//!             *has_king = card.rank() == 2;
//!         }
//!     }
//!
//!     fn act(&self, has_king: &mut bool, legal: &Legal, _: &mut Note) -> Result<Action<'_>, Failure> {
//!         let bet = if *has_king && legal.contains(Bet::Raise as u32) { Bet::Raise } else { Bet::Call };
//!         Ok(Action::new(bet as u32))
//!     }
//! }
//!
//! export_agents!(KingRaiser);
//! # fn main() { assert_eq!(parlour_plugin().agent_count, 1); }
//! ```

mod agent;
mod any_rules;
mod calls;
mod every_game;
mod export;
mod games;
mod levels;
mod panics;

pub use agent::{Agent, Description, Failure, Setup};
pub use any_rules::{AnyRules, Records};
pub use every_game::EveryGame;
pub use export::Agents;
pub use games::{Games, Plugin};
pub use levels::{Graded, Levels};
pub use parlour_engine as engine;
pub use parlour_engine::{
    Action, Ending, Legal, MAX_SEATS, Note, Outcome, Param, Params, Question, Rules, Seat, Seed, Series, SpecError,
    Stream, hat, leduc, trivia,
};

#[doc(hidden)]
pub mod __private {
    pub use parlour_abi::{Plugin, game::Games};

    pub use crate::{export::entry, games::entry as games_entry};
}
