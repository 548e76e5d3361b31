//! Writes a store's rows to a file, holding a few deals and one row group in memory at a time.

mod claims;
mod csv;
mod decisions;
mod games;
mod parquet;
mod row;

use std::{error::Error, path::Path};

use parlour_engine::{AnyGame, Ending, Label, Layout, Seat};
use parlour_store::{Archive, GameRecord, RELEASE, StoredEntrant};
use serde_json::json;

use self::row::Row;
use crate::{Claim, ClaimReader, DatasetError, Split};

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
    /// A seat of a game, with its result.
    Games,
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

type Write<'a> = dyn FnMut(&Row<'_>) -> Result<(), DatasetError> + 'a;

/// A file that takes rows, all with the same columns.
trait Sink {
    fn write(&mut self, row: &Row<'_>) -> WriteResult;
    fn finish(self: Box<Self>) -> WriteResult;
}

/// Writes to `path`, which ends in `.parquet` or `.csv` and is replaced only once all is written.
/// `game` is from [`Archive::game`]. Without a `kind`, the rows are claims if the game has any that can be false.
pub fn export(archive: &Archive, game: &AnyGame, kind: Option<Rows>, path: &Path) -> Result<Exported, DatasetError> {
    let has_false_claims = game.labels().iter().any(|(label, _)| *label == Label::False);
    let kind = kind.unwrap_or(if has_false_claims { Rows::Claims } else { Rows::Decisions });
    let mut reader = match kind {
        Rows::Games => return export_games(archive, path),
        Rows::Claims => Some(ClaimReader::new(game)?),
        Rows::Decisions => None,
    };
    let encoder = game.encoder(None).ok_or_else(|| DatasetError::Input("this game has no encoding".to_owned()))?;
    let columns = Columns::of(encoder.layout());
    write_file(archive, kind, Some(encoder.layout().version), path, |record, write| {
        let source = Source { archive, game, record, columns: &columns };
        match &mut reader {
            Some(reader) => claims::rows(&source, reader, write),
            None => decisions::rows(&source, write),
        }
    })
}

/// As [`export`] of [`Rows::Games`], which can be done without the game.
pub fn export_games(archive: &Archive, path: &Path) -> Result<Exported, DatasetError> {
    write_file(archive, Rows::Games, None, path, |record, write| games::rows(archive, record, write))
}

fn write_file(
    archive: &Archive,
    kind: Rows,
    encoding: Option<u32>,
    path: &Path,
    mut rows_of: impl FnMut(&GameRecord, &mut Write<'_>) -> Result<(), DatasetError>,
) -> Result<Exported, DatasetError> {
    let cannot = |cause: &dyn Error| format!("cannot write `{}`: {cause}", path.display());
    let failed = |cause: Box<dyn Error>| DatasetError::Write(cannot(&*cause));
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension != "parquet" && extension != "csv" {
        return Err(DatasetError::Input(format!("`{}` must end in .parquet or .csv", path.display())));
    }
    let draft = parlour_files::Draft::new(path).map_err(|error| DatasetError::Input(cannot(&error)))?;
    let file = draft.file().try_clone().map_err(|error| failed(error.into()))?;
    let game_name = &archive.manifest().public_game;
    let about =
        json!({ "format": FORMAT_VERSION, "game": game_name, "encoding": encoding, "release": RELEASE }).to_string();
    let mut sink: Box<dyn Sink> =
        if extension == "csv" { Box::new(csv::Csv::new(file)) } else { Box::new(parquet::Parquet::new(file, about)) };

    let mut exported = Exported { kind, games: 0, rows: [0; 3] };
    for record in archive.games() {
        let record = record?;
        rows_of(&record, &mut |row| {
            exported.rows[Split::of(record.id.deal) as usize] += 1;
            sink.write(row).map_err(failed)
        })?;
        exported.games += 1;
    }
    if exported.rows == [0; 3] {
        return Err(DatasetError::Input("the store has nothing to export".to_owned()));
    }
    sink.finish().and_then(|()| Ok(draft.finish()?)).map_err(failed)?;
    Ok(exported)
}

fn ending_name(ending: Ending) -> &'static str {
    match ending {
        Ending::Finished => "finished",
        Ending::Truncated => "truncated",
        Ending::Forfeited(_) => "forfeited",
    }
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
