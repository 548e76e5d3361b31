//! The four output formats. Users' text stays text in each of them.

use std::{
    borrow::Cow,
    io::{self, Write},
    path::{Path, PathBuf},
};

use comfy_table::{CellAlignment, presets};
use parlour_engine::is_disruptive;
use parlour_store::RELEASE;
use serde::Serialize;

use crate::failure::Failure;

/// Rows that are written as they come are held this many at a time.
const ROWS_AT_A_TIME: usize = 4096;

/// How results are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
    Csv,
    Markdown,
}

/// One cell of a [`Sheet`].
#[derive(Clone, Debug)]
pub enum Cell {
    /// May come from a user, so every format escapes it.
    Text(String),
    /// A figure that we formatted.
    Number(String),
}

impl Cell {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn count(count: impl ToString) -> Self {
        Self::Number(count.to_string())
    }

    /// An absent count leaves the cell empty.
    pub fn whole(count: Option<usize>) -> Self {
        Self::Number(count.map(|count| count.to_string()).unwrap_or_default())
    }

    /// An absent figure leaves the cell empty.
    pub fn decimal(value: impl Into<Option<f64>>, places: usize) -> Self {
        Self::Number(value.into().map(|value| format!("{value:.places$}")).unwrap_or_default())
    }

    fn render(&self, escape: fn(&str) -> String) -> String {
        match self {
            Self::Text(text) => escape(text),
            Self::Number(figure) => figure.clone(),
        }
    }
}

/// A result in rows, for every format but JSON.
#[derive(Debug, Default)]
pub struct Sheet {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// Sentences under the rows. CSV leaves them out.
    pub footer: Vec<String>,
    /// Whether it goes on from rows that have been written, and so has no header.
    is_sequel: bool,
}

impl Sheet {
    pub fn new(header: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { header: header.into_iter().map(|name| name.to_string()).collect(), ..Self::default() }
    }

    fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row.get(column), Some(Cell::Number(_))))
    }

    fn lines(&self, escape: fn(&str) -> String) -> impl Iterator<Item = Vec<String>> {
        let header = self.header.iter().map(|name| escape(name)).collect();
        let rows = self.rows.iter().map(move |row| row.iter().map(|cell| cell.render(escape)).collect());
        (!self.is_sequel).then_some(header).into_iter().chain(rows)
    }

    fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        let mut table = comfy_table::Table::new();
        table.load_preset(presets::NOTHING).add_rows(self.lines(terminal_text));
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if self.is_numeric(index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        writeln!(out, "{}", table.trim_fmt())?;
        if !self.footer.is_empty() {
            writeln!(out)?;
        }
        self.footer.iter().try_for_each(|line| writeln!(out, "{}", terminal_text(line)))
    }

    fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        self.lines(|text| parlour_text::spreadsheet_cell(&terminal_lines(text)).into_owned())
            .try_for_each(|line| writer.write_record(line))?;
        out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
    }

    fn write_markdown(&self, out: &mut impl Write) -> io::Result<()> {
        let rule = (0..self.header.len()).map(|column| if self.is_numeric(column) { "--:" } else { "---" });
        let mut lines: Vec<_> = self.lines(markdown_text).collect();
        if !self.is_sequel {
            lines.insert(1, rule.map(String::from).collect());
        }
        lines.iter().try_for_each(|line| writeln!(out, "| {} |", line.join(" | ")))?;
        self.footer.iter().try_for_each(|line| writeln!(out, "\n{}", markdown_text(line)))
    }
}

/// Prints a result: `json` as one object that names the release, or `sheet` in any other format.
pub fn print(format: Format, json: &impl Serialize, sheet: &Sheet) -> io::Result<()> {
    write(&mut io::stdout().lock(), format, json, sheet)
}

