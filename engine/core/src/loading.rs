//! What a game is built from. Files are read by the caller, since rules do no I/O.

use crate::{Params, Question, SpecError};

/// A bank that a spec names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BankFile {
    /// Its file or folder, or `None` for the bundled bank.
    pub path: Option<String>,
    /// Its format, where that is not to be guessed.
    pub format: Option<String>,
    /// Its columns, where those are not to be guessed.
    pub columns: Option<String>,
}

/// Reads a bank for a game, and may add notices for the operator.
pub type ReadBank<'a> = dyn Fn(&BankFile, &mut Vec<String>) -> Result<Vec<Question>, SpecError> + 'a;

/// A [`ReadBank`] that offers the bundled bank, and refuses every file.
pub fn no_bank_files(bank: &BankFile, _notices: &mut Vec<String>) -> Result<Vec<Question>, SpecError> {
    match &bank.path {
        None => Ok(parlour_questions::bundled()),
        Some(path) => Err(SpecError(format!("cannot read the bank `{path}`: only the bundled bank is available here"))),
    }
}

/// Handed to [`Game::load`](crate::Game::load).
pub struct Loading<'a> {
    pub(crate) params: Params,
    pub(crate) notices: Vec<String>,
    read_bank: &'a ReadBank<'a>,
}

impl<'a> Loading<'a> {
    pub(crate) fn new(params: Params, read_bank: &'a ReadBank<'a>) -> Self {
        Self { params, notices: Vec::new(), read_bank }
    }

    /// The checked parameters.
    pub fn params(&self) -> &Params {
        &self.params
    }

    /// Has the caller read a bank.
    pub fn read_bank(&mut self, bank: &BankFile) -> Result<Vec<Question>, SpecError> {
        (self.read_bank)(bank, &mut self.notices)
    }

    /// Tells the operator of a choice that the game made.
    pub fn notice(&mut self, notice: String) {
        self.notices.push(notice);
    }

    /// Changes a parameter that cannot be honoured, and says why.
    pub fn adjust(&mut self, name: &str, value: impl ToString, why: &str) {
        let value = value.to_string();
        self.notice(format!("playing with {name}={value}: {why}"));
        self.params.set(name, value);
    }
}
