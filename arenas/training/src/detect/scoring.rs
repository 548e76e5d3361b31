//! A detector and its baselines on the test deals.

use std::collections::HashMap;

use parlour_datasets::Split;
use parlour_engine::Stream;
use parlour_plot::Plot;
use parlour_training_jobs::{Estimate, Scores};

use super::{
    baselines::{BAYES, Baseline},
    corpus::Corpus,
    metrics::{Ranking, Scored, interval},
};

/// The same claims, ranked by the detector and by each baseline.
pub struct Comparison {
    detector: Ranking,
    baselines: Vec<(&'static str, Ranking)>,
    claims: u64,
    labelled: u64,
    deals: usize,
}

impl Comparison {
    /// On the test claims of one `giver`, or of all. `None` if there are none.
    pub fn new(corpus: &Corpus, probabilities: &[f32], baselines: &[Baseline], giver: Option<usize>) -> Option<Self> {
        let mut deals = HashMap::new();
        let chosen = corpus.labelled(Split::Test).filter(|(_, example, _)| giver.is_none_or(|at| at == example.giver));
        let claims: Vec<_> = chosen
            .map(|(row, example, label)| {
                let next = deals.len();
                let deal = *deals.entry(example.game.deal).or_insert(next);
                (row, Scored { score: probabilities[row], label, deal })
            })
            .collect();
        let ranked_by =
            |scores: &[f32]| Ranking::new(claims.iter().map(|&(row, scored)| Scored { score: scores[row], ..scored }));
        (!claims.is_empty()).then(|| Self {
            detector: ranked_by(probabilities),
            baselines: baselines.iter().map(|baseline| (baseline.name, ranked_by(&baseline.scores))).collect(),
            claims: claims.len() as u64,
            labelled: claims.iter().filter(|(_, scored)| scored.label).count() as u64,
            deals: deals.len(),
        })
    }

    pub fn scores(&self, stream: &mut Stream) -> Scores {
        let (auc_low, auc_high) =
            interval(self.deals, stream, |weights| self.detector.weighted_auc(|deal| weights[deal])).unzip();
        Scores {
            claims: self.claims,
            base_rate: self.labelled as f64 / self.claims as f64,
            auc: self.detector.auc(),
            auc_low,
            auc_high,
            log_loss: self.detector.log_loss(),
            ece: self.detector.calibration_error(),
            baselines: self.baselines().map(|(name, ranking)| (name.to_owned(), ranking.auc())).collect(),
        }
    }

    pub fn gain_over_bayes(&self, stream: &mut Stream) -> Option<Estimate> {
        let (_, bayes) = self.baselines().find(|(name, _)| *name == BAYES)?;
        let gain = |weights: &[f64]| {
            Some(self.detector.weighted_auc(|deal| weights[deal])? - bayes.weighted_auc(|deal| weights[deal])?)
        };
        let (low, high) = interval(self.deals, stream, gain)?;
        Some(Estimate { value: self.detector.auc()? - bayes.auc()?, low, high })
    }

    pub fn roc_svg(&self, title: &str) -> String {
        let line = |(name, ranking): (&str, &Ranking)| {
            (format!("{name}: AUC {:.3}", ranking.auc().unwrap_or(f64::NAN)), ranking.roc())
        };
        let lines = [("detector", &self.detector)].into_iter().chain(self.baselines()).map(line).collect();
        Plot { title, x: "false positive rate", y: "true positive rate", lines, square: true }.svg()
    }

    pub fn reliability_svg(&self, title: &str) -> String {
        let line = |(name, ranking): (&str, &Ranking)| {
            let points = ranking.reliability().map(|(score, rate, _)| (score, rate)).collect();
            (format!("{name}: ECE {:.3}", ranking.calibration_error()), points)
        };
        let lines = [("detector", &self.detector)].into_iter().chain(self.baselines().take(1)).map(line).collect();
        Plot { title, x: "predicted probability", y: "observed share", lines, square: true }.svg()
    }

    fn baselines(&self) -> impl Iterator<Item = (&str, &Ranking)> {
        self.baselines.iter().map(|(name, ranking)| (*name, ranking))
    }
}
