//! Two kinds of file that the library cannot decode, and that every reader has to read.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The library knows UTF-16 only by its byte-order mark. Without one, it shows as a zero in every other byte.
pub fn unmarked_utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(2048)];
    let zeros = |offset| start.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    let is_high_byte = |offset: usize| zeros(offset) > (4 * zeros(1 - offset)).max(start.len() / 8);
    is_high_byte(1).then_some(UTF_16LE).or(is_high_byte(0).then_some(UTF_16BE))
}

/// The library gives a file one encoding, but public banks are UTF-8 with some Windows-1252 pasted in.
pub fn mixed(bytes: &[u8], guess: Option<&'static Encoding>) -> Option<String> {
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
