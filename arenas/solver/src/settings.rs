//! What to solve for, and within what limits.

use std::{fmt, path::PathBuf, str::FromStr};

use parlour_core::Seed;
use serde::{Deserialize, Serialize};

use crate::Error;

/// A way to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Discounted CFR, on the listed game.
    Dcfr,
    /// Monte Carlo CFR with external sampling: the learning seat tries every action.
    Mccfr,
    /// Monte Carlo CFR with outcome sampling: one game at a time.
    Outcome,
}

impl FromStr for Method {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        serde_json::from_value(name.into()).map_err(|_| "choose from: dcfr, mccfr, outcome")
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How to solve. A run stops at whichever of `target`, `iterations` and `minutes` comes first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// By default the checkpoint's, or else `dcfr` for up to two seats and `mccfr` for more.
    pub method: Option<Method>,
    /// The exploitability to reach.
    pub target: f64,
    /// The most iterations, those of earlier runs included. It is a million unless `minutes` is given.
    pub iterations: Option<u64>,
    /// The most minutes for this run.
    pub minutes: Option<f64>,
    /// The memory allowed, in MiB.
    pub memory: u64,
    /// Threads for `dcfr`; by default one for each core.
    pub threads: Option<usize>,
    /// What sampling follows from. By default the checkpoint's, or else 0.
    #[serde(deserialize_with = "Seed::read_setting")]
    pub seed: Option<Seed>,
    /// The folder for the policy, the checkpoint and the plot.
    pub out: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        let (iterations, minutes, threads, seed, out) = Default::default();
        Self { method: None, target: 1e-3, iterations, minutes, memory: 4096, threads, seed, out }
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let rules = [
            ("target", "a number from 0 up", self.target >= 0.0 && self.target.is_finite()),
            ("iterations", "at least 1", self.iterations != Some(0)),
            ("minutes", "above 0, and at most a million", self.minutes.is_none_or(|limit| limit > 0.0 && limit <= 1e6)),
            ("memory", "from 1 to 204800 MiB", (1..=204_800).contains(&self.memory)),
            ("threads", "from 1 to 1024", self.threads.is_none_or(|threads| (1..=1024).contains(&threads))),
        ];
        let broken = rules.into_iter().find(|(_, _, holds)| !holds);
        broken.map_or(Ok(()), |(name, rule, _)| Err(Error::Input(format!("`{name}` must be {rule}"))))
    }

    /// These settings with every default filled in, for a game of so many `seats`.
    pub(crate) fn resolved(&self, seats: usize) -> Self {
        Self {
            method: self.method.or(Some(if seats <= 2 { Method::Dcfr } else { Method::Mccfr })),
            iterations: self.iterations.or(self.minutes.is_none().then_some(1_000_000)),
            threads: self.threads.or_else(|| Some(std::thread::available_parallelism().map_or(1, usize::from))),
            seed: self.seed.or(Some(Seed(0))),
            ..self.clone()
        }
    }
}
