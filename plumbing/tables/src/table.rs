//! A table that was found, and the way through its rows.

use crate::{Error, Grid, Named, Result, Row, header, is_number, listed, quoted};

const TOTALS: &str = "total totals grandtotal sum average averages mean";

/// A table, with the plan that its reader made for it.
#[derive(Debug)]
pub struct Table<'a, P> {
    /// Which column is what.
    pub plan: P,
    /// What the rows come from.
    pub grid: Grid<'a>,
    /// The header's cells; none if there is no header.
    pub names: Vec<String>,
    /// The columns that the user gave roles.
    pub named: Named,
    /// The rows before the data, of which the last is the header if there is one.
    pub above: Vec<Row<'a>>,
    /// The commonest number of cells in its first rows.
    pub width: usize,
    pub(crate) max_columns: usize,
    /// Another sheet that could have been read.
    pub(crate) rival: Option<String>,
}

impl<'a, P> Table<'a, P> {
    /// The name of its sheet, if it is in a workbook.
    pub fn sheet(&self) -> Option<&'a str> {
        if let Grid::Sheet(sheet) = self.grid { Some(&sheet.name) } else { None }
    }

    /// `--columns` with these roles, for a message.
    pub fn flag(&self, roles: &[(&str, Vec<usize>)]) -> String {
        header::flag(&self.names, roles)
    }

    /// A column's name, or its number, for a message.
    pub fn name(&self, column: usize) -> String {
        self.names.get(column).map_or_else(|| format!("column {}", column + 1), |name| quoted(name))
    }

    /// The rows of data. Files that were joined repeat their header, which is left out.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row<'a>>> {
        let is_header =
            |row: &Row| row.width() == self.names.len() && row.texts().eq(&self.names) && row.fault.is_none();
        self.grid.rows(self.max_columns).skip(self.above.len()).filter(move |row| !row.as_ref().is_ok_and(is_header))
    }

    /// What `read` makes of a row, unless that was split in the wrong places.
    pub fn apply<T>(&self, row: &Row, read: impl FnOnce(&Row) -> Result<T, String>) -> Result<T> {
        let is_wide = !self.names.is_empty() && (self.names.len()..row.width()).any(|at| !row.value(at).is_empty());
        let fault = row.fault.or(is_wide.then_some("the row has more cells than the header; is a separator unquoted?"));
        fault.map_or_else(|| read(row), |fault| Err(fault.into())).map_err(|cause| Error::at(row.line, cause))
    }

    /// Hands each row to `add`, but for comments and closing totals, and stops at the first that is bad.
    /// It returns warnings of what was assumed and left out.
    pub fn each(&self, mut add: impl FnMut(&Row) -> Result<(), String>) -> Result<Vec<String>> {
        let is_text = !matches!(self.grid, Grid::Objects { .. });
        let (mut comments, mut totals, mut totals_are_names) = (Vec::new(), Vec::new(), !is_text);
        for row in self.rows() {
            let row = row?;
            let opening = if is_text { row.value(0) } else { "" };
            // `# 1` is a game's number.
            if opening.strip_prefix("# ").is_some_and(|rest| !is_number(rest)) && row.width() > 1 {
                comments.push(row.line);
            } else if opening.starts_with(['#', '`']) && row.width() == 1 || is_text && is_missing(&row) {
            } else if !totals_are_names && is_total(&row) {
                totals.push(row);
            } else {
                totals_are_names |= !totals.is_empty();
                totals.drain(..).chain([row]).try_for_each(|row| self.apply(&row, &mut add))?;
            }
        }
        let warnings = [
            comments
                .first()
                .map(|at| format!("Rows that start with # are left out: {}, the first on line {at}.", comments.len())),
            totals.first().map(|row| format!("Line {} is taken for a row of totals, and left out.", row.line)),
            self.names
                .is_empty()
                .then(|| "The first row is read as data. If it is a header, name the columns by it.".into()),
            self.rival.as_ref().map(|name| format!("Only one sheet is read, and not {}.", quoted(name))),
        ];
        Ok(warnings.into_iter().flatten().collect())
    }
}

fn is_missing(row: &Row) -> bool {
    row.fault.is_none() && (0..row.width()).all(|column| row.value(column).is_empty())
}

fn is_total(row: &Row) -> bool {
    let mut cells = row.texts().filter(|cell| !cell.is_empty());
    let is_label =
        |label: &str| !is_number(label) && listed(TOTALS, &label.trim_end_matches(':').replace(' ', "").to_lowercase());
    cells.next().is_some_and(|label| cells.all(is_number) && is_label(label))
}
