//! One question's response curve, and the step that improves it.

use std::ops::RangeInclusive;

/// A question that the better players get wrong more often ends at the lower bound.
pub const SLOPES: RangeInclusive<f64> = 0.1..=10.0;

/// The prior's standard deviations, about a slope of 1 and an offset of 0.
const SLOPE_DEVIATION: f64 = 0.25;
const OFFSET_DEVIATION: f64 = 2.0;

/// The prior fades as answers come in, and by this many is only enough to keep the fit finite.
const ENOUGH_ANSWERS: f64 = 500.0;
const LEAST_PRIOR: f64 = 0.001;

/// P(right) = guessing + (1 − guessing) × logistic(slope × ability − offset).
#[derive(Clone, Copy, Debug)]
pub struct Curve {
    pub slope: f64,
    pub offset: f64,
    pub guessing: f64,
}

/// So many answers by players of one ability.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub ability: f64,
    pub right: f64,
    pub wrong: f64,
}

impl Curve {
    pub fn new(options: usize) -> Self {
        Self { slope: 1.0, offset: 0.0, guessing: if options < 2 { 0.0 } else { 1.0 / options as f64 } }
    }

    pub fn difficulty(&self) -> f64 {
        self.offset / self.slope
    }

    /// The chances of knowing the answer, of a right answer and of a wrong one. None is 0.
    fn chances(&self, ability: f64) -> (f64, f64, f64) {
        let odds_against = (self.offset - self.slope * ability).clamp(-200.0, 200.0).exp();
        let knows = 1.0 / (1.0 + odds_against);
        (knows, self.guessing + (1.0 - self.guessing) * knows, (1.0 - self.guessing) * odds_against * knows)
    }

    /// The logarithms of the chances of a wrong answer and of a right one.
    pub fn log_chances(&self, ability: f64) -> [f64; 2] {
        let (_, right, wrong) = self.chances(ability);
        [wrong.ln(), right.ln()]
    }

    /// The derivative of the log-likelihood of `tally` by the logit, and its Fisher information.
    pub fn score(&self, tally: Tally) -> (f64, f64) {
        let (knows, right, wrong) = self.chances(tally.ability);
        let gradient = knows * (tally.right * wrong / right - tally.wrong);
        (gradient, (tally.right + tally.wrong) * knows * knows * wrong / right)
    }

    /// One step of Fisher scoring, halved until it is an improvement.
    pub fn improved(self, tallies: &[Tally]) -> Self {
        let answers: f64 = tallies.iter().map(|tally| tally.right + tally.wrong).sum();
        let prior = (1.0 - answers / ENOUGH_ANSWERS).max(LEAST_PRIOR);
        let precisions = [prior / SLOPE_DEVIATION.powi(2), prior / OFFSET_DEVIATION.powi(2)];
        let (mut by_slope, mut by_offset) = (precisions[0] * (1.0 - self.slope), -precisions[1] * self.offset);
        let ([mut slope_slope, mut offset_offset], mut slope_offset) = (precisions, 0.0);
        for &tally in tallies {
            let (gradient, information) = self.score(tally);
            by_slope += gradient * tally.ability;
            by_offset -= gradient;
            slope_slope += information * tally.ability * tally.ability;
            slope_offset -= information * tally.ability;
            offset_offset += information;
        }
        let determinant = slope_slope * offset_offset - slope_offset * slope_offset;
        let free_slope = self.slope + (by_slope * offset_offset - by_offset * slope_offset) / determinant;
        let slope_step = free_slope.clamp(*SLOPES.start(), *SLOPES.end()) - self.slope;
        let offset_step = (by_offset - slope_offset * slope_step) / offset_offset;

        let before = self.log_posterior(tallies, precisions);
        let mut steps = (0..20).map(|halvings| 0.5f64.powi(halvings)).map(|part| Self {
            slope: self.slope + part * slope_step,
            offset: self.offset + part * offset_step,
            ..self
        });
        steps.find(|curve| curve.log_posterior(tallies, precisions) >= before - 1e-9).unwrap_or(self)
    }

    fn log_posterior(&self, tallies: &[Tally], precisions: [f64; 2]) -> f64 {
        let log_likelihood = |tally: &Tally| {
            let [wrong, right] = self.log_chances(tally.ability);
            tally.right * right + tally.wrong * wrong
        };
        let penalty = precisions[0] * (self.slope - 1.0).powi(2) + precisions[1] * self.offset.powi(2);
        tallies.iter().map(log_likelihood).sum::<f64>() - penalty / 2.0
    }
}
