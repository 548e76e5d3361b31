//! Live play, both ways.

use std::sync::Mutex;

use pyo3::prelude::*;
use serde_json::json;

use crate::error::{Error, Result, from_json, lock, to_json};

#[pyclass(frozen, module = "parlour._native")]
pub struct Lobby(pub parlour_live::Lobby);

#[pymethods]
impl Lobby {
    #[new]
    fn new(py: Python<'_>, options: &str) -> Result<Self> {
        let options = from_json(options)?;
        let host = py.detach(|| parlour_agents::built_in_host(options).map_err(Error::bad_request))?;
        Ok(Self(parlour_live::Lobby::new(host)))
    }

    fn games(&self) -> Result<String> {
        let games = self.0.host().games().iter().map(|kind| {
            json!({
                "name": kind.name, "version": kind.version, "about": kind.about, "rules": kind.rules,
                "source": kind.source, "params": kind.params(),
            })
        });
        to_json(&games.collect::<Vec<_>>())
    }

    fn agents(&self) -> Result<String> {
        let agents = self.0.host().offers().map(|offer| {
            let game = offer.game.as_ref().map(|(name, _)| name);
            json!({"name": offer.name, "about": offer.about, "game": game, "params": offer.params})
        });
        to_json(&agents.collect::<Vec<_>>())
    }

    fn table(&self, py: Python<'_>, setup: &str) -> Result<Table> {
        py.detach(|| Ok(Table(self.0.table(from_json(setup)?)?.into())))
    }

    fn opponent(&self, py: Python<'_>, setup: &str) -> Result<Opponent> {
        py.detach(|| Ok(Opponent(self.0.opponent(from_json(setup)?)?.into())))
    }

    fn restore_table(&self, py: Python<'_>, saved: &str) -> Result<Table> {
        py.detach(|| Ok(Table(self.0.restore_table(saved)?.into())))
    }

    fn restore_opponent(&self, py: Python<'_>, saved: &str) -> Result<Opponent> {
        py.detach(|| Ok(Opponent(self.0.restore_opponent(saved)?.into())))
    }
}

#[pyclass(frozen, module = "parlour._native")]
pub struct Table(Mutex<parlour_live::Hosted>);

#[pymethods]
impl Table {
    fn view(&self, py: Python<'_>, seat: usize, since: usize) -> Result<String> {
        py.detach(|| to_json(&lock(&self.0)?.view(seat, since)?))
    }

    fn public_view(&self, py: Python<'_>, since: usize) -> Result<String> {
        py.detach(|| to_json(&lock(&self.0)?.public_view(since)?))
    }

    fn to_act(&self, py: Python<'_>) -> Result<Option<usize>> {
        py.detach(|| Ok(lock(&self.0)?.to_act()))
    }

    fn act(&self, py: Python<'_>, seat: usize, action: &str, turn: Option<usize>) -> Result<()> {
        py.detach(|| Ok(lock(&self.0)?.act(seat, &from_json(action)?, turn)?))
    }

    fn step(&self, py: Python<'_>) -> Result<bool> {
        py.detach(|| Ok(lock(&self.0)?.step()?))
    }

    fn resign(&self, py: Python<'_>, seat: usize) -> Result<()> {
        py.detach(|| Ok(lock(&self.0)?.resign(seat)?))
    }

    fn rename(&self, py: Python<'_>, seat: usize, name: &str) -> Result<()> {
        py.detach(|| Ok(lock(&self.0)?.rename(seat, name)?))
    }

    fn review(&self, py: Python<'_>, seat: usize) -> Result<String> {
        py.detach(|| to_json(&lock(&self.0)?.review(seat)?))
    }

    fn save(&self, py: Python<'_>) -> Result<String> {
        py.detach(|| Ok(lock(&self.0)?.save()))
    }
}

#[pyclass(frozen, module = "parlour._native")]
pub struct Opponent(Mutex<parlour_live::Opponent>);

#[pymethods]
impl Opponent {
    fn observe(&self, py: Python<'_>, events: &str, start: Option<usize>) -> Result<String> {
        py.detach(|| to_json(&lock(&self.0)?.observe(&from_json::<Vec<_>>(events)?, start)?))
    }

    fn act(&self, py: Python<'_>) -> Result<String> {
        py.detach(|| to_json(&lock(&self.0)?.act()?))
    }

    fn manner(&self, py: Python<'_>) -> Result<String> {
        py.detach(|| to_json(&lock(&self.0)?.manner()?))
    }

    fn status(&self, py: Python<'_>) -> Result<String> {
        py.detach(|| to_json(&lock(&self.0)?.status()))
    }

    fn save(&self, py: Python<'_>) -> Result<String> {
        py.detach(|| Ok(lock(&self.0)?.save()))
    }
}
