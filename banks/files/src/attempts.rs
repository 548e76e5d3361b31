//! Files of answers to be judged: a table of `question`, `answers` and `given`.

use std::path::Path;

use parlour_questions::{Verdict, judge};
use parlour_tables::{
    Grid, Options, Row, Source, Table, Wanted,
    json_syntax::{Children, scalar},
};

use crate::{ReadError, Result, limits::MAX_BYTES, records::quoted_list};

/// An answer that someone gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// What was asked.
    pub question: String,
    /// The accepted answers.
    pub answers: Vec<String>,
    /// What was said.
    pub given: String,
}

impl Attempt {
    /// What the judge makes of it.
    pub fn verdict(&self) -> Verdict {
        judge(&self.question, self.answers.iter().map(String::as_str), &self.given)
    }
}

/// Reads an attempt from each row. A bad row is an error, since verdicts are matched to attempts by their order.
pub fn read_attempts(path: &Path) -> Result<Vec<Attempt>, ReadError> {
    read_attempts_with(path, None, None)
}

/// As [`read_attempts`], with `columns` for the roles `question`, `answers` and `given`, and the label of an `encoding`.
pub fn read_attempts_with(
    path: &Path,
    columns: Option<&str>,
    encoding: Option<&str>,
) -> Result<Vec<Attempt>, ReadError> {
    let wanted = Wanted { roles: "answers/answer given question", needed: 2 };
    let options = Options::parse(columns, encoding, wanted.roles).map_err(ReadError)?;
    let read = || -> Result<_> {
        let source = Source::new(parlour_tables::load(path, MAX_BYTES)?, &options)?;
        let table = Table::find(source.grids()?, &options.columns, &wanted)?;
        let must_give = matches!(table.grid, Grid::Objects { .. });
        table.rows().map(|row| table.apply(&row?, |row| attempt(row, &table.plan, must_give))).collect()
    };
    read().map_err(|error| ReadError(error.in_file(path.display())))
}

fn attempt(row: &Row, columns: &[Vec<usize>], must_give: bool) -> Result<Attempt, String> {
    let cells = |role: usize| columns[role].iter().filter_map(|&at| row.get(at)).collect::<Vec<_>>();
    let listed = |cell: &str| match Children::of(cell) {
        Ok(items) => items.iter().filter_map(|(_, item)| Some(scalar(item)?.into())).collect(),
        Err(_) => quoted_list(cell).unwrap_or_else(|| vec![cell.to_owned()]),
    };
    let answers: Vec<_> = cells(0).into_iter().filter(|cell| !cell.is_empty()).flat_map(listed).collect();
    match cells(1) {
        _ if answers.is_empty() => Err("expected \"answers\", a list of text".into()),
        given if must_give && given.is_empty() => Err("expected \"given\", the text to judge".into()),
        given => Ok(Attempt { question: cells(2).join(" "), answers, given: given.join(" ") }),
    }
}
