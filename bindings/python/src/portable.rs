//! A tournament's settings as they hold on another machine, which has a copy of the files that they name.
//!
//! The copy lies in a scratch folder that stands for `/`, and the worker plays in its twin of the working folder. So a
//! relative path means the same file there, and every other path is made relative.

use std::{
    io,
    path::{self, Component, Path, PathBuf},
};

use parlour_arena::Entry;
use parlour_engine::{AnyGame, ParamKind, Spec, SpecError};
use parlour_host::Host;
use parlour_tournament::{Enrolment, Settings, Tournament};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// The settings that name files, and the files themselves.
#[derive(Default, Serialize, Deserialize)]
pub struct Portable {
    /// The files and folders to copy, apart from `entries`.
    files: Vec<PathBuf>,
    /// The tournament's file.
    pub file: Option<PathBuf>,
    game: String,
    agents: Vec<String>,
    /// As the driver has built and labelled them.
    entries: Vec<Enrolment>,
    plugins: Vec<PathBuf>,
    #[serde(default)]
    game_plugins: Vec<PathBuf>,
    runtimes: Vec<PathBuf>,
    worker: Option<PathBuf>,
    /// The entrants that are withdrawn, or could not start. The driver decides that, so that all shards agree.
    left_out: Vec<String>,
}

impl Portable {
    /// For a `tournament` that was prepared from `settings`, which were read from `file`.
    pub fn new(settings: &Settings, file: Option<&Path>, tournament: &Tournament, host: &Host) -> Result<Self> {
        let left_out = tournament.contestants.iter().filter(|contestant| contestant.factory.is_none());
        let left_out = left_out.map(|contestant| contestant.description.label.clone()).collect();
        let mut portable = Self { left_out, ..Self::default() };
        portable.file = file.map(|file| portable.carry(file)).transpose()?;
        portable.game = portable.carry_game(&tournament.game)?;
        for text in &settings.agents {
            let spec = portable.carry_agent(text, &tournament.game, host)?;
            portable.agents.extend(spec);
        }
        for entry in &tournament.entries {
            let handed_in = entry.handed_in.as_deref().map(relative).transpose()?;
            portable.entries.push(Enrolment { folder: relative(&entry.folder)?, handed_in, ..entry.clone() });
        }
        let options = &settings.host;
        portable.plugins = options.plugins.iter().map(|plugin| portable.carry(plugin)).collect::<Result<_>>()?;
        if tournament.game.kind().source == parlour_host::script::EMBEDDED {
            return Err(Error::bad_request(
                "a game's class cannot be sent to a cluster; name its file among the `plugins`",
            ));
        }
        portable.game_plugins =
            options.game_plugins.iter().map(|plugin| portable.carry(plugin)).collect::<Result<_>>()?;
        portable.runtimes = options.runtimes.iter().map(|folder| absolute(folder)).collect::<Result<_>>()?;
        portable.worker = options.worker.as_deref().map(|program| portable.carry_program(program)).transpose()?;
        Ok(portable)
    }

    /// Notes that `path` is to be copied, and gives the way to the copy.
    pub fn carry(&mut self, path: &Path) -> Result<PathBuf> {
        let path = relative(path)?;
        self.files.push(path.clone());
        Ok(path)
    }

    /// `settings` as a worker needs them.
    pub fn apply(self, mut settings: Settings) -> Settings {
        (settings.game, settings.game_folder) = (Some(self.game), None);
        (settings.agents, settings.entries, settings.enrolled) = (self.agents, None, self.entries);
        let options = &mut settings.host;
        (options.plugins, options.runtimes, options.worker) = (self.plugins, self.runtimes, self.worker);
        options.game_plugins = self.game_plugins;
        settings.open_book.retain(|label| !self.left_out.contains(label));
        (settings.withdraw, settings.skip_broken, settings.replace) = (self.left_out, false, Vec::new());
        settings.keep.clear();
        settings
    }

