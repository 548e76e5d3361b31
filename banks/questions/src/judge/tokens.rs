//! From text to lowercase words and numerals.

use unicode_normalization::UnicodeNormalization;

use super::lexicon::{MONTHS, SHORT_MONTHS, Words};

/// A word or a numeral.
#[derive(Clone, Debug, Default)]
pub struct Token {
    /// Lowercase, without accents or apostrophes.
    pub text: String,
    /// The number that it may also be read as: 8 for "viii", 0.5 for "1/2".
    pub value: Option<String>,
    pub is_capitalised: bool,
    pub is_upper_case: bool,
    /// The last punctuation mark before it, a space if there was only space, or `None` if it touches the token before.
    pub after: Option<char>,
}

impl Token {
    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self { text: text.into(), value: None, ..self.clone() }
    }

    pub fn is_number(&self) -> bool {
        self.text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
    }

    /// A number, or a word that may be a Roman one.
    pub fn is_numeral(&self) -> bool {
        self.is_number() || self.value.is_some()
    }

    pub fn integer(&self) -> Option<u32> {
        self.value.as_ref().unwrap_or(&self.text).parse().ok()
    }

    /// The month that it names, from 1.
    pub fn month(&self) -> Option<u32> {
        let text = if self.text == "sept" { "sep" } else { &self.text };
        MONTHS.position(text).or_else(|| SHORT_MONTHS.position(text)).map(|index| index as u32 + 1)
    }

    pub fn is_letter(&self) -> bool {
        self.text.chars().count() == 1 && self.text.chars().all(char::is_alphabetic)
    }

    pub fn is_in(&self, words: Words) -> bool {
        words.has(&self.text)
    }

    /// Whether a comma or the like stands before it.
    pub fn starts_item(&self) -> bool {
        matches!(self.after, Some(',' | ';' | '/' | '|' | '\n' | '?' | '('))
    }

    /// The same word, or the same number written another way.
    pub fn equals(&self, other: &Self) -> bool {
        self.text == other.text || self.value.as_ref() == Some(&other.text) || other.value.as_ref() == Some(&self.text)
    }
}

pub fn equal(a: &[Token], b: &[Token]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.equals(b))
}

/// Characters in their plainest form, keeping their case.
fn fold(text: &str) -> Vec<char> {
    let mut folded = Vec::with_capacity(text.len());
    let mut previous = ' ';
    for original in text.chars() {
        let is_raised = |c| matches!(c, '²' | '³' | '¹' | '⁰' | '⁴'..='⁹' | '⁻');
        match original {
            // Otherwise 10² would be 102, and 2½ would be 21/2.
            c if is_raised(c) && previous.is_ascii_digit() => folded.push('^'),
            '¼'..='¾' | '⅐'..='⅞' => folded.push(' '),
            _ => {}
        }
        previous = original;
        let original = match original {
            'º' => '°',
            '´' | '`' | '‘' | '’' | 'ʼ' | 'ʻ' => '\'',
            c => c,
        };
        for c in std::iter::once(original).nfkd() {
            match c {
                '\u{300}'..='\u{36F}' | '\u{AD}' | '\u{200B}' | '\u{FEFF}' => {}
                'ß' => folded.extend(['s', 's']),
                'æ' | 'Æ' => folded.extend(['a', 'e']),
                'œ' | 'Œ' => folded.extend(['o', 'e']),
                'þ' | 'Þ' => folded.extend(['t', 'h']),
                'ø' | 'Ø' => folded.push('o'),
                'ł' | 'Ł' => folded.push('l'),
                'đ' | 'Đ' | 'ð' | 'Ð' => folded.push('d'),
                'ı' => folded.push('i'),
                '‐'..='―' | '−' => folded.push('-'),
                '⁄' => folded.push('/'),
                c => folded.push(c),
            }
        }
    }
    folded
}

/// Signs that carry meaning: C++ is not C, and 5% is not $5.
fn sign_word(sign: char, follows_letter: bool) -> Option<&'static str> {
    Some(match sign {
        '&' => "and",
        '%' => "percent",
        '$' => "dollar",
        '£' => "pound",
        '€' => "euro",
        '¥' => "yen",
        '°' => "degree",
        '+' => "plus",
        '♯' => "sharp",
        '#' if follows_letter => "sharp",
        '♭' => "flat",
        '=' => "equals",
        '<' => "under",
        '>' => "over",
        '≠' | '¬' => "not",
        '^' => "^",
        '√' => "root",
        '×' => "x",
        _ => return None,
    })
}

