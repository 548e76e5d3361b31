//! A game with its types erased. Every [`Game`](crate::Game) comes to this, and so does one that is written in another
//! language or lies in a shared library. Only such a bridge needs this module.

mod minutes;
mod typed;

use std::{
    any::Any,
    collections::BTreeSet,
    panic::{AssertUnwindSafe, RefUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, PoisonError},
};

pub use minutes::Minutes;
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub(crate) use typed::Typed;

use crate::{
    Encoder, Grade, Handicaps, Label, Legal, Loading, MalformedEvents, Note, Outcome, Param, PlayedFor, Question, Seat,
    Seed, SpecError, Speech, Statistic, Weights, live::Interpreter,
};

/// A game before its settings are chosen: what stands behind a [`GameKind`](crate::GameKind).
pub trait Kind: Send + Sync + RefUnwindSafe {
    /// See [`Rules::params`](crate::Rules::params).
    fn params(&self) -> Vec<Param>;
    /// See [`Game::secret_params`](crate::Game::secret_params).
    fn secret_params(&self) -> Vec<Param>;
    /// See [`Rules::HANDICAP`](crate::Rules::HANDICAP).
    fn handicap(&self) -> Option<&str>;
    /// See [`Game::load`](crate::Game::load).
    fn load(&self, loading: &mut Loading<'_>) -> Result<Arc<dyn Loaded>, SpecError>;
    /// See [`Rules::action_name`](crate::Rules::action_name).
    fn action_name(&self, index: u32) -> Option<String>;
    /// The length of the first record in `records`; `None` if it is malformed.
    fn event_length(&self, records: &[u8]) -> Option<usize>;
    /// One record as a sentence.
    fn event_text(&self, record: &[u8]) -> Option<String>;
    /// One record as JSON.
    fn event_json(&self, record: &[u8]) -> Option<Value>;
    /// The record of an event given as JSON.
    fn event_record(&self, json: &Value) -> serde_json::Result<Vec<u8>>;
    /// See [`Game::exam`](crate::Game::exam).
    fn exam(&self) -> Option<crate::GameKind> {
        None
    }
}

/// What a game says of itself once its settings are chosen. Each field is a method of [`Game`](crate::Game).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[expect(missing_docs, reason = "`Game` documents each")]
pub struct Facts {
    pub seats: usize,
    pub played_for: PlayedFor,
    pub repeats_deals: bool,
    /// Whether it has a [`start`](crate::Game::start).
    pub lists_chance: bool,
    pub longest: u64,
    pub statistics: Vec<Statistic>,
}

impl Default for Facts {
    fn default() -> Self {
        Self {
            seats: 0,
            played_for: PlayedFor::Places,
            repeats_deals: false,
            lists_chance: false,
            longest: 10_000_000,
            statistics: Vec::new(),
        }
    }
}

/// A game under fixed settings: what stands behind an [`AnyGame`](crate::AnyGame).
pub trait Loaded: Send + Sync {
    /// What it says of itself.
    fn facts(&self) -> Facts;

    /// A position that has yet to be dealt.
    fn position(self: Arc<Self>) -> Box<dyn Position>;

    /// See [`Game::questions`](crate::Game::questions).
    fn questions(&self) -> &[Question] {
        &[]
    }

    /// See [`Game::encoder`](crate::Game::encoder).
    fn encoder(&self, _handicap: Option<f64>) -> Option<Encoder> {
        None
    }

    /// See [`Game::interpreter`](crate::Game::interpreter).
    fn interpreter(&self, _names: &[String]) -> Option<Result<Box<dyn Interpreter>, SpecError>> {
        None
    }
}

/// One game's state. Each step ends by telling the [`Minutes`] what comes next, or that the game has failed.
pub trait Position: Send {
    /// Starts a game from `seed`.
    fn deal(&mut self, seed: Seed, handicaps: &Handicaps, minutes: &mut Minutes);
    /// Starts a game with all its chance still to come. Only a game that lists its chance is asked.
    fn start(&mut self, minutes: &mut Minutes);
    /// Plays a legal action. It comes in parts, since copying a whole one that was just written stalls the processor.
    fn apply(&mut self, index: u32, text: &str, note: &Note, minutes: &mut Minutes) -> Grade;
    /// Has a possible outcome come.
    fn draw(&mut self, outcome: usize, minutes: &mut Minutes);
    /// What the legal action that is about to be played says.
    fn speech(&self, index: u32, text: &str, grade: Grade) -> Result<Speech, String>;
    /// See [`Game::show`](crate::Game::show).
    fn show(&self) -> Result<String, String>;
    /// See [`Game::reveal`](crate::Game::reveal).
    fn reveal(&self, action: u32) -> Result<Option<String>, String>;
    /// See [`Game::known`](crate::Game::known).
    fn known(&self, seat: Seat) -> Result<Option<String>, String>;
    /// A copy.
    fn duplicate(&self) -> Result<Box<dyn Position>, String>;
    /// See [`Game::ruling`](crate::Game::ruling).
    fn ruling(&self, _index: u32, _text: &str) -> Result<Option<crate::Ruling>, String> {
        Ok(None)
    }
}

/// One seat's [`Encoding`](crate::Encoding), whose methods these are: what stands behind an [`Encoder`].
#[expect(missing_docs, reason = "`Encoder` documents each")]
pub trait Encodes: Send + Sync {
    fn duplicate(&self) -> Box<dyn Encodes>;
    fn begin(&mut self, seat: Seat);
    fn observe(&mut self, records: &[u8]) -> Result<(), MalformedEvents>;
    fn fill(&self, tensor: &mut [f32]);
    fn action(&self, choice: usize) -> Option<u32>;
    fn reward(&self, outcome: &Outcome) -> f32;

    fn mask(&self, legal: &Legal, mask: &mut [bool]) {
        for (choice, open) in mask.iter_mut().enumerate() {
            *open = self.action(choice).is_some_and(|action| legal.contains(action));
        }
    }

    fn needs_knowledge(&self) -> bool {
        false
    }

    fn believe(&self, _belief: &mut Weights) {}
}

/// Each label that a game gives, with what it means there.
pub type Labels = &'static [(Label, &'static str)];

/// A copy of `text` that lasts for good, as a game's names must. Equal texts share one.
pub fn intern(text: &str) -> &'static str {
    static KNOWN: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.get(text).copied().unwrap_or_else(|| {
        let text = &*text.to_owned().leak();
        known.insert(text);
        text
    })
}

/// Runs a game's own code, and puts a panic in words. A table that has failed is dealt anew before it is played again,
/// so nobody plays on from a half-changed state.
#[inline]
pub fn guard<T>(call: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|payload| format!("it panicked: {}", describe_panic(payload)))
}

/// The message of a panic that was caught.
#[cold]
pub fn describe_panic(payload: Box<dyn Any + Send>) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    let text = text.unwrap_or("a panic without a message").to_owned();
    // Dropping the payload runs foreign code too.
    if let Err(second) = catch_unwind(AssertUnwindSafe(|| drop(payload))) {
        std::mem::forget(second);
    }
    text
}
