//! The chances at one stage of a ranking.

use super::{Choice, Likelihood, subsets::SubsetSums};
use crate::information::Information;

/// With more seats left, the chance that two are chosen together is approximated. That shapes the steps of a fit and,
/// slightly, its intervals, but not where it ends.
const MOST_SEATS_FOR_EXACT_PAIRS: usize = 16;

/// Works out one stage after another at a fixed point, in buffers that it keeps.
///
/// Sums over all sets of a size are elementary symmetric polynomials, so no set is ever listed.
pub struct Stage<'a> {
    choices: &'a [Vec<Choice>],
    /// Each choice's tie parameter, laid out as `choices` is.
    weights: Vec<Vec<f64>>,
    /// By `k`: the `k`th root of each agent's strength.
    roots: Vec<Vec<f64>>,
    /// The weight of everything that can be chosen.
    total: f64,
    /// The expected statistic of each seat, and then of each free tie parameter.
    pub means: Vec<(usize, f64)>,
    /// By choice and seat: the weight of the sets that hold the seat, over the size of a set.
    shares: Vec<f64>,
    sums: SubsetSums,
    /// By later and earlier seat, where pairs are approximated.
    pairs: Vec<f64>,
}

impl<'a> Stage<'a> {
    pub fn new(likelihood: &'a Likelihood, point: &[f64]) -> Self {
        let choices = &likelihood.choices;
        let largest = choices.iter().flatten().map(|choice| choice.tied).max().unwrap_or(0);
        let root = |tied: usize| point[..likelihood.agents].iter().map(|log| (log / tied as f64).exp()).collect();
        Self {
            choices,
            weights: choices
                .iter()
                .map(|choices| choices.iter().map(|choice| choice.weight(point)).collect())
                .collect(),
            roots: (0..=largest).map(root).collect(),
            total: 0.0,
            means: Vec::new(),
            shares: Vec::new(),
            sums: SubsetSums::default(),
            pairs: Vec::new(),
        }
    }

    /// Finds the means, and returns the total weight.
    pub fn weigh(&mut self, field: &[u16]) -> f64 {
        self.total = 0.0;
        self.shares.clear();
        self.means.clear();
        self.means.extend(field.iter().map(|&agent| (usize::from(agent), 0.0)));
        for (choice, weight) in self.choices[field.len()].iter().zip(&self.weights[field.len()]) {
            let roots = field.iter().map(|&agent| self.roots[choice.tied][usize::from(agent)]);
            let first = self.shares.len();
            if choice.tied == 1 {
                self.shares.extend(roots);
            } else {
                self.sums.load(roots, choice.tied);
                self.sums.holding_each(|sum| self.shares.push(sum * weight / choice.tied as f64));
            }
            self.means.iter_mut().zip(&self.shares[first..]).for_each(|((_, mean), share)| *mean += share);
            let of_this_size: f64 = self.shares[first..].iter().sum();
            self.means.extend(choice.parameter.map(|parameter| (parameter, of_this_size)));
            self.total += of_this_size;
        }
        let scale = self.total.recip();
        self.means.iter_mut().for_each(|(_, mean)| *mean *= scale);
        self.total
    }

    /// Adds `count` times the covariance of the statistics of the stage that was last weighed.
    pub fn add_covariance(&mut self, field: &[u16], count: f64, information: &mut Information) {
        // Two seats of one agent meet on the diagonal, which stands for both triangles.
        let both_ways = |row: usize, column: usize| if row == column { 2.0 } else { 1.0 };
        for (at, &(row, mean)) in self.means.iter().enumerate() {
            let scaled = -count * mean;
            information.add(row, row, scaled * mean);
            let earlier = self.means[..at].iter();
            information
                .add_to_row(row, earlier.map(|&(column, other)| (column, both_ways(row, column) * scaled * other)));
        }
        let (scale, is_exact) = (count / self.total, field.len() <= MOST_SEATS_FOR_EXACT_PAIRS);
        self.pairs.clear();
        let choices = self.choices[field.len()].iter().zip(&self.weights[field.len()]);
        for ((choice, weight), shares) in choices.zip(self.shares.chunks(field.len())) {
            let portion = (choice.tied as f64).recip();
            for (agent, share) in field.iter().map(|&agent| usize::from(agent)).zip(shares) {
                information.add(agent, agent, scale * share * portion);
                if let Some(parameter) = choice.parameter {
                    information.add_to_row(parameter, [(agent, scale * share), (parameter, scale * share)]);
                }
            }
            if choice.tied > 1 && is_exact {
                self.sums.load(field.iter().map(|&agent| self.roots[choice.tied][usize::from(agent)]), choice.tied);
                self.sums.holding_each_pair(|earlier, later, sum| {
                    let (row, column) = (usize::from(field[later]), usize::from(field[earlier]));
                    information.add(row, column, both_ways(row, column) * scale * weight * sum * portion * portion);
                });
            } else if choice.tied > 1 {
                approximate_pairs(shares, choice.tied, &mut self.pairs);
            }
        }
        for (later, sums) in self.pairs.chunks(field.len()).enumerate() {
            let row = usize::from(field[later]);
            let earlier = field[..later].iter().map(|&agent| usize::from(agent)).zip(sums);
            information.add_to_row(row, earlier.map(|(column, sum)| (column, both_ways(row, column) * scale * sum)));
            information.add(row, row, scale * sums[later]);
        }
    }
}

/// Adds, for each two seats, the weight of the sets of `tied` that hold both, over the square of `tied`. It is Hájek's
/// approximation for a sample of fixed size, and the diagonal takes what keeps each row's sum exact.
fn approximate_pairs(shares: &[f64], tied: usize, pairs: &mut Vec<f64>) {
    let (seats, tied, weight) = (shares.len(), tied as f64, shares.iter().sum::<f64>().max(f64::MIN_POSITIVE));
    let chances: Vec<f64> = shares.iter().map(|share| (tied * share / weight).min(1.0)).collect();
    let doubts: Vec<f64> = chances.iter().map(|chance| chance * (1.0 - chance)).collect();
    let (all_doubt, scale) = (doubts.iter().sum::<f64>().max(f64::EPSILON), weight / (tied * tied));
    let widening = seats as f64 / (seats - 1) as f64;
    pairs.resize(seats * seats, 0.0);
    for (later, row) in pairs.chunks_mut(seats).enumerate() {
        let (chance, crowding) = (scale * chances[later], scale * widening * doubts[later] / all_doubt);
        for ((sum, other), doubt) in row[..later].iter_mut().zip(&chances).zip(&doubts) {
            *sum += chance * other - crowding * doubt;
        }
        row[later] += crowding * (all_doubt - doubts[later]) - scale * doubts[later];
    }
}
