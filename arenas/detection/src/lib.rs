//! All of `detect` but the learning of a network, so none of it needs libtorch.
//!
//! Games, stores and tables become one [`Corpus`] of claims, and each detector reads that as [`Rows`]. A [`Study`] scores
//! a new detector, saved ones, or another model's predictions, beside the same baselines.
//!
//! ```
//! use parlour_detection::Study;
//! use parlour_training_jobs::Detect;
//!
//! let study = Study::new(&Detect { game: Some("kuhn".into()), games: Some(500), ..Detect::default() })?;
//! assert_eq!(study.corpus.label, "bluff");
//! # Ok::<(), parlour_training_jobs::Error>(())
//! ```

mod baselines;
mod corpus;
mod detector;
mod inputs;
mod logistic;
mod metrics;
mod nash;
mod predictions;
mod scoring;
mod sources;
mod study;

pub use corpus::{Answers, Corpus};
pub use detector::validation_loss;
pub use inputs::Rows;
pub use parlour_datasets::Split;
pub use scoring::matrix;
pub use study::Study;

/// The largest file of claims or of predictions.
const MAX_TABLE_BYTES: u64 = 1 << 30;
