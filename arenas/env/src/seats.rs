//! Who is in each seat of one table.

use std::sync::Arc;

use parlour_arena::{Halt, Players, Stop};
use parlour_engine::{Encoder, MAX_SEATS, MalformedEvents, Seat, Table};
use parlour_host::Player;

use crate::{Agent, Error, Lineup, agent::Lent};

pub(crate) struct Seats {
    /// In seat order.
    pub learners: Vec<Learner>,
    /// Those of earlier games, since an encoder is costly to make.
    spare: Vec<Learner>,
    /// By seat, its place in `learners`.
    pub learner_in: [Option<u8>; MAX_SEATS],
    /// By seat: an opponent, or a learner's answerer. Empty where no agent plays, which spares self-play all thought
    /// of them.
    players: Vec<Option<Lent>>,
}

pub(crate) struct Learner {
    pub encoder: Encoder,
    pub seat: Seat,
    /// How many bytes of the seat's records the encoder has had.
    encoded: usize,
}

impl Seats {
    pub fn new(lineup: &Lineup) -> Self {
        Self {
            learners: Seat::first(lineup.learners()).map(|seat| Learner::new(lineup, seat)).collect(),
            spare: Vec::new(),
            learner_in: std::array::from_fn(|seat| Some(seat as u8)),
            players: (0..lineup.game.seats()).filter(|_| lineup.has_agents()).map(|_| None).collect(),
        }
    }

    #[inline]
    pub fn has_agents(&self) -> bool {
        !self.players.is_empty()
    }

    /// Seats these `opponents`, and a learner wherever there is none. A player of the last game stays if it is wanted.
    pub fn fill(&mut self, lineup: &Lineup, opponents: &[Option<&Arc<Agent>>]) -> Result<(), Error> {
        let mut last: [Option<Lent>; MAX_SEATS] = Default::default();
        last.iter_mut().zip(self.players.drain(..)).for_each(|(slot, lent)| *slot = lent);
        self.players.resize_with(opponents.len(), || None);
        let mut learners = 0;
        for (seat, opponent) in Seat::first(MAX_SEATS).zip(opponents) {
            self.learner_in[seat.index()] = opponent.is_none().then_some(learners as u8);
            if opponent.is_none() {
                if self.learners.len() == learners {
                    self.learners.push(self.spare.pop().unwrap_or_else(|| Learner::new(lineup, seat)));
                }
                self.learners[learners].seat = seat;
                learners += 1;
            }
            if let Some(agent) = opponent.or(lineup.answerer.as_ref()) {
                let kept = last.iter_mut().find_map(|slot| slot.take_if(|lent| Arc::ptr_eq(&lent.agent, agent)));
                self.players[seat.index()] = Some(kept.map_or_else(|| agent.lend(), Ok)?);
            }
        }
        self.spare.extend(self.learners.drain(learners..));
        Ok(())
    }

    /// Names who is to blame. A player that has failed is replaced at the next deal.
    #[cold]
    pub fn blame(&mut self, halt: Halt) -> Error {
        match halt {
            Halt::Game(failure) => failure.into(),
            Halt::Player(Stop { seat, failure }) => {
                let mut lent = self.players[seat.index()].take().expect("only a player can fail");
                lent.player = None;
                Error::Agent { label: lent.agent.label.clone(), failure }
            }
        }
    }
}

impl Players for Seats {
    #[inline]
    fn player(&mut self, seat: Seat) -> Option<&mut dyn Player> {
        Some(self.players[seat.index()].as_mut()?.player.as_mut()?.as_mut())
    }

    #[inline]
    fn decider(&mut self, seat: Seat, table: &Table) -> Option<&mut dyn Player> {
        let player = self.players[seat.index()].as_mut()?.player.as_mut()?.as_mut();
        match self.learner_in[seat.index()] {
            Some(learner) => {
                self.learners[usize::from(learner)].catch_up(table).ok()?.needs_knowledge().then_some(player)
            }
            None => Some(player),
        }
    }
}

impl Learner {
    fn new(lineup: &Lineup, seat: Seat) -> Self {
        Self { encoder: lineup.encoder.clone(), seat, encoded: 0 }
    }

    #[inline]
    pub fn begin(&mut self) {
        self.encoder.begin(self.seat);
        self.encoded = 0;
    }

    #[inline]
    pub fn catch_up(&mut self, table: &Table) -> Result<&Encoder, MalformedEvents> {
        let records = table.events(self.seat);
        if self.encoded < records.len() {
            self.encoder.observe(&records[self.encoded..])?;
            self.encoded = records.len();
        }
        Ok(&self.encoder)
    }
}
