//! One table, stepped by its learners' choices.

use std::sync::{Arc, LazyLock};

use parlour_arena::{Driver, GameSeeds, OnFault};
use parlour_engine::{Action, Ending, MAX_SEATS, Note, Seat, Seed, Table};

use crate::{
    Agent, Error, Lineup,
    seats::{Learner, Seats},
};

/// A deal's number holds its table's above these bits, so a table's games do not depend on the size of its batch.
const DEAL_BITS: u32 = 40;

/// One table of a [`Lineup`]. Agents move by themselves, so it always rests on a learner's turn or at the end.
///
/// An agent's fault says nothing of the learner, so that game is abandoned, and nobody is rewarded.
pub struct Env {
    table: Table,
    seats: Seats,
    phase: Phase,
    index: usize,
    deals: u64,
    seeds: GameSeeds,
    lineup: Arc<Lineup>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Undealt,
    TurnOf(u8),
    OverAtOnce,
    Over,
}

impl Env {
    /// Table number `index` of those that follow from `seed`. Nothing is dealt yet.
    pub fn new(lineup: &Arc<Lineup>, seed: Seed, index: usize) -> Self {
        Self {
            table: lineup.game.table(seed, &[]),
            seats: Seats::new(lineup),
            phase: Phase::Undealt,
            index,
            deals: 0,
            seeds: GameSeeds::new(seed),
            lineup: Arc::clone(lineup),
        }
    }

    /// Makes the next deal the first that follows from `seed`.
    pub fn reseed(&mut self, seed: Seed) {
        (self.seeds, self.deals) = (GameSeeds::new(seed), 0);
    }

    /// Starts the line-up's next game, and plays up to a learner's turn.
    ///
    /// A game that ends before that still counts, or rewards would be biased. It lasts one step, in which only choice 0
    /// is open.
    #[inline(always)]
    pub fn deal(&mut self) -> Result<(), Error> {
        let deal = (self.index as u64) << DEAL_BITS | self.deals;
        self.deals += 1;
        if self.seats.has_agents() {
            let lineup = Arc::clone(&self.lineup);
            self.deal_among(deal, &lineup.seating(self.seeds, deal)[..self.table.seats()])?;
        } else {
            self.table.deal(self.seeds.deal(deal), &[]);
            self.seats.learners.iter_mut().for_each(Learner::begin);
            self.advance()?;
        }
        if self.phase == Phase::Over {
            self.phase = Phase::OverAtOnce;
        }
        Ok(())
    }

    /// Starts the game with this `number`, and plays up to a learner's turn or the end. `opponents` are by seat, and
    /// each seat without one has a learner.
    #[inline(never)]
    pub fn deal_among(&mut self, number: u64, opponents: &[Option<&Arc<Agent>>]) -> Result<(), Error> {
        assert_eq!(opponents.len(), self.table.seats(), "every seat needs an opponent or a learner");
        self.phase = Phase::Undealt;
        self.seats.fill(&self.lineup, opponents)?;
        self.seats.learners.iter_mut().for_each(Learner::begin);
        let handicaps: [_; MAX_SEATS] = std::array::from_fn(|seat| (*opponents.get(seat)?)?.handicap);
        let seeds = self.seeds;
        self.table.deal(seeds.deal(number), &handicaps);
        let begun =
            Driver::new(&mut self.table, &mut self.seats, OnFault::Abandon).begin(|seat| seeds.agent(number, 0, seat));
        begun.map_err(|halt| self.seats.blame(halt))?;
        self.advance()
    }

    /// Plays a learner's `choice`, and on to the next learner's turn.
    pub fn step(&mut self, choice: i64) -> Result<(), Error> {
        if let Some(learner) = self.to_act() {
            self.seats.learners[learner].catch_up(&self.table).map_err(|_| self.lineup.broken_encoding())?;
        }
        self.play(choice)
    }

    /// How many learners play in this game. They are numbered in seat order.
    pub fn learners(&self) -> usize {
        self.seats.learners.len()
    }

    /// The learner whose turn it is.
    #[inline]
    pub fn to_act(&self) -> Option<usize> {
        match self.phase {
            Phase::TurnOf(learner) => Some(learner.into()),
            Phase::OverAtOnce => Some(0),
            Phase::Undealt | Phase::Over => None,
        }
    }

