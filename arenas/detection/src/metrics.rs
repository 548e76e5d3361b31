//! How well scores rank claims, and how well probabilities match frequencies.

use parlour_engine::Stream;

const RESAMPLES: usize = 400;
const BINS: usize = 10;
/// A certain prediction that is wrong costs this much doubt, and not infinity.
const LEAST_DOUBT: f64 = 1e-7;
/// How many thresholds are tried.
const THRESHOLDS: u16 = 200;
/// In log odds, the most by which a threshold is blurred while it is chosen.
const BLUR: f32 = 0.15;

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// In nats.
pub fn log_loss(probability: f32, label: bool) -> f64 {
    -(if label { f64::from(probability) } else { 1.0 - f64::from(probability) }).max(LEAST_DOUBT).ln()
}

/// The probability at which alarms have the best F1 on these claims. `None` if one has no probability, or none the label.
///
/// A claim near the threshold counts in part, or among few labels the choice would follow the luck of single claims.
pub fn choose_threshold(claims: &[(f32, bool)]) -> Option<f32> {
    let labelled = claims.iter().filter(|(_, label)| *label).count() as f64;
    if labelled == 0.0 || claims.iter().any(|(probability, _)| probability.is_nan()) {
        return None;
    }
    let logit = |probability: f32| (probability / (1.0 - probability)).ln().clamp(-12.0, 12.0);
    let logits: Vec<_> = claims.iter().map(|&(probability, _)| logit(probability)).collect();
    let (low, high) = logits.iter().fold((f32::MAX, f32::MIN), |(low, high), &it| (low.min(it), high.max(it)));
    let blur = ((high - low) / 20.0).clamp(1e-4, BLUR);
    let soft_f1 = |threshold: f32| {
        let (mut alarms, mut hits) = (0.0, 0.0);
        for (logit, &(_, label)) in logits.iter().zip(claims) {
            let alarm = f64::from(sigmoid((logit - threshold) / blur));
            (alarms, hits) = (alarms + alarm, hits + alarm * f64::from(label));
        }
        hits / (alarms + labelled)
    };
    let thresholds =
        (0..THRESHOLDS).map(|step| low - blur + (high - low + blur) * f32::from(step) / f32::from(THRESHOLDS));
    let best = thresholds.map(|threshold| (soft_f1(threshold), threshold)).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, threshold)| sigmoid(threshold))
}

/// A claim's score and label, with its group counted from 0.
#[derive(Clone, Copy, Debug)]
pub struct Scored {
    pub score: f32,
    pub label: bool,
    pub group: usize,
}

/// Claims from the highest score down.
pub struct Ranking(Vec<Scored>);

impl Ranking {
    /// A claim without a score is left out.
    pub fn new(claims: impl IntoIterator<Item = Scored>) -> Self {
        let mut claims: Vec<_> = claims.into_iter().filter(|claim| !claim.score.is_nan()).collect();
        claims.sort_by(|a, b| b.score.total_cmp(&a.score));
        Self(claims)
    }

    /// The chance that a claim with the label outscores one without, a tie counting a half.
    pub fn auc(&self) -> Option<f64> {
        self.area(|_| 1.0)
    }

    /// The AUC where each group counts as often as its weight says.
    pub fn weighted_auc(&self, weights: &[f64]) -> Option<f64> {
        self.area(|group| weights[group])
    }

    /// The F1 of the label, where a score of `threshold` or more raises an alarm. A threshold of NaN has none.
    pub fn f1(&self, threshold: f32) -> Option<f64> {
        let labelled = |claims: &[Scored]| claims.iter().filter(|claim| claim.label).count();
        let (alarms, all) = (&self.0[..self.0.partition_point(|claim| claim.score >= threshold)], labelled(&self.0));
        (all > 0 && !threshold.is_nan()).then(|| 2.0 * labelled(alarms) as f64 / (alarms.len() + all) as f64)
    }

    fn area(&self, weight: impl Fn(usize) -> f64) -> Option<f64> {
        let (mut positives, mut negatives, mut area) = (0.0, 0.0, 0.0);
        for (more_positives, more_negatives) in self.ties(weight) {
            area += more_negatives * (positives + more_positives / 2.0);
            (positives, negatives) = (positives + more_positives, negatives + more_negatives);
        }
        (positives * negatives > 0.0).then(|| area / (positives * negatives))
    }

    /// Rates of false and true alarms, at no more than a few hundred thresholds.
    pub fn roc(&self) -> Vec<(f64, f64)> {
        let positives = self.0.iter().filter(|claim| claim.label).count() as f64;
        let (negatives, mut alarms, mut points) = (self.0.len() as f64 - positives, (0.0, 0.0), vec![(0.0, 0.0)]);
        // Counts are summed, since a sum of rates could pass 1.
        let rates = |(wrong, right): (f64, f64)| (wrong / negatives.max(1.0), right / positives.max(1.0));
        for (more_positives, more_negatives) in self.ties(|_| 1.0) {
            alarms = (alarms.0 + more_negatives, alarms.1 + more_positives);
            let at = rates(alarms);
            if points.last().is_some_and(|last: &(f64, f64)| at.0 + at.1 - last.0 - last.1 > 0.005) {
                points.push(at);
            }
        }
        points.push(rates(alarms));
        points
    }

