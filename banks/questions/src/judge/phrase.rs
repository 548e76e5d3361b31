//! The normal form of an answer.

use std::sync::LazyLock;

use super::{
    lexicon::{ARTICLES, SPELLINGS, UNIT_SPELLINGS, UNITS, Words},
    numbers,
    tokens::{self, Token},
};

/// An answer as written and as meant.
#[derive(Clone)]
pub struct Phrase {
    /// Its words, without articles.
    pub written: Vec<Token>,
    /// The same, with numbers in digits and one spelling for units and abbreviations.
    pub tokens: Vec<Token>,
    /// Whether it has a "the", as a band, a book or an epithet may and a name with a surname does not.
    pub has_article: bool,
}

impl Phrase {
    pub fn new(text: &str) -> Self {
        Self::of(tokens::split(text))
    }

    pub fn of(mut words: Vec<Token>) -> Self {
        let has_article = words.iter().any(|word| word.text == "the");
        spell_out_centuries(&mut words);
        let words = join_initialisms(&words);
        let meant = respell(&numbers::in_digits(&words));
        Self { written: without_articles(words), tokens: without_articles(meant), has_article }
    }

    /// Spacing does not count, except between digits.
    pub fn has_same_words(&self, other: &Self) -> bool {
        spelt_out(&self.written).eq(spelt_out(&other.written))
    }

    /// False only where no rule could accept one for the other.
    pub fn resembles(&self, other: &Self) -> bool {
        let is_near =
            |a: &Token, b: &Token| a.text.chars().next() == b.text.chars().next() || (a.is_numeral() && b.is_numeral());
        self.tokens.iter().any(|a| other.tokens.iter().any(|b| is_near(a, b)))
    }
}

/// The characters of the words, with a gap only where two numbers meet.
pub fn spelt_out(words: &[Token]) -> impl Iterator<Item = char> {
    words.iter().enumerate().flat_map(|(at, word)| {
        let is_numeral = |word: &Token| word.is_number() || word.text.chars().all(|c| "ivx".contains(c));
        let gap = (at > 0 && is_numeral(word) && is_numeral(&words[at - 1])).then_some(' ');
        gap.into_iter().chain(word.text.chars())
    })
}

/// The "A" of "vitamin A", "A minor", "A-ha" and "A. Lincoln" is not an article.
fn without_articles(mut words: Vec<Token>) -> Vec<Token> {
    let mut at = 0;
    while let [word, next, ..] = &mut words[at..] {
        let is_a_name = word.text == "a"
            && (next.after != Some(' ')
                || next.is_letter()
                || matches!(
                    next.text.as_str(),
                    "major" | "minor" | "sharp" | "flat" | "plus" | "minus" | "positive" | "negative" | "and" | "or"
                ));
        if word.is_in(ARTICLES) && !is_a_name {
            if word.starts_item() {
                next.after = word.after;
            }
            words.remove(at);
        } else {
            at += 1;
        }
    }
    words
}

/// Only an ordinal makes a century of "c." or "cent.": "19 C" is a temperature, and "19 cent" a price.
fn spell_out_centuries(words: &mut [Token]) {
    for at in 1..words.len() {
        let is_short = words[at].is_in(Words("c cent")) && !words[at].starts_item();
        // The C of "the XIX C.E." belongs to the era.
        let opens_era = words.get(at + 1).is_some_and(|next| next.text == "e");
        if is_short && !opens_era && numbers::end_in_ordinal(&words[..at]) {
            words[at].text = "century".into();
        }
    }
}

/// "B.C." and "U.S.A." become words. A person's initials, which a longer word follows, stay apart.
fn join_initialisms(words: &[Token]) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::with_capacity(words.len());
    for run in words.chunk_by(|a, b| a.is_letter() && b.is_letter() && b.after == Some('.')) {
        let text: String = run.iter().map(|letter| letter.text.as_str()).collect();
        let is_last = run.as_ptr_range().end == words.as_ptr_range().end;
        if is_last || matches!(text.as_str(), "bc" | "bce" | "ad" | "ce" | "us" | "usa" | "uk" | "un") {
            joined.push(run[0].with_text(text));
        } else {
            joined.extend_from_slice(run);
        }
    }
    joined
}

