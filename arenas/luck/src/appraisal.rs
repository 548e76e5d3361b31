//! What each position is worth, and the luck of one game.
//!
//! A position is known by all that the seats together have seen and done. A game that deals every card at once, from a
//! seed, then meets the same positions as one that lists each draw.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::{HashMap, quality::FixedState};
use parlour_core::{AnyGame, Ending, MAX_SEATS, Next, Outcome, PlayedFor, Seat, Table, Walk, Weights, mix};
use parlour_solver::Policy;
use parlour_tree::{Error, Tree, payoff, play, root};

/// A number for each seat.
type BySeat = [f64; MAX_SEATS];

/// What each seat expects at each decision of a game, when all play one policy from there.
pub struct Appraisal {
    seats: usize,
    played_for: PlayedFor,
    at_start: BySeat,
    positions: HashMap<u64, Position>,
    /// For each position: each seat's value, then the same after each legal action. All are times its `chance`.
    sums: Vec<f64>,
}

struct Position {
    start: usize,
    /// Of the draws that lead to it, in all.
    chance: f64,
}

/// A game met a position that its listed chance does not lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unlisted;

impl Appraisal {
    /// The values of `game` under `policy`, unless it is too large for `memory_mib`.
    pub fn new(game: &AnyGame, policy: &Policy, memory_mib: u64) -> Result<Self, Error> {
        // Listing refuses whatever game could not be walked here.
        Tree::list(game, memory_mib)?;
        let (seats, played_for, positions, sums) = (game.seats(), game.played_for(), HashMap::default(), Vec::new());
        let mut appraisal = Self { seats, played_for, at_start: BySeat::default(), positions, sums };
        appraisal.at_start = appraisal.visit(&root(game)?, policy, 0, 1.0)?;
        Ok(appraisal)
    }

    /// A ledger for a game that is about to begin.
    pub fn ledger(&self) -> Ledger<'_> {
        Ledger { appraisal: self, past: 0, expected: self.at_start, luck: BySeat::default() }
    }

    fn visit(&mut self, walk: &Walk, policy: &Policy, past: u64, chance: f64) -> Result<BySeat, Error> {
        walk.check()?;
        let mut value = BySeat::default();
        match walk.next() {
            Next::Over(outcome) => value = self.payoffs(&outcome),
            Next::Chance(odds) => {
                for (outcome, probability) in odds.outcomes() {
                    let mut next = Box::new(walk.clone());
                    next.draw(outcome);
                    add(&mut value, probability, &self.visit(&next, policy, past, chance * probability)?);
                }
            }
            Next::Seat(seat) => {
                let (table, seats) = (walk.table(), self.seats);
                let (key, legal) = (key(past, table), table.legal());
                let position = self.positions.entry(key).or_insert(Position { start: self.sums.len(), chance: 0.0 });
                position.chance += chance;
                let start = position.start;
                self.sums.resize(self.sums.len().max(start + (1 + legal.count()) * seats), 0.0);
                let known = policy.probabilities(seat, table.events(seat), legal);
                for (at, action) in legal.iter().enumerate() {
                    let mut next = Box::new(walk.clone());
                    play(&mut next, action);
                    let after = self.visit(&next, policy, after(key, action), chance)?;
                    add(&mut self.sums[start + (1 + at) * seats..][..seats], chance, &after);
                    add(&mut value, known.map_or(1.0 / legal.count() as f64, |known| known[at]), &after);
                }
                add(&mut self.sums[start..][..seats], chance, &value);
            }
        }
        Ok(value)
    }

    fn payoffs(&self, outcome: &Outcome) -> BySeat {
        let mut payoffs = BySeat::default();
        Seat::first(self.seats).for_each(|seat| payoffs[seat.index()] = payoff(self.played_for, outcome, seat));
        payoffs
    }

    /// Row 0 is the position's own values, and row `1 + n` those after its action `n`.
    fn row(&self, position: &Position, row: usize) -> BySeat {
        let mut values = BySeat::default();
        add(&mut values, 1.0 / position.chance, &self.sums[position.start + row * self.seats..][..self.seats]);
        values
    }
}

/// The luck that each seat has had so far in one game.
pub struct Ledger<'a> {
    appraisal: &'a Appraisal,
    /// A hash of the positions and actions so far.
    past: u64,
    /// What each seat expected after the last action.
    expected: BySeat,
    luck: BySeat,
}

impl Ledger<'_> {
    /// Counts the draws that led to `table`, and the legal `action` that is about to be played there. That is luck
    /// only if it was drawn with the probabilities `noted`, which must come from an agent that is trusted. It says
    /// whether they were a whole distribution, and so were used.
    pub fn decide(&mut self, table: &Table, action: u32, noted: Option<&Weights>) -> Result<bool, Unlisted> {
        let (appraisal, key, legal) = (self.appraisal, key(self.past, table), table.legal());
        let position = appraisal.positions.get(&key).ok_or(Unlisted)?;
        self.arrive(&appraisal.row(position, 0));
        let taken = legal.iter().position(|other| other == action).ok_or(Unlisted)?;
        (self.past, self.expected) = (after(key, action), appraisal.row(position, 1 + taken));

        let probabilities = legal.iter().map(|action| noted.map_or(0.0, |noted| f64::from(noted.get(action))));
        let total: f64 = probabilities.clone().sum();
        let is_whole = (total - 1.0).abs() < 1e-3 && probabilities.clone().all(|probability| probability >= 0.0);
        if is_whole {
            add(&mut self.luck, 1.0, &self.expected);
            for (at, probability) in probabilities.enumerate() {
                add(&mut self.luck, -probability / total, &appraisal.row(position, 1 + at));
            }
        }
        Ok(is_whole)
    }

    /// Each seat's luck in the game that has ended at `table`.
    pub fn close(mut self, table: &Table) -> BySeat {
        let appraisal = self.appraisal;
        match table.outcome().filter(|outcome| !matches!(outcome.ending, Ending::Forfeited(_))) {
            Some(outcome) => self.arrive(&appraisal.payoffs(outcome)),
            // The offender may have seen the last draw first, so leaving that out would be a bias.
            None => {
                if let Some(position) = appraisal.positions.get(&key(self.past, table)) {
                    self.arrive(&appraisal.row(position, 0));
                }
            }
        }
        self.luck
    }

    fn arrive(&mut self, values: &BySeat) {
        add(&mut self.luck, 1.0, values);
        add(&mut self.luck, -1.0, &self.expected);
    }
}

fn key(past: u64, table: &Table) -> u64 {
    let mut hasher = FixedState::with_seed(0).build_hasher();
    past.hash(&mut hasher);
    Seat::first(table.seats()).for_each(|seat| table.events(seat).hash(&mut hasher));
    hasher.finish()
}

fn after(key: u64, action: u32) -> u64 {
    mix(key ^ mix(action.into()))
}

fn add(sums: &mut [f64], weight: f64, values: &[f64]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
}
