//! Finds an equilibrium of any game that lists its chance. It names no game.
//!
//! [`solve`] runs a [`Method`] until its [`Settings`] say to stop, and gives a [`Report`] and a [`Policy`]. With a
//! folder, it keeps a checkpoint there and goes on from it.
//!
//! ```
//! use parlour_solver::{Method, Settings};
//!
//! let settings: Settings = serde_json::from_str(r#"{"method": "mccfr", "target": 0.01}"#)?;
//! assert_eq!((settings.method, settings.memory), (Some(Method::Mccfr), 4096));
//! # Ok::<(), serde_json::Error>(())
//! ```

mod cfr;
mod checkpoint;
mod policy;
mod report;
mod run;
mod sampling;
mod settings;

use parlour_core::MAX_SEATS;
use parlour_tree::{State, States};
pub use policy::{Policy, draw};
pub use report::{Point, Report, Stopped};
pub use run::{Progress, solve, solve_small};
pub use settings::{Method, Settings};

/// Why there is no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The game, a setting or a file cannot be used.
    #[error("{0}")]
    Input(String),
    /// The game's code or the system failed.
    #[error("{0}")]
    Run(String),
}

impl From<parlour_tree::Error> for Error {
    fn from(error: parlour_tree::Error) -> Self {
        match error {
            parlour_tree::Error::Broken(_) => Self::Run(error.to_string()),
            _ => Self::Input(error.to_string()),
        }
    }
}

/// One method of solving.
trait Learner {
    /// Does the iteration with this number, counted from 1. False means that the memory allowed is full.
    fn iterate(&mut self, iteration: u64) -> Result<bool, Error>;
    /// The states that it knows.
    fn states(&self) -> &States;
    /// The average of its policies so far, which is what converges.
    fn average(&self) -> Vec<f64>;
    /// All that it has learnt.
    fn tables(&self) -> Tables;
}

/// What a [`Learner`] keeps for each choice.
#[derive(Clone)]
struct Tables {
    regrets: Vec<f64>,
    /// The weighted sum of its policies.
    sums: Vec<f64>,
    current: Vec<f64>,
}

impl Tables {
    fn new(states: &States) -> Self {
        let blank = vec![0.0; MAX_SEATS];
        let mut tables = Self { regrets: blank.clone(), sums: blank.clone(), current: blank };
        states.all().iter().for_each(|state| tables.extend_to(state));
        tables
    }

    /// Makes room for `state`, if it is the next one.
    fn extend_to(&mut self, state: &State) {
        let choices = state.choices();
        if choices.end > self.current.len() {
            self.regrets.resize(choices.end, 0.0);
            self.sums.resize(choices.end, 0.0);
            self.current.resize(choices.end, 1.0 / choices.len() as f64);
        }
    }
}
