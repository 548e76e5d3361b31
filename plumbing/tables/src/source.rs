//! From a file's bytes to text or sheets.

use std::borrow::Cow;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Columns, Error, Grid, Result, Roles, Sheet, json_syntax::relax, objects, quoted, workbook};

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
            [b'P', b'K', 3, 4, ..] => Ok(Self { sheets: Some(workbook::sheets(&bytes)?), ..Self::default() }),
            #[cfg(feature = "parquet")]
            [b'P', b'A', b'R', b'1', ..] => {
                Ok(Self { text: crate::parquet::json_lines(bytes)?, is_parquet: true, ..Self::default() })
            }
            #[cfg(not(feature = "parquet"))]
            [b'P', b'A', b'R', b'1', ..] => Err(Error::new("this build does not read Parquet; save it as CSV")),
            _ => Self::decode(&bytes, options.encoding.or_else(|| unmarked_utf_16(&bytes))),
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
        let decoded = parlour_text::decode_as(bytes, named);
        let guess = decoded.as_ref().ok().and_then(|decoded| decoded.guess);
        let may_be_mixed = guess.is_some() || (decoded.is_err() && bytes.starts_with("\u{FEFF}".as_bytes()));
        let (text, guess) = match may_be_mixed.then(|| mixed(bytes, guess)).flatten() {
            Some(text) => (parlour_text::decode(text)?.text, Some(WINDOWS_1252)),
            None => decoded.map(|decoded| (decoded.text, decoded.guess))?,
        };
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

/// The library knows UTF-16 only by its byte-order mark. Without one, it shows as a zero in every other byte.
fn unmarked_utf_16(bytes: &[u8]) -> Option<Encoding> {
    let start = &bytes[..bytes.len().min(2048)];
    let zeros = |offset| start.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    let is_high_byte = |offset: usize| zeros(offset) > (4 * zeros(1 - offset)).max(start.len() / 8);
    is_high_byte(1).then_some(UTF_16LE).or(is_high_byte(0).then_some(UTF_16BE))
}

/// The library gives a file one encoding, but public banks are UTF-8 with some Windows-1252 pasted in.
fn mixed(bytes: &[u8], guess: Option<Encoding>) -> Option<String> {
    let western = |bytes: &[u8]| WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
    let (mut text, mut kept, mut strays, mut has_quotes) = (String::new(), 0, 0, false);
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let stray: usize = line.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
        let sound = line.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii()).count();
        for chunk in line.utf8_chunks() {
            for c in chunk.valid().chars() {
                // Some pairs in Windows-1252, such as É”, happen to be UTF-8 for a rare letter.
                let is_meant = sound > 2 * stray || matches!(c, '\0'..='ſ' | '\u{2000}'..='\u{27FF}' | '\u{FEFF}');
                if is_meant {
                    text.push(c)
                } else {
                    text.push_str(&western(c.to_string().as_bytes()))
                }
                (kept, has_quotes) = (kept + usize::from(is_meant && !c.is_ascii()), has_quotes || "“”’".contains(c));
            }
            text.push_str(&western(chunk.invalid()));
        }
        strays += stray;
    }
    (kept >= strays || has_quotes || guess.is_none_or(|guess| guess == WINDOWS_1252)).then_some(text)
}

/// Text copied from a chat or a wiki comes inside a Markdown fence. The lines keep their numbers.
fn without_code_fence(text: String) -> String {
    let fenced = text.trim().strip_prefix("```").and_then(|body| body.strip_suffix("\n```"));
    let above = &text[..text.len() - text.trim_start().len()];
    fenced.and_then(|body| Some(format!("{above}{}", &body[body.find('\n')?..]))).unwrap_or(text)
}
