//! Spec strings, which name a game or an agent with its settings: `hat:players=5,fog=0.5`.

use std::{fmt, str::FromStr};

/// Why a spec, or a value in it, was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(pub String);

impl SpecError {
    /// `name` is no valid `what`.
    pub fn unknown<'a>(what: &str, name: &str, valid: impl IntoIterator<Item = &'a str>) -> Self {
        let valid = valid.into_iter().collect::<Vec<_>>().join(", ");
        let hint = if valid.is_empty() { "there are none".to_owned() } else { format!("choose from: {valid}") };
        Self(format!("unknown {what} `{name}`; {hint}"))
    }
}

impl From<String> for SpecError {
    fn from(message: String) -> Self {
        Self(message)
    }
}

impl From<&str> for SpecError {
    fn from(message: &str) -> Self {
        Self(message.to_owned())
    }
}

/// A name with settings. A value that holds a comma is quoted, and a quote inside quotes is doubled.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spec {
    /// What stands before the colon.
    pub name: String,
    /// A first value that has no key, as in `exec:python3 bot.py`.
    pub argument: Option<String>,
    /// Keys and values, in the order written.
    pub settings: Vec<(String, String)>,
}

impl Spec {
    /// The value of `key`, if it was given.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.settings.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// Removes `key` and returns its value.
    pub fn take(&mut self, key: &str) -> Option<String> {
        let at = self.settings.iter().position(|(name, _)| name == key)?;
        Some(self.settings.remove(at).1)
    }

    /// Gives `key` a value, in place of any that it had.
    pub fn set(&mut self, key: &str, value: impl ToString) {
        match self.settings.iter_mut().find(|(name, _)| name == key) {
            Some((_, old)) => *old = value.to_string(),
            None => self.settings.push((key.to_owned(), value.to_string())),
        }
    }

    fn parse_settings(&mut self, mut rest: &str) -> Result<(), String> {
        if !rest.is_empty() && split_key(rest).is_none() {
            let starts_setting = |&at: &usize| split_key(&rest[at + 1..]).is_some();
            let end = rest.match_indices(',').map(|(at, _)| at).find(starts_setting).unwrap_or(rest.len());
            self.argument = Some(rest[..end].trim().to_owned());
            rest = rest.get(end + 1..).unwrap_or_default();
        }
        while !rest.trim().is_empty() {
            let (key, after) = split_key(rest).ok_or_else(|| format!("expected NAME=VALUE at `{rest}`"))?;
            if self.get(key).is_some() {
                return Err(format!("`{key}` is given twice"));
            }
            let (value, after) = split_value(after)?;
            self.settings.push((key.to_owned(), value));
            rest = after;
        }
        Ok(())
    }
}

fn split_key(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_once('=')?;
    let key = key.trim();
    let is_key = key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    is_key.then_some((key, rest.trim_start()))
}

/// A value, and what follows its comma.
fn split_value(text: &str) -> Result<(String, &str), String> {
    let Some(quote) = text.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
        let (value, rest) = text.split_once(',').unwrap_or((text, ""));
        return Ok((value.trim().to_owned(), rest));
    };
    let (mut value, mut rest) = (String::new(), &text[1..]);
    loop {
        let (part, after) = rest.split_once(quote).ok_or("a quote is not closed")?;
        value.push_str(part);
        if let Some(after) = after.strip_prefix(quote) {
            value.push(quote);
            rest = after;
        } else if after.trim().is_empty() {
            return Ok((value, ""));
        } else {
            let rest = after.trim_start().strip_prefix(',').ok_or("expected a comma after the closing quote")?;
            return Ok((value, rest));
        }
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let mut spec = Self { name: name.trim().to_owned(), ..Self::default() };
        let parsed =
            if spec.name.is_empty() { Err("it has no name".to_owned()) } else { spec.parse_settings(settings.trim()) };
        parsed.map(|()| spec).map_err(|cause| SpecError(format!("bad spec `{text}`: {cause}")))
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings = self.settings.iter().map(|(key, value)| {
            if value.contains(',') || value.starts_with(['"', '\'']) || value.trim() != value {
                format!("{key}=\"{}\"", value.replace('"', "\"\""))
            } else {
                format!("{key}={value}")
            }
        });
        let parts: Vec<_> = self.argument.iter().cloned().chain(settings).collect();
        if parts.is_empty() { write!(f, "{}", self.name) } else { write!(f, "{}:{}", self.name, parts.join(",")) }
    }
}
