//! A season's folder, held against any other run.

use std::{
    collections::HashSet,
    fs::{File, TryLockError},
    path::{Path, PathBuf},
};

use parlour_engine::{AnyGame, PlayedFor, Seed};
use parlour_host::{Host, HostOptions};
use parlour_store::Manifest;
use parlour_tournament::{Enrolment, Error, Observer, Report, Settings};
use serde_json::{Value, json};

use crate::{
    config::{Config, load_game},
    failed,
    record::{Player, Program, Record},
};

/// A season that is open for one run.
pub struct Season<'a> {
    /// For a rehearsal, what every deal follows from. Without it each round draws a seed, which only its store keeps.
    pub seed: Option<Seed>,
    /// How many games are played at once.
    pub threads: Option<usize>,
    pub(crate) folder: PathBuf,
    pub(crate) config: Config,
    pub(crate) record: Record,
    pub(crate) host: Host,
    pub(crate) game: AnyGame,
    /// What may be said of the game. Its seed is of no use.
    pub(crate) manifest: Manifest,
    pub(crate) observer: &'a dyn Observer,
    /// The versions that have been seen to start.
    pub(crate) tried: HashSet<Player>,
    /// By label, what is wrong with a hand-in that has not become a version.
    pub(crate) turned_away: Vec<(String, String)>,
    /// The system releases it however the process ends.
    _lock: File,
}

impl<'a> Season<'a> {
    /// Opens the season in `folder`. `flags` overrule its `[host]`, with which `make_host` is called.
    pub fn open<E: ToString>(
        folder: &Path,
        flags: HostOptions,
        make_host: impl FnOnce(HostOptions) -> Result<Host, E>,
        observer: &'a dyn Observer,
    ) -> Result<Self, Error> {
        let folder = std::path::absolute(folder).map_err(|error| Error::Input(error.to_string()))?;
        let config = Config::read(&folder, flags)?;
        let lock = File::create(folder.join("run.lock")).map_err(failed(&folder))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::Input(format!("another run is at work in `{}`", folder.display())),
            TryLockError::Error(error) => failed(&folder)(error),
        })?;
        let host = make_host(config.host.clone()).map_err(|error| Error::Input(error.to_string()))?;
        let game = load_game(&config.game, &folder, &host, observer)?;
        let manifest = Manifest::new(&game, Seed(0));
        Ok(Self {
            seed: None,
            threads: None,
            record: Record::read(&folder, &manifest.public_game, game.played_for() != PlayedFor::Places)?,
            folder,
            config,
            host,
            game,
            manifest,
            observer,
            tried: HashSet::new(),
            turned_away: Vec::new(),
            _lock: lock,
        })
    }

    pub(crate) fn save(&self) -> Result<(), Error> {
        self.record.save(&self.folder)
    }

    /// The lowest and the highest score, in a game that is played for one.
    pub(crate) fn score_range(&self) -> Option<(i32, i32)> {
        if let PlayedFor::Score { lowest, highest } = self.game.played_for() { Some((lowest, highest)) } else { None }
    }

    pub(crate) fn label(&self, entrant: usize) -> &str {
        &self.record.entrants[entrant].label
    }

    /// The [`Settings`] of a tournament among `players`, into the store at `place` in the season's folder. They are JSON,
    /// so that a cluster can be given them.
    pub(crate) fn tournament(&self, players: &[Player], place: &str) -> Value {
        let (mut agents, mut enrolled) = (Vec::new(), Vec::new());
        for &player in players {
            let (label, owner) = (self.label(player.entrant).to_owned(), &self.record.entrants[player.entrant].owner);
            match self.record.program(player) {
                Program::Entry(folder) => enrolled.push(Enrolment {
                    label,
                    owner: owner.clone(),
                    folder: self.folder.join(folder),
                    handed_in: None,
                }),
                Program::Agent(spec) => agents.push(spec),
                Program::Refused(_) => {}
            }
        }
        let mut settings = json!({
            "game": self.game.spec().to_string(),
            "agents": agents,
            "enrolled": serde_json::to_value(enrolled).unwrap_or_default(),
            // A version is fixed, but one that runs without the sandbox may write in its folder.
            "keep": players.iter().map(|player| self.label(player.entrant)).collect::<Vec<_>>(),
            "skip_broken": true,
            "seatings": "fresh",
            "out": self.folder.join(place).to_string_lossy(),
            "threads": self.threads,
            "host": self.config.written_host,
        });
        if let Some(seed) = self.seed {
            settings["seed"] = seed.derive_from(place.as_bytes()).to_string().into();
        }
        settings
    }

    /// Plays a [`tournament`](Self::tournament) on this machine.
    pub(crate) fn play_here(&self, settings: Value) -> Result<Report, Error> {
        let settings: Settings = serde_json::from_value(settings).map_err(|error| Error::Input(error.to_string()))?;
        settings.prepare(self.host.games(), &self.host, &|_| &[], self.observer)?.run(self.observer)
    }

    /// `text` without the way to the season's folder, which is nothing to an entrant.
    pub(crate) fn without_folder(&self, text: &str) -> String {
        let real = self.folder.canonicalize().unwrap_or_else(|_| self.folder.clone());
        [&real, &self.folder]
            .iter()
            .fold(text.to_owned(), |text, folder| text.replace(&*folder.join("").to_string_lossy(), ""))
    }
}
