//! A network that has stopped learning, as an agent like any other.

use std::sync::Arc;

use parlour_agents_neural::{Actor, Network};
use parlour_engine::{Action, Encoder, Legal, Note, Outcome, Seat, Seed};
use parlour_host::{Factory, Failure, FaultKind, Player};

pub struct FrozenPolicy {
    pub network: Arc<Network>,
    pub encoder: Encoder,
    /// Decides where a decision turns on words.
    pub answerer: Option<Arc<dyn Factory>>,
}

impl Factory for FrozenPolicy {
    fn player(&self) -> Result<Box<dyn Player>, Failure> {
        Ok(Box::new(FrozenPlayer {
            actor: Actor::new(Arc::clone(&self.network), self.encoder.clone(), false),
            answerer: self.answerer.as_ref().map(|factory| factory.player()).transpose()?,
            unheard: Vec::new(),
        }))
    }
}

struct FrozenPlayer {
    actor: Actor,
    answerer: Option<Box<dyn Player>>,
    /// Events that the answerer has yet to hear.
    unheard: Vec<u8>,
}

impl Player for FrozenPlayer {
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        self.actor.begin(seat, super::rollout::choice_stream(seed));
        self.unheard.clear();
        self.answerer.as_mut().map_or(Ok(()), |answerer| answerer.begin(seat, seed))
    }

    fn act(&mut self, events: &[u8], legal: &Legal, note: &mut Note) -> Result<Action<'_>, Failure> {
        self.actor.encoder.observe(events).map_err(|error| FaultKind::Protocol.because(error))?;
        if let Some(answerer) = &mut self.answerer {
            self.unheard.extend_from_slice(events);
            if self.actor.encoder.needs_knowledge() {
                let action = answerer.act(&self.unheard, legal, note);
                self.unheard.clear();
                return action;
            }
        }
        self.actor.act(legal, note).map_err(|cause| FaultKind::Error.because(cause))
    }

    fn end(&mut self, events: &[u8], outcome: &Outcome) -> Result<(), Failure> {
        let Some(answerer) = &mut self.answerer else { return Ok(()) };
        self.unheard.extend_from_slice(events);
        answerer.end(&self.unheard, outcome)
    }
}
