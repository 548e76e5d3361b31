//! The JSON Lines protocol of programs. A worker speaks it too, but for its first message and with events as bytes.

use std::collections::BTreeMap;

use parlour_engine::{Ending, Heard, Note, Outcome, Question, Seat, Seed, Series, Weights, is_disruptive};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Briefing, Failure, FaultKind, Offer};

pub(crate) const VERSION: u32 = 1;

const LONGEST_CAUSE: usize = 1023;
const LONGEST_QUOTE: usize = 80;

/// The first message to a program: all that an agent may know before its first game. It serialises as
/// `docs/protocol.md` describes.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename = "hello")]
pub struct Hello<'a> {
    protocol: u32,
    game: &'static str,
    game_version: u32,
    seats: usize,
    rules: Map<String, Value>,
    params: BTreeMap<&'a str, &'a str>,
    actions: Vec<Option<String>>,
    bank: Option<&'a [Question]>,
}

impl<'a> Hello<'a> {
    /// For an agent whose spec sets `params`.
    pub fn new(briefing: &'a Briefing<'_>, params: &'a [(String, String)]) -> Self {
        let kind = briefing.game.kind();
        let typed = |(name, value): (String, String)| (name, value.parse().map_or(Value::String(value), Value::Number));
        Self {
            protocol: VERSION,
            game: kind.name,
            game_version: kind.version,
            seats: briefing.game.seats(),
            rules: briefing.game.public_spec(briefing.handicap).settings.into_iter().map(typed).collect(),
            params: params.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect(),
            actions: kind.action_names(),
            bank: Some(briefing.bank()).filter(|bank| !bank.is_empty()),
        }
    }
}

