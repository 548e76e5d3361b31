//! The judge of free-text answers.
//!
//! Both answers are brought to a normal form and compared whole. Each further rule names exactly what may be left
//! out, added or misspelt, so anything that no rule foresees is wrong.
//!
//! Stored games of the first [`Edition`] are judged again when they are replayed, by everything here but `amendments`.
//! A change to any verdict therefore belongs there.
//!
//! A module uses only those before it: `lexicon`; `tokens`; `numbers`, `spelling` and `regions`; `phrase`; `asked`;
//! `dates`, `names`, `places`, `quantities` and `wordings`; `rules`; `amendments`; `decision`.

mod amendments;
mod asked;
mod dates;
mod decision;
mod lexicon;
mod names;
mod numbers;
mod phrase;
mod places;
mod quantities;
mod regions;
mod rules;
mod spelling;
mod tokens;
mod verdict;
mod wordings;

pub use verdict::{Reason, Verdict};

use crate::Edition;

/// Changes whenever some answer would be judged differently.
pub const JUDGE_VERSION: u32 = 3;

/// Judges `given` against the accepted `answers` to `question`, as a fair host would.
///
/// The result depends on nothing else. A `given` that equals an answer is accepted without allocating, and the time
/// taken does not grow with a long question or a long `given`.
///
/// ```
/// use parlour_questions::judge;
///
/// let question = "Who had six wives?";
/// assert!(judge(question, ["Henry VIII"].into_iter(), "it was King Henry the Eighth").correct);
/// let verdict = judge(question, ["Henry VIII"].into_iter(), "Henry VII");
/// assert_eq!((verdict.correct, verdict.reason.to_string().as_str()), (false, "a different number"));
/// ```
pub fn judge<'a>(question: &str, answers: impl Iterator<Item = &'a str> + Clone, given: &str) -> Verdict {
    Edition::default().judge(question, answers, given)
}
