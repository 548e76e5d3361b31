//! One player's ability, once the curves are known.

use crate::curve::{Curve, Tally};

/// The search keeps within this of the prior's mean.
const REACH: f64 = 10.0;

/// The mode of the posterior under a normal prior about `mean` with a deviation of 1, and its standard error.
pub fn estimate<'a>(answers: impl Iterator<Item = (&'a Curve, bool)> + Clone, mean: f64) -> (f64, f64) {
    let score = |ability: f64| {
        answers.clone().fold((mean - ability, 1.0), |(gradient, information), (curve, correct)| {
            let own = curve.score(Tally { ability, right: f64::from(correct), wrong: f64::from(!correct) });
            (gradient + own.0, information + own.1)
        })
    };
    // Bisection, since guessing makes the likelihood too flat below for Newton's method to be safe.
    let (mut low, mut high) = (mean - REACH, mean + REACH);
    while high - low > 1e-4 {
        let middle = low.midpoint(high);
        *if score(middle).0 > 0.0 { &mut low } else { &mut high } = middle;
    }
    let ability = low.midpoint(high);
    (ability, score(ability).1.sqrt().recip())
}
