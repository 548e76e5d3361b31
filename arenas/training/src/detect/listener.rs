//! Any agent, with a detector in charge of its answers to claims.

use std::sync::Arc;

use parlour_agents_neural::{MAX_WIDTH, Network};
use parlour_arena::Entrant;
use parlour_detection::Answers;
use parlour_engine::{Action, AnyGame, Encoder, Heard, Legal, Note, Outcome, Seat, Seed};
use parlour_host::{Factory, Failure, FaultKind, Player};

use crate::{Error, Result};

/// A detector, and the actions that it may choose between.
pub struct Judge {
    network: Network,
    answers: Answers,
}

impl Judge {
    /// An agent is not told that a claim awaits its answer. It can tell where some action is only ever an answer.
    pub fn new(network: Network, answers: Answers, game: &AnyGame) -> Result<Arc<Self>> {
        if answers.doubting.union(&answers.accepting).all(|action| answers.unprompted.contains(action)) {
            let name = game.kind().name;
            return Err(Error::Input(format!(
                "a detector cannot play {name}: no action there is only ever an answer, so it cannot tell when to judge"
            )));
        }
        Ok(Arc::new(Self { network, answers }))
    }

    /// `agent`, but it doubts exactly the claims that this judge thinks more likely than not to have the label.
    pub fn advise(self: &Arc<Self>, agent: &Entrant, game: &AnyGame) -> Result<Entrant> {
        let encoder = game.encoder(agent.entry.handicap).ok_or_else(|| Error::input("the game has no encoding"))?;
        let factory = Arc::new(Listeners { judge: Arc::clone(self), agent: Arc::clone(&agent.factory), encoder });
        Ok(Entrant { entry: agent.entry.clone(), factory })
    }

    fn is_asked(&self, legal: &Legal) -> bool {
        let Answers { doubting, accepting, unprompted } = &self.answers;
        doubting.iter().chain(accepting).any(|action| legal.contains(*action) && !unprompted.contains(action))
    }
}

struct Listeners {
    judge: Arc<Judge>,
    agent: Arc<dyn Factory>,
    encoder: Encoder,
}

impl Factory for Listeners {
    fn player(&self) -> Result<Box<dyn Player>, Failure> {
        Ok(Box::new(Listener {
            judge: Arc::clone(&self.judge),
            player: self.agent.player()?,
            encoder: self.encoder.clone(),
            tensor: vec![0.0; self.encoder.layout().size()],
            memory: [0.0; MAX_WIDTH],
        }))
    }
}

struct Listener {
    judge: Arc<Judge>,
    player: Box<dyn Player>,
    encoder: Encoder,
    tensor: Vec<f32>,
    memory: [f32; MAX_WIDTH],
}

impl Player for Listener {
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        self.encoder.begin(seat);
        self.memory.fill(0.0);
        self.player.begin(seat, seed)
    }

    fn hear(&mut self, line: Heard) {
        self.player.hear(line);
    }

    fn act(&mut self, events: &[u8], legal: &Legal, note: &mut Note) -> Result<Action<'_>, Failure> {
        self.encoder.observe(events).map_err(|error| FaultKind::Protocol.because(error))?;
        let own = self.player.act(events, legal, note)?;
        if !self.judge.is_asked(legal) {
            return Ok(own);
        }
        let (Judge { network, answers }, mut logit) = (&*self.judge, [0.0]);
        self.encoder.fill(&mut self.tensor);
        network.forward(&self.tensor, &mut self.memory, &mut logit);
        let fitting = if logit[0] > 0.0 { &answers.doubting } else { &answers.accepting };
        let other = legal.iter().find(|action| fitting.contains(action)).filter(|_| !fitting.contains(&own.index));
        Ok(other.map_or(own, Action::new))
    }

    fn end(&mut self, events: &[u8], outcome: &Outcome) -> Result<(), Failure> {
        self.player.end(events, outcome)
    }
}
