//! Which option an answer names: by its text, its letter or its number.
//!
//! One record can be ambiguous (is "2" the second option, or the option "2"?), so the whole file decides.

use parlour_questions::Question;
use parlour_tables::folded;

use crate::{
    Error, Format, Remark, Result,
    draft::Draft,
    quoted,
    text::{letter_index, split_label, strip_prefix_in_any_case},
};

/// A way of naming an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Text,
    Letter,
    FromOne,
    FromZero,
}

/// What a record itself says about its answer's scheme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Key {
    #[default]
    Unknown,
    /// A JSON string: the option's text, wherever that will do.
    LikelyText,
    /// A field such as `answer_index`: anything but the option's text.
    Position,
    Known(Scheme),
}

impl Scheme {
    const ALL: [Self; 4] = [Self::Text, Self::Letter, Self::FromOne, Self::FromZero];

    /// The index of the option that the answer names in this scheme.
    pub fn locate(self, question: &Question) -> Option<usize> {
        let Question { answer, choices, .. } = question;
        let index = match self {
            Self::Text => by_text(answer, choices),
            Self::Letter => letter_index(bare_label(answer)).or_else(|| by_letter_and_text(answer, choices)),
            Self::FromOne => number(answer)?.checked_sub(1),
            Self::FromZero => number(answer),
        }?;
        choices.get(index).is_some_and(|choice| !choice.is_empty()).then_some(index)
    }

    /// As `locate`, where the record allows this scheme.
    fn apply(self, key: Key, question: &Question) -> Option<usize> {
        if key == Key::Position && self == Self::Text { None } else { self.locate(question) }
    }
}

fn by_text(answer: &str, choices: &[String]) -> Option<usize> {
    choices.iter().position(|choice| choice == answer).or_else(|| {
        let loosely =
            |text: &str| folded(text.trim_end_matches('.')).replace(['‘', '’'], "'").replace(['“', '”'], "\"");
        let wanted = loosely(answer);
        let mut alike = (0..choices.len()).filter(|&index| loosely(&choices[index]) == wanted);
        alike.next().filter(|_| alike.next().is_none())
    })
}

/// "B) Rome", where the second option is "Rome".
fn by_letter_and_text(answer: &str, choices: &[String]) -> Option<usize> {
    split_label(answer).filter(|(index, text)| by_text(text, choices) == Some(*index)).map(|(index, _)| index)
}

/// "B" from "(B)", "B." or "Option B".
fn bare_label(answer: &str) -> &str {
    let named = ["option", "choice", "answer"].iter().find_map(|word| strip_prefix_in_any_case(answer, word));
    named.unwrap_or(answer).trim_start_matches([' ', '_', '(']).trim_end_matches([')', '.', ':'])
}

/// A column of whole numbers with gaps is often saved as 1.0, 2.0.
fn number(answer: &str) -> Option<usize> {
    let label = bare_label(answer);
    label.strip_suffix(".0").unwrap_or(label).parse().ok()
}

/// The schemes that one file uses.
pub struct Schemes {
    used: Vec<Scheme>,
    /// Whether its options are the wrong ones alone.
    omit_answer: bool,
}

impl Schemes {
    /// The index of the right option, `None` if it is not meant to be listed, or why the record is skipped.
    pub fn locate(&self, key: Key, question: &Question) -> Result<Option<usize>, String> {
        let answer = || quoted(&question.answer);
        let mut found = match key {
            Key::Known(scheme) => vec![scheme.locate(question)],
            _ => self.used.iter().map(|scheme| scheme.apply(key, question)).collect(),
        };
        found.retain(Option::is_some);
        found.dedup_by_key(|index| index.map(|index| &question.choices[index]));
        match found[..] {
            [index] => Ok(index),
            [] if self.omit_answer && !matches!(key, Key::Known(_)) => Ok(None),
            [] => Err(format!("the answer {} is not among the options", answer())),
            _ => Err(format!("the answer {} could be an option's text or its place: the file has both", answer())),
        }
    }
}

/// The records whose scheme the file must show.
struct Evidence<'a> {
    records: Vec<&'a Draft>,
    /// How many of them each scheme explains.
    counts: [usize; 4],
    is_table: bool,
}

