//! A game's own figures. The game counts, and arenas add up and divide without knowing what is counted.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// A ratio of two of a game's counters, or a counter's mean over games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statistic {
    /// Its key in JSON.
    pub name: String,
    /// One line on what it measures.
    pub about: String,
    /// The counter above the line.
    pub counter: usize,
    /// The counter below the line, or `None` for games.
    pub per: Option<usize>,
    /// Whether it earns a column in a leaderboard.
    pub headline: bool,
}

impl Statistic {
    /// `counter` over `per`.
    pub fn ratio(name: &str, counter: usize, per: usize, about: &str) -> Self {
        Self { per: Some(per), ..Self::per_game(name, counter, about) }
    }

    /// The mean of `counter` over games.
    pub fn per_game(name: &str, counter: usize, about: &str) -> Self {
        Self { name: name.into(), about: about.into(), counter, per: None, headline: false }
    }

    /// Gives it a column in leaderboards.
    pub fn headline(self) -> Self {
        Self { headline: true, ..self }
    }

    /// Its value from counters summed over `games`; `None` where nothing was counted.
    pub fn value(&self, sums: &[i64], games: u64) -> Option<f64> {
        let below = match self.per {
            Some(per) => *sums.get(per)? as f64,
            None => games as f64,
        };
        let above = *sums.get(self.counter)? as f64;
        (below > 0.0).then_some(above / below)
    }

    /// How many counters a seat needs for these statistics.
    pub fn counters(statistics: &[Self]) -> usize {
        statistics.iter().map(|statistic| statistic.counter.max(statistic.per.unwrap_or(0)) + 1).max().unwrap_or(0)
    }
}

/// One game's counters, for each seat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    counters: usize,
    counts: Vec<i32>,
}

impl Tally {
    /// All zero.
    pub fn new(seats: usize, counters: usize) -> Self {
        Self { counters, counts: vec![0; seats * counters] }
    }

    /// Adds to a counter. One that no statistic uses is not kept.
    #[inline]
    pub fn add(&mut self, seat: Seat, counter: usize, amount: i32) {
        if counter < self.counters {
            self.counts[seat.index() * self.counters + counter] += amount;
        }
    }

    /// Every counter of seat 0, then of seat 1, and so on.
    #[inline]
    pub fn counts(&self) -> &[i32] {
        &self.counts
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.counts.fill(0);
    }
}
