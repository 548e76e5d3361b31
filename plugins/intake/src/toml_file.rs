//! Reads a small TOML file.

use std::{ops::Range, path::Path};

use parlour_host::HostOptions;
use serde::{
    Deserialize,
    de::{DeserializeOwned, value},
};

const MAX_BYTES: u64 = 1 << 20;

/// The error names the file, the line and the cause.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T, String> {
    let text = parlour_text::read(path, MAX_BYTES)?;
    let line = |span: Range<usize>| 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
    toml::from_str(&text).map_err(|error: toml::de::Error| {
        format!("{}: line {}: {}", path.display(), error.span().map_or(1, line), error.message())
    })
}

/// As [`read`], for a file with a `[host]` table. The error says so if one of that table's keys has strayed.
pub fn read_with_host<T: DeserializeOwned>(path: &Path) -> Result<T, String> {
    const UNKNOWN: &str = "unknown field `";
    let is_of_host = |key: &str| {
        let tried = HostOptions::deserialize(value::MapDeserializer::<_, value::Error>::new([(key, ())].into_iter()));
        !tried.is_err_and(|error| error.to_string().starts_with(UNKNOWN))
    };
    read(path).map_err(|cause| {
        let unknown = cause.split_once(UNKNOWN).and_then(|(place, rest)| Some((place, rest.split_once('`')?.0)));
        match unknown {
            Some((place, key)) if is_of_host(key) => format!("{place}`{key}` goes under `[host]`"),
            _ => cause,
        }
    })
}