/// Finds the scheme that explains the most records.
pub fn infer(drafts: &[Draft], format: Format, notes: &mut Vec<Remark>) -> Result<Schemes> {
    let evidence = Evidence::new(drafts, format);
    let Some(first) = evidence.records.first() else {
        return Ok(Schemes { used: Vec::new(), omit_answer: false });
    };
    let best = evidence.best();
    if evidence.shows_only_wrong_options(first, best) {
        let note = "the answers are not among the options, so those are taken as the wrong ones";
        notes.push(Remark::new(first.line, note));
        return Ok(Schemes { used: vec![Scheme::Text], omit_answer: true });
    }
    match evidence.dispute(best) {
        Some(draft) if best != Scheme::Text => {
            let (base, other) = if best == Scheme::FromOne { (1, 0) } else { (0, 1) };
            let advice = format!("if they count from {other}, give the column the role answer_from_{other}");
            let note = format!("the answers are taken to count options from {base}; {advice}");
            notes.push(Remark::new(draft.line, note));
        }
        Some(draft) if draft.key != Key::LikelyText => {
            let answer = quoted(&draft.content.answer);
            let advice = "with --columns, give it the role answer_text, answer_letter, answer_from_1 or answer_from_0";
            let cause = format!("the answer {answer} could be an option's text or its place; {advice}");
            return Err(Error::at(draft.line, cause));
        }
        _ => {}
    }
    let others = [Scheme::Text, Scheme::Letter].into_iter().filter(|other| evidence.needs_beside(best, *other));
    Ok(Schemes { used: others.chain([best]).collect(), omit_answer: false })
}

fn reading(scheme: Scheme, draft: &Draft) -> Option<usize> {
    scheme.apply(draft.key, &draft.content)
}

impl<'a> Evidence<'a> {
    fn new(drafts: &'a [Draft], format: Format) -> Self {
        let is_undecided = |draft: &&Draft| {
            !matches!(draft.key, Key::Known(_)) && !draft.content.choices.is_empty() && !draft.content.answer.is_empty()
        };
        let records: Vec<_> = drafts.iter().filter(is_undecided).collect();
        let counts = Scheme::ALL.map(|scheme| records.iter().filter_map(|draft| reading(scheme, draft)).count());
        Self { records, counts, is_table: matches!(format, Format::Csv | Format::Tsv | Format::Xlsx) }
    }

    fn fits(&self, scheme: Scheme) -> usize {
        self.counts[scheme as usize]
    }

    fn best(&self) -> Scheme {
        // People count from 1 and programs from 0.
        let (usual, unusual) =
            if self.is_table { (Scheme::FromOne, Scheme::FromZero) } else { (Scheme::FromZero, Scheme::FromOne) };
        // Of equals, the last is the maximum.
        [unusual, usual, Scheme::Letter, Scheme::Text]
            .into_iter()
            .max_by_key(|scheme| self.fits(*scheme))
            .unwrap_or(usual)
    }

    /// One or two answers that are missing from their options are more likely mistakes, except beside three options.
    fn shows_only_wrong_options(&self, first: &Draft, best: Scheme) -> bool {
        let total = self.records.len();
        let is_letters = |answer: &str| answer.split([',', ';']).all(|part| letter_index(part.trim()).is_some());
        let lettered = self.records.iter().filter(|draft| is_letters(&draft.content.answer)).count();
        let is_enough_to_tell = total >= 3 || (self.is_table && first.content.choices.len() <= 3);
        let name_places = first.key == Key::Position || self.fits(best).max(lettered) * 2 > total;
        is_enough_to_tell && !name_places && self.fits(Scheme::Text) * 10 < total
    }

    /// A record that another scheme, which explains as many, would give another answer.
    fn dispute(&self, best: Scheme) -> Option<&'a Draft> {
        let mut rivals = Scheme::ALL.into_iter().filter(|rival| *rival != best && self.fits(*rival) == self.fits(best));
        rivals.find_map(|rival| {
            let differ = |draft: &&Draft| reading(best, draft).zip(reading(rival, draft)).is_some_and(|(a, b)| a != b);
            self.records.iter().copied().find(differ)
        })
    }

    /// A file that was typed by hand may change scheme on a few records.
    fn needs_beside(&self, best: Scheme, other: Scheme) -> bool {
        self.records.iter().any(|draft| {
            let has_letters_as_options = || draft.content.choices.iter().any(|choice| letter_index(choice).is_some());
            reading(best, draft).is_none()
                && reading(other, draft).is_some()
                && (other == Scheme::Text || !has_letters_as_options())
        })
    }
}
