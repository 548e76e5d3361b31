//! The shapes that a question, an answer and options take inside a field.

use serde_json::{Map, Value};

use super::{Role, lists, names::words};
use crate::{
    answer_key::{Key, Scheme},
    draft::Draft,
    text::letter_index,
};

/// Where an object that stands for a piece of text keeps it.
const TEXT: [&str; 8] = ["text", "stem", "value", "content", "answer", "option", "choice", "name"];

/// The text of a string, a number or a truth value.
pub fn scalar(value: Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text),
        Value::Bool(truth) => Some(if truth { "True" } else { "False" }.into()),
        // Rust writes 1945.0 as 1945.
        Value::Number(number) if number.is_f64() => number.as_f64().map(|number| number.to_string()),
        Value::Number(number) => Some(number.to_string()),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
    }
}

/// Removes the first of `names` that the object has, in whatever case it is written.
fn take(object: &mut Map<String, Value>, names: &[&str]) -> Option<Value> {
    let keys: Vec<_> = object.keys().map(|key| (words(key).concat(), key)).collect();
    let key = names.iter().find_map(|name| keys.iter().find(|(plain, _)| plain == name))?.1.clone();
    object.shift_remove(&key)
}

fn text(value: Value) -> Option<String> {
    match value {
        Value::Object(mut object) => take(&mut object, &TEXT).and_then(text),
        value => scalar(value),
    }
}

fn texts(value: Value, is_plural: bool, separators: &[&str]) -> Vec<String> {
    match value {
        Value::Array(items) => items.into_iter().filter_map(text).collect(),
        Value::String(cell) if is_plural => lists::split(&cell, separators),
        value => text(value).into_iter().collect(),
    }
}

/// Adds to the text of a role, for which `a+b` may name several columns.
fn join(text: &mut String, more: String) {
    *text = if text.is_empty() { more } else { format!("{text} {more}") };
}

fn is_yes(value: Value) -> bool {
    scalar(value).is_some_and(|mark| ["true", "yes", "1"].contains(&mark.to_lowercase().as_str()))
}

/// A record whose fields are being gathered.
#[derive(Default)]
pub struct Record {
    draft: Draft,
    /// The name of each option, where options have names.
    labels: Vec<String>,
    /// The options that are marked as right.
    marked: Vec<usize>,
}

impl Record {
    pub fn add(&mut self, role: Role, value: Value, is_plural: bool) -> Result<(), String> {
        let content = &mut self.draft.content;
        match role {
            Role::Question => self.add_question(value)?,
            Role::Answer(key) => self.add_answer(value, key),
            Role::Choices => self.add_choices(value, is_plural),
            Role::Aliases => content.aliases.extend(texts(value, is_plural, lists::BETWEEN_ALIASES)),
            Role::Wrong => self.draft.wrong.extend(texts(value, is_plural, lists::BETWEEN_CHOICES)),
            Role::Category => {
                if let Some(name) = category(value) {
                    join(content.category.get_or_insert_default(), name)
                }
            }
            Role::Difficulty => {
                content.difficulty =
                    scalar(value).and_then(|text| text.trim().parse().ok()).filter(|d: &f64| d.is_finite());
            }
            Role::Verbatim => self.draft.verbatim = value == Value::Bool(true),
        }
        Ok(())
    }

    fn add_question(&mut self, mut value: Value) -> Result<(), String> {
        match &mut value {
            Value::Array(_) => return Err("the question is a list, not text".into()),
            Value::Object(object) => {
                take(object, &["choices"]).into_iter().for_each(|list| self.add_choices(list, true))
            }
            _ => {}
        }
        join(&mut self.draft.content.question, text(value).unwrap_or_default());
        Ok(())
    }

    fn add_answer(&mut self, value: Value, key: Key) {
        self.draft.key = key;
        let mut answers = match value {
            Value::Array(items) if items.iter().any(has_mark) => return self.add_choices(Value::Array(items), true),
            Value::Object(mut object) => {
                let found = [take(&mut object, &TEXT), take(&mut object, &["aliases"])];
                found.into_iter().flatten().flat_map(|value| texts(value, false, &[])).collect()
            }
            Value::String(cell) => return join(&mut self.draft.content.answer, cell),
            value => texts(value, false, &[]),
        };
        if !answers.is_empty() {
            self.draft.content.answer = answers.remove(0);
            self.draft.content.aliases.splice(0..0, answers);
        }
    }

