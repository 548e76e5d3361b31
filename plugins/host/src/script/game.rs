//! A game at the end of a [`Line`], as the engine's erased game.

use std::{
    collections::BTreeMap,
    fmt,
    panic::AssertUnwindSafe,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use parlour_abi::game::Description;
use parlour_engine::{
    Claim, Ending, Event, GameKind, Grade, Handicaps, Label, Loading, MAX_ACTIONS, Note, Odds, Outcome, Param, Seat,
    Seed, SpecError, Speech,
    erased::{Facts, Kind, Loaded, Minutes, Position, intern},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::Line;
use crate::library::check_words;

struct Script {
    line: AssertUnwindSafe<Line>,
    tables: AtomicU64,
    /// Tables that were dropped. The next request says so, which spares one of their own.
    dropped: Mutex<Vec<u64>>,
}

impl Script {
    fn call<T: DeserializeOwned>(&self, call: &str, mut request: Value) -> Result<T, String> {
        request["call"] = call.into();
        request["free"] = std::mem::take(&mut *self.dropped.lock().unwrap_or_else(PoisonError::into_inner)).into();
        let reply = (self.line.0)(&request.to_string())?;
        serde_json::from_str(&reply).map_err(|error| format!("what it gave for `{call}` makes no sense: {error}"))?
    }
}

#[derive(Deserialize)]
struct Described {
    #[serde(flatten)]
    description: Description,
    actions: Vec<String>,
    hash: String,
}

pub fn kinds(line: Line, source: &str) -> Result<Vec<GameKind>, String> {
    let script = Script { line: AssertUnwindSafe(line), tables: 0.into(), dropped: Mutex::default() };
    let games: Vec<Described> = script.call("describe", json!({}))?;
    if games.is_empty() {
        return Err("it has no subclass of `parlour.Game` with `actions`".into());
    }
    let script = &*Box::leak(Box::new(script));
    let kind = |(number, described)| {
        let code = &*Box::leak(Box::new(ScriptKind { script, number, described }));
        let mut kind = code.described.description.kind(code);
        (kind.source, kind.content_hash) = (intern(source), Some(code.described.hash.as_str()));
        check_words("game", kind.name, &kind.params()).map(|()| kind)
    };
    games.into_iter().enumerate().map(kind).collect()
}

/// Any JSON object, whose `text` is its sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Told(serde_json::Map<String, Value>);

impl Event<'_> for Told {}

impl fmt::Display for Told {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.get("text") {
            Some(Value::String(text)) => f.write_str(text),
            _ => Value::Object(self.0.clone()).fmt(f),
        }
    }
}

impl Told {
    fn record(&self) -> Vec<u8> {
        let mut record = Vec::new();
        self.write(&mut record);
        record
    }
}

struct ScriptKind {
    script: &'static Script,
    number: usize,
    described: Described,
}

impl Kind for ScriptKind {
    fn params(&self) -> Vec<Param> {
        self.described.description.params.clone()
    }

    fn secret_params(&self) -> Vec<Param> {
        Vec::new()
    }

    fn handicap(&self) -> Option<&str> {
        None
    }

    fn load(&self, loading: &mut Loading<'_>) -> Result<Arc<dyn Loaded>, SpecError> {
        let settings: BTreeMap<_, _> = loading.params().spec().settings.iter().cloned().collect();
        let game = json!({"game": self.number, "settings": settings});
        let refusal = |cause| format!("the game `{}` cannot load: {cause}", self.described.description.name);
        let facts = self.script.call("load", game.clone()).map_err(refusal)?;
        Ok(Arc::new(ScriptGame { script: self.script, game, facts }))
    }

    fn action_name(&self, index: u32) -> Option<String> {
        self.described.actions.get(index as usize).cloned()
    }

    fn event_length(&self, records: &[u8]) -> Option<usize> {
        Some(4 + u32::from_le_bytes(*records.first_chunk()?) as usize)
    }

    fn event_text(&self, mut record: &[u8]) -> Option<String> {
        Some(Told::read(&mut record)?.to_string())
    }

    fn event_json(&self, mut record: &[u8]) -> Option<Value> {
        Some(Told::read(&mut record)?.0.into())
    }

    fn event_record(&self, json: &Value) -> serde_json::Result<Vec<u8>> {
        Ok(Told::deserialize(json)?.record())
    }
}

struct ScriptGame {
    script: &'static Script,
    /// Which game, and its settings.
    game: Value,
    facts: Facts,
}

impl Loaded for ScriptGame {
    fn facts(&self) -> Facts {
        self.facts.clone()
    }

    fn position(self: Arc<Self>) -> Box<dyn Position> {
        Box::new(ScriptTable::new(self))
    }
}

#[derive(Deserialize)]
struct Step {
    /// To one seat, or to all.
    told: Vec<(Option<Seat>, Told)>,
    next: Next,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Next {
    Even(usize),
    Weighted(Vec<f64>),
    Ask(Seat, Vec<u32>),
    /// The scores, and whether it was truncated.
    Finish(Vec<i32>, bool),
}

#[derive(Deserialize)]
struct Said {
    hearers: Vec<Seat>,
    labels: Vec<(Label, bool)>,
    doubts: Option<bool>,
}

struct ScriptTable {
    game: Arc<ScriptGame>,
    number: u64,
}

impl ScriptTable {
    fn new(game: Arc<ScriptGame>) -> Self {
        Self { number: game.script.tables.fetch_add(1, Relaxed), game }
    }

    fn call<T: DeserializeOwned>(&self, call: &str, mut request: Value) -> Result<T, String> {
        request["table"] = self.number.into();
        self.game.script.call(call, request)
    }

    fn step(&self, call: &str, request: Value, minutes: &mut Minutes) {
        let Step { told, next } = match self.call(call, request) {
            Ok(step) => step,
            Err(cause) => return minutes.fail(cause),
        };
        for (hearer, event) in told {
            let (record, seats) = (event.record(), Seat::first(self.game.facts.seats));
            seats.filter(|&seat| hearer.is_none_or(|only| only == seat)).for_each(|seat| minutes.record(seat, &record));
            if hearer.is_none() {
                minutes.record_public(&record);
            }
        }
        match next {
            Next::Even(outcomes) => minutes.leave_to_chance(Odds::Even(outcomes)),
            Next::Weighted(weights) => minutes.leave_to_chance(Odds::Weighted(weights)),
            Next::Ask(seat, legal) => {
                minutes.ask(seat, legal.into_iter().filter(|&it| it < MAX_ACTIONS as u32).collect())
            }
            Next::Finish(scores, true) => minutes.finish(Outcome::new(Ending::Truncated, scores)),
            Next::Finish(scores, false) => minutes.finish(Outcome::new(Ending::Finished, scores)),
        }
    }
}

impl Position for ScriptTable {
    fn deal(&mut self, seed: Seed, _: &Handicaps, minutes: &mut Minutes) {
        let mut request = self.game.game.clone();
        request["seed"] = seed.to_string().into();
        self.step("deal", request, minutes);
    }

    /// A game that lists its chance takes none from its seed.
    fn start(&mut self, minutes: &mut Minutes) {
        self.deal(Seed(0), &[], minutes);
    }

    fn apply(&mut self, index: u32, _: &str, _: &Note, minutes: &mut Minutes) -> Grade {
        self.step("apply", json!({"action": index}), minutes);
        Grade::default()
    }

    fn draw(&mut self, outcome: usize, minutes: &mut Minutes) {
        self.step("draw", json!({"outcome": outcome}), minutes);
    }

    fn speech(&self, index: u32, _: &str, _: Grade) -> Result<Speech, String> {
        let Said { hearers, labels, doubts } = self.call("speech", json!({"action": index}))?;
        let claim = (!hearers.is_empty()).then(|| Claim::to(hearers));
        let labelled =
            |claim| labels.into_iter().fold(claim, |claim: Claim, (label, applies)| claim.with(label, applies));
        Ok(Speech { claim: claim.map(labelled), doubts })
    }

    fn show(&self) -> Result<String, String> {
        self.call("show", json!({}))
    }

    fn reveal(&self, _: u32) -> Result<Option<String>, String> {
        Ok(None)
    }

    fn known(&self, seat: Seat) -> Result<Option<String>, String> {
        self.call("known", json!({"seat": seat}))
    }

    fn duplicate(&self) -> Result<Box<dyn Position>, String> {
        let copy = Self::new(Arc::clone(&self.game));
        self.call::<()>("copy", json!({"to": copy.number}))?;
        Ok(Box::new(copy))
    }
}

impl Drop for ScriptTable {
    fn drop(&mut self) {
        self.game.script.dropped.lock().unwrap_or_else(PoisonError::into_inner).push(self.number);
    }
}
