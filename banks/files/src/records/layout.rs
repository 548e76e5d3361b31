//! The role of each column, decided for a header as a whole.

use std::mem::discriminant;

use parlour_tables::{Columns, Named};
use serde_json::Value;

use super::{
    Role,
    names::{self, Meaning, RANK},
    values,
};
use crate::{
    answer_key::{Key, Scheme},
    draft::Draft,
    formats::opentdb,
};

/// A column that is read.
#[derive(Clone, Copy, Debug)]
struct Field {
    index: usize,
    meaning: Meaning,
}

impl Field {
    fn is(&self, role: Role) -> bool {
        discriminant(&self.meaning.role) == discriminant(&role)
    }
}

const ANSWER: Role = Role::Answer(Key::Unknown);

/// The columns that are read, with options in their lettered order.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    fields: Vec<Field>,
    /// A column that the user named and the header lacks.
    pub missing: Option<String>,
    /// Whether the user said which column is the question, or the answer.
    is_told: bool,
}

impl Layout {
    /// Takes the user's word first, and guesses the other roles from `names`.
    pub fn new(names: &[String], named: &Named) -> Self {
        let meaning = |role| Meaning { role: Role::named(role), rank: 0, place: None, is_plural: true };
        let fields = named.found.iter().map(|&(role, index)| Field { index, meaning: meaning(role) }).collect();
        let mut layout = Self { fields, missing: named.missing.clone(), is_told: false };
        layout.is_told = layout.has(Role::Question) || layout.has(ANSWER);
        let unclaimed = names.iter().enumerate().filter(|(index, _)| !layout.reads(*index));
        let mut guesses: Vec<_> =
            unclaimed.filter_map(|(index, name)| Some(Field { index, meaning: names::meaning(name)? })).collect();
        settle(&mut guesses, layout.has(ANSWER));
        guesses.retain(|guess| !layout.has(guess.meaning.role));
        layout.fields.extend(guesses);
        for role in [Role::Choices, Role::Wrong, Role::Aliases] {
            // Where several columns share a role, each holds one item.
            let is_alone = layout.fields.iter().filter(|field| field.is(role)).count() == 1;
            layout.fields.iter_mut().filter(|field| field.is(role)).for_each(|it| it.meaning.is_plural &= is_alone);
        }
        layout
    }

    fn has(&self, role: Role) -> bool {
        self.fields.iter().any(|field| field.is(role))
    }

    pub fn reads(&self, index: usize) -> bool {
        self.fields.iter().any(|field| field.index == index)
    }

    pub fn columns_read(&self) -> usize {
        self.fields.len()
    }

    pub fn question(&self) -> Option<usize> {
        self.fields.iter().find(|field| field.is(Role::Question)).map(|field| field.index)
    }

    pub fn answer(&self) -> Option<usize> {
        self.fields.iter().find(|field| field.is(ANSWER)).map(|field| field.index)
    }

    pub fn has_answer(&self) -> bool {
        self.has(ANSWER)
    }

    pub fn has_choices(&self) -> bool {
        self.has(Role::Choices)
    }

    /// Whether some name could only be a header's. "Q" and "A", or "Title" and "Back", might be cells of a question.
    pub fn is_plainly_a_header(&self) -> bool {
        self.fields.iter().any(|field| field.is(ANSWER) && field.meaning.rank < 4 * RANK)
    }

    /// A table's "difficulty" is a grade such as 1 to 5, not logits, unless the user names the column.
    pub fn without_guessed_difficulty(mut self) -> Self {
        self.fields.retain(|field| !field.is(Role::Difficulty) || field.meaning.rank == 0);
        self
    }

    /// The draft of a record whose `index`th value is `value(index)`, or why there is none.
    pub fn draft(&self, line: usize, mut value: impl FnMut(usize) -> Result<Value, String>) -> Result<Draft, String> {
        let mut record = values::Record::default();
        for field in &self.fields {
            record.add(field.meaning.role, value(field.index)?, field.meaning.is_plural)?;
        }
        let mut draft = Draft { may_be_swapped: !self.is_told, ..record.into_draft(line)? };
        opentdb::decode(&mut draft);
        Ok(draft)
    }

