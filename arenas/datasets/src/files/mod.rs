//! Writes a store's rows to a file, holding a few deals and one row group in memory at a time.

mod claims;
mod csv;
mod decisions;
mod parquet;
mod row;

use std::{error::Error, path::Path};

use parlour_engine::{AnyGame, Layout, Seat};
use parlour_store::{Archive, GameRecord, StoredEntrant};
use serde_json::json;

use self::row::Row;
use crate::{Claim, ClaimReader, DatasetError, Label, Split};

/// Changes when a column changes its meaning or goes.
const FORMAT_VERSION: u32 = 1;

/// What a row stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rows {
    /// A claim that was answered.
    Claims,
    /// An action, in any game.
    Decisions,
}

/// What was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// What a row stands for.
    pub kind: Rows,
    /// How many games were read.
    pub games: u64,
    /// How many rows each [`Split`] has.
    pub rows: [u64; 3],
}

type WriteResult = Result<(), Box<dyn Error>>;

/// A file that takes rows, all with the same columns.
trait Sink {
    fn write(&mut self, row: &Row<'_>) -> WriteResult;
    fn finish(self: Box<Self>) -> WriteResult;
}

/// Writes to `path`, which ends in `.parquet` or `.csv` and is replaced only once all is written.
/// `game` is from [`Archive::game`]. Without a `kind`, the rows are claims if the game has any that can be false.
pub fn export(archive: &Archive, game: &AnyGame, kind: Option<Rows>, path: &Path) -> Result<Exported, DatasetError> {
    let cannot = |cause: &dyn Error| format!("cannot write `{}`: {cause}", path.display());
    let failed = |cause: Box<dyn Error>| DatasetError::Write(cannot(&*cause));
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension != "parquet" && extension != "csv" {
        return Err(DatasetError::Input(format!("`{}` must end in .parquet or .csv", path.display())));
    }
    let mut reader = match (kind, ClaimReader::new(game)) {
        (Some(Rows::Decisions), _) | (None, Err(_)) => None,
        (None, _) if game.labels().iter().all(|(label, _)| *label != Label::False) => None,
        (_, reader) => Some(reader?),
    };
    let encoder = game.encoder(None).ok_or_else(|| DatasetError::Input("this game has no encoding".to_owned()))?;
    let (columns, layout) = (Columns::of(encoder.layout()), encoder.layout());

    let draft = parlour_files::Draft::new(path).map_err(|error| DatasetError::Input(cannot(&error)))?;
    let file = draft.file().try_clone().map_err(|error| failed(error.into()))?;
    let game_name = &archive.manifest().public_game;
    let about = json!({ "format": FORMAT_VERSION, "game": game_name, "encoding": layout.version }).to_string();
    let mut sink: Box<dyn Sink> =
        if extension == "csv" { Box::new(csv::Csv::new(file)) } else { Box::new(parquet::Parquet::new(file, about)) };

    let kind = if reader.is_some() { Rows::Claims } else { Rows::Decisions };
    let mut exported = Exported { kind, games: 0, rows: [0; 3] };
    for record in archive.games() {
        let record = record?;
        let source = Source { archive, game, record: &record, columns: &columns };
        let mut write = |row: &Row<'_>| {
            exported.rows[Split::of(record.id.deal) as usize] += 1;
            sink.write(row).map_err(failed)
        };
        match &mut reader {
            Some(reader) => claims::rows(&source, reader, &mut write)?,
            None => decisions::rows(&source, &mut write)?,
        }
        exported.games += 1;
    }
    if exported.rows == [0; 3] {
        return Err(DatasetError::Input("the store has nothing to export".to_owned()));
    }
    sink.finish().and_then(|()| Ok(draft.finish()?)).map_err(failed)?;
    Ok(exported)
}

/// The names of the columns that depend on the encoding.
struct Columns {
    features: Vec<String>,
    legal: Vec<String>,
}

impl Columns {
    fn of(layout: &Layout) -> Self {
        let features = layout.names().iter().map(|name| format!("x_{name}")).collect();
        Self { features, legal: (0..layout.choices.len()).map(|choice| format!("legal_{choice}")).collect() }
    }
}

/// One stored game, with all that its rows need.
struct Source<'a> {
    archive: &'a Archive,
    game: &'a AnyGame,
    record: &'a GameRecord,
    columns: &'a Columns,
}

impl<'a> Source<'a> {
    fn entrant(&self, seat: Seat) -> &'a StoredEntrant {
        &self.archive.entrants()[self.record.seating[seat.index()] as usize]
    }

    /// The columns that every row starts with.
    fn row(&self, step: usize) -> Row<'a> {
        self.row_named(Claim::id(self.record.id, step), step)
    }

    fn row_named(&self, name: String, step: usize) -> Row<'a> {
        let (id, mut row) = (self.record.id, Row::default());
        row.text("id", name);
        row.text("game", id.to_string());
        row.integer("deal", id.deal as usize);
        row.text("split", Split::of(id.deal).name());
        row.integer("step", step);
        row
    }
}
