//! From a file's bytes to text or sheets.

use std::borrow::Cow;

use crate::{Columns, Error, Grid, Result, Roles, Sheet, json_syntax::relax, objects, quoted};

type Encoding = &'static encoding_rs::Encoding;

/// What the user says where guessing cannot: `--columns` and `--encoding`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The roles of columns.
    pub columns: Columns,
    /// The encoding of text that has no byte-order mark.
    pub encoding: Option<Encoding>,
}

impl Options {
    /// An encoding has any label that browsers know. Python's spellings mostly work too.
    pub fn parse(columns: Option<&str>, encoding: Option<&str>, roles: Roles) -> Result<Self> {
        let find = |name: &str| {
            let plain = name.to_lowercase().replace('_', "-").replace("latin-", "latin").replace("cp932", "ms932");
            let labels = [name, plain.trim_end_matches("-sig")].map(str::as_bytes);
            let found = labels.into_iter().find_map(encoding_rs::Encoding::for_label_no_replacement);
            found.ok_or(Error::new(format!("unknown encoding {}; some are utf-8, windows-1251 and gbk", quoted(name))))
        };
        Ok(Self { columns: Columns::parse(columns, roles)?, encoding: encoding.map(find).transpose()? })
    }
}

/// A file, decoded.
#[derive(Debug, Default)]
pub struct Source {
    /// Its text, in which JSON has been [relaxed](relax). The rows of a Parquet file are JSON Lines here.
    pub text: String,
    /// Its sheets, if it is a workbook.
    pub sheets: Option<Vec<Sheet>>,
    /// Whether it was a Parquet file.
    pub is_parquet: bool,
    /// What had to be assumed of its encoding, and from which line.
    pub doubt: Option<(usize, String)>,
}

impl Source {
    /// Tells a workbook, a Parquet file and text apart by their first bytes.
    pub fn new(bytes: Vec<u8>, options: &Options) -> Result<Self> {
        match &bytes[..] {
            #[cfg(not(target_family = "wasm"))]
            [b'P', b'K', 3, 4, ..] => Ok(Self { sheets: Some(crate::workbook::sheets(&bytes)?), ..Self::default() }),
            #[cfg(target_family = "wasm")]
            [b'P', b'K', 3, 4, ..] => Err(Error::new("this build does not read workbooks; save it as CSV")),
            #[cfg(feature = "parquet")]
            [b'P', b'A', b'R', b'1', ..] => {
                Ok(Self { text: crate::parquet::json_lines(bytes)?, is_parquet: true, ..Self::default() })
            }
            #[cfg(not(feature = "parquet"))]
            [b'P', b'A', b'R', b'1', ..] => Err(Error::new("this build does not read Parquet; save it as CSV")),
            _ => Self::decode(&bytes, options.encoding),
        }
    }

    /// The doubt about its encoding, as a warning.
    pub fn warning(&self) -> Option<String> {
        self.doubt.as_ref().map(|(line, doubt)| format!("Line {line} has {doubt}."))
    }

    /// The tables that it could be.
    pub fn grids(&self) -> Result<Vec<Grid<'_>>> {
        Ok(match &self.sheets {
            Some(sheets) => sheets.iter().map(Grid::Sheet).collect(),
            None if objects::next_value(&self.text).starts_with('{') => Grid::of_json(&self.text)?,
            None => Grid::by_separators(&self.text),
        })
    }

    fn decode(bytes: &[u8], named: Option<Encoding>) -> Result<Self> {
        let parlour_text::Decoded { text, guess } = parlour_text::decode_as(bytes, named)?;
        let doubt = guess.map(|guess| {
            let sound = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            let note = format!("the first text that is not UTF-8; all such is read as {}", guess.name());
            (1 + sound.matches('\n').count(), note + ". If its letters look wrong, give --encoding")
        });
        // Text from a web page has no-break spaces even where a format's syntax needs a plain one.
        let mut text = without_code_fence(text.replace('\u{A0}', " "));
        let is_json =
            objects::next_value(&text).strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        if let Some(Ok(Cow::Owned(mended))) = is_json.then(|| relax(&text, 1)) {
            text = mended;
        }
        Ok(Self { text, doubt, ..Self::default() })
    }
}

/// Text copied from a chat or a wiki comes inside a Markdown fence. The lines keep their numbers.
fn without_code_fence(text: String) -> String {
    let fenced = text.trim().strip_prefix("```").and_then(|body| body.strip_suffix("\n```"));
    let above = &text[..text.len() - text.trim_start().len()];
    fenced.and_then(|body| Some(format!("{above}{}", &body[body.find('\n')?..]))).unwrap_or(text)
}
