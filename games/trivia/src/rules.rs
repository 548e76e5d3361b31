//! The settings of History Trivia that every seat may know.

use super::{Event, Move};
use parlour_core::{Action, Param, Params, Rules, SpecError};

/// The public half of History Trivia. It holds no questions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TriviaRules {
    /// How many play.
    pub players: usize,
    /// How many questions make a card.
    pub letters: usize,
    /// Whether options are hidden, so that every answer is free text.
    pub open_answers: bool,
    /// Whether everyone learns the right answer, rather than the reader alone.
    pub reveal_to_all: bool,
    /// The turns after which the game is truncated.
    pub max_turns: u32,
}

impl Rules for TriviaRules {
    const NAME: &'static str = "trivia";
    const VERSION: u32 = 1;
    const ABOUT: &'static str = "History Trivia: answer questions, and be the first to cover five categories";
    const HOW_TO_PLAY: &'static str = "Five cards lie on the board, and only their categories show. On your turn you \
        pick one and answer its question. If you are right you keep the card. Then you fill the space from any \
        category's deck. Three spare cards of one category make a wild, which stands for any other. The first to \
        cover all five categories wins.";

    type Event<'a> = Event<'a>;

    fn params() -> Vec<Param> {
        vec![
            Param::integer("players", 4, 2..=6, "seats at the table"),
            Param::integer("letters", 3, 1..=10, "questions on a card"),
            Param::word("answers", &["options", "open"], "whether a question's options are read out, or hidden"),
            Param::word("reveal", &["reader", "all"], "who learns the right answer"),
            Param::integer("max_turns", 1000, 1..=100_000, "turns after which the game is truncated"),
        ]
    }

    fn from_params(params: &Params) -> Result<Self, SpecError> {
        Ok(Self {
            players: params.get("players")?,
            letters: params.get("letters")?,
            open_answers: params.is("answers", "open"),
            reveal_to_all: params.is("reveal", "all"),
            max_turns: params.get("max_turns")?,
        })
    }

    fn action_name(index: u32) -> Option<String> {
        Some(match Move::from_action(Action::new(index))? {
            Move::Pick(space) => format!("pick {space}"),
            Move::Refill(category) => format!("refill from {category}"),
            Move::Say(_) => "answer in words".to_owned(),
            Move::Choose(choice) => format!("answer {choice}"),
        })
    }
}
