//! The cells of text that a character parts.
//!
//! They are split here because a CSV library takes an unclosed quote to run on through the following rows, which
//! would lose them in silence, and drops the quotes from a cell such as `"Jaws" was directed by whom?`.

use std::borrow::Cow;

use crate::{Result, Row, limits};

/// Of two that serve equally, the later is the less likely to be part of the text.
pub const SEPARATORS: [char; 6] = [',', ';', '|', '*', '`', '\t'];

/// The lists of IRC's quiz bots know no quoting.
pub fn is_irc(separator: char) -> bool {
    matches!(separator, '*' | '`')
}

/// Excel's first line, `sep=;`.
pub fn declared_separator(text: &str) -> Option<char> {
    let (word, separator) = text.lines().next()?.trim_matches('"').split_once('=')?;
    separator.parse().ok().filter(|mark: &char| word.eq_ignore_ascii_case("sep") && mark.is_ascii() && *mark != '"')
}

/// The rows that are not blank.
pub fn rows(text: &str, separator: char, max_columns: usize) -> impl Iterator<Item = Result<Row<'_>>> {
    let mut cursor = Cursor { rest: text, line: 1, separator };
    let rows = std::iter::from_fn(move || (!cursor.rest.is_empty()).then(|| cursor.row(max_columns)));
    rows.skip(declared_separator(text).map_or(0, |_| 1)).filter(|row| !row.as_ref().is_ok_and(Row::is_blank))
}

struct Cursor<'a> {
    rest: &'a str,
    line: usize,
    separator: char,
}

impl<'a> Cursor<'a> {
    fn row(&mut self, max_columns: usize) -> Result<Row<'a>> {
        let (start, mut row) = (self.rest, Row::new(self.line));
        for column in 0.. {
            let Some(cell) = self.cell() else {
                row.fault = Some("a quote is never closed");
                self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
                break;
            };
            match cell.trim() {
                "" => {}
                _ if column >= max_columns => return Err(limits::too_wide(row.line, max_columns)),
                _ => row.set(column, cell),
            }
            let mut after = self.rest.chars();
            let has_more = after.next() == Some(self.separator);
            self.rest = after.as_str();
            if !has_more {
                break;
            }
        }
        self.line += start[..start.len() - self.rest.len()].bytes().filter(|&byte| byte == b'\n').count();
        Ok(row)
    }

    /// The cell up to the next separator or line end, or `None` if its quote is never closed.
    fn cell(&mut self) -> Option<Cow<'a, str>> {
        let ends = [self.separator, '\n'];
        let mut plain_from = 0;
        if let Some(inside) = self.rest.trim_start_matches(' ').strip_prefix('"').filter(|_| !is_irc(self.separator)) {
            let close = closing_quote(inside)?;
            let after = inside[close + 1..].trim_start_matches(' ');
            if after.is_empty() || after.starts_with(ends) {
                self.rest = after;
                let cell = &inside[..close];
                return Some(if cell.contains('"') { cell.replace("\"\"", "\"").into() } else { cell.into() });
            }
            if inside[..close].contains('\n') {
                return None;
            }
            // The quotes are part of the text.
            plain_from = self.rest.len() - after.len();
        }
        let end = self.rest[plain_from..].find(ends).map_or(self.rest.len(), |at| plain_from + at);
        let (cell, rest) = self.rest.split_at(end);
        self.rest = rest;
        Some(cell.into())
    }
}

/// The first quote that is not doubled.
fn closing_quote(inside: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + inside[from..].find('"')?;
        if !inside[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}
