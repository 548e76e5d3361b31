//! Games as learning environments, for the trainer and for the Python package.
//!
//! A [`Lineup`] says who plays: a *learner* in every seat, or one learner against agents. An [`Env`] is one table of
//! it, and a [`Batch`] steps many into the caller's arrays without allocating.
//!
//! ```
//! use parlour_engine::Seed;
//! use parlour_env::{Env, Lineup, Setup};
//!
//! let host = parlour_agents::built_in_host(Default::default())?;
//! let setup = Setup { game: "leduc".into(), opponents: vec!["random".into()], ..Setup::default() };
//! let mut env = Env::new(&Lineup::new(&setup, &host)?, Seed(1), 0);
//! env.deal()?;
//! while env.to_act().is_some() {
//!     env.step(1)?;
//! }
//! assert!(env.reward(0).abs() <= 13.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod batch;
mod env;
mod error;
mod lineup;
mod seats;

pub use agent::Agent;
pub use batch::{Arrays, Batch};
pub use env::Env;
pub use error::Error;
pub use lineup::{Lineup, Setup};
