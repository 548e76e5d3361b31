//! Why an environment refuses.

use parlour_arena::StartError;
use parlour_engine::{GameFailure, SpecError};
use parlour_host::Failure;

/// Why an environment cannot be made or stepped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The setup makes no sense.
    #[error(transparent)]
    Setup(#[from] SpecError),
    /// The mask rules this choice out. Nothing has changed.
    #[error("action {choice} is not legal now at table {table}; the mask says which are")]
    Illegal {
        /// The table's place in its batch.
        table: usize,
        /// What was chosen.
        choice: i64,
    },
    /// Nothing is dealt, the game is over, or a failure cut it short.
    #[error("no game is in progress; call reset()")]
    NotInPlay,
    /// An agent failed. That says nothing of the learner, so the game is dropped and nobody is rewarded.
    #[error("the agent `{label}` failed: {failure}")]
    Agent {
        /// Which one.
        label: String,
        /// How.
        failure: Failure,
    },
    /// The game's own code failed. That game is dropped too.
    #[error(transparent)]
    Game(#[from] GameFailure),
    /// The encoding of the game with this name failed, which is no fault of a player either.
    #[error("the game `{0}` is broken: its encoding has failed, or has no choice for any of the legal actions")]
    Encoding(&'static str),
}

impl From<StartError> for Error {
    fn from(StartError { label, failure }: StartError) -> Self {
        Self::Agent { label, failure }
    }
}