    /// The layout of MMLU's rows: the question, the options, and a letter.
    pub fn lettered(width: usize) -> Self {
        let role = |index| match index {
            0 => Role::Question,
            _ if index + 1 == width => Role::Answer(Key::Known(Scheme::Letter)),
            _ => Role::Choices,
        };
        Self::of((0..width).map(role))
    }

    pub fn question_then_answers(width: usize) -> Self {
        Self::of([Role::Question, ANSWER].into_iter().chain(std::iter::repeat(Role::Aliases)).take(width))
    }

    fn of(roles: impl Iterator<Item = Role>) -> Self {
        let field = |(index, role)| Field { index, meaning: Meaning { role, rank: 0, place: None, is_plural: false } };
        Self { fields: roles.enumerate().map(field).collect(), ..Self::default() }
    }
}

/// Resolves the names whose meaning depends on their neighbours, and keeps one column for each single role.
fn settle(fields: &mut Vec<Field>, answer_is_named: bool) {
    // "A" opens a series beside "B", and is the answer beside "Q".
    let is_bare = |field: &Field| field.is(Role::Choices) && field.meaning.rank > RANK;
    let bare: Vec<_> = fields.iter().filter(|field| is_bare(field)).filter_map(|field| field.meaning.place).collect();
    let series_end = (1..).find(|place| !bare.contains(place)).unwrap_or_default();
    let has_named_choices = fields.iter().any(|field| field.is(Role::Choices) && !is_bare(field));
    fields.retain_mut(|field| match field.meaning.place {
        Some(1) if is_bare(field) && series_end == 2 && !bare.contains(&0) => {
            field.meaning = Meaning { role: ANSWER, rank: 5 * RANK, place: None, is_plural: false };
            true
        }
        Some(place) if is_bare(field) => place < series_end && series_end > 1 && !has_named_choices,
        _ => true,
    });

    // "answers" are the options when another field says which is right.
    let has_key = answer_is_named || fields.iter().any(|field| field.is(ANSWER) && field.meaning.rank < 3 * RANK);
    if has_key && !fields.iter().any(|field| field.is(Role::Choices) || field.is(Role::Wrong)) {
        let plural = fields.iter_mut().find(|field| field.is(ANSWER) && field.meaning.rank / RANK == 3);
        plural.into_iter().for_each(|field| field.meaning.role = Role::Choices);
    }

    // Without options, a letter or a verdict says less than the answer's text.
    let has_choices = fields.iter().any(|field| field.is(Role::Choices));
    let rank = |field: &Field| (!has_choices && field.is(ANSWER) && field.meaning.role != ANSWER, field.meaning.rank);
    for role in [Role::Question, ANSWER, Role::Category] {
        let best =
            fields.iter().filter(|field| field.is(role)).min_by_key(|field| rank(field)).map(|field| field.index);
        fields.retain(|field| !field.is(role) || Some(field.index) == best);
    }
    fields.sort_by_key(|field| field.meaning.place);
}

/// Layouts for records that each carry their own names, which are nearly always those of a record just before.
pub struct Layouts<'a> {
    columns: &'a Columns,
    recent: Vec<(Vec<String>, Layout)>,
}

impl<'a> Layouts<'a> {
    pub fn new(columns: &'a Columns) -> Self {
        Self { columns, recent: Vec::new() }
    }

    pub fn of<'n>(&mut self, names: impl Iterator<Item = &'n str> + Clone) -> &Layout {
        let found = self.recent.iter().position(|(known, _)| known.iter().map(String::as_str).eq(names.clone()));
        let index = found.unwrap_or_else(|| {
            let names: Vec<String> = names.map(String::from).collect();
            let layout = Layout::new(&names, &self.columns.locate(&names));
            self.recent.truncate(31);
            self.recent.insert(0, (names, layout));
            0
        });
        &self.recent[index].1
    }
}
