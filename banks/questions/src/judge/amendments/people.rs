//! More ways to name a person, and one fewer.

use super::{
    lexicon::{CALLINGS, HONORIFICS, SHARED_TITLES, SURNAMES_TOO},
    variants,
};
use crate::judge::{
    asked::Asked,
    lexicon::{KNOWN_BY_FIRST, NAME_PARTICLES, PEOPLE, TITLES, Words},
    names,
    phrase::Phrase,
    tokens::{Token, equal},
};

const MAX_ADDED_NAMES: usize = 3;
/// Without a given name, shorter surnames that sound alike are too often different people's.
const SHORTEST_RESPELT_SURNAME: usize = 7;

/// Whether the question names a calling, or else the answer opens with a given name. So does "Stanley Cup", so that
/// alone does not make a surname enough.
pub fn is_asked_for(asked: &Asked, answer: &Phrase, said: &Phrase) -> bool {
    let is_a_name =
        || matches!(&answer.tokens[..], [first, _, ..] if first.is_capitalised && variants::is_known(&first.text));
    match asked.wants_a_thing() {
        true => asked.asks_for_any(Words("star champion")),
        false if [PEOPLE, CALLINGS, TITLES, HONORIFICS].into_iter().any(|words| asked.describes_any(words)) => true,
        false => said.tokens.len() > 1 && !asked.wants_a_place() && !asked.says(Words("what")) && is_a_name(),
    }
}

/// "Khan" for "Genghis Khan", and "Dr" for "Dr King".
pub fn is_bare_title(asked: &Asked, meant: &[Token], said: &[Token]) -> bool {
    let [word] = names::without_titles(said) else { return false };
    let is_surname = matches!(names::without_titles(meant), [.., _, last] if last.is_in(SHARED_TITLES));
    let opens_the_name = matches!(meant, [first, .., last] if first.equals(word) && !last.equals(word));
    (is_surname && word.is_in(SHARED_TITLES))
        || (opens_the_name && (word.is_in(TITLES) || word.is_in(HONORIFICS)) && asked.wants_a_person())
}

/// `said` with each name that is another spelling of the answer's spelt as the answer has it, if there is any.
pub fn respelt(asked: &Asked, answer: &Phrase, said: &Phrase) -> Option<Phrase> {
    let (given, surname) = names::of_person(asked, answer)?;
    let mut words = said.written.clone();
    let has_given_name = words.iter().any(|word| given.iter().any(|own| !own.is_letter() && own.text == word.text));
    for word in words.iter_mut().filter(|word| !asked.mentions(word)) {
        let is_surname = |own: &&Token| match has_given_name {
            true => variants::are_one_surname(&own.text, &word.text),
            false => own.text.len() >= SHORTEST_RESPELT_SURNAME && variants::sound_alike(&own.text, &word.text),
        };
        let is_given_name = |own: &&Token| variants::are_one(&own.text, &word.text);
        if !answer.tokens.iter().any(|own| own.text == word.text)
            && let Some(own) = surname.iter().find(is_surname).or_else(|| given.iter().copied().find(is_given_name))
        {
            word.text.clone_from(&own.text);
        }
    }
    (!equal(&words, &said.written)).then(|| Phrase::of(words))
}

/// Given names before the whole answer: "Dmitri Mendeleev" for "Mendeleev", "Thomas Woodrow Wilson" for "Woodrow
/// Wilson". They cannot be checked, unless another answer has one before the same bare surname.
pub fn adds_given_names(asked: &Asked, answer: &Phrase, said: &[Token], accepted: &[Phrase]) -> bool {
    let (meant, said) = (names::without_titles(&answer.tokens), names::without_titles(said));
    let (added, name) = said.split_at(said.len().saturating_sub(meant.len()));
    if !(1..=MAX_ADDED_NAMES).contains(&added.len()) || !asked.finds_alike(meant, name) {
        return false;
    }
    let Some((given, surname)) = names::of_person(asked, answer) else { return false };
    let is_given_name = |word: &Token| variants::is_known(&word.text) && !asked.mentions(word);
    // Louis Napoleon is not Napoleon.
    let goes_by_first = KNOWN_BY_FIRST.split(',').any(|pair| Words(pair).position(&meant[0].text) == Some(0));
    let is_a_surname = !names::is_given_name(&surname[0]) || surname[0].is_in(SURNAMES_TOO);
    let is_open = !given.is_empty() || (is_a_surname && !names::has_full_name(accepted, surname));
    is_open
        && !goes_by_first
        && is_given_name(&added[0])
        && added.iter().all(|word| word.is_letter() || word.is_in(NAME_PARTICLES) || is_given_name(word))
        && !said.iter().skip(1).any(Token::starts_item)
}

/// The family name at the other end: "Kurosawa Akira", "Zedong Mao".
pub fn is_turned(asked: &Asked, answer: &Phrase, said: &[Token]) -> bool {
    let meant = &answer.tokens;
    let is_turned_at = |at: usize| equal(&[&meant[at..], &meant[..at]].concat(), said);
    // James Dean is not Dean James.
    let is_another_name = || said.iter().all(|word| variants::is_known(&word.text));
    meant.len() > 1
        && (is_turned_at(1) || is_turned_at(meant.len() - 1))
        && (asked.wants_a_person() || names::of_person(asked, answer).is_some())
        && !is_another_name()
}
