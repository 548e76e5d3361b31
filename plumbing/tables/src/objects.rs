//! JSON objects as rows: one a line, or spread over lines, or in a list, or in the list of one object around them.

use std::{borrow::Cow, collections::HashMap};

use serde_json::value::RawValue;

use crate::{
    Error, Grid, Result, Row,
    json_syntax::{Children, Lines, complaint, holds_objects, scalar},
};

/// Further names are passed over: they are the keys of some map, not fields.
const MAX_FIELDS: usize = 1024;
const MAX_NESTING: usize = 3;

type Fields<'a> = Vec<(Cow<'a, str>, &'a RawValue)>;

impl<'a> Grid<'a> {
    /// The objects of a text, and those of its main list if it is one object. Each header has the fields of all the
    /// objects, and `score.ft` for the field `ft` of the object `score`.
    pub fn of_json(text: &'a str) -> Result<Vec<Self>> {
        wrapped_list(text).into_iter().chain([text]).map(|list| Self::objects(text, list)).collect()
    }

    fn objects(text: &'a str, list: &'a str) -> Result<Self> {
        let (mut columns, mut header) = (HashMap::new(), Row::new(1));
        for object in objects(text, list) {
            let (line, fields) = object?;
            header.line = if columns.is_empty() { line } else { header.line };
            for (name, _) in fields {
                if columns.len() < MAX_FIELDS && !columns.contains_key(&key(&name)) {
                    header.set(columns.len(), name.clone());
                    columns.insert(key(&name), columns.len());
                }
            }
        }
        Ok(Self::Objects { text, list, header, columns })
    }
}

/// A list stays JSON in its cell, and null is an empty cell.
pub fn rows<'a>(
    text: &'a str,
    list: &'a str,
    columns: &HashMap<Cow<'a, str>, usize>,
) -> impl Iterator<Item = Result<Row<'a>>> {
    objects(text, list).map(|object| {
        let (line, fields) = object?;
        let mut row = Row::new(line);
        for (column, value) in fields.iter().filter_map(|(name, value)| Some((*columns.get(&key(name))?, *value))) {
            row.set(column, scalar(value).unwrap_or(value.get().trim_start_matches("null").into()));
        }
        Ok(row)
    })
}

/// A field is the same in any case.
fn key<'a>(name: &Cow<'a, str>) -> Cow<'a, str> {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) { name.to_ascii_lowercase().into() } else { name.clone() }
}

/// The longest list of objects in a file that is one object, as in `{"name": "League", "matches": [...]}`.
fn wrapped_list(text: &str) -> Option<&str> {
    let lists = Children::of(text.trim_start().starts_with('{').then_some(text)?).ok()?.into_iter();
    let is_list = |value: &&RawValue| value.get().starts_with('[') && holds_objects(value);
    lists.map(|(_, value)| value).filter(is_list).map(RawValue::get).max_by_key(|list| list.len())
}

/// The line and the fields of each object in `list`, which is part of `text`.
fn objects<'a>(text: &'a str, mut list: &'a str) -> impl Iterator<Item = Result<(usize, Fields<'a>)>> {
    let mut lines = Lines::new(text, 1);
    std::iter::from_fn(move || {
        let rest = next_value(std::mem::take(&mut list));
        let (line, mut values) = (lines.of(rest), serde_json::Deserializer::from_str(rest).into_iter());
        Some(match values.next()? {
            Ok(Children(fields)) => {
                list = &rest[values.byte_offset()..];
                Ok((line, flattened(fields, MAX_NESTING)))
            }
            Err(error) if error.is_eof() => {
                Err(Error::at(line, "not a JSON object: the file ends in the middle of it"))
            }
            Err(error) => Err(Error::at(line + error.line().saturating_sub(1), complaint(&error))),
        })
    })
}

fn flattened(mut fields: Fields, levels: usize) -> Fields {
    let nested: Vec<_> = fields.extract_if(.., |(_, value)| levels > 0 && value.get().starts_with('{')).collect();
    for (outer, object) in nested {
        let inner = flattened(Children::of(object.get()).unwrap_or_default(), levels - 1);
        fields.extend(inner.into_iter().map(|(name, value)| (format!("{outer:.60}.{name}").into(), value)));
    }
    fields
}

/// Skips what may stand between objects: space, comments, code fences, and the marks of a list around them.
pub fn next_value(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '[' | ',' | ']'));
        if !text.starts_with(['#', '`']) && !text.starts_with("//") {
            return text;
        }
        text = text.split_once('\n').map_or("", |(_, rest)| rest);
    }
}
