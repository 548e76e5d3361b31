//! JSON and JSON Lines. Questions are looked for at any depth, so any wrapping around them will do.

use std::borrow::Cow;

use parlour_questions::Question;
use parlour_tables::{
    Columns, Grid, Table,
    json_syntax::{Children, Lines, complaint, holds_objects, relax},
    listed,
};
use serde::Serialize;
use serde_json::{Value, value::RawValue};

use super::{opentdb, table::Finder, yaml};
use crate::{
    Error, Format, Reading, Result,
    answer_key::Key,
    draft::{Draft, Drafts},
    limits::{self, MAX_COLUMNS},
    quoted,
    records::{self, Layouts},
    repairs,
    text::numbered_lines,
};

pub fn read_lines(text: &str, columns: &Columns, format: Format) -> Result<Reading> {
    let mut search = Search::new(columns);
    for (number, line) in numbered_lines(text) {
        if matches!(line, "" | "[" | "]") || line.starts_with('#') || line.starts_with("//") {
            continue;
        }
        limits::check_record(number, line.len())?;
        let line = relax(line.trim_end_matches(','), number)?;
        match serde_json::from_str(&line) {
            Ok(value) => search.item(value, None, &mut Lines::new(&line, number))?,
            Err(error) => search.drafts.skip(number, complaint(&error))?,
        }
    }
    search.finish(text, format)
}

/// One JSON value, or several one after another.
pub fn read_document(text: &str, columns: &Columns) -> Result<Reading> {
    let text = relax(text, 1)?;
    let (mut search, mut lines) = (Search::new(columns), Lines::new(&text, 1));
    for value in serde_json::Deserializer::from_str(&text).into_iter() {
        let value = value.map_err(|error| Error::at(error.line(), complaint(&error)))?;
        search.item(value, None, &mut lines)?;
    }
    let format = if search.is_opentdb { Format::OpenTdb } else { Format::Json };
    search.finish(&text, format)
}

/// A question as a line of JSON Lines, without the line end. Reading the line gives the same question.
pub fn to_json_line(question: &Question) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        #[serde(flatten)]
        question: &'a Question,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        verbatim: bool,
    }
    let mut read_back = Draft { content: question.clone(), ..Draft::default() };
    read_back.clean();
    let invites_repair = question.choices.is_empty()
        && (repairs::reads_as_clue(&question.answer) || repairs::take_options(&mut read_back, b"Aa").is_some());
    let verbatim = invites_repair || read_back.content != *question || records::quoted_list(&question.answer).is_some();
    serde_json::to_string(&Line { question, verbatim }).expect("a question has only text and numbers")
}

type Fields<'a> = [(Cow<'a, str>, &'a RawValue)];

fn is_container(value: &RawValue) -> bool {
    value.get().starts_with(['[', '{'])
}

struct Search<'a> {
    columns: &'a Columns,
    layouts: Layouts<'a>,
    drafts: Drafts,
    is_opentdb: bool,
    /// The first error reply of the Open Trivia DB.
    failure: Option<Error>,
    failures: usize,
}

impl<'a> Search<'a> {
    fn new(columns: &'a Columns) -> Self {
        let (layouts, drafts) = (Layouts::new(columns), Drafts::default());
        Self { columns, layouts, drafts, is_opentdb: false, failure: None, failures: 0 }
    }

    fn finish(self, text: &str, format: Format) -> Result<Reading> {
        if let Some(failure) = self.failure.filter(|_| self.drafts.count() == self.failures) {
            return Err(failure);
        }
        let mut reading = self.drafts.finish(format)?;
        // With not one question, the fields are listed as a table's header would be, with a flag to copy.
        if let (Some(first), true) = (reading.skipped.first_mut(), reading.questions.is_empty())
            && first.reason.contains("field")
            && let Ok(grids) = Grid::of_json(text)
            && let Err(refusal) = Table::find(grids, self.columns, &Finder(format))
        {
            first.reason = refusal.cause;
        }
        Ok(reading)
    }

    /// A value that should be a question or hold some. If it yields nothing, it is listed as skipped.
    fn item(&mut self, value: &RawValue, category: Option<&str>, lines: &mut Lines) -> Result<()> {
        let (line, before) = (lines.of(value.get()), self.drafts.count());
        self.search(value, category, lines)?;
        let is_empty_list = value.get().strip_prefix('[').is_some_and(|rest| rest.trim_start() == "]");
        if self.drafts.count() == before && !is_empty_list {
            let start = value.get().split_whitespace().take(12).collect::<Vec<_>>().join(" ");
            self.drafts.skip(line, format!("no question field in {}; name it with --columns", quoted(&start)))?;
        }
        Ok(())
    }

