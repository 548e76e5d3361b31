//! Which questions a character knows.

use parlour_sdk::{Question, Seed, trivia::Category};

use super::{Character, character::decks, read_options};
use crate::Accuracy;

/// Scales a logistic variable to a standard deviation of 1: √3 / π.
const UNIT_DEVIATION: f64 = 0.551_328_895_421_792;

/// No `knowledge_seed` is this large, so that a made-up difficulty is independent of every character.
const DIFFICULTY_SEED: Seed = Seed(u128::MAX);

/// What a [`Character`] knows of a bank.
///
/// It knows a question with probability logistic(discrimination × (ability − difficulty)). The draw follows from its
/// seed and the question's words alone, so it is the same in every game and in every bank that has the question.
#[derive(Clone, Debug)]
pub struct Knowledge {
    /// For each question, the least ability at which this character would know it.
    thresholds: Vec<f64>,
    abilities: [f64; Category::COUNT],
    accuracy: Accuracy,
}

impl Knowledge {
    /// `bank` holds the questions in play, in the game's order. With `open_answers` there are no options to guess from.
    pub fn new(character: &Character, bank: &[Question], open_answers: bool) -> Self {
        let threshold = |question: &Question| {
            Self::difficulty(question) + logistic_draw(character.seed, question) / character.discrimination
        };
        let decks = decks(bank).unwrap_or([bank; Category::COUNT]);
        let accuracy = std::array::from_fn(|deck| {
            let chance = |question: &Question| match read_options(question, open_answers).len() {
                _ if character.abilities[deck] > threshold(question) => 1.0,
                0 => 0.0,
                options => 1.0 / options as f64,
            };
            (decks[deck].iter().map(chance).sum::<f64>() / decks[deck].len().max(1) as f64) as f32
        });
        Self { thresholds: bank.iter().map(threshold).collect(), abilities: character.abilities, accuracy }
    }

    /// The bank's difficulty for `question`. Where it gives none, one is drawn from the question's words, with mean 0
    /// and standard deviation 1, and is the same for every character.
    pub fn difficulty(question: &Question) -> f64 {
        question.difficulty.unwrap_or_else(|| UNIT_DEVIATION * logistic_draw(DIFFICULTY_SEED, question))
    }

    /// Whether it knows the question at `place` in the bank, asked under `category`.
    #[inline]
    pub fn knows(&self, place: usize, category: Category) -> bool {
        self.thresholds.get(place).is_some_and(|&threshold| self.abilities[category.index()] > threshold)
    }

    /// How often it is right in each category, lucky guesses included.
    pub fn accuracy(&self) -> Accuracy {
        self.accuracy
    }
}

fn logistic_draw(seed: Seed, question: &Question) -> f64 {
    let seed = seed.derive_from(question.question.as_bytes()).derive_from(question.answer.as_bytes());
    let unit = seed.stream().unit().max(f64::EPSILON);
    libm::log(unit / (1.0 - unit))
}
