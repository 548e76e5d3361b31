//! Puts a column of any unit on one scale, by where each value ranks. An outlier then weighs no more than its rank.

use serde::{Deserialize, Serialize};

const QUANTILES: usize = 64;

/// Some of a column's values in rising order, each with its rank. Ranks have a mean of 0 and a variance of about 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranks(Vec<(f32, f32)>);

impl Ranks {
    pub fn fit(values: impl Iterator<Item = f32>) -> Self {
        let mut sorted: Vec<_> = values.filter(|value| !value.is_nan()).collect();
        sorted.sort_by(f32::total_cmp);
        let quantiles = (0..=QUANTILES).filter_map(|at| sorted.get(at * sorted.len().saturating_sub(1) / QUANTILES));
        let ranked = |&value: &f32| {
            let twice =
                sorted.partition_point(|&other| other < value) + sorted.partition_point(|&other| other <= value);
            (value, (twice as f32 / sorted.len() as f32 - 1.0) * 3f32.sqrt())
        };
        let mut knots: Vec<_> = quantiles.map(ranked).collect();
        knots.dedup();
        Self(knots)
    }

    /// A missing value takes the middle rank.
    pub fn of(&self, value: f32) -> f32 {
        let above = self.0.partition_point(|&(knot, _)| knot <= value);
        match (above.checked_sub(1).map(|below| self.0[below]), self.0.get(above).copied()) {
            _ if value.is_nan() => 0.0,
            (Some((low, from)), Some((high, to))) => {
                let along = (f64::from(value) - f64::from(low)) / (f64::from(high) - f64::from(low));
                from + (to - from) * along as f32
            }
            (low, high) => low.or(high).map_or(0.0, |(_, rank)| rank),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_share_a_rank_and_an_outlier_is_only_the_highest() {
        let ranks = Ranks::fit([1.0, 1.0, f32::NAN, 2.0, 1e30].into_iter());
        let unit = 3f32.sqrt() / 4.0;
        for (value, rank) in [(-5.0, -2.0), (1.0, -2.0), (1.5, -0.5), (2.0, 1.0), (f32::MAX, 3.0), (f32::NAN, 0.0)] {
            assert!((ranks.of(value) - rank * unit).abs() < 1e-6, "{value}");
        }
        assert_eq!(Ranks::fit([f32::NAN].into_iter()).of(1.0), 0.0);
    }
}
