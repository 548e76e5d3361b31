//! Writing a result to the file that `--out` names.

use std::path::Path;

use crate::failure::Failure;

pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    parlour_files::replace(path, bytes)
        .map_err(|error| Failure::run(format!("cannot write `{}`: {error}", path.display())))
}
