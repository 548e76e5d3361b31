//! The limits on a bank. Each is far above what real banks need, and `docs/banks.md` states them.

pub use parlour_tables::limits::*;

use crate::{Error, Result};

/// A file, or all the files of a folder.
pub const MAX_BYTES: u64 = 512 << 20;
/// A line or a record. A JSON document may be one longer line.
pub const MAX_RECORD_BYTES: usize = 1 << 20;
/// The columns of a table, or the fields of a question.
pub const MAX_COLUMNS: usize = 1024;
/// A category's name, which is copied into each of its questions.
pub const MAX_CATEGORY_BYTES: usize = 1000;

pub fn check_record(line: usize, bytes: usize) -> Result<()> {
    let refusal = || Error::at(line, "longer than the limit of 1 MiB for a line or a record");
    if bytes > MAX_RECORD_BYTES { Err(refusal()) } else { Ok(()) }
}
