//! The library as C sees it.

mod header;
#[cfg(unix)]
mod programs;
mod types;
