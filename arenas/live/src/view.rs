//! All that a client is ever shown.

use std::{ops::Range, sync::Arc};

use parlour_engine::{self as engine, Action, GameKind, Legal, Seat, Turn, live::Interpreter};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Adaptive, MoveManner, Said, manner::Bearing, talk};

/// A table as one seat may know it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct View {
    /// The game's public settings, as a spec.
    pub game: String,
    /// Whose view it is.
    pub seat: usize,
    /// Who sits where.
    pub players: Vec<Player>,
    /// How many moves have been made. Send it with an action, and a repeat of that request does not act twice.
    pub turn: usize,
    /// The seat whose turn it is, unless the game is over.
    pub to_act: Option<usize>,
    /// The seat's events, from the one that was asked for.
    pub events: Vec<Value>,
    /// The same events as sentences.
    pub lines: Vec<String>,
    /// How the agents made the moves among those events.
    #[serde(default)]
    pub manners: Vec<MoveManner>,
    /// With `talk=on`, what was said with those moves.
    #[serde(default)]
    pub talk: Vec<Said>,
    /// The number of the next event: ask from there next time.
    pub next: usize,
    /// The actions open to this seat; none unless it is to act.
    pub legal: Vec<Value>,
    /// Whether those actions may carry a `text`.
    #[serde(default)]
    pub free_text: bool,
    /// What a person may type, if this seat is to act.
    pub prompt: Option<String>,
    /// How the game ended, if it has.
    pub outcome: Option<Outcome>,
    /// At a table with an `adaptive` agent: what to set the next game up with. It takes in this game's result once there
    /// is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adaptive: Option<Adaptive>,
}

/// A table as all its seats know it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PublicView {
    /// The game's public settings, as a spec.
    pub game: String,
    /// Who sits where.
    pub players: Vec<Player>,
    /// How many moves have been made.
    pub turn: usize,
    /// The seat whose turn it is, unless the game is over.
    pub to_act: Option<usize>,
    /// The events that every seat was told, from the one that was asked for. They are numbered apart from any seat's.
    pub events: Vec<Value>,
    /// The same events as sentences.
    pub lines: Vec<String>,
    /// How the agents made the moves among those events.
    #[serde(default)]
    pub manners: Vec<MoveManner>,
    /// With `talk=on`, what was said with those moves.
    #[serde(default)]
    pub talk: Vec<Said>,
    /// The number of the next event: ask from there next time.
    pub next: usize,
    /// How the game ended, if it has.
    pub outcome: Option<Outcome>,
}

/// Who is in a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Player {
    /// Unique at its table.
    pub name: String,
    /// Whether Parlour plays the seat.
    pub is_agent: bool,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Outcome {
    /// Why it stopped.
    pub ending: Ending,
    /// By seat; higher is better.
    pub scores: Vec<i32>,
    /// The seats with the best score; nobody after a forfeit.
    pub winners: Vec<usize>,
    /// The seat that resigned or whose agent was at fault.
    pub forfeited_by: Option<usize>,
}

/// Why a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum Ending {
    /// By its rules.
    Finished,
    /// At a cap, and scored as it stood.
    Truncated,
    /// By a resignation or an agent's fault.
    Forfeited,
}

impl From<engine::Outcome> for Outcome {
    fn from(outcome: engine::Outcome) -> Self {
        let (ending, forfeited_by) = match outcome.ending {
            engine::Ending::Finished => (Ending::Finished, None),
            engine::Ending::Truncated => (Ending::Truncated, None),
            engine::Ending::Forfeited(seat) => (Ending::Forfeited, Some(seat.index())),
        };
        let seats = Seat::first(outcome.scores().len());
        let winners = seats.filter(|&seat| forfeited_by.is_none() && outcome.place(seat) == 0).map(Seat::index);
        Self { ending, scores: outcome.scores().to_vec(), winners: winners.collect(), forfeited_by }
    }
}

/// What lay behind one move of a finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Remark {
    /// Who moved.
    pub seat: usize,
    /// The move, as a sentence.
    pub line: String,
    /// What the card or the answer really was, if the reader may know.
    pub truth: Option<String>,
    /// What an agent believed, likeliest first.
    pub beliefs: Vec<Belief>,
    /// The game's words for the move, such as `false`, `lie`, `bluff` and `bait`.
    pub labels: Vec<String>,
}

/// One thing that an agent thought possible.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Belief {
    /// An object, an option or a card.
    pub name: String,
    /// From 0 to 1.
    pub probability: f32,
}

