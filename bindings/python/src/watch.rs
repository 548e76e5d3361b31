//! Runs a tournament on a thread of its own, while the calling thread logs, reports progress and hears Ctrl-C.

use std::{
    mem,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use parlour_engine::is_disruptive;
use parlour_host::Fault;
use parlour_store::GameId;
use parlour_tournament::{Observer, Report, Tournament};
use pyo3::prelude::*;

use crate::error::Error;

const LOOK_EVERY: Duration = Duration::from_millis(50);
/// How many looks a cancelled run may take before the user is told why.
const PATIENCE: u64 = 20;

/// What a run has to tell the calling thread.
#[derive(Default)]
pub struct Watch {
    pub is_cancelled: AtomicBool,
    /// The exception that cancelled the run.
    reason: Mutex<Option<PyErr>>,
    warnings: Mutex<Vec<String>>,
    done: AtomicU64,
    total: AtomicU64,
}

impl Watch {
    pub fn cancel(&self, reason: PyErr) {
        self.reason.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(reason);
        self.is_cancelled.store(true, Relaxed);
    }

    /// A first interruption waits for the games in hand to be stored. A second leaves them, since an agent may hang.
    pub fn run(
        self: &Arc<Self>,
        py: Python<'_>,
        tournament: Tournament,
        progress: &Bound<'_, PyAny>,
    ) -> PyResult<Report> {
        let (watch, caller, is_over) = (Arc::clone(self), thread::current(), Arc::new(AtomicBool::new(false)));
        let over = Arc::clone(&is_over);
        let run = thread::Builder::new().spawn(move || {
            let report = tournament.run(&*watch);
            over.store(true, Relaxed);
            caller.unpark();
            report
        })?;
        let (mut is_last, mut looks_since_cancelled) = (false, 0);
        while !is_last {
            py.detach(|| thread::park_timeout(LOOK_EVERY));
            is_last = is_over.load(Relaxed) || run.is_finished();
            if self.is_cancelled.load(Relaxed) {
                py.check_signals()?;
                looks_since_cancelled += 1;
                if looks_since_cancelled == PATIENCE {
                    warn(py, "waiting for an agent to finish its move; press Ctrl-C again to leave it")?;
                }
            } else if let Err(interruption) = self.look(py, progress) {
                self.cancel(interruption);
            }
        }
        let report = py.detach(|| run.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.raise_interruption()?;
        Ok(report.map_err(Error::from)?)
    }

    pub fn raise_interruption(&self) -> PyResult<()> {
        self.reason.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }

    pub fn log_notices(&self, py: Python<'_>) -> PyResult<()> {
        let warnings = mem::take(&mut *self.warnings.lock().unwrap_or_else(PoisonError::into_inner));
        warnings.iter().try_for_each(|warning| warn(py, warning))
    }

    fn look(&self, py: Python<'_>, progress: &Bound<'_, PyAny>) -> PyResult<()> {
        py.check_signals()?;
        self.log_notices(py)?;
        if !progress.is_none() {
            progress.call1((self.done.load(Relaxed), self.total.load(Relaxed)))?;
        }
        Ok(())
    }
}

fn warn(py: Python<'_>, text: &str) -> PyResult<()> {
    py.import("logging")?.call_method1("getLogger", ("parlour",))?.call_method1("warning", ("%s", text)).map(drop)
}

impl Observer for Watch {
    fn notice(&self, text: &str) {
        // It may quote a stranger's log, and may end on a terminal.
        let text = text.replace(|c| is_disruptive(c) && c != '\n', " ");
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(text);
    }

    fn started(&self, games: u64) {
        self.total.store(games, Relaxed);
        self.done.store(0, Relaxed);
    }

    fn advanced(&self, played: u64, found: u64) {
        self.done.fetch_add(played + found, Relaxed);
    }

    fn first_fault(&self, label: &str, game: GameId, fault: &Fault, log: Option<&str>) {
        self.notice(format!("`{label}` forfeits game {game}: {fault}\n{}", log.unwrap_or_default()).trim_end());
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}
