//! CSV with a header. A null is an empty cell.

use std::{fmt::Write, fs::File};

use super::{
    output::{Sink, WriteResult},
    row::{Row, Value},
};

pub struct Csv {
    writer: csv::Writer<File>,
    has_header: bool,
    cell: String,
}

impl Csv {
    pub fn new(file: File) -> Self {
        Self { writer: csv::Writer::from_writer(file), has_header: false, cell: String::new() }
    }
}

impl Sink for Csv {
    fn write(&mut self, row: &Row<'_>) -> WriteResult {
        if !std::mem::replace(&mut self.has_header, true) {
            self.writer.write_record(row.0.iter().map(|(name, _)| name))?;
        }
        for (_, value) in &row.0 {
            self.cell.clear();
            match value {
                Value::Text(Some(text)) => self.cell.push_str(&parlour_text::spreadsheet_cell(text)),
                Value::Flag(Some(flag)) => write!(self.cell, "{flag}")?,
                Value::Integer(Some(integer)) => write!(self.cell, "{integer}")?,
                // With its decimal point, so that a reader never takes a column of zeros for integers.
                Value::Number(Some(number)) => write!(self.cell, "{number:?}")?,
                Value::Text(None) | Value::Flag(None) | Value::Integer(None) | Value::Number(None) => {}
            }
            self.writer.write_field(&self.cell)?;
        }
        Ok(self.writer.write_record(None::<&[u8]>)?)
    }

    fn finish(self: Box<Self>) -> WriteResult {
        Ok(self.writer.into_inner().map_err(csv::IntoInnerError::into_error)?.sync_all()?)
    }
}
