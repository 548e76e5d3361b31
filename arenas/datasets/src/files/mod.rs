//! Writes a store's rows to a file, holding a few deals and one row group in memory at a time.

mod answers;
mod claims;
mod csv;
mod decisions;
mod events;
mod exam;
mod games;
mod output;
mod parquet;
mod row;

use std::{borrow::Cow, path::Path};

use parlour_engine::{AnyGame, Ending, Layout, Seat, Series};
use parlour_store::{Archive, GameRecord, StoredEntrant};

pub use self::exam::{Exam, Marks};
use self::{output::Output, row::Row};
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
    /// An event, as one seat observed it.
    Events,
    /// An answer to a question.
    Answers,
}

impl Rows {
    /// Each kind, with its name.
    pub const ALL: [(Self, &str); 5] = [
        (Self::Claims, "claims"),
        (Self::Decisions, "decisions"),
        (Self::Games, "games"),
        (Self::Events, "events"),
        (Self::Answers, "answers"),
    ];

    /// The kind that is called `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|&(_, known)| known == name).map(|(kind, _)| kind)
    }

    /// Its name in flags.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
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

type Write<'a> = dyn FnMut(&Row<'_>) -> Result<(), DatasetError> + 'a;

/// Writes to `path`, which ends in `.parquet` or `.csv` and is replaced only once all is written.
/// `game` is from [`Archive::game`]. Without a `kind`, the rows are claims if the game has labels, except in Leduc.
pub fn export(archive: &Archive, game: &AnyGame, kind: Option<Rows>, path: &Path) -> Result<Exported, DatasetError> {
    // Leduc was released with decisions as its default, before it had a label.
    let prefers_claims = !game.labels().is_empty() && game.kind().name != "leduc";
    let kind = kind.unwrap_or(if prefers_claims { Rows::Claims } else { Rows::Decisions });
    let encoder = game.encoder(None).ok_or_else(|| DatasetError::Input("this game has no encoding".to_owned()))?;
    let columns = Columns::of(encoder.layout());
    let write_all = |encoding, rows: &mut dyn FnMut(&Source<'_>, &mut Write<'_>) -> Result<(), DatasetError>| {
        write_file(archive, kind, encoding, path, |record, write| rows(&Source::new(archive, game, record), write))
    };
    let encoding = Some(encoder.layout().version);
    match kind {
        Rows::Games => export_games(archive, path),
        Rows::Decisions => write_all(encoding, &mut |source, write| decisions::rows(source, &columns, write)),
        Rows::Claims => {
            let mut reader = ClaimReader::new(game)?;
            write_all(encoding, &mut |source, write| claims::rows(source, &columns, &mut reader, write))
        }
        Rows::Events => {
            let mut descriptions = events::Descriptions::default();
            write_all(None, &mut |source, write| events::rows(source, &mut descriptions, write))
        }
        Rows::Answers if game.questions().is_empty() => {
            let name = game.kind().name;
            Err(DatasetError::Input(format!("{name} has no questions; for the answers to claims, export the claims")))
        }
        Rows::Answers => write_all(None, &mut answers::rows),
    }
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
    let mut output = Output::create(path, &archive.manifest().public_game, encoding)?;
    let mut exported = Exported { kind, games: 0, rows: [0; 3] };
    for record in archive.games() {
        let record = record?;
        let count = &mut exported.rows[Split::of_game(archive, record.id) as usize];
        rows_of(&record, &mut |row| {
            *count += 1;
            output.write(row)
        })?;
        exported.games += 1;
    }
    if exported.rows == [0; 3] && kind == Rows::Claims && exported.games > 0 {
        return Err(DatasetError::no_claim_answered());
    } else if exported.rows == [0; 3] {
        return Err(DatasetError::Input("the store has nothing to export".to_owned()));
    }
    output.finish().map(|()| exported)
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
        let legal = (0..layout.choices.len()).map(|choice| format!("legal_{choice}")).collect();
        Self { features: feature_columns(layout), legal }
    }
}

/// The name of the column for each number of a tensor.
pub fn feature_columns(layout: &Layout) -> Vec<String> {
    layout.names().iter().map(|name| format!("x_{name}")).collect()
}

/// One stored game, with all that its rows need.
struct Source<'a> {
    archive: &'a Archive,
    game: &'a AnyGame,
    record: &'a GameRecord,
    name: String,
    split: Split,
    series: Option<(u64, Series)>,
}

impl<'a> Source<'a> {
    fn new(archive: &'a Archive, game: &'a AnyGame, record: &'a GameRecord) -> Self {
        let (split, series) = (Split::of_game(archive, record.id), archive.manifest().series_of(record.id));
        Self { archive, game, record, name: record.id.to_string(), split, series }
    }

    fn entrant(&self, seat: Seat) -> &'a StoredEntrant {
        &self.archive.entrants()[self.record.seating[seat.index()] as usize]
    }

    /// The columns that the row of an action starts with.
    fn row(&self, step: usize) -> Row<'_> {
        let mut row = self.row_named(Some(Claim::id(self.record.id, step).into()));
        row.integer("step", step);
        row
    }

    fn row_named<'r>(&'r self, id: Option<Cow<'r, str>>) -> Row<'r> {
        let mut row = Row::default();
        row.optional_text("id", id);
        row.text("game", &self.name);
        row.integer("deal", self.record.id.deal as usize);
        row.integer("series", self.series.map(|(series, _)| series as usize));
        row.text("split", self.split.name());
        row
    }

    /// Says who is in `seat`, under these names for its label, its seat and its pseudonym.
    fn seated<'r>(&'r self, row: &mut Row<'r>, [label, place, pseudonym]: [&'r str; 3], seat: Seat) {
        row.text(label, &self.entrant(seat).label);
        row.integer(place, seat.index());
        row.integer(pseudonym, self.series.as_ref().map(|(_, series)| series.player(seat)));
    }
}
