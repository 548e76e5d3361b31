//! The sheets of an Excel workbook, with each cell as it is shown.

use std::{
    fmt::Display,
    io::{self, Cursor, Read, Seek},
};

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};

use crate::{
    Error, Result, Row, Sheet,
    limits::{self, Growth, MAX_FILES},
};

const MAX_NAME_BYTES: usize = 1000;
const MONTHS: &str = "January February March April May June July August September October November December";

type Workbook<'a> = Xlsx<Metered<'a>>;

/// The archive, which may be read only a few times over. Thousands of sheets could all name one large part.
struct Metered<'a>(io::Take<Cursor<&'a [u8]>>);

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.limit() == 0 {
            return Err(io::Error::other("it expands beyond the limit by using its parts again and again"));
        }
        self.0.read(buffer)
    }
}

impl Seek for Metered<'_> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.get_mut().seek(to)
    }
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!("not a readable xlsx workbook ({cause}), though a workbook or an archive; save it as CSV"))
}

pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    check_unpacked_size(bytes)?;
    let archive = Metered(Cursor::new(bytes).take(8 * bytes.len() as u64 + (1 << 16)));
    let mut workbook = Workbook::new(archive).map_err(damaged)?;
    let (mut growth, sheets) = (Growth::of(bytes.len()), workbook.sheets_metadata().to_vec());
    if sheets.len() > MAX_FILES || sheets.iter().any(|sheet| sheet.name.len() > MAX_NAME_BYTES) {
        return Err(damaged("its list of sheets is beyond the limits"));
    }
    let read = sheets.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).map(|sheet| {
        let is_hidden = sheet.visible != SheetVisible::Visible;
        let rows = if is_hidden { Vec::new() } else { rows(&mut workbook, &sheet.name, &mut growth)? };
        let mut name = sheet.name;
        crate::tidy(&mut name);
        Ok(Sheet { name, is_hidden, rows })
    });
    read.collect()
}

/// Refuses by the declared sizes, then unpacks each part to nowhere, since a declaration may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MAX_FILES {
        return Err(Error::new(format!("the workbook has more than the limit of {MAX_FILES} parts")));
    }
    if archive.index_for_name("[Content_Types].xml").is_none() && archive.index_for_name("xl/workbook.xml").is_none() {
        return Err(Error::new("a zip archive that is not an xlsx workbook; unpack it, or save it as xlsx"));
    }
    let mut growth = Growth::of(bytes.len());
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let declared = part.size();
        growth.spend(usize::try_from(declared).unwrap_or(usize::MAX), "the workbook expands")?;
        if io::copy(&mut part.take(declared + 1), &mut io::sink()).map_err(damaged)? > declared {
            return Err(damaged("a part expands beyond its declared size"));
        }
    }
    Ok(())
}

/// The rows that are not blank. Cells are streamed, so one in a far corner costs nothing.
fn rows(workbook: &mut Workbook, sheet: &str, growth: &mut Growth) -> Result<Vec<Row<'static>>> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut rows: Vec<Row> = Vec::new();
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let (row, column) = cell.get_position();
        let (line, column) = (row as usize + 1, column as usize);
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let text = shown(cell.get_value(), format.map_or("", |format| &format.format_code));
        if rows.last().is_none_or(|row| row.line != line) {
            rows.pop_if(|row| row.is_blank());
            rows.push(Row::new(line));
            limits::check_count(rows.len())?;
        }
        let Some(row) = rows.last_mut().filter(|_| !text.trim().is_empty()) else { continue };
        // One shared string may be shown in any number of cells.
        let padding = column.saturating_sub(row.width()) * size_of::<String>();
        growth.spend(text.len() + padding, "the workbook expands")?;
        row.errors.extend(matches!(cell.get_value(), DataRef::Error(_)).then_some(column));
        row.set(column, text.into());
    }
    rows.pop_if(|row| row.is_blank());
    Ok(rows)
}

/// A cell's value, near to how its number `format` shows it.
fn shown(value: &DataRef, format: &str) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::Bool(truth) => if *truth { "True" } else { "False" }.into(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) if format.ends_with('%') => format!("{}%", rounded(number * 100.0)),
        DataRef::Float(number) => rounded(*number).to_string(),
        DataRef::DateTime(moment) => date(moment, format),
        DataRef::Error(error) => error.to_string(),
    }
}

/// Excel keeps 15 digits, and so shows 0.1 + 0.2 as 0.3.
fn rounded(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

fn date(moment: &ExcelDateTime, format: &str) -> String {
    const LAST_DAY: f64 = 2_958_465.0;
    let days = moment.as_f64();
    if !(0.0..=LAST_DAY).contains(&days) {
        return rounded(days).to_string();
    }
    if moment.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        let time = format!("{}:{:02}", seconds / 3600, seconds / 60 % 60);
        return if seconds.is_multiple_of(60) { time } else { format!("{time}:{:02}", seconds % 60) };
    }
    let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
    // Excel completes "July 1945" with a day and "4 July" with a year, and its format hides what it added.
    let shows = |letter| format.is_empty() || format.to_lowercase().contains(letter);
    let name = MONTHS.split(' ').nth(usize::from(month).wrapping_sub(1)).unwrap_or_default();
    match (shows('d'), shows('y')) {
        (false, true) => format!("{name} {year}"),
        (true, false) => format!("{day} {name}"),
        _ if (hour, minute) == (0, 0) => format!("{year}-{month:02}-{day:02}"),
        _ => format!("{year}-{month:02}-{day:02} {hour}:{minute:02}"),
    }
}