    fn carry_game(&mut self, game: &AnyGame) -> Result<String> {
        let mut spec = game.spec().clone();
        for param in game.kind().params().iter().filter(|param| param.kind == ParamKind::Path) {
            if let Some(path) = spec.get(&param.name) {
                spec.set(&param.name, self.carry(path.as_ref())?.display());
            }
        }
        Ok(spec.to_string())
    }

    /// `None` for one that is left out.
    fn carry_agent(&mut self, text: &str, game: &AnyGame, host: &Host) -> Result<Option<String>> {
        let resolve = |spec: &Spec| {
            let mut spec = spec.clone();
            spec.take("owner");
            Entry::resolve(&spec, game, host, None)
        };
        let named: Spec = text.parse().map_err(Error::bad_request)?;
        let entry = resolve(&named).ok().filter(|entry| !self.left_out.contains(&entry.label));
        let Some(Entry { label, recipe, .. }) = entry else { return Ok(None) };
        let is_named = |text: &str| recipe.files.iter().any(|file| file == Path::new(text));
        let (mut spec, files_before) = (named, self.files.len());
        if spec.name == "exec" {
            let command = spec.argument.take().or_else(|| spec.take("cmd")).unwrap_or_default();
            let mut words = shell_words::split(&command).map_err(Error::bad_request)?;
            for (index, word) in words.iter_mut().enumerate().filter(|(_, word)| is_named(word)) {
                let path = if index == 0 { self.carry_program(word.as_ref()) } else { self.carry(word.as_ref()) }?;
                *word = path.display().to_string();
            }
            spec.set("cmd", shell_words::join(words));
        } else {
            let names_a_file = |key: &str, value: &str| key == "plugin" || is_named(value) && !NAMES.contains(&key);
            for (_, value) in spec.settings.iter_mut().filter(|(key, value)| names_a_file(key, value)) {
                *value = self.carry(value.as_ref())?.display().to_string();
            }
        }
        // Its own spec is its label unless it has another, and that may just have changed.
        if spec.name == "exec" || self.files.len() > files_before {
            spec.set("label", &label);
        }
        let refusal = |SpecError(cause)| Error::bad_request(format!("give `{text}` a `label` for a cluster: {cause}"));
        resolve(&spec).map_err(refusal).map(|_| Some(spec.to_string()))
    }

    /// A program in a `bin` beside a `lib` is part of an installation, which is no use in pieces. Each node has its own.
    fn carry_program(&mut self, program: &Path) -> Result<PathBuf> {
        let whole = absolute(program)?;
        match whole.parent() {
            Some(folder) if folder.ends_with("bin") && folder.with_file_name("lib").is_dir() => Ok(whole),
            _ => self.carry(program),
        }
    }
}

/// Settings of any agent that are never paths, whatever they look like.
const NAMES: [&str; 2] = ["label", "owner"];

/// The way to `path` from the working folder. It passes through no folder that the copy could lack.
fn relative(path: &Path) -> Result<PathBuf> {
    let is_below = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let by_the_root = || -> io::Result<PathBuf> {
        // A link keeps its name, by which a store knows a program's files.
        let real = match path.parent().zip(path.file_name()) {
            Some((folder, name)) => folder.canonicalize()?.join(name),
            None => path.canonicalize()?,
        };
        let here = std::env::current_dir()?;
        let up = here.components().skip(1).map(|_| Component::ParentDir);
        Ok([Component::CurDir].into_iter().chain(up).chain(real.components().skip(1)).collect())
    };
    if is_below { Ok(path.to_owned()) } else { by_the_root().map_err(|error| unreadable(path, &error)) }
}

fn absolute(path: &Path) -> Result<PathBuf> {
    path::absolute(path).map_err(|error| unreadable(path, &error))
}

fn unreadable(path: &Path, error: &io::Error) -> Error {
    Error::bad_request(format!("cannot read `{}`: {error}", path.display()))
}
