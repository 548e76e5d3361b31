mod banks;
mod ours;
mod printed;
mod secrets;

use super::*;
use parlour_core::{
    Outcome, Seat,
    check::{Transcript, load},
};

/// So many questions in each category, which are called `a`, `b` and so on.
fn questions(sizes: &[usize]) -> Vec<Question> {
    let question = |name: char, number| Question {
        question: format!("{name}{number}?"),
        answer: "Lisbon".to_owned(),
        aliases: vec!["Lisboa".to_owned()],
        choices: ["Lisbon", "Madrid", "Paris", "Rome"].map(String::from).into(),
        category: Some(name.to_string()),
        difficulty: None,
    };
    ('a'..).zip(sizes).flat_map(|(name, &size)| (0..size).map(move |number| question(name, number))).collect()
}

fn load_with(spec: &str, questions: Vec<Question>) -> Result<(Trivia, Vec<String>), SpecError> {
    load(spec, &|_, _| Ok(questions.clone()))
}

/// A game in progress, with everything open to the test.
struct Sitting {
    game: Trivia,
    state: State,
    transcript: Transcript<TriviaRules>,
}

impl Sitting {
    fn new(spec: &str, sizes: &[usize], seed: u128) -> Self {
        Self::with_bank(spec, questions(sizes), seed)
    }

    fn with_bank(spec: &str, questions: Vec<Question>, seed: u128) -> Self {
        let (game, _) = load_with(spec, questions).unwrap();
        let (mut state, mut transcript) = (game.shuffle(Seed(seed), &[]), Transcript::default());
        game.deal(&mut state, &mut transcript);
        Self { game, state, transcript }
    }

    fn play(&mut self, chosen: Move<'_>) {
        self.game.legal(&self.state).check(chosen.into()).unwrap();
        self.game.apply(&mut self.state, chosen.into(), &mut self.transcript);
    }

    fn answer(&mut self, space: u8, rightly: bool) {
        self.play(Move::Pick(Space(space)));
        let choice = self.state.options.order[..4].iter().position(|&place| (place == 0) == rightly).unwrap();
        self.play(Move::Choose(Choice(choice as u8)));
    }

    fn turn(&mut self, space: u8, rightly: bool, refill: u8) {
        self.answer(space, rightly);
        self.play(Move::Refill(Category(refill)));
    }

    fn outcome(&self) -> Option<Outcome> {
        if let Turn::Over(outcome) = self.game.turn(&self.state) { Some(outcome) } else { None }
    }

    fn events(&self, seat: u8) -> Vec<Event<'_>> {
        self.transcript.events(Seat::from_byte(seat).unwrap())
    }

    fn view(&self) -> View {
        let mut view = View::default();
        self.events(0).iter().for_each(|event| view.observe(&self.game.rules, event));
        view
    }

    fn question_on(&self, space: usize) -> String {
        self.state.question(&self.game, self.state.board[space].unwrap()).question.clone()
    }
}
