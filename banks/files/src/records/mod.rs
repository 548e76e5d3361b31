//! Records with named fields, as tables, JSON and YAML all have them: what each field is for, and the draft they make.

mod layout;
mod lists;
mod names;
mod values;

pub use layout::{Layout, Layouts};
pub use lists::quoted_list;
pub use values::scalar;

use crate::answer_key::{Key, Scheme};

/// The roles that `--columns` may give.
pub const ROLES: &str = "question answer answer_text answer_letter answer_from_1 answer_from_0 aliases/alias \
                         choices/choice/option/options wrong category difficulty";

/// What a column or field is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Question,
    Answer(Key),
    Aliases,
    /// Options, perhaps with the answer among them.
    Choices,
    /// Options without the answer.
    Wrong,
    Category,
    Difficulty,
    /// The flag that `bank convert` sets on text that must not be decoded or repaired again.
    Verbatim,
}

impl Role {
    /// One of [`ROLES`].
    fn named(name: &str) -> Self {
        match name {
            "question" => Self::Question,
            "answer" => Self::Answer(Key::Unknown),
            "answer_text" => Self::Answer(Key::Known(Scheme::Text)),
            "answer_letter" => Self::Answer(Key::Known(Scheme::Letter)),
            "answer_from_1" => Self::Answer(Key::Known(Scheme::FromOne)),
            "answer_from_0" => Self::Answer(Key::Known(Scheme::FromZero)),
            "aliases" => Self::Aliases,
            "choices" => Self::Choices,
            "wrong" => Self::Wrong,
            "category" => Self::Category,
            _ => Self::Difficulty,
        }
    }
}