/// Words as they may be written, and their normal form.
type Spelling = (Vec<&'static str>, &'static str);

fn spellings(table: &'static str) -> Vec<Spelling> {
    let entries = table.split('|').filter_map(|entry| entry.split_once(':'));
    entries
        .flat_map(|(normal, others)| others.split(',').map(move |other| (other.split(' ').collect(), normal)))
        .collect()
}

static ANYWHERE: LazyLock<Vec<Spelling>> = LazyLock::new(|| spellings(SPELLINGS));
static AFTER_A_NUMBER: LazyLock<Vec<Spelling>> = LazyLock::new(|| spellings(UNIT_SPELLINGS));

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word)
}

fn respell(words: &[Token]) -> Vec<Token> {
    let mut respelt: Vec<Token> = Vec::with_capacity(words.len());
    let mut rest = words;
    while let Some(first) = rest.first() {
        let is_measured = respelt.last().is_some_and(|last| {
            last.is_number() || matches!(last.text.as_str(), "degree" | "square" | "cubic" | "per" | "many")
        });
        let opens = |(written, _): &&Spelling| {
            written.len() <= rest.len() && written.iter().zip(rest).all(|(word, token)| *word == token.text)
        };
        let opens_as_unit = |spelling: &&Spelling| match spelling.0[..] {
            // "km" is a unit wherever it stands, and "m" only after a number.
            [unit] => {
                (is_measured || unit.len() > 3 || matches!(unit, "km" | "kg" | "cm" | "mph"))
                    && (unit == first.text || unit == singular(&first.text))
            }
            _ => is_measured && opens(spelling),
        };
        // Alone, "No" is a verdict and "Co" is cobalt; among other words it is the other way round.
        let applies = |(_, normal): &&Spelling| match *normal {
            "true" | "false" => words.len() == 1,
            "company" | "saint" | "mount" | "fort" | "junior" | "senior" | "plus" | "minus" | "ad" => words.len() > 1,
            _ => true,
        };
        match AFTER_A_NUMBER.iter().find(opens_as_unit).or_else(|| ANYWHERE.iter().filter(opens).find(applies)) {
            Some((written, normal)) => {
                respelt.extend(normal.split(' ').map(|word| first.with_text(word)));
                rest = &rest[written.len()..];
            }
            None => {
                let unit = Some(singular(&first.text)).filter(|word| *word != first.text && UNITS.has(word));
                respelt.push(unit.map_or_else(|| first.clone(), |unit| first.with_text(unit)));
                rest = &rest[1..];
            }
        }
    }
    settle_numbers(&mut respelt);
    respelt
}

/// One order and one wording for what stands around a number.
fn settle_numbers(words: &mut Vec<Token>) {
    if words.iter().any(Token::is_numeral) {
        // A year is of the common era unless it says otherwise.
        words.retain(|word| word.text != "ad");
    }
    for at in 1..words.len() {
        let follows_number = at > 1 && words[at - 2].is_number();
        let [before, word] = &mut words[at - 1..=at] else { continue };
        if word.is_number()
            && !follows_number
            && matches!(before.text.as_str(), "dollar" | "pound" | "euro" | "yen" | "bc")
        {
            std::mem::swap(&mut before.text, &mut word.text);
        } else if let (4, 2, Some('-' | '/')) = (before.text.len(), word.text.len(), word.after) {
            // 1914-18, but not the 2001-09 of a date.
            let is_range = before.is_number() && word.is_number() && before.text[2..] < word.text[..];
            if is_range && words.get(at + 1).is_none_or(|next| !next.is_number()) {
                words[at].text = format!("{}{}", &words[at - 1].text[..2], words[at].text);
            }
        }
    }
    // A range has a dash, whether it was written with one, with "to", or with "between" and "and".
    let is_between = words.first().is_some_and(|first| first.text == "between");
    for at in (1..words.len().saturating_sub(1)).rev() {
        let joins =
            matches!(words[at].text.as_str(), "to" | "until" | "through") || (is_between && words[at].text == "and");
        if joins && words[at - 1].is_number() && words.get(at + 1).is_some_and(Token::is_number) {
            words[at + 1].after = Some('-');
            words.remove(at);
        }
    }
}
