//! When two names are one name, spelt or shortened in two ways.

use std::{collections::HashMap, sync::LazyLock};

use crate::judge::lexicon::{GIVEN_NAMES, NICKNAMES, Words};

/// Given names besides the lexicon's, each in one spelling. Those that are better known as surnames are left out.
const MORE_NAMES: &str = include_str!("given_names.txt");
/// Forms of one name that history books use for the same person.
const COGNATES: &str = "john johann johannes jan,peter pyotr pieter,leo lev leon,neil neal,salvador salvatore,marie maria mary,ann anne anna,\
    carl carolus,anthony anton antoni antonie antonio antoine,george georg,frederick friedrich frederic frideric,\
    nicholas nicolaus nicolas nikolai,alexander alexandre alessandro,alessandro sandro,joseph iosif,\
    catherine ekaterina,gregory gregor grigori,stephen steven,geoffrey jeffrey geoff jeff,emil emile,francis francesco francisco,\
    michael mikhail,william wilhelm willem,louis luis,henry henri,andrew andreas andrei";
/// Letters that transliterations exchange, each with the one that stands for it.
const SOUNDS: [(&str, &str); 16] = [
    ("tsch", "ch"),
    ("tch", "ch"),
    ("ph", "f"),
    ("ff", "v"),
    ("ou", "u"),
    ("oo", "u"),
    ("x", "ks"),
    ("c", "k"),
    ("q", "k"),
    ("w", "v"),
    ("z", "s"),
    ("y", "i"),
    ("j", "i"),
    ("oie", "oe"),
    ("eie", "ee"),
    ("ee", "i"),
];
/// From this length, the consonants say which name it is.
const SHORTEST_BY_CONSONANTS: usize = 5;
const FEMININE_ENDINGS: [&str; 4] = ["a", "ine", "ette", "elle"];

/// Every listed name, with its sound.
static LISTED: LazyLock<HashMap<&str, Vec<u8>>> = LazyLock::new(|| {
    let lists = [GIVEN_NAMES.0, MORE_NAMES, NICKNAMES, COGNATES];
    let names = lists.into_iter().flat_map(|names| names.split(|c: char| !c.is_alphabetic()));
    names.filter(|name| !name.is_empty()).map(|name| (name, sound(name))).collect()
});

/// Whether it is a given name, in any spelling.
pub fn is_known(word: &str) -> bool {
    let heard = sound(word);
    let is_alike = |own: &Vec<u8>| {
        *own == heard || (own.len().min(heard.len()) > SHORTEST_BY_CONSONANTS && differ_in_vowels(own, &heard))
    };
    LISTED.values().any(is_alike)
}

/// Dmitri and Dmitry, Muhammad and Mohammed, Neil and Niel, Wilt and Wilton, but not Neil and Noel, or Paul and Paula.
pub fn are_one(a: &str, b: &str) -> bool {
    let (x, y) = (sound(a), sound(b));
    if x == y || COGNATES.split(',').map(Words).any(|forms| forms.has(a) && forms.has(b)) {
        return true;
    }
    let is_long = x.len().max(y.len()) >= SHORTEST_BY_CONSONANTS;
    let is_slip = is_transposed(a.as_bytes(), b.as_bytes()) || (is_long && differ_in_vowels(&x, &y));
    (is_slip && !(LISTED.contains_key(a) && LISTED.contains_key(b))) || is_short_for(a, b) || is_short_for(b, a)
}

/// After the right given name: Kahlo and Khalo, Austen and Austin, but not Monet and Manet.
pub fn are_one_surname(a: &str, b: &str) -> bool {
    let is_long = a.len().min(b.len()) > SHORTEST_BY_CONSONANTS;
    sound_alike(a, b)
        || is_transposed(a.as_bytes(), b.as_bytes())
        || (is_long && differ_in_vowels(&sound(a), &sound(b)))
}

pub fn sound_alike(a: &str, b: &str) -> bool {
    sound(a) == sound(b)
}

/// One spelling for each sound, without doubled letters or an h after the first.
fn sound(name: &str) -> Vec<u8> {
    let mut letters = SOUNDS.iter().fold(name.to_owned(), |name, (from, to)| name.replace(from, to)).into_bytes();
    let mut is_first = true;
    letters.retain(|&letter| std::mem::take(&mut is_first) || letter != b'h');
    letters.dedup();
    letters
}

/// A last "a" or "o" tells Maria from Mario, and Roberta from Robert.
fn differ_in_vowels(a: &[u8], b: &[u8]) -> bool {
    let consonants = |name: &[u8]| name.iter().copied().filter(|letter| !b"aeiou".contains(letter)).collect::<Vec<_>>();
    let ending = |name: &[u8]| name.last().copied().filter(|letter| b"ao".contains(letter));
    a.first() == b.first() && ending(a) == ending(b) && consonants(a) == consonants(b)
}

fn is_transposed(a: &[u8], b: &[u8]) -> bool {
    let at = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    at > 0 && matches!((&a[at..], &b[at..]), ([w, x, rest @ ..], [y, z, other @ ..]) if (w, x, rest) == (z, y, other))
}

/// The start of a name, perhaps with the ending of a pet name.
fn is_short_for(short: &str, long: &str) -> bool {
    let stem = ["ie", "y"].iter().find_map(|ending| short.strip_suffix(ending)).filter(|stem| stem.len() >= 4);
    let is_feminine = FEMININE_ENDINGS.iter().any(|ending| long.ends_with(ending));
    let is_whole_name = GIVEN_NAMES.has(short) && LISTED.contains_key(long);
    let is_start = short.len() >= 3 && long.len() >= short.len() + 2 && long.starts_with(short);
    !is_feminine && !is_whole_name && (is_start || stem.is_some_and(|stem| long.starts_with(stem)))
}
