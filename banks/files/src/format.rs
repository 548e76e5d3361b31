//! The names of the formats.

use std::{fmt, str::FromStr};

use crate::{Error, ReadError, quoted};

/// A format of question bank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One JSON object a line.
    JsonLines,
    /// A JSON list of questions, perhaps inside an object.
    Json,
    /// A response of the Open Trivia Database, in any of its encodings.
    OpenTdb,
    /// The `#Q` records of OpenTriviaQA.
    OpenTriviaQa,
    /// A table with commas, semicolons or bars between its cells.
    Csv,
    /// A table with tabs between its cells.
    Tsv,
    /// An Excel workbook.
    Xlsx,
    /// MMLU's table without a header: question, options, letter.
    Mmlu,
    /// A trivia list of Red-DiscordBot.
    RedYaml,
    /// Moodle's Aiken format.
    Aiken,
    /// Moodle's GIFT format.
    Gift,
    /// A folder of banks, with a category for each file.
    Folder,
    /// The list of an IRC quiz bot, with `*` or a backtick between a question and its answers.
    Irc,
    /// Anki's notes in plain text.
    Anki,
    /// The `Question:` and `Answer:` records of MoxQuizz.
    MoxQuizz,
    /// Moodle XML.
    MoodleXml,
    /// A Parquet file, which is read under the feature `parquet`.
    Parquet,
}

/// Each format that a file can have, with its name and then other spellings of it.
const NAMES: [(Format, &[&str]); 16] = [
    (Format::JsonLines, &["jsonl", "ndjson"]),
    (Format::Json, &["json"]),
    (Format::OpenTdb, &["opentdb"]),
    (Format::OpenTriviaQa, &["opentriviaqa"]),
    (Format::Csv, &["csv", "header_csv"]),
    (Format::Tsv, &["tsv"]),
    (Format::Xlsx, &["xlsx"]),
    (Format::Mmlu, &["mmlu_csv", "mmlu"]),
    (Format::RedYaml, &["red_yaml", "yaml", "yml", "red"]),
    (Format::Aiken, &["aiken"]),
    (Format::Gift, &["gift"]),
    (Format::MoodleXml, &["moodle_xml"]),
    (Format::Irc, &["irc"]),
    (Format::Anki, &["anki"]),
    (Format::MoxQuizz, &["moxquizz"]),
    (Format::Parquet, &["parquet"]),
];

impl Format {
    /// The names that can be asked for, with commas between them.
    pub fn names() -> String {
        NAMES.map(|(_, names)| names[0]).join(", ")
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(NAMES.iter().find(|(format, _)| format == self).map_or("folder", |(_, names)| names[0]))
    }
}

impl FromStr for Format {
    type Err = ReadError;

    fn from_str(name: &str) -> Result<Self, ReadError> {
        let wanted = name.trim().to_lowercase().replace('-', "_");
        let found = NAMES.iter().find(|(_, names)| names.contains(&wanted.as_str()));
        found.map(|(format, _)| *format).ok_or_else(|| {
            ReadError(Error::new(format!("unknown bank format {}; the formats are {}", quoted(name), Self::names())))
        })
    }
}

impl serde::Serialize for Format {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
