//! Live play for a game that has no wording of its own, made from its events' text and its actions' names.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Chosen, Hindsight, Interpreter, Narrated, Referee, Remark, from_json, require,
    typing::{self, Typing},
};
use crate::{Action, Ending, GameKind, Legal, MAX_ACTIONS, Outcome, Seat, Seed, Turn};

/// A prompt with more actions than this lists only the first and last few.
const LISTED_ACTIONS: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct Plain {
    pub kind: GameKind,
    pub seats: usize,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum Described {
    Move {
        action: Option<u32>,
        name: Option<String>,
        #[serde(default)]
        text: String,
    },
}

impl Plain {
    fn named(&self, actions: impl Iterator<Item = u32>) -> Vec<(u32, String)> {
        actions.filter_map(|index| Some((index, self.kind.action_name(index)?))).collect()
    }

    fn action_called(&self, name: &str) -> Result<u32, String> {
        let found = (0..MAX_ACTIONS as u32).find(|&index| self.kind.action_name(index).as_deref() == Some(name));
        found.ok_or_else(|| format!("no action is called `{name}`"))
    }

    /// A slip is forgiven in a word, but never in a number, nor where the text names an action that is not legal now.
    fn action_meant(&self, typing: Typing, typed: &str, legal: &Legal) -> Result<u32, String> {
        let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
        let (mut open, plainly) = (self.named(legal.iter()), typing::plain(typed));
        let is_same = |(_, name): &(u32, String)| typing::plain(name) == plainly;
        if !open.iter().any(is_same) && self.named(0..MAX_ACTIONS as u32).iter().any(is_same) {
            return Err(format!("`{}` is not legal now", typed.trim()));
        }
        open.retain(|(_, name)| digits(name) == digits(typed));
        Ok(open[typing.choose(typed, "a legal move", open.iter().map(|(_, name)| name.as_str()))?].0)
    }
}

/// An event's `text` as a sentence, with each `seat N` under its player's name.
pub fn sentence(text: &str, players: &[String]) -> String {
    let mut parts = text.split("seat ");
    let mut opening = parts.next().unwrap_or_default().chars();
    let mut line: String = opening.next().into_iter().flat_map(char::to_uppercase).chain(opening).collect();
    for part in parts {
        let (number, rest) = part.split_at(part.find(|c: char| !c.is_ascii_digit()).unwrap_or(part.len()));
        let player = number.parse().ok().and_then(|seat: usize| players.get(seat));
        match player.filter(|_| !line.ends_with(char::is_alphanumeric)) {
            Some(name) => line.extend([name, rest]),
            None => line.extend([if line.is_empty() { "Seat " } else { "seat " }, part]),
        }
    }
    if line.ends_with(['.', '!', '?', '\n']) { line } else { line + "." }
}

impl Interpreter for Plain {
    fn narrate(&self, records: &[u8], skip: usize, players: &[String]) -> (Vec<Narrated>, usize) {
        let (code, records) = (self.kind.code(), Vec::from_iter(self.kind.split_events(records).flatten()));
        let narrated = |record: &&[u8]| Narrated {
            event: code.event_json(record).unwrap_or_default(),
            line: sentence(&code.event_text(record).unwrap_or_default(), players),
        };
        (records.iter().skip(skip).map(narrated).collect(), records.len())
    }

    fn describe(&self, action: Action<'_>) -> Value {
        let mut described =
            json!({"type": "move", "action": action.index, "name": self.kind.action_name(action.index)});
        if !action.text.is_empty() {
            described["text"] = action.text.into();
        }
        described
    }

    fn read(&self, json: &Value) -> Result<Chosen, String> {
        let Described::Move { action, name, text } = from_json(json)?;
        let index = match (action, name) {
            (Some(index), Some(name)) if self.kind.action_name(index).as_ref() != Some(&name) => {
                return Err(format!("action {index} is not called `{name}`"));
            }
            (Some(index), _) => index,
            (None, Some(name)) => self.action_called(&name)?,
            (None, None) => return Err("a move needs an `action` or a `name`".to_owned()),
        };
        Ok(Chosen { index, text })
    }

    fn understand(&self, typed: &str, records: &[u8], legal: &Legal) -> Result<Chosen, String> {
        self.understand_as(Typing::Forgiving, typed, records, legal)
    }

    fn understand_as(&self, typing: Typing, typed: &str, _: &[u8], legal: &Legal) -> Result<Chosen, String> {
        let (index, text) = match (legal.iter().next(), typed.split_once(':')) {
            (Some(only), _) if legal.free_text && legal.count() == 1 => (only, typed),
            (_, Some((name, text))) if legal.free_text => (self.action_meant(typing, name, legal)?, text),
            _ => (self.action_meant(typing, typed, legal)?, ""),
        };
        Ok(Chosen { index, text: text.trim().to_owned() })
    }

    fn prompt(&self, _: &[u8], legal: &Legal) -> String {
        let mut names: Vec<_> = self.named(legal.iter()).into_iter().map(|(_, name)| name).collect();
        if names.len() > LISTED_ACTIONS {
            names.splice(LISTED_ACTIONS / 2..names.len() - 2, ["…".to_owned()]);
        }
        match (legal.free_text, names.join(", ")) {
            (true, name) if names.len() == 1 => format!("Your move: {name}, in your own words?"),
            (true, names) => format!("Your move, with any words after a colon: {names}?"),
            (false, names) => format!("Your move: {names}?"),
        }
    }

    fn referee(&self, seat: Seat, _: Option<f64>, _: Seed) -> Box<dyn Referee> {
        Box::new(Trusting { plain: *self, seat, turn: None, legal: Legal::default() })
    }

    /// A seat's events need not show each move, so only a table can review such a game.
    fn review(&self, _: &Hindsight<'_>) -> Vec<Remark> {
        Vec::new()
    }
}

/// What a frontend says beside the game's own events, since one seat's events cannot be held to the rules.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum Cue {
    YourTurn { legal: Vec<ActionKey> },
    GameOver { scores: Vec<i32> },
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "each of `legal` must be an action's number or name")]
enum ActionKey {
    Number(u32),
    Name(String),
}

