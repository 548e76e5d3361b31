//! Reads the results of games that were played elsewhere.

mod checks;
mod games;
mod layout;
mod number;
mod pgn;
mod rows;

use std::{io::Read, path::Path};

use parlour_tables::{Error, Grid, Source, Table};

use crate::{Analysis, Evidence, Options};

const MAX_BYTES: u64 = 256 << 20;

/// Why results could not be read. It prints as `FILE, line N: cause`.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(Error);

/// How to read results. The default recognises everything by content.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions(parlour_tables::Options);

impl ReadOptions {
    /// `columns` gives roles to columns or fields, as in `game=Date+Table,agent=Who,score=3`. `encoding` is a label
    /// such as `windows-1251`.
    pub fn parse(columns: Option<&str>, encoding: Option<&str>) -> Result<Self, ReadError> {
        parlour_tables::Options::parse(columns, encoding, layout::ROLES).map(Self).map_err(ReadError)
    }
}

/// Games read from a table, JSON or PGN. Neither the order of games nor that of rows changes anything about them.
#[derive(Debug)]
pub struct Results {
    names: Vec<String>,
    evidence: Evidence,
    independent_games: bool,
    seats_known: bool,
    read_as: String,
    encoding_note: Option<String>,
    warnings: Vec<String>,
}

impl Results {
    /// Reads a file, whose format and encoding are found from its content.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Self::open_with(path, &ReadOptions::default())
    }

    /// Reads a file as `options` say.
    pub fn open_with(path: &Path, options: &ReadOptions) -> Result<Self, ReadError> {
        let results = parlour_tables::load(path, MAX_BYTES).and_then(|bytes| Self::parse(bytes, options));
        results.map_err(|error| ReadError(error.in_file(path.display())))
    }

    /// Reads a stream, which errors call `name`.
    pub fn read(source: impl Read, name: &str) -> Result<Self, ReadError> {
        Self::read_with(source, name, &ReadOptions::default())
    }

    /// Reads a stream as `options` say.
    pub fn read_with(source: impl Read, name: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        let results = parlour_tables::drain(source, MAX_BYTES).and_then(|bytes| Self::parse(bytes, options));
        results.map_err(|error| ReadError(error.in_file(name)))
    }

    /// How the file was understood, such as "CSV, with winner and loser".
    pub fn read_as(&self) -> &str {
        &self.read_as
    }

    /// What the encoding was taken to be, if that is a guess. Show it to the user.
    pub fn encoding_note(&self) -> Option<&str> {
        self.encoding_note.as_deref()
    }

    /// What the games show, best agent first, under a prior of this [weight](Options::prior).
    pub fn analyse(&self, prior: f64) -> Analysis {
        let options = Options { prior, independent_games: self.independent_games };
        let mut analysis = self.evidence.analyse(&self.names, &options).sorted();
        analysis.warnings.splice(..0, self.warnings.iter().cloned());
        if !self.seats_known {
            analysis.seat_advantage.clear();
        }
        analysis
    }

    fn parse(bytes: Vec<u8>, ReadOptions(options): &ReadOptions) -> Result<Self, Error> {
        let source = Source::new(bytes, options)?;
        let pgn = pgn::json_lines(&source.text);
        let grids = pgn.as_deref().map_or_else(|| source.grids(), Grid::of_json)?;
        let table = Table::find(grids, &options.columns, &layout::Finder)?;
        let format = match table.grid {
            _ if pgn.is_some() => "PGN",
            _ if source.is_parquet => "Parquet",
            Grid::Objects { .. } => "JSON Lines",
            Grid::Sheet(_) => "a workbook",
            Grid::Parted(..) => "CSV",
        };
        Ok(Self { encoding_note: source.warning(), ..rows::read(&table, format)? })
    }
}
