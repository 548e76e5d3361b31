//! Agents for History Trivia. Each is a [`Contestant`]: a way of answering, and a strategy for the cards.
//!
//! A new agent needs only its [`Answerer`], and gets `strategy=` with it:
//!
//! ```
//! use parlour_agents_trivia::{Answerer, Contestant};
//! use parlour_sdk::{trivia::{Choice, Move, TriviaRules}, *};
//!
//! struct AlwaysA;
//!
//! impl Answerer for AlwaysA {
//!     type Mind = ();
//!
//!     fn describe() -> Description {
//!         Description::new("always_a", "takes the first option")
//!     }
//!
//!     fn new(_: Setup<TriviaRules>) -> Result<Self, SpecError> {
//!         Ok(Self)
//!     }
//!
//!     fn answer(&self, _: &mut (), choices: usize, _: &mut Stream, _: &mut Note) -> Result<Move<'_>, Failure> {
//!         Ok(Choice::first(choices).next().map_or(Move::Say("A"), Move::Choose))
//!     }
//! }
//!
//! assert_eq!(Agents::default().with::<Contestant<AlwaysA>>().into_plugin().get().agent_count, 1);
//! ```

mod cards;
mod contestant;
mod guesser;
mod librarian;
mod scholar;

pub use cards::{Accuracy, CardMind, CardStrategy};
pub use contestant::{Answerer, Contestant, ContestantMind, within_limit};
pub use guesser::Guesser;
pub use librarian::{Librarian, LibrarianMind};
use parlour_sdk::{Agents, Levels};
pub use scholar::{Character, Knowledge, Scholar, ScholarMind};

/// The agents of this crate's plugin.
pub fn agents() -> Agents {
    Agents::default()
        .with::<Contestant<Guesser>>()
        .with::<Contestant<Scholar>>()
        .with::<Contestant<Librarian>>()
        .with::<Levels<Contestant<Scholar>>>()
}
