//! Solving, as the command does it.

use std::ops::ControlFlow;

use parlour_host::HostOptions;
use parlour_solver::Settings;
use pyo3::prelude::*;

use crate::error::{Error, from_json, to_json};

/// An exception from `progress`, or Ctrl-C, saves the run before it is raised.
#[pyfunction]
pub fn solve(py: Python<'_>, game: &str, host: &str, settings: &str, progress: Option<Py<PyAny>>) -> PyResult<String> {
    let (options, settings): (HostOptions, Settings) = (from_json(host)?, from_json(settings)?);
    let mut interruption = None;
    let report = py.detach(|| {
        let host = parlour_agents::built_in_host(options).map_err(Error::bad_request)?;
        let game = game.parse().and_then(|spec| parlour_arena::load_from(host.games(), &spec));
        let solved = parlour_solver::solve(&game.map_err(Error::bad_request)?, &settings, &mut |now| {
            let told = Python::attach(|py| {
                py.check_signals()?;
                progress.as_ref().map(|progress| progress.call1(py, (now.iterations, now.exploitability))).transpose()
            });
            interruption = told.err();
            if interruption.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        match solved {
            Ok((report, _)) => to_json(&report),
            Err(parlour_solver::Error::Input(cause)) => Err(Error::bad_request(cause)),
            Err(parlour_solver::Error::Run(cause)) => Err(Error::system(cause)),
        }
    });
    interruption.map_or_else(|| Ok(report?), Err)
}
