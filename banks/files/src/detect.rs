//! Recognising a format by its content.

use parlour_tables::{Columns, json_syntax::relax};
use serde::de::IgnoredAny;

use crate::{
    Error, Format, Result,
    formats::{aiken, anki, gift, moxquizz, opentriviaqa, table},
    limits::MAX_RECORD_BYTES,
    text::split_label,
};

/// How many lines are looked at, not counting blank ones.
const SAMPLE_LINES: usize = 2000;

/// The file's extension decides only where its content does not, and then mostly chooses the error message.
pub fn format(text: &str, by_extension: Option<Format>, columns: &Columns) -> Result<Format> {
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).take(SAMPLE_LINES).collect();
    if let Some(format) = json(text, &lines) {
        return Ok(format);
    }
    match lines.first() {
        Some(first) if anki::opens_notes(first) => return Ok(Format::Anki),
        Some(first) if first.starts_with('<') && text.contains("<quiz") => return Ok(Format::MoodleXml),
        _ => {}
    }
    let marked = by_marks(&lines);
    // A few marks may lie inside a table's cells, as a header may lie inside a question.
    let is_table = table::find(text, Format::Csv, columns)
        .is_ok_and(|table| marked.is_none_or(|(_, marks)| table.plan.outweighs(marks * 10 < lines.len())));
    let by_extension = by_extension.filter(|format| ![Format::Xlsx, Format::Parquet].contains(format));
    let has_separators =
        lines.iter().filter(|line| line.contains([',', ';', '\t', '|', '*', '`'])).count() * 10 >= lines.len() * 9;
    match marked.map(|(format, _)| format).or(by_extension) {
        _ if is_table => Ok(Format::Csv),
        Some(format) => Ok(format),
        None if text.trim_start().starts_with('<') => Err(Error::new("of XML and HTML, only Moodle XML is read")),
        None if has_separators => Ok(Format::Csv),
        None => Err(Error::new(format!("not in a known bank format; name one with --from: {}", Format::names()))),
    }
}

fn json(text: &str, lines: &[&str]) -> Option<Format> {
    let content: Vec<&str> =
        lines.iter().copied().filter(|line| !line.starts_with("//") && !line.starts_with('#')).collect();
    let opens_object = |line: &str| line.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    let is_whole = |line: &str| {
        let parses = |line: &str| serde_json::from_str::<IgnoredAny>(line).is_ok();
        opens_object(line)
            && line.len() <= MAX_RECORD_BYTES
            && relax(line.trim_end_matches(','), 1).is_ok_and(|line| parses(&line))
    };
    let first = *content.first()?;
    let opens = |brackets: &[char], then: &[char]| {
        let rest = first.strip_prefix(brackets).map(str::trim_start);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(then))
    };
    if opens(&['['], &['{', '[', ']', '"']) {
        return Some(Format::Json);
    }
    if content.len() == 1 && opens_object(first) {
        // One line is a document when it wraps its questions.
        let wraps = first.len() > MAX_RECORD_BYTES
            || first.contains("\"response_code\"")
            || first.replace(' ', "").contains("[{");
        return Some(if wraps || !is_whole(first) { Format::Json } else { Format::JsonLines });
    }
    // In JSON Lines most lines start an object at the margin; in a document they are indented or end with commas.
    let at_margin = text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_LINES);
    let records = at_margin.filter(|line| opens_object(line) && !line.trim_end().ends_with([',', '['])).count();
    if is_whole(first) || (records * 2 >= content.len() && first != "{") {
        return Some(Format::JsonLines);
    }
    opens(&['{'], &['"', '}']).then_some(Format::Json)
}

/// The line-based format whose marks are the most frequent, and their number.
fn by_marks(lines: &[&str]) -> Option<(Format, usize)> {
    let count = |is_mark: fn(&str, &str) -> bool| {
        let next = lines.iter().skip(1).chain(&[""]);
        lines.iter().zip(next).filter(|(line, next)| is_mark(line, next)).count()
    };
    let marks = [
        (Format::RedYaml, count(is_yaml_entry)),
        (Format::MoxQuizz, count(moxquizz::opens_record)),
        (Format::Gift, count(is_gift_answer)),
        (Format::Aiken, count(|line, next| split_label(line).is_some() && aiken::answer_line(next).is_some())),
        (
            Format::OpenTriviaQa,
            count(|line, _| opentriviaqa::question_line(line).is_some_and(|q| q.starts_with([' ', '\t']))),
        ),
    ];
    marks.into_iter().filter(|(_, count)| *count > 0).max_by_key(|(_, count)| *count)
}

fn is_yaml_entry(line: &str, next: &str) -> bool {
    let opens_list =
        line.split(" #").next().is_some_and(|entry| entry.trim_end().ends_with(':')) && next.starts_with("- ");
    let is_inline = line.contains("?: ") || line.contains("\": ") || (line.contains(": [") && line.ends_with(']'));
    opens_list || is_inline || ["AUTHOR:", "- question:", ": - "].iter().any(|start| line.starts_with(start))
}

fn is_gift_answer(line: &str, next: &str) -> bool {
    let opens_answers = line.split('{').skip(1).take(8).any(|rest| {
        let rest = if rest.trim().is_empty() { next } else { rest.trim_start() };
        let word = rest.split(['}', '#']).next().unwrap_or_default().trim();
        rest.starts_with(['=', '~', '#'])
            || ["T", "F", "TRUE", "FALSE"].iter().any(|truth| word.eq_ignore_ascii_case(truth))
    });
    opens_answers || line.starts_with("::") || gift::category_line(line).is_some()
}
