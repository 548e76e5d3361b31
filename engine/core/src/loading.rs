//! What a game is built from. Files are read by the caller, since rules do no I/O.

use std::{
    any::{Any, TypeId},
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, Weak},
};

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

/// What games under different settings have in common, such as a bank. A part is kept while some game uses it.
#[derive(Default)]
pub struct Shared(Mutex<HashMap<(TypeId, String), Part>>);

/// Once it has been made: the part, and the notices that making it gave.
type Part = Arc<Mutex<Option<(Weak<dyn Any + Send + Sync>, Vec<String>)>>>;

/// Handed to [`Game::load`](crate::Game::load).
pub struct Loading<'a> {
    pub(crate) params: Params,
    pub(crate) notices: Vec<String>,
    pub(crate) shared: Option<&'a Shared>,
    read_bank: &'a ReadBank<'a>,
}

impl<'a> Loading<'a> {
    pub(crate) fn new(params: Params, read_bank: &'a ReadBank<'a>) -> Self {
        Self { params, notices: Vec::new(), shared: None, read_bank }
    }

    /// The checked parameters.
    pub fn params(&self) -> &Params {
        &self.params
    }

    /// Has the caller read a bank.
    pub fn read_bank(&mut self, bank: &BankFile) -> Result<Vec<Question>, SpecError> {
        (self.read_bank)(bank, &mut self.notices)
    }

    /// A costly part of the game, which does not depend on the parameters `apart_from`. If the caller keeps a
    /// [`Shared`], games that differ only in those get the same one.
    pub fn shared<T: Any + Send + Sync>(
        &mut self,
        apart_from: &[&str],
        make: impl FnOnce(&mut Self) -> Result<T, SpecError>,
    ) -> Result<Arc<T>, SpecError> {
        let Some(Shared(parts)) = self.shared else { return make(self).map(Arc::new) };
        let mut key = self.params.spec().clone();
        key.settings.retain(|(name, _)| !apart_from.contains(&name.as_str()));
        let mut parts = parts.lock().unwrap_or_else(PoisonError::into_inner);
        let place = parts.entry((TypeId::of::<T>(), key.to_string())).or_default().clone();
        drop(parts);
        // Whoever wants the same part waits here, and nobody else does.
        let mut part = place.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((known, notices)) = &*part
            && let Some(known) = known.upgrade().and_then(|known| known.downcast().ok())
        {
            self.notices.extend_from_slice(notices);
            return Ok(known);
        }
        let earlier = self.notices.len();
        let made = Arc::new(make(self)?);
        *part = Some((Arc::<T>::downgrade(&made), self.notices[earlier..].to_vec()));
        Ok(made)
    }

    /// Tells the operator of a choice that the game made.
    pub fn notice(&mut self, notice: String) {
        self.notices.push(notice);
    }

    /// Changes a parameter in silence, for a game whose own notices say why.
    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.params.set(name, value);
    }

    /// Changes a parameter that cannot be honoured, and says why.
    pub fn adjust(&mut self, name: &str, value: impl ToString, why: &str) {
        let value = value.to_string();
        self.notice(format!("playing with {name}={value}: {why}"));
        self.params.set(name, value);
    }
}
