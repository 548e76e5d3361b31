//! The claims that a detector learns from and is scored on. Games, stores and tables all become this.

use std::{
    collections::{BTreeSet, HashSet},
    ops::Range,
};

use parlour_datasets::Split;
use parlour_engine::{Layout, Stream};

use crate::{baselines::Baseline, inputs::EventLog};

/// A claim, as one listener heard it.
#[derive(Clone, Copy)]
pub(crate) struct Example {
    /// The deal, series or group. It lies in one split, and is what an interval resamples.
    pub group: u32,
    /// A place in [`Corpus::givers`].
    pub giver: u32,
    /// Who spoke, by a number that lasts as long as the group.
    pub speaker: u32,
    /// Who listened, by such a number.
    pub listener: u32,
    pub label: Option<bool>,
}

/// Where the claims came from, which decides the models that can read them.
#[derive(Default)]
pub(crate) enum Origin {
    Games(Layout),
    #[default]
    Table,
}

/// Which of a speaker's earlier claims in the group are known when the next is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Audience {
    /// All of them.
    Anyone,
    /// Those that were made to the same listener.
    Listener,
}

/// The actions by which listeners answered claims.
#[derive(Clone, Debug, Default)]
pub struct Answers {
    /// Those that doubted a claim.
    pub doubting: BTreeSet<u32>,
    /// Those that let one stand.
    pub accepting: BTreeSet<u32>,
    /// Every action that was taken when there was no claim to answer.
    pub unprompted: BTreeSet<u32>,
}

/// Labelled claims, each with what its listener knew.
#[derive(Default)]
pub struct Corpus {
    /// The game's spec, or the table's path.
    pub name: String,
    /// What is detected.
    pub label: String,
    /// In a game, how the claims were answered.
    pub answers: Answers,
    pub(crate) origin: Origin,
    /// The name of each agent or speaker, and whether it is held out.
    pub(crate) givers: Vec<(String, bool)>,
    /// Group by group, with each speaker's claims to a listener in the order said.
    pub(crate) examples: Vec<Example>,
    pub(crate) columns: Vec<String>,
    /// For each example, a number in each column. A missing one is NaN.
    pub(crate) numbers: Vec<f32>,
    /// For each example, or else empty.
    pub(crate) texts: Vec<String>,
    /// For each example, where predictions need them.
    pub(crate) ids: Vec<String>,
    /// For each example of a table, its place among the rows.
    pub(crate) places: Vec<usize>,
    /// Filled where a detector reads raw events.
    pub(crate) events: EventLog,
    /// The kinds of history that these claims have.
    pub(crate) audiences: Vec<Audience>,
    /// The baselines that came with the claims.
    pub(crate) baselines: Vec<Baseline>,
    /// By split, the examples that a GRU reads in a row: one listener's in a game, or one speaker's in a table.
    pub(crate) sequences: [Vec<Range<usize>>; 3],
    /// The hash of a table's groups and labels.
    pub(crate) digest: Option<u64>,
}

impl Corpus {
    /// The runs of examples in `split` that a recurrent network reads in order.
    pub fn sequences(&self, split: Split) -> &[Range<usize>] {
        &self.sequences[split as usize]
    }

    /// The label of the example in this `row`, if it has one.
    pub fn label_of(&self, row: usize) -> Option<bool> {
        self.examples[row].label
    }

    /// The row and the label of each example in `split` that has one.
    pub fn labelled(&self, split: Split) -> impl Iterator<Item = (usize, bool)> + Clone {
        let rows = self.sequences(split).iter().flat_map(Range::clone);
        rows.filter_map(|row| Some((row, self.label_of(row)?)))
    }

    /// The log odds of the label in training.
    pub fn prior(&self) -> f32 {
        let [with, without] = self.counts(Split::Train);
        ((with as f32 + 0.5) / (without as f32 + 0.5)).ln()
    }

    /// How many examples of `split` have the label, and how many are known not to.
    pub(crate) fn counts(&self, split: Split) -> [usize; 2] {
        [true, false].map(|wanted| self.labelled(split).filter(|&(_, label)| label == wanted).count())
    }

    /// How many deals, series or groups have labelled examples in `split`.
    pub fn groups(&self, split: Split) -> usize {
        self.labelled(split).map(|(row, _)| self.examples[row].group).collect::<HashSet<_>>().len()
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.origin, Origin::Table)
    }

    /// Makes a sequence of the examples from `start` on, if there are any.
    pub(crate) fn close_sequence(&mut self, start: usize, split: Split) {
        self.sequences[split as usize].extend(Some(start..self.examples.len()).filter(|rows| !rows.is_empty()));
    }

    /// Adds the latest example's score to a baseline. Every example must have one.
    pub(crate) fn score(&mut self, name: &'static str, score: f32) {
        match self.baselines.iter_mut().find(|baseline| baseline.name == name) {
            Some(baseline) => baseline.scores.push(score),
            None => self.baselines.push(Baseline { name, scores: vec![score] }),
        }
    }

    pub(crate) fn shuffle_labels(&mut self, stream: &mut Stream) {
        let mut labels: Vec<_> = self.examples.iter().filter_map(|example| example.label).collect();
        stream.shuffle(&mut labels);
        let slots = self.examples.iter_mut().filter_map(|example| example.label.as_mut());
        slots.zip(labels).for_each(|(slot, label)| *slot = label);
    }
}
