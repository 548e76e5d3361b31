//! Table talk in a frontend's JSON. It lies beside a game's own events and actions, so no game's wording knows of it.

use parlour_engine::{Action, AnyGame, Heard, IllegalAction, Legal, MAX_LINE_CHARS, Seat, clean_line, live::Chosen};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What a prompt gains at a table with talk.
pub(crate) const HINT: &str = " To say something with it, add a colon and your words.";

/// A line of table talk. It is a player's own text, so show it only as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Said {
    /// The number of the event that it comes just before.
    pub event: usize,
    /// Who said it.
    pub seat: usize,
    /// One line, of up to 200 characters.
    pub text: String,
}

/// Whether a move among these `legal` ones may carry a line.
pub(crate) fn is_open(game: &AnyGame, legal: &Legal) -> bool {
    game.has_talk() && !legal.free_text
}

/// A client's `action` with its line: the `text` of an object, or what was typed after a colon. The table refuses one
/// that is too long.
pub(crate) fn read_move(action: &Value, read: impl Fn(&Value) -> Result<Chosen, String>) -> Result<Chosen, String> {
    let saying = |text: &str, chosen| Chosen { text: clean_line(text), ..chosen };
    if let Some((name, text)) = action.as_str().and_then(|typed| typed.split_once(':')) {
        // The colon may be part of the move's own name.
        return read(&name.into()).map(|chosen| saying(text, chosen)).or_else(|why| read(action).or(Err(why)));
    }
    let mut silent = action.clone();
    match silent.as_object_mut().and_then(|fields| fields.remove("text")) {
        Some(Value::String(text)) => Ok(saying(&text, read(&silent)?)),
        Some(_) => Err("`text` must be a string".to_owned()),
        None => read(action),
    }
}

/// `described`, with the line of its `action` as `text`.
pub(crate) fn add_line(mut described: Value, action: Action<'_>) -> Value {
    if let (Some(fields), false) = (described.as_object_mut(), action.text.is_empty()) {
        fields.insert("text".to_owned(), clean_line(action.text).into());
    }
    described
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum Reported {
    Talk { seat: usize, text: String },
}

/// The line in an event that a frontend sends to a lone opponent, after `offset` bytes of records; if it is one.
pub(crate) fn read_event(game: &AnyGame, event: &Value, offset: usize) -> Option<Result<Heard, String>> {
    (game.has_talk() && event["type"] == "talk").then(|| {
        let Reported::Talk { seat, text } = Reported::deserialize(event).map_err(|error| error.to_string())?;
        let speaker = Seat::first(game.seats()).nth(seat).ok_or_else(|| format!("there is no seat {seat}"))?;
        let text = clean_line(&text);
        match text.chars().count() {
            ..=MAX_LINE_CHARS => Ok(Heard { seat: speaker, text, offset }),
            length => Err(IllegalAction::LineTooLong(length).to_string()),
        }
    })
}
