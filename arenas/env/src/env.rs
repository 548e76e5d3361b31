//! One table, stepped by its learners' choices.

use std::sync::{Arc, LazyLock};

use parlour_arena::{GameSeeds, take_turn};
use parlour_engine::{Action, Encoder, Ending, MAX_SEATS, Note, Seat, Seed, Table};
use parlour_host::{Failure, Player};

use crate::{Error, Lineup};

/// A deal's number holds its table's above these bits, so a table's games do not depend on the size of its batch.
const DEAL_BITS: u32 = 40;

/// One table of a [`Lineup`]. Agents move by themselves, so it always rests on a learner's turn or at the end.
///
/// A game that ends before any learner's turn still counts, or rewards would be biased. It lasts one step, in which
/// only choice 0 is open.
pub struct Env {
    table: Table,
    learners: Vec<Learner>,
    /// The member in each seat.
    seating: [u8; MAX_SEATS],
    phase: Phase,
    index: usize,
    deals: u64,
    seeds: GameSeeds,
    /// By member. Empty where no agent plays, which spares self-play all thought of them.
    players: Vec<Option<Box<dyn Player>>>,
    lineup: Arc<Lineup>,
}

struct Learner {
    encoder: Encoder,
    seat: Seat,
    /// How many bytes of the seat's records the encoder has had.
    encoded: usize,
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
        let learner = |seat| Learner { encoder: lineup.encoder.clone(), seat, encoded: 0 };
        let has_agents = lineup.agents.iter().any(Option::is_some);
        Self {
            table: lineup.game.table(seed, &[]),
            learners: Seat::first(lineup.learners).map(learner).collect(),
            seating: std::array::from_fn(|seat| seat as u8),
            phase: Phase::Undealt,
            index,
            deals: 0,
            seeds: GameSeeds::new(seed),
            players: lineup.agents.iter().filter(|_| has_agents).map(|_| None).collect(),
            lineup: Arc::clone(lineup),
        }
    }

    /// Makes the next deal the first that follows from `seed`.
    pub fn reseed(&mut self, seed: Seed) {
        (self.seeds, self.deals) = (GameSeeds::new(seed), 0);
    }

    /// Starts the next game, and plays up to a learner's turn.
    #[inline]
    pub fn deal(&mut self) -> Result<(), Error> {
        let deal = (self.index as u64) << DEAL_BITS | self.deals;
        self.deals += 1;
        self.phase = Phase::Undealt;
        if self.players.is_empty() {
            self.table.deal(self.seeds.deal(deal), &[]);
        } else {
            self.deal_with_agents(deal)?;
        }
        for learner in &mut self.learners {
            learner.encoder.begin(learner.seat);
            learner.encoded = 0;
        }
        self.advance()?;
        if self.phase == Phase::Over {
            self.phase = Phase::OverAtOnce;
        }
        Ok(())
    }

    /// Plays a learner's `choice`, and on to the next learner's turn.
    pub fn step(&mut self, choice: i64) -> Result<(), Error> {
        if let Some(learner) = self.to_act() {
            self.learners[learner].catch_up(&self.table);
        }
        self.play(choice)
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
        outcome.map_or(0.0, |outcome| self.learners[learner].encoder.reward(outcome))
    }

    /// Where `learner` sits in this game.
    pub fn seat(&self, learner: usize) -> Seat {
        self.learners[learner].seat
    }

    /// The records of all that `learner` has observed in this game.
    pub fn events(&self, learner: usize) -> &[u8] {
        if self.phase == Phase::Undealt { &[] } else { self.table.events(self.seat(learner)) }
    }

    /// Writes what `learner` knows, on its turn or not, and which choices are open to it: none, unless it is to act.
    #[inline]
    pub fn observe(&mut self, learner: usize, tensor: &mut [f32], mask: &mut [bool]) {
        if self.phase == Phase::TurnOf(learner as u8) {
            let encoder = self.learners[learner].catch_up(&self.table);
            encoder.fill(tensor);
            encoder.mask(self.table.legal(), mask);
        } else {
            self.look_on(learner, tensor);
            mask.fill(false);
            mask[0] = self.to_act() == Some(learner);
        }
    }

    /// Writes what `learner` knows while it has nothing to decide.
    #[cold]
    pub(crate) fn look_on(&mut self, learner: usize, tensor: &mut [f32]) {
        match self.phase {
            Phase::Undealt => tensor.fill(0.0),
            _ => self.learners[learner].catch_up(&self.table).fill(tensor),
        }
    }

    /// As [`step`](Self::step), once the learner has observed this turn.
    #[inline]
    pub(crate) fn play(&mut self, choice: i64) -> Result<(), Error> {
        static NO_NOTE: LazyLock<Note> = LazyLock::new(Note::default);
        if let Phase::TurnOf(learner) = self.phase
            && let Ok(choice) = usize::try_from(choice)
            && let Some(action) = self.learners[usize::from(learner)].encoder.action(choice)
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

    #[inline]
    fn advance(&mut self) -> Result<(), Error> {
        if !self.players.is_empty() {
            self.phase = Phase::Undealt;
            self.let_agents_play()?;
        }
        self.phase = self.table.to_act().map_or(Phase::Over, |seat| Phase::TurnOf(self.seating[seat.index()]));
        Ok(())
    }

    #[inline(never)]
    fn deal_with_agents(&mut self, deal: u64) -> Result<(), Error> {
        let (lineup, seeds) = (&self.lineup, self.seeds);
        self.seating = std::array::from_fn(|seat| seat as u8);
        let seating = &mut self.seating[..self.table.seats()];
        match lineup.seat {
            Some(seat) => seating[..=seat].rotate_left(1),
            None if lineup.learners < seating.len() => seeds.schedule(deal).stream().shuffle(seating),
            None => {}
        }
        let mut handicaps = [None; MAX_SEATS];
        for (seat, &member) in Seat::first(MAX_SEATS).zip(&*seating) {
            match (self.learners.get_mut(usize::from(member)), &lineup.agents[usize::from(member)]) {
                (Some(learner), _) => learner.seat = seat,
                (None, agent) => handicaps[seat.index()] = agent.as_ref().and_then(|agent| agent.entry.handicap),
            }
        }
        self.table.deal(seeds.deal(deal), &handicaps);
        Seat::first(self.table.seats())
            .try_for_each(|seat| self.ask(seat, |player, _| player.begin(seat, seeds.agent(deal, 0, seat))))
    }

    #[inline(never)]
    fn let_agents_play(&mut self) -> Result<(), Error> {
        let mut note = Note::default();
        while let Some(seat) = self.table.to_act() {
            let member = usize::from(self.seating[seat.index()]);
            if let Some(learner) = self.learners.get_mut(member)
                && !(self.players[member].is_some() && learner.catch_up(&self.table).needs_knowledge())
            {
                return Ok(());
            }
            self.ask(seat, |player, table| take_turn(table, player, &mut note, &mut ()))?;
        }
        let Some(&outcome) = self.table.outcome() else { return Ok(()) };
        Seat::first(self.table.seats())
            .try_for_each(|seat| self.ask(seat, |player, table| player.end(table.take_unread(seat), &outcome)))
    }

    /// Makes a `request` of the agent in `seat`, if there is one. A player that fails is replaced at the next deal.
    fn ask(
        &mut self,
        seat: Seat,
        request: impl FnOnce(&mut dyn Player, &mut Table) -> Result<(), Failure>,
    ) -> Result<(), Error> {
        let member = usize::from(self.seating[seat.index()]);
        let Some(agent) = &self.lineup.agents[member] else { return Ok(()) };
        let blame = |failure| Error::Agent { label: agent.entry.label.clone(), failure };
        let mut player = self.players[member].take().map_or_else(|| agent.factory.player(), Ok).map_err(blame)?;
        request(player.as_mut(), &mut self.table).map_err(blame)?;
        self.players[member] = Some(player);
        Ok(())
    }
}

impl Learner {
    #[inline]
    fn catch_up(&mut self, table: &Table) -> &Encoder {
        let records = table.events(self.seat);
        if self.encoded < records.len() {
            self.encoder.observe(&records[self.encoded..]).expect("a table writes whole records");
            self.encoded = records.len();
        }
        &self.encoder
    }
}
