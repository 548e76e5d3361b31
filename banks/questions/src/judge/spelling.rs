//! When two words are the same word: a plural, or a slip that does not make another word.

use super::{
    lexicon::{NOT_TYPOS, Words},
    tokens::Token,
};

/// Endings that tell one compound from another: nitrate and nitrite, ethane and ethene.
const CHEMICAL_ENDINGS: Words = Words("ane ene yne ine one ate ite ide ase ose");

const NOT_PLURALS: Words = Words("mars news wales paris hades ares eros laos lens keats yeats adams williams roberts");

/// Equal, or singular and plural.
pub fn is_same_word(a: &Token, b: &Token) -> bool {
    let is_plural = |plural: &Token, singular: &Token| {
        let (many, one) = (plural.text.as_str(), singular.text.as_str());
        let takes_es = one.ends_with(['s', 'x', 'z', 'h', 'o']);
        one.len() >= 3
            && !plural.is_in(NOT_PLURALS)
            && match many.strip_prefix(one) {
                Some("s") => !one.ends_with('s'),
                Some("es") => takes_es,
                _ => many.strip_suffix("ies").is_some_and(|stem| one.strip_suffix('y') == Some(stem)),
            }
    };
    a.equals(b) || (!a.is_numeral() && !b.is_numeral() && (is_plural(a, b) || is_plural(b, a)))
}

/// Whether `said` is `meant` with one slip. The likelier a slip is to make another word, the longer the word must be:
/// Iceland is not Ireland, nor Zambia Gambia.
pub fn is_typo(meant: &Token, said: &Token) -> bool {
    let is_plain = |word: &Token| !word.is_numeral() && word.text.is_ascii();
    let (a, b) = (meant.text.as_bytes(), said.text.as_bytes());
    if !is_plain(meant)
        || !is_plain(said)
        || a.first() != b.first()
        || a.len() < 6
        || are_both_words(&meant.text, &said.text)
    {
        return false;
    }
    if a.chunk_by(u8::eq).map(|run| run[0]).eq(b.chunk_by(u8::eq).map(|run| run[0])) {
        return a.len().abs_diff(b.len()) <= 3;
    }
    // A silent h wanders, as in Ghandi.
    let without_h = |word: &'_ [u8]| word.iter().copied().filter(|&letter| letter != b'h').collect::<Vec<_>>();
    if a.len() == b.len() && without_h(a) == without_h(b) {
        return true;
    }
    let start = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(x, y)| x == y).count();
    let are_among = |x, y, letters: &[u8]| letters.contains(x) && letters.contains(y);
    match (&a[start..a.len() - end], &b[start..b.len() - end]) {
        ([w, x], [y, z]) => w == z && x == y,
        // A last letter makes Austrian of Austria, and Roberta of Robert.
        ([extra], []) | ([], [extra]) => a.len() >= 7 && (end > 0 || !b"naio".contains(extra) || a.len() >= 12),
        ([x], [y]) if are_among(x, y, b"aeiouy") => a.len() >= 7 && !(end == 0 && are_among(x, y, b"ao")),
        // Trapezius is not trapezium.
        ([x], [y]) if end == 0 && are_among(x, y, b"ms") => false,
        ([x], [y]) => a.len() >= 8 || are_among(x, y, b"ck") || are_among(x, y, b"csz"),
        _ => false,
    }
}

fn are_both_words(a: &str, b: &str) -> bool {
    let ending = |word: &'_ str| word.len().checked_sub(3).filter(|&at| CHEMICAL_ENDINGS.has(&word[at..]));
    let differ_in_ending = matches!((ending(a), ending(b)), (Some(x), Some(y)) if a[..x] == b[..y]);
    differ_in_ending || NOT_TYPOS.split(',').map(Words).any(|pair| pair.has(a) && pair.has(b))
}
