//! Trivia questions, the bundled bank, and the judge of free-text answers. Nothing here reads a file.

mod bundled;
mod choices;
mod edition;
mod judge;
mod question;

pub use bundled::bundled;
pub use choices::{MAX_CHOICES, refers_to_other_choices};
pub use edition::Edition;
pub use judge::{JUDGE_VERSION, Reason, Verdict, judge};
pub use question::Question;
