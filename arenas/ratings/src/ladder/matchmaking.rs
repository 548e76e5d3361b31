//! Chooses the tables that are expected to leave the fewest pairs of agents in the wrong order.
//!
//! A pair ends in the wrong order with a chance in proportion to the density of its gap at zero, times the gap's final
//! standard error. Tables are taken one at a time, each for how much it lowers the sum of those chances.

use super::{Ladder, round::expected_lead};
use crate::{
    ELO_PER_LOG,
    matrix::{Matrix, stepped},
};

const MOST_ROUNDS: u64 = 4;
/// Fewer games than this, for each agent, teach too little to be worth planning again.
const GAMES_A_ROUND: u64 = 10;
/// A round has as many tables as would seat everyone this often. A long round plays each of them many times.
const LAPS: usize = 12;
/// By how much one opponent is taken to suit an agent better than another. No number of their games averages that out.
const MATCHUP_ELO: f64 = 25.0;

impl Ladder {
    /// Splits a night's games into rounds, so that most are planned from what the first have shown.
    pub fn rounds(games: u64, agents: usize) -> Vec<u64> {
        let rounds = (games / (GAMES_A_ROUND * agents.max(1) as u64)).clamp(1, MOST_ROUNDS);
        let until = |round: u64| games * (round * (round + 1)) / (rounds * (rounds + 1));
        (0..rounds).map(|round| until(round + 1) - until(round)).collect()
    }

    /// Tables to share so many `games` equally, with at least a game for each of the `seats`. A table may be listed
    /// several times, and is smaller than `seats` if too few `may_meet`.
    ///
    /// Shuffle `field` first: everyone has one table with its neighbours there, whatever the ratings say.
    pub fn tables(
        &self,
        field: &[usize],
        may_meet: &dyn Fn(usize, usize) -> bool,
        seats: usize,
        games: u64,
    ) -> Vec<Vec<usize>> {
        let (agents, lap) = (field.len(), field.len().div_ceil(seats));
        let count = (games.div_ceil(seats as u64) as usize).clamp(lap, LAPS * lap);
        let (strengths, covariance) = self.among(field);
        let mut design = Design {
            information: Matrix::from_fn(agents, |a, b| {
                // Doubt about a gap makes an even game less sure, and an uneven one less hopeless.
                let softening = (1.0 + covariance.between(a, b) * std::f64::consts::FRAC_PI_8).sqrt();
                let (_, variance) = expected_lead((strengths[a] - strengths[b]) / softening, self.by_score);
                games as f64 / count as f64 * variance / softening / (2 * seats) as f64
            }),
            density: Matrix::from_fn(agents, |a, b| {
                let variance = covariance.between(a, b).max(f64::EPSILON);
                (-(strengths[a] - strengths[b]).powi(2) / variance / 2.0).exp() / variance.sqrt()
            }),
            planned: covariance,
            stakes: Matrix::zeros(agents),
            met: Matrix::from_fn(agents, |a, b| self.met[field[a].max(field[b])][field[a].min(field[b])]),
        };
        let filled = |mut table: Vec<usize>, worth: &dyn Fn(&[usize], usize) -> f64| {
            while table.len() < seats {
                let may_join = |&new: &usize| table.iter().all(|&old| old != new && may_meet(field[old], field[new]));
                let offers = (0..agents).filter(may_join).map(|new| (worth(&table, new), new));
                let Some((_, best)) = offers.min_by(|a, b| b.0.total_cmp(&a.0)) else { break };
                table.push(best);
            }
            table
        };

        let (mut tables, mut is_seated) = (Vec::new(), vec![false; agents]);
        for first in 0..agents {
            if !is_seated[first] {
                let table = filled(vec![first], &|_, new| f64::from(!is_seated[new]));
                table.iter().for_each(|&agent| is_seated[agent] = true);
                design.add(&table);
                tables.extend((table.len() > 1).then_some(table));
            }
        }
        let pairs = (0..agents).flat_map(|a| (0..a).map(move |b| (a, b)));
        let pairs: Vec<_> = pairs.filter(|&(a, b)| may_meet(field[a], field[b])).collect();
        for turn in 0..count.saturating_sub(tables.len()) {
            if turn % lap == 0 {
                design.weigh();
            }
            let offers = pairs.iter().map(|&(a, b)| (design.gain(a, b), [a, b]));
            let Some((_, pair)) = offers.min_by(|a, b| b.0.total_cmp(&a.0)) else { break };
            let table = filled(pair.into(), &|table, new| table.iter().map(|&old| design.gain(old, new)).sum());
            design.add(&table);
            tables.push(table);
        }
        tables.iter_mut().flatten().for_each(|agent| *agent = field[*agent]);
        tables
    }
}

/// What the tables that are chosen so far would teach. Each matrix is by pair.
struct Design {
    /// What one table tells of the gap.
    information: Matrix,
    /// The density of the gap at zero.
    density: Matrix,
    /// The covariance of the strengths, once those tables are played.
    planned: Matrix,
    /// That covariance, on both sides of what a unit of variance costs in each gap.
    stakes: Matrix,
    /// What its games have told of the gap.
    met: Matrix,
}

impl Design {
    fn weigh(&mut self) {
        let cost = |a: usize, b: usize| self.density[a][b] / self.planned.between(a, b).max(f64::EPSILON).sqrt();
        self.stakes = self.planned.around(&Matrix::of_pairs(self.planned.size(), cost));
    }

    /// A pair that has met often is worth less than the model says. See [`MATCHUP_ELO`].
    fn gain(&self, a: usize, b: usize) -> f64 {
        self.trust(a, b) * self.stakes.between(a, b)
            / (1.0 + self.met[a.max(b)][a.min(b)] * (MATCHUP_ELO / ELO_PER_LOG).powi(2)).powi(2)
    }

    /// The Kalman gain of a table's result for one pair.
    fn trust(&self, a: usize, b: usize) -> f64 {
        self.information[a][b] / (1.0 + self.information[a][b] * self.planned.between(a, b))
    }

    fn add(&mut self, table: &[usize]) {
        for (a, b) in table.iter().enumerate().flat_map(|(at, &a)| table[..at].iter().map(move |&b| (a, b))) {
            let (trust, stake) = (self.trust(a, b), self.stakes.between(a, b));
            let [moves, staked] = [&self.planned, &self.stakes].map(|matrix| stepped(&matrix[a], &matrix[b], -1.0));
            let staked = stepped(&staked, &moves, -trust * stake / 2.0);
            for row in 0..moves.len() {
                let (moved, stake) = (trust * moves[row], trust * staked[row]);
                self.planned[row].iter_mut().zip(&moves).for_each(|(cell, other)| *cell -= moved * other);
                let columns = self.stakes[row].iter_mut().zip(moves.iter().zip(&staked));
                columns.for_each(|(cell, (other, others_stake))| *cell -= moved * others_stake + stake * other);
            }
            self.met[a.max(b)][a.min(b)] += self.information[a][b];
        }
    }
}
