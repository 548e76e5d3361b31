//! An agent whose players are lent to tables, so that many tables need no more of them than are in play.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use parlour_arena::Entrant;
use parlour_host::{Factory, Player};

use crate::Error;

/// An opponent, or a learner's answerer.
pub struct Agent {
    pub(crate) label: String,
    pub(crate) handicap: Option<f64>,
    factory: Arc<dyn Factory>,
    idle: Mutex<Vec<Box<dyn Player>>>,
}

impl Agent {
    /// One that is no entrant, such as a past version of the learner.
    pub fn new(label: &str, handicap: Option<f64>, factory: Arc<dyn Factory>) -> Arc<Self> {
        Arc::new(Self { label: label.to_owned(), handicap, factory, idle: Mutex::default() })
    }

    /// One that has been started.
    pub fn of(Entrant { entry, factory }: &Entrant) -> Arc<Self> {
        Self::new(&entry.label, entry.handicap, Arc::clone(factory))
    }

    pub(crate) fn lend(self: &Arc<Self>) -> Result<Lent, Error> {
        let idle = self.idle().pop();
        match idle.map_or_else(|| self.factory.player(), Ok) {
            Ok(player) => Ok(Lent { agent: Arc::clone(self), player: Some(player) }),
            Err(failure) => Err(Error::Agent { label: self.label.clone(), failure }),
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Box<dyn Player>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A player that goes back to its agent when it is dropped.
pub(crate) struct Lent {
    pub agent: Arc<Agent>,
    /// `None` once it has failed.
    pub player: Option<Box<dyn Player>>,
}

impl Drop for Lent {
    fn drop(&mut self) {
        self.agent.idle().extend(self.player.take());
    }
}
