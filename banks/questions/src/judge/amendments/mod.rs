//! What the second edition adds to the rules: the notation of answer keys, and more ways to say a name.

mod additions;
mod key;
mod lexicon;
mod notation;
mod people;
mod things;
mod variants;

pub use key::Key;

use super::{
    asked::Asked,
    lexicon::{ALTERNATIVES, NEGATIONS},
    phrase::Phrase,
    rules,
    verdict::Reason,
};

/// As [`rules::accept`], with the amendments.
pub fn accept(asked: &Asked, answer: &Phrase, said: &Phrase, accepted: &[Phrase]) -> Option<Reason> {
    accept_as_asked(asked, answer, said, accepted).or_else(|| {
        let is_overlooked = !asked.wants_a_person() && people::is_asked_for(asked, answer, said);
        is_overlooked.then(|| accept_as_asked(&asked.about_a_person(), answer, said, accepted))?
    })
}

fn accept_as_asked(asked: &Asked, answer: &Phrase, said: &Phrase, accepted: &[Phrase]) -> Option<Reason> {
    let words = rules::without_lead(&said.tokens);
    if people::is_bare_title(asked, &answer.tokens, words) {
        return None;
    }
    let unamended = |said: &Phrase| rules::accept(asked, answer, said, accepted);
    if let Some(reason) = unamended(said) {
        return Some(reason);
    }
    let adds = |kind| rules::adds(kind, &answer.tokens, words);
    match () {
        () if asked.wants_exact_words() || adds(NEGATIONS) || adds(ALTERNATIVES) => None,
        () if things::is_abbreviated(asked, &answer.tokens, words) => Some(Reason::SameMeaning),
        () if things::is_respelt(asked, &answer.tokens, words) => Some(Reason::Typo),
        () if people::respelt(asked, answer, said).is_some_and(|said| unamended(&said).is_some()) => Some(Reason::Name),
        () if people::adds_given_names(asked, answer, words, accepted) => Some(Reason::Name),
        () if people::is_turned(asked, answer, words) || things::is_turned(&answer.tokens, words) => {
            Some(Reason::Reordered)
        }
        () if things::is_same_state(asked, &answer.tokens, words) => Some(Reason::Implied),
        () if additions::is_qualified(asked, &answer.tokens, words, accepted) => Some(Reason::Implied),
        () => None,
    }
}
