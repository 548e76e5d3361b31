//! What the user says where guessing cannot.

use parlour_tables::Options;

use crate::{Format, ReadError, records::ROLES};

/// How to read a bank. The default recognises everything by content.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(crate) format: Option<Format>,
    pub(crate) table: Options,
}

impl ReadOptions {
    /// Options from the text of a flag or a game spec.
    ///
    /// `format` is the name of a [`Format`]. `columns` gives roles to columns or JSON fields, either by name or number
    /// (`question=Prompt,answer=3,choices=Left+Right`) or as one role for each column (`-,question,answer`).
    pub fn parse(format: Option<&str>, columns: Option<&str>) -> Result<Self, ReadError> {
        let table = Options::parse(columns, None, ROLES).map_err(ReadError)?;
        Ok(Self { format: format.map(str::parse).transpose()?, table })
    }

    /// Reads text that has no byte-order mark in this encoding, such as `windows-1251`. `None` leaves it to be guessed.
    pub fn with_encoding(mut self, label: Option<&str>) -> Result<Self, ReadError> {
        self.table.encoding = Options::parse(None, label, ROLES).map_err(ReadError)?.encoding;
        Ok(self)
    }
}
