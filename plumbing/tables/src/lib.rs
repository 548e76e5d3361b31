//! Finds and reads the table in a user's file: banks, results, answers and predictions all come through here.
//!
//! A [`Source`] is a decoded file, which offers one or more [`Grid`]s: one for each separator, or each sheet.
//! [`Table::find`] shows their first rows to a [`Reader`], which knows only what its own columns are called.
//!
//! ```
//! use parlour_tables::{Options, Source, Table, Wanted};
//!
//! let options = Options::parse(Some("name=who"), None, "name points")?;
//! let source = Source::new(b"Club night\nWho;Points\nann;3\n".to_vec(), &options)?;
//! let table = Table::find(source.grids()?, &options.columns, &Wanted { roles: "name points", needed: 2 })?;
//! let mut read = Vec::new();
//! table.each(|row| Ok(read.push(format!("{} has {}", row.joined(&table.plan[0]), row.joined(&table.plan[1])))))?;
//! assert_eq!(read, ["ann has 3"]);
//! # Ok::<(), parlour_tables::Error>(())
//! ```

mod columns;
mod delimited;
mod grid;
mod header;
pub mod json_syntax;
pub mod limits;
mod objects;
#[cfg(feature = "parquet")]
mod parquet;
mod source;
mod table;
mod text;
#[cfg(not(target_family = "wasm"))]
mod workbook;

pub use columns::{Columns, Named, Roles};
pub use grid::{Grid, Row, Sheet};
pub use header::{Heading, Reader, Wanted};
pub use parlour_text::{Error, check_size, drain, load};
pub use source::{Options, Source};
pub use table::Table;
pub use text::{folded, is_number, listed, name, quoted, simplified, tidy, twins};

/// What was read, or why it was refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;
