//! From a path to a reading: a file, or a folder of them.

use std::{
    fs,
    path::{Path, PathBuf},
};

use parlour_tables::{Source, check_size, load, tidy};

use crate::{
    Error, Format, ReadError, ReadOptions, Reading, Remark, Result, detect, formats,
    limits::{self, MAX_BYTES, MAX_DEPTH, MAX_FILES},
};

/// Reads the bank at `path`: a file, or a folder in which each file is a category.
///
/// A bank without a single record is an error. One whose records were all skipped is not, so that the reasons can be
/// shown.
pub fn read(path: &Path, options: &ReadOptions) -> Result<Reading, ReadError> {
    let reading = if path.is_dir() { read_folder(path, options) } else { read_file(path, options) };
    reading.map_err(|error| ReadError(error.in_file(path.display())))
}

/// Reads the contents of a file, as [`read`] does.
pub fn read_bytes(bytes: Vec<u8>, options: &ReadOptions) -> Result<Reading, ReadError> {
    check_size(bytes.len() as u64, MAX_BYTES).and_then(|()| parse(bytes, None, options)).map_err(ReadError)
}

fn read_file(path: &Path, options: &ReadOptions) -> Result<Reading> {
    let by_extension = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
    parse(load(path, MAX_BYTES)?, by_extension, options)
}

fn parse(bytes: Vec<u8>, by_extension: Option<Format>, options: &ReadOptions) -> Result<Reading> {
    let (source, columns) = (Source::new(bytes, &options.table)?, &options.table.columns);
    let mut reading = match (&source.sheets, options.format) {
        (Some(sheets), _) => formats::table::read_sheets(sheets, columns)?,
        _ if source.text.trim().is_empty() => return Err(Error::new("the file is empty")),
        _ if source.is_parquet => formats::json::read_lines(&source.text, columns, Format::Parquet)?,
        (_, Some(format)) => formats::read(format, &source.text, columns)?,
        (_, None) => formats::read(detect::format(&source.text, by_extension, columns)?, &source.text, columns)?,
    };
    reading.notes.extend(source.doubt.map(|(line, doubt)| Remark::new(line, doubt)));
    if reading.questions.is_empty() && reading.skipped.is_empty() {
        return Err(Error::new(format!("no questions in it, read as {}", reading.format)));
    }
    reading.merge_categories();
    reading.notes.sort_by(|a, b| (&a.part, a.line).cmp(&(&b.part, b.line)));
    Ok(reading)
}

fn read_folder(folder: &Path, options: &ReadOptions) -> Result<Reading> {
    let mut listing = Listing::default();
    listing.add(folder, 0)?;
    if listing.files.is_empty() {
        return Err(Error::new("the folder has no files"));
    }
    listing.files.sort();
    let mut whole = Reading::new(Format::Folder);
    for path in listing.files {
        // Opening a pipe would wait for ever.
        let read = if path.is_file() { read_file(&path, options) } else { Err(Error::new("not an ordinary file")) };
        let mut part = read.unwrap_or_else(|error| {
            let mut nothing = Reading::new(Format::Folder);
            nothing.skipped.push(Remark::new(error.line.unwrap_or(1), format!("the whole file: {}", error.cause)));
            nothing
        });
        let mut category = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        tidy(&mut category);
        let category = Some(category).filter(|name| !name.is_empty());
        part.questions.iter_mut().for_each(|question| question.category.clone_from(&category));
        whole.append(&path.strip_prefix(folder).unwrap_or(&path).to_string_lossy(), part);
        limits::check_count(whole.records())?;
    }
    whole.merge_categories();
    Ok(whole)
}

/// The files under a folder, found before any is read so that a limit refuses at once.
#[derive(Default)]
struct Listing {
    files: Vec<PathBuf>,
    entries: usize,
    bytes: u64,
}

impl Listing {
    fn add(&mut self, folder: &Path, depth: usize) -> Result<()> {
        let unreadable = |error| Error::new(format!("cannot list it: {error}")).in_file(folder.display());
        for entry in fs::read_dir(folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            self.entries += 1;
            if self.entries > MAX_FILES || depth > MAX_DEPTH {
                return Err(Error::new(format!("beyond the limit of {MAX_FILES} files, {MAX_DEPTH} folders deep")));
            }
            let name = entry.file_name();
            if [".", "~$", "__MACOSX"].iter().any(|hidden| name.to_string_lossy().starts_with(hidden)) {
                continue;
            }
            // A link to a folder is not followed, since it may lead back here.
            if entry.file_type().map_err(unreadable)?.is_dir() {
                self.add(&entry.path(), depth + 1)?;
            } else {
                self.bytes += fs::metadata(entry.path()).map_or(0, |file| file.len());
                self.files.push(entry.path());
            }
            check_size(self.bytes, MAX_BYTES)?;
        }
        Ok(())
    }
}
