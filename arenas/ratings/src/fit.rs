//! Finds the most probable strengths, by Newton's method.

use crate::{
    ELO_PER_LOG,
    information::Solver,
    likelihood::{Evaluation, Likelihood},
    matrix::{dot, stepped},
};

/// The standard deviation, in Elo, of a prior of weight 1.
pub const PRIOR_ELO: f64 = 600.0;
/// The weight that is used when a weaker prior leaves a rating unbounded.
pub const DEFAULT_PRIOR: f64 = 1.0;
/// Stands in for no prior, so that a fit with no finite answer still ends.
const FAINTEST_PRIOR: f64 = 1e-7;
/// A log strength whose variance is above this is held by nothing but a faint prior.
const UNBOUNDED_VARIANCE: f64 = 1e3;
/// A fit that gets this far is running away, and a little further its exponentials would overflow.
const FURTHEST: f64 = 300.0;
const MAX_STEPS: usize = 200;
/// No parameter moves further in one step: far from the peak, the curvature is a poor guide.
const LONGEST_STEP: f64 = 8.0;
/// Newton's method squares its error, so after a step this short the rest is far below a thousandth of an Elo.
const SETTLED: f64 = 1e-5;

pub struct Fit {
    /// Log strengths, with mean 0 in each group, and then the logs of the tie parameters.
    pub point: Vec<f64>,
    /// The weight of the prior that was used.
    pub prior: f64,
    pub curvature: Solver,
    /// Whether the peak was reached.
    pub settled: bool,
}

impl Fit {
    /// Uses the default prior if the one asked for is too weak to give a finite answer.
    pub fn new(likelihood: &Likelihood, groups: &[Vec<usize>], prior: f64) -> Self {
        let posterior = |point: &[f64]| with_prior(likelihood.evaluate(point), &point[..likelihood.agents], prior);
        let (point, curvature, settled) = peak(likelihood.start.clone(), groups, &posterior);
        let fit = Self { point, prior, curvature, settled };
        if prior >= DEFAULT_PRIOR || fit.is_bounded(groups) {
            fit
        } else {
            Self::new(likelihood, groups, DEFAULT_PRIOR)
        }
    }

    pub fn rating(&self, agent: usize) -> f64 {
        1500.0 + ELO_PER_LOG * self.point[agent]
    }

    /// The prior's curvature in each log strength.
    pub fn precision(&self) -> f64 {
        precision(self.prior)
    }

    fn is_bounded(&self, groups: &[Vec<usize>]) -> bool {
        let variances = self.curvature.variances();
        self.settled && groups.iter().flatten().all(|&agent| variances[agent] < UNBOUNDED_VARIANCE)
    }
}

fn precision(prior: f64) -> f64 {
    prior.max(FAINTEST_PRIOR) * (ELO_PER_LOG / PRIOR_ELO).powi(2)
}

/// The highest point of a concave function, the curvature there, and whether it was reached. The mean of each of
/// `groups` is held where it starts.
pub fn peak(
    mut point: Vec<f64>,
    groups: &[Vec<usize>],
    evaluate: &dyn Fn(&[f64]) -> Evaluation,
) -> (Vec<f64>, Solver, bool) {
    let mut here = evaluate(&point);
    for steps in 0.. {
        let curvature = here.information.solver(groups);
        let step = curvature.solve(&here.gradient);
        let longest = step.iter().fold(0.0, |longest, part| part.abs().max(longest));
        if longest < SETTLED {
            return (stepped(&point, &step, 1.0), curvature, true);
        }
        // The step is halved until it does not lead downhill by more than rounding explains.
        let higher = (0..20).find_map(|halvings| {
            let next = stepped(&point, &step, (LONGEST_STEP / longest).min(1.0) / f64::from(1 << halvings));
            let there = evaluate(&next);
            let is_sound = there.value.is_finite() && there.information.is_finite();
            (is_sound && there.value >= here.value - 1e-10 * here.value.abs()).then_some((next, there))
        });
        match higher {
            Some(higher) if steps < MAX_STEPS && higher.0.iter().all(|log| log.abs() < FURTHEST) => {
                (point, here) = higher
            }
            _ => return (point, curvature, false),
        }
    }
    unreachable!("the steps are limited")
}

/// Adds a normal prior of weight `prior` on each of the `strengths`.
pub fn with_prior(mut at: Evaluation, strengths: &[f64], prior: f64) -> Evaluation {
    let precision = precision(prior);
    at.value -= precision * dot(strengths, strengths) / 2.0;
    for (agent, strength) in strengths.iter().enumerate() {
        at.gradient[agent] -= precision * strength;
        at.information.add(agent, agent, precision);
    }
    at
}
