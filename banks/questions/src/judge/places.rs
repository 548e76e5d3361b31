//! A place with or without the region that it lies in.

use super::{asked::Asked, lexicon::DISTINGUISHING, regions::is_region, tokens::Token};

/// The place and what follows it, after a comma or as a known region.
fn split(words: &[Token]) -> (&[Token], &[Token]) {
    let starts_region = |&at: &usize| words[at].after == Some(',') || is_region(&words[at..]);
    words.split_at((1..words.len()).find(starts_region).filter(|_| !is_region(words)).unwrap_or(words.len()))
}

/// "Austin" for "Austin, Texas", and the reverse. A region that the bank does not give cannot be checked, except
/// against one that the question names.
pub fn agree(asked: &Asked, meant: &[Token], said: &[Token]) -> bool {
    let ((place, region), (said_place, said_region)) = (split(meant), split(said));
    let is_given = |word: &Token| region.iter().any(|own| own.equals(word));
    let region_fits = || match region {
        [] if said_region.iter().all(|word| asked.locates_in(word)) => true,
        [] => is_region(said_region) && !asked.names_a_region(),
        _ => region.iter().all(|word| word.is_capitalised) && said_region.iter().all(is_given),
    };
    let is_town = !is_region(place) && !place.iter().all(|word| word.is_in(DISTINGUISHING));
    is_town && asked.finds_alike(place, said_place) && asked.wants_a_place() && region_fits()
}
