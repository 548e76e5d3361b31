//! Marginal maximum likelihood by the EM algorithm of Bock and Aitkin: abilities are standard normal, and summed out.

use crate::{
    Record,
    curve::{Curve, Tally},
};

/// Abilities from −6 to 6.
const POINTS: usize = 61;
const SPACING: f64 = 0.2;

const MAX_ITERATIONS: usize = 1000;

/// It stops when the curves move by less than this, as a root mean square.
const TOLERANCE: f64 = 2e-5;

/// A value at each ability of the grid.
type Grid = [f64; POINTS];

pub struct Marginal {
    pub curves: Vec<Curve>,
    pub log_likelihood: f64,
    pub converged: bool,
}

fn ability(point: usize) -> f64 {
    SPACING * (point as f64 - (POINTS / 2) as f64)
}

pub fn fit(record: &Record) -> Marginal {
    let mut curves: Vec<_> = record.items.iter().map(|item| Curve::new(item.options)).collect();
    let mut posteriors = vec![[0.0; POINTS]; record.players.len()];
    let mut converged = false;
    let mut log_likelihood = infer_abilities(record, &curves, &mut posteriors);
    for _ in 0..MAX_ITERATIONS {
        let movement = improve_curves(record, &mut curves, &posteriors);
        log_likelihood = infer_abilities(record, &curves, &mut posteriors);
        converged = movement < TOLERANCE;
        if converged {
            break;
        }
    }
    Marginal { curves, log_likelihood, converged }
}

/// The E step: spreads each player over the grid. Returns the marginal log-likelihood.
fn infer_abilities(record: &Record, curves: &[Curve], posteriors: &mut [Grid]) -> f64 {
    let log_density: Grid = std::array::from_fn(|point| -ability(point).powi(2) / 2.0);
    let log_total = log_density.iter().map(|density| density.exp()).sum::<f64>().ln();
    posteriors.fill(log_density.map(|density| density - log_total));
    for (item, curve) in record.items.iter().zip(curves) {
        let log_chances: [[f64; 2]; POINTS] = std::array::from_fn(|point| curve.log_chances(ability(point)));
        for answer in &item.answers {
            let sums = posteriors[answer.player as usize].iter_mut().zip(&log_chances);
            sums.for_each(|(sum, log_chances)| *sum += log_chances[usize::from(answer.correct)]);
        }
    }
    let mut log_likelihood = 0.0;
    for (posterior, player) in posteriors.iter_mut().zip(&record.players) {
        let highest = posterior.iter().copied().fold(f64::MIN, f64::max);
        let relative = posterior.map(|value| (value - highest).exp());
        let total: f64 = relative.iter().sum();
        *posterior = relative.map(|value| player.count * value / total);
        log_likelihood += player.count * (highest + total.ln());
    }
    log_likelihood
}

/// The M step. Returns how far the curves moved.
fn improve_curves(record: &Record, curves: &mut [Curve], posteriors: &[Grid]) -> f64 {
    let (mut squared_movement, mut tallies) = (0.0, Vec::new());
    for (item, curve) in record.items.iter().zip(&mut *curves) {
        let mut expected = [[0.0; POINTS]; 2];
        for answer in &item.answers {
            let sums = expected[usize::from(answer.correct)].iter_mut().zip(&posteriors[answer.player as usize]);
            sums.for_each(|(sum, players)| *sum += players);
        }
        let [wrong, right] = expected;
        let tally = |point| Tally { ability: ability(point), right: right[point], wrong: wrong[point] };
        tallies.clear();
        tallies.extend((0..POINTS).map(tally).filter(|tally| tally.right + tally.wrong > 1e-9));
        let next = curve.improved(&tallies);
        squared_movement += (next.slope - curve.slope).powi(2) + (next.offset - curve.offset).powi(2);
        *curve = next;
    }
    (squared_movement / curves.len() as f64).sqrt()
}
