//! A Python class as an entrant. `parlour._driver` makes the calls on it; this side converts and assigns blame.

use std::sync::{Arc, Mutex, PoisonError, atomic::Ordering::Relaxed};

use parlour_engine::{Action, GameKind, Heard, Legal, Note, Outcome, Param, Seat, Seed, Series, Spec, clean_line};
use parlour_host::{Briefing, Factory, Failure, FaultKind, Hello, Host, Offer, Player};
use pyo3::{
    exceptions::{PyKeyboardInterrupt, PyMemoryError},
    prelude::*,
    types::PyType,
};
use serde_json::{Value, json};

use crate::{environments::ending_name, watch::Watch};

const LONGEST_CAUSE: usize = 1000;
const LONGEST_LOG: usize = 1 << 14;

/// An action, its text, a policy, a belief and reasons.
type Choice = (i64, String, Vec<(u32, f32)>, Vec<(u32, f32)>, String);

/// The Python classes of one run. A spec names one as `python:class=NUMBER`.
pub struct Classes {
    pub drivers: Vec<Py<PyAny>>,
    pub watch: Arc<Watch>,
    /// What the first class that could not load raised. A host keeps only the words.
    refusal: Mutex<Option<PyErr>>,
}

impl Classes {
    pub fn new(drivers: Vec<Py<PyAny>>) -> Arc<Self> {
        Arc::new(Self { drivers, watch: Arc::default(), refusal: Mutex::default() })
    }

    pub fn offer_to(self: &Arc<Self>, host: &mut Host) {
        let (mut offer, classes) = (Offer::new("python", "a Python class"), Arc::clone(self));
        offer.params.push(Param::integer("class", 0, 0..=self.drivers.len() as i64 - 1, "which of the classes"));
        host.add_embedded(offer, move |spec, briefing| classes.start(spec, briefing));
    }

