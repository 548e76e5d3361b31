//! Fits the difficulty of questions and the ability of players to recorded answers, for the `scholar` agent to use.
//!
//! A [`Record`] holds the answers, from a file or a store. Its [`fit`](Record::fit) is a two-parameter logistic model
//! by marginal maximum likelihood, with guessing fixed by each question's number of options.
//!
//! ```
//! use parlour_calibration::Record;
//!
//! let record = Record::parse("player,easy,hard\nAda,1,1\nBen,1,0\nCy,0,0\n".into(), &Default::default())?;
//! let fit = record.fit();
//! assert!(fit.questions[0].difficulty < fit.questions[1].difficulty);
//! assert!(fit.players[0].ability > fit.players[2].ability);
//! # Ok::<(), parlour_calibration::RecordError>(())
//! ```

mod ability;
mod calibration;
mod curve;
mod marginal;
mod record;

pub use calibration::{Calibration, PlayerFit, QuestionFit};
pub use parlour_tables::Error as RecordError;
pub use record::{Context, ROLES, Record};
