//! Ratings, intervals and sequential tests from rankings. This crate knows nothing of the games behind them.
//!
//! Games are counted into [`Evidence`] in one pass and in any order, and [`Evidence::analyse`] says what they show.
//! [`WinShares`] is the light part of that, and [`Sprt`] decides between two agents in as few deals as it can.
//! Where it matters by how much one wins, [`Scores`] counts that too, and [`Evidence::analyse_by_score`] ranks by it.
//! A [`Ladder`] follows agents that change from night to night, and chooses their tables.
//! [`Hearings`] rates liars and detectors by the answers to claims.
//! [`Results`] reads games that were played elsewhere, from JSON Lines or CSV.
//!
//! ```
//! use parlour_ratings::{Evidence, Options, Placing};
//!
//! let mut evidence = Evidence::new(2);
//! for deal in 0..400 {
//!     let upset = u8::from(deal % 4 == 0);
//!     evidence.add(deal, &[Placing { agent: 0, place: upset }, Placing { agent: 1, place: 1 - upset }]);
//! }
//! let analysis = evidence.analyse(&["owl".into(), "wren".into()], &Options::default());
//!
//! // Odds of three to one are 191 Elo.
//! assert_eq!(analysis.agents[0].rating.map(f64::round), Some(1595.0));
//! assert_eq!(analysis.agents[1].rank, Some(2));
//! ```

mod analysis;
mod deceit;
mod evidence;
mod fit;
mod graph;
mod head_to_head;
mod information;
mod ladder;
mod likelihood;
mod matrix;
mod nash;
mod proportion;
mod ranks;
mod results;
mod scores;
mod sprt;
mod stages;
mod tally;
mod uncertainty;
mod warnings;
mod win_shares;

pub use analysis::{Analysis, Options, SeatAdvantage, Standing};
pub use deceit::{Deceit, DeceitRating, Hearing, Hearings};
pub use evidence::{Evidence, Placing};
pub use head_to_head::Record;
pub use ladder::{Ladder, Matchups, Round, Suspicion};
pub use likelihood::TieParameter;
pub use nash::nash_mixture;
pub use results::{ReadError, ReadOptions, Results};
pub use scores::{MeanScore, Scores, Scoring};
pub use sprt::{DealScores, InvalidSprt, Sprt, SprtStatus, Verdict};
pub use win_shares::{WinShare, WinShares};

/// Elo points in one unit of natural-log strength.
pub const ELO_PER_LOG: f64 = 400.0 / std::f64::consts::LN_10;
