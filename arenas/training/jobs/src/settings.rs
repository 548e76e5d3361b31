//! Settings from a TOML file, with `KEY=VALUE` changes over them.

use std::{
    fmt::Display,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    str::FromStr,
};

use parlour_engine::Spec;
use parlour_host::{Host, HostOptions};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use toml::{Table, Value};

use crate::Error;

const MAX_SETTINGS_BYTES: u64 = 1 << 20;

/// A job's settings. Every one has a default.
pub trait Settings: DeserializeOwned {
    /// Refuses values that cannot work.
    fn check(&self) -> Result<(), Error>;

    /// The defaults, then `file`, then each `KEY=VALUE` of `changes`. Paths in the file are relative to it.
    fn read(file: Option<&Path>, changes: &[String]) -> Result<Self, Error> {
        Self::read_with(file, changes, &[])
    }

    /// As [`read`](Self::read), where the file's game may be one of `plugins`, which take the place of its own.
    fn read_with(file: Option<&Path>, changes: &[String], plugins: &[PathBuf]) -> Result<Self, Error> {
        let mut table = Table::new();
        if let Some(file) = file {
            let text = parlour_text::read(file, MAX_SETTINGS_BYTES).map_err(Error::Input)?;
            let in_file = |error: toml::de::Error| {
                let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
                Error::Input(format!("{}: line {}: {}", file.display(), before.split('\n').count(), error.message()))
            };
            toml::from_str::<Self>(&text).map_err(in_file)?;
            table = text.parse().map_err(in_file)?;
            let folder = file.parent().unwrap_or(Path::new(""));
            locate_paths(&mut table, folder);
            locate_game_paths(&mut table, folder, plugins);
        }
        for change in changes {
            let refuse = |cause: &str| Error::Input(format!("`--set {change}`: {cause}"));
            let (key, value) = change.split_once('=').ok_or_else(|| refuse("expected KEY=VALUE"))?;
            table.insert(key.trim().to_owned(), value.parse().unwrap_or_else(|_| Value::from(value)));
            table.clone().try_into::<Self>().map_err(|error| refuse(error.message()))?;
        }
        table.try_into().map_err(|error: toml::de::Error| Error::input(error.message()))
    }
}

pub(crate) fn within<T: PartialOrd + Display>(name: &str, value: T, range: RangeInclusive<T>) -> Result<(), Error> {
    let refusal = || Error::Input(format!("`{name}` must be from {} to {}, not {value}", range.start(), range.end()));
    range.contains(&value).then_some(()).ok_or_else(refusal)
}

/// Takes the paths in a file's `settings` to be relative to its `folder`.
fn locate_paths(settings: &mut Table, folder: &Path) {
    let locate = |value: &mut Value| {
        if let Value::String(path) = value {
            *path = parlour_text::locate(folder, Path::new(path)).display().to_string();
        }
    };
    for (name, value) in settings.iter_mut() {
        match (name.as_str(), value) {
            ("plugins" | "stores" | "models", Value::Array(paths)) => paths.iter_mut().for_each(locate),
            ("out" | "predictions" | "write_predictions" | "data" | "keep_games" | "from", path) => locate(path),
            _ => {}
        }
    }
}

/// Which of a game's parameters are paths is the game's to say. One that cannot be loaded is refused by the trainer.
fn locate_game_paths(settings: &mut Table, folder: &Path, plugins: &[PathBuf]) -> Option<()> {
    let mut spec = settings.get("game")?.as_str()?.parse::<Spec>().ok().filter(|spec| !spec.settings.is_empty())?;
    let plugins = match settings.get("plugins") {
        Some(own) if plugins.is_empty() => own.clone().try_into().ok()?,
        _ => plugins.to_vec(),
    };
    let host = Host::new(HostOptions { plugins, ..HostOptions::default() }).ok()?;
    host.game_kind(&spec.name).ok()?.locate_paths(&mut spec, folder);
    settings.insert("game".to_owned(), spec.to_string().into()).map(drop)
}

/// Where libtorch computes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Device {
    /// The processor.
    #[default]
    Cpu,
    /// The first NVIDIA card.
    Cuda,
    /// Apple's graphics processor.
    Mps,
}

impl FromStr for Device {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        serde_json::from_value(name.into()).map_err(|_| "choose from: cpu, cuda, mps")
    }
}
