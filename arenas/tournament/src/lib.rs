//! Schedules, runs and reports tournaments, of any game.
//!
//! A [`Plan`] says who meets whom. [`Tournament::run`] plays what its store lacks, on all cores, and returns a
//! [`Report`]; [`report`] makes the same one from stores alone. [`Settings`] builds a tournament from flags or a file.
//!
//! ```
//! use parlour_engine::Seed;
//! use parlour_tournament::{Schedule, Settings};
//!
//! let settings = Settings {
//!     game: Some("hat:fog=0.5".into()),
//!     agents: ["tracker", "random", "random", "random"].map(String::from).into(),
//!     games: Some(400),
//!     seed: Some(Seed(1)),
//!     ..Settings::default()
//! };
//! let host = parlour_agents::built_in_host(Default::default())?;
//! let report = settings.prepare_match(&parlour_engine::game_kinds(), &host, &())?.run(&())?;
//!
//! assert!(matches!(report.schedule, Schedule::Match { .. }));
//! assert!(report.agents[0].standing.wins.win_share_low > Some(0.25));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod balance;
mod deceit;
mod director;
mod draw;
mod entries;
mod error;
mod feed;
mod field;
pub mod html;
mod legs;
mod lineup;
mod observer;
mod plan;
mod pool;
mod positions;
mod precision;
mod prepare;
mod reading;
mod report;
mod resume;
mod screening;
mod settings;
mod story;
mod summary;
mod tournament;
mod usage;
mod worker;

pub use deceit::DeceitReport;
pub use error::Error;
pub use observer::Observer;
#[doc(hidden)]
pub use parlour_intake::toml_file;
pub use plan::{Plan, Schedule, Seatings, Shard};
pub use positions::Stretch;
pub use reading::{report, report_among};
pub use report::{AgentReport, FaultReport, RankedBy, Report, ResolvedSettings};
pub use settings::{Enrolment, ScheduleName, Settings};
pub use story::{InSeries, Step, Story};
pub use tournament::{Contestant, Tournament};
