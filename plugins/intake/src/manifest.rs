//! `entry.toml`, which says what to run.

use std::{fmt, io::ErrorKind, path::Path};

use parlour_engine::{GameKind, Spec};
use serde::Deserialize;

use crate::toml_file;

pub const FILE: &str = "entry.toml";
pub const WHAT_TO_RUN: &str = "either `command`, such as \"python3 agent.py\", or `agent`, a spec";

/// An `entry.toml`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// The name that it asks for.
    pub label: Option<String>,
    /// Whose it says it is.
    pub owner: Option<String>,
    /// A spec. At most one of this and `command` is given.
    agent: Option<String>,
    /// Short for `agent = "exec:..."`.
    command: Option<String>,
}

/// How an entry is started.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Start {
    /// A command's words, and the parameters of its spec.
    Program(Vec<String>, Vec<(String, String)>),
    Agent(Spec),
}

impl Manifest {
    /// The one in `home`, which is empty if there is no such file.
    pub fn read(home: &Path) -> Result<Self, String> {
        let path = home.join(FILE);
        // A link or a pipe could show a stranger one of the operator's files in an error, or never end.
        match path.symlink_metadata() {
            Ok(metadata) if !metadata.is_file() => Err(format!("{}: it must be a plain file", path.display())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            _ => toml_file::read(&path),
        }
    }

    /// Its spec in `game`, under `label`.
    pub fn spec(&self, label: &str, game: &GameKind) -> Result<Spec, String> {
        let mut spec = self.given()?.ok_or_else(|| format!("{FILE} needs {WHAT_TO_RUN}"))?;
        let handicap = game.handicap().map(|param| param.name);
        if let Some(name) = handicap.filter(|name| spec.get(name).is_some()) {
            return Err(format!("{FILE}: an entry cannot choose its own `{name}`"));
        }
        if let Some(key) = ["label", "owner"].into_iter().find(|key| spec.get(key).is_some()) {
            return Err(format!("{FILE}: `{key}` is a key of its own, and no part of `agent`"));
        }
        spec.set("label", label);
        Ok(spec)
    }

    fn given(&self) -> Result<Option<Spec>, String> {
        match (&self.agent, &self.command) {
            (Some(agent), None) => agent.parse().map(Some).map_err(|error| format!("{FILE}: {error}")),
            (None, command) => Ok(command.as_ref().map(|command| exec(command.clone(), &[]))),
            _ => Err(format!("{FILE} needs {WHAT_TO_RUN}, and not both")),
        }
    }

    pub(crate) fn start(&self) -> Result<Option<Start>, String> {
        let Some(mut spec) = self.given()? else { return Ok(None) };
        if spec.name != "exec" {
            return Ok(Some(Start::Agent(spec)));
        }
        let command = spec.argument.take().or_else(|| spec.take("cmd")).unwrap_or_default();
        match shell_words::split(&command) {
            Ok(words) if !words.is_empty() => Ok(Some(Start::Program(words, spec.settings))),
            _ => Err(format!("{FILE}: its command is empty, or has a quote that is not closed")),
        }
    }

    /// The file's text, with another way to start.
    pub(crate) fn text_with(&self, start: &Start) -> String {
        let agent = match start {
            Start::Program(words, params) => exec(shell_words::join(words), params).to_string(),
            Start::Agent(spec) => spec.to_string(),
        };
        let keys = [("label", self.label.as_deref()), ("owner", self.owner.as_deref()), ("agent", Some(&agent))];
        // A string in JSON is one in TOML too.
        keys.iter().filter_map(|(key, text)| Some(format!("{key} = {}\n", serde_json::Value::from((*text)?)))).collect()
    }
}

impl Start {
    pub fn command(words: &[&str]) -> Self {
        Self::Program(words.iter().map(|&word| word.to_owned()).collect(), Vec::new())
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Program(words, _) => f.write_str(&shell_words::join(words)),
            Self::Agent(spec) => spec.fmt(f),
        }
    }
}

fn exec(command: String, params: &[(String, String)]) -> Spec {
    Spec { name: "exec".into(), argument: None, settings: [&[("cmd".into(), command)], params].concat() }
}
