//! Parquet, a row group at a time.

use std::{fs::File, sync::Arc};

use parquet::{
    basic::Compression,
    column::writer::{ColumnWriter as Writer, ColumnWriterImpl},
    data_type::{ByteArray, ByteArrayType},
    file::{
        metadata::KeyValue,
        properties::{EnabledStatistics, WriterProperties},
        writer::SerializedFileWriter,
    },
    schema::parser::parse_message_type,
};

use super::{
    output::{Sink, WriteResult},
    row::{Row, Value},
};

const ROWS_A_GROUP: usize = 1 << 16;
/// Few enough to stay in the processor's cache.
const TEXTS_A_BATCH: usize = 1024;

pub struct Parquet {
    /// The file and its metadata, until the first row gives the schema.
    unstarted: Option<(File, String)>,
    writer: Option<SerializedFileWriter<File>>,
    columns: Vec<Column>,
    rows: usize,
}

/// The values of one row group. A column uses the lists of its type.
#[derive(Default)]
struct Column {
    /// 1 for a value, 0 for a null.
    present: Vec<i16>,
    /// One after another, since allocating each would cost more than writing it.
    texts: Vec<u8>,
    text_lengths: Vec<usize>,
    flags: Vec<bool>,
    integers: Vec<i64>,
    numbers: Vec<f32>,
}

impl Column {
    fn write_texts(self, out: &mut ColumnWriterImpl<'_, ByteArrayType>) -> parquet::errors::Result<usize> {
        let (texts, mut lengths, mut start) = (ByteArray::from(self.texts), self.text_lengths.into_iter(), 0);
        let mut next = |length: usize| {
            start += length;
            texts.slice(start - length, length)
        };
        let write = |present: &[i16]| {
            let count = present.iter().filter(|&&level| level == 1).count();
            out.write_batch(&lengths.by_ref().take(count).map(&mut next).collect::<Vec<_>>(), Some(present), None)
        };
        self.present.chunks(TEXTS_A_BATCH).map(write).sum()
    }
}

impl Parquet {
    pub fn new(file: File, about: String) -> Self {
        Self { unstarted: Some((file, about)), writer: None, columns: Vec::new(), rows: 0 }
    }

    fn start(&mut self, file: File, about: String, row: &Row<'_>) -> WriteResult {
        let field = |(name, value): &(&str, Value<'_>)| match value {
            Value::Text(_) => format!("optional binary {name} (STRING);"),
            Value::Flag(_) => format!("optional boolean {name};"),
            Value::Integer(_) => format!("optional int64 {name};"),
            Value::Number(_) => format!("optional float {name};"),
        };
        let schema =
            parse_message_type(&format!("message rows {{ {} }}", row.0.iter().map(field).collect::<String>()))?;
        let metadata = vec![KeyValue::new("parlour".to_owned(), about)];
        // Only `deal` is in order, so only its range helps a reader to skip groups. Finding ranges is slow, and those of
        // texts would hold every group's texts in memory until the file is closed.
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_key_value_metadata(Some(metadata))
            .set_statistics_enabled(EnabledStatistics::None)
            .set_column_statistics_enabled("deal".into(), EnabledStatistics::Chunk)
            .set_offset_index_disabled(true);
        self.writer = Some(SerializedFileWriter::new(file, Arc::new(schema), Arc::new(properties.build()))?);
        self.columns.resize_with(row.0.len(), Column::default);
        Ok(())
    }

    fn flush(&mut self) -> WriteResult {
        let Some(writer) = self.writer.as_mut().filter(|_| self.rows > 0) else { return Ok(()) };
        let mut group = writer.next_row_group()?;
        for column in &mut self.columns {
            let (column, mut out) = (std::mem::take(column), group.next_column()?.ok_or("a column is missing")?);
            let present = Some(column.present.as_slice());
            match out.untyped() {
                Writer::ByteArrayColumnWriter(out) => column.write_texts(out),
                Writer::BoolColumnWriter(out) => out.write_batch(&column.flags, present, None),
                Writer::Int64ColumnWriter(out) => out.write_batch(&column.integers, present, None),
                Writer::FloatColumnWriter(out) => out.write_batch(&column.numbers, present, None),
                _ => return Err("a column is of an unknown type".into()),
            }?;
            out.close()?;
        }
        self.rows = 0;
        Ok(group.close().map(drop)?)
    }
}

impl Sink for Parquet {
    fn write(&mut self, row: &Row<'_>) -> WriteResult {
        if let Some((file, about)) = self.unstarted.take() {
            self.start(file, about, row)?;
        }
        for (column, (_, value)) in self.columns.iter_mut().zip(&row.0) {
            let pushed = match value {
                Value::Text(text) => text.as_deref().map(|text| {
                    column.texts.extend_from_slice(text.as_bytes());
                    column.text_lengths.push(text.len());
                }),
                Value::Flag(flag) => flag.map(|flag| column.flags.push(flag)),
                Value::Integer(integer) => integer.map(|integer| column.integers.push(integer)),
                Value::Number(number) => number.map(|number| column.numbers.push(number)),
            };
            column.present.push(pushed.is_some().into());
        }
        self.rows += 1;
        if self.rows < ROWS_A_GROUP { Ok(()) } else { self.flush() }
    }

    fn finish(mut self: Box<Self>) -> WriteResult {
        self.flush()?;
        Ok(self.writer.ok_or("there are no rows")?.into_inner()?.sync_all()?)
    }
}
