//! Why a user's file could not be read.

use std::fmt::{self, Display};

/// A refusal, which prints as `FILE, line N: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<String>,
    /// The line at fault, counted from 1, where one is.
    pub line: Option<usize>,
    /// What is wrong, and what to do.
    pub cause: String,
}

impl Error {
    /// A fault of the whole file.
    pub fn new(cause: impl Display) -> Self {
        Self { file: None, line: None, cause: cause.to_string() }
    }

    /// A fault on one line.
    pub fn at(line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    /// Names the file, unless one is named already.
    pub fn in_file(self, file: impl Display) -> Self {
        Self { file: self.file.or_else(|| Some(file.to_string())), ..self }
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let place: Vec<_> = self.file.iter().cloned().chain(self.line.map(|line| format!("line {line}"))).collect();
        let colon = if place.is_empty() { "" } else { ": " };
        // The cause may quote the file, whose control characters must not reach a terminal.
        out.write_str(&format!("{}{colon}{}", place.join(", "), self.cause).replace(char::is_control, " "))
    }
}

impl std::error::Error for Error {}
