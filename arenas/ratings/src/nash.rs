//! Nash averaging (Balduzzi and others, 2018): each agent's payoff against the mixture that nobody beats.
//!
//! Of all such mixtures the one of greatest entropy is taken, so entering an agent twice changes nobody's average.

use crate::matrix::{Matrix, dot, stepped};

/// Of the mixtures of `size` strategies that nothing beats, the one of greatest entropy. `payoff(a, b)` is what `a` wins
/// from `b`, and must be `-payoff(b, a)`.
pub fn nash_mixture(size: usize, payoff: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    equilibrium(&Matrix::from_fn(size, payoff))
}

/// The weights of the maximum-entropy equilibrium, for payoffs with `payoffs[a][b] == -payoffs[b][a]`.
///
/// The weights are `softmax(payoffs * prices)`, where `prices` solves the dual problem. No mixture is strictly
/// unbeaten, so that problem is relaxed by a slack, which is then taken towards zero.
pub fn equilibrium(payoffs: &Matrix) -> Vec<f64> {
    let size = payoffs.size();
    let largest = (0..size).flat_map(|row| &payoffs[row]).fold(f64::MIN_POSITIVE, |most, payoff| payoff.max(most));
    let payoffs = Matrix::from_fn(size, |row, column| payoffs[row][column] / largest);
    let mut prices = vec![1.0; size];
    for round in 0..=15 {
        let dual = Dual { payoffs: &payoffs, slack: 0.25f64.powi(round) };
        for _ in 0..100 {
            let Some(better) = dual.improve(&prices) else { break };
            prices = better;
        }
    }
    softmax(&payoffs.times(&prices)).0
}

struct Dual<'a> {
    payoffs: &'a Matrix,
    slack: f64,
}

impl Dual<'_> {
    fn cost(&self, prices: &[f64]) -> f64 {
        let barrier: f64 = prices.iter().map(|price| price - price.ln()).sum();
        softmax(&self.payoffs.times(prices)).1 + self.slack * barrier
    }

    /// One step of Newton's method, unless nothing is left to gain.
    fn improve(&self, prices: &[f64]) -> Option<Vec<f64>> {
        let (weights, _) = softmax(&self.payoffs.times(prices));
        let averages = self.payoffs.times(&weights);
        let downhill: Vec<_> =
            averages.iter().zip(prices).map(|(average, price)| average - self.slack * (1.0 - price.recip())).collect();

        let size = prices.len();
        let spread = Matrix::from_fn(size, |a, b| (self.payoffs[a][b] - averages[a]) * weights[b].sqrt());
        let mut curvature = Matrix::from_fn(size, |a, b| if b <= a { dot(&spread[a], &spread[b]) } else { 0.0 });
        for (at, price) in prices.iter().enumerate() {
            curvature[at][at] = curvature[at][at] * (1.0 + 1e-13) + self.slack / (price * price);
        }
        let step = curvature.cholesky()?.solve(&downhill);
        let (gain, cost) = (dot(&step, &downhill), self.cost(prices));
        if gain < 1e-4 * self.slack {
            return None;
        }
        (0..40).map(|halvings| 0.5f64.powi(halvings)).find_map(|length| {
            let next = stepped(prices, &step, length);
            (next.iter().all(|&price| price > 0.0) && self.cost(&next) < cost - 0.1 * length * gain).then_some(next)
        })
    }
}

/// The normalised exponentials, and the log of their sum.
fn softmax(logs: &[f64]) -> (Vec<f64>, f64) {
    let highest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let total: f64 = logs.iter().map(|log| (log - highest).exp()).sum();
    (logs.iter().map(|log| (log - highest).exp() / total).collect(), highest + total.ln())
}
