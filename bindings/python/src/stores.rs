//! Stored games, read one at a time or exported whole.

use std::{path::PathBuf, sync::Mutex};

use parlour_datasets::{DatasetError, Label, Rows, Split, Transcript};
use parlour_engine::{AnyGame, Seat, SpecError};
use parlour_store::{Archive, GameRecord};
use parlour_tournament::DeceitReport;
use pyo3::{prelude::*, types::PyBytes};
use serde_json::json;

use crate::{
    environments::ending_name,
    error::{Error, Result, lock, to_json},
    live::Lobby,
};

#[pyclass(frozen, module = "parlour._native")]
pub struct Store {
    archive: Mutex<Archive>,
    game: AnyGame,
}

/// A game that has yet to be replayed.
#[pyclass(frozen, module = "parlour._native")]
pub struct Record(GameRecord);

#[pymethods]
impl Record {
    fn deal(&self) -> u64 {
        self.0.id.deal
    }
}

/// The fields of a `parlour.StoredGame`, with each tuple as its own class has it.
#[derive(IntoPyObject)]
struct Replayed {
    id: String,
    deal: u64,
    series: Option<u64>,
    split: &'static str,
    agents: Vec<String>,
    pseudonyms: Option<Vec<u32>>,
    handicaps: Vec<Option<f64>>,
    scores: Vec<i32>,
    ending: &'static str,
    moves: Vec<(usize, u32, String)>,
    claims: Vec<Claim>,
    answers: Vec<(String, usize, usize, String, String, bool)>,
    /// By seat, its records, and how many bytes of them came before each step.
    records: Vec<(Vec<u8>, Vec<usize>)>,
}

type Claim = (String, usize, usize, usize, usize, bool, String, [Option<bool>; Label::ALL.len()]);

#[pymethods]
impl Store {
    #[new]
    fn new(py: Python<'_>, lobby: &Lobby, folders: Vec<PathBuf>) -> Result<Self> {
        py.detach(|| {
            let mut archive = Archive::open_within(&folders).map_err(DatasetError::from)?;
            archive.recall_facts(lobby.0.host().games());
            let game = archive.game(lobby.0.host().games()).map_err(DatasetError::from)?;
            Ok(Self { archive: archive.into(), game })
        })
    }

    fn game(&self) -> String {
        self.game.public_spec(None).to_string()
    }

    /// The games of the next few deals. There are none only at the end.
    fn read_from(&self, py: Python<'_>, deal: u64) -> Result<Vec<Record>> {
        self.with(py, |archive| Ok(archive.read_from(deal)?.into_iter().map(Record).collect()))
    }

    fn find(&self, py: Python<'_>, name: &str) -> Result<Record> {
        self.with(py, |archive| Ok(Record(archive.find(name)?)))
    }

    fn replay(&self, py: Python<'_>, record: &Record) -> Result<Replayed> {
        self.with(py, |archive| replay(archive, &self.game, &record.0))
    }

    /// Each of the `records` by itself.
    fn split<'py>(&self, py: Python<'py>, records: &[u8]) -> Result<Vec<Bound<'py, PyBytes>>> {
        let split = self.game.kind().split_events(records);
        split.map(|record| Ok(PyBytes::new(py, record.map_err(Error::system)?))).collect()
    }

    fn event_json(&self, record: &[u8]) -> Result<String> {
        to_json(&self.game.kind().code().event_json(record).ok_or_else(|| Error::system("an event is malformed"))?)
    }

    fn export(&self, py: Python<'_>, path: PathBuf, rows: Option<&str>) -> Result<String> {
        let unknown = |name| Error::bad_request(SpecError::unknown("kind of row", name, Rows::ALL.map(|kind| kind.1)));
        let kind = rows.map(|name| Rows::named(name).ok_or_else(|| unknown(name))).transpose()?;
        let exported = self.with(py, |archive| parlour_datasets::export(archive, &self.game, kind, &path))?;
        to_json(
            &json!({ "kind": exported.kind.name(), "games": exported.games, "rows": exported.rows.iter().sum::<u64>() }),
        )
    }

    fn deceit(&self, py: Python<'_>, label: Option<&str>) -> Result<String> {
        let label = label.map(str::parse).transpose().map_err(Error::bad_request)?;
        py.detach(|| to_json(&DeceitReport::new(&*lock(&self.archive)?, &self.game, label)?))
    }
}

impl Store {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(&Archive) -> std::result::Result<T, DatasetError> + Send,
    ) -> Result<T> {
        py.detach(|| Ok(read(&*lock(&self.archive)?)?))
    }
}

fn replay(archive: &Archive, game: &AnyGame, record: &GameRecord) -> std::result::Result<Replayed, DatasetError> {
    let (transcript, series) = (Transcript::read(archive, game, record)?, archive.manifest().series_of(record.id));
    let entrants = record.seating.iter().map(|&entrant| &archive.entrants()[entrant as usize]);
    let steps = || transcript.steps.iter().enumerate();
    let moves = steps().zip(record.actions()).map(|((at, step), stored)| {
        (step.seat.index(), stored.action.index, transcript.line(at).unwrap_or(stored.action.text).to_owned())
    });
    let claims = transcript.answers.iter().map(|it| {
        let (text, labels) =
            (transcript.line(it.step).unwrap_or_default(), Label::ALL.map(|(label, _)| it.label(label)));
        let (giver, receiver) = (it.giver.index(), it.receiver.index());
        (it.id(record.id), it.step, it.answer_step, giver, receiver, it.refused, text.to_owned(), labels)
    });
    let answers = steps().filter_map(|(at, step)| {
        let (ruling, id) = (step.ruling.as_ref()?, parlour_datasets::Claim::id(record.id, at));
        let question = game.questions()[ruling.question].question.clone();
        Some((id, at, step.seat.index(), question, ruling.given.clone(), ruling.correct))
    });
    let records = |seat| {
        (transcript.events(seat).to_vec(), steps().map(|(at, _)| transcript.events_before(seat, at).len()).collect())
    };
    Ok(Replayed {
        id: record.id.to_string(),
        deal: record.id.deal,
        series: series.map(|(series, _)| series),
        split: Split::of_game(archive, record.id).name(),
        agents: entrants.clone().map(|entrant| entrant.label.clone()).collect(),
        pseudonyms: series.map(|(_, series)| series.players().to_vec()),
        handicaps: entrants.map(|entrant| entrant.handicap).collect(),
        scores: record.outcome.scores().to_vec(),
        ending: ending_name(record.outcome.ending),
        moves: moves.collect(),
        claims: claims.collect(),
        answers: answers.collect(),
        records: Seat::first(game.seats()).map(records).collect(),
    })
}
