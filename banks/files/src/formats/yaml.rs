//! Red-DiscordBot's trivia lists: each key is a question, and its value lists the answers. A list of records with
//! JSON's field names is read too.
//!
//! The parser's events are used directly, so that `007`, `no` and `1:30` stay as they were written, a repeated key is
//! a duplicate rather than a loss, and aliases are counted before they are expanded.

use std::{borrow::Cow, collections::HashMap};

use parlour_tables::Columns;
use saphyr_parser::{Event, Parser, ScalarStyle, StrInput};
use serde_json::{Map, Value};

use super::json::is_wrapper_name;
use crate::{
    Error, Format, Reading, Result,
    draft::{Draft, Drafts},
    limits::{self, Growth, MAX_COLUMNS, MAX_DEPTH},
    records::{Layouts, scalar},
};

/// Keys that describe the list.
const NOT_QUESTIONS: [&str; 4] = ["AUTHOR", "DESCRIPTION", "CONFIG", "$schema"];
/// What a value costs in memory apart from its text.
const NODE_BYTES: usize = size_of::<Value>();

pub fn read(text: &str, columns: &Columns) -> Result<Reading> {
    let text = without_tab_indents(text);
    let mut reader = Reader {
        parser: Parser::new_from_str(&text),
        anchors: HashMap::new(),
        growth: Growth::of(text.len()),
        layouts: Layouts::new(columns),
        drafts: Drafts::default(),
    };
    loop {
        match reader.next()? {
            (Event::StreamEnd, _) => return reader.drafts.finish(Format::RedYaml),
            (Event::MappingStart(..), _) => reader.questions()?,
            (Event::SequenceStart(..), _) => reader.records(None)?,
            (Event::Scalar(text, ..), line) if !matches!(&*text, "" | "~") => {
                reader.drafts.skip(line, "text without answers")?
            }
            _ => {}
        }
    }
}

/// YAML forbids tabs for indenting, and editors insert them all the same.
fn without_tab_indents(text: &str) -> Cow<'_, str> {
    if !text.contains("\n\t") {
        return Cow::Borrowed(text);
    }
    let spaced = |line: &str| {
        let rest = line.trim_start_matches('\t');
        "  ".repeat(line.len() - rest.len()) + rest
    };
    text.split_inclusive('\n').map(spaced).collect()
}

/// A value with its size in memory and how deeply it nests.
#[derive(Clone)]
struct Node {
    value: Value,
    bytes: usize,
    height: usize,
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Node>,
    growth: Growth,
    layouts: Layouts<'a>,
    drafts: Drafts,
}

