//! More ways to name a thing: abbreviated, spelt as it sounds, turned round, or by its formal name.

use super::{
    lexicon::{ABBREVIATIONS, DIVIDED, STATE_QUALIFIERS, STATES, TITLED_THINGS},
    variants::sound_alike,
};
use crate::judge::{
    asked::Asked,
    lexicon::Words,
    regions,
    tokens::{Token, equal},
};

const SHORTEST_RESPELT_WORD: usize = 4;

/// "Wright bros" for "Wright brothers", and "North Korea" for "N. Korea". Some word must be said in full.
pub fn is_abbreviated(asked: &Asked, meant: &[Token], said: &[Token]) -> bool {
    let shortens = |short: &Token, long: &Token| {
        let mut entries = ABBREVIATIONS.split(',').map(Words);
        entries.any(|forms| forms.position(&long.text) == Some(0) && short.is_in(forms))
    };
    let pairs = || meant.chunks(1).zip(said.chunks(1));
    meant.len() == said.len()
        && !asked.says(Words("stand stands full abbreviation abbreviated"))
        && pairs().any(|(a, b)| asked.finds_alike(a, b))
        && pairs().all(|(a, b)| asked.finds_alike(a, b) || shortens(&a[0], &b[0]) || shortens(&b[0], &a[0]))
}

/// One word of a longer name, spelt as it sounds: "Hagia Sofia", "Macchu Picchu".
pub fn is_respelt(asked: &Asked, meant: &[Token], said: &[Token]) -> bool {
    let differing: Vec<_> = meant.iter().zip(said).filter(|(a, b)| !a.equals(b)).collect();
    let [(own, word)] = differing[..] else { return false };
    meant.len() > 1
        && meant.len() == said.len()
        && own.is_capitalised
        && !own.is_numeral()
        && own.text.len() >= SHORTEST_RESPELT_WORD
        && !asked.mentions(word)
        && sound_alike(&own.text, &word.text)
}

/// A model before its maker: "747 Boeing", "Model T Ford".
pub fn is_turned(meant: &[Token], said: &[Token]) -> bool {
    let ([maker, model @ ..], [said_model @ .., said_maker]) = (meant, said) else { return false };
    let is_part_of_a_name = |word: &Token| (word.is_capitalised || word.is_number()) && !word.starts_item();
    meant.iter().all(is_part_of_a_name)
        && !maker.is_numeral()
        && !maker.is_letter()
        && model.last().is_some_and(|last| last.is_letter() || last.is_number())
        && maker.equals(said_maker)
        && equal(model, said_model)
}

/// "Chad" for "Republic of Chad", and the reverse.
pub fn is_same_state(asked: &Asked, meant: &[Token], said: &[Token]) -> bool {
    let is_short_for = |short: &[Token], formal: &[Token]| {
        let qualifiers = formal.iter().take_while(|word| word.is_in(STATE_QUALIFIERS)).count();
        let [state, of, name @ ..] = &formal[qualifiers..] else { return false };
        let is_usual = formal[0].text == "peoples" && name.first().is_some_and(|name| name.text == "china");
        let is_a_country = state.text == "republic" || regions::is_region(name) || asked.says(Words("country nation"));
        state.is_in(STATES)
            && of.text == "of"
            && is_a_country
            && asked.finds_alike(name, short)
            && (is_usual || !name.iter().any(|word| word.is_in(DIVIDED)))
    };
    let keeps_the_form = asked.says(Words("full official officially formal"));
    !asked.asks_for_any(TITLED_THINGS) && (is_short_for(meant, said) || (!keeps_the_form && is_short_for(said, meant)))
}
