//! What a game with questions makes of an answer.

/// An answer to one of a game's [`questions`](crate::Game::questions), and the verdict on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// The question's place among them.
    pub question: usize,
    /// How many options were read out. An open question has none.
    pub options: usize,
    /// The option that was chosen, or the words that were said.
    pub given: String,
    /// Whether it was right.
    pub correct: bool,
}