/// Takes the frontend's word for whose turn it is.
#[derive(Clone, Copy)]
struct Trusting {
    plain: Plain,
    seat: Seat,
    turn: Option<Turn>,
    legal: Legal,
}

impl Trusting {
    fn number(&self, action: ActionKey) -> Result<u32, String> {
        let is_named = |index| (index as usize) < MAX_ACTIONS && self.plain.kind.action_name(index).is_some();
        match action {
            ActionKey::Number(index) if is_named(index) => Ok(index),
            ActionKey::Number(index) => Err(format!("there is no action {index}")),
            ActionKey::Name(name) => self.plain.action_called(&name),
        }
    }
}

impl Referee for Trusting {
    fn admit(&mut self, event: &Value, records: &mut Vec<u8>) -> Result<(), String> {
        require(!matches!(self.turn, Some(Turn::Over(_))), || "the game is over".to_owned())?;
        if !matches!(event["type"].as_str(), Some("your_turn" | "game_over")) {
            records.extend(self.plain.kind.event_record(event).map_err(|error| error.to_string())?);
            self.turn = None;
            return Ok(());
        }
        self.turn = Some(match from_json(event)? {
            Cue::YourTurn { legal } => {
                require(!legal.is_empty(), || "`legal` lists no action".to_owned())?;
                self.legal = legal.into_iter().map(|action| self.number(action)).collect::<Result<_, _>>()?;
                Turn::Of(self.seat)
            }
            Cue::GameOver { scores } => {
                require(scores.len() == self.plain.seats, || format!("expected {} scores", self.plain.seats))?;
                Turn::Over(Outcome::new(Ending::Finished, scores))
            }
        });
        Ok(())
    }

    fn turn(&self) -> Result<Turn, String> {
        let advice = "first send `your_turn` with the `legal` actions, or `game_over` with the `scores`";
        self.turn.ok_or_else(|| advice.to_owned())
    }

    fn legal(&self) -> Legal {
        self.legal
    }

    fn fork(&self) -> Box<dyn Referee> {
        Box::new(*self)
    }
}
