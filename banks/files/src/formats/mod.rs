//! One reader a format. Each turns text into drafts and leaves the checks to [`crate::draft`].

pub mod aiken;
pub mod anki;
pub mod gift;
pub mod json;
mod moodle_xml;
pub mod moxquizz;
pub mod opentdb;
pub mod opentriviaqa;
pub mod table;
pub mod yaml;

use parlour_tables::Columns;

use crate::{Error, Format, Reading, Result, draft::Drafts, limits};

/// Reads decoded text as `format`.
pub fn read(format: Format, text: &str, columns: &Columns) -> Result<Reading> {
    if !matches!(format, Format::Json | Format::OpenTdb | Format::JsonLines | Format::MoodleXml) {
        (1..).zip(text.lines()).try_for_each(|(number, line)| limits::check_record(number, line.len()))?;
    }
    let without_columns = |reader: fn(&str, &mut Drafts) -> Result<()>| {
        if !columns.is_empty() {
            return Err(Error::new(format!("columns were named, but the format {format} has none")));
        }
        let mut drafts = Drafts::default();
        reader(text, &mut drafts)?;
        drafts.finish(format)
    };
    match format {
        Format::JsonLines => json::read_lines(text, columns, format),
        Format::Json | Format::OpenTdb => json::read_document(text, columns),
        Format::Csv | Format::Tsv | Format::Mmlu | Format::Irc => table::read(&table::find(text, format, columns)?),
        Format::Anki => anki::read(text, columns),
        Format::MoxQuizz => without_columns(moxquizz::read),
        Format::MoodleXml => without_columns(moodle_xml::read),
        Format::RedYaml => yaml::read(text, columns),
        Format::OpenTriviaQa => without_columns(opentriviaqa::read),
        Format::Aiken => without_columns(aiken::read),
        Format::Gift => without_columns(gift::read),
        Format::Xlsx | Format::Parquet | Format::Folder => Err(Error::new(format!("this is text, not {format}"))),
    }
}
