//! `season.toml`, which is the organiser's to edit between nights.

use std::{
    fs,
    path::{Path, PathBuf},
};

use parlour_arena::Entry;
use parlour_engine::{AnyGame, Seed};
use parlour_host::{Host, HostOptions};
use parlour_store::Manifest;
use parlour_tournament::{Error, Observer, Settings, toml_file};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{failed, record, replace};

const FILE: &str = "season.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Config {
    pub game: String,
    pub title: String,
    #[serde(default)]
    pub agents: Vec<String>,
    pub games: Option<u64>,
    pub roster: Option<PathBuf>,
    #[serde(default)]
    pub withdraw: Vec<String>,
    pub feedback_games: Option<usize>,
    #[serde(default)]
    pub host: HostOptions,
    /// `host` without the flags, as a tournament's settings take it.
    #[serde(skip)]
    pub written_host: Map<String, Value>,
}

impl Config {
    /// With `flags` in the place of what it says of the host.
    pub fn read(folder: &Path, flags: HostOptions) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Written {
            #[serde(default)]
            host: Map<String, Value>,
        }
        let path = folder.join(FILE);
        if !path.exists() {
            let folder = folder.display();
            return Err(Error::Input(format!("`{folder}` has no {FILE}; `parlour season init` begins a season")));
        }
        let mut config: Self = toml_file::read_with_host(&path).map_err(Error::Input)?;
        let Written { host: mut written } = toml_file::read(&path).map_err(Error::Input)?;
        // No deal comes twice, so a process gains nothing by remembering its games.
        config.host.reuse_processes = *written.entry("reuse_processes").or_insert(true.into()) == true;
        config.host = flags.over(config.host, folder);
        config.host.secrets.extend(["inbox", "nights", "final", "feedback"].map(|name| folder.join(name)));
        let HostOptions { plugins, game_plugins, runtimes, worker, .. } = &config.host;
        let located = [("plugins", plugins), ("game_plugins", game_plugins), ("runtimes", runtimes)];
        let text = |path: &PathBuf| Value::from(path.to_string_lossy());
        written.extend(located.map(|(key, paths)| (key.to_owned(), paths.iter().map(text).collect())));
        written.extend(worker.as_ref().map(|worker| ("worker".to_owned(), text(worker))));
        Ok(Self { written_host: written, ..config })
    }
}

/// A path in `spec` is relative to `folder`.
pub(crate) fn load_game(spec: &str, folder: &Path, host: &Host, observer: &dyn Observer) -> Result<AnyGame, Error> {
    let settings =
        Settings { game: Some(spec.to_owned()), game_folder: Some(folder.to_owned()), ..Settings::default() };
    settings.load_game(host.games(), observer)
}

/// Begins a season of `game` in `folder`, with the organiser's own `agents`. It keeps the plugins of `host`.
pub fn init(
    folder: &Path,
    game: &str,
    title: &str,
    agents: &[String],
    host: &Host,
    observer: &dyn Observer,
) -> Result<(), Error> {
    if folder.is_file() || [FILE, record::FILE].iter().any(|name| folder.join(name).exists()) {
        return Err(Error::Input(format!("`{}` is a file, or holds a season already", folder.display())));
    }
    let here = std::env::current_dir().map_err(failed(Path::new(".")))?;
    let game = load_game(game, &here, host, observer)?;
    for agent in agents {
        Entry::resolve(&agent.parse()?, &game, host, None)?;
    }
    // A string or a list in JSON is one in TOML too.
    let [game, title, agents] = [json!(Manifest::new(&game, Seed(0)).game), json!(title), json!(agents)];
    let [plugins, game_plugins] = [&host.options().plugins, &host.options().game_plugins]
        .map(|paths| Value::from_iter(paths.iter().map(|path| here.join(path).to_string_lossy().into_owned())));
    let text = format!(
        r#"game = {game}
title = {title}
# Your own agents, which play as landmarks.
agents = {agents}
# Labels that are out of the season. Their history stays.
withdraw = []
# Games a night. Without it, there are 250 for each entrant.
# games = 10000
# How many of its games each entrant is shown a night, besides those that it forfeited.
# feedback_games = 100
# The columns are file, label and owner.
# roster = "roster.csv"

# How entries are run. `parlour season run --help` lists these, under "Running agents apart".
[host]
plugins = {plugins}
game_plugins = {game_plugins}
# runtimes = ["/opt/python"]
# move_limit = 1
# game_limit = 20
"#
    );
    fs::create_dir_all(folder.join("inbox")).map_err(failed(folder))?;
    replace(&folder.join(FILE), text)
}
