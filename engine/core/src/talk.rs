//! Table talk: a line of free text that goes with a move, that all hear, and that changes no rule.
//!
//! A table keeps the lines beside the events. No game sees one, and an agent that does not listen gets the events that
//! it would have had in silence.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{GameKind, MAX_SEATS, Param, Seat, erased::Minutes};

/// The longest line of table talk, in characters.
pub const MAX_LINE_CHARS: usize = 200;

/// The name of the setting.
pub const TALK: &str = "talk";

pub(crate) fn param() -> Param {
    Param::word(TALK, &["off", "on"], "whether a move may carry a line of free text, which all hear")
}

/// Whether `c` would drive a terminal, break a line or reorder the text around it.
pub fn is_disruptive(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` as one trimmed line, with a space for each [disruptive](is_disruptive) character.
pub fn clean_line(text: &str) -> String {
    text.replace(is_disruptive, " ").trim().to_owned()
}

/// Something that was said with a move. It comes just before the events of that move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Who said it.
    pub seat: Seat,
    /// What they said, after [`clean_line`]. It is never empty.
    pub text: String,
    /// The move that it went with, from 0.
    pub decision: u64,
    offsets: [usize; MAX_SEATS],
    public_offset: usize,
}

impl Line {
    pub(crate) fn new(seat: Seat, text: String, decision: u64, minutes: &Minutes) -> Self {
        let offsets = minutes.events.each_ref().map(Vec::len);
        Self { seat, text, decision, offsets, public_offset: minutes.public_events().map_or(0, <[u8]>::len) }
    }

    /// How many bytes of `listener`'s records came before it, or with `None`, of the spectators'.
    pub fn offset(&self, listener: Option<Seat>) -> usize {
        listener.map_or(self.public_offset, |seat| self.offsets[seat.index()])
    }
}

impl fmt::Display for Line {
    /// The words are a JSON string, so that they cannot pass for anything that follows them.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} says {}", self.seat, serde_json::Value::from(self.text.as_str()))
    }
}

/// A line on its way to one seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heard {
    /// Who said it.
    pub seat: Seat,
    /// What they said.
    pub text: String,
    /// How many bytes of the listener's unread records came before it.
    #[serde(rename = "after")]
    pub offset: usize,
}

impl Heard {
    /// With its offset in whole events of those `records`, as an agent that gets its events as JSON needs it.
    pub fn counted_in_events(self, kind: &GameKind, records: &[u8]) -> Self {
        Self { offset: kind.split_events(records.get(..self.offset).unwrap_or(records)).count(), ..self }
    }
}

/// The lines of one game.
#[derive(Clone, Default)]
pub(crate) struct Talk {
    pub lines: Vec<Line>,
    /// How many of them each seat has heard.
    pub heard: [usize; MAX_SEATS],
}
