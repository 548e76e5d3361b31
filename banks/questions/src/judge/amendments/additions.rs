//! What may be added to a whole name: "Model T Ford" if a Ford was asked for, "the Roman Colosseum" if the question
//! puts it in Rome, "Count Tolstoy".

use super::lexicon::{DESCRIPTIONS, HONORIFICS};
use crate::judge::{
    asked::Asked,
    lexicon::{ALTERNATIVES, DISTINGUISHING, FUNCTION_WORDS, NAME_PARTICLES, TITLES, Words},
    phrase::Phrase,
    regions,
    tokens::Token,
};

const MAX_ADDED_WORDS: usize = 4;

/// Whether `said` is the name `meant`, with words before or after it that change nothing.
pub fn is_qualified(asked: &Asked, meant: &[Token], said: &[Token], accepted: &[Phrase]) -> bool {
    let Some(at) = said.windows(meant.len().max(1)).position(|name| asked.finds_alike(meant, name)) else {
        return false;
    };
    let (before, after) = (&said[..at], &said[at + meant.len()..]);
    // American Samoa is not Samoa, nor Mexico City Mexico.
    let is_land =
        regions::is_region(meant) || asked.asks_for_any(Words("country nation state territory colony island"));
    meant[0].is_capitalised
        && before.len() + after.len() <= MAX_ADDED_WORDS
        && !asked.says(ALTERNATIVES)
        && !said[..at + meant.len()].iter().skip(1).any(Token::starts_item)
        && match () {
            () if asked.wants_a_person() => fits_a_person(asked, meant, before, after, accepted),
            () if is_land => before.iter().chain(after).all(|word| is_supplied(asked, word)),
            () => fits_a_thing(asked, before, after),
        }
}

fn is_plain(word: &Token) -> bool {
    !word.is_numeral() && !word.is_letter() && !word.is_in(DISTINGUISHING) && !word.is_in(FUNCTION_WORDS)
}

fn is_supplied(asked: &Asked, word: &Token) -> bool {
    is_plain(word) && !word.starts_item() && asked.describes_subject(word)
}

fn fits_a_person(asked: &Asked, meant: &[Token], before: &[Token], after: &[Token], accepted: &[Phrase]) -> bool {
    let is_of_an_answer =
        |word: &Token| accepted.iter().flat_map(|other| &other.tokens).any(|own| own.text == word.text);
    let is_known = |word: &Token| is_supplied(asked, word) || (is_plain(word) && is_of_an_answer(word));
    let is_rank = |word: &Token| word.is_in(TITLES) || word.is_in(HONORIFICS);
    let is_numbered = meant.iter().any(Token::is_numeral);
    let is_realm = |place: &[Token]| {
        let is_given = |word: &Token| is_of_an_answer(word) || (!is_numbered && asked.locates_in(word));
        !place.is_empty() && place.iter().all(is_given)
    };
    before.iter().all(|word| is_known(word) || is_rank(word) || asked.names_the_place_of(word))
        && match after {
            [of, place @ ..] if of.text == "of" => is_realm(place),
            [rank, of, place @ ..] if is_rank(rank) && of.text == "of" => is_realm(place),
            // The second surname of "Ayrton Senna da Silva".
            [particle, _] if particle.is_in(NAME_PARTICLES) || particle.text == "y" => meant.len() > 1 && !is_numbered,
            [first, ..] if first.after == Some('(') => is_about_a_life(after) && !is_numbered,
            _ => after.iter().all(|word| is_known(word) && !word.starts_item()),
        }
}

/// "Aged 70" or "1911-2004". A lone figure is a further claim, which may be wrong.
fn is_about_a_life(words: &[Token]) -> bool {
    match words {
        [first, number] if first.is_number() => number.is_number() && number.after == Some('-'),
        [first, number] => first.is_in(Words("age aged born died")) && number.is_number(),
        _ => false,
    }
}

/// A place that the question does not give cannot be checked.
fn fits_a_thing(asked: &Asked, before: &[Token], after: &[Token]) -> bool {
    let describes = |word: &Token| {
        let is_description =
            word.is_in(DESCRIPTIONS) && (!word.is_capitalised || word.is_upper_case || word.text == "monte");
        is_supplied(asked, word) || (is_description && !word.starts_item())
    };
    let locates = |word: &Token| {
        let owner = word.with_text(word.text.trim_end_matches('s'));
        is_plain(word) && word.is_capitalised && (asked.locates_in(word) || asked.locates_in(&owner))
    };
    let is_given = |place: &[Token]| !place.is_empty() && place.iter().all(|word| asked.locates_in(word));
    let is_a_name =
        |place: &[Token]| !place.is_empty() && place.iter().all(|word| word.is_capitalised && !word.is_numeral());
    let opening = match before {
        [.., kind, of] if describes(kind) && of.text == "of" => &before[..before.len() - 1],
        _ => before,
    };
    opening.iter().all(|word| describes(word) || locates(word) || (is_plain(word) && asked.names_the_place_of(word)))
        && match after {
            [link, place @ ..] if link.text == "in" => {
                is_given(place) || (is_a_name(place) && !asked.gives_a_location())
            }
            [link, place @ ..] if link.is_in(Words("of at")) => is_given(place),
            [first, ..] if first.starts_item() => {
                is_given(after) || (regions::is_region(after) && !asked.gives_a_location())
            }
            _ => after.iter().all(describes),
        }
}
