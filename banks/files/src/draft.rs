//! A record as a reader found it, and the checks that make it a question. Every format passes through here.

use parlour_questions::{MAX_CHOICES, Question, refers_to_other_choices};
use parlour_tables::tidy;

use crate::{
    Error, Format, Reading, Remark, Result,
    answer_key::{self, Key, Scheme},
    limits::{self, MAX_CATEGORY_BYTES},
    markup, quoted, repairs,
    text::{decode_entities, split_label},
};

/// A record that may become a question.
#[derive(Debug, Default)]
pub struct Draft {
    pub line: usize,
    /// Its `answer` may still be a letter or a number, and an empty option still holds its place.
    pub content: Question,
    /// Options that the file lists apart from the answer.
    pub wrong: Vec<String>,
    pub key: Key,
    /// Whether the text is final, so that what looks like an entity or a label is part of it.
    pub verbatim: bool,
    /// Whether its format has dealt with markup, so that what looks like a tag is part of the text.
    pub is_plain: bool,
    /// Whether only a guess tells its question from its answer.
    pub may_be_swapped: bool,
}

impl Draft {
    /// A draft whose answer will be given as text.
    pub fn new(line: usize, question: impl Into<String>) -> Self {
        let content = Question { question: question.into(), ..Question::default() };
        Self { line, content, key: Key::Known(Scheme::Text), ..Self::default() }
    }

    /// Gives it the category of its surroundings, unless it has its own.
    pub fn or_in(mut self, category: Option<&str>) -> Self {
        self.content.category = self.content.category.or_else(|| category.map(String::from));
        self
    }

    pub fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        let Question { question, answer, aliases, choices, category, .. } = &mut self.content;
        [question, answer].into_iter().chain(aliases).chain(choices).chain(&mut self.wrong).chain(category)
    }

    /// Returns whether it had markup.
    pub fn clean(&mut self) -> bool {
        let had_markup = !self.verbatim && !self.is_plain && markup::remove_evident(self);
        if !self.verbatim {
            self.texts().for_each(decode_entities);
        }
        self.texts().for_each(tidy);
        if !self.verbatim {
            self.remove_labels();
        }
        self.wrong.retain(|wrong| !wrong.is_empty());
        let content = &mut self.content;
        content.aliases.retain(|alias| !alias.is_empty());
        if content.answer.is_empty() && content.choices.is_empty() && !content.aliases.is_empty() {
            content.answer = content.aliases.remove(0);
        }
        content.aliases.retain(|alias| *alias != content.answer);
        content.aliases.shrink_to_fit();
        content.category.take_if(|category| category.is_empty());
        while content.choices.pop_if(|choice| choice.is_empty()).is_some() {}
        had_markup
    }

    /// Options written as "A) Paris", "B) Rome" would be lettered twice.
    fn remove_labels(&mut self) {
        let Question { answer, choices, .. } = &mut self.content;
        let has_label = |(index, choice): (usize, &String)| {
            split_label(choice)
                .is_some_and(|(letter, text)| letter == index && choice[..choice.len() - text.len()].ends_with(' '))
        };
        if choices.len() < 2 || !choices.iter().enumerate().all(has_label) {
            return;
        }
        let answer = choices.contains(answer).then_some(answer);
        for labelled in choices.iter_mut().chain(answer) {
            *labelled = split_label(labelled).map_or("", |(_, text)| text).to_owned();
        }
    }

    /// The question, or why it cannot be asked.
    fn into_question(self, schemes: &answer_key::Schemes, format: Format) -> Result<Question, String> {
        let Self { mut content, mut wrong, key, .. } = self;
        if content.question.is_empty() {
            return Err("no question".into());
        }
        if content.answer.is_empty() {
            return Err("no answer".into());
        }
        if !content.choices.is_empty() {
            match schemes.locate(key, &content)? {
                Some(index) => content.answer = content.choices[index].clone(),
                None => wrong.append(&mut content.choices),
            }
            content.choices.retain(|choice| !choice.is_empty());
            if content.aliases.iter().any(|alias| *alias != content.answer && content.choices.contains(alias)) {
                return Err("more than one option is right".into());
            }
        }
        wrong.retain(|wrong| !wrong.is_empty() && *wrong != content.answer);
        if content.choices.is_empty() && !wrong.is_empty() {
            content.choices = arrange(&content, wrong);
        }
        content.aliases.retain(|alias| *alias != content.answer);
        match content.choices.len() {
            1 if matches!(format, Format::Aiken | Format::Gift | Format::MoodleXml | Format::OpenTriviaQa) => {
                Err("only one option".into())
            }
            // A list of answers, with the place of the main one.
            1 => Ok(Question { choices: Vec::new(), ..content }),
            count if count > MAX_CHOICES => Err(too_many_choices(count)),
            _ => Ok(content),
        }
    }
}

