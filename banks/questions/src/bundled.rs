//! The bank of history questions that is built into the program.

use std::collections::HashMap;

use serde::Deserialize;

use crate::{Edition, Question};

const HISTORY: &str = include_str!("../data/history.jsonl");
const FIRST_EDITION: &str = include_str!("../data/first-edition.jsonl");

/// The options that the bundled question with this answer had.
#[derive(Deserialize)]
struct FormerOptions {
    answer: String,
    choices: Vec<String>,
}

/// The bundled history questions, equally many in each of five categories.
///
/// The questions are model-written, and their difficulties are model estimates.
///
/// ```
/// let bank = parlour_questions::bundled();
/// assert!(bank.iter().any(|question| question.answer == "Machu Picchu"));
/// ```
pub fn bundled() -> Vec<Question> {
    HISTORY.lines().map(|line| serde_json::from_str(line).expect("every bundled line is a question")).collect()
}

impl Edition {
    /// Gives each of the [`bundled`] questions among `questions` its options of this edition, and leaves the others.
    pub fn restore_options(self, questions: &mut [Question]) {
        if self != Self::First {
            return;
        }
        let former = FIRST_EDITION.lines().map(|line| serde_json::from_str(line).expect("every line is options"));
        let former: HashMap<_, _> = former.map(|FormerOptions { answer, choices }| (answer, choices)).collect();
        let bundled = bundled();
        for question in questions {
            if let Some(choices) = former.get(&question.answer).filter(|_| bundled.contains(question)) {
                question.choices.clone_from(choices);
            }
        }
    }
}
