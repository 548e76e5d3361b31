//! One seat's encoding, fed with events as JSON.

use std::sync::Mutex;

use parlour_engine::{GameKind, Layout, Legal, MAX_ACTIONS, Seat, erased::guard};
use pyo3::prelude::*;
use serde_json::{Map, Value, json};

use crate::{
    error::{Error, Result, lock, to_json},
    live::Lobby,
};

#[pyclass(frozen, module = "parlour._native")]
pub struct Encoder {
    encoder: Mutex<parlour_engine::Encoder>,
    kind: GameKind,
    seats: usize,
}

#[pymethods]
impl Encoder {
    #[new]
    fn new(py: Python<'_>, lobby: &Lobby, game: &str, handicap: Option<f64>) -> Result<Self> {
        let loaded = py.detach(|| parlour_arena::load_from(lobby.0.host().games(), &game.parse()?));
        let game = loaded.map_err(Error::bad_request)?;
        if let Some(value) = handicap {
            let lacking = || format!("{} has no setting that a seat may have its own value of", game.kind().name);
            let param = game.kind().handicap().ok_or_else(|| Error::bad_request(lacking()))?;
            param.check(&value.to_string()).map_err(Error::bad_request)?;
        }
        let encoder = game.encoder(handicap).ok_or_else(|| Error::bad_request("this game has no encoding"))?;
        Ok(Self { encoder: encoder.into(), kind: *game.kind(), seats: game.seats() })
    }

    fn describe(&self, py: Python<'_>) -> Result<String> {
        let layout = self.look(py, |encoder| encoder.layout().clone())?;
        let mut about = describe(&layout);
        about["columns"] = json!(parlour_datasets::feature_columns(&layout));
        to_json(&about)
    }

    /// A copy that starts a game in `seat`, or with `None`, goes on from here.
    fn copy(&self, py: Python<'_>, seat: Option<usize>) -> Result<Self> {
        let mut encoder = self.look(py, Clone::clone)?;
        if let Some(seat) = seat {
            let absent = || Error::bad_request(format!("there is no seat {seat} at a table of {}", self.seats));
            encoder.begin(Seat::first(self.seats).nth(seat).ok_or_else(absent)?);
        }
        Ok(Self { encoder: encoder.into(), ..*self })
    }

    fn observe(&self, py: Python<'_>, event: &str) -> Result<()> {
        let refusal =
            |cause: String| Error::impossible_event(format!("{} cannot take {event}: {cause}", self.kind.name));
        let record = serde_json::from_str(event).and_then(|event| self.kind.event_record(&event));
        let record = record.map_err(|error| refusal(error.to_string()))?;
        py.detach(|| {
            let mut encoder = lock(&self.encoder)?;
            guard(|| encoder.observe(&record)).and_then(|it| it.map_err(|error| error.to_string())).map_err(refusal)
        })
    }

    /// The bytes of the tensor.
    fn tensor(&self, py: Python<'_>) -> Result<Vec<u8>> {
        self.look(py, |encoder| {
            let mut tensor = vec![0.0; encoder.layout().size()];
            encoder.fill(&mut tensor);
            tensor.into_iter().flat_map(f32::to_ne_bytes).collect()
        })
    }

    /// A byte for each choice.
    fn mask(&self, py: Python<'_>, legal: Vec<u32>) -> Result<Vec<u8>> {
        let legal: Legal = legal.into_iter().filter(|&action| (action as usize) < MAX_ACTIONS).collect();
        self.look(py, |encoder| {
            let mut mask = vec![false; encoder.layout().choices.len()];
            encoder.mask(&legal, &mut mask);
            mask.into_iter().map(u8::from).collect()
        })
    }

    fn action(&self, py: Python<'_>, choice: usize) -> Result<Option<u32>> {
        self.look(py, |encoder| encoder.action(choice))
    }

    fn choice(&self, py: Python<'_>, action: u32) -> Result<Option<usize>> {
        self.look(py, |encoder| encoder.choice(action))
    }
}

impl Encoder {
    /// An encoding trusts its events, so those that no game could give may make it fail here.
    fn look<T: Send>(&self, py: Python<'_>, read: impl FnOnce(&parlour_engine::Encoder) -> T + Send) -> Result<T> {
        let refusal = |cause| Error::impossible_event(format!("these are not the events of a game: {cause}"));
        py.detach(|| lock(&self.encoder).and_then(|encoder| guard(|| read(&encoder)).map_err(refusal)))
    }
}

/// As `parlour._lineup.read_layout` takes it.
pub fn describe(layout: &Layout) -> Value {
    let fields: Map<_, _> =
        layout.fields.iter().map(|(name, at)| (name.to_string(), json!([at.start, at.end]))).collect();
    json!({
        "game": layout.game, "version": layout.version, "size": layout.size(), "fields": fields,
        "choices": layout.choices, "largest_reward": layout.largest_reward,
    })
}