fn too_many_choices(count: usize) -> String {
    format!("{count} options, where the most is {MAX_CHOICES}")
}

/// Options for a file that lists the answer apart from the wrong ones, and so gives no order.
///
/// The answer comes first, unless an option such as "none of the above" fixes the order. That one then goes last, and
/// the answer's place follows from the question's text, so that it is not always A.
fn arrange(question: &Question, mut choices: Vec<String>) -> Vec<String> {
    choices.insert(0, question.answer.clone());
    let (mut referring, mut plain): (Vec<_>, Vec<_>) = choices.into_iter().partition(|c| refers_to_other_choices(c));
    if !referring.is_empty() && !plain.is_empty() {
        let turn = question.question.bytes().map(usize::from).sum::<usize>() % plain.len();
        plain.rotate_right(turn);
    }
    // "All of the above" must not take in "none of the above".
    referring.sort_by_key(|choice| !choice.to_lowercase().starts_with("all"));
    plain.extend(referring);
    plain
}

/// What a reader has found so far in one file or sheet.
#[derive(Default)]
pub struct Drafts {
    drafts: Vec<Draft>,
    skipped: Vec<Remark>,
    notes: Vec<Remark>,
    /// The lines of the records that had markup.
    marked_up: Vec<usize>,
}

impl Drafts {
    /// Records found, whether kept or skipped.
    pub fn count(&self) -> usize {
        self.drafts.len() + self.skipped.len()
    }

    pub fn push(&mut self, mut draft: Draft) -> Result<()> {
        limits::check_record(draft.line, draft.texts().map(|text| text.len()).sum())?;
        if draft.content.category.as_ref().is_some_and(|category| category.len() > MAX_CATEGORY_BYTES) {
            let cause = format!("a category longer than the limit of {MAX_CATEGORY_BYTES} bytes");
            return Err(Error::at(draft.line, cause));
        }
        if markup::needs_media(&draft.content.question) {
            self.note(draft.line, markup::MEDIA_NOTE);
        }
        self.marked_up.extend(draft.clean().then_some(draft.line));
        let choices = draft.content.choices.len().max(draft.wrong.len());
        if choices > MAX_CHOICES {
            return self.skip(draft.line, too_many_choices(choices));
        }
        self.drafts.push(draft);
        limits::check_count(self.count())
    }

    pub fn skip(&mut self, line: usize, reason: impl Into<String>) -> Result<()> {
        self.skipped.push(Remark::new(line, reason));
        limits::check_count(self.count())
    }

    pub fn add(&mut self, line: usize, draft: Result<Draft, String>) -> Result<()> {
        match draft {
            Ok(draft) => self.push(draft),
            Err(reason) => self.skip(line, reason),
        }
    }

    pub fn note(&mut self, line: usize, reason: impl Into<String>) {
        self.notes.push(Remark::new(line, reason));
    }

    pub fn finish(mut self, format: Format) -> Result<Reading> {
        if let Some(&line) = self.marked_up.first() {
            self.note(line, format!("records from which HTML was removed, with this one: {}", self.marked_up.len()));
        }
        self.notes.extend(repairs::apply(&mut self.drafts));
        let mut reading = Reading::new(format);
        (reading.skipped, reading.notes) = (self.skipped, self.notes);
        let schemes = answer_key::infer(&self.drafts, format, &mut reading.notes)?;
        reading.questions.reserve(self.drafts.len());
        for draft in self.drafts {
            let line = draft.line;
            match draft.into_question(&schemes, format) {
                Ok(question) => {
                    let note = |choice| Remark::new(line, format!("the option {} is given twice", quoted(choice)));
                    reading.notes.extend(repeated_choice(&question.choices).map(note));
                    reading.push(line, question);
                }
                Err(reason) => reading.skipped.push(Remark::new(line, reason)),
            }
        }
        reading.skipped.sort_by_key(|remark| remark.line);
        Ok(reading)
    }
}

fn repeated_choice(choices: &[String]) -> Option<&str> {
    choices.iter().enumerate().find(|(index, choice)| choices[..*index].contains(choice)).map(|(_, c)| c.as_str())
}
