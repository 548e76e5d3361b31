//! A row that names its own columns, so that the header and the values cannot disagree.

use std::{borrow::Cow, time::Duration};

pub enum Value<'a> {
    Text(Option<Cow<'a, str>>),
    Flag(Option<bool>),
    Integer(Option<i64>),
    Number(Option<f32>),
}

pub struct Row<'a>(pub Vec<(&'a str, Value<'a>)>);

impl Default for Row<'_> {
    /// With room for an event's columns, since those rows come by the million.
    fn default() -> Self {
        Self(Vec::with_capacity(16))
    }
}

impl<'a> Row<'a> {
    pub fn text(&mut self, name: &'a str, text: impl Into<Cow<'a, str>>) {
        self.optional_text(name, Some(text));
    }

    pub fn optional_text(&mut self, name: &'a str, text: Option<impl Into<Cow<'a, str>>>) {
        self.0.push((name, Value::Text(text.map(Into::into))));
    }

    pub fn flag(&mut self, name: &'a str, flag: impl Into<Option<bool>>) {
        self.0.push((name, Value::Flag(flag.into())));
    }

    pub fn integer(&mut self, name: &'a str, integer: impl Into<Option<usize>>) {
        self.0.push((name, Value::Integer(integer.into().map(|integer| integer as i64))));
    }

    pub fn number(&mut self, name: &'a str, number: impl Into<Option<f32>>) {
        self.0.push((name, Value::Number(number.into())));
    }

    /// How long the action at `step` took, if that is among `times`.
    pub fn seconds(&mut self, name: &'a str, times: &[Option<Duration>], step: usize) {
        self.number(name, times.get(step).copied().flatten().map(|time| time.as_secs_f32()));
    }

    pub fn numbers(&mut self, names: &'a [String], numbers: &[f32]) {
        names.iter().zip(numbers).for_each(|(name, &number)| self.number(name, number));
    }
}
