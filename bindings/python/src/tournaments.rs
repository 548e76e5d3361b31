//! Matches, tournaments and reports, as the command runs them.

use std::{path::PathBuf, sync::Arc};

use parlour_host::Host;
use parlour_ratings::Options;
use parlour_store::{Archive, Origin};
use parlour_tournament::{
    Report, Settings, Tournament,
    html::{self, PageOptions},
};
use pyo3::prelude::*;

use crate::{
    agent::Classes,
    error::{Error, Result, from_json, to_json},
};

/// A `parlour._tournaments.Request`.
#[derive(FromPyObject)]
pub struct Request {
    is_match: bool,
    settings: String,
    pub file: Option<PathBuf>,
    drivers: Vec<Py<PyAny>>,
}

/// A tournament whose entrants have all started.
pub struct Prepared {
    pub tournament: Tournament,
    pub host: Host,
    pub classes: Arc<Classes>,
}

impl Request {
    /// The keywords, over the file.
    pub fn settings(&self) -> Result<Settings> {
        let settings: Settings = from_json(&self.settings)?;
        Ok(match &self.file {
            Some(file) => settings.over_file(file)?,
            None => settings,
        })
    }

    pub fn prepare(self, py: Python<'_>, settings: &Settings) -> PyResult<Prepared> {
        let classes = Classes::new(self.drivers);
        let prepared = py.detach(|| prepare(self.is_match, settings.clone(), &classes));
        classes.watch.raise_interruption()?;
        let (mut tournament, host) =
            prepared.map_err(|error| classes.take_refusal().unwrap_or_else(|| error.into()))?;
        for driver in &classes.drivers {
            let (label, settings, hash): (String, String, String) = driver.getattr(py, "identity")?.extract(py)?;
            let mut playing = tournament.contestants.iter_mut().filter(|contestant| contestant.factory.is_some());
            if let Some(contestant) = playing.find(|contestant| contestant.description.label == label) {
                (contestant.description.settings, contestant.description.content_hash) = (settings, hash);
                contestant.description.origin = Origin::Own;
            }
        }
        Ok(Prepared { tournament, host, classes })
    }
}

fn prepare(is_match: bool, mut settings: Settings, classes: &Arc<Classes>) -> Result<(Tournament, Host)> {
    let mut host = parlour_agents::built_in_host(settings.host.clone()).map_err(Error::bad_request)?;
    if !classes.drivers.is_empty() {
        if settings.host.sandbox || settings.host.isolate {
            return Err(Error::bad_request("a Python class runs in this process; to run it apart, name it as `exec:`"));
        }
        // More threads would only queue for the GIL.
        settings.threads = settings.threads.or(Some(1));
        classes.offer_to(&mut host);
    }
    let tournament = match is_match {
        true => settings.prepare_match(host.games(), &host, &*classes.watch)?,
        false => settings.prepare(host.games(), &host, &|_| &[], &*classes.watch)?,
    };
    Ok((tournament, host))
}

#[pyfunction]
pub fn play(py: Python<'_>, request: Request, progress: &Bound<'_, PyAny>) -> PyResult<String> {
    let settings = request.settings()?;
    let Prepared { tournament, classes, .. } = request.prepare(py, &settings)?;
    Ok(to_json(&classes.watch.run(py, tournament, progress)?)?)
}

#[pyfunction]
pub fn report(py: Python<'_>, stores: Vec<PathBuf>, public: bool, prior: f64) -> Result<String> {
    py.detach(|| to_json(&read(&stores, public, prior)?.0))
}

#[pyfunction]
pub fn page(py: Python<'_>, stores: Vec<PathBuf>, public: bool, prior: f64, title: Option<String>) -> Result<String> {
    py.detach(|| {
        let (report, archive, host) = read(&stores, public, prior)?;
        let mut options = PageOptions::default();
        (options.title, options.public) = (title.unwrap_or(options.title), public);
        Ok(html::page(&report, &archive, host.games(), &options)?)
    })
}

fn read(stores: &[PathBuf], public: bool, prior: f64) -> Result<(Report, Archive, Host)> {
    if stores.is_empty() {
        return Err(Error::bad_request("a report needs at least one store"));
    }
    Options::check_prior(prior).map_err(|cause| Error::bad_request(format!("the prior {cause}, not {prior}")))?;
    let mut archive = Archive::open_within(stores).map_err(parlour_tournament::Error::from)?;
    let host = parlour_agents::built_in_host(Default::default()).map_err(Error::system)?;
    let report =
        parlour_tournament::report_among(host.games(), &mut archive, &Options { prior, ..Options::default() })?;
    Ok((if public { report.public() } else { report }, archive, host))
}
