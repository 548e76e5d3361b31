//! The simple scores that a detector must beat.

use parlour_datasets::Split;

use crate::Corpus;

pub const BAYES: &str = "bayes";
pub const LOGISTIC: &str = "logistic";
pub const MISMATCH: &str = "mismatch";
pub const NASH: &str = "nash";
pub const PEOPLE: &str = "people";
pub const RECEIVER: &str = "receiver";
pub const TONE: &str = "tone";

pub struct Baseline {
    pub name: &'static str,
    /// For each example. NaN where it has no opinion.
    pub scores: Vec<f32>,
}

impl Baseline {
    /// Whether it says only yes or no, and so has no threshold to choose.
    pub fn is_verdict(&self) -> bool {
        [MISMATCH, PEOPLE, RECEIVER].contains(&self.name)
    }
}

/// Turns each claim's tone, which is a small whole number, into the share of that tone's training claims with the label.
pub fn fit_tone(corpus: &mut Corpus) {
    let Some(at) = corpus.baselines.iter().position(|baseline| baseline.name == TONE) else { return };
    let mut by_tone = [(1.0, 2.0); 3];
    for (row, label) in corpus.labelled(Split::Train) {
        let (labelled, all) = &mut by_tone[corpus.baselines[at].scores[row] as usize];
        (*labelled, *all) = (*labelled + f32::from(label), *all + 1.0);
    }
    let rates = by_tone.map(|(labelled, all)| labelled / all);
    corpus.baselines[at].scores.iter_mut().for_each(|score| *score = rates[*score as usize]);
}
