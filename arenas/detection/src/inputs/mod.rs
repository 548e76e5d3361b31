//! What a detector reads of each claim: its numbers or its raw events, its text, and its speaker's history.

mod events;
mod history;
mod ranks;
mod words;

use std::borrow::Cow;

use parlour_datasets::Split;
use parlour_training_jobs::{Detect, Features};
use serde::{Deserialize, Serialize};

pub(crate) use self::events::EventLog;
use self::ranks::Ranks;
use crate::{Corpus, corpus::Audience};

/// Among fewer training groups, or with more columns, standings only help a network to tell its speakers apart.
const FEWEST_GROUPS_FOR_STANDINGS: usize = 30;
const MOST_COLUMNS_FOR_STANDINGS: usize = 32;
/// Separate sums, which the compiler can keep in vector registers.
const LANES: usize = 8;

/// How claims become [`Rows`]. The default is a game's tensor as it is, which is what an agent can play.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Inputs {
    /// The columns of a table that are read, each with its scale.
    pub columns: Option<Vec<(String, Ranks)>>,
    /// The patterns of raw events that are read, in place of a game's tensor.
    pub patterns: Option<Vec<u32>>,
    /// Where text is read, the scale of its length.
    pub text: Option<Ranks>,
    pub history: Vec<Audience>,
    /// Whether the history also says how each number stands among the speaker's earlier ones.
    pub standings: bool,
}

impl Inputs {
    /// All that `corpus` has and `settings` allow, with scales and patterns from the training split.
    pub fn fit(corpus: &Corpus, settings: &Detect) -> Self {
        let training = || corpus.labelled(Split::Train).map(|(row, _)| row);
        let column = |(at, name): (usize, &String)| {
            (name.clone(), Ranks::fit(training().map(|row| corpus.numbers[row * corpus.columns.len() + at])))
        };
        Self {
            columns: corpus.is_table().then(|| corpus.columns.iter().enumerate().map(column).collect()),
            patterns: (settings.features == Features::Raw).then(|| events::choose_patterns(corpus)),
            text: (!corpus.texts.is_empty()).then(|| Ranks::fit(training().map(|row| length(&corpus.texts[row])))),
            history: if settings.history { corpus.audiences.clone() } else { Vec::new() },
            standings: settings.history
                && corpus.is_table()
                && corpus.columns.len() <= MOST_COLUMNS_FOR_STANDINGS
                && corpus.groups(Split::Train) >= FEWEST_GROUPS_FOR_STANDINGS,
        }
    }

    /// Refuses a corpus that lacks something, and says what.
    pub fn rows<'a>(&self, corpus: &'a Corpus) -> Result<Rows<'a>, String> {
        if corpus.is_table() && self.history.iter().any(|audience| !corpus.audiences.contains(audience)) {
            return Err("it reads the column `listener`, which the table lacks".to_owned());
        }
        let (mut width, mut numbers) = self.numbers(corpus)?;
        if !self.history.is_empty() {
            (width, numbers) = history::added(&corpus.examples, (width, &numbers), &self.history, self.standings);
        }
        let words = match &self.text {
            Some(_) => words::of((0..corpus.examples.len()).map(|row| text(corpus, row))),
            None => Sparse::default(),
        };
        let events =
            self.patterns.as_ref().map(|patterns| events::counts(&corpus.events, patterns)).unwrap_or_default();
        Ok(Rows { width, numbers, events, words })
    }

    /// How many numbers a claim has of its own, and those of every claim.
    fn numbers<'a>(&self, corpus: &'a Corpus) -> Result<(usize, Cow<'a, [f32]>), String> {
        let place = |name: &String| {
            let found = corpus.columns.iter().position(|column| column == name);
            found.ok_or_else(|| format!("it reads the column `{name}`, which the table lacks"))
        };
        let columns: Vec<(usize, Option<&Ranks>)> = match &self.columns {
            Some(_) if self.text.is_some() && corpus.texts.is_empty() => {
                return Err("it reads the column `text`, which the table lacks".to_owned());
            }
            Some(own) => {
                own.iter().map(|(name, ranks)| Ok((place(name)?, Some(ranks)))).collect::<Result<_, String>>()?
            }
            None if self.patterns.is_some() => Vec::new(),
            None if self.text.is_none() => return Ok((corpus.columns.len(), Cow::Borrowed(&corpus.numbers))),
            None => (0..corpus.columns.len()).map(|at| (at, None)).collect(),
        };
        let mut numbers = Vec::new();
        for row in 0..corpus.examples.len() {
            let given = &corpus.numbers[row * corpus.columns.len()..];
            numbers.extend(columns.iter().map(|&(at, ranks)| ranks.map_or(given[at], |ranks| ranks.of(given[at]))));
            numbers.extend(self.text.as_ref().map(|ranks| ranks.of(length(text(corpus, row)))));
        }
        Ok((columns.len() + usize::from(self.text.is_some()), numbers.into()))
    }
}