impl From<engine::live::Remark> for Remark {
    fn from(remark: engine::live::Remark) -> Self {
        Self {
            seat: remark.seat.index(),
            line: remark.line,
            truth: remark.truth,
            beliefs: remark.beliefs.into_iter().map(|(name, probability)| Belief { name, probability }).collect(),
            labels: remark.labels.into_iter().map(str::to_owned).collect(),
        }
    }
}

/// A copy of what one seat knows, and of nothing else. It can be read while the table waits on an agent.
#[derive(Clone)]
pub struct Sight {
    pub(crate) interpreter: Arc<dyn Interpreter>,
    pub(crate) kind: GameKind,
    pub(crate) game: String,
    pub(crate) seat: Seat,
    pub(crate) players: Vec<Player>,
    pub(crate) records: Vec<u8>,
    /// Each after how many bytes of the records, as is the talk.
    pub(crate) bearings: Vec<(usize, Seat, Bearing)>,
    pub(crate) talk: Vec<(usize, Seat, String)>,
    /// Whether the seat's move may carry a line.
    pub(crate) may_talk: bool,
    pub(crate) adaptive: Option<Adaptive>,
    pub(crate) moves: usize,
    pub(crate) turn: Turn,
    /// Only on the seat's own turn.
    pub(crate) legal: Option<Legal>,
}

impl Sight {
    /// The view, with the events from number `since` on.
    pub fn view(&self, since: usize) -> View {
        let names: Vec<_> = self.players.iter().map(|player| player.name.clone()).collect();
        let (narrated, next) = self.interpreter.narrate(&self.records, since, &names);
        let (events, lines) = narrated.into_iter().map(|narrated| (narrated.event, narrated.line)).unzip();
        let describe = |index| self.interpreter.describe(Action::new(index));
        let (to_act, outcome) = split(self.turn);
        let numbering = Numbering::new(self, since..next);
        let manner = |&(offset, seat, Bearing { seconds, line }): &(usize, Seat, Bearing)| {
            Some(MoveManner { event: numbering.event_at(offset)?, seat: seat.index(), seconds, line: line.to_owned() })
        };
        let said = |(offset, seat, text): &(usize, Seat, String)| {
            Some(Said { event: numbering.event_at(*offset)?, seat: seat.index(), text: text.clone() })
        };
        let hint = if self.may_talk { talk::HINT } else { "" };
        View {
            game: self.game.clone(),
            seat: self.seat.index(),
            players: self.players.clone(),
            turn: self.moves,
            to_act,
            events,
            lines,
            manners: self.bearings.iter().filter_map(manner).collect(),
            talk: self.talk.iter().filter_map(said).collect(),
            next,
            legal: self.legal.iter().flat_map(Legal::iter).map(describe).collect(),
            free_text: self.legal.is_some_and(|legal| legal.free_text),
            prompt: self.legal.map(|legal| self.interpreter.prompt(&self.records, &legal) + hint),
            outcome,
            adaptive: self.adaptive,
        }
    }

    /// How many moves have been made.
    pub fn turn(&self) -> usize {
        self.moves
    }

    /// The seat whose turn it is, unless the game is over.
    pub fn to_act(&self) -> Option<usize> {
        split(self.turn).0
    }
}

/// Finds an event's number from its place in the records.
struct Numbering {
    /// Where each record ends.
    ends: Vec<usize>,
    wanted: Range<usize>,
}

impl Numbering {
    fn new(sight: &Sight, wanted: Range<usize>) -> Self {
        let records = sight.kind.split_events(if wanted.is_empty() { &[] } else { &sight.records }).flatten();
        let ends = records.scan(0, |end, record| {
            *end += record.len();
            Some(*end)
        });
        Self { ends: ends.collect(), wanted }
    }

    /// The event that starts after `offset` bytes, if it is wanted.
    fn event_at(&self, offset: usize) -> Option<usize> {
        Some(self.ends.partition_point(|&end| end <= offset)).filter(|event| self.wanted.contains(event))
    }
}

/// A copy of what all seats know, and of nothing else.
#[derive(Clone)]
pub struct PublicSight(pub(crate) Sight);

impl PublicSight {
    /// The view, with the events from number `since` on.
    pub fn view(&self, since: usize) -> PublicView {
        let View { game, players, turn, to_act, events, lines, manners, talk, next, outcome, .. } = self.0.view(since);
        PublicView { game, players, turn, to_act, events, lines, manners, talk, next, outcome }
    }
}

pub(crate) fn split(turn: Turn) -> (Option<usize>, Option<Outcome>) {
    match turn {
        Turn::Of(seat) => (Some(seat.index()), None),
        Turn::Over(outcome) => (None, Some(outcome.into())),
    }
}
