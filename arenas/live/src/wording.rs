//! Says what is wrong with a frontend's JSON by its field, and without the names of Rust's types.

use serde::Deserialize;
use serde_json::Value;

/// A value of the wrong kind, in serde's words.
struct Mismatch<'a> {
    given: &'a str,
    wanted: &'a str,
    is_out_of_range: bool,
}

impl<'a> Mismatch<'a> {
    fn of(message: &'a str) -> Option<Self> {
        let (fault, wanted) = message.strip_prefix("invalid ")?.rsplit_once(", expected ")?;
        let given = match fault.split_once(": ") {
            Some((_, given)) => given,
            // serde takes a list for an object's fields in order, and counts them.
            None if wanted.starts_with("struct ") => "sequence",
            None => return None,
        };
        Some(Self { given, wanted, is_out_of_range: fault.starts_with("value: integer") })
    }

    /// Whether `value` is the given one, or is a list with that in it.
    fn is_in(&self, value: &Value) -> bool {
        let is_given = |value: &Value| match <()>::deserialize(value) {
            Ok(()) => self.given == "null",
            Err(error) => Mismatch::of(&error.to_string()).is_some_and(|other| other.given == self.given),
        };
        is_given(value) || value.as_array().is_some_and(|items| items.iter().any(is_given))
    }

    fn sentence(&self, subject: &str) -> String {
        let given = match self.given {
            "map" => "an object",
            "sequence" => "a list",
            other => other.split('`').nth(1).filter(|_| !other.ends_with('"')).unwrap_or(other),
        };
        let given = given.strip_prefix("string ").unwrap_or(given);
        let wanted = match self.wanted {
            _ if self.is_out_of_range => return format!("{subject} cannot be {given}"),
            "u8" | "u16" | "u32" | "u64" | "usize" | "i8" | "i16" | "i32" | "i64" => "a whole number",
            "f32" | "f64" => "a number",
            "a boolean" => "true or false",
            "a sequence" => "a list",
            "variant identifier" | "string or map" | "a borrowed string" => "a string",
            other if other == "a map" || other.starts_with("struct ") => "an object",
            other => other,
        };
        format!("{subject} must be {wanted}, not {given}")
    }
}

/// Why the JSON `text` could not be read.
pub(crate) fn of_text(error: &serde_json::Error, text: &str) -> String {
    let message = error.to_string();
    let Some(mismatch) = message.rsplit_once(" at line ").and_then(|(fault, _)| Mismatch::of(fault)) else {
        return message;
    };
    let earlier_lines: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    match path_at(text, earlier_lines + error.column()).trim_start_matches('.') {
        "" => mismatch.sentence("the JSON"),
        path => mismatch.sentence(&format!("`{path}`")),
    }
}

/// Why a game refused an event or an action. Its `message` has no position, so the field is found by its value.
pub(crate) fn of_value(message: String, object: &Value) -> String {
    let Some(mismatch) = Mismatch::of(&message) else { return completed(message) };
    let mut suspects = object.as_object().into_iter().flatten().filter(|(_, value)| mismatch.is_in(value));
    mismatch.sentence(&match (suspects.next(), suspects.next()) {
        (Some((name, value)), None) if value.is_array() && mismatch.given != "sequence" => format!("each of `{name}`"),
        (Some((name, _)), None) => format!("`{name}`"),
        _ => "one of its values".to_owned(),
    })
}

/// The referee of a game with only its rules names what it wants, where the others give a sentence.
pub(crate) fn completed(message: String) -> String {
    if message.starts_with("an action's number") {
        format!("each of `legal` must be {message}")
    } else if message.starts_with("`your_turn` with") {
        format!("the agent is waiting for {message}")
    } else {
        message
    }
}

/// Where a reader of `text` stands after so many `bytes`, such as `.seats[0].name`.
fn path_at(text: &str, bytes: usize) -> String {
    enum Step<'a> {
        Field(&'a str),
        Item(usize),
    }
    let (mut steps, mut string) = (Vec::new(), "");
    let mut rest = text.bytes().enumerate().take(bytes);
    while let Some((start, byte)) = rest.next() {
        match (byte, steps.last_mut()) {
            (b'"', _) => {
                let mut is_escaped = false;
                let end = rest.find(|&(_, byte)| {
                    let is_end = byte == b'"' && !is_escaped;
                    is_escaped = byte == b'\\' && !is_escaped;
                    is_end
                });
                string = end.map_or("", |(end, _)| &text[start + 1..end]);
            }
            (b'{', _) => steps.push(Step::Field("")),
            (b'[', _) => steps.push(Step::Item(0)),
            (b'}' | b']', _) => drop(steps.pop()),
            (b':', Some(Step::Field(name))) => *name = string,
            (b',', Some(Step::Item(number))) => *number += 1,
            _ => {}
        }
    }
    let written = |step: &Step<'_>| match step {
        Step::Field(name) => format!(".{name}"),
        Step::Item(number) => format!("[{number}]"),
    };
    steps.iter().map(written).collect()
}
