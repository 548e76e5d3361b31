//! A tournament in shards. The driver opens each shard's store, and a worker resumes a copy of it. So the store's own
//! checks see to it that a worker has the driver's seed, bank and entrants.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use parlour_host::{Factory, Failure, Player};
use parlour_season::Season;
use parlour_tournament::{Observer, Tournament};
use pyo3::prelude::*;
use serde_json::json;

use crate::{
    error::{Error, Result, from_json, to_json},
    portable::Portable,
    tournaments::{Prepared, Request},
    watch::Watch,
};

/// The driver's side.
#[pyclass(frozen, module = "parlour._native")]
pub struct Split {
    whole: Tournament,
    portable: Portable,
}

#[pymethods]
impl Split {
    /// The seed is that of `store`, which is any shard's, if it exists. `files` are to be copied as well.
    #[new]
    fn new(py: Python<'_>, request: Request, store: PathBuf, files: Vec<PathBuf>) -> PyResult<Self> {
        let (mut settings, file) = (request.settings()?, request.file.clone());
        if settings.shard.is_some() {
            return Err(Error::bad_request("`shard` is for playing one part by hand; `shards` plays them all").into());
        }
        settings.host.secrets.extend(store.parent().map(PathBuf::from));
        (settings.out, settings.threads) = (Some(store), settings.threads.or(Some(1)));
        let Prepared { tournament, host, classes } = request.prepare(py, &settings)?;
        classes.watch.log_notices(py)?;
        let mut portable = py.detach(|| Portable::new(&settings, file.as_deref(), &tournament, &host))?;
        files.iter().try_for_each(|file| portable.carry(file).map(drop))?;
        Ok(Self { whole: tournament, portable })
    }

    fn describe(&self) -> Result<String> {
        let portable = serde_json::to_value(&self.portable).map_err(Error::bad_request)?;
        to_json(&json!({"portable": portable, "threads": self.whole.threads, "prior": self.whole.rating.prior}))
    }

    /// Begins a shard's store, or checks it and brings it up to date. Says whether it lacks any game.
    fn open(&self, py: Python<'_>, shard: &str, store: PathBuf) -> Result<bool> {
        let (whole, tripwire) = (&self.whole, Arc::new(Tripwire::default()));
        let mut part = Tournament::new(whole.game.clone(), whole.contestants.clone(), whole.plan.clone(), whole.seed);
        part.plan.shard = Some(shard.parse().map_err(Error::bad_request)?);
        (part.out, part.threads, part.kept) = (Some(store), whole.threads, whole.kept.clone());
        for factory in part.contestants.iter_mut().filter_map(|contestant| contestant.factory.as_mut()) {
            *factory = Arc::clone(&tripwire) as _;
        }
        match py.detach(|| part.run(&*tripwire)) {
            _ if tripwire.is_cancelled() => Ok(true),
            run => Ok(run.map(|_| false)?),
        }
    }
}

/// Stands in for every entrant, and stops the run at the first game that has to be played.
#[derive(Default)]
struct Tripwire(AtomicBool);

impl Factory for Tripwire {
    fn player(&self) -> std::result::Result<Box<dyn Player>, Failure> {
        self.0.store(true, Relaxed);
        Err(Failure::Unavailable("the driver plays no games".to_owned()))
    }
}

impl Observer for Tripwire {
    fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// The worker's side: plays what `store` lacks.
#[pyfunction]
pub fn play_shard(py: Python<'_>, mut request: Request, portable: &str, shard: &str, store: PathBuf) -> PyResult<()> {
    let portable: Portable = from_json(portable)?;
    request.file.clone_from(&portable.file);
    let mut settings = portable.apply(request.settings()?);
    settings.shard = Some(shard.parse().map_err(Error::bad_request)?);
    (settings.out, settings.threads) = (Some(store), settings.threads.or(Some(1)));
    let Prepared { mut tournament, classes, .. } = request.prepare(py, &settings)?;
    // The store keeps the driver's reasons for leaving the others out.
    tournament.contestants.retain(|contestant| contestant.factory.is_some());
    classes.watch.run(py, tournament, py.None().bind(py)).map(drop)
}

/// A night of the season in `folder`, whose rounds are played by calling `play` with their settings.
#[pyfunction]
pub fn run_night(py: Python<'_>, folder: PathBuf, games: Option<u64>, play: Py<PyAny>) -> PyResult<String> {
    let (watch, mut raised) = (Watch::default(), None);
    let board = py.detach(|| {
        let mut season = Season::open(&folder, Default::default(), parlour_agents::built_in_host, &watch)?;
        season.run_elsewhere(games, |settings| {
            raised =
                Python::attach(|py| watch.log_notices(py).and_then(|()| play.call1(py, (settings.to_string(),))).err());
            raised.as_ref().map_or(Ok(()), |_| Err(parlour_tournament::Error::Cancelled))
        })
    });
    watch.log_notices(py)?;
    raised.map_or_else(|| Ok(to_json(&board.map_err(Error::from)?)?), Err)
}
