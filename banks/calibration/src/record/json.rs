//! Answers as JSON objects: one after another, or in a list.

use serde_json::{Deserializer, Map, Value};

use super::{Builder, RecordError, fields::Layout};

pub fn read(text: &str, builder: &mut Builder) -> Result<(), RecordError> {
    let (mut rest, mut line) = (text, 1);
    let count_lines = |text: &str| text.bytes().filter(|&byte| byte == b'\n').count();
    loop {
        let start = rest.trim_start_matches(|c: char| c.is_whitespace() || "[,]".contains(c));
        line += count_lines(&rest[..rest.len() - start.len()]);
        let mut objects = Deserializer::from_str(start).into_iter::<Map<String, Value>>();
        let Some(object) = objects.next() else { return Ok(()) };
        let object = object.map_err(|error| {
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line").map_or(cause.as_str(), |(cause, _)| cause);
            RecordError::at(line, format!("not a JSON object: {}", cause.chars().take(100).collect::<String>()))
        })?;
        add(&object, builder).map_err(|cause| RecordError::at(line, cause))?;
        line += count_lines(&start[..objects.byte_offset()]);
        rest = &start[objects.byte_offset()..];
    }
}

fn add(object: &Map<String, Value>, builder: &mut Builder) -> Result<(), String> {
    let as_text = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        // The options themselves may stand for their number.
        Value::Array(options) if options.len() != 1 => options.len().to_string(),
        other => other.to_string(),
    };
    let values: Vec<_> = object.values().map(as_text).collect();
    Layout::of(object.keys().map(String::as_str))?.add(|at| &values[at], builder)
}