fn invalid(error: &saphyr_parser::ScanError) -> Error {
    match error.info() {
        // The parser looks ahead, so it can meet its own limit before ours is checked.
        "recursion limit exceeded" => limits::too_deep(error.marker().line()),
        cause => Error::at(error.marker().line(), format!("not valid YAML: {cause}")),
    }
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Result<(Event<'a>, usize)> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, span.start.line())),
            Some(Err(error)) => Err(invalid(&error)),
            None => Ok((Event::StreamEnd, 0)),
        }
    }

    /// The next value of the open list or mapping, with its line, or `None` at its end.
    fn child(&mut self, depth: usize) -> Result<Option<(Node, usize)>> {
        let (event, line) = self.next()?;
        self.node(event, line, depth).map(|node| node.map(|node| (node, line)))
    }

    fn node(&mut self, event: Event, line: usize, depth: usize) -> Result<Option<Node>> {
        if depth > MAX_DEPTH {
            return Err(limits::too_deep(line));
        }
        let (node, anchor) = match event {
            Event::Scalar(text, style, anchor, _) => {
                let is_null = style == ScalarStyle::Plain && matches!(&*text, "" | "~");
                let bytes = NODE_BYTES + text.len();
                (Node { value: if is_null { Value::Null } else { text.into() }, bytes, height: 0 }, anchor)
            }
            Event::SequenceStart(anchor, _) => (self.collection(line, depth, Value::Array)?, anchor),
            Event::MappingStart(anchor, _) => (self.collection(line, depth, mapping)?, anchor),
            Event::Alias(anchor) => {
                let node = self.anchors.get(&anchor).ok_or_else(|| Error::at(line, "a YAML alias refers to itself"))?;
                self.growth.spend(node.bytes, "YAML aliases expand").map_err(|error| Error::at(line, error.cause))?;
                if depth + node.height > MAX_DEPTH {
                    return Err(limits::too_deep(line));
                }
                (node.clone(), 0)
            }
            _ => return Ok(None),
        };
        if anchor != 0 {
            self.growth.spend(node.bytes, "YAML aliases expand").map_err(|error| Error::at(line, error.cause))?;
            self.anchors.insert(anchor, node.clone());
        }
        Ok(Some(node))
    }

    fn collection(&mut self, line: usize, depth: usize, build: fn(Vec<Value>) -> Value) -> Result<Node> {
        let (mut items, mut bytes, mut height) = (Vec::new(), NODE_BYTES, 1);
        while let Some((child, _)) = self.child(depth + 1)? {
            bytes += child.bytes;
            height = height.max(child.height + 1);
            limits::check_record(line, bytes).map_err(|mut error| {
                error.cause.push_str(", with any YAML aliases expanded");
                error
            })?;
            items.push(child.value);
        }
        Ok(Node { value: build(items), bytes, height })
    }

    /// The entries of a mapping at the top.
    fn questions(&mut self) -> Result<()> {
        while let Some((key, line)) = self.child(1)? {
            let key = scalar(key.value).unwrap_or_default();
            let (event, value_line) = self.next()?;
            let opens_record = matches!(self.parser.peek(), Some(Ok((Event::MappingStart(..), _))));
            let is_name = !key.contains('?') && key.split_whitespace().count() <= 3;
            if matches!(event, Event::SequenceStart(..)) && opens_record && is_name {
                self.records(Some(key).filter(|key| !is_wrapper_name(key)))?;
                continue;
            }
            let value = self.node(event, value_line, 1)?.map(|node| node.value).unwrap_or_default();
            let is_setting = |name: &&str| *name == key || (name.eq_ignore_ascii_case(&key) && !value.is_array());
            if !NOT_QUESTIONS.iter().any(is_setting) {
                self.drafts.add(line, listed_question(line, key, value))?;
            }
        }
        Ok(())
    }

    /// The items of a list of records.
    fn records(&mut self, category: Option<String>) -> Result<()> {
        while let Some((item, line)) = self.child(2)? {
            let draft = match item.value {
                Value::Object(fields) if fields.len() > MAX_COLUMNS => return Err(limits::too_wide(line, MAX_COLUMNS)),
                Value::Object(fields) => self.record(line, fields),
                _ => Err("an item that is not a question with answers".into()),
            };
            self.drafts.add(line, draft.map(|draft| draft.or_in(category.as_deref())))?;
        }
        Ok(())
    }

    fn record(&mut self, line: usize, fields: Map<String, Value>) -> Result<Draft, String> {
        let (names, mut values): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
        let layout = self.layouts.of(names.iter().map(String::as_str));
        match &names[..] {
            [question] if layout.question().is_none() => listed_question(line, question.clone(), values.remove(0)),
            _ => layout.draft(line, |index| Ok(values.get_mut(index).map(Value::take).unwrap_or_default())),
        }
    }
}

/// Keys and values in turn.
fn mapping(items: Vec<Value>) -> Value {
    let mut items = items.into_iter();
    Value::Object(std::iter::from_fn(|| Some((scalar(items.next()?).unwrap_or_default(), items.next()?))).collect())
}

/// A question that is a key, with its answers as the value.
pub fn listed_question(line: usize, question: String, answers: Value) -> Result<Draft, String> {
    let mut draft = Draft::new(line, question);
    let answers = match answers {
        Value::Array(answers) => answers,
        Value::Object(_) => return Err("the answers are not a list".into()),
        answer => vec![answer],
    };
    // The first alias that is not empty becomes the answer.
    draft.content.aliases =
        answers.into_iter().map(answer_text).collect::<Option<_>>().ok_or("an answer is not text")?;
    Ok(draft)
}

fn answer_text(answer: Value) -> Option<String> {
    match answer {
        Value::Null => Some(String::new()),
        // Without quotes, `- Alien: Covenant` is a mapping.
        Value::Object(entry) if entry.len() == 1 => {
            let (title, subtitle) = entry.into_iter().next()?;
            Some(format!("{title}: {}", answer_text(subtitle)?))
        }
        answer => scalar(answer),
    }
}