/// Every later message. Each gets one [`Reply`].
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Request<Events> {
    Begin {
        seat: Seat,
        seed: Seed,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        series: Option<Series>,
    },
    Act {
        events: Events,
        legal: Vec<u32>,
        free_text: bool,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        heard: Vec<Heard>,
    },
    End {
        events: Events,
        scores: Vec<i32>,
        ending: EndingName,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        heard: Vec<Heard>,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum EndingName {
    Finished,
    Truncated,
    Forfeited,
}

impl EndingName {
    pub fn of(outcome: &Outcome) -> Self {
        match outcome.ending {
            Ending::Finished => Self::Finished,
            Ending::Truncated => Self::Truncated,
            Ending::Forfeited(_) => Self::Forfeited,
        }
    }

    pub fn outcome(self, scores: Vec<i32>) -> Outcome {
        let offender = scores.iter().position(|&score| score < 0).and_then(Seat::new).unwrap_or_default();
        let ending = match self {
            Self::Finished => Ending::Finished,
            Self::Truncated => Ending::Truncated,
            Self::Forfeited => Ending::Forfeited(offender),
        };
        Outcome::new(ending, scores)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Reply {
    Ready(Ready),
    Ok {
        /// From a worker, at the end of a game.
        usage: Option<String>,
    },
    Action(Choice),
    Error {
        #[serde(default)]
        kind: ErrorKind,
        cause: String,
    },
    /// From a worker that was asked what a library offers.
    Offers {
        offers: Vec<Offer>,
        #[serde(default)]
        has_games: bool,
    },
}

/// What a program says of itself.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Ready {
    pub protocol: u32,
    /// The version of each game that it plays; `None` for every game.
    pub games: Option<BTreeMap<String, u32>>,
    #[serde(default)]
    pub params: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Choice {
    pub action: i64,
    pub text: Option<String>,
    policy: Option<Vec<(u32, f32)>>,
    belief: Option<Vec<(u32, f32)>>,
    /// Only text counts, since an older program may have a field of this name for its own use.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub reasons: Value,
}

impl Choice {
    pub fn new(action: u32, text: &str, note: &Note) -> Self {
        // JSON has no NaN.
        let pairs = |weights: Weights| Some(Vec::from(weights).into_iter().filter(|pair| pair.1.is_finite()).collect());
        let (policy, belief) = (pairs(note.policy), pairs(note.belief));
        Self { action: action.into(), text: Some(text.into()), policy, belief, reasons: Value::Null }
    }

    pub fn write_note(&self, note: &mut Note) {
        for (pairs, weights) in [(&self.policy, &mut note.policy), (&self.belief, &mut note.belief)] {
            pairs.iter().flatten().for_each(|&(index, probability)| weights.push(index, probability));
        }
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ErrorKind {
    #[default]
    Error,
    Panic,
    Memory,
    Protocol,
    Unavailable,
}

impl Reply {
    /// An `error` reply is a failure, as is a line that is no reply.
    pub fn parse(line: &[u8]) -> Result<Self, Failure> {
        let text =
            str::from_utf8(line).map_err(|_| FaultKind::Protocol.because("it wrote a line that is not UTF-8"))?;
        let text = text.trim_start_matches('\u{feff}').trim();
        let refusal = |why: &str| {
            let (quote, why) = (printable(text, LONGEST_QUOTE), printable(why, LONGEST_QUOTE * 2));
            FaultKind::Protocol.because(format!("it wrote `{quote}`, which is not a reply: {why}"))
        };
        if !text.starts_with('{') {
            return Err(refusal("a reply is a JSON object, and all else belongs on standard error"));
        }
        let (kind, cause) = match serde_json::from_str(text).map_err(|error| refusal(&error.to_string()))? {
            Self::Error { kind, cause } => (kind, printable(&cause, LONGEST_CAUSE)),
            reply => return Ok(reply),
        };
        Err(match kind {
            ErrorKind::Error => FaultKind::Error.because(cause),
            ErrorKind::Panic => FaultKind::Panic.because(cause),
            ErrorKind::Memory => FaultKind::Memory.because(cause),
            ErrorKind::Protocol => FaultKind::Protocol.because(cause),
            ErrorKind::Unavailable => Failure::Unavailable(cause),
        })
    }

    /// The fault of giving this reply where a `wanted` one was due.
    pub fn out_of_turn(&self, wanted: &str) -> Failure {
        let given = match self {
            Self::Ready(_) => "ready",
            Self::Ok { .. } => "ok",
            Self::Action(_) => "action",
            Self::Error { .. } => "error",
            Self::Offers { .. } => "offers",
        };
        FaultKind::Protocol.because(format!("it replied `{given}` where `{wanted}` was due"))
    }
}

impl From<Failure> for Reply {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Unavailable(cause) => Self::Error { kind: ErrorKind::Unavailable, cause },
            Failure::Fault(fault) => {
                let kind = match fault.kind {
                    FaultKind::Panic => ErrorKind::Panic,
                    FaultKind::Protocol => ErrorKind::Protocol,
                    _ => ErrorKind::Error,
                };
                Self::Error { kind, cause: fault.cause }
            }
        }
    }
}

/// A message with its line end.
pub(crate) fn line(message: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(message).expect("every message has text keys, and text for its paths");
    line.push(b'\n');
    line
}

/// The start of an agent's text, without what would drive a terminal.
pub(crate) fn printable(text: &str, longest: usize) -> String {
    let kept = &text[..text.floor_char_boundary(longest)];
    kept.replace(is_disruptive, " ") + if kept.len() < text.len() { "..." } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(line: &str) -> String {
        Reply::parse(line.as_bytes()).err().unwrap().to_string()
    }

    #[test]
    fn a_reply_may_have_a_byte_order_mark_a_windows_line_end_nulls_and_unknown_fields() {
        let line = "\u{feff}{\"mood\": 1, \"action\": 3, \"text\": null, \"type\": \"action\"}\r\n";
        assert!(matches!(Reply::parse(line.as_bytes()), Ok(Reply::Action(Choice { action: 3, text: None, .. }))));
    }

    #[test]
    fn a_bad_line_is_quoted_briefly_and_harmlessly() {
        let cause = refusal(&format!("\x1b[2J{}", "y".repeat(10_000)));
        assert!(cause.len() < 250 && !cause.contains('\x1b'), "{cause}");
        assert_eq!(printable("  a\u{202e}b\nc and more", 9), "  a b c...");
        assert!(refusal(r#"{"type": "action"}"#).contains("missing field `action`"));
        assert!(refusal(&format!(r#"{{"type": "ok", "x": {}"#, "[".repeat(100_000))).contains("recursion limit"));
    }
}
