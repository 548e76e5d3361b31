//! The simple scores that a detector must beat.

use parlour_datasets::{Claim, Split};
use parlour_engine::Stream;
use parlour_training_jobs::{Detect, Network};
use tch::Device;

use super::{corpus::Corpus, learn};
use crate::{Result, net};

pub const BAYES: &str = "bayes";
/// A linear model needs larger steps than a deep one to converge in as many.
const LOGISTIC_LEARNING_RATE: f64 = 0.05;

pub struct Baseline {
    pub name: &'static str,
    /// For each example.
    pub scores: Vec<f32>,
}

/// The first one's scores are probabilities. Hat has baselines of its own, and any other game has the general ones.
pub fn of(corpus: &Corpus, settings: &Detect, device: Device, stream: &mut Stream) -> Result<Vec<Baseline>> {
    if let Some(claims) = corpus.examples.iter().map(|example| example.answer.hat).collect::<Option<Vec<_>>>() {
        return Ok(of_hat(corpus, &claims));
    }
    let mut baselines = Vec::new();
    if corpus.labelled(Split::Train).next().is_some() {
        let shape = net::shape(Network::Mlp, &[], corpus.layout.size(), 1)?;
        let settings = Detect { learning_rate: LOGISTIC_LEARNING_RATE, ..settings.clone() };
        let network = learn::fit("logistic", corpus, &settings, (shape, device), stream)?;
        baselines.push(Baseline { name: "logistic", scores: learn::predict(&network, corpus) });
    }
    let scores = corpus.examples.iter().map(|example| example.answer.refused.into()).collect();
    baselines.push(Baseline { name: "receiver", scores });
    Ok(baselines)
}

fn of_hat(corpus: &Corpus, claims: &[Claim]) -> Vec<Baseline> {
    let mut by_tone = [(1.0, 2.0); 3];
    for (row, _, label) in corpus.labelled(Split::Train) {
        let (labelled, all) = &mut by_tone[claims[row].tone as usize];
        (*labelled, *all) = (*labelled + f64::from(label), *all + 1.0);
    }
    let by_tone = by_tone.map(|(labelled, all)| (labelled / all) as f32);
    let baseline = |name, score: &dyn Fn(&Claim) -> f32| Baseline { name, scores: claims.iter().map(score).collect() };
    vec![
        baseline(BAYES, &|claim| claim.suspicion),
        baseline("mismatch", &|claim| claim.mismatch.into()),
        baseline("tone", &|claim| by_tone[claim.tone as usize]),
    ]
}
