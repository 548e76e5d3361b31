//! Who answered what, and whether rightly.

mod builder;
mod fields;
mod json;
mod store;
mod table;

use std::path::{Path, PathBuf};

use builder::Builder;
use parlour_engine::Question;

const MAX_BYTES: u64 = 256 << 20;

/// Why answers could not be read. It names the file and the line, where there are such.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RecordError(String);

impl RecordError {
    fn at(line: usize, cause: impl std::fmt::Display) -> Self {
        Self(format!("line {line}: {cause}"))
    }
}

/// What is known of the questions, apart from the file of answers.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// The bank that they came from, in which they are found by their words. It gives their options and categories.
    pub bank: Vec<Question>,
    /// How many options each question had, where the file does not say. It overrules the bank; 0 is an open question.
    pub options: Option<usize>,
}

/// Recorded answers. Only a player's first answer to a question counts, since a second is not new evidence.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub(crate) players: Vec<Player>,
    pub(crate) items: Vec<Item>,
    pub(crate) bank: Vec<Question>,
    pub(crate) repeats: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub name: String,
    /// How many people gave exactly these answers.
    pub count: f64,
}

/// A question, with the answers to it.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub name: String,
    pub options: usize,
    /// Where it is in the bank.
    pub places: Vec<usize>,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer {
    pub player: u32,
    pub correct: bool,
}

impl Record {
    /// Reads a file of answers, or the stores of one trivia tournament, which bring their own bank.
    pub fn read(sources: &[PathBuf], context: &Context) -> Result<Self, RecordError> {
        let is_store = |path: &PathBuf| path.is_dir() || path.ends_with(parlour_store::FILE_NAME);
        match sources {
            [file] if !is_store(file) => Self::read_file(file, context),
            _ if !sources.iter().all(is_store) => Err(RecordError("name one file of answers, or only stores".into())),
            _ if !context.bank.is_empty() || context.options.is_some() => {
                Err(RecordError("a store has its own bank and options, so none may be given with it".into()))
            }
            _ => store::read(sources),
        }
    }

    /// Reads JSON or CSV with an answer a row, or CSV with a player a row and a question a column.
    pub fn parse(text: &str, context: &Context) -> Result<Self, RecordError> {
        let mut builder = Builder::new(context);
        match text.trim_start().starts_with(['{', '[']) {
            true => json::read(text, &mut builder)?,
            false => table::read(text, &mut builder)?,
        }
        builder.finish()
    }

    fn read_file(path: &Path, context: &Context) -> Result<Self, RecordError> {
        let text = parlour_text::read(path, MAX_BYTES).map_err(RecordError)?;
        Self::parse(&text, context).map_err(|RecordError(cause)| {
            RecordError(format!("{}{} {cause}", path.display(), if cause.starts_with("line ") { ',' } else { ':' }))
        })
    }
}

/// The start of a user's text, for a message.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(60).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
