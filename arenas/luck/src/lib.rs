//! Takes the luck out of a score, with the values of a solved game.
//!
//! A draw's luck is what the position is worth after it, less what it was worth on average before. The same goes for an
//! action that was drawn with known probabilities. Each such term has a mean of 0 whoever plays and however wrong the
//! values are, so subtracting them leaves a score unbiased. These are AIVAT's corrections (Burch and others, AAAI 2018),
//! without its imaginary observations, which need an agent's probabilities for cards that it did not hold.
//!
//! ```
//! let means = parlour_luck::Means::new(2, parlour_core::PlayedFor::Places);
//! assert_eq!(means.estimates()[0].corrected.score, None);
//! ```

mod appraisal;
mod means;

pub use appraisal::{Appraisal, Ledger, Unlisted};
pub use means::{Estimate, Means};
pub use parlour_tree::payoff;
