//! The Davidson-Luce likelihood: Plackett-Luce with ties.
//!
//! When `n` seats remain, a set of `k` of them is chosen with a chance in proportion to a tie parameter for `n` and
//! `k`, times the geometric mean of the set's strengths. The parameter depends on `n` because rules do: where all the
//! losers tie, three of three always tie and three of four never do. A kind of tie that never happened has no chance.
//!
//! The parameters are each agent's log strength, followed by the logs of the free tie parameters.

mod stage;
mod subsets;
#[cfg(test)]
mod tests;

use serde::Serialize;
use statrs::function::factorial::ln_binomial;

use crate::{
    information::Information,
    matrix::dot,
    stages::{Field, Stages},
    tally::{BATCHES, Tally, grown},
};
use stage::Stage;

/// How readily seats tie.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TieParameter {
    /// Seats that are not yet placed.
    pub remaining: usize,
    /// How many of them share the next place.
    pub tied: usize,
    /// The weight of one such set, beside a weight of 1 for the smallest set that was seen with as many remaining.
    pub weight: f64,
}

/// One size of set that can be chosen.
#[derive(Clone, Copy)]
struct Choice {
    tied: usize,
    /// Absent for the smallest size, whose weight is 1.
    parameter: Option<usize>,
}

/// The log-likelihood at a point, its gradient, and the lower triangle of its negated second derivatives.
pub struct Evaluation {
    pub value: f64,
    pub gradient: Vec<f64>,
    pub information: Information,
}

pub struct Likelihood<'a> {
    pub agents: usize,
    /// Equal strengths, with the tie parameters that are best for them.
    pub start: Vec<f64>,
    /// By how many remain.
    choices: Vec<Vec<Choice>>,
    /// Sorted, so that sums are rounded in the same way whatever the order of the games.
    fields: Vec<(Field, f64, &'a Tally)>,
    /// Each parameter's statistic, by batch.
    observed: Vec<[f64; BATCHES]>,
}

impl<'a> Likelihood<'a> {
    pub fn new(stages: &'a Stages, agents: usize) -> Self {
        let mut observed = vec![[0.0; BATCHES]; agents];
        for (tied, agent, tally) in stages.chosen.cells() {
            observed[agent]
                .iter_mut()
                .zip(tally.counts())
                .for_each(|(sum, count)| *sum += f64::from(count) / tied as f64);
        }
        let (mut start, mut choices) = (vec![0.0; agents], Vec::<Vec<Choice>>::new());
        for (remaining, tied, tally) in stages.shapes.cells() {
            let log_rate = |tied: usize| {
                (stages.shapes.get(remaining, tied).total() as f64).ln() - ln_binomial(remaining as u64, tied as u64)
            };
            let choices = grown(&mut choices, remaining);
            let parameter = choices.first().map(|smallest| {
                start.push(log_rate(tied) - log_rate(smallest.tied));
                observed.push(tally.counts().map(f64::from));
                start.len() - 1
            });
            choices.push(Choice { tied, parameter });
        }
        let mut fields: Vec<_> =
            stages.fields.iter().map(|(field, tally)| (field.clone(), tally.total() as f64, tally)).collect();
        fields.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Self { agents, start, choices, fields, observed }
    }

    pub fn evaluate(&self, point: &[f64]) -> Evaluation {
        let mut gradient: Vec<f64> = self.observed.iter().map(|batches| batches.iter().sum()).collect();
        let mut value = dot(&gradient, point);
        let mut information = Information::zeros(point.len());
        let mut stage = Stage::new(self, point);
        for (field, count, _) in &self.fields {
            value -= count * stage.weigh(field).ln();
            stage.means.iter().for_each(|&(parameter, mean)| gradient[parameter] -= count * mean);
            stage.add_covariance(field, *count, &mut information);
        }
        Evaluation { value, gradient, information }
    }

    /// The gradient of each batch's own log-likelihood, by parameter.
    pub fn gradient_by_batch(&self, point: &[f64]) -> Vec<[f64; BATCHES]> {
        let mut gradients = self.observed.clone();
        let mut stage = Stage::new(self, point);
        for (field, _, tally) in &self.fields {
            stage.weigh(field);
            let counts = tally.counts();
            for &(parameter, mean) in &stage.means {
                gradients[parameter].iter_mut().zip(counts).for_each(|(sum, count)| *sum -= f64::from(count) * mean);
            }
        }
        gradients
    }

    pub fn tie_parameters(&self, point: &[f64]) -> Vec<TieParameter> {
        let all = self.choices.iter().enumerate().flat_map(|(remaining, choices)| {
            choices.iter().map(move |choice| TieParameter {
                remaining,
                tied: choice.tied,
                weight: choice.weight(point),
            })
        });
        all.filter(|parameter| parameter.tied > 1).collect()
    }
}

impl Choice {
    fn weight(self, point: &[f64]) -> f64 {
        self.parameter.map_or(1.0, |parameter| point[parameter].exp())
    }
}