    /// How the game ended, if it has.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        self.table.outcome().filter(|_| self.phase == Phase::Over).map(|outcome| outcome.ending)
    }

    /// What the game's end is worth to `learner`, or 0 before it.
    #[inline]
    pub fn reward(&self, learner: usize) -> f32 {
        let outcome = self.table.outcome().filter(|_| self.phase == Phase::Over);
        outcome.map_or(0.0, |outcome| self.seats.learners[learner].encoder.reward(outcome))
    }

    /// Where `learner` sits in this game.
    pub fn seat(&self, learner: usize) -> Seat {
        self.seats.learners[learner].seat
    }

    /// The records of all that `learner` has observed in this game.
    pub fn events(&self, learner: usize) -> &[u8] {
        if self.phase == Phase::Undealt { &[] } else { self.table.events(self.seat(learner)) }
    }

    /// Writes what `learner` knows, on its turn or not, and which choices are open to it: none, unless it is to act.
    #[inline(always)]
    pub fn observe(&mut self, learner: usize, tensor: &mut [f32], mask: &mut [bool]) -> Result<(), Error> {
        if self.phase == Phase::TurnOf(learner as u8) {
            let Ok(encoder) = self.seats.learners[learner].catch_up(&self.table) else {
                return Err(self.lineup.broken_encoding());
            };
            encoder.fill(tensor);
            encoder.mask(self.table.legal(), mask);
            // Stopping at the first open choice would be a branch that hangs on the play.
            let has_choice = mask.iter().fold(false, |any, &open| any | open);
            return if has_choice { Ok(()) } else { Err(self.lineup.broken_encoding()) };
        }
        mask.fill(false);
        mask[0] = self.to_act() == Some(learner);
        self.look_on(learner, tensor)
    }

    /// Writes what `learner` knows while it has nothing to decide.
    #[cold]
    pub fn look_on(&mut self, learner: usize, tensor: &mut [f32]) -> Result<(), Error> {
        if self.phase == Phase::Undealt {
            tensor.fill(0.0);
            return Ok(());
        }
        let encoder = self.seats.learners[learner].catch_up(&self.table);
        encoder.map(|encoder| encoder.fill(tensor)).map_err(|_| self.lineup.broken_encoding())
    }

    /// As [`step`](Self::step), once the learner has observed this turn.
    #[inline(always)]
    pub(crate) fn play(&mut self, choice: i64) -> Result<(), Error> {
        static NO_NOTE: LazyLock<Note> = LazyLock::new(Note::default);
        if let Phase::TurnOf(learner) = self.phase
            && let Ok(choice) = usize::try_from(choice)
            && let Some(action) = self.seats.learners[usize::from(learner)].encoder.action(choice)
            && self.table.play(Action::new(action), &NO_NOTE).is_ok()
        {
            self.advance()
        } else if self.phase == Phase::OverAtOnce && choice == 0 {
            self.phase = Phase::Over;
            Ok(())
        } else {
            Err(self.refusal(choice))
        }
    }

    pub(crate) fn abandon(&mut self) {
        self.phase = Phase::Undealt;
    }

    #[cold]
    pub(crate) fn refusal(&self, choice: i64) -> Error {
        self.to_act().map_or(Error::NotInPlay, |_| Error::Illegal { table: self.index, choice })
    }

    #[inline(always)]
    fn advance(&mut self) -> Result<(), Error> {
        self.phase = Phase::Undealt;
        if self.seats.has_agents() {
            self.let_agents_play()?;
        }
        self.phase = match self.table.to_act().and_then(|seat| self.seats.learner_in[seat.index()]) {
            Some(learner) => Phase::TurnOf(learner),
            None => self.table.check().map(|()| Phase::Over)?,
        };
        Ok(())
    }

    #[inline(never)]
    fn let_agents_play(&mut self) -> Result<(), Error> {
        let played = Driver::new(&mut self.table, &mut self.seats, OnFault::Abandon).advance(&mut ());
        played.map_err(|halt| self.seats.blame(halt))
    }
}
