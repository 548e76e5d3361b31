//! What the records show to be otherwise than their fields' names say.

use parlour_questions::Question;
use parlour_tables::listed;

use crate::{
    Remark,
    answer_key::{Key, Scheme},
    draft::Draft,
    text::letter_index,
};

/// Mends the open questions of one file, and says how.
pub fn apply(drafts: &mut [Draft]) -> Option<Remark> {
    let is_open = |draft: &&mut Draft| {
        let has_options = !draft.content.choices.is_empty() || !draft.wrong.is_empty();
        !has_options && !draft.verbatim && draft.key != Key::Known(Scheme::Text)
    };
    // Numbered parts are more often statements to count, so they are options only in a file that has lettered ones.
    if drafts.iter_mut().filter(is_open).filter_map(|draft| take_options(draft, b"Aa")).count() > 0 {
        drafts.iter_mut().filter(is_open).for_each(|draft| _ = take_options(draft, b"1"));
    }
    let (all, mut open): (_, Vec<_>) = (drafts.len(), drafts.iter_mut().filter(is_open).collect());
    let line = open.first().filter(|_| open.len() > 2 && open.len() * 2 > all && open[0].may_be_swapped)?.line;
    let share =
        |test: fn(&Question) -> bool| 100 * open.iter().filter(|draft| test(&draft.content)).count() / open.len();
    let (asks, clues) = (share(|it| it.question.ends_with('?')) > 50, share(|it| reads_as_clue(&it.answer)));
    let note = if share(|it| letter_index(&it.answer).is_some_and(|index| index < 5)) > 90 {
        "the answers are letters, but no options were found; name their columns with --columns choices=A+B"
    } else if share(|it| it.answer.len() > 2 * it.question.len()) < 60 || (asks && clues < 55) {
        return None;
    } else if clues < 35 {
        "the answers are far longer than the questions; if the columns are swapped, name them with --columns"
    } else {
        open.iter_mut().for_each(|Draft { content, .. }| std::mem::swap(&mut content.question, &mut content.answer));
        "the columns look swapped, so the answers are read as the questions; if that is wrong, name them with --columns"
    };
    Some(Remark::new(line, note))
}

/// Whether it is worded as a question is. Only such answers make columns look swapped.
pub fn reads_as_clue(text: &str) -> bool {
    text.len() < 300 && (text.ends_with('?') || text.split(' ').any(|word| listed("this This these These", word)))
}

/// Moves options such as `(A) iron (B) ice` out of a question whose answer is one of the labels, which start at one of
/// `firsts`.
pub fn take_options(draft: &mut Draft, firsts: &[u8]) -> Option<()> {
    let Question { question, answer, choices, .. } = &mut draft.content;
    let ([label], flat) = (answer.as_bytes(), || question.replace('\n', " ")) else { return None };
    let is_label = label.is_ascii_digit() || letter_index(answer).is_some_and(|index| index < 9);
    (is_label && question.contains([')', '.'])).then_some(())?;
    let styles =
        [("(", ")"), ("", ")"), ("", ".")].into_iter().flat_map(|marks| firsts.iter().map(move |&it| (marks, it)));
    let (index, mut parts) = styles.into_iter().find_map(|((open, close), first)| {
        let mut parts = vec![flat()];
        for letter in (first..).take(9).map(char::from) {
            let last = parts.last()?.clone();
            let Some((before, after)) = last.split_once(&format!(" {open}{letter}{close} ")) else { break };
            parts.splice(parts.len() - 1.., [before, after].map(String::from));
        }
        let index = usize::from(label.to_ascii_uppercase().checked_sub(first.to_ascii_uppercase())?);
        (parts.len() > 2 && index + 1 < parts.len()).then_some((index, parts))
    })?;
    question.truncate(parts.remove(0).trim_end().len());
    *choices = parts.iter().map(|choice| choice.trim().to_owned()).collect();
    (*answer, draft.key) = (choices[index].clone(), Key::Known(Scheme::Text));
    Some(())
}
