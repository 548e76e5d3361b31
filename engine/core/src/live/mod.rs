//! What live play needs of a game: words for people and frontends, and a referee for games that are run elsewhere.

mod plain;
pub mod typing;

pub(crate) use plain::Plain;
pub use plain::sentence;
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::typing::Typing;
use crate::{Action, Event, Grade, Handicaps, Legal, Note, Rules, Seat, Seed, Turn, read_events};

/// Turns one game's events and actions into JSON and sentences, and back. It holds no secrets.
pub trait Interpreter: Send + Sync {
    /// A seat's events after the first `skip`, with the seats called `players`; and how many it has in all.
    fn narrate(&self, records: &[u8], skip: usize, players: &[String]) -> (Vec<Narrated>, usize);

    /// An action as a JSON object with a `type`.
    fn describe(&self, action: Action<'_>) -> Value;

    /// The action that [`describe`](Self::describe) writes as `json`. It may not be legal.
    fn read(&self, json: &Value) -> Result<Chosen, String>;

    /// What a person means by `typed`, given their seat's events. Small slips are forgiven.
    fn understand(&self, typed: &str, records: &[u8], legal: &Legal) -> Result<Chosen, String>;

    /// As [`understand`](Self::understand), as closely as `typing` asks. By default only that one way is offered.
    fn understand_as(&self, typing: Typing, typed: &str, records: &[u8], legal: &Legal) -> Result<Chosen, String> {
        require(typing == Typing::Forgiving, || "this game cannot read typed moves strictly".to_owned())?;
        self.understand(typed, records, legal)
    }

    /// One line that tells a person what they may type, given their seat's events.
    fn prompt(&self, records: &[u8], legal: &Legal) -> String;

    /// A referee for `seat`, which applies that seat's handicap with chance from `seed`.
    fn referee(&self, seat: Seat, handicap: Option<f64>, seed: Seed) -> Box<dyn Referee>;

    /// A remark on each move of a finished game. It holds no answer that the reader did not hear.
    fn review(&self, game: &Hindsight<'_>) -> Vec<Remark>;

    /// The table as it lies now, drawn in lines of text from a seat's events. It shows nothing that a person would have
    /// to remember.
    fn draw(&self, _records: &[u8], _players: &[String]) -> Vec<String> {
        Vec::new()
    }

    /// Whether a [narrated](Self::narrate) event needs its sentence beside that drawing.
    fn is_news(&self, _event: &Value) -> bool {
        true
    }

    /// Whether a terminal's screen ends with the move that brought this event.
    fn ends_scene(&self, _event: &Value) -> bool {
        false
    }

    /// The specs of the agents that a person meets unless they choose. With none, they meet the game's default field.
    fn usual_opponents(&self) -> &'static [&'static str] {
        &[]
    }
}

/// Follows one seat through a game that is run elsewhere.
pub trait Referee: Send {
    /// Checks an event, and appends the records that the seat's agent is to get.
    ///
    /// After an error the referee must be dropped, so try events on a [`fork`](Self::fork).
    fn admit(&mut self, event: &Value, records: &mut Vec<u8>) -> Result<(), String>;

    /// Whose turn it is, or what event must come before it is anyone's.
    fn turn(&self) -> Result<Turn, String>;

    /// What the agent may do on its turn.
    fn legal(&self) -> Legal;

    /// The agent's action as the other seats would hear it.
    fn as_heard(&self, action: u32) -> u32 {
        action
    }

    /// A copy.
    fn fork(&self) -> Box<dyn Referee>;
}

/// An event for a frontend.
#[derive(Clone, Debug, PartialEq)]
pub struct Narrated {
    /// As JSON, with objects by name.
    pub event: Value,
    /// As a sentence.
    pub line: String,
}

/// An [`Action`] that owns its text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chosen {
    /// Which action.
    pub index: u32,
    /// Its free text.
    pub text: String,
}

impl Chosen {
    /// As a table takes it.
    pub fn action(&self) -> Action<'_> {
        Action { index: self.index, text: &self.text }
    }
}

impl From<Action<'_>> for Chosen {
    fn from(action: Action<'_>) -> Self {
        Self { index: action.index, text: action.text.to_owned() }
    }
}

/// A finished game, as a seat without a handicap saw it, and with what the agents thought.
#[derive(Clone, Copy, Debug)]
pub struct Hindsight<'a> {
    /// The reader's events.
    pub records: &'a [u8],
    /// What the seats are called.
    pub players: &'a [String],
    /// The note and the grade of each move.
    pub thoughts: &'a [(Option<&'a Note>, Grade)],
    /// The seed of the deal.
    pub seed: Seed,
    /// Each seat's handicap.
    pub handicaps: &'a Handicaps,
}

/// What lay behind one move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Remark {
    /// Who moved.
    pub seat: Seat,
    /// The move, as a sentence.
    pub line: String,
    /// What was really so.
    pub truth: Option<String>,
    /// What the mover believed, with its probability.
    pub beliefs: Vec<(String, f32)>,
    /// The game's words for the move, such as `bluff`.
    pub labels: Vec<&'static str>,
}

/// The events in records that a table or a referee wrote, which are never malformed.
pub fn events<R: Rules>(records: &[u8]) -> Vec<R::Event<'_>> {
    let mut events = Vec::new();
    let _ = read_events::<R>(records, |event| events.push(event));
    events
}

/// An event as JSON.
pub fn to_json<'a>(event: &impl Event<'a>) -> Value {
    serde_json::to_value(event).unwrap_or_default()
}

/// Reads an object with a `type`. The error is for a frontend's author.
pub fn from_json<T: DeserializeOwned>(json: &Value) -> Result<T, String> {
    if !json.is_object() {
        return Err("expected an object with a `type`".to_owned());
    }
    T::deserialize(json).map_err(|error| error.to_string())
}

/// What the player in `seat` is called.
pub fn name_of(players: &[String], seat: Seat) -> String {
    players.get(seat.index()).cloned().unwrap_or_else(|| seat.to_string())
}

/// A note's beliefs, likeliest first, without those that `name` does not know.
pub fn beliefs(note: Option<&Note>, name: impl Fn(usize) -> Option<String>) -> Vec<(String, f32)> {
    let weights = note.iter().flat_map(|note| note.belief.entries()).filter(|weight| weight.probability > 0.0);
    let mut beliefs: Vec<_> = weights.filter_map(|w| Some((name(w.index as usize)?, w.probability))).collect();
    beliefs.sort_by(|a, b| b.1.total_cmp(&a.1));
    beliefs
}

/// An error with this `reason`, unless the condition `holds`.
pub fn require(holds: bool, reason: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(reason()) }
}
