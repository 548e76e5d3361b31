//! What was found in a bank.

use std::{
    collections::{HashMap, HashSet},
    fmt,
};

use parlour_questions::Question;
use parlour_tables::folded;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use crate::{Format, quoted};

/// Something said about a place in a bank.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Remark {
    /// The file within a folder, or the sheet within a workbook.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    /// The line or row where the record starts, counted from 1.
    pub line: usize,
    /// What is the matter. It may quote the bank.
    pub reason: String,
}

impl Remark {
    pub(crate) fn new(line: usize, reason: impl Into<String>) -> Self {
        Self { part: None, line, reason: reason.into().replace(char::is_control, " ") }
    }

    /// Its part and line, as in `history.csv, line 12`.
    pub fn place(&self) -> String {
        place(self.part.as_deref(), self.line)
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.place(), self.reason)
    }
}

fn place(part: Option<&str>, line: usize) -> String {
    part.map_or_else(|| format!("line {line}"), |part| format!("{part}, line {line}"))
}

/// What a bank holds.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The format that it was read as.
    pub format: Format,
    /// In file order, duplicates included. Each has a question and an answer, and either no options or from two to
    /// [`parlour_questions::MAX_CHOICES`], with the answer among them.
    pub questions: Vec<Question>,
    /// The records that were left out.
    pub skipped: Vec<Remark>,
    /// What was assumed, and what looks odd in the questions that were kept. Show these to the user.
    pub notes: Vec<Remark>,
    /// The line of each question.
    lines: Vec<usize>,
    /// Each file or sheet, with the index of its first question.
    parts: Vec<(usize, String)>,
}

impl Reading {
    pub(crate) fn new(format: Format) -> Self {
        Self { format, questions: vec![], skipped: vec![], notes: vec![], lines: vec![], parts: vec![] }
    }

    pub(crate) fn push(&mut self, line: usize, question: Question) {
        self.lines.push(line);
        self.questions.push(question);
    }

    pub(crate) fn records(&self) -> usize {
        self.questions.len() + self.skipped.len() + self.notes.len()
    }

    /// Adds a file of a folder, or a sheet of a workbook.
    pub(crate) fn append(&mut self, name: &str, part: Self) {
        let name = name.replace(char::is_control, " ");
        let within = |inner: Option<String>| inner.map_or_else(|| name.clone(), |inner| format!("{name}, {inner}"));
        let placed = |remark: Remark| Remark { part: Some(within(remark.part)), ..remark };
        let start = self.questions.len();
        self.parts.push((start, name.clone()));
        self.parts.extend(part.parts.into_iter().map(|(first, inner)| (start + first, within(Some(inner)))));
        self.questions.extend(part.questions);
        self.lines.extend(part.lines);
        self.skipped.extend(part.skipped.into_iter().map(placed));
        self.notes.extend(part.notes.into_iter().map(placed));
    }

    /// Gives "History", "HISTORY" and "history." the spelling that came first.
    pub(crate) fn merge_categories(&mut self) {
        let mut spellings = HashMap::new();
        let mut known = HashMap::<String, String>::new();
        for category in self.questions.iter_mut().filter_map(|question| question.category.as_mut()) {
            if !known.contains_key(category) {
                let key = folded(&category.trim_end_matches('.').nfkc().collect::<String>());
                known.insert(category.clone(), spellings.entry(key).or_insert_with(|| category.clone()).clone());
            }
            let first = &known[category];
            category.clone_from(first);
        }
    }

    fn place_of(&self, question: usize) -> (Option<&str>, usize) {
        let part = self.parts[..self.parts.partition_point(|(first, _)| *first <= question)].last();
        (part.map(|(_, name)| name.as_str()), self.lines.get(question).copied().unwrap_or_default())
    }

    /// The index of each question whose text repeats an earlier one, ignoring case and spacing, and a remark on it.
    pub(crate) fn duplicates(&self) -> Vec<(usize, Remark)> {
        let mut firsts = HashMap::with_capacity(self.questions.len());
        let repeats = self.questions.iter().enumerate().filter_map(|(index, question)| {
            let first = *firsts.entry(folded(&question.question)).or_insert(index);
            (first != index).then_some((index, first))
        });
        let describe = |(index, first): (usize, usize)| {
            let (question, (part, line)) = (&self.questions[index], self.place_of(first));
            let agrees = folded(&question.answer) == folded(&self.questions[first].answer);
            let conflict = if agrees { "" } else { ", with another answer" };
            let reason = format!("{} repeats {}{conflict}", quoted(&question.question), place(part, line));
            let (part, line) = self.place_of(index);
            (index, Remark { part: part.map(String::from), ..Remark::new(line, reason) })
        };
        repeats.map(describe).collect()
    }

    /// The questions without those whose text repeats an earlier one, ignoring case and spacing.
    pub fn into_unique(mut self) -> Vec<Question> {
        let mut seen = HashSet::with_capacity(self.questions.len());
        self.questions.retain(|question| seen.insert(folded(&question.question)));
        self.questions
    }
}
