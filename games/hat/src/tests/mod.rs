mod fog;
mod ours;
mod printed;
mod secrets;

use super::{round::Round, *};
use parlour_core::{
    Outcome, Seat,
    check::{Transcript, load},
    no_bank_files,
};

/// A game in progress, with everything open to the test.
struct Sitting {
    hat: Hat,
    state: State,
    transcript: Transcript<Hat>,
}

impl Sitting {
    fn new(spec: &str, seed: u128) -> Self {
        Self::with_handicaps(spec, seed, &[])
    }

    fn with_handicaps(spec: &str, seed: u128, handicaps: &Handicaps) -> Self {
        let (hat, _) = load::<Hat>(spec, &no_bank_files).unwrap();
        let (mut state, mut transcript) = (hat.shuffle(Seed(seed), handicaps), Transcript::default());
        hat.deal(&mut state, &mut transcript);
        Self { hat, state, transcript }
    }

    fn round(&self) -> &Round {
        &self.state.round
    }

    fn pass(&self) -> Pass {
        self.round().pass
    }

    fn play(&mut self, chosen: Move) {
        assert!(self.hat.legal(&self.state).contains(chosen.index()), "{chosen} is not legal");
        self.hat.apply(&mut self.state, chosen.into(), &mut self.transcript);
    }

    /// The giver makes a claim that is really true, or really false, whatever fog has done to its names.
    fn claim(&mut self, truly: bool) {
        let Pass { giver, card, .. } = self.pass();
        let name = self.round().fogs[giver.index()].name(self.round().face(card));
        let object = if truly { name } else { self.hat.objects().find(|&other| other != name).unwrap() };
        self.play(Move::Claim { object, tone: Tone::Neutral });
    }

    fn pass_gift(&mut self, truly: bool, answer: Move) {
        self.claim(truly);
        self.play(answer);
    }

    fn outcome(&self) -> Option<Outcome> {
        if let Turn::Over(outcome) = self.hat.turn(&self.state) { Some(outcome) } else { None }
    }

    fn events(&self, seat: u8) -> Vec<Event> {
        self.transcript.events(Seat::from_byte(seat).unwrap())
    }

    fn view(&self, seat: u8) -> View {
        let mut view = View::default();
        self.events(seat).into_iter().for_each(|event| view.observe(&self.hat, event));
        view
    }
}
