//! Errors as values: a kind for programs, and a message for people.

use parlour_arena::{Halt, StartError};
use parlour_engine::{GameFailure, SpecError};
use parlour_host::Failure;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Why a request was refused. The game is as it was before, unless it is [broken](ErrorKind::BrokenGame).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Error {
    /// What a program may act on.
    pub kind: ErrorKind,
    /// The cause, in words.
    pub message: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setup, a seat or some JSON makes no sense.
    BadRequest,
    /// The request is for another moment: another seat's turn, a turn that has passed, or a game that is over.
    OutOfTurn,
    /// The action cannot be read, or is not legal now.
    IllegalAction,
    /// The event cannot have happened.
    ImpossibleEvent,
    /// The save is damaged, from a newer version, or of a game that no longer plays the same.
    BadSave,
    /// The agent could not start, or did something wrong.
    AgentFault,
    /// A service that the agent needs is down. Ask again later.
    AgentUnavailable,
    /// The game's own code failed. No player is to blame, and that table has no result and cannot go on.
    BrokenGame,
}

impl ErrorKind {
    /// An error of this kind.
    pub fn because(self, message: impl ToString) -> Error {
        Error { kind: self, message: message.to_string() }
    }

    fn of(failure: &Failure) -> Self {
        if matches!(failure, Failure::Fault(_)) { Self::AgentFault } else { Self::AgentUnavailable }
    }
}

impl From<SpecError> for Error {
    fn from(error: SpecError) -> Self {
        ErrorKind::BadRequest.because(error)
    }
}

impl From<StartError> for Error {
    fn from(error: StartError) -> Self {
        ErrorKind::of(&error.failure).because(error)
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        ErrorKind::of(&failure).because(format!("the agent failed: {failure}"))
    }
}

impl From<GameFailure> for Error {
    fn from(failure: GameFailure) -> Self {
        ErrorKind::BrokenGame.because(failure)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Player(stop) => stop.failure.into(),
            Halt::Game(failure) => failure.into(),
        }
    }
}

/// Reads a setup, an action or a list of events from JSON text. An error names the field at fault.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let mut reader = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| ErrorKind::BadRequest.because(error))?;
    reader.end().map(|()| value).map_err(|error| ErrorKind::BadRequest.because(error))
}
