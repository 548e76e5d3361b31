//! A job's folder. One process holds it at a time, and a file in it is whole or absent.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use crate::{Error, Result};

/// The file of a policy or a detector.
pub const MODEL: &str = "model.safetensors";
/// The file that a run goes on from.
pub const CHECKPOINT: &str = "checkpoint.safetensors";

/// The trainer of a command that was just killed takes a moment to go.
const LOCK_TRIES: u32 = 30;

/// A folder that this process holds.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Makes the folder if need be, and locks it.
    pub fn hold(path: &Path) -> Result<Self> {
        let refuse = |error| Error::Input(format!("cannot use the folder `{}`: {error}", path.display()));
        let lock = fs::create_dir_all(path).and_then(|()| File::create(path.join(".lock"))).map_err(refuse)?;
        for _ in 0..LOCK_TRIES {
            match lock.try_lock() {
                Ok(()) => return Ok(Self { path: path.to_owned(), _lock: lock }),
                Err(TryLockError::Error(error)) => return Err(refuse(error)),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(100)),
            }
        }
        Err(Error::Run(format!("another run is using `{}`", path.display())))
    }

    /// The path of a file in it.
    pub fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Replaces a file in it.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        let path = self.file(name);
        parlour_files::replace(&path, bytes).map_err(|error| cannot_write(&path, &error))
    }

    /// Replaces a file in it with JSON.
    pub fn write_json(&self, name: &str, value: &impl serde::Serialize) -> Result<()> {
        self.write(name, serde_json::to_string_pretty(value).map_err(Error::run)? + "\n")
    }
}

/// The error for a file that could not be written.
pub fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::Run(format!("cannot write `{}`: {error}", path.display()))
}
