//! The bundled plugins.

use parlour_sdk::{Agents, Games, Plugin};

const fn only(agents: fn() -> Agents) -> Plugin {
    Plugin { games: Games::default, agents }
}

/// Each library's name, and the same code linked in.
pub const PLUGINS: &[(&str, Plugin)] = &[
    ("parlour_general", only(parlour_agents_general::agents)),
    ("parlour_hat", only(parlour_agents_hat::agents)),
    #[cfg(not(target_family = "wasm"))]
    ("parlour_llm", only(parlour_agents_llm::agents)),
    ("parlour_neural", only(parlour_agents_neural::agents)),
    ("parlour_trivia", only(parlour_agents_trivia::agents)),
    ("parlour_games", Plugin { games: parlour_bundled_games::games, agents: parlour_bundled_games::agents }),
];
