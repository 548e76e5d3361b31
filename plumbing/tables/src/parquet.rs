//! A Parquet file as JSON Lines, which every reader takes. A row's number is its line.

use std::panic::{AssertUnwindSafe, catch_unwind};

use parquet::{
    file::reader::{FileReader, SerializedFileReader},
    record::Field,
};
use serde_json::Value;

use crate::{Error, Result, limits::Growth};

pub fn json_lines(bytes: Vec<u8>) -> Result<String> {
    let unreadable = |cause: String| match cause.contains("Disabled feature") {
        true => Error::new("of Parquet's compressions only Snappy is read; save it with that, or as CSV"),
        false => Error::new(format!("not a readable Parquet file: {cause}")),
    };
    let read = || {
        // Parquet packs repeated values far more tightly than a zip archive does.
        let (mut text, mut growth) = (String::new(), Growth::of(bytes.len().saturating_mul(100)));
        let file = SerializedFileReader::new(bytes::Bytes::from(bytes));
        let file = file.map_err(|error| unreadable(error.to_string()))?;
        for row in file.get_row_iter(None).map_err(|error| unreadable(error.to_string()))? {
            let line = value(&Field::Group(row.map_err(|error| unreadable(error.to_string()))?)).to_string();
            growth.spend(line.len(), "it expands").map_err(|_| Error::new("its rows expand beyond the limit"))?;
            text.extend([&line, "\n"]);
        }
        Ok(text)
    };
    // The library panics on some damaged files.
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(unreadable("it is damaged".into())))
}

fn value(field: &Field) -> Value {
    match field {
        Field::Null => Value::Null,
        Field::Str(text) => text.as_str().into(),
        // Older writers do not mark their strings. Other bytes are pictures and the like.
        Field::Bytes(bytes) => bytes.as_utf8().ok().into(),
        Field::Double(number) => (*number).into(),
        Field::Float(number) => number.to_string().parse::<f64>().ok().into(),
        Field::ListInternal(list) => list.elements().iter().map(value).collect(),
        Field::Group(row) => row.get_column_iter().map(|(name, field)| (name, value(field))).collect(),
        Field::MapInternal(map) => {
            map.entries().iter().map(|(key, field)| (key.to_string().replace('"', ""), value(field))).collect()
        }
        other => other.to_string().parse().unwrap_or_else(|_| other.to_string().into()),
    }
}