/// As [`print()`], to any writer.
pub fn write(out: &mut impl Write, format: Format, json: &impl Serialize, sheet: &Sheet) -> io::Result<()> {
    match format {
        Format::Table => sheet.write_table(out),
        Format::Json => {
            let text = serde_json::to_string_pretty(json)?;
            // Only the object's own keys start a line with this indent.
            match text.strip_prefix("{\n").filter(|_| !text.contains("\n  \"release\":")) {
                Some(fields) => writeln!(out, "{{\n  \"release\": \"{RELEASE}\",\n{fields}"),
                None => writeln!(out, "{text}"),
            }
        }
        Format::Csv => sheet.write_csv(out),
        Format::Markdown => sheet.write_markdown(out),
    }
}

/// Writes `sheet` as CSV or Markdown, with any number of `rows`.
pub fn write_rows(
    out: &mut impl Write,
    format: Format,
    mut sheet: Sheet,
    rows: impl Iterator<Item = Vec<Cell>>,
) -> io::Result<()> {
    let footer = std::mem::take(&mut sheet.footer);
    for row in rows {
        if sheet.rows.len() == ROWS_AT_A_TIME {
            write(out, format, &(), &sheet)?;
            (sheet.rows, sheet.is_sequel) = (Vec::new(), true);
        }
        sheet.rows.push(row);
    }
    write(out, format, &(), &Sheet { footer, ..sheet })
}

/// Writes a result to the file that `--out` names.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    parlour_files::replace(path, bytes)
        .map_err(|error| Failure::run(format!("cannot write `{}`: {error}", path.display())))
}

/// Paths for `json!`, which panics at one that is not UTF-8.
pub fn paths(paths: &[PathBuf]) -> Vec<Cow<'_, str>> {
    paths.iter().map(|path| path.to_string_lossy()).collect()
}

/// Writes a message of any number of lines to standard error. If nobody is reading that, the run goes on.
pub fn complain(level: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{level}: {}", terminal_lines(message));
}

fn terminal_lines(text: &str) -> String {
    text.lines().map(terminal_text).collect::<Vec<_>>().join("\n")
}

/// Without what would move the cursor, recolour the terminal or reverse the rest of a row.
pub fn terminal_text(text: &str) -> String {
    text.replace(is_disruptive, " ")
}

fn markdown_text(text: &str) -> String {
    let characters: Vec<char> = terminal_text(text).chars().collect();
    let mut escaped = String::new();
    for (at, &character) in characters.iter().enumerate() {
        let is_letter = |at: usize| characters.get(at).is_some_and(|c| c.is_alphanumeric());
        let inside_word = is_letter(at.wrapping_sub(1)) && is_letter(at + 1);
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '_' if inside_word => escaped.push('_'),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(label: &str, write: fn(&Sheet, &mut Vec<u8>) -> io::Result<()>) -> String {
        let mut sheet = Sheet::new(["name", "gain"]);
        sheet.rows.push(vec![Cell::text(label), Cell::decimal(-1.5, 1)]);
        let mut out = Vec::new();
        write(&sheet, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_label_cannot_reverse_the_figures_beside_it() {
        assert_eq!(terminal_text(" a\u{202e}b\u{1b}"), " a b ");
    }

    #[test]
    fn a_formula_stays_text_in_csv_and_a_negative_number_stays_a_number() {
        assert_eq!(written("=1+1", Sheet::write_csv), "name,gain\n'=1+1,-1.5\n");
    }

    #[test]
    fn markup_stays_text_in_markdown() {
        let text = written("a|<b>*half_life*", Sheet::write_markdown);
        assert!(text.ends_with("| a\\|&lt;b&gt;\\*half_life\\* | -1.5 |\n"), "{text}");
    }

    #[test]
    fn an_escape_sequence_does_not_reach_the_terminal() {
        for write in [Sheet::write_table, Sheet::write_csv, Sheet::write_markdown] {
            assert!(!written("\x1b[2J", write).contains('\x1b'));
        }
    }
}
