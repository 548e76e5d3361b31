//! A Python class as a game.

use pyo3::{exceptions::PyKeyboardInterrupt, prelude::*};

use crate::error::{Error, Result};

/// Lets `name` stand for a plugin with the games of `link`, which is a `parlour._game.Link`.
#[pyfunction]
pub fn embed_games(name: &str, link: Py<PyAny>) -> Result<()> {
    let line = move |request: &str| {
        Python::attach(|py| {
            link.call1(py, (request,)).and_then(|reply| reply.extract(py)).map_err(|error| {
                // A table can only fail, so Ctrl-C is raised again, for when the call has come back to Python.
                if error.is_instance_of::<PyKeyboardInterrupt>(py) {
                    let _ = py.import("_thread").and_then(|thread| thread.call_method0("interrupt_main"));
                }
                error.to_string()
            })
        })
    };
    parlour_host::script::embed(name, Box::new(line)).map_err(Error::bad_request)
}
