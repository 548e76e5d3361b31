//! How often claims of one kind are doubted: a logistic model with an effect for each speaker and each listener.
//!
//! A *party* is an agent in a role. The speakers come first, by their agents' indices, and then the listeners.

use std::array;

use crate::{
    graph::Graph,
    matrix::{Cholesky, Matrix, dot, stepped},
    proportion::Student,
    tally::{BATCHES, Grid, Tally},
    uncertainty::restored,
};

/// Of the normal prior on each effect, which keeps it finite for an agent that doubts everything, or nothing.
const PRECISION: f64 = 0.1;
const MAX_ITERATIONS: usize = 200;
const TOLERANCE: f64 = 1e-9;

type ByBatch = [f64; BATCHES];

/// By speaker, and then by listener.
#[derive(Clone, Debug, Default)]
pub struct Doubts {
    heard: Grid,
    doubted: Grid,
}

impl Doubts {
    #[inline]
    pub fn add(&mut self, batch: usize, speaker: usize, listener: usize, doubted: bool) {
        self.heard.at(speaker, listener).add(batch);
        if doubted {
            self.doubted.at(speaker, listener).add(batch);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.heard.in_any_order().next().is_none()
    }
}

/// How much a party counts for in the field, and how far each batch moves that.
#[derive(Clone)]
pub struct Weight {
    value: f64,
    pulls: ByBatch,
}

impl Weight {
    pub const ONE: Self = Self { value: 1.0, pulls: [0.0; BATCHES] };

    /// The share that `some` claims have among themselves and `others`.
    pub fn share(some: &ByBatch, others: &ByBatch) -> Self {
        let all = some.iter().chain(others).sum::<f64>().max(1.0);
        let value = some.iter().sum::<f64>() / all;
        Self { value, pulls: array::from_fn(|batch| (some[batch] - value * (some[batch] + others[batch])) / all) }
    }
}

/// The share of claims that would be doubted, with a party facing the whole field.
pub struct Rate {
    pub value: f64,
    /// How far the 95% interval reaches below and above.
    pub margins: Option<(f64, f64)>,
    pulls: ByBatch,
    error: f64,
}

impl Rate {
    pub fn correlation(&self, other: &Self) -> f64 {
        dot(&self.pulls, &other.pulls) / (self.error * other.error)
    }
}

pub struct Model {
    /// For each party, the answers that it got or gave.
    pub heard: Vec<ByBatch>,
    /// The parties that chains of answers link, in order.
    pub groups: Vec<Vec<usize>>,
    /// The log-odds of all answers together, on which the prior is centred.
    base: f64,
    effects: Vec<f64>,
    curvature: Cholesky,
    /// For each party, the doubts that the model does not account for.
    residuals: Vec<ByBatch>,
}

impl Model {
    pub fn fit(doubts: &Doubts, agents: usize) -> Self {
        let pair = |(speaker, listener, heard): (usize, usize, &Tally)| {
            (speaker, agents + listener, heard.total() as f64, doubts.doubted.get(speaker, listener).total() as f64)
        };
        let pairs: Vec<_> = doubts.heard.cells().map(pair).collect();
        let (all, doubted) = pairs.iter().fold((2.0, 1.0), |sums, pair| (sums.0 + pair.2, sums.1 + pair.3));
        let base = logit(doubted / all);
        let (effects, curvature) = maximise(&pairs, base, 2 * agents);

        let (mut heard, mut residuals) = (vec![[0.0; BATCHES]; 2 * agents], vec![[0.0; BATCHES]; 2 * agents]);
        for &(speaker, listener, ..) in &pairs {
            let chance = logistic(base + effects[speaker] + effects[listener]);
            let counts = |grid: &Grid| grid.get(speaker, listener - agents).counts().map(f64::from);
            for (batch, (all, doubted)) in counts(&doubts.heard).into_iter().zip(counts(&doubts.doubted)).enumerate() {
                for party in [speaker, listener] {
                    heard[party][batch] += all;
                    residuals[party][batch] += doubted - all * chance;
                }
            }
        }
        let residuals = residuals.into_iter().zip(&heard).map(|(own, heard)| restored(own, heard)).collect();
        let groups = Graph::new(2 * agents, pairs.iter().flat_map(|&(a, b, ..)| [(a, b), (b, a)])).knots();
        Self { heard, groups, base, effects, curvature, residuals }
    }

