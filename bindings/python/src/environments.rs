//! Learning environments: one table, and a batch.

use std::sync::{Arc, Mutex};

use parlour_arena::random_seed;
use parlour_engine::{Ending, Seed};
use parlour_env::Setup;
use pyo3::prelude::*;
use serde_json::json;

use crate::{
    arrays::Buffers,
    error::{Error, Result, lock, to_json},
    live::Lobby,
};

#[pyclass(frozen, module = "parlour._native")]
pub struct Lineup(Arc<parlour_env::Lineup>);

#[pymethods]
impl Lineup {
    #[new]
    fn new(
        py: Python<'_>,
        lobby: &Lobby,
        game: String,
        opponents: Vec<String>,
        seat: Option<usize>,
        answerer: Option<String>,
    ) -> Result<Self> {
        py.detach(|| Ok(Self(parlour_env::Lineup::new(&Setup { game, opponents, seat, answerer }, lobby.0.host())?)))
    }

    fn describe(&self) -> Result<String> {
        let mut about = crate::encoder::describe(self.0.layout());
        (about["learners"], about["notices"]) = (json!(self.0.learners()), json!(self.0.game().notices()));
        to_json(&about)
    }
}

#[pyclass(frozen, module = "parlour._native")]
pub struct Env {
    env: Mutex<parlour_env::Env>,
    lineup: Arc<parlour_env::Lineup>,
}

/// Who is to act, how the game ended, and each learner's reward.
type Standing = (Option<usize>, Option<&'static str>, Vec<f32>);

#[pymethods]
impl Env {
    #[new]
    fn new(lineup: &Lineup) -> Self {
        Self { env: parlour_env::Env::new(&lineup.0, random_seed(), 0).into(), lineup: Arc::clone(&lineup.0) }
    }

    fn reset(&self, py: Python<'_>, seed: Option<u128>) -> Result<Standing> {
        self.advance(py, |env| {
            seed.into_iter().for_each(|seed| env.reseed(Seed(seed)));
            env.deal()
        })
    }

    fn step(&self, py: Python<'_>, choice: i64) -> Result<Standing> {
        self.advance(py, |env| env.step(choice))
    }

    /// The bytes of a learner's tensor and of its mask.
    fn observe(&self, py: Python<'_>, learner: usize) -> Result<(Vec<u8>, Vec<u8>)> {
        let layout = self.lineup.layout();
        let (mut tensor, mut mask) = (vec![0.0; layout.size()], vec![false; layout.choices.len()]);
        py.detach(|| {
            lock(&self.env)?.observe(learner, &mut tensor, &mut mask)?;
            Ok((tensor.into_iter().flat_map(f32::to_ne_bytes).collect(), mask.into_iter().map(u8::from).collect()))
        })
    }

    fn seat(&self, py: Python<'_>, learner: usize) -> Result<usize> {
        py.detach(|| Ok(lock(&self.env)?.seat(learner).index()))
    }

    fn events(&self, py: Python<'_>, learner: usize) -> Result<String> {
        let kind = self.lineup.game().kind();
        py.detach(|| to_json(&kind.events_json(lock(&self.env)?.events(learner)).map_err(Error::system)?))
    }

    fn lines(&self, py: Python<'_>, learner: usize) -> Result<Vec<String>> {
        let kind = self.lineup.game().kind();
        py.detach(|| kind.events_text(lock(&self.env)?.events(learner)).map_err(Error::system))
    }
}

impl Env {
    fn advance(
        &self,
        py: Python<'_>,
        advance: impl FnOnce(&mut parlour_env::Env) -> std::result::Result<(), parlour_env::Error> + Send,
    ) -> Result<Standing> {
        py.detach(|| {
            let mut env = lock(&self.env)?;
            advance(&mut env)?;
            let rewards = (0..self.lineup.learners()).map(|learner| env.reward(learner));
            Ok((env.to_act(), env.ending().map(ending_name), rewards.collect()))
        })
    }
}

pub fn ending_name(ending: Ending) -> &'static str {
    match ending {
        Ending::Finished => "finished",
        Ending::Truncated => "truncated",
        Ending::Forfeited(_) => "forfeited",
    }
}

#[pyclass(frozen, module = "parlour._native")]
pub struct Batch(Mutex<(parlour_env::Batch, Buffers)>);

#[pymethods]
impl Batch {
    #[new]
    fn new(lineup: &Lineup, tables: usize, zeros: &Bound<'_, PyAny>) -> PyResult<Self> {
        let batch = parlour_env::Batch::new(&lineup.0, random_seed(), tables).map_err(Error::from)?;
        Ok(Self(Mutex::new((batch, Buffers::new(zeros, tables, &lineup.0)?))))
    }

    fn reset(&self, py: Python<'_>, seed: Option<u128>) -> Result<()> {
        py.detach(|| {
            let (batch, buffers) = &mut *lock(&self.0)?;
            Ok(batch.reset(seed.map(Seed), &mut buffers.lend().1)?)
        })
    }

    fn step(&self, py: Python<'_>) -> Result<()> {
        py.detach(|| {
            let (batch, buffers) = &mut *lock(&self.0)?;
            let (actions, mut arrays) = buffers.lend();
            Ok(batch.step(actions, &mut arrays)?)
        })
    }
}