/// Letters, with the marks that scripts other than Latin combine them with.
fn is_wordlike(c: char) -> bool {
    !c.is_ascii_digit() && (c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c))
}

pub fn split(text: &str) -> Vec<Token> {
    let characters = fold(text.trim());
    let mut tokens: Vec<Token> = Vec::new();
    let (mut rest, mut after) = (&characters[..], Some(' '));
    while let [first, following @ ..] = rest {
        let touches_letter = after.is_none() && tokens.last().is_some_and(|token| !token.is_number());
        let opens_number = after.is_some() && !tokens.last().is_some_and(Token::is_number);
        // "March 15, 450" holds no 15,450.
        let is_day = first.is_ascii_digit() && tokens.last().and_then(Token::month).is_some();
        let (text, length) = match (first, following) {
            ('0'..='9', _) => number(rest, is_day),
            ('-', ['0'..='9', ..]) if opens_number && (tokens.is_empty() || after == Some(' ')) => number(rest, is_day),
            ('.', ['0'..='9', ..]) if opens_number && after != Some('.') => number(rest, is_day),
            // A blood group, or a charge.
            ('-', []) if touches_letter => ("minus".into(), 1),
            (&c, _) if is_wordlike(c) => word(rest),
            (&c, _) => (sign_word(c, touches_letter).unwrap_or_default().into(), 1),
        };
        let (written, unread) = rest.split_at(length);
        rest = unread;
        if text.is_empty() {
            let is_quiet = matches!(first, '\'' | '"' | '“' | '”') || (first.is_whitespace() && *first != '\n');
            after = Some(if is_quiet { after.unwrap_or(' ') } else { *first });
            continue;
        }
        let is_upper_case = written.iter().all(|c| c.is_uppercase());
        tokens.push(Token {
            text,
            value: None,
            is_capitalised: first.is_uppercase(),
            is_upper_case,
            after: after.take(),
        });
    }
    tokens
}

fn word(text: &[char]) -> (String, usize) {
    let continues = |at: usize| match text[at..] {
        ['\'', next, ..] => is_wordlike(next),
        [c, ..] => is_wordlike(c),
        [] => false,
    };
    let length = (1..).find(|&at| !continues(at)).unwrap_or(1);
    (text[..length].iter().filter(|&&c| c != '\'').flat_map(|c| c.to_lowercase()).collect(), length)
}

/// A number without its thousands separators and its trailing zeros.
fn number(text: &[char], is_day: bool) -> (String, usize) {
    let digits = |from: usize| text.iter().skip(from).take_while(|c| c.is_ascii_digit()).count();
    let sign = usize::from(text[0] == '-');
    let mut end = sign + digits(sign);
    let mut number: String = text[..end].iter().collect();
    let may_be_grouped = !is_day && (1..=3).contains(&(end - sign)) && text[sign] != '0';
    while let Some(gap) = match text[end..] {
        _ if !may_be_grouped => None,
        [',', ' ', ..] if digits(end + 2) == 3 => Some(2),
        [',' | ' ' | '\'', ..] if digits(end + 1) == 3 => Some(1),
        _ => None,
    } {
        number.extend(&text[end + gap..end + gap + 3]);
        end += gap + 3;
    }
    let decimals = digits(end + 1);
    let is_point = |at: usize| text.get(at) == Some(&'.') && digits(at + 1) > 0;
    if is_point(end) && is_point(end + 1 + decimals) {
        // A version or a date, which keeps its points.
        while is_point(end) {
            let length = 1 + digits(end + 1);
            number.extend(&text[end..end + length]);
            end += length;
        }
    } else if is_point(end)
        || (!is_day && text.get(end) == Some(&',') && (1..=2).contains(&decimals) && end + 1 + decimals == text.len())
    {
        let fraction: String = ['.'].iter().chain(&text[end + 1..=end + decimals]).collect();
        number.push_str(if end == sign { "0" } else { "" });
        number.push_str(fraction.trim_end_matches('0').trim_end_matches('.'));
        end += 1 + decimals;
    }
    (number, end)
}
