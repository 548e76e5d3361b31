//! WebAssembly has no disk, so its files are those that the program was handed.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::{Error, check_size};

fn files() -> MutexGuard<'static, BTreeMap<PathBuf, Vec<u8>>> {
    static FILES: Mutex<BTreeMap<PathBuf, Vec<u8>>> = Mutex::new(BTreeMap::new());
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes `bytes` the file at `path`.
pub fn hold(path: PathBuf, bytes: Vec<u8>) {
    files().insert(path, bytes);
}

/// The bytes of a file that is [held](hold), of at most `limit`.
pub fn load(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let files = files();
    let bytes = files.get(path).ok_or_else(|| Error::new("it is not among the `files` that were given"))?;
    check_size(bytes.len() as u64, limit).map(|()| bytes.clone())
}
