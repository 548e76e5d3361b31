//! An exam: a game that ends after its first answer, so that any question of any bank can be put to any agent.

use parlour_core::{
    Action, Ending, Game, Handicaps, Legal, Loading, Outcome, Param, Question, Rules, Ruling, Scribe, Seat, Seed,
    SpecError, Turn,
};
use parlour_questions::Edition;

use super::{
    Category, Event, Move, Phase, Space, Trivia, TriviaRules, asking::Options, bank::Bank, edition, read_questions,
};

pub(super) struct Exam {
    rules: TriviaRules,
    bank: Bank,
    edition: Edition,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Paper {
    question: usize,
    options: Options,
    was_right: Option<bool>,
}

impl Game for Exam {
    type Rules = TriviaRules;
    type State = Paper;

    const DEFAULT_FIELD: &'static [&'static str] = &["expert", "specialist", "scholar", "novice", "guesser"];

    fn load(loading: &mut Loading<'_>) -> Result<Self, SpecError> {
        let (rules, edition) = (TriviaRules::from_params(loading.params())?, edition(loading.params()));
        let chosen: Option<String> = loading.params().optional("categories")?;
        let bank = Bank::whole(read_questions(loading)?, chosen.as_deref(), &rules, loading)?;
        Ok(Self { rules, bank, edition })
    }

    fn secret_params() -> Vec<Param> {
        Trivia::secret_params()
    }

    fn seats(&self) -> usize {
        self.rules.players
    }

    fn shuffle(&self, seed: Seed, _: &Handicaps) -> Paper {
        let question = (seed.0 as u64 % self.questions().len() as u64) as usize;
        let (asked, stream) = (&self.questions()[question], &mut seed.derive(0, 0).stream());
        let options = Options::draw(&self.rules, asked, self.bank.keeps_order[question], stream);
        Paper { question, options, was_right: None }
    }

    /// The decks are the five of the bank's categories among which the question's lies.
    fn deal(&self, paper: &mut Paper, scribe: &mut impl Scribe<TriviaRules>) {
        let own = self.bank.categories.partition_point(|(_, places)| places.end <= paper.question);
        let space = Space((own % Category::COUNT) as u8);
        for category in Category::all() {
            let (text, cards) = match self.bank.categories.get(own - space.index() + category.index()) {
                Some((name, places)) => (name.as_str().into(), places.len().div_ceil(self.rules.letters)),
                None => (format!("Deck {}", category.index() + 1).into(), 1),
            };
            scribe.announce(Event::Deck { category, cards: cards as u32, text });
        }
        scribe.announce(Event::Selector { letter: 0 });
        for (space, category) in Space::all().zip(Category::all()) {
            scribe.announce(Event::Dealt { space, category });
        }
        paper.options.read_out(&self.questions()[paper.question], Seat::FIRST, space, scribe);
    }

    fn turn(&self, paper: &Paper) -> Turn {
        let Some(was_right) = paper.was_right else { return Turn::Of(Seat::FIRST) };
        let scores = (0..self.seats()).map(|seat| i32::from(seat == 0 && was_right));
        Turn::Over(Outcome::new(Ending::Truncated, scores))
    }

    fn legal(&self, paper: &Paper) -> Legal {
        Phase::Answer { space: Space(0), choices: paper.options.count }.legal(|_| true, |_| true)
    }

    fn apply(&self, paper: &mut Paper, action: Action<'_>, scribe: &mut impl Scribe<TriviaRules>) {
        let judge = |given| paper.options.judge(self.edition, &self.questions()[paper.question], given);
        let Some((choice, text, correct)) = Move::from_action(action).and_then(judge) else { return };
        scribe.announce(Event::Answered { seat: Seat::FIRST, correct, choice, text: text.into() });
        paper.was_right = Some(correct);
    }

    fn ruling(&self, paper: &Paper, action: Action<'_>) -> Option<Ruling> {
        paper.options.ruling(self.edition, self.questions(), paper.question, Move::from_action(action)?)
    }

    fn questions(&self) -> &[Question] {
        &self.bank.questions
    }
}