    pub fn take_refusal(&self) -> Option<PyErr> {
        self.refusal.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// Tells a driver what an agent program is told, and lets it load.
    fn start(&self, spec: &Spec, briefing: &Briefing<'_>) -> Result<Arc<dyn Factory>, Failure> {
        let driver = spec.get("class").and_then(|number| self.drivers.get(number.parse::<usize>().ok()?));
        let driver = driver.expect("the host has checked the number");
        let hello = json!(Hello::new(briefing, &[])).to_string();
        Python::attach(|py| {
            if let Err(error) = driver.call_method1(py, "load", (hello,)) {
                let failure = FaultKind::Error.because(error.value(py));
                if error.is_instance_of::<PyKeyboardInterrupt>(py) {
                    self.watch.cancel(error.clone_ref(py));
                }
                self.refusal.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
                return Err(failure);
            }
            let (driver, kind, watch) = (driver.clone_ref(py), *briefing.game.kind(), Arc::clone(&self.watch));
            Ok(Arc::new(PythonFactory(Arc::new(Shared { driver, kind, watch }))) as _)
        })
    }
}

struct PythonFactory(Arc<Shared>);

struct Shared {
    driver: Py<PyAny>,
    kind: GameKind,
    watch: Arc<Watch>,
}

impl Factory for PythonFactory {
    fn player(&self) -> Result<Box<dyn Player>, Failure> {
        Ok(Box::new(PythonPlayer {
            shared: Arc::clone(&self.0),
            agent: None,
            unheard: Vec::new(),
            text: String::new(),
            reasons: None,
            log: None,
        }))
    }
}

struct PythonPlayer {
    shared: Arc<Shared>,
    /// The instance that plays this game, or that played the last.
    agent: Option<Py<PyAny>>,
    unheard: Vec<Heard>,
    text: String,
    reasons: Option<String>,
    log: Option<String>,
}

impl PythonPlayer {
    /// Calls the driver. Once the run is cancelled, a game is put off, so that no forfeit is stored for it.
    fn call<T>(&mut self, call: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> Result<T, Failure> {
        let interrupted = || Failure::Unavailable("the run was interrupted".to_owned());
        if self.shared.watch.is_cancelled.load(Relaxed) {
            return Err(interrupted());
        }
        let called = Python::try_attach(|py| match call(self.shared.driver.bind(py)) {
            Ok(answer) => Ok(answer),
            Err(error) if error.is_instance_of::<PyKeyboardInterrupt>(py) => {
                self.shared.watch.cancel(error);
                Err(interrupted())
            }
            Err(error) => Err(self.blame(py, &error)),
        });
        called.unwrap_or_else(|| Err(interrupted()))
    }

    fn blame(&mut self, py: Python<'_>, error: &PyErr) -> Failure {
        let cause = clean_line(&error.to_string());
        let cause = &cause[..cause.floor_char_boundary(LONGEST_CAUSE)];
        let unavailable = py.import("parlour_agent").and_then(|base| base.getattr("Unavailable"));
        if unavailable.is_ok_and(|class| class.cast::<PyType>().is_ok_and(|class| error.is_instance(py, class))) {
            return Failure::Unavailable(cause.to_owned());
        }
        let trace = error.traceback(py).and_then(|trace| trace.format().ok()).unwrap_or_default() + cause;
        self.log = Some(trace[trace.ceil_char_boundary(trace.len().saturating_sub(LONGEST_LOG))..].to_owned());
        if error.is_instance_of::<PyMemoryError>(py) { FaultKind::Memory } else { FaultKind::Panic }.because(cause)
    }

    /// With the unheard lines among them.
    fn events(&mut self, records: &[u8]) -> String {
        let kind = &self.shared.kind;
        let events = kind.events_json(records).expect("a table writes whole records");
        let mut items: Vec<_> = events.into_iter().map(|event| Value::Array(vec![event])).collect();
        for line in self.unheard.drain(..).rev().map(|line| line.counted_in_events(kind, records)) {
            items.insert(line.offset, json!([line.seat, line.text]));
        }
        Value::from(items).to_string()
    }
}

impl Player for PythonPlayer {
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        self.agent = Some(self.call(|driver| Ok(driver.call_method1("begin", (seat.index(), seed.0))?.unbind()))?);
        Ok(())
    }

    fn begin_in_series(&mut self, seat: Seat, seed: Seed, series: &Series) -> Result<(), Failure> {
        let request = (seat.index(), seed.0, json!(series).to_string(), self.agent.take().filter(|_| series.game > 0));
        self.agent = Some(self.call(|driver| Ok(driver.call_method1("begin_in_series", request)?.unbind()))?);
        Ok(())
    }

    fn hear(&mut self, line: Heard) {
        self.unheard.push(line);
    }

    fn reasons(&mut self) -> Option<String> {
        self.reasons.take()
    }

    fn act(&mut self, events: &[u8], legal: &Legal, note: &mut Note) -> Result<Action<'_>, Failure> {
        let (agent, events) = (self.agent.take(), self.events(events));
        let request = (agent.as_ref(), events, legal.iter().collect::<Vec<_>>(), legal.free_text);
        let (index, text, policy, belief, reasons): Choice =
            self.call(|driver| driver.call_method1("act", request)?.extract())?;
        (self.agent, self.text, note.policy, note.belief) = (agent, text, policy.into(), belief.into());
        self.reasons = Some(reasons).filter(|reasons| !reasons.is_empty());
        let no_action = |_| FaultKind::IllegalAction.because(format!("action {index} is not legal now"));
        Ok(Action { index: index.try_into().map_err(no_action)?, text: &self.text })
    }

    fn end(&mut self, events: &[u8], outcome: &Outcome) -> Result<(), Failure> {
        let (agent, events) = (self.agent.take(), self.events(events));
        let request = (agent.as_ref(), events, outcome.scores().to_vec(), ending_name(outcome.ending));
        self.call(|driver| driver.call_method1("end", request).map(drop))?;
        self.agent = agent;
        Ok(())
    }

    fn take_log(&mut self) -> Option<String> {
        self.log.take()
    }
}
