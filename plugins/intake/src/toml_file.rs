//! Reads a small TOML file.

use std::{ops::Range, path::Path};

use serde::de::DeserializeOwned;

const MAX_BYTES: u64 = 1 << 20;

/// The error names the file, the line and the cause.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T, String> {
    let text = parlour_text::read(path, MAX_BYTES)?;
    let line = |span: Range<usize>| 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
    toml::from_str(&text).map_err(|error: toml::de::Error| {
        format!("{}: line {}: {}", path.display(), error.span().map_or(1, line), error.message())
    })
}
