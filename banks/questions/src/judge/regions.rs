//! The countries and states that the judge knows.

use super::{lexicon::Words, tokens::Token};

/// The states of the USA, and the countries most often named after a town. A dash stands for a space.
const REGIONS: Words = Words(
    "alabama alaska arizona arkansas california colorado connecticut delaware florida georgia hawaii idaho illinois \
     indiana iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri \
     montana nebraska nevada new-hampshire new-jersey new-mexico north-carolina north-dakota ohio oklahoma oregon \
     pennsylvania rhode-island south-carolina south-dakota tennessee texas utah vermont virginia west-virginia \
     wisconsin wyoming dc ontario british-columbia usa uk england scotland wales ireland france germany italy spain \
     portugal greece austria switzerland belgium netherlands denmark norway sweden finland poland hungary ukraine \
     russia turkey egypt morocco nigeria kenya ethiopia south-africa israel jordan syria iraq iran saudi-arabia \
     pakistan india china japan south-korea vietnam cambodia thailand indonesia philippines australia new-zealand \
     canada mexico cuba brazil argentina chile peru colombia",
);

/// Countries whose rulers are numbered, each after the word for its people.
const REALMS: &str = "english england,british england scotland uk,scottish scotland,french france,spanish spain,\
    portuguese portugal,german germany,austrian austria,italian italy,belgian belgium,dutch netherlands,danish denmark,\
    norwegian norway,swedish sweden,polish poland,hungarian hungary,russian russia,greek greece,egyptian egypt";

pub fn is_region(words: &[Token]) -> bool {
    !words.is_empty() && REGIONS.has(&words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join("-"))
}

/// Whether `word`, such as "English" or "England", stands for a realm other than `country`.
pub fn is_other_realm(word: &Token, country: &[Token]) -> bool {
    let mut realms = REALMS.split(',').map(Words).filter(|realm| word.is_in(*realm)).peekable();
    realms.peek().is_some() && !realms.any(|realm| country.iter().all(|name| name.is_in(realm)))
}

/// Whether `word` is the adjective of `place`: "Roman" of Rome, "French" of France.
pub fn is_adjective_of(word: &Token, place: &Token) -> bool {
    let is_stem = |stem: &str| stem.len() >= 3 && place.text.strip_prefix(stem).is_some_and(|rest| rest.len() <= 2);
    let is_listed = |realm: Words| realm.position(&word.text) == Some(0) && place.is_in(realm);
    ["ian", "an", "ese", "ish", "i"].iter().filter_map(|ending| word.text.strip_suffix(ending)).any(is_stem)
        || REALMS.split(',').map(Words).any(is_listed)
}
