//! Declared parameters, and their checked values. Games and agents share them.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Spec, SpecError};

/// What a parameter may hold, besides its [`words`](Param::words).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "min and max explain themselves")]
pub enum ParamKind {
    /// A whole number in an inclusive range.
    Integer { min: i64, max: i64 },
    /// A finite number in an inclusive range.
    Number { min: f64, max: f64 },
    /// One of its words and nothing else.
    Word,
    /// Any text. Only an operator may set it.
    Text,
    /// A file or folder, whose content is part of the identity of what reads it. Only an operator may set it.
    Path,
}

/// A parameter of a game or an agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Param {
    /// Its key in a spec.
    pub name: String,
    /// One line on what it does.
    pub about: String,
    /// Its value where the spec gives none. Empty means that it may stay unset.
    pub default: String,
    /// What it may hold.
    #[serde(flatten)]
    pub kind: ParamKind,
    /// Words that it accepts.
    #[serde(default)]
    pub words: Vec<String>,
}

impl Param {
    fn new(name: &str, default: impl ToString, kind: ParamKind, about: &str) -> Self {
        Self { name: name.into(), about: about.into(), default: default.to_string(), kind, words: Vec::new() }
    }

    /// A whole number.
    pub fn integer(name: &str, default: i64, range: std::ops::RangeInclusive<i64>, about: &str) -> Self {
        Self::new(name, default, ParamKind::Integer { min: *range.start(), max: *range.end() }, about)
    }

    /// A number.
    pub fn number(name: &str, default: f64, range: std::ops::RangeInclusive<f64>, about: &str) -> Self {
        Self::new(name, default, ParamKind::Number { min: *range.start(), max: *range.end() }, about)
    }

    /// A number from 0 to 1.
    pub fn probability(name: &str, default: f64, about: &str) -> Self {
        Self::number(name, default, 0.0..=1.0, about)
    }

    /// One of `words`. The first is the default.
    pub fn word(name: &str, words: &[&str], about: &str) -> Self {
        Self::new(name, words.first().unwrap_or(&""), ParamKind::Word, about).or_words(words)
    }

    /// Any text.
    pub fn text(name: &str, default: &str, about: &str) -> Self {
        Self::new(name, default, ParamKind::Text, about)
    }

    /// A file or folder, unset by default.
    pub fn path(name: &str, about: &str) -> Self {
        Self::new(name, "", ParamKind::Path, about)
    }

    /// Also accepts `words`.
    pub fn or_words(mut self, words: &[&str]) -> Self {
        self.words.extend(words.iter().map(|&word| word.to_owned()));
        self
    }

    /// Has no value unless the spec gives one.
    pub fn unset(mut self) -> Self {
        self.default.clear();
        self
    }

    /// What it accepts, in words: `3 to 8`, `on or off`.
    pub fn accepts(&self) -> String {
        let range = match self.kind {
            ParamKind::Integer { min, max } => Some(format!("a whole number from {min} to {max}")),
            ParamKind::Number { min, max } => Some(format!("a number from {min} to {max}")),
            ParamKind::Word => None,
            ParamKind::Text => Some("text".to_owned()),
            ParamKind::Path => Some("a path".to_owned()),
        };
        range.into_iter().chain(self.words.iter().cloned()).collect::<Vec<_>>().join(" or ")
    }

    /// `value` in its one canonical spelling, so that `0.50` and `.5` name the same game.
    pub fn check(&self, value: &str) -> Result<String, SpecError> {
        let word = self.words.iter().find(|word| word.eq_ignore_ascii_case(value)).cloned();
        let canonical = word.or_else(|| match self.kind {
            ParamKind::Integer { min, max } => {
                value.parse::<i64>().ok().filter(|number| (min..=max).contains(number)).map(|n| n.to_string())
            }
            // Adding zero turns -0 into 0.
            ParamKind::Number { min, max } => {
                value.parse::<f64>().ok().filter(|number| (min..=max).contains(number)).map(|n| (n + 0.0).to_string())
            }
            ParamKind::Word => None,
            ParamKind::Text | ParamKind::Path => (!value.is_empty()).then(|| value.to_owned()),
        });
        canonical.ok_or_else(|| SpecError(format!("`{}` must be {}, not `{value}`", self.name, self.accepts())))
    }
}

/// Checked values, with defaults filled in, in the order declared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Params(Spec);

impl Params {
    /// Checks `spec` against what is `declared`.
    pub fn resolve(spec: &Spec, declared: &[Param]) -> Result<Self, SpecError> {
        let in_spec = |SpecError(cause)| SpecError(format!("{}: {cause}", spec.name));
        let names = || declared.iter().map(|param| param.name.as_str());
        if let Some(argument) = &spec.argument {
            let names = names().collect::<Vec<_>>().join(", ");
            return Err(in_spec(SpecError(format!("expected NAME=VALUE, not `{argument}`; the names are: {names}"))));
        }
        if let Some((key, _)) = spec.settings.iter().find(|(key, _)| !names().any(|name| name == key)) {
            return Err(in_spec(SpecError::unknown("parameter", key, names())));
        }
        let mut resolved = Spec { name: spec.name.clone(), ..Spec::default() };
        for param in declared {
            let default = Some(param.default.as_str()).filter(|default| !default.is_empty());
            if let Some(value) = spec.get(&param.name).or(default) {
                resolved.set(&param.name, param.check(value).map_err(in_spec)?);
            }
        }
        Ok(Self(resolved))
    }

    /// The value of `name`, which must be set.
    pub fn get<T: FromStr>(&self, name: &str) -> Result<T, SpecError> {
        self.optional(name)?.ok_or_else(|| SpecError(format!("{}: `{name}` is needed", self.0.name)))
    }

    /// The value of `name`, if it is set.
    pub fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, SpecError> {
        let unreadable = |value| SpecError(format!("{}: `{name}` cannot be `{value}`", self.0.name));
        self.0.get(name).map(|value| value.parse().map_err(|_| unreadable(value))).transpose()
    }

    /// Whether `name` is set to `word`.
    pub fn is(&self, name: &str, word: &str) -> bool {
        self.0.get(name) == Some(word)
    }

    /// The values as a complete spec.
    pub fn spec(&self) -> &Spec {
        &self.0
    }

    /// The values as the shortest spec that gives them.
    pub fn short_spec(&self, declared: &[Param]) -> Spec {
        let mut spec = self.0.clone();
        spec.settings.retain(|(key, value)| !declared.iter().any(|p| p.name == *key && p.default == *value));
        spec
    }

    pub(crate) fn set(&mut self, name: &str, value: impl ToString) {
        self.0.set(name, value);
    }

    pub(crate) fn unset(&mut self, name: &str) {
        self.0.take(name);
    }
}
