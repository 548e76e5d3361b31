//! History Trivia: answer questions to win cards, and be the first to cover all five categories.
//!
//! In a [`Note`](parlour_core::Note), the belief is over the options of the question being answered, in the order asked.

mod action;
mod asking;
mod bank;
mod deck;
mod encoding;
mod event;
mod exam;
mod hand;
mod live;
mod rules;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub use action::{Category, Choice, Move, Space};
pub use encoding::TriviaEncoding;
pub use event::Event;
pub use hand::Hand;
pub use rules::TriviaRules;
pub use state::State;
pub use view::{Phase, View};

use std::sync::Arc;

use self::bank::Bank;
use parlour_core::{
    Action, BankFile, Encoder, Game, GameKind, Handicaps, Legal, Loading, Param, Params, Question, Rules, Ruling,
    Scribe, Seed, SpecError, Statistic, Turn, live::Interpreter,
};
use parlour_questions::Edition;

/// Counters: answers and right answers, in all and then by category.
const ANSWERS: usize = 0;
const RIGHT_ANSWERS: usize = 1;

fn by_category(counter: usize, category: Category) -> usize {
    counter + 2 * (1 + category.index())
}

/// An encoding travels with the format, as `FORMAT@ENCODING`.
fn bank_file(params: &Params) -> Result<BankFile, SpecError> {
    let format = match (params.optional::<String>("format")?, params.optional::<String>("encoding")?) {
        (format, Some(encoding)) => Some(format!("{}@{encoding}", format.unwrap_or_default())),
        (format, None) => format,
    };
    Ok(BankFile { path: params.optional("bank")?, format, columns: params.optional("columns")? })
}

fn edition(params: &Params) -> Edition {
    if params.is("edition", "1") { Edition::First } else { Edition::Second }
}

fn read_questions(loading: &mut Loading<'_>) -> Result<Vec<Question>, SpecError> {
    let file = bank_file(loading.params())?;
    let mut questions = loading.read_bank(&file)?;
    // A store hands in its bank as if it were the bundled one, so the path cannot decide this.
    edition(loading.params()).restore_options(&mut questions);
    Ok(questions)
}

/// History Trivia under fixed settings, with its bank.
#[derive(Clone, Debug)]
pub struct Trivia {
    rules: TriviaRules,
    bank: Arc<Bank>,
    edition: Edition,
}

impl Game for Trivia {
    type Rules = TriviaRules;
    type State = State;

    const PICTURE: &'static [(&'static str, &'static str)] =
        &[("table.js", include_str!("../web/table.js")), ("table.css", include_str!("../web/table.css"))];

    const DEFAULT_FIELD: &'static [&'static str] =
        &["expert", "specialist", "scholar", "scholar:strategy=random", "novice", "guesser"];
    const LINES: &'static [(&'static str, &'static str)] = &[
        ("sure answer", "Oh, I know this one."),
        ("sure answer", "Too easy."),
        ("sure answer", "I was hoping for that question."),
        ("even answer", "I think I read this somewhere."),
        ("even answer", "That rings a bell."),
        ("even answer", "I am fairly sure."),
        ("unsure answer", "This is a guess."),
        ("unsure answer", "It is on the tip of my tongue…"),
        ("unsure answer", "I should have paid attention at school."),
        ("sure pick", "That one is mine."),
        ("sure pick", "Just the subject I need."),
        ("even pick", "I will try this one."),
        ("unsure pick", "None of these is my subject…"),
    ];

    fn load(loading: &mut Loading<'_>) -> Result<Self, SpecError> {
        let params = loading.params();
        let mut rules = TriviaRules::from_params(params)?;
        let chosen: Option<String> = params.optional("categories")?;
        let edition = edition(params);
        let bank = loading.shared(&["players", "letters", "reveal", "max_turns"], |loading| {
            Bank::new(read_questions(loading)?, chosen.as_deref(), &rules, loading)
        })?;
        let letters = bank.most_letters(&rules)?;
        if letters < rules.letters {
            loading.adjust("letters", letters, "the bank is too small for more questions on a card");
            rules.letters = letters;
        }
        Ok(Self { rules, bank, edition })
    }

    fn secret_params() -> Vec<Param> {
        vec![
            Param::path("bank", "a file or folder of questions, in place of the bundled bank"),
            Param::text("categories", "", "five of the bank's categories, joined by +; the largest five if unset"),
            Param::text("format", "", "the bank's format, where it cannot be guessed"),
            Param::text("columns", "", "the bank's columns, where they cannot be guessed"),
            Param::text("encoding", "", "the bank's encoding, where the file does not say"),
            Param::integer("edition", 2, 1..=2, "the judge, and the bundled bank's wrong options"),
        ]
    }

    fn seats(&self) -> usize {
        self.rules.players
    }

    fn shuffle(&self, seed: Seed, _: &Handicaps) -> State {
        State::new(self, seed, Default::default())
    }

    fn reshuffle(&self, state: &mut State, seed: Seed, _: &Handicaps) {
        *state = State::new(self, seed, state.take_piles());
    }

    fn deal(&self, state: &mut State, scribe: &mut impl Scribe<TriviaRules>) {
        state.deal(self, scribe);
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        state.turn(self)
    }

    #[inline]
    fn legal(&self, state: &State) -> Legal {
        state.legal()
    }

    fn apply(&self, state: &mut State, action: Action<'_>, scribe: &mut impl Scribe<TriviaRules>) {
        if let Some(chosen) = Move::from_action(action) {
            state.play(self, chosen, scribe);
        }
    }

    fn show(&self, state: &State) -> String {
        state.show(self)
    }

    fn encoder(&self, _: Option<f64>) -> Option<Encoder> {
        Some(Encoder::new::<TriviaEncoding>(self.rules.clone()))
    }

    fn interpreter(&self, names: &[String]) -> Option<Result<Box<dyn Interpreter>, SpecError>> {
        names.is_empty().then(|| Ok(Box::new(live::Words(self.rules.clone())) as _))
    }

    fn statistics(&self) -> Vec<Statistic> {
        let accuracy_in = |category: Category| {
            let name = self.bank.name(category);
            let (right, answers) = (by_category(RIGHT_ANSWERS, category), by_category(ANSWERS, category));
            Statistic::ratio(&format!("accuracy: {name}"), right, answers, &format!("right answers in {name}"))
        };
        let overall = [
            Statistic::per_game("turns_per_game", ANSWERS, "questions answered in a game"),
            Statistic::ratio("accuracy", RIGHT_ANSWERS, ANSWERS, "right answers").headline(),
        ];
        overall.into_iter().chain(Category::all().map(accuracy_in)).collect()
    }

    fn questions(&self) -> &[Question] {
        &self.bank.questions
    }

    fn ruling(&self, state: &State, action: Action<'_>) -> Option<Ruling> {
        state.ruling(self, Move::from_action(action)?)
    }

    fn exam() -> Option<GameKind> {
        Some(GameKind::of::<exam::Exam>())
    }
}
