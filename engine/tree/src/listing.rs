//! One walk through the whole of a game, which leaves it in sequence form.

use parlour_core::{AnyGame, Next, Outcome, Seat, Walk};

use crate::{Choice, Error, MIB, Size, States, Trail, check_depth, name, payoff, play, root, size};

/// Choices and terminal histories are numbered in 32 bits, which is enough for any game that fits in this.
const MOST_BYTES: u64 = 200 << 30;

/// A listed game.
#[derive(Clone, Debug)]
pub struct Tree {
    states: States,
    seats: usize,
    histories: u64,
    /// For each terminal history, each seat's last choice.
    trails: Vec<Choice>,
    /// Beside those, each seat's payoff times the probability of the history's draws.
    stakes: Vec<f64>,
    sums: Sums,
}

/// The least and the greatest sum of the payoffs of one game.
#[derive(Clone, Copy, Debug)]
pub struct Sums(f64, f64);

impl Default for Sums {
    fn default() -> Self {
        Self(f64::INFINITY, f64::NEG_INFINITY)
    }
}

impl Sums {
    /// Counts one more game.
    #[inline]
    pub fn add(&mut self, sum: f64) {
        *self = Self(self.0.min(sum), self.1.max(sum));
    }

    /// Whether what one seat wins, the others have always lost.
    pub fn are_constant(self) -> bool {
        self.1 - self.0 < 1e-9
    }
}

impl Tree {
    /// Lists `game`, unless that and solving it would take over `memory_mib`.
    pub fn list(game: &AnyGame, memory_mib: u64) -> Result<Self, Error> {
        let (estimate, allowed) = (size::estimate(game)?, memory_mib.saturating_mul(MIB).min(MOST_BYTES));
        let tree = Self {
            states: States::default(),
            seats: game.seats(),
            histories: 0,
            trails: Vec::new(),
            stakes: Vec::new(),
            sums: Sums::default(),
        };
        let mut lister = Lister { game, tree, allowed, estimate };
        if estimate.bytes > allowed as f64 {
            return Err(lister.too_large());
        }
        lister.visit(&mut root(game)?, &Trail::START, 1.0, 0)?;
        Ok(lister.tree)
    }

    /// Every information state.
    #[inline]
    pub fn states(&self) -> &States {
        &self.states
    }

    /// How many play.
    #[inline]
    pub fn seats(&self) -> usize {
        self.seats
    }

    /// How many histories it has, those of chance and the terminal ones included.
    pub fn histories(&self) -> u64 {
        self.histories
    }

    /// Whether the payoffs always have the same sum.
    pub fn is_constant_sum(&self) -> bool {
        self.sums.are_constant()
    }

    /// For each terminal history, by seat: the last choice, and the payoff times the probability of the draws.
    #[inline]
    pub fn terminals(&self) -> impl ExactSizeIterator<Item = (&[Choice], &[f64])> {
        self.trails.chunks_exact(self.seats).zip(self.stakes.chunks_exact(self.seats))
    }

    fn bytes(&self) -> u64 {
        self.states.bytes() + (self.trails.len() / self.seats) as u64 * size::terminal_bytes(self.seats)
    }
}

struct Lister<'a> {
    game: &'a AnyGame,
    tree: Tree,
    allowed: u64,
    estimate: Size,
}

impl Lister<'_> {
    /// Lists all that follows `walk`, which it uses up.
    fn visit(&mut self, walk: &mut Walk, trail: &Trail, chance: f64, depth: usize) -> Result<(), Error> {
        check_depth(self.game, depth)?;
        self.tree.histories += 1;
        if self.tree.histories.is_multiple_of(1024) && self.tree.bytes() > self.allowed {
            return Err(self.too_large());
        }
        match walk.next() {
            Next::Over(outcome) => {
                walk.check()?;
                self.end(&outcome, trail, chance);
            }
            Next::Chance(odds) => {
                for (outcome, probability) in odds.outcomes() {
                    let mut next = walk.clone();
                    next.draw(outcome);
                    self.visit(&mut next, trail, chance * probability, depth + 1)?;
                }
            }
            Next::Seat(seat) => {
                let choices = self.tree.states.meet(self.game, walk.table(), seat, trail)?.choices();
                for choice in choices.clone() {
                    let mut copy = (choice + 1 < choices.end).then(|| walk.clone());
                    let next = copy.as_mut().unwrap_or(walk);
                    play(next, self.tree.states.action(choice));
                    self.visit(next, &trail.after(seat, choice), chance, depth + 1)?;
                }
            }
        }
        Ok(())
    }

    fn end(&mut self, outcome: &Outcome, trail: &Trail, chance: f64) {
        let (tree, mut sum) = (&mut self.tree, 0.0);
        for seat in Seat::first(tree.seats) {
            let payoff = payoff(self.game.played_for(), outcome, seat);
            tree.trails.push(trail.0[seat.index()]);
            tree.stakes.push(payoff * chance);
            sum += payoff;
        }
        tree.sums.add(sum);
    }

    #[cold]
    fn too_large(&self) -> Error {
        let (listed, mut size) = (self.tree.histories as f64, self.estimate);
        size.bytes = size.bytes.max(self.tree.bytes() as f64);
        if listed > size.histories {
            (size.histories, size.is_lower_bound) = (listed, true);
        }
        Error::TooLarge { game: name(self.game), size, allowed_mib: self.allowed / MIB }
    }
}
