//! Cleaning, comparing and quoting the text of cells.

use std::collections::HashMap;

use encoding_rs::WINDOWS_1252;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark, is_nfc};

/// Removes what a reader cannot see: space around lines, control characters, and the difference between composed and
/// decomposed accents. Tidying twice changes nothing more.
pub fn tidy(text: &mut String) {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        if text.trim().len() < text.len() {
            *text = text.trim().to_owned();
        }
        return;
    }
    let mut visible = String::with_capacity(text.len());
    for c in without_colours(text).flat_map(str::chars) {
        match u8::try_from(c) {
            Ok(0xA0) => visible.push(' '),
            // Windows-1252 punctuation that passed through Latin-1, or through an entity such as `&#146;`.
            Ok(byte @ 0x80..=0x9F) => visible.push_str(&WINDOWS_1252.decode(&[byte]).0),
            _ => visible.push(c),
        }
    }
    visible = visible.replace("\r\n", "\n").replace(['\r', '\x0B'], "\n");
    visible
        .retain(|c| matches!(c, '\n' | '\t') || !(c.is_control() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{AD}')));
    let lines = visible.trim().lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    *text = if is_nfc(&lines) { lines } else { lines.nfc().collect() };
}

/// The pieces of text between a terminal's colour codes.
fn without_colours(text: &str) -> impl Iterator<Item = &str> {
    text.split("\x1B[").enumerate().map(|(index, piece)| {
        let after_code = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m');
        after_code.filter(|_| index > 0).unwrap_or(piece)
    })
}

/// The same for two texts that differ only in case and spacing.
pub fn folded(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// One spelling for the names of players that look the same.
pub fn name(written: &str) -> String {
    let mut name = written.replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    tidy(&mut name);
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The start of a warning for each name that is an earlier one in another case.
pub fn twins<'a>(names: impl Iterator<Item = &'a String>) -> impl Iterator<Item = String> {
    let mut seen = HashMap::new();
    let twins = names.filter_map(move |name| Some((seen.insert(name.to_lowercase(), name)?, name)));
    twins.filter(|(twin, name)| twin != name).map(|(twin, name)| format!("{twin} and {name} differ only in case"))
}

/// Whether `word` is in a list of words with spaces between them.
pub fn listed(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}

/// A name's letters and digits alone, in lower case and without accents.
pub fn simplified(name: &str) -> String {
    name.nfkd().filter(|c| c.is_alphanumeric() && !is_combining_mark(*c)).flat_map(char::to_lowercase).collect()
}

/// Whether a cell is digits and their punctuation, as a number, a date or a score of `2-0` is.
pub fn is_number(cell: &str) -> bool {
    cell.contains(char::is_numeric) && !cell.contains(char::is_alphabetic)
}

/// The start of a user's text, in quotes, for a message.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(60).collect();
    format!("\"{}{}\"", start.replace(char::is_control, " "), if start.len() < text.len() { "..." } else { "" })
}