    fn add_choices(&mut self, value: Value, is_plural: bool) {
        match value {
            Value::Array(items) => items.into_iter().for_each(|item| self.add_choice(item)),
            Value::Object(mut object) if object.values().any(Value::is_array) => {
                self.labels = texts(take(&mut object, &["label", "labels"]).unwrap_or_default(), false, &[]);
                self.add_choices(take(&mut object, &TEXT).unwrap_or_default(), false);
            }
            Value::Object(object) if is_marks(&object) => {
                for (choice, mark) in object {
                    self.marked.extend(is_yes(mark).then_some(self.draft.content.choices.len()));
                    self.draft.content.choices.push(choice);
                }
            }
            Value::Object(mut object) => {
                if object.keys().all(|label| letter_index(label).is_some()) {
                    object.sort_keys();
                }
                for (label, choice) in object {
                    self.labels.push(label);
                    self.add_choice(choice);
                }
            }
            Value::String(cell) if is_plural => {
                self.draft.content.choices.extend(lists::split(&cell, lists::BETWEEN_CHOICES))
            }
            value => self.add_choice(value),
        }
    }

    fn add_choice(&mut self, value: Value) {
        let choices = &mut self.draft.content.choices;
        let Value::Object(mut object) = value else {
            return choices.push(scalar(value).unwrap_or_default());
        };
        self.marked.extend(take(&mut object, &MARKS).is_some_and(is_yes).then_some(choices.len()));
        choices.push(
            take(&mut object, &TEXT).or_else(|| take(&mut object, &["label"])).and_then(text).unwrap_or_default(),
        );
        self.labels.extend(take(&mut object, &["label", "id", "key", "letter"]).and_then(scalar));
    }

    pub fn into_draft(self, line: usize) -> Result<Draft, String> {
        let Self { mut draft, labels, marked } = self;
        let content = &mut draft.content;
        if let Some(mut answers) = lists::quoted_list(&content.answer).filter(|_| !draft.verbatim) {
            content.answer = answers.remove(0);
            content.aliases.splice(0..0, answers);
        }
        let by_label = labels.iter().position(|label| label.eq_ignore_ascii_case(content.answer.trim()));
        let right = match marked[..] {
            [] => by_label.filter(|_| labels.len() == content.choices.len()),
            [index] => Some(index),
            _ => return Err("more than one option is right".into()),
        };
        if let Some(choice) = right.and_then(|index| content.choices.get(index)) {
            content.answer.clone_from(choice);
            draft.key = Key::Known(Scheme::Text);
        }
        let is_label =
            |text: &String| letter_index(text).or(text.parse().ok()).is_some_and(|at| at <= content.choices.len());
        if !content.choices.contains(&content.answer)
            && is_label(&content.answer)
            && content.aliases.iter().any(is_label)
            && !content.choices.is_empty()
        {
            return Err("more than one option is right".into());
        }
        Ok(Draft { line, ..draft })
    }
}

/// How an option says that it is the right one.
const MARKS: [&str; 4] = ["correct", "iscorrect", "isanswer", "right"];

fn has_mark(item: &Value) -> bool {
    item.as_object().is_some_and(|object| object.keys().any(|key| MARKS.contains(&words(key).concat().as_str())))
}

/// `{"Lima": true, "Quito": false}`, as opposed to `{"A": 1, "B": 0}`, whose options are numbers.
fn is_marks(object: &Map<String, Value>) -> bool {
    let is_mark = |value: &Value| value.is_boolean() || matches!(value.as_f64(), Some(0.0 | 1.0));
    object.values().all(is_mark) && !object.keys().all(|key| letter_index(key).is_some())
}

fn category(value: Value) -> Option<String> {
    match value {
        Value::Array(items) => items.into_iter().find_map(text),
        Value::Object(mut object) => take(&mut object, &["name", "title", "text"]).and_then(scalar),
        value => scalar(value),
    }
}
