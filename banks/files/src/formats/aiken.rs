//! Moodle's Aiken format: the question, options lettered `A)` or `A.`, and `ANSWER:` with a letter.

use std::mem::take;

use parlour_tables::listed;

use crate::{
    Result,
    answer_key::{Key, Scheme},
    draft::{Draft, Drafts},
    text::{letter_index, numbered_lines, split_label, strip_prefix_in_any_case},
};

/// What follows `ANSWER:`.
pub fn answer_line(line: &str) -> Option<&str> {
    let rest = strip_prefix_in_any_case(line, "answer").or_else(|| strip_prefix_in_any_case(line, "correct answer"))?;
    rest.trim_start().strip_prefix(':').map(str::trim)
}

/// Lines without a label. What follows shows whether they are a question or the rest of an option.
#[derive(Default)]
struct Paragraph {
    line: usize,
    text: String,
    follows_gap: bool,
}

struct Reader<'a> {
    drafts: &'a mut Drafts,
    /// A question that has options and no answer yet.
    open: Option<Draft>,
    paragraph: Paragraph,
}

pub fn read(text: &str, drafts: &mut Drafts) -> Result<()> {
    let mut reader = Reader { drafts, open: None, paragraph: Paragraph::default() };
    let mut follows_gap = false;
    for (number, line) in numbered_lines(text) {
        if let Some(answer) = answer_line(line) {
            reader.answer(number, answer)?;
        } else if !line.is_empty() && !reader.option(line)? {
            reader.text(number, line, follows_gap)?;
        }
        follows_gap = line.is_empty();
    }
    reader.abandon()
}

impl Reader<'_> {
    fn answer(&mut self, number: usize, answer: &str) -> Result<()> {
        if self.paragraph.follows_gap || self.open.is_none() {
            // Text and an answer on adjacent lines are one record.
            let is_one_record = self.paragraph.line + self.paragraph.text.lines().count() == number;
            let line = if is_one_record { take(&mut self.paragraph).line } else { number };
            self.abandon()?;
            return self.drafts.skip(line, "an ANSWER line without options before it");
        }
        self.continue_option();
        let Some(mut draft) = self.open.take() else { return Ok(()) };
        draft.content.answer = answer.into();
        // Moodle reads the first letter alone, so a remark may follow it. More letters, or an option, are no remark.
        let (letter, rest) = answer.split_at_checked(1).unwrap_or_default();
        let remark = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let has_words =
            remark.split(|c: char| !c.is_alphanumeric()).any(|word| word.len() > 1 && !listed("and or", word));
        let is_option =
            Scheme::Text.locate(&draft.content).is_some() || draft.content.choices.iter().any(|it| it.trim() == remark);
        if letter_index(letter).is_some() && remark.len() < rest.len() && has_words && !is_option {
            draft.content.answer = letter.into();
        }
        if Scheme::Letter.locate(&draft.content).is_some() || answer.len() == 1 {
            draft.key = Key::Known(Scheme::Letter);
        }
        self.drafts.push(draft)
    }

    /// Takes the line if it is the option that is due. A question may start with "A. Lincoln", too.
    fn option(&mut self, line: &str) -> Result<bool> {
        let Some((index, text)) = split_label(line) else { return Ok(false) };
        if index == 0 && !self.paragraph.text.is_empty() {
            let Paragraph { line, text, .. } = take(&mut self.paragraph);
            self.abandon()?;
            self.open = Some(Draft::new(line, text));
        }
        let Some(due) = self.open.as_ref().map(|draft| draft.content.choices.len()) else { return Ok(false) };
        if index != due {
            // A label out of turn must not pass for the rest of the option before it.
            if self.paragraph.text.is_empty()
                && line.as_bytes()[1] == b')'
                && let Some(draft) = &mut self.open
            {
                draft.content.choices.resize(index.max(due), String::new());
                draft.content.choices.push(text.into());
                return Ok(true);
            }
            return Ok(false);
        }
        self.continue_option();
        self.open.iter_mut().for_each(|draft| draft.content.choices.push(text.into()));
        Ok(true)
    }

    fn text(&mut self, number: usize, line: &str, follows_gap: bool) -> Result<()> {
        if follows_gap && !self.paragraph.text.is_empty() {
            self.abandon()?;
        }
        if self.paragraph.text.is_empty() {
            self.paragraph = Paragraph { line: number, text: line.into(), follows_gap };
        } else {
            self.paragraph.text.extend(["\n", line]);
        }
        Ok(())
    }

    fn continue_option(&mut self) {
        let rest = take(&mut self.paragraph).text;
        if let Some(choice) = self.open.as_mut().and_then(|draft| draft.content.choices.last_mut()) {
            choice.extend(["\n", &rest]);
        }
    }

    /// Lists whatever was begun as skipped.
    fn abandon(&mut self) -> Result<()> {
        if let Some(draft) = self.open.take() {
            self.drafts.skip(draft.line, "no ANSWER line")?;
        }
        match take(&mut self.paragraph) {
            Paragraph { text, .. } if text.is_empty() => Ok(()),
            Paragraph { line, text, .. } if split_label(&text).is_some() => {
                self.drafts.skip(line, "options without a question")
            }
            Paragraph { line, .. } => self.drafts.skip(line, "text without options"),
        }
    }
}
