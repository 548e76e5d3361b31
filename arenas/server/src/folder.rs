//! The `--out` folder: the server's seed, and a file for each game in progress. Only its owner may read it.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use parlour_arena::random_seed;
use parlour_engine::Seed;
use serde::{Deserialize, Serialize};

use crate::token::{Pass, Token};

const VERSION: u32 = 1;
const LEDGER: &str = "server.json";

/// Each run has deal numbers of its own, so that no deal is played twice however the last run ended.
const DEALS_A_RUN: u64 = 1_000_000_000;

/// What a server keeps from one run to the next.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Ledger {
    version: u32,
    pub seed: Seed,
    /// Turns an idempotency key into an id.
    pub secret: Seed,
    run: u64,
}

impl Ledger {
    pub fn new(seed: Option<Seed>) -> Self {
        Self { version: VERSION, seed: seed.unwrap_or_else(random_seed), secret: random_seed(), run: 0 }
    }

    pub fn first_deal(&self) -> u64 {
        self.run.saturating_mul(DEALS_A_RUN)
    }
}

/// A game in progress, as its file holds it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    version: u32,
    pub passes: Vec<Pass>,
    /// Opens a table's public view.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spectator: Option<Token>,
    /// What the live layer saved.
    pub game: String,
}

impl Kept {
    pub fn new(passes: &[Pass], spectator: Option<&Token>, game: String) -> Self {
        Self { version: VERSION, passes: passes.to_vec(), spectator: spectator.cloned(), game }
    }
}

pub struct Folder {
    root: PathBuf,
    /// The system releases it however the process ends.
    _lock: File,
}

impl Folder {
    pub fn open(root: &Path, seed: Option<Seed>) -> Result<(Self, Ledger), String> {
        let cannot = |cause: &dyn std::fmt::Display| format!("cannot use `{}`: {cause}", root.display());
        for shelf in ["tables", "opponents"] {
            fs::create_dir_all(root.join(shelf)).map_err(|error| cannot(&error))?;
        }
        let lock = File::create(root.join("server.lock")).map_err(|error| cannot(&error))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => cannot(&"another server is using it"),
            TryLockError::Error(error) => cannot(&error),
        })?;
        let ledger = match fs::read_to_string(root.join(LEDGER)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ledger::new(seed),
            read => {
                let old: Ledger = parse(read).map_err(|cause| cannot(&format!("{LEDGER}: {cause}")))?;
                Ledger { run: old.run.saturating_add(1), ..old }
            }
        };
        if seed.is_some_and(|seed| seed != ledger.seed) {
            return Err(cannot(&"it was begun with another seed"));
        }
        replace(&root.join(LEDGER), &ledger).map_err(|error| cannot(&error))?;
        Ok((Self { root: root.to_owned(), _lock: lock }, ledger))
    }

    pub fn stores(&self) -> PathBuf {
        self.root.join("games")
    }

    pub fn keep(&self, shelf: &str, id: &str, kept: &Kept) -> Result<(), String> {
        let path = self.path(shelf, id);
        replace(&path, kept).map_err(|error| format!("cannot write `{}`: {error}", path.display()))
    }

    pub fn discard(&self, shelf: &str, id: &str) {
        let _ = fs::remove_file(self.path(shelf, id));
    }

    /// Hands `restore` each game on a shelf. One that cannot be restored is named, and its file is left alone.
    pub fn restore_each(
        &self,
        shelf: &str,
        mut restore: impl FnMut(&str, Kept) -> Result<(), String>,
        warn: &dyn Fn(&str),
    ) {
        for path in fs::read_dir(self.root.join(shelf)).into_iter().flatten().flatten().map(|entry| entry.path()) {
            let Some(id) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json")) else { continue };
            if let Err(cause) = parse(fs::read_to_string(&path)).and_then(|kept| restore(id, kept)) {
                warn(&format!("skipping `{}`: {cause}", path.display()));
            }
        }
    }

    fn path(&self, shelf: &str, id: &str) -> PathBuf {
        self.root.join(shelf).join(format!("{id}.json"))
    }
}

fn parse<T: serde::de::DeserializeOwned>(read: io::Result<String>) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let text = read.map_err(|error| error.to_string())?;
    match parlour_live::from_json(&text).map_err(|error| error.message)? {
        Versioned { version: VERSION } => parlour_live::from_json(&text).map_err(|error| error.message),
        Versioned { version } => Err(format!("it is in version {version}, and this program reads version {VERSION}")),
    }
}

fn replace(path: &Path, value: &impl Serialize) -> io::Result<()> {
    parlour_files::replace_private(path, serde_json::to_vec(value)?)
}
