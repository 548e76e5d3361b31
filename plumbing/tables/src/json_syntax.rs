//! JSON as people leave it, and a way through a large document that builds no tree and knows its lines.

use std::{borrow::Cow, fmt};

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::{
    Result,
    limits::{self, MAX_DEPTH},
};

/// Checks the nesting, and mends what editors and Python allow: comments, a comma before a closing bracket, and `NaN`.
/// Lines keep their numbers, of which the first is `line`.
pub fn relax(text: &str, mut line: usize) -> Result<Cow<'_, str>> {
    let bytes = text.as_bytes();
    let (mut mended, mut copied) = (String::new(), 0);
    let (mut at, mut depth) = (0, 0_usize);
    while at < bytes.len() {
        let (length, replacement) = match &bytes[at..] {
            [b'"', rest @ ..] => (1 + string_length(rest), None),
            [b'/', b'/', ..] => (text[at..].find('\n').unwrap_or(text.len() - at), Some("")),
            [b',', ..] if closes_next(&text[at + 1..]) => (1, Some(" ")),
            [b'N', b'a', b'N', ..] => (3, Some("null")),
            rest if rest.starts_with(b"Infinity") => (8, Some("null")),
            rest if rest.starts_with(b"-Infinity") => (9, Some("null")),
            [byte, ..] => {
                match byte {
                    b'[' | b'{' if depth == MAX_DEPTH => return Err(limits::too_deep(line)),
                    b'[' | b'{' => depth += 1,
                    b']' | b'}' => depth = depth.saturating_sub(1),
                    b'\n' => line += 1,
                    _ => {}
                }
                (1, None)
            }
            [] => break,
        };
        if let Some(replacement) = replacement {
            mended.extend([&text[copied..at], replacement]);
            copied = at + length;
        }
        at += length;
    }
    Ok(if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(mended + &text[copied..]) })
}

/// Up to and including the closing quote. A string that is not closed ends with its line.
fn string_length(rest: &[u8]) -> usize {
    let mut at = 0;
    while let Some(byte) = rest.get(at) {
        match byte {
            b'"' => return at + 1,
            b'\n' => return at,
            b'\\' if rest.get(at + 1) != Some(&b'\n') => at += 2,
            _ => at += 1,
        }
    }
    rest.len()
}

fn closes_next(mut rest: &str) -> bool {
    while let Some(comment) = rest.trim_start().strip_prefix("//") {
        rest = comment.split_once('\n').map_or("", |(_, after)| after);
    }
    rest.trim_start().starts_with([']', '}'])
}

/// The parser's complaint without its own count of lines.
pub fn complaint(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    format!("not valid JSON: {cause} at column {}", error.column())
}

/// The items of a list, or the fields of an object, each with its name. The items of a list have none.
pub struct Children<'a>(pub Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Children<'a> {
    /// The children of the list or object that `json` is.
    pub fn of(json: &'a str) -> Result<Vec<(Cow<'a, str>, &'a RawValue)>, String> {
        serde_json::from_str(json).map(|Self(children)| children).map_err(|error| complaint(&error))
    }

    fn push<E: de::Error>(&mut self, name: Cow<'a, str>, child: &'a RawValue) -> Result<(), E> {
        self.0.push((name, child));
        limits::check_count(self.0.len()).map_err(E::custom)
    }
}

impl<'a> Deserialize<'a> for Children<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Children<'a> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self.push("".into(), item)?;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = fields.next_entry()? {
            self.push(scalar(name).unwrap_or_default(), value)?;
        }
        Ok(self)
    }
}

/// The text of a string, a number or a truth value. Data frames write whole numbers as `3.0`, which is `3` here.
pub fn scalar(value: &RawValue) -> Option<Cow<'_, str>> {
    let json = value.get();
    match json.as_bytes().first()? {
        b'"' if !json.contains('\\') => Some(json[1..json.len() - 1].into()),
        b'"' => serde_json::from_str::<String>(json).ok().map(Cow::from),
        b'[' | b'{' | b'n' => None,
        b'-' | b'0'..=b'9' if json.contains(['.', 'e', 'E']) => Some(json.parse::<f64>().ok()?.to_string().into()),
        _ => Some(json.into()),
    }
}

/// Whether a value is an object, or a list that opens with one.
pub fn holds_objects(value: &RawValue) -> bool {
    value.get().trim_start_matches(|c: char| c == '[' || c.is_whitespace()).starts_with('{')
}

/// The line of each part of one text, for parts asked about in order.
pub struct Lines<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Lines<'a> {
    /// `text` starts on `line`.
    pub fn new(text: &'a str, line: usize) -> Self {
        Self { rest: text, line }
    }

    /// Where `part` of the text starts.
    pub fn of(&mut self, part: &str) -> usize {
        let offset = part.as_ptr().addr().saturating_sub(self.rest.as_ptr().addr());
        if let Some((passed, rest)) = self.rest.split_at_checked(offset) {
            self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
            self.rest = rest;
        }
        self.line
    }
}
