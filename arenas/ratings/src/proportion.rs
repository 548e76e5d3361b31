//! A proportion whose trials come in independent batches, and the t distribution that goes with few batches.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::tally::BATCHES;

/// With fewer deals than this their spread may be small by luck, so no variance is taken to be smaller than that of
/// independent games.
pub const ENOUGH_DEALS: usize = 10;

/// Student's t, for a variance that was itself estimated.
#[derive(Clone, Copy, Debug)]
pub struct Student {
    pub freedom: f64,
}

impl Student {
    /// For a known variance: as good as the normal distribution.
    pub const NORMAL: Self = Self { freedom: 1e4 };

    /// For batches of these sizes; uneven ones count as fewer. One batch has no spread.
    pub fn for_batches(sizes: &[f64; BATCHES]) -> Option<Self> {
        let even_batches = sizes.iter().sum::<f64>().powi(2) / sizes.iter().map(|size| size * size).sum::<f64>();
        (occupied(sizes) > 1).then(|| Self { freedom: (even_batches - 1.0).max(1.0) })
    }

    pub fn cdf(self, t: f64) -> f64 {
        self.distribution().cdf(t)
    }

    /// Standard errors on each side of a 95% interval.
    pub fn reach(self) -> f64 {
        self.threshold(0.05)
    }

    /// The standard errors that are exceeded, to either side, with this `chance`.
    pub fn threshold(self, chance: f64) -> f64 {
        self.distribution().inverse_cdf(1.0 - chance / 2.0)
    }

    fn distribution(self) -> StudentsT {
        StudentsT::new(0.0, 1.0, self.freedom).expect("there is at least one degree of freedom")
    }
}

/// How many batches hold anything.
pub fn occupied(sizes: &[f64; BATCHES]) -> usize {
    sizes.iter().filter(|&&size| size > 0.0).count()
}

/// An estimated proportion.
pub struct Proportion {
    pub value: f64,
    /// The number of independent trials that would be as precise.
    effective_trials: f64,
    student: Option<Student>,
}

impl Proportion {
    /// There must be at least one trial.
    pub fn new(successes: &[f64; BATCHES], trials: &[f64; BATCHES]) -> Self {
        let total: f64 = trials.iter().sum();
        let value = successes.iter().sum::<f64>() / total;
        // A batch pulls the estimate towards itself, and the divisor restores what that takes from its residual.
        let squared = |(won, tried): (&f64, &f64)| (won - value * tried).powi(2) / (1.0 - tried / total);
        let variance = successes.iter().zip(trials).map(squared).sum::<f64>() / (total * total);
        let batches = occupied(trials);
        let effective_trials = match value * (1.0 - value) {
            // All or nothing shows no spread, so each batch counts as one trial.
            ..=0.0 => batches as f64,
            spread if batches < ENOUGH_DEALS => (spread / variance).min(total),
            spread => spread / variance,
        };
        Self { value, effective_trials, student: Student::for_batches(trials) }
    }

    /// Wilson's 95% interval.
    pub fn interval(&self) -> Option<(f64, f64)> {
        let pull = self.student?.reach().powi(2) / self.effective_trials;
        let centre = (self.value + pull / 2.0) / (1.0 + pull);
        let reach = (pull * self.value * (1.0 - self.value) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        Some(((centre - reach).clamp(0.0, self.value), (centre + reach).clamp(self.value, 1.0)))
    }

    /// The one-sided p-value against a true proportion of one half.
    pub fn chance_of_being_this_high(&self) -> f64 {
        match self.student {
            Some(student) if self.value > 0.5 => student.cdf((1.0 - 2.0 * self.value) * self.effective_trials.sqrt()),
            _ => 1.0,
        }
    }
}