    fn search(&mut self, value: &RawValue, category: Option<&str>, lines: &mut Lines) -> Result<()> {
        let line = lines.of(value.get());
        if !is_container(value) {
            return Ok(());
        }
        let fields = Children::of(value.get()).map_err(|cause| Error::at(line, cause))?;
        if value.get().starts_with('[') {
            return fields.into_iter().try_for_each(|(_, item)| {
                match item.get().starts_with('[') && !holds_objects(item) {
                    true => self.drafts.skip(lines.of(item.get()), "a list, where an object with a question should be"),
                    false => self.item(item, category, lines),
                }
            });
        }
        match self.question(&fields, line, value.get().len())? {
            Some(draft) => self.drafts.add(line, draft.map(|draft| draft.or_in(category))),
            None => self.wrapping(&fields, line, category, lines),
        }
    }

    /// `None` for an object that is not a question.
    fn question(&mut self, fields: &Fields, line: usize, bytes: usize) -> Result<Option<Result<Draft, String>>> {
        if fields.len() > MAX_COLUMNS {
            return Ok(None);
        }
        let layout = self.layouts.of(fields.iter().map(|(name, _)| &**name));
        let Some((_, question)) = layout.question().and_then(|index| fields.get(index)) else { return Ok(None) };
        // A quiz has a title and a list of questions, too.
        let is_answered = layout.has_answer() || layout.has_choices();
        let wraps = || fields.iter().any(|(_, value)| holds_objects(value));
        if (question.get().starts_with('[') && holds_objects(question))
            || (!is_answered && (wraps() || is_container(question)))
        {
            return Ok(None);
        }
        limits::check_record(line, bytes)?;
        if let Some(name) = &layout.missing {
            return Ok(Some(Err(format!("no field {}", quoted(name)))));
        }
        self.is_opentdb |= fields.iter().any(|(name, _)| name == "incorrect_answers");
        let parse = |index: usize| match fields.get(index) {
            Some((_, value)) => serde_json::from_str(value.get()).map_err(|error| complaint(&error)),
            None => Ok(Value::Null),
        };
        let is_string =
            layout.answer().and_then(|index| fields.get(index)).is_some_and(|(_, v)| v.get().starts_with('"'));
        Ok(Some(layout.draft(line, parse).map(|draft| match draft.key {
            Key::Unknown if is_string => Draft { key: Key::LikelyText, ..draft },
            _ => draft,
        })))
    }

    fn keyed_question(
        &mut self,
        question: &str,
        answers: &RawValue,
        category: Option<&str>,
        line: usize,
    ) -> Result<()> {
        limits::check_record(line, answers.get().len())?;
        let answers = serde_json::from_str(answers.get()).map_err(|error| complaint(&error));
        let draft = answers.and_then(|answers| yaml::listed_question(line, question.into(), answers));
        self.drafts.add(line, draft.map(|draft| draft.or_in(category)))
    }

    /// An object around questions: a response, a quiz with a title, or categories by name.
    fn wrapping(&mut self, fields: &Fields, line: usize, outer: Option<&str>, lines: &mut Lines) -> Result<()> {
        let scalar = |wanted: &str| {
            let (_, value) =
                fields.iter().find(|(name, value)| name.eq_ignore_ascii_case(wanted) && !is_container(value))?;
            records::scalar(serde_json::from_str(value.get()).ok()?)
        };
        if let Some(code) = scalar("response_code") {
            self.is_opentdb = true;
            if let Some(cause) = opentdb::failure(&code) {
                self.drafts.skip(line, &cause)?;
                self.failure.get_or_insert(Error::at(line, cause));
                self.failures += 1;
            }
        }
        let own = ["category", "subject", "topic", "name", "title"].into_iter().find_map(scalar);
        for (name, value) in fields {
            if !holds_objects(value) {
                // As in Red's lists, a key may be the question. Only its wording tells it from a field of the wrapping.
                if name.ends_with('?') || name.split_whitespace().count() > 3 {
                    self.keyed_question(name, value, outer, lines.of(value.get()))?;
                }
                continue;
            }
            let is_list = value.get().starts_with('[');
            let category = if is_list && !is_wrapper_name(name) { Some(&**name) } else { own.as_deref().or(outer) };
            self.search(value, category, lines)?;
        }
        Ok(())
    }
}

/// Whether the name of a list says only that it is one. Any other name is its questions' category.
pub fn is_wrapper_name(name: &str) -> bool {
    let names = "results data items records rows quiz quizzes trivia examples entries cards bank list categories clues";
    listed(names, &name.to_lowercase()) || name.to_lowercase().contains("question")
}
