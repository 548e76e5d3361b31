//! A file of rows, which takes the place of an older one only once it is whole.

use std::{error::Error, path::Path};

use parlour_files::Draft;
use parlour_store::RELEASE;
use serde_json::json;

use super::{FORMAT_VERSION, csv::Csv, parquet::Parquet, row::Row};
use crate::DatasetError;

pub type WriteResult = Result<(), Box<dyn Error>>;

/// A format that takes rows, all with the same columns.
pub trait Sink {
    fn write(&mut self, row: &Row<'_>) -> WriteResult;
    fn finish(self: Box<Self>) -> WriteResult;
}

pub struct Output<'a> {
    sink: Box<dyn Sink>,
    draft: Draft,
    path: &'a Path,
}

impl<'a> Output<'a> {
    pub fn create(path: &'a Path, game: &str, encoding: Option<u32>) -> Result<Self, DatasetError> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if extension != "parquet" && extension != "csv" {
            return Err(DatasetError::Input(format!("`{}` must end in .parquet or .csv", path.display())));
        }
        let draft = Draft::new(path).map_err(|error| DatasetError::Input(cannot_write(path, &error)))?;
        let file = draft.file().try_clone().map_err(|error| DatasetError::Write(cannot_write(path, &error)))?;
        let about = json!({ "format": FORMAT_VERSION, "game": game, "encoding": encoding, "release": RELEASE });
        let sink: Box<dyn Sink> =
            if extension == "csv" { Box::new(Csv::new(file)) } else { Box::new(Parquet::new(file, about.to_string())) };
        Ok(Self { sink, draft, path })
    }

    pub fn write(&mut self, row: &Row<'_>) -> Result<(), DatasetError> {
        self.sink.write(row).map_err(|cause| DatasetError::Write(cannot_write(self.path, &*cause)))
    }

    pub fn finish(self) -> Result<(), DatasetError> {
        let Self { sink, draft, path } = self;
        let finished = sink.finish().and_then(|()| Ok(draft.finish()?));
        finished.map_err(|cause| DatasetError::Write(cannot_write(path, &*cause)))
    }
}

fn cannot_write(path: &Path, cause: &dyn Error) -> String {
    format!("cannot write `{}`: {cause}", path.display())
}
