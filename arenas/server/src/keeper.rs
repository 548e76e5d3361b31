//! What a game in progress needs of the server: its agents, its file, a store for its result, and the operator's ear.
//!
//! Everything that touches the disk blocks, and so is called only on a thread that serves no requests.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex},
};

use parlour_live::{Error, ErrorKind, Hosted, Lobby};

use crate::{
    folder::{Folder, Kept},
    problem::Problem,
    results::{Filing, Results},
    threads::lock,
};

pub type Warn = Box<dyn Fn(&str) + Send + Sync>;

pub struct Keeper {
    pub lobby: Lobby,
    disk: Option<(Folder, Mutex<Results>)>,
    warn: Warn,
    limits_reached: Mutex<HashSet<&'static str>>,
}

impl Keeper {
    pub fn new(lobby: Lobby, disk: Option<(Folder, Results)>, warn: Warn) -> Self {
        let disk = disk.map(|(folder, results)| (folder, Mutex::new(results)));
        Self { lobby, disk, warn, limits_reached: Mutex::default() }
    }

    pub fn folder(&self) -> Option<&Folder> {
        self.disk.as_ref().map(|(folder, _)| folder)
    }

    /// Tells the operator.
    pub fn warn(&self, warning: &str) {
        (self.warn)(warning);
    }

    /// Tells the operator of an error whose own words no client gets.
    pub fn note(&self, error: &Error) {
        if matches!(error.kind, ErrorKind::AgentFault | ErrorKind::AgentUnavailable | ErrorKind::BrokenGame) {
            self.warn(&error.message);
        }
    }

    /// Stores a finished game, and says whether that is settled. If not, it is worth another try.
    pub fn file(&self, hosted: &Hosted) -> bool {
        let Some((_, results)) = &self.disk else { return true };
        let filing = lock(results).file(hosted).inspect_err(|error| self.warn(&error.to_string()));
        if let Ok(Filing::Beyond(flag)) = filing
            && lock(&self.limits_reached).insert(flag)
        {
            self.warn(&format!("{flag} is reached: games with a new mix of clients' settings are not stored"));
        }
        filing.is_ok()
    }
}

/// One game's file, and the state to go back to if the next cannot be written.
pub struct SaveFile {
    keeper: Arc<Keeper>,
    shelf: &'static str,
    id: String,
    /// `None` until there is a file.
    last: Option<Kept>,
}

impl SaveFile {
    pub fn new(keeper: &Arc<Keeper>, shelf: &'static str, id: &str, last: Option<Kept>) -> Self {
        Self { keeper: keeper.clone(), shelf, id: id.to_owned(), last }
    }

    pub fn last(&self) -> Option<&Kept> {
        self.last.as_ref()
    }

    /// Once this succeeds, the state is on the disk, if the server has a folder.
    pub fn write(&mut self, state: impl FnOnce() -> Kept) -> Result<(), Problem> {
        let Some(folder) = self.keeper.folder() else { return Ok(()) };
        let state = state();
        if self.last.as_ref() != Some(&state) {
            let written = folder.keep(self.shelf, &self.id, &state);
            written.inspect_err(|cause| self.keeper.warn(cause)).map_err(|_| Problem::not_saved())?;
            self.last = Some(state);
        }
        Ok(())
    }

    pub fn discard(&self) {
        self.keeper.folder().iter().for_each(|folder| folder.discard(self.shelf, &self.id));
    }
}
