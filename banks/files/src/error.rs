//! Why a bank could not be read.

/// A bank that cannot be read at all. It prints as `FILE, line N: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(pub(crate) crate::Error);

impl ReadError {
    /// The line at fault, counted from 1, where one is.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }
}
