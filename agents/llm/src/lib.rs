//! Agents that ask a language model behind any OpenAI-compatible endpoint: an `llm` for trivia, one for hat, and one
//! for every other game.
//!
//! Each turns its seat's events into a prompt and reads a move from the reply. The waiting, retrying, caching and
//! counting are done by one client for each entrant, on a tokio runtime of its own.
//!
//! ```
//! assert_eq!(parlour_agents_llm::agents().into_plugin().get().agent_count, 3);
//! ```

mod any_game;
mod asides;
mod client;
mod hat;
mod reading;
mod trivia;

use parlour_agents_trivia::Contestant;
use parlour_sdk::Agents;

/// The agents of this crate's plugin.
pub fn agents() -> Agents {
    Agents::default().with::<Contestant<trivia::Quizzed>>().with::<hat::Guest>().with::<any_game::Newcomer>()
}
