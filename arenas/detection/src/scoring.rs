//! A detector and its baselines on the test split.

use std::collections::HashMap;

use parlour_datasets::Split;
use parlour_engine::Stream;
use parlour_plot::{HeatMap, Plot};
use parlour_training_jobs::{Estimate, Giver, Scores, Tested};

use crate::{
    Corpus,
    baselines::{BAYES, Baseline, LOGISTIC, NASH},
    metrics::{Ranking, Scored, choose_threshold, interval},
};

const EVEN_ODDS: f32 = 0.5;
/// A table with more speakers in its test split gets no row for each.
const MOST_SPEAKERS: usize = 20;

/// A score for each example, and the lowest that raises an alarm.
struct Scorer<'a> {
    name: &'static str,
    scores: &'a [f32],
    threshold: f32,
}

/// A detector's probabilities, beside the baselines' scores.
pub struct Scoring<'a> {
    corpus: &'a Corpus,
    /// The detector, and then each baseline.
    scorers: Vec<Scorer<'a>>,
}

impl<'a> Scoring<'a> {
    /// `threshold` is the detector's own, for claims that have no validation split.
    pub fn new(
        corpus: &'a Corpus,
        probabilities: &'a [f32],
        threshold: Option<f32>,
        logistic: Option<&'a Baseline>,
    ) -> Self {
        let chosen = |scores: &[f32]| {
            let claims: Vec<_> = corpus.labelled(Split::Validation).map(|(row, label)| (scores[row], label)).collect();
            choose_threshold(&claims)
        };
        let baseline = |baseline: &'a Baseline| {
            let threshold = if baseline.is_verdict() { Some(EVEN_ODDS) } else { chosen(&baseline.scores) };
            Scorer { name: baseline.name, scores: &baseline.scores, threshold: threshold.unwrap_or(f32::NAN) }
        };
        let threshold = chosen(probabilities).or(threshold).unwrap_or(EVEN_ODDS);
        let detector = Scorer { name: "detector", scores: probabilities, threshold };
        let baselines = logistic.into_iter().chain(&corpus.baselines).map(baseline);
        Self { corpus, scorers: [detector].into_iter().chain(baselines).collect() }
    }

    /// Its figures on all the test claims, and on each giver's. It names no model.
    pub fn tested(&self, stream: &mut Stream) -> Tested {
        let mut givers: Vec<_> =
            self.corpus.labelled(Split::Test).map(|(row, _)| self.corpus.examples[row].giver).collect();
        givers.sort_unstable();
        givers.dedup();
        if self.corpus.is_table() && !(2..=MOST_SPEAKERS).contains(&givers.len()) {
            givers.clear();
        }
        let all = self.compare(None);
        let scores = all.scores(stream);
        let gain_over_bayes = all.baselines().find(|(scorer, _)| scorer.name == BAYES);
        let gain_over_bayes = gain_over_bayes.and_then(|(_, bayes)| all.gain_over(bayes, stream));
        let giver = |at: u32| {
            let (name, held_out) = self.corpus.givers[at as usize].clone();
            Giver { name, held_out, scores: self.compare(Some(at)).scores(stream) }
        };
        let opponents = givers.into_iter().map(giver).collect();
        Tested { model: None, threshold: self.scorers[0].threshold, scores, gain_over_bayes, opponents }
    }

    /// The ROC curves and the reliability diagram, each with the name of its file.
    pub fn plots(&self, title: &str) -> [(&'static str, String); 2] {
        let all = self.compare(None);
        let roc = |(scorer, ranking): &(&Scorer, Ranking)| {
            Some((format!("{}: AUC {:.3}", scorer.name, ranking.auc()?), ranking.roc()))
        };
        let reliability = |(scorer, ranking): &(&Scorer, Ranking)| {
            let points = ranking.reliability().map(|(score, rate, _)| (score, rate)).collect();
            (format!("{}: ECE {:.3}", scorer.name, ranking.calibration_error()), points)
        };
        let calibrated = all.baselines().filter(|(scorer, _)| [BAYES, LOGISTIC, NASH].contains(&scorer.name));
        let plot = |x, y, lines| Plot { title, x, y, lines, square: true }.svg();
        let curves = all.rankings.iter().filter_map(roc).collect();
        let diagrams = all.rankings[..1].iter().chain(calibrated).map(reliability).collect();
        [
            ("roc.svg", plot("false positive rate", "true positive rate", curves)),
            ("reliability.svg", plot("predicted probability", "observed share", diagrams)),
        ]
    }

    fn compare(&self, giver: Option<u32>) -> Comparison<'_> {
        let mut groups = HashMap::new();
        let claims: Vec<_> = (self.corpus.labelled(Split::Test))
            .filter(|&(row, _)| giver.is_none_or(|at| at == self.corpus.examples[row].giver))
            .map(|(row, label)| {
                let next = groups.len();
                (row, label, *groups.entry(self.corpus.examples[row].group).or_insert(next))
            })
            .collect();
        let ranked_by = |scores: &[f32]| {
            Ranking::new(claims.iter().map(|&(row, label, group)| Scored { score: scores[row], label, group }))
        };
        Comparison {
            rankings: self.scorers.iter().map(|scorer| (scorer, ranked_by(scorer.scores))).collect(),
            claims: claims.len() as u64,
            labelled: claims.iter().filter(|&&(_, label, _)| label).count() as u64,
            groups: groups.len(),
        }
    }
}