    pub fn log_loss(&self) -> f64 {
        self.0.iter().map(|claim| log_loss(claim.score, claim.label)).sum::<f64>() / self.0.len() as f64
    }

    /// For each bin that has claims: their mean score, the share that has the label, and their number.
    pub fn reliability(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        let bin = |claim: &Scored| ((claim.score * BINS as f32) as usize).min(BINS - 1);
        self.0.chunk_by(move |a, b| bin(a) == bin(b)).map(|claims| {
            let mean = |of: fn(&Scored) -> f64| claims.iter().map(of).sum::<f64>() / claims.len() as f64;
            (mean(|claim| claim.score.into()), mean(|claim| claim.label.into()), claims.len() as f64)
        })
    }

    pub fn calibration_error(&self) -> f64 {
        self.reliability().map(|(score, rate, claims)| (score - rate).abs() * claims).sum::<f64>() / self.0.len() as f64
    }

    /// For each score, the weight of the claims with the label and without.
    fn ties(&self, weight: impl Fn(usize) -> f64) -> impl Iterator<Item = (f64, f64)> {
        self.0.chunk_by(|a, b| a.score == b.score).map(move |tied| {
            tied.iter().fold((0.0, 0.0), |(with, without), claim| match claim.label {
                true => (with + weight(claim.group), without),
                false => (with, without + weight(claim.group)),
            })
        })
    }
}

/// The 95% interval of a `figure` over resamples of whole groups, since the claims of one group are not independent.
pub fn interval(groups: usize, stream: &mut Stream, figure: impl Fn(&[f64]) -> Option<f64>) -> Option<(f64, f64)> {
    let mut resample = || {
        let mut weights = vec![0.0; groups];
        (0..groups).for_each(|_| weights[stream.below(groups)] += 1.0);
        figure(&weights)
    };
    let mut figures: Vec<_> = (0..RESAMPLES).filter_map(|_| resample()).collect();
    figures.sort_by(f64::total_cmp);
    let tail = figures.len() / 40;
    (groups > 1 && tail > 0).then(|| (figures[tail], figures[figures.len() - 1 - tail]))
}

#[cfg(test)]
mod tests {
    use parlour_engine::Seed;

    use super::*;

    fn ranking(claims: &[(f32, bool)]) -> Ranking {
        Ranking::new(claims.iter().map(|&(score, label)| Scored { score, label, group: 0 }))
    }

    #[test]
    fn figures_match_a_case_worked_by_hand() {
        let claims = ranking(&[(0.25, false), (0.75, true), (0.25, true), (0.75, true), (0.0, false)]);
        assert_eq!(claims.auc(), Some(5.5 / 6.0));
        assert!((claims.calibration_error() - 0.2).abs() < 1e-9);
        assert!((claims.log_loss() + (3.0 * 0.75f64.ln() + 0.25f64.ln()) / 5.0).abs() < 1e-9);
        assert_eq!(claims.roc().last(), Some(&(1.0, 1.0)));
        assert_eq!([0.75, 0.25, f32::NAN].map(|threshold| claims.f1(threshold)), [Some(0.8), Some(6.0 / 7.0), None]);
        assert_eq!(ranking(&[(0.1, true), (0.9, true)]).auc(), None);
    }

    #[test]
    fn the_threshold_falls_between_the_classes_wherever_they_lie() {
        let threshold = choose_threshold(&[(0.01, false), (0.02, false), (0.03, false), (0.08, true), (0.2, true)]);
        assert!(threshold.is_some_and(|threshold| (0.04..0.07).contains(&threshold)), "{threshold:?}");
        assert_eq!(choose_threshold(&[(0.5, false)]), None);
    }

    #[test]
    fn a_long_curve_ends_at_exactly_one() {
        let claims: Vec<_> = (0..1000u16).map(|place| (place.into(), place % 3 == 0)).collect();
        assert_eq!(ranking(&claims).roc().last(), Some(&(1.0, 1.0)));
    }

    #[test]
    fn the_interval_covers_the_truth_when_a_groups_claims_are_copies() {
        let mut stream = Seed(1).stream();
        let covered = (0..100).filter(|_| {
            let group = |group| [Scored { score: stream.unit() as f32, label: stream.chance(0.4), group }; 8];
            let claims = Ranking::new((0..80).flat_map(group));
            let (low, high) = interval(80, &mut stream, |weights| claims.weighted_auc(weights)).unwrap();
            low < 0.5 && 0.5 < high
        });
        assert!((88..=99).contains(&covered.count()));
    }
}