/// In a game without table talk, nothing is said.
fn text(corpus: &Corpus, row: usize) -> &str {
    corpus.texts.get(row).map_or("", String::as_str)
}

fn length(text: &str) -> f32 {
    text.chars().count() as f32
}

/// Rows that are mostly zero, as the index and the value of each number that is not.
#[derive(Default)]
struct Sparse {
    width: usize,
    ends: Vec<usize>,
    indices: Vec<u16>,
    values: Vec<f32>,
}

impl Sparse {
    fn push_row(&mut self, entries: impl IntoIterator<Item = (u16, f32)>) {
        for (index, value) in entries {
            self.indices.push(index);
            self.values.push(value);
        }
        self.ends.push(self.indices.len());
    }

    fn row(&self, row: usize) -> impl Iterator<Item = (usize, f32)> {
        let end = |row: Option<usize>| row.and_then(|row| self.ends.get(row)).copied().unwrap_or(0);
        let place = end(row.checked_sub(1))..end(Some(row));
        self.indices[place.clone()].iter().zip(&self.values[place]).map(|(&index, &value)| (index.into(), value))
    }
}

/// The inputs of every claim. A network reads the numbers and the events. A linear model also reads the words.
pub struct Rows<'a> {
    width: usize,
    numbers: Cow<'a, [f32]>,
    events: Sparse,
    words: Sparse,
}

impl Rows<'_> {
    /// How many numbers a network reads.
    pub fn inputs(&self) -> usize {
        self.width + self.events.width
    }

    /// Appends those of one claim to `tensor`.
    pub fn append(&self, row: usize, tensor: &mut Vec<f32>) {
        tensor.extend_from_slice(self.own_numbers(row));
        let start = tensor.len();
        tensor.resize(start + self.events.width, 0.0);
        self.events.row(row).for_each(|(index, value)| tensor[start + index] = value);
    }

    /// How many weights a linear model has: one for each input, one for each bucket of words, and a bias.
    pub(crate) fn terms(&self) -> usize {
        self.inputs() + self.words.width + 1
    }

    /// Adds `part` of each term of one claim to that term's sum.
    #[inline]
    pub(crate) fn add_to(&self, sums: &mut [f64], row: usize, part: impl Fn(f32) -> f32) {
        sums.iter_mut().zip(self.own_numbers(row)).for_each(|(sum, &value)| *sum += f64::from(part(value)));
        self.events.row(row).for_each(|(index, value)| sums[self.width + index] += f64::from(part(value)));
        self.words.row(row).for_each(|(index, value)| sums[self.inputs() + index] += f64::from(part(value)));
        sums[self.terms() - 1] += f64::from(part(1.0));
    }

    /// A linear model's log odds for one claim.
    pub(crate) fn dot(&self, row: usize, weights: &[f32]) -> f32 {
        let (numbers, rest) = self.own_numbers(row).as_chunks::<LANES>();
        let (of_numbers, of_rest) = weights[..self.width].as_chunks::<LANES>();
        let mut sums = [0.0; LANES];
        for (numbers, weights) in numbers.iter().zip(of_numbers) {
            sums = std::array::from_fn(|lane| sums[lane] + numbers[lane] * weights[lane]);
        }
        let rest = rest.iter().zip(of_rest).map(|(number, weight)| number * weight);
        let events = self.events.row(row).map(|(index, value)| weights[self.width + index] * value);
        let words = self.words.row(row).map(|(index, value)| weights[self.inputs() + index] * value);
        sums.into_iter().chain(rest).chain(events).chain(words).sum::<f32>() + weights[self.terms() - 1]
    }

    fn own_numbers(&self, row: usize) -> &[f32] {
        &self.numbers[row * self.width..][..self.width]
    }
}
