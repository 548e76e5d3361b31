//! Any [`Game`] in erased form. A panic in its rules is caught here, and fails that one table.

use std::{marker::PhantomData, sync::Arc};

use serde::Deserialize;
use serde_json::Value;

use super::{Facts, Kind, Loaded, Minutes, Position, guard};
use crate::{
    Action, Encoder, Event, Game, Grade, Handicaps, Loading, Note, Param, Question, Rules, Seat, Seed, SpecError,
    Speech, Turn, live::Interpreter,
};

pub(crate) struct Typed<G>(pub PhantomData<fn() -> G>);

type EventOf<'a, G> = <<G as Game>::Rules as Rules>::Event<'a>;

impl<G: Game> Kind for Typed<G> {
    fn params(&self) -> Vec<Param> {
        G::Rules::params()
    }

    fn secret_params(&self) -> Vec<Param> {
        G::secret_params()
    }

    fn handicap(&self) -> Option<&str> {
        G::Rules::HANDICAP
    }

    fn load(&self, loading: &mut Loading<'_>) -> Result<Arc<dyn Loaded>, SpecError> {
        let loaded = guard(|| G::load(loading).map(|game| (facts(&game), game)));
        let (facts, game) = loaded.map_err(|cause| format!("the game `{}` cannot load: {cause}", G::Rules::NAME))??;
        Ok(Arc::new(TypedGame { game, facts }))
    }

    fn action_name(&self, index: u32) -> Option<String> {
        guard(|| G::Rules::action_name(index)).ok()?
    }

    fn event_length(&self, records: &[u8]) -> Option<usize> {
        let mut rest = records;
        guard(|| EventOf::<G>::read(&mut rest).is_some()).ok()?.then(|| records.len() - rest.len())
    }

    fn event_text(&self, mut record: &[u8]) -> Option<String> {
        guard(|| Some(EventOf::<G>::read(&mut record)?.to_string())).ok()?
    }

    fn event_json(&self, mut record: &[u8]) -> Option<Value> {
        guard(|| serde_json::to_value(EventOf::<G>::read(&mut record)?).ok()).ok()?
    }

    fn event_record(&self, json: &Value) -> serde_json::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        EventOf::<G>::deserialize(json)?.write(&mut bytes);
        Ok(bytes)
    }

    fn exam(&self) -> Option<crate::GameKind> {
        G::exam()
    }
}

fn facts<G: Game>(game: &G) -> Facts {
    Facts {
        seats: game.seats(),
        played_for: game.played_for(),
        repeats_deals: game.repeats_deals(),
        lists_chance: game.start().is_some(),
        longest: game.longest(),
        statistics: game.statistics(),
    }
}

struct TypedGame<G> {
    game: G,
    facts: Facts,
}

impl<G: Game> Loaded for TypedGame<G> {
    fn facts(&self) -> Facts {
        self.facts.clone()
    }

    fn position(self: Arc<Self>) -> Box<dyn Position> {
        Box::new(TypedPosition { loaded: self, state: None })
    }

    fn questions(&self) -> &[Question] {
        self.game.questions()
    }

    fn encoder(&self, handicap: Option<f64>) -> Option<Encoder> {
        self.game.encoder(handicap)
    }

    fn interpreter(&self, names: &[String]) -> Option<Result<Box<dyn Interpreter>, SpecError>> {
        self.game.interpreter(names)
    }
}

struct TypedPosition<G: Game> {
    loaded: Arc<TypedGame<G>>,
    state: Option<G::State>,
}

impl<G: Game> TypedPosition<G> {
    /// Makes a `change` to the state, and then tells the minutes what comes next.
    #[inline]
    fn step<T: Default>(
        &mut self,
        minutes: &mut Minutes,
        change: impl FnOnce(&G, &mut Option<G::State>, &mut Minutes) -> Option<T>,
    ) -> T {
        let game = &self.loaded.game;
        let stepped = guard(|| {
            let result = change(game, &mut self.state, minutes)?;
            let state = self.state.as_ref()?;
            match game.chance(state) {
                Some(odds) => minutes.leave_to_chance(odds),
                None => match game.turn(state) {
                    Turn::Of(seat) => minutes.ask(seat, game.legal(state)),
                    Turn::Over(outcome) => minutes.finish(outcome),
                },
            }
            Some(result)
        });
        stepped.and_then(|result| result.ok_or_else(|| UNDEALT.to_owned())).unwrap_or_else(|cause| {
            minutes.fail(cause);
            T::default()
        })
    }

    fn look<T>(&self, read: impl FnOnce(&G, &G::State) -> T) -> Result<T, String> {
        let state = self.state.as_ref().ok_or(UNDEALT)?;
        guard(|| read(&self.loaded.game, state))
    }
}

const UNDEALT: &str = "it has not been dealt";

impl<G: Game> Position for TypedPosition<G> {
    fn deal(&mut self, seed: Seed, handicaps: &Handicaps, minutes: &mut Minutes) {
        self.step(minutes, |game, state, minutes| {
            match state {
                Some(used) => game.reshuffle(used, seed, handicaps),
                None => *state = Some(game.shuffle(seed, handicaps)),
            }
            state.as_mut().map(|state| game.deal(state, minutes))
        });
    }

    fn start(&mut self, minutes: &mut Minutes) {
        self.step(minutes, |game, state, minutes| {
            *state = game.start();
            state.as_mut().map(|state| game.deal(state, minutes))
        });
    }

    fn apply(&mut self, index: u32, text: &str, note: &Note, minutes: &mut Minutes) -> Grade {
        self.step(minutes, |game, state, minutes| {
            let (state, action) = (state.as_mut()?, Action { index, text });
            let grade = game.grade(state, action, note, &mut minutes.tally);
            game.apply(state, action, minutes);
            Some(grade)
        })
    }

    fn draw(&mut self, outcome: usize, minutes: &mut Minutes) {
        self.step(minutes, |game, state, minutes| state.as_mut().map(|state| game.draw(state, outcome, minutes)));
    }

    fn speech(&self, index: u32, text: &str, grade: Grade) -> Result<Speech, String> {
        self.look(|game, state| game.speech(state, Action { index, text }, grade))
    }

    fn ruling(&self, index: u32, text: &str) -> Result<Option<crate::Ruling>, String> {
        self.look(|game, state| game.ruling(state, Action { index, text }))
    }

    fn show(&self) -> Result<String, String> {
        self.look(G::show)
    }

    fn reveal(&self, action: u32) -> Result<Option<String>, String> {
        self.look(|game, state| game.reveal(state, action))
    }

    fn known(&self, seat: Seat) -> Result<Option<String>, String> {
        self.look(|game, state| game.known(state, seat))
    }

    fn duplicate(&self) -> Result<Box<dyn Position>, String> {
        Ok(Box::new(Self { loaded: Arc::clone(&self.loaded), state: guard(|| self.state.clone())? }))
    }
}
