//! Rows of cells, whatever they were kept in.

use std::{borrow::Cow, collections::HashMap};

use crate::{Result, delimited, limits, objects};

/// How R, data frames, databases and spreadsheets write a missing value.
const BLANKS: [&str; 8] = ["NA", "N/A", "n/a", "#N/A", "NaN", "nan", "\\N", "NULL"];

/// A row, without the empty cells at its end.
#[derive(Clone, Debug, Default)]
pub struct Row<'a> {
    /// Where it starts, counted from 1.
    pub line: usize,
    /// Why it cannot be read.
    pub fault: Option<&'static str>,
    /// The columns whose cells hold a spreadsheet's error, such as `#REF!`.
    pub errors: Vec<usize>,
    cells: Vec<Option<Cow<'a, str>>>,
}

impl<'a> Row<'a> {
    pub(crate) fn new(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    pub(crate) fn set(&mut self, column: usize, text: Cow<'a, str>) {
        self.cells.resize(self.cells.len().max(column + 1), None);
        self.cells[column] = Some(text);
    }

    /// How many cells it has.
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// A cell's text without the space around it, or `None` if the row has nothing there.
    pub fn get(&self, column: usize) -> Option<&str> {
        self.cells.get(column)?.as_deref().map(str::trim)
    }

    /// The text of each cell.
    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.width()).map(|column| self.get(column).unwrap_or_default())
    }

    /// A cell of data, which is empty if it says that its value is missing.
    pub fn value(&self, column: usize) -> &str {
        self.get(column).filter(|text| !BLANKS.contains(text)).unwrap_or_default()
    }

    /// The values of several columns, as `a+b` joins them.
    pub fn joined(&self, columns: &[usize]) -> Cow<'_, str> {
        match columns {
            [column] => self.value(*column).into(),
            _ => columns.iter().map(|&at| self.value(at)).collect::<Vec<_>>().join(" ").trim().to_owned().into(),
        }
    }

    /// Empty, or a rule such as `---`.
    pub(crate) fn is_blank(&self) -> bool {
        self.fault.is_none() && self.texts().all(|cell| cell.chars().all(|c| "-=_: ".contains(c)))
    }
}

/// A sheet of a workbook.
#[derive(Debug)]
pub struct Sheet {
    /// As on its tab.
    pub name: String,
    /// A hidden sheet is not read.
    pub is_hidden: bool,
    /// Those that are not blank.
    pub rows: Vec<Row<'static>>,
}

/// One way to take a file as rows.
#[derive(Debug)]
pub enum Grid<'a> {
    /// Text, and the character between its cells.
    Parted(&'a str, char),
    /// A sheet of a workbook.
    Sheet(&'a Sheet),
    /// JSON objects, under a header of their fields.
    #[expect(missing_docs, reason = "only this crate looks inside")]
    Objects { text: &'a str, list: &'a str, header: Row<'a>, columns: HashMap<Cow<'a, str>, usize> },
}

impl<'a> Grid<'a> {
    /// The text under each separator that it may have.
    pub fn by_separators(text: &'a str) -> Vec<Self> {
        let start = &text[..text.floor_char_boundary(1 << 20)];
        let found = delimited::SEPARATORS.into_iter().filter(|&mark| mark == ',' || start.contains(mark)).collect();
        let separators: Vec<_> = delimited::declared_separator(text).map_or(found, |declared| vec![declared]);
        separators.into_iter().map(|separator| Self::Parted(text, separator)).collect()
    }

    /// Whether its cells are parted as in the lists of IRC's quiz bots.
    pub fn is_irc(&self) -> bool {
        matches!(self, Self::Parted(_, separator) if delimited::is_irc(*separator))
    }

    /// The rows that are not blank. An error is the last.
    pub fn rows(&self, max_columns: usize) -> Box<dyn Iterator<Item = Result<Row<'a>>> + '_> {
        match self {
            Self::Parted(text, separator) => Box::new(delimited::rows(text, *separator, max_columns)),
            Self::Objects { text, list, header, columns } => {
                Box::new([Ok(header.clone())].into_iter().chain(objects::rows(text, list, columns)))
            }
            Self::Sheet(sheet) => Box::new(sheet.rows.iter().map(move |row| match row.width() > max_columns {
                true => Err(limits::too_wide(row.line, max_columns)),
                false => Ok(row.clone()),
            })),
        }
    }
}
