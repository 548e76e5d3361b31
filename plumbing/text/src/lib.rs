//! Reads a user's text file. Every reader of tables, banks and settings starts here.
//!
//! ```
//! let decoded = parlour_text::decode(b"\xEF\xBB\xBFone\r\ncaf\xC3\xA9\r\n")?;
//! assert_eq!((decoded.text.as_str(), decoded.guess), ("one\ncafé\n", None));
//! # Ok::<(), parlour_text::Error>(())
//! ```

mod error;
mod gaps;
#[cfg(target_family = "wasm")]
mod held;

use std::{
    borrow::Cow,
    io::{self, Read},
    path::{Path, PathBuf},
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
pub use error::Error;
#[cfg(target_family = "wasm")]
pub use held::{hold, load};

/// Text whose lines end in a line feed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    /// The text, without byte-order marks.
    pub text: String,
    /// What it was taken for, if it is not UTF-8 and neither it nor the user said.
    pub guess: Option<&'static Encoding>,
}

/// The bytes of a file of at most `limit`, which is a whole number of MiB.
#[cfg(not(target_family = "wasm"))]
pub fn load(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let file = std::fs::File::open(path).map_err(unreadable)?;
    check_size(file.metadata().map_err(unreadable)?.len(), limit)?;
    drain(file, limit)
}

/// As [`load`], from a stream, whose size is not known beforehand.
pub fn drain(stream: impl Read, limit: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    check_size(stream.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64, limit)?;
    Ok(bytes)
}

/// Refuses more than `limit` bytes.
pub fn check_size(bytes: u64, limit: u64) -> Result<(), Error> {
    if bytes > limit { Err(Error::new(format!("larger than the limit of {} MiB", limit >> 20))) } else { Ok(()) }
}

fn unreadable(error: io::Error) -> Error {
    Error::new(format!("cannot read it: {error}"))
}

/// [`load`], with an error that names the file.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, String> {
    load(path, limit).map_err(|error| error.in_file(path.display()).to_string())
}

/// [`read_bytes`], then [`decode`].
pub fn read(path: &Path, limit: u64) -> Result<String, String> {
    Ok(decode(read_bytes(path, limit)?).map_err(|error| error.in_file(path.display()).to_string())?.text)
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
const NOT_TEXT: [(&[u8], &str); 9] = [
    (b"\xD0\xCF\x11\xE0", "an old or password-protected Office file; save it as CSV"),
    (b"PK\x03\x04", "a workbook or an archive, not text"),
    (b"\x1F\x8B", "compressed with gzip; unpack it first"),
    (b"%PDF-", "a PDF, not text"),
    (b"{\\rtf", "rich text; save it as plain text"),
    (b"\xFF\xFE\0\0", "UTF-32 text; save it as UTF-8"),
    (b"\0\0\xFE\xFF", "UTF-32 text; save it as UTF-8"),
    (b"\0\0\0\0", "binary data, not text"),
    (b"version https://git-lfs", "a Git LFS pointer; fetch the file that it stands for with `git lfs pull`"),
];

/// [`decode_as`], where the user has named no encoding.
pub fn decode(bytes: impl AsRef<[u8]>) -> Result<Decoded, Error> {
    decode_as(bytes.as_ref(), None)
}

/// Decodes by the byte-order mark, or else as `named`, or else as a browser would.
pub fn decode_as(bytes: &[u8], named: Option<&'static Encoding>) -> Result<Decoded, Error> {
    if let Some((_, cause)) = NOT_TEXT.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Error::new(format!("the file is {cause}")));
    }
    let named = named.or_else(|| gaps::unmarked_utf_16(bytes));
    let guess = (named.is_none() && Encoding::for_bom(bytes).is_none() && str::from_utf8(bytes).is_err()).then(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        // The domain of a Western country makes Windows-1252 win wherever the evidence is thin.
        detector.guess(Some(b"uk"), Utf8Detection::Deny)
    });
    let (text, encoding, is_damaged) = named.or(guess).unwrap_or(UTF_8).decode(bytes);
    let may_be_mixed = guess.is_some() || (is_damaged && encoding == UTF_8 && named.is_none());
    let (text, guess, is_damaged) = match may_be_mixed.then(|| gaps::mixed(bytes, guess)).flatten() {
        Some(mixed) => (mixed.into(), Some(WINDOWS_1252), false),
        None => (text, guess, is_damaged),
    };
    // Text mode on Windows doubles the CR, joined files have byte-order marks within, and DOS ended with Ctrl-Z.
    let marks = [("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\u{FEFF}", "")];
    let text = marks.iter().fold(text.trim_end_matches('\x1A').to_owned(), |text, (mark, plain)| {
        if text.contains(mark) { text.replace(mark, plain) } else { text }
    });
    let line_of = |mark: char| text.find(mark).map(|at| 1 + text[..at].matches('\n').count());
    match (line_of('\0'), line_of('\u{FFFD}').filter(|_| is_damaged)) {
        (Some(line), _) => Err(Error::at(line, "a NUL byte: this is binary data, not text")),
        (_, Some(line)) => Err(Error::at(line, format!("damaged or cut-off {} text", encoding.name()))),
        _ => Ok(Decoded { text, guess }),
    }
}

#[test]
fn unmarked_utf_16_and_pasted_windows_1252_read_like_utf_8() {
    let text = "label = \"Zoë\"\nowner = \"René\"\n";
    let unmarked: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pasted = b"label = \"Zo\xC3\xAB\"\nowner = \"Ren\xE9\"\n";
    assert_eq!([decode(unmarked).unwrap().text, decode(pasted).unwrap().text], [text; 2]);
}
