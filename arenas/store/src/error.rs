//! Why a store cannot be used.

use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

/// Why a store cannot be used. None of these changes what is stored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// The folder holds no store.
    #[error("`{}` holds no store; `tournament --out` makes one, and `serve --out` makes them under `games`", .0.display())]
    Absent(PathBuf),
    /// Another process is writing to it.
    #[error("the store in `{}` is being written by another process", .0.display())]
    InUse(PathBuf),
    /// It is not what was written.
    #[error("the store in `{}` is damaged: {}", .0.display(), .1)]
    Damaged(PathBuf, String),
    /// What was asked does not fit what is stored.
    #[error("{0}")]
    Mismatch(String),
    /// The disk or the system failed.
    #[error("cannot use the store in `{}`: {}", .0.display(), .1)]
    System(PathBuf, String),
}

impl StoreError {
    /// Whether the cause lies in what the user gave, rather than in the machine.
    pub fn is_bad_input(&self) -> bool {
        !matches!(self, Self::InUse(_) | Self::System(..))
    }

    pub(crate) fn sqlite(folder: &Path, error: rusqlite::Error) -> Self {
        let folder = folder.to_owned();
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => {
                Self::System(folder, "the disk is full; what is stored is safe, and the same command resumes".into())
            }
            Some(ErrorCode::SystemIoFailure) => {
                Self::System(folder, format!("{error}, as from a full disk or a quota; the same command resumes"))
            }
            Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly) => Self::System(
                folder,
                format!("{error}; check that it is yours to read, or copy the whole folder to where it can be written"),
            ),
            // `Unknown` is a missing table or column, and no code at all is a value of the wrong type.
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) | None => {
                Self::Damaged(folder, error.to_string())
            }
            Some(_) => Self::System(folder, error.to_string()),
        }
    }
}
