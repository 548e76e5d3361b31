//! Tables of questions, in text or in a workbook: what their columns are, and a draft for each row.

use parlour_tables::{Columns, Grid, Heading, Named, Reader, Row, Sheet, Table, is_number};
use serde_json::Value;

use crate::{
    Error, Format, Reading, Remark, Result,
    draft::Drafts,
    limits::{self, MAX_COLUMNS},
    quoted,
    records::Layout,
    text::letter_index,
};

/// How a table's columns were found.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Basis {
    /// A question and then its answer, and whether question marks show that.
    Pairs {
        ask: bool,
    },
    /// The user's column numbers.
    Numbers,
    Lettered,
    Header,
}

/// How to read a table.
#[derive(Debug)]
pub struct Plan {
    layout: Layout,
    basis: Basis,
    /// A row with more cells than this has been split in the wrong places.
    width: usize,
    /// False for other text in which one line happens to look like a header.
    fits_most_rows: bool,
}

impl Plan {
    /// Whether the text is a table although it has marks of another format, which may be few.
    pub fn outweighs(&self, marks_are_few: bool) -> bool {
        self.fits_most_rows && (marks_are_few || matches!(self.basis, Basis::Header | Basis::Lettered))
    }
}

/// Looks for a table of this format.
pub struct Finder(pub Format);

pub fn find<'a>(text: &'a str, format: Format, columns: &Columns) -> Result<Table<'a, Plan>> {
    let mut grids = if format == Format::Tsv { vec![Grid::Parted(text, '\t')] } else { Grid::by_separators(text) };
    grids.retain(|grid| format != Format::Irc || grid.is_irc() || matches!(grid, Grid::Parted(_, '|')));
    Table::find(grids, columns, &Finder(format))
}

/// Whether a row has MMLU's shape: a question, two or more options, and the letter of one.
fn is_lettered(row: &Row) -> bool {
    let letter = row.texts().last().and_then(letter_index).filter(|_| row.value(0).parse::<u64>().is_err());
    row.width() > 3 && letter.is_some_and(|index| index + 2 < row.width())
}

fn asks(cell: &str) -> bool {
    cell.ends_with('?')
}

fn is_one_word(cell: &str) -> bool {
    cell.chars().all(char::is_alphabetic) && cell.len() < 20
}

impl Reader for Finder {
    type Plan = Plan;
    const MAX_COLUMNS: usize = MAX_COLUMNS;

    fn plan(&self, heading: &Heading) -> Result<(usize, Plan), String> {
        let (&Heading { sample, width, .. }, layout) = (heading, Layout::new(&heading.names, &heading.named));
        let lack = format!("no column for the {}", if layout.question().is_some() { "answer" } else { "question" });
        let count = |test: &dyn Fn(&Row) -> bool| sample.iter().filter(|row| test(row)).count();
        let split_rows = count(&|row| row.width() > 1);
        let first_lettered = || sample.iter().position(is_lettered).filter(|_| count(&is_lettered) * 2 > split_rows);
        let (weight, layout, basis, width) = match (heading.at, layout.question().is_some() && layout.has_answer()) {
            (None, true) => (0, layout, Basis::Numbers, usize::MAX),
            (Some(at), true) if self.0 != Format::Anki && is_header(heading, at, &layout, first_lettered()) => {
                // Most rows may have a last column that the header leaves unnamed.
                let width =
                    heading.names.len().max(if heading.regularity() * 2 > sample.len().max(4) { width } else { 0 });
                let layout = layout.without_guessed_difficulty();
                (1000 + layout.columns_read(), layout, Basis::Header, width)
            }
            (Some(_), true) => return Err("data, where a header should be,".into()),
            _ if heading.at.is_some() || !heading.named.found.is_empty() => return Err(lack),
            _ if first_lettered().is_some() || (self.0 == Format::Mmlu && width > 3) => {
                let widths = sample.iter().filter(|row| is_lettered(row)).map(Row::width);
                let usual = widths.max_by_key(|&width| count(&|row| row.width() == width)).unwrap_or(width);
                (1000 + usual, Layout::lettered(usual), Basis::Lettered, usual)
            }
            _ => {
                let width = if heading.grid.is_irc() || self.0 == Format::Irc { 32 } else { 2 };
                let (weight, ask) = pairs(heading, width).ok_or(lack)?;
                (weight, Layout::question_then_answers(width), Basis::Pairs { ask }, width)
            }
        };
        let fits_most_rows = basis != Basis::Numbers && split_rows * 3 > sample.len() * 2;
        Ok((weight, Plan { layout, basis, width, fits_most_rows }))
    }

    fn example(&self, heading: &Heading) -> Vec<(&'static str, Vec<usize>)> {
        let length = |&column: &usize| heading.values(column).map(str::len).sum::<usize>();
        let question = (0..heading.width).rev().max_by_key(length).unwrap_or_default();
        let is_key = |&at: &usize| heading.is_mostly(at, |cell| cell.len() == 1);
        let texts: Vec<_> =
            (question + 1..heading.width).take_while(|at| !is_key(at) && !heading.is_mostly(*at, is_number)).collect();
        match (question..heading.width).rfind(is_key).filter(|_| texts.len() > 1) {
            Some(key) => vec![("question", vec![question]), ("choices", texts), ("answer", vec![key])],
            None => vec![("question", vec![question]), ("answer", vec![(question + 1) % heading.width.max(2)])],
        }
    }
}

