//! What the command asks of the trainer, and what it hears back. Only the trainer, a program of its own, links libtorch.
//!
//! ```
//! use parlour_training_jobs::{Settings, Train};
//!
//! let train = Train::read(None, &["learning_rate=0.01".into(), "game=leduc".into()])?;
//! assert_eq!((train.learning_rate, train.game.as_str()), (0.01, "leduc"));
//! assert!(Train::read(None, &["learning_rat=0.01".into()]).is_err());
//! # Ok::<(), parlour_training_jobs::Error>(())
//! ```

mod detect;
pub mod failures;
pub mod files;
mod launch;
pub mod loaded;
pub mod progress;
mod settings;
mod train;

pub use detect::{ArmsRace, Deals, Detect, Detection, Features, Giver, Prediction, RaceRound, Scores, Tested};
pub use launch::{Job, receive};
use serde::{Deserialize, Serialize};
pub use settings::{Device, Settings};
pub use train::{
    Evaluation, Exploitability, Exploitation, Network, Population, Round, Standing, Stint, Train, Training,
};

/// The game of a job that names none.
pub const DEFAULT_GAME: &str = "hat:fog=0.5";

/// This release of Parlour.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// A job's result, with what it takes to cite it or to make it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reported<S, R> {
    /// The release that made it.
    pub release: String,
    /// The job's settings, with every default filled in.
    pub settings: S,
    /// What was found.
    #[serde(flatten)]
    pub result: R,
}

impl<S: Serialize, R: Serialize> Reported<S, R> {
    /// A result of this release.
    pub fn new(settings: S, result: R) -> Self {
        Self { release: RELEASE.to_owned(), settings, result }
    }

    /// As `report.json` has it.
    pub fn to_report(&self) -> serde_json::Value {
        // Made into a value directly, an `f32` of 0.7 would become 0.699999988.
        let settings = serde_json::to_string(&self.settings).and_then(|text| text.parse::<serde_json::Value>());
        serde_json::json!({ "release": self.release, "settings": settings.ok(), "result": self.result })
    }
}

/// What a job made, or why it was not done.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job was not done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Error {
    /// Bad usage or input.
    #[error("{0}")]
    Input(String),
    /// Anything else.
    #[error("{0}")]
    Run(String),
}

impl Error {
    /// Bad usage or input.
    pub fn input(cause: impl ToString) -> Self {
        Self::Input(cause.to_string())
    }

    /// Anything else.
    pub fn run(cause: impl ToString) -> Self {
        Self::Run(cause.to_string())
    }
}

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names explain themselves")]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.3} ({:.3} to {:.3})", self.value, self.low, self.high)
    }
}