    pub fn group_of(&self, party: usize) -> Option<usize> {
        self.groups.iter().position(|group| group.binary_search(&party).is_ok())
    }

    /// Against every party of the other role in its group, by their `weights`. `None` if it has no answers.
    pub fn rate(&self, party: usize, weights: &[Weight]) -> Option<Rate> {
        let is_speaker = |party: usize| party < self.effects.len() / 2;
        let field = self.groups[self.group_of(party)?].iter().filter(|&&other| is_speaker(other) != is_speaker(party));
        let chance = |other: usize| logistic(self.base + self.effects[party] + self.effects[other]);
        let field: Vec<_> = field.map(|&other| (other, &weights[other], chance(other))).collect();
        let total: f64 = field.iter().map(|(_, weight, _)| weight.value).sum();
        let value = field.iter().map(|(_, weight, chance)| weight.value * chance).sum::<f64>() / total;

        // Each batch moves the rate through the weights, and through the effects.
        let (mut gradient, mut pulls) = (vec![0.0; self.effects.len()], [0.0; BATCHES]);
        let mut pull = |by: &ByBatch, factor: f64| pulls.iter_mut().zip(by).for_each(|(sum, by)| *sum += factor * by);
        for &(other, weight, chance) in &field {
            gradient[other] = weight.value * chance * (1.0 - chance) / total;
            gradient[party] += gradient[other];
            pull(&weight.pulls, (chance - value) / total);
        }
        let response = self.curvature.solve(&gradient);
        self.residuals.iter().zip(&response).for_each(|(residuals, &factor)| pull(residuals, factor));

        // Batches agree exactly where an agent always answers alike, so the variance of independent claims is a floor.
        let between_batches = dot(&pulls, &pulls) + PRECISION * dot(&response, &response);
        let error = between_batches.max(dot(&gradient, &response)).sqrt();
        let margins = Student::for_batches(&self.heard[party]).map(|student| {
            let reach = student.reach() * error / (value * (1.0 - value));
            (value - logistic(logit(value) - reach), logistic(logit(value) + reach) - value)
        });
        Some(Rate { value, margins, pulls, error })
    }
}

/// Newton's method, on each pair's speaker, listener, answers and doubts.
fn maximise(pairs: &[(usize, usize, f64, f64)], base: f64, parties: usize) -> (Vec<f64>, Cholesky) {
    let (mut effects, mut iterations) = (vec![0.0; parties], 0);
    loop {
        let mut gradient: Vec<f64> = effects.iter().map(|effect| -PRECISION * effect).collect();
        let mut curvature = Matrix::from_fn(parties, |row, column| if row == column { PRECISION } else { 0.0 });
        for &(speaker, listener, all, doubted) in pairs {
            let chance = logistic(base + effects[speaker] + effects[listener]);
            let bend = all * chance * (1.0 - chance);
            curvature[listener][speaker] = bend;
            for party in [speaker, listener] {
                gradient[party] += doubted - all * chance;
                curvature[party][party] += bend;
            }
        }
        let curvature = curvature.cholesky().expect("the prior makes the diagonal dominant");
        let step = curvature.solve(&gradient);
        let stride = pairs.iter().map(|&(a, b, ..)| (step[a] + step[b]).abs()).fold(0.0, f64::max);
        if stride < TOLERANCE || iterations == MAX_ITERATIONS {
            return (effects, curvature);
        }
        // A logistic likelihood always rises along a step that is shortened by this much.
        (effects, iterations) = (stepped(&effects, &step, stride.ln_1p() / stride), iterations + 1);
    }
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn logit(chance: f64) -> f64 {
    (chance / (1.0 - chance)).ln()
}
