//! Reads question banks in the formats that people have them in, however they were saved.
//!
//! A file is decoded, its format is recognised by content, that format's reader makes a draft of each record, and
//! the drafts are checked and become questions. A record that cannot be asked is listed with its line and reason;
//! only a file that cannot be read at all is an error.
//!
//! ```
//! use parlour_bank_files::{Format, ReadOptions, read_bytes};
//!
//! let file = "Question;A;B;Correct\nCapital of Peru?;Quito;Lima;B\nCapital of Chad?;Bamako;Niamey;\n";
//! let reading = read_bytes(file.into(), &ReadOptions::default())?;
//! assert_eq!(reading.format, Format::Csv);
//! assert_eq!(reading.questions[0].answer, "Lima");
//! assert_eq!(reading.skipped[0].to_string(), "line 3: no answer");
//! # Ok::<(), parlour_bank_files::ReadError>(())
//! ```

mod answer_key;
mod attempts;
mod detect;
mod draft;
mod error;
mod files;
mod format;
mod formats;
mod limits;
mod markup;
mod options;
mod reading;
mod records;
mod repairs;
mod report;
mod text;

pub use attempts::{Attempt, read_attempts, read_attempts_with};
pub use error::ReadError;
pub use files::{read, read_bytes};
pub use format::Format;
pub use formats::json::to_json_line;
pub use options::ReadOptions;
use parlour_tables::{Error, Result, quoted};
pub use reading::{Reading, Remark};
pub use report::{Category, Report};
