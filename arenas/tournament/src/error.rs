//! Why a tournament cannot go on.

use parlour_engine::SpecError;
use parlour_store::StoreError;

/// Why a tournament cannot start or go on. An agent's fault in a game is never one of these.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something that the user gave is wrong.
    #[error("{0}")]
    Input(String),
    /// The machine failed.
    #[error("{0}")]
    System(String),
    /// The game itself failed, as by a panic. Nobody is blamed, and what was stored is kept.
    #[error("{0}")]
    BrokenGame(String),
    /// Its observer stopped it. What was stored is kept.
    #[error("the tournament was cancelled")]
    Cancelled,
}

impl Error {
    /// Whether the cause lies in what the user gave.
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Self::Input(_))
    }
}

impl From<SpecError> for Error {
    fn from(error: SpecError) -> Self {
        Self::Input(error.0)
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        if error.is_bad_input() { Self::Input(error.to_string()) } else { Self::System(error.to_string()) }
    }
}

/// Returns an [`Error::Input`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::Input(format!($($message)*)))
    };
}
pub(crate) use refuse;
