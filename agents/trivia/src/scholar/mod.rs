//! A model of a person's knowledge.

mod character;
mod decoys;
mod hearsay;
mod knowledge;

use std::{collections::HashMap, hash::BuildHasher};

pub use character::Character;
use foldhash::{fast, quality};
use hearsay::Hearsay;
pub use knowledge::Knowledge;
use parlour_sdk::{
    Description, Failure, Graded, Note, Param, Question, Setup, SpecError, Stream,
    trivia::{Category, Choice, Event, Move, TriviaRules, View},
};

use crate::{Accuracy, Answerer, Contestant, guesser::guess, within_limit};

/// Stands for a text, so that nothing heard need be copied.
type Fingerprint = u64;

#[inline]
fn fingerprint(text: &str) -> Fingerprint {
    quality::FixedState::with_seed(0).hash_one(text)
}

/// Knows some of the bank, remembers what it hears, and guesses the rest.
pub struct Scholar {
    /// By the sum of the fingerprints of all that is read out, since questions may differ in their options alone.
    cards: HashMap<Fingerprint, IndexCard, fast::FixedState>,
    /// For each open question, its answer and what is said by one who does not know it.
    wordings: Vec<[String; 2]>,
    accuracy: Accuracy,
    memory: f64,
}

/// All that choosing an option takes. It lies in one place, since in a large bank each look-up misses the cache.
#[derive(Clone, Copy)]
struct IndexCard {
    answer: Fingerprint,
    /// A bit for each category under which it is known.
    known_in: u8,
    /// Its place among the wordings, if it is open.
    wording: u32,
}

/// What a [`Scholar`] holds during a game.
#[derive(Default)]
pub struct ScholarMind {
    question: Fingerprint,
    category: Category,
    options: [Fingerprint; Choice::COUNT],
    hearsay: Hearsay,
}

impl Answerer for Scholar {
    type Mind = ScholarMind;

    fn describe() -> Description {
        Description::new("scholar", "models a person's knowledge of the bank, by item response theory")
            .params(Character::params())
            .param(Param::probability("memory", 0.8, "chance that it remembers an answer heard in this game"))
            .preset("novice", "a scholar who knows little", "ability=-1.5,knowledge_seed=1,memory=0.5")
            .preset("specialist", "a scholar with strong and weak categories", "spread=2,knowledge_seed=2")
            .preset("expert", "a scholar who knows most things", "ability=1.5,knowledge_seed=3,memory=1")
            .preset("search", "a scholar who searches for its cards, and denies the others theirs", "strategy=search")
            .wants_bank()
    }

    fn new(Setup { rules, params, bank, .. }: Setup<TriviaRules>) -> Result<Self, SpecError> {
        let bank = bank.ok_or(
            "it models knowledge by consulting the question bank, and was not given the bank; \
             allow that with `--open-book LABEL`",
        )?;
        let character = Character::from_params(&params, &bank)?;
        let as_read = |question: &Question| {
            let options = read_options(question, rules.open_answers).iter();
            options.map(|option| fingerprint(option)).fold(fingerprint(&question.question), u64::wrapping_add)
        };
        let knowledge = Knowledge::new(&character, &bank, rules.open_answers);
        let decoys = decoys::choose(&bank, rules.open_answers, character.seed);
        let mut wordings = Vec::new();
        let cards = bank.iter().zip(decoys).enumerate().map(|(place, (question, decoy))| {
            let known = Category::all().filter(|&category| knowledge.knows(place, category));
            let known_in = known.fold(0, |bits, category| bits | 1 << category.index());
            let card = IndexCard { answer: fingerprint(&question.answer), known_in, wording: wordings.len() as u32 };
            if read_options(question, rules.open_answers).is_empty() {
                wordings.push([question.answer.clone(), decoy]);
            }
            (as_read(question), card)
        });
        Ok(Self { cards: cards.collect(), wordings, accuracy: knowledge.accuracy(), memory: params.get("memory")? })
    }

    #[inline]
    fn observe(&self, mind: &mut ScholarMind, event: &Event<'_>, table: &View, stream: &mut Stream) {
        match event {
            Event::Asked { text, .. } => {
                (mind.question, mind.category) = (fingerprint(text), table.asked_category().unwrap_or_default());
            }
            Event::Offered { choice, text } => {
                mind.options[choice.index()] = fingerprint(text);
                mind.question = mind.question.wrapping_add(mind.options[choice.index()]);
            }
            Event::Answered { correct: false, text, .. } if stream.chance(self.memory) => {
                mind.hearsay.rule_out(mind.question, fingerprint(text));
            }
            Event::Answered { correct: true, .. } | Event::Revealed { .. } if stream.chance(self.memory) => {
                mind.hearsay.learn(mind.question);
            }
            _ => {}
        }
    }

    #[inline]
    fn answer<'a>(
        &'a self,
        mind: &'a mut ScholarMind,
        choices: usize,
        stream: &mut Stream,
        note: &mut Note,
    ) -> Result<Move<'a>, Failure> {
        let card = self.cards.get(&mind.question);
        let known =
            card.filter(|card| card.known_in >> mind.category.index() & 1 == 1 || mind.hearsay.learnt(mind.question));
        let is_open = |text: Fingerprint| !mind.hearsay.ruled_out(mind.question, text);
        if choices == 0 {
            return Ok(Move::Say(within_limit(match card.and_then(|card| self.wordings.get(card.wording as usize)) {
                Some([answer, _]) if known.is_some() => answer,
                Some([_, decoy]) if is_open(fingerprint(decoy)) => decoy,
                _ => "",
            })));
        }
        let right = known.map(|card| card.answer);
        let is_possible = |text: Fingerprint| right.map_or_else(|| is_open(text), |right| right == text);
        let possible = Choice::first(choices).filter(|choice| is_possible(mind.options[choice.index()]));
        let possible = possible.fold(0u32, |set, choice| set | 1 << choice.index());
        let options = Choice::first(choices).filter(|choice| possible == 0 || possible >> choice.index() & 1 == 1);
        Ok(guess(options, stream, note).unwrap_or(Move::Say("")))
    }

    fn accuracy(&self) -> Option<Accuracy> {
        Some(self.accuracy)
    }
}

impl Graded for Contestant<Scholar> {
    const SETTINGS: [&'static str; 3] = [
        "ability=-1.5,knowledge_seed=4,memory=0.5,strategy=random",
        "ability=-0.5,knowledge_seed=5",
        "ability=1.5,knowledge_seed=6,memory=1,strategy=search,iterations=0",
    ];
    const SLIPS: [f64; 3] = [0.0; 3];
}

/// The options that are read out with `question`.
fn read_options(question: &Question, open_answers: bool) -> &[String] {
    if open_answers { &[] } else { &question.choices }
}
