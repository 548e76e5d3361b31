//! The limits that hold for every file. Each is far above what real files need, and `docs/tables.md` states them.

use crate::{Error, Result};

/// Lists within lists, or folders within folders.
pub const MAX_DEPTH: usize = 32;
/// The entries of a folder, or the parts of a workbook.
pub const MAX_FILES: usize = 10_000;
/// The items of one JSON list, the rows of a sheet, or the records of a bank.
pub const MAX_RECORDS: usize = 5_000_000;

/// Refuses more than [`MAX_RECORDS`].
pub fn check_count(records: usize) -> Result<()> {
    let refusal = || Error::new(format!("more than the limit of {MAX_RECORDS} records"));
    if records > MAX_RECORDS { Err(refusal()) } else { Ok(()) }
}

/// The refusal of more than [`MAX_DEPTH`] levels.
pub fn too_deep(line: usize) -> Error {
    Error::at(line, format!("nested deeper than the limit of {MAX_DEPTH} levels"))
}

/// The refusal of more than `limit` columns.
pub fn too_wide(line: usize, limit: usize) -> Error {
    Error::at(line, format!("more than the limit of {limit} columns or fields"))
}

/// How much a file may still grow as it is unpacked or its references are followed.
pub struct Growth(usize);

impl Growth {
    /// Any file may grow to 16 MiB, and a large one to 100 times its size.
    pub fn of(bytes: usize) -> Self {
        Self(bytes.saturating_mul(100).clamp(16 << 20, 512 << 20))
    }

    /// `what` opens the refusal, as in "the workbook expands".
    pub fn spend(&mut self, bytes: usize, what: &str) -> Result<()> {
        let refusal = || Error::new(format!("{what} beyond the limit of 100 times the file's size, or 512 MiB"));
        self.0 = self.0.checked_sub(bytes).ok_or_else(refusal)?;
        Ok(())
    }
}
