//! Anki's notes in plain text: a table without a header, under lines such as `#separator:tab` that describe it.

use parlour_tables::{Columns, Grid, Table, listed};

use super::table::{self, Finder};
use crate::{Format, Reading, Result, records::ROLES};

const SEPARATORS: [(&str, char); 6] =
    [("tab", '\t'), ("comma", ','), ("semicolon", ';'), ("pipe", '|'), ("colon", ':'), ("space", ' ')];

pub fn opens_notes(line: &str) -> bool {
    let key = line.strip_prefix('#').and_then(|line| line.split_once(':')).map_or("", |(key, _)| key);
    listed("separator html columns deck notetype tags guid", key.trim_end_matches(" column"))
}

pub fn read(text: &str, columns: &Columns) -> Result<Reading> {
    let above: Vec<_> = text.lines().take_while(|line| line.starts_with('#') || line.trim().is_empty()).collect();
    let setting = |key: &str| above.iter().find_map(|line| line.get(1..)?.strip_prefix(key)?.strip_prefix(':'));
    let column = |key| setting(&format!("{key} column"))?.trim().parse::<usize>().ok();
    // The first two of the note's own fields are its front and its back.
    let own: Vec<_> =
        (1..7).filter(|&at| !["guid", "notetype", "deck", "tags"].map(column).contains(&Some(at))).collect();
    let deck = column("deck").map(|at| format!(",category={at}")).unwrap_or_default();
    let usual = Columns::parse(Some(&format!("question={},answer={}{deck}", own[0], own[1])), ROLES)?;

    // Blank lines stand for the settings, so that the notes keep their line numbers.
    let header = setting("columns").filter(|_| !columns.is_empty()).unwrap_or_default();
    let text = [header, &"\n".repeat(above.len())]
        .into_iter()
        .chain(text.split_inclusive('\n').skip(above.len()))
        .collect::<String>();
    let named = |name: &str| SEPARATORS.iter().find(|(it, _)| it.eq_ignore_ascii_case(name.trim())).map(|it| it.1);
    let separator = setting("separator").and_then(|name| named(name).or(name.parse().ok()));
    let grids = separator.map_or_else(|| Grid::by_separators(&text), |mark| vec![Grid::Parted(&text, mark)]);
    let (columns, format) = if columns.is_empty() { (&usual, Format::Anki) } else { (columns, Format::Csv) };
    let mut reading = table::read(&Table::find(grids, columns, &Finder(format))?)?;
    reading.format = Format::Anki;
    Ok(reading)
}