/// The same claims, ranked by the detector and then by each baseline.
struct Comparison<'a> {
    rankings: Vec<(&'a Scorer<'a>, Ranking)>,
    claims: u64,
    labelled: u64,
    groups: usize,
}

impl<'a> Comparison<'a> {
    fn scores(&self, stream: &mut Stream) -> Scores {
        let (detector, ranking) = &self.rankings[0];
        let (auc_low, auc_high) = interval(self.groups, stream, |weights| ranking.weighted_auc(weights)).unzip();
        let by_name = |figure: fn(&Scorer, &Ranking) -> Option<f64>| {
            self.baselines().map(|(scorer, ranking)| (scorer.name.to_owned(), figure(scorer, ranking))).collect()
        };
        let with_aucs = self.baselines().filter_map(|(scorer, ranking)| Some((ranking.auc()?, scorer.name, ranking)));
        let best = with_aucs.max_by(|a, b| a.0.total_cmp(&b.0));
        Scores {
            claims: self.claims,
            base_rate: self.labelled as f64 / self.claims as f64,
            auc: ranking.auc(),
            auc_low,
            auc_high,
            log_loss: ranking.log_loss(),
            ece: ranking.calibration_error(),
            f1: ranking.f1(detector.threshold),
            baselines: by_name(|_, ranking| ranking.auc()),
            baseline_f1: by_name(|scorer, ranking| ranking.f1(scorer.threshold)),
            best_baseline: best.map(|(_, name, _)| name.to_owned()),
            gain: best.and_then(|(.., best)| self.gain_over(best, stream)),
        }
    }

    /// Both are scored on the same resamples, so what they share cancels.
    fn gain_over(&self, baseline: &Ranking, stream: &mut Stream) -> Option<Estimate> {
        let detector = &self.rankings[0].1;
        let gain = |weights: &[f64]| Some(detector.weighted_auc(weights)? - baseline.weighted_auc(weights)?);
        let (low, high) = interval(self.groups, stream, gain)?;
        Some(Estimate { value: detector.auc()? - baseline.auc()?, low, high })
    }

    fn baselines(&self) -> impl Iterator<Item = &(&'a Scorer<'a>, Ranking)> {
        self.rankings[1..].iter()
    }
}

/// The AUC of each detector on each giver's claims, with the best baseline's under them.
pub fn matrix(detectors: &[Tested]) -> HeatMap<'static> {
    fn columns(tested: &Tested) -> impl Iterator<Item = &Scores> {
        [&tested.scores].into_iter().chain(tested.opponents.iter().map(|giver| &giver.scores))
    }
    let row = |tested: &Tested| {
        let name = tested.model.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
        (name, columns(tested).map(|scores| scores.auc).collect::<Vec<_>>())
    };
    let givers = detectors.iter().take(1).flat_map(|first| &first.opponents).map(|giver| giver.name.clone());
    let names: Vec<_> = ["(all)".to_owned()].into_iter().chain(givers).collect();
    let best = |column: usize| {
        let scores = detectors.iter().filter_map(|tested| columns(tested).nth(column));
        scores.filter_map(Scores::best_baseline_auc).reduce(f64::max)
    };
    let baseline = ("(best baseline)".to_owned(), (0..names.len()).map(best).collect());
    HeatMap {
        title: "AUC of each detector on each giver's test claims",
        columns: names,
        rows: detectors.iter().map(row).chain([baseline]).collect(),
    }
}
