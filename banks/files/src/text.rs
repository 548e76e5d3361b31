//! Cleaning and comparing the text of questions and answers.

pub fn decode_entities(text: &mut String) {
    if text.contains('&') {
        *text = html_escape::decode_html_entities(text).into_owned();
    }
}

/// The place in the alphabet, from 0, of a text that is one letter.
pub fn letter_index(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_lowercase() - b'a')),
        _ => None,
    }
}

/// Splits `B) Rome`, `b. Rome` or `(B) Rome` into the letter's index and the text.
pub fn split_label(text: &str) -> Option<(usize, &str)> {
    let (letter, rest) = text.strip_prefix('(').unwrap_or(text).split_at_checked(1)?;
    Some((letter_index(letter)?, rest.strip_prefix([')', '.'])?.trim_start()))
}

pub fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

/// Each line without the space around it, with its number.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim))
}
