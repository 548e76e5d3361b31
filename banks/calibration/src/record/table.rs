//! Answers as CSV: an answer a row, or a player a row with a question a column.

use csv::ReaderBuilder;

use super::{
    Builder, RecordError,
    fields::{Layout, Role, verdict, whole_number},
    quoted,
};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// Columns that forms and people add, which are no questions.
const ASIDES: [&str; 9] = ["comment", "comments", "date", "email", "note", "notes", "remarks", "timestamp", "total"];

/// The rows in which the separator and the header are looked for.
const SAMPLE_ROWS: usize = 40;

struct Row {
    line: usize,
    /// Without blanks at the end.
    cells: Vec<String>,
    has_open_quote: bool,
}

impl Row {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str)
    }

    fn has(&self, role: Role) -> bool {
        self.texts().any(|name| Role::of(name) == Some(role))
    }

    fn heads_answers(&self) -> bool {
        self.has(Role::Question) && self.has(Role::Correct)
    }
}

pub fn read(text: &str, builder: &mut Builder) -> Result<(), RecordError> {
    let headed = SEPARATORS.iter().filter_map(|&separator| Some((find_header(text, separator)?, separator)));
    let Some((header, separator)) = headed.max_by_key(|(header, _)| (header.heads_answers(), header.cells.len()))
    else {
        return Err(RecordError(
            "it has no answers under a header; name the columns player,question,correct, or give each question a \
             column of 1 and 0"
                .into(),
        ));
    };
    let at_header = |cause| RecordError::at(header.line, cause);
    let mut shape = match header.heads_answers() {
        true => Shape::Long(Layout::of(header.texts()).map_err(at_header)?),
        false => Shape::Wide(Grid::new(&header, builder).map_err(at_header)?),
    };
    for row in rows(text, separator).filter(|row| row.line > header.line && row.cells != header.cells) {
        let added = match &mut shape {
            _ if row.has_open_quote => Err("a quotation mark is not closed".to_owned()),
            _ if row.cells.len() > header.cells.len() => {
                Err(format!("more cells than the header; quote a value that holds {:?}", char::from(separator)))
            }
            Shape::Long(layout) => layout.add(|column| row.cell(column), builder),
            Shape::Wide(grid) => grid.add(&row, &header, builder),
        };
        added.map_err(|cause| RecordError::at(row.line, cause))?;
    }
    Ok(())
}

/// The first row that names the fields of an answer, or else the first as wide as most: a title above it is narrower.
fn find_header(text: &str, separator: u8) -> Option<Row> {
    let mut sample: Vec<_> = rows(text, separator).take(SAMPLE_ROWS).collect();
    let mut widths: Vec<_> = sample.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    let usual_width = (*widths.get(widths.len().checked_sub(1)? / 2)?).max(2);
    let is_verdict = |cell: &str| matches!(verdict(cell), Ok(Some(_)));
    let above_verdicts = || {
        let at = sample.iter().position(|row| row.cells.len() >= usual_width)?;
        let has_verdicts = sample[at + 1..].iter().any(|row| row.cells.len() > 1 && row.texts().any(is_verdict));
        (has_verdicts && !sample[at].texts().all(is_verdict)).then_some(at)
    };
    let at = sample.iter().position(Row::heads_answers).or_else(above_verdicts)?;
    Some(sample.swap_remove(at))
}

/// The rows that are neither blank nor comments.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader =
        ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut record, mut end, mut next_line) = (csv::StringRecord::new(), 0, 1);
    let rows = std::iter::from_fn(move || {
        // Text in memory, with rows of any length, leaves the reader nothing to fail on.
        reader.read_record(&mut record).ok().filter(|&found| found)?;
        let written = &text[end..reader.position().byte() as usize];
        let line = next_line + written.bytes().take_while(|&byte| byte == b'\n').count();
        (end, next_line) = (end + written.len(), next_line + written.matches('\n').count());
        let mut cells: Vec<_> = record.iter().map(|cell| unpadded(cell).to_owned()).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        let has_open_quote = record.as_slice().contains('\n') && written.matches('"').count() % 2 == 1;
        let is_comment = ["# ", "```"].iter().any(|mark| written.trim_start().starts_with(mark));
        Some((!cells.is_empty() && !is_comment).then_some(Row { line, cells, has_open_quote }))
    });
    rows.flatten()
}

/// After `, ` the parser leaves quotation marks in place.
fn unpadded(cell: &str) -> &str {
    let unquoted = cell.trim().strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
    unquoted.filter(|_| cell.starts_with(' ')).unwrap_or(cell).trim()
}

enum Shape {
    Long(Layout),
    Wide(Grid),
}

struct Grid {
    player: Option<usize>,
    count: Option<usize>,
    /// Each question's column and number.
    questions: Vec<(usize, u32)>,
    rows: usize,
}

impl Grid {
    fn new(header: &Row, builder: &mut Builder) -> Result<Self, String> {
        // A data frame writes its row names under no heading.
        let player = Role::Player.find(header.texts())?.or(header.cell(0).is_empty().then_some(0));
        let (mut questions, mut seen) = (Vec::new(), std::collections::HashSet::new());
        for (column, name) in header.texts().enumerate() {
            match Role::of(name) {
                Some(Role::Player | Role::Count) => {}
                Some(_) => return Err(format!("{} needs columns player, question and correct with it", quoted(name))),
                None if name.is_empty() || ASIDES.iter().any(|aside| name.eq_ignore_ascii_case(aside)) => {}
                None => {
                    let question = builder.question(name, None)?;
                    if !seen.insert(question) {
                        return Err(format!("two columns are called {}", quoted(name)));
                    }
                    questions.push((column, question));
                }
            }
        }
        Ok(Self { player, count: Role::Count.find(header.texts())?, questions, rows: 0 })
    }

    fn add(&mut self, row: &Row, header: &Row, builder: &mut Builder) -> Result<(), String> {
        if let Some(column) = (1..row.cells.len()).find(|&at| header.cell(at).is_empty() && !row.cell(at).is_empty()) {
            return Err(format!("column {} has a value and no heading", column + 1));
        }
        let in_column = |column, cause| format!("under {}, {cause}", quoted(header.cell(column)));
        let mut answers = Vec::new();
        for &(column, question) in &self.questions {
            let correct = verdict(row.cell(column)).map_err(|cause| in_column(column, cause))?;
            answers.extend(correct.map(|correct| (question, correct)));
        }
        if answers.is_empty() {
            return Ok(());
        }
        self.rows += 1;
        let name = self.player.map(|column| row.cell(column)).filter(|name| !name.is_empty());
        let count = self.count.map(|column| whole_number(row.cell(column), "a count")).transpose()?;
        let player = match (name, count) {
            (_, Some(0)) => return Ok(()),
            (Some(name), None) => builder.player(name)?,
            _ => builder.new_player(name.unwrap_or(&format!("row {}", self.rows)), count.unwrap_or(1).into())?,
        };
        answers.into_iter().try_for_each(|(question, correct)| builder.answer(player, question, correct))
    }
}
