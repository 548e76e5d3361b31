//! Games that are written in Python. Their rules answer requests in JSON, over a [`Line`]: to a process that runs the
//! game's file, or to the interpreter that embeds this host.

mod game;
mod process;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use parlour_engine::GameKind;

/// Sends a request to `Link` in `parlour/_game.py`, and returns its reply.
pub type Line = Box<dyn Fn(&str) -> Result<String, String> + Send + Sync>;

/// The source of a game that was given to [`embed`].
pub const EMBEDDED: &str = "python";

/// The games behind each name or file. A kind lasts for good, so each is opened once.
static OPENED: Mutex<BTreeMap<PathBuf, Vec<GameKind>>> = Mutex::new(BTreeMap::new());

/// Lets `name` stand for the games at the end of `line`, wherever a host in this process takes a plugin's path.
pub fn embed(name: &str, line: Line) -> Result<(), String> {
    let games = game::kinds(line, EMBEDDED)?;
    OPENED.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into(), games);
    Ok(())
}

pub(crate) fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "py") || opened(path).is_some()
}

pub(crate) fn load(path: &Path) -> Result<Vec<GameKind>, String> {
    if let Some(embedded) = opened(path) {
        return Ok(embedded);
    }
    let path = path.canonicalize().map_err(|error| error.to_string())?;
    let content = std::fs::read(&path).map_err(|error| error.to_string())?;
    // A file that has been edited since is another plugin.
    let key = path.join(crate::library::hash(&content));
    opened(&key).map(Ok).unwrap_or_else(|| {
        let games = game::kinds(process::start(&path)?, &path.to_string_lossy())?;
        OPENED.lock().unwrap_or_else(PoisonError::into_inner).insert(key, games.clone());
        Ok(games)
    })
}

fn opened(key: &Path) -> Option<Vec<GameKind>> {
    OPENED.lock().unwrap_or_else(PoisonError::into_inner).get(key).cloned()
}
