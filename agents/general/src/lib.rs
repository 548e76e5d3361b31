//! Agents that play every game, and a [`search`] that any game can use.
//!
//! ```
//! assert!(parlour_agents_general::agents().into_plugin().get().agent_count > 0);
//! ```

mod any_game;
mod leduc;
mod random;
pub mod search;

pub use any_game::{AnyMind, AnySearcher, Budget};
pub use leduc::LeducImagination;
use parlour_sdk::{Agents, Levels};
pub use random::Random;

/// The agents of this crate's plugin.
pub fn agents() -> Agents {
    Agents::default()
        .with::<Random>()
        .with::<search::Searcher<LeducImagination>>()
        .with::<AnySearcher>()
        .with::<parlour_agents_nash::Nash>()
        .with::<Levels<search::Searcher<LeducImagination>>>()
        .with::<Levels<AnySearcher>>()
}
