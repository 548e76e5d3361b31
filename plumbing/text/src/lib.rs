//! Reads a user's text file, however it was saved. Every reader of banks, results and settings starts here.
//!
//! ```
//! let decoded = parlour_text::decode(b"\xEF\xBB\xBFone\r\ncaf\xE9\r\n".to_vec())?;
//! assert_eq!((decoded.text.as_str(), decoded.first_guess), ("one\ncafé\n", Some(2)));
//! # Ok::<(), parlour_text::NotText>(())
//! ```

use std::{
    borrow::Cow,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Text whose lines end in a line feed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    /// The text, without byte-order marks.
    pub text: String,
    /// The first line that was not UTF-8, and so was taken for Windows-1252.
    pub first_guess: Option<usize>,
}

/// Why bytes cannot be read as text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct NotText {
    /// Where, if the fault is on one line.
    pub line: Option<usize>,
    /// What is wrong, and what to do.
    pub cause: String,
}

impl NotText {
    fn at(line: usize, cause: &str) -> Self {
        Self { line: Some(line), cause: cause.to_owned() }
    }
}

/// The bytes of a file of at most `limit`, which is a whole number of MiB. The error names the file.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, String> {
    let failed = |error: io::Error| format!("{}: cannot read it: {error}", path.display());
    let file = File::open(path).map_err(failed)?;
    let (mut bytes, size) = (Vec::new(), file.metadata().map_err(failed)?.len());
    if size > limit || file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)? as u64 > limit {
        return Err(format!("{}: larger than the limit of {} MiB", path.display(), limit >> 20));
    }
    Ok(bytes)
}

/// [`read_bytes`], then [`decode`].
pub fn read(path: &Path, limit: u64) -> Result<String, String> {
    let decoded = decode(read_bytes(path, limit)?).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(decoded.text)
}

/// A path that was written in a file in `folder`, where no shell has expanded a `~`.
pub fn locate(folder: &Path, path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(path),
    }
}

/// `text` as the cell of a CSV file, where a spreadsheet would run it if it started like a formula.
pub fn spreadsheet_cell(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if is_formula { format!("'{text}").into() } else { text.into() }
}

/// Files that people mistake for text, by their first bytes.
const NOT_TEXT: [(&[u8], &str); 7] = [
    (b"\xD0\xCF\x11\xE0", "an old or password-protected Office file; save it as CSV"),
    (b"\x1F\x8B", "compressed with gzip; unpack it first"),
    (b"%PDF-", "a PDF, not text"),
    (b"PAR1", "a Parquet file; save it as CSV"),
    (b"{\\rtf", "rich text; save it as plain text"),
    (b"\xFF\xFE\0\0", "UTF-32 text; save it as UTF-8"),
    (b"\0\0\xFE\xFF", "UTF-32 text; save it as UTF-8"),
];

/// Refuses a file by its first bytes, so that the rest need not be read.
pub fn check_start(bytes: &[u8]) -> Result<(), NotText> {
    let known = NOT_TEXT.iter().find(|(start, _)| bytes.starts_with(start));
    let cause = known.map(|(_, cause)| *cause).or(bytes.starts_with(&[0; 4]).then_some("binary data, not text"));
    cause.map_or(Ok(()), |cause| Err(NotText { line: None, cause: format!("the file is {cause}") }))
}

/// Decodes UTF-16, or UTF-8 with any of its lines in Windows-1252.
pub fn decode(bytes: Vec<u8>) -> Result<Decoded, NotText> {
    check_start(&bytes)?;
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(NotText { line: None, cause: "the file is a workbook or an archive; save it as CSV".to_owned() });
    }
    let mut bytes = match utf_16(&bytes) {
        Some(encoding) => from_utf_16(encoding, &bytes)?.into_bytes(),
        None => bytes,
    };
    unify_line_ends(&mut bytes);
    if let Some(at) = bytes.iter().position(|&byte| byte == 0) {
        return Err(NotText::at(line_of(&bytes, at), "a NUL byte: this is binary data, not text"));
    }
    let (mut text, first_guess) = match String::from_utf8(bytes) {
        Ok(text) => (text, None),
        Err(error) => {
            let line = line_of(error.as_bytes(), error.utf8_error().valid_up_to());
            let mut text = String::with_capacity(error.as_bytes().len());
            error.as_bytes().split_inclusive(|&byte| byte == b'\n').for_each(|line| push_line(line, &mut text));
            (text, Some(line))
        }
    };
    // Files that were joined have byte-order marks in the middle; DOS ended a file with Ctrl-Z.
    if text.contains('\u{FEFF}') || text.ends_with('\x1A') {
        text.retain(|c| c != '\u{FEFF}' && c != '\x1A');
    }
    Ok(Decoded { text, first_guess })
}

fn line_of(bytes: &[u8], at: usize) -> usize {
    1 + bytes[..at].iter().filter(|&&byte| byte == b'\n').count()
}

/// Without a byte-order mark, UTF-16 shows as a zero in every other byte.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(2048)];
    let zeros = |offset| start.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    match (bytes, zeros(0), zeros(1)) {
        ([0xFF, 0xFE, ..], ..) => Some(UTF_16LE),
        ([0xFE, 0xFF, ..], ..) => Some(UTF_16BE),
        (_, even, odd) if odd > 4 * even && odd > start.len() / 8 => Some(UTF_16LE),
        (_, even, odd) if even > 4 * odd && even > start.len() / 8 => Some(UTF_16BE),
        _ => None,
    }
}

fn from_utf_16(encoding: &'static Encoding, bytes: &[u8]) -> Result<String, NotText> {
    let (text, is_damaged) = encoding.decode_with_bom_removal(bytes);
    match text.find(char::REPLACEMENT_CHARACTER) {
        Some(at) if is_damaged => Err(NotText::at(line_of(text.as_bytes(), at), "damaged or cut-off UTF-16 text")),
        _ => Ok(text.into_owned()),
    }
}

/// CRLF and a lone CR become LF, as does the CR CR LF that text mode on Windows makes of a CRLF.
fn unify_line_ends(bytes: &mut Vec<u8>) {
    if !bytes.contains(&b'\r') {
        return;
    }
    let mut kept = 0;
    for at in 0..bytes.len() {
        if !matches!(bytes[at..], [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..]) {
            bytes[kept] = if bytes[at] == b'\r' { b'\n' } else { bytes[at] };
            kept += 1;
        }
    }
    bytes.truncate(kept);
}

/// A line may be UTF-8, Windows-1252, or pasted together from both.
fn push_line(line: &[u8], text: &mut String) {
    let stray: usize = line.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    let sound = line.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii()).count();
    for chunk in line.utf8_chunks() {
        for c in chunk.valid().chars() {
            // Some pairs in Windows-1252, such as É”, happen to be UTF-8 for a rare letter.
            if sound > 2 * stray || matches!(c, '\0'..='\u{17F}' | '\u{2000}'..='\u{27FF}' | '\u{FEFF}') {
                text.push(c);
            } else {
                push_windows_1252(c.encode_utf8(&mut [0; 4]).as_bytes(), text);
            }
        }
        push_windows_1252(chunk.invalid(), text);
    }
}

/// Appends `bytes`, read as Windows-1252.
pub fn push_windows_1252(bytes: &[u8], text: &mut String) {
    text.push_str(&WINDOWS_1252.decode_without_bom_handling(bytes).0);
}
