//! Information states, found by a seat's event records, and the numbering of their choices.

use std::{hash::BuildHasher, ops::Range};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use parlour_core::{AnyGame, Legal, MAX_SEATS, Seat, Table};

use crate::{Error, name};

/// One action of one state. The first [`MAX_SEATS`] numbers stand for each seat's having chosen nothing yet.
pub type Choice = u32;

/// The last choice of each seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trail(pub [Choice; MAX_SEATS]);

impl Trail {
    /// Before anyone has acted.
    pub const START: Self = Self([0, 1, 2, 3, 4, 5, 6, 7]);

    /// This trail, once `seat` has made `choice`.
    #[inline]
    pub fn after(mut self, seat: Seat, choice: usize) -> Self {
        self.0[seat.index()] = choice as Choice;
        self
    }
}

/// All that a seat knows when it must act.
#[derive(Clone, Copy, Debug)]
pub struct State {
    /// Who acts.
    pub seat: Seat,
    /// That seat's last choice.
    pub parent: Choice,
    first: Choice,
    count: u16,
    free_text: bool,
    records_start: usize,
    records_end: usize,
}

impl State {
    /// Its choices, in the order of their actions.
    #[inline]
    pub fn choices(&self) -> Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.count)
    }
}

/// The states that have been met, in that order, so that each comes after the one that leads to it.
#[derive(Clone, Debug)]
pub struct States {
    list: Vec<State>,
    index: HashTable<u32>,
    records: Vec<u8>,
    /// By choice.
    actions: Vec<u16>,
}

impl Default for States {
    fn default() -> Self {
        Self { list: Vec::new(), index: HashTable::new(), records: Vec::new(), actions: vec![0; MAX_SEATS] }
    }
}

impl States {
    /// Every state.
    #[inline]
    pub fn all(&self) -> &[State] {
        &self.list
    }

    /// The length of a slice that has something for each [`Choice`].
    #[inline]
    pub fn choices(&self) -> usize {
        self.actions.len()
    }

    /// The records of the seat's events.
    #[inline]
    pub fn records(&self, state: &State) -> &[u8] {
        &self.records[state.records_start..state.records_end]
    }

    /// The legal actions, in rising order.
    #[inline]
    pub fn actions(&self, state: &State) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.actions[state.choices()].iter().map(|&action| action.into())
    }

    /// What the seat may do.
    pub fn legal(&self, state: &State) -> Legal {
        Legal { free_text: state.free_text, ..self.actions(state).collect() }
    }

    /// The action of a choice.
    #[inline]
    pub fn action(&self, choice: usize) -> u32 {
        self.actions[choice].into()
    }

    /// The state at which `choice` is made, unless it stands for none.
    pub fn before(&self, choice: Choice) -> Option<&State> {
        self.list[..self.list.partition_point(|state| state.first <= choice)].last()
    }

    /// The state of `seat` after these event `records`.
    #[inline]
    pub fn find(&self, seat: Seat, records: &[u8]) -> Option<&State> {
        let state = |&at: &u32| &self.list[at as usize];
        self.index
            .find(hash(seat, records), |at| state(at).seat == seat && self.records(state(at)) == records)
            .map(state)
    }

    /// Adds a state that is not here yet.
    pub fn add(&mut self, seat: Seat, records: &[u8], parent: Choice, legal: &Legal) -> State {
        let (first, records_start) = (self.actions.len(), self.records.len());
        self.actions.extend(legal.iter().map(|action| action as u16));
        self.records.extend_from_slice(records);
        let (count, records_end) = ((self.actions.len() - first) as u16, self.records.len());
        let state = State {
            seat,
            parent,
            first: first as Choice,
            count,
            free_text: legal.free_text,
            records_start,
            records_end,
        };
        self.index.insert_unique(hash(seat, records), self.list.len() as u32, |&at| {
            let old = &self.list[at as usize];
            hash(old.seat, &self.records[old.records_start..old.records_end])
        });
        self.list.push(state);
        state
    }

    /// The state of `seat`, whose turn it is at `table`. It is added if it is new, and refused if it is ambiguous.
    #[inline]
    pub fn meet(&mut self, game: &AnyGame, table: &Table, seat: Seat, trail: &Trail) -> Result<State, Error> {
        let (records, parent) = (table.events(seat), trail.0[seat.index()]);
        match self.find(seat, records) {
            None => Ok(self.add(seat, records, parent, table.legal())),
            Some(state) if state.parent != parent => {
                Err(Error::ImperfectRecall { game: name(game), seat, events: in_words(game, records) })
            }
            Some(state) if !self.actions(state).eq(table.legal().iter()) => {
                Err(Error::HiddenActions { game: name(game), seat, events: in_words(game, records) })
            }
            Some(state) => Ok(*state),
        }
    }

    /// The policy that plays each choice in proportion to its weight, and evenly where a state has no weight.
    pub fn normalise(&self, mut weights: Vec<f64>) -> Vec<f64> {
        for state in &self.list {
            let weights = &mut weights[state.choices()];
            match weights.iter().sum() {
                0.0 => weights.fill(1.0 / f64::from(state.count)),
                total => weights.iter_mut().for_each(|weight| *weight /= total),
            }
        }
        weights
    }

    /// The policy that plays every legal action as readily as another.
    pub fn uniform(&self) -> Vec<f64> {
        self.normalise(vec![0.0; self.choices()])
    }

    /// The memory that these states take at the most while they are solved and written out.
    #[inline]
    pub fn bytes(&self) -> u64 {
        (self.list.len() * 240 + self.records.len() * 5 + self.actions.len() * 150) as u64
    }
}

#[inline]
fn hash(seat: Seat, records: &[u8]) -> u64 {
    FixedState::with_seed(seat.index() as u64).hash_one(records)
}

#[cold]
fn in_words(game: &AnyGame, records: &[u8]) -> String {
    if records.is_empty() {
        return "none".to_owned();
    }
    game.kind().events_text(records).map_or_else(|malformed| malformed.to_string(), |events| events.join("; "))
}
