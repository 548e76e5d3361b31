//! `neural` in any game, through the encoder that the game lends it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use parlour_sdk::{
    Action, Agent, AnyRules, Description, Failure, Legal, Note, Outcome, Records, Seat, Setup, SpecError, Stream,
};

use crate::{Actor, policy};

pub struct AnyPolicy {
    untried: Actor,
    /// From finished games. An encoder is costly to copy, and may remember what it has worked out.
    idle: Mutex<Vec<Actor>>,
    game: &'static str,
}

impl AnyPolicy {
    fn idle(&self) -> MutexGuard<'_, Vec<Actor>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Agent for AnyPolicy {
    type Rules = AnyRules;
    /// `None` once its encoder has failed.
    type Mind = Option<Actor>;

    fn describe() -> Description {
        policy::describe()
    }

    fn new(setup: Setup<AnyRules>) -> Result<Self, SpecError> {
        let game = setup.game()?;
        let encoder = game.encoder(None).ok_or("the game has no encoding")?;
        let (network, greedy) = policy::load(&setup.params, encoder.layout())?;
        Ok(Self {
            untried: Actor::new(Arc::new(network), encoder, greedy),
            idle: Mutex::default(),
            game: game.kind().name,
        })
    }

    fn begin(&self, seat: Seat, stream: Stream) -> Option<Actor> {
        let idle = self.idle().pop();
        let mut actor = idle.unwrap_or_else(|| self.untried.clone());
        actor.begin(seat, stream);
        Some(actor)
    }

    fn observe(&self, mind: &mut Option<Actor>, Records(records): Records<'_>) {
        mind.take_if(|actor| actor.encoder.observe(&records).is_err());
    }

    fn act(&self, mind: &mut Option<Actor>, legal: &Legal, note: &mut Note) -> Result<Action<'_>, Failure> {
        let broken = || format!("the game `{}` is broken: its encoding has failed", self.game);
        mind.as_mut().ok_or_else(broken).and_then(|actor| actor.act(legal, note)).map_err(Failure::Fault)
    }

    fn end(&self, mind: &mut Option<Actor>, _: &Outcome) {
        self.idle().extend(mind.take());
    }
}
