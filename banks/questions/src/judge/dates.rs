//! Dates, decades and centuries in their usual spellings.

use super::{asked::Asked, lexicon::Words, phrase::Phrase, tokens::Token};

const PADDING: Words = Words("of in on year monday tuesday wednesday thursday friday saturday sunday");

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Date {
    /// Negative before the common era.
    year: Option<i64>,
    month: Option<u32>,
    day: Option<u32>,
}

impl Date {
    /// Whether `self` says all that `other` does.
    fn refines(self, other: Self) -> bool {
        fn keeps<T: PartialEq>(own: Option<T>, other: Option<T>) -> bool {
            other.is_none() || own == other
        }
        keeps(self.year, other.year) && keeps(self.month, other.month) && keeps(self.day, other.day)
    }
}

/// The dates that the words can mean: none, one, or the two of 4/7/1776.
fn dates(words: &[Token]) -> Vec<Date> {
    let (words, era) = match words {
        [rest @ .., last] if last.text == "bc" => (rest, -1),
        _ => (words, 1),
    };
    let (mut named, mut numbers) = (None, Vec::<(u32, usize)>::new());
    for word in words.iter().filter(|word| !word.is_in(PADDING)) {
        // 16.7.1945 is one token.
        let parts = word.text.split('.').map(|part| Some((part.parse().ok()?, part.len()))).collect::<Option<Vec<_>>>();
        match (word.month(), parts) {
            (Some(month), _) if named.is_none() => named = Some(month),
            (_, Some(parts)) if parts.len() != 2 => numbers.extend(parts),
            _ => return Vec::new(),
        }
    }
    let date = |year: Option<u32>, month, day| Date { year: year.map(|year| era * i64::from(year)), month, day };
    let mut readings = match (named, &numbers[..]) {
        (None, &[(year, digits)]) if digits >= 3 && year < 10_000 || era < 0 => vec![date(Some(year), None, None)],
        (None, &[(year, 4), (month, _), (day, _)]) => vec![date(Some(year), Some(month), Some(day))],
        (None, &[(a, _), (b, _), (year, 4)]) => {
            vec![date(Some(year), Some(a), Some(b)), date(Some(year), Some(b), Some(a))]
        }
        (Some(_), &[]) => vec![date(None, named, None)],
        (Some(_), &[(day, 1..=2)]) if era > 0 && day <= 31 => vec![date(None, named, Some(day))],
        (Some(_), &[(year, _)]) => vec![date(Some(year), named, None)],
        (Some(_), &[(year, 4), (day, _)] | &[(day, _), (year, _)]) => vec![date(Some(year), named, Some(day))],
        _ => Vec::new(),
    };
    readings.retain(|date| {
        date.month.is_none_or(|month| (1..=12).contains(&month)) && date.day.is_none_or(|day| (1..=31).contains(&day))
    });
    readings.dedup();
    readings
}

/// The first year of a decade or a century, and whether it can be a century.
fn period(words: &[Token], asked: &Asked) -> Option<(u32, bool)> {
    let century = |number: &Token| Some((number.integer()?.checked_sub(1)?.checked_mul(100)?, true));
    match words {
        [number, word] if word.text == "century" => century(number),
        [word] => match word.text.strip_suffix('s').and_then(|digits| digits.parse::<u32>().ok()) {
            Some(decade @ 20..=90) => Some((1900 + decade, false)),
            Some(year) => Some((year, year.is_multiple_of(100))),
            None => century(word).filter(|_| asked.says(Words("century"))),
        },
        _ => None,
    }
}

/// Whether `said` is the date of `answer`, or as much of it as was asked for.
pub fn agree(asked: &Asked, answer: &[Token], said: &[Token], accepted: &[Phrase]) -> bool {
    if let Some(period_meant) = period(answer, asked) {
        return period(said, asked) == Some(period_meant);
    }
    let ([meant], readings) = (&dates(answer)[..], dates(said)) else { return false };
    readings.into_iter().any(|date| {
        let is_enough = match (date.year, date.month, date.day) {
            _ if asked.asks_for_any(Words("year")) && !asked.says(Words("date day month")) => date.year.is_some(),
            (None, _, Some(_)) => {
                meant.year.is_some_and(|year| asked.mentions(&Token { text: year.to_string(), ..Token::default() }))
            }
            (year, ..) => year.is_some() && asked.says(Words("when")) && !asked.says(Words("date day month exactly")),
        };
        // Detail that the bank lacks is harmless, unless another accepted answer shows it to be wrong.
        let is_contradicted = || {
            let mut others = accepted.iter().flat_map(|other| dates(&other.tokens));
            others.any(|other| other.refines(*meant) && !date.refines(other) && !other.refines(date))
        };
        let is_dated = meant.month.is_some() || asked.says(Words("when year date"));
        date == *meant || (meant.refines(date) && is_enough) || (date.refines(*meant) && is_dated && !is_contradicted())
    })
}
