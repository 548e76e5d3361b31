//! Who answered what, and whether rightly.

mod builder;
mod store;
mod table;

use std::path::PathBuf;

use builder::Builder;
use parlour_engine::{GameKind, Question};
use parlour_tables::{Error, Options, Result, Source, Table};
pub use table::ROLES;

const MAX_BYTES: u64 = 256 << 20;

/// What is known of the questions, apart from the file of answers.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// The bank that they came from, in which they are found by their words. It gives their options and categories.
    pub bank: Vec<Question>,
    /// How many options each question had, where the file does not say. It overrules the bank; 0 is an open question.
    pub options: Option<usize>,
    /// The columns, for [`ROLES`], and the encoding of the file.
    pub file: Options,
}

/// Recorded answers. Only a player's first answer to a question counts, since a second is not new evidence.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// What the file's encoding was taken to be, if that is a guess.
    pub encoding_note: Option<String>,
    pub(crate) players: Vec<Player>,
    pub(crate) items: Vec<Item>,
    pub(crate) bank: Vec<Question>,
    pub(crate) repeats: u64,
    pub(crate) warnings: Vec<String>,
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
    /// Reads a file of answers, or the stores of one tournament, whose game must be among `kinds`.
    pub fn read(sources: &[PathBuf], kinds: &[GameKind], context: &Context) -> Result<Self> {
        let is_store = |path: &PathBuf| path.is_dir() || path.ends_with(parlour_store::FILE_NAME);
        match sources {
            [file] if !is_store(file) => parlour_tables::load(file, MAX_BYTES)
                .and_then(|bytes| Self::parse(bytes, context))
                .map_err(|error| error.in_file(file.display())),
            _ if !sources.iter().all(is_store) => Err(Error::new("name one file of answers, or only stores")),
            _ if !context.bank.is_empty() || context.options.is_some() || !context.file.columns.is_empty() => {
                Err(Error::new("a store has its own bank, options and columns, so none may be given with it"))
            }
            _ => store::read(sources, kinds),
        }
    }

    /// Reads a table with an answer a row, or with a player a row and a question a column.
    pub fn parse(bytes: Vec<u8>, context: &Context) -> Result<Self> {
        let (source, mut builder) = (Source::new(bytes, &context.file)?, Builder::new(context));
        let table = Table::find(source.grids()?, &context.file.columns, &table::Finder)?;
        let warnings = table::read(&table, &mut builder)?;
        Ok(Self { encoding_note: source.warning(), ..builder.finish(warnings)? })
    }
}
