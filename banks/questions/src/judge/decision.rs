//! The order in which the rules are tried.

use std::cell::LazyCell;

use super::{
    amendments::{self, Key},
    asked::Asked,
    phrase::Phrase,
    rules,
    verdict::{Reason, Verdict},
    wordings,
};
use crate::Edition;

/// A longer answer is right only if it is the same to the byte.
const MAX_ANSWER_BYTES: usize = 1000;

impl Edition {
    /// As [`judge`](crate::judge), by this edition's rules.
    pub fn judge<'a>(self, question: &str, answers: impl Iterator<Item = &'a str> + Clone, given: &str) -> Verdict {
        let reason = match given.trim() {
            _ if answers.clone().any(|answer| answer == given) => Reason::Exact,
            _ if given.len() > MAX_ANSWER_BYTES => Reason::TooLong,
            "" => Reason::Empty,
            given => decide(self, question, answers.filter(|answer| answer.len() <= MAX_ANSWER_BYTES), given),
        };
        reason.into()
    }
}

fn decide<'a>(edition: Edition, question: &str, answers: impl Iterator<Item = &'a str> + Clone, given: &str) -> Reason {
    let said = Phrase::new(given);
    if said.tokens.is_empty() {
        // An answer such as "@" has no words to compare.
        return if answers.clone().any(|answer| answer.trim() == given) { Reason::SameWords } else { Reason::Empty };
    }
    let (asked, is_amended) = (LazyCell::new(|| Asked::new(question)), edition != Edition::First);
    let mut key = Key { accepted: answers.clone().flat_map(wordings::of_answer).collect(), ..Key::default() };
    if is_amended {
        answers.for_each(|answer| key.read_notation(answer, &asked));
    }
    let accepted = &key.accepted;
    if accepted.iter().any(|answer| answer.has_same_words(&said)) {
        return Reason::SameWords;
    }
    // Most wrong answers resemble nothing, and are refused without reading the question.
    if !accepted.iter().any(|answer| answer.resembles(&said)) {
        return Reason::Different;
    }
    let rule = if is_amended { amendments::accept } else { rules::accept };
    let accepts_among = |answers: &[Phrase], said: &Phrase| {
        let is_barred = asked.quotes(said) || key.refused.iter().any(|refused| refused.has_same_words(said));
        let is_barred = is_barred && !answers.iter().any(|answer| answer.has_same_words(said));
        if is_barred { None } else { answers.iter().find_map(|answer| rule(&asked, answer, said, answers)) }
    };
    let accepts = |said: &Phrase| accepts_among(accepted, said);
    let without_preface = wordings::without_preface(given, &asked);
    let parts = wordings::parts(given);
    let is_every_part_right = || {
        (parts.len() > 1 && parts.iter().all(|part| accepts(part).is_some()))
            || (is_amended && key.accepts_list(given, |answers, item| accepts_among(answers, item).is_some()))
    };
    accepts(&said)
        .or_else(|| without_preface.iter().find_map(accepts).map(Reason::after_preface))
        .or_else(|| is_every_part_right().then_some(Reason::EveryPart))
        .unwrap_or_else(|| rules::refusal(&asked, without_preface.last().unwrap_or(&said), accepted))
}