/// A row of data may have words such as "stem" and "back" in it, so its cells must be unlike the others in their columns.
fn is_header(heading: &Heading, at: usize, layout: &Layout, first_lettered: Option<usize>) -> bool {
    let is_plain = layout.is_plainly_a_header();
    let is_data =
        heading.has_alike(|cell| asks(cell) && cell.contains(' ')) || (!is_plain && heading.has_alike(is_number));
    // In a lettered table, a row such as `Q,x,y,A` is a question.
    let precedes_questions = first_lettered.is_none_or(|first| at < first || (at == first && is_plain));
    let is_in_place = !heading.grid.is_irc() && (at == 0 || heading.names.len() == heading.width);
    !is_data && precedes_questions && (is_plain || is_in_place)
}

/// How well the rows fit a question and then its answers, in up to `width` cells, and whether most ask something.
fn pairs(heading: &Heading, width: usize) -> Option<(usize, bool)> {
    let rows = || heading.sample.iter().filter(|row| !row.value(0).starts_with('#'));
    let fitting = || rows().filter(|row| (2..=width).contains(&row.width()) && row.get(0).is_some());
    let (fit, asking) = (fitting().count(), fitting().filter(|row| asks(row.value(0))).count());
    let names: Vec<_> = fitting().next()?.texts().filter(|cell| !cell.contains(' ')).map(String::from).collect();
    let first = Layout::new(&names, &Named::default());
    let is_half_a_header = first.question().is_some() || first.is_plainly_a_header();
    let is_list =
        fit > 1 && (fit + 1) * 5 >= rows().count() * 4 && !is_half_a_header && !heading.is_mostly(0, is_number);
    let ask = heading.width <= width && asking * 2 > fit;
    (ask || is_list).then_some((fit + asking, ask))
}

pub fn read(table: &Table<Plan>) -> Result<Reading> {
    let (&Plan { ref layout, basis, width, .. }, mut drafts) = (&table.plan, Drafts::default());
    let (titles, header) = table.above.split_at(table.above.len() - usize::from(basis == Basis::Header));
    for row in titles {
        let text = row.texts().collect::<Vec<_>>().join(" ");
        drafts.note(row.line, format!("above the table, and not read: {}", quoted(text.trim())));
    }
    if let [header] = header {
        let unread = (0..width).filter(|&at| !layout.reads(at) && table.names.get(at).is_none_or(|it| !it.is_empty()));
        let unread = unread.map(|at| table.name(at)).reduce(|all, name| format!("{all}, {name}"));
        unread.into_iter().for_each(|unread| drafts.note(header.line, format!("columns that are not read: {unread}")));
    } else if matches!(basis, Basis::Pairs { .. }) && width == 2 {
        drafts.note(1, "no header: the two columns are taken as question and answer, from the first row on");
    }
    for (index, row) in table.rows().enumerate() {
        let row = row?;
        let (line, cells) = (row.line, row.width());
        limits::check_record(line, row.texts().map(str::len).sum())?;
        let cell = |at: usize| match row.get(at).unwrap_or_default() {
            text if row.errors.contains(&at) => Err(format!("a cell holds the error {text}")),
            text if text.contains("{{c1::") => Err("a cloze deletion".to_owned()),
            text => Ok(Value::from(text)),
        };
        let is_cut = table.grid.is_irc() && header.is_empty() && !asks(row.value(0)) && row.texts().any(asks);
        let draft = match row.fault {
            Some(fault) => Err(fault.into()),
            None if index == 0 && basis == (Basis::Pairs { ask: true }) && row.texts().all(is_one_word) => {
                Err("a header, by the look of the rows under it".into())
            }
            None if cells > width => Err(format!("{cells} cells where {width} are expected; is a separator unquoted?")),
            None if is_cut && cells > 2 => Err("the separator is also part of the question".into()),
            None if basis == Basis::Lettered && is_lettered(&row) => Layout::lettered(cells).draft(line, cell),
            None => layout.draft(line, cell),
        };
        drafts.add(line, draft)?;
    }
    drafts.finish(match table.grid {
        Grid::Sheet(_) => Format::Xlsx,
        _ if basis == Basis::Lettered => Format::Mmlu,
        _ if table.grid.is_irc() => Format::Irc,
        Grid::Parted(_, '\t') => Format::Tsv,
        _ => Format::Csv,
    })
}

/// Each visible sheet that holds a table of questions is read. With several, each is a category.
pub fn read_sheets(sheets: &[Sheet], columns: &Columns) -> Result<Reading> {
    let sheets: Vec<_> = sheets.iter().filter(|sheet| sheet.is_hidden || !sheet.rows.is_empty()).collect();
    let tables =
        sheets.iter().map(|&sheet| match Table::find(vec![Grid::Sheet(sheet)], columns, &Finder(Format::Xlsx)) {
            _ if sheet.is_hidden => Err(Error::new("it is hidden")),
            // Beside other sheets, two columns of text are more often instructions.
            Ok(table) if sheets.len() > 1 && table.plan.basis == (Basis::Pairs { ask: false }) => {
                Err(Error::new("no header"))
            }
            table => table,
        });
    let (tables, mut whole): (Vec<_>, _) = (tables.collect(), Reading::new(Format::Xlsx));
    let found = tables.iter().flatten().count();
    for (name, table) in sheets.iter().map(|sheet| &sheet.name).zip(tables) {
        let mut part = Reading::new(Format::Xlsx);
        match table.map_err(|error| (error.line.unwrap_or(1), error.cause)) {
            Ok(table) => part = read(&table)?,
            Err((line, cause)) if found == 0 => return Err(Error::at(line, format!("sheet {name}: {cause}"))),
            Err((line, cause)) => part.notes.push(Remark::new(line, format!("the sheet is not read: {cause}"))),
        }
        for question in part.questions.iter_mut().filter(|_| found > 1 && !name.is_empty()) {
            question.category.get_or_insert_with(|| name.clone());
        }
        whole.append(name, part);
        limits::check_count(whole.records())?;
    }
    Ok(whole)
}
