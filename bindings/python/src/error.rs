//! Every crate's errors, as the exceptions of `parlour.errors`.

use std::sync::{Mutex, MutexGuard};

use parlour_host::Failure;
use parlour_live::ErrorKind;
use pyo3::prelude::*;
use serde::Serialize;

pub type Result<T> = std::result::Result<T, Error>;

/// An exception that can be made without the GIL.
pub struct Error {
    class: &'static str,
    message: String,
}

impl Error {
    fn new(class: &'static str, message: impl ToString) -> Self {
        Self { class, message: message.to_string() }
    }

    pub fn bad_request(message: impl ToString) -> Self {
        Self::new("BadRequest", message)
    }

    pub fn impossible_event(message: impl ToString) -> Self {
        Self::new("ImpossibleEvent", message)
    }

    pub fn system(message: impl ToString) -> Self {
        Self::new("Error", message)
    }

    pub fn agent(failure: &Failure, message: impl ToString) -> Self {
        Self::new(if matches!(failure, Failure::Fault(_)) { "AgentFault" } else { "AgentUnavailable" }, message)
    }
}

impl From<Error> for PyErr {
    fn from(Error { class, message }: Error) -> Self {
        Python::attach(|py| {
            let exception = py.import("parlour.errors").and_then(|errors| errors.call_method1(class, (message,)));
            exception.map_or_else(|failed| failed, Self::from_value)
        })
    }
}

impl From<parlour_live::Error> for Error {
    fn from(error: parlour_live::Error) -> Self {
        let class = match error.kind {
            ErrorKind::OutOfTurn => "OutOfTurn",
            ErrorKind::IllegalAction => "IllegalAction",
            ErrorKind::ImpossibleEvent => "ImpossibleEvent",
            ErrorKind::BadSave => "BadSave",
            ErrorKind::AgentFault => "AgentFault",
            ErrorKind::AgentUnavailable => "AgentUnavailable",
            ErrorKind::BrokenGame => "BrokenGame",
            _ => "BadRequest",
        };
        Self::new(class, error)
    }
}

impl From<parlour_env::Error> for Error {
    fn from(error: parlour_env::Error) -> Self {
        match &error {
            parlour_env::Error::Setup(_) => Self::bad_request(error),
            parlour_env::Error::Illegal { .. } => Self::new("IllegalAction", error),
            parlour_env::Error::NotInPlay => Self::new("OutOfTurn", error),
            parlour_env::Error::Agent { failure, .. } => Self::agent(failure, &error),
            parlour_env::Error::Game(_) | parlour_env::Error::Encoding(_) => Self::new("BrokenGame", error),
        }
    }
}

impl From<parlour_tournament::Error> for Error {
    fn from(error: parlour_tournament::Error) -> Self {
        match error {
            parlour_tournament::Error::Input(message) => Self::bad_request(message),
            parlour_tournament::Error::BrokenGame(message) => Self::new("BrokenGame", message),
            other => Self::system(other),
        }
    }
}

impl From<parlour_datasets::DatasetError> for Error {
    fn from(error: parlour_datasets::DatasetError) -> Self {
        parlour_tournament::Error::from(error).into()
    }
}

/// Call it with the GIL released, or a thread that waits here would hold up the one that it waits for.
pub fn lock<T>(game: &Mutex<T>) -> Result<MutexGuard<'_, T>> {
    game.lock().map_err(|_| Error::system("an earlier call panicked, and may have left this game half changed"))
}

pub fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(Error::system)
}

/// The text is the package's own, so an error names a key and not a column.
pub fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    let value: serde_json::Value = serde_json::from_str(text).map_err(Error::bad_request)?;
    serde_path_to_error::deserialize(value).map_err(Error::bad_request)
}
