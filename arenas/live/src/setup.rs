//! What a frontend asks for.

use parlour_engine::{Question, Seed};
use serde::{Deserialize, Serialize};

use crate::Adaptive;

/// A game for Parlour to run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableSetup {
    /// The game's spec. Without `players`, it has as many as there are seats.
    pub game: String,
    /// Who sits where.
    pub seats: Vec<SeatSetup>,
    /// The seed, as a decimal string; random if absent. Whoever knows it knows the cards.
    #[serde(default)]
    pub seed: Option<Seed>,
    /// Which of the seed's deals to play, as a tournament numbers them.
    #[serde(default)]
    pub deal: u64,
    /// Whether a typed move must name its action in full, so that chatter is not taken for one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub strict: bool,
    /// The frontend's own name for each object in the deck.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    /// The frontend's own questions, in place of a bank.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<Question>,
    /// What `adaptive` opponents aim for and know of the player: the `adaptive` with which the last game ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adaptive: Option<Adaptive>,
}

/// One seat of a hosted table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = r#"a seat, such as {} or {"agent": "easy"}"#)]
pub struct SeatSetup {
    /// The agent's spec. Without one the seat is a client's, and has no fog.
    pub agent: Option<String>,
    /// What the others call it: up to 40 characters.
    pub name: Option<String>,
}

impl SeatSetup {
    /// A seat for an agent.
    pub fn agent(spec: &str) -> Self {
        Self { agent: Some(spec.to_owned()), name: None }
    }

    /// A seat for a client.
    pub fn client(name: &str) -> Self {
        Self { agent: None, name: Some(name.to_owned()) }
    }
}

/// One agent for a game that the frontend runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OpponentSetup {
    /// The rules that the frontend plays by, as a spec.
    pub game: String,
    /// The agent's spec. Its `fog`, or else the game's, is applied to the events that it is sent.
    pub agent: String,
    /// The agent's seat.
    pub seat: usize,
    /// The seed of the agent and its fog, as a decimal string; random if absent.
    #[serde(default)]
    pub seed: Option<Seed>,
    /// The frontend's own names for the objects in its deck.
    #[serde(default)]
    pub names: Vec<String>,
    /// The frontend's own questions, for an agent that models knowledge by consulting the bank.
    #[serde(default)]
    pub questions: Vec<Question>,
    /// What `adaptive` opponents aim for and know of the player: the `adaptive` with which the last game ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adaptive: Option<Adaptive>,
}
