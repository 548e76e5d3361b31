//! The forms of a person's name.

use super::{
    asked::Asked,
    lexicon::{
        ALTERNATIVES, DISTINGUISHING, FUNCTION_WORDS, GIVEN_NAMES, KINDS, KNOWN_BY_FIRST, NAME_PARTICLES, NEGATIONS,
        NICKNAMES, NOT_PEOPLE, TELLING_MIDDLE_NAMES, TITLES, Words,
    },
    phrase::{Phrase, spelt_out},
    spelling::is_typo,
    tokens::Token,
};

struct Name<'a> {
    /// Given names and initials.
    given: Vec<&'a Token>,
    /// A double-barrelled surname has two words.
    surname: &'a [Token],
    /// "Junior" or "senior".
    generation: Option<&'a str>,
}

impl<'a> Name<'a> {
    fn parse(words: &'a [Token]) -> Option<Self> {
        let (words, generation) = match without_titles(words) {
            [name @ .., last] if last.is_in(Words("junior senior")) => (name, Some(last.text.as_str())),
            name => (name, None),
        };
        let is_name = |(at, word): (usize, &Token)| {
            let is_initial = word.is_letter() && at + 1 < words.len();
            let is_other =
                word.is_numeral() || word.is_in(NEGATIONS) || (word.is_in(FUNCTION_WORDS) && word.text != "will");
            (at == 0 || !word.starts_item()) && (is_initial || !is_other)
        };
        if words.is_empty() || words.len() > 5 || !words.iter().enumerate().all(is_name) {
            return None;
        }
        let (given, surname) = words.split_at(words.iter().rposition(|word| word.after != Some('-')).unwrap_or(0));
        Some(Self { given: given.iter().filter(|word| !word.is_in(NAME_PARTICLES)).collect(), surname, generation })
    }

    fn has_surname_of(&self, meant: &Self) -> bool {
        let is_alike = |(a, b): (&Token, &Token)| a.text == b.text || is_typo(a, b);
        self.surname.len() == meant.surname.len() && meant.surname.iter().zip(self.surname).all(is_alike)
    }
}

/// The last word always stays: King is a surname too.
pub fn without_titles(words: &[Token]) -> &[Token] {
    &words[words.iter().take(words.len().saturating_sub(1)).take_while(|word| word.is_in(TITLES)).count()..]
}

pub fn is_given_name(word: &Token) -> bool {
    word.is_in(GIVEN_NAMES) || NICKNAMES.split(',').any(|forms| Words(forms).has(&word.text))
}

/// The same given name, its initial, or its short form.
fn is_same_given_name(a: &Token, b: &Token) -> bool {
    let is_initial = |short: &Token, long: &Token| short.is_letter() && long.text.starts_with(&short.text);
    let is_nickname = || NICKNAMES.split(',').map(Words).any(|forms| forms.has(&a.text) && forms.has(&b.text));
    a.text == b.text || is_initial(a, b) || is_initial(b, a) || is_typo(a, b) || is_nickname()
}

/// The first names agree, and so do such middle names as both have.
fn given_names_agree(a: &Name, b: &Name) -> bool {
    let (fewer, more) = if a.given.len() <= b.given.len() { (&a.given, &b.given) } else { (&b.given, &a.given) };
    let ([first, middles @ ..], [other_first, other_middles @ ..]) = (&fewer[..], &more[..]) else { return false };
    let mut unmatched = other_middles.iter();
    let is_telling = |middle: &&Token| {
        let tells = |(name, surname): &(&str, &str)| name.starts_with(&middle.text) && a.surname[0].text == *surname;
        TELLING_MIDDLE_NAMES.iter().any(tells)
    };
    is_same_given_name(first, other_first)
        && middles.iter().all(|middle| unmatched.any(|other| is_same_given_name(middle, other)))
        && middles.iter().any(is_telling) == other_middles.iter().any(is_telling)
}

/// Whether the answer is a person's name, as far as its shape and the question show.
fn is_person(asked: &Asked, answer: &Phrase, name: &Name) -> bool {
    let words = || name.given.iter().copied().chain(name.surname);
    let is_cased_as_a_name = words().all(|word| word.is_capitalised) || words().all(|word| !word.is_capitalised);
    let names_a_thing = name.surname.iter().any(|word| word.is_in(NOT_PEOPLE) || word.is_in(KINDS))
        || name
            .given
            .first()
            .is_some_and(|word| word.is_in(DISTINGUISHING) || word.is_in(KINDS) || word.is_in(Words("los las san")));
    let has_given_name = name.given.first().is_some_and(|word| is_given_name(word));
    let is_expected = match has_given_name {
        true => !asked.wants_a_thing(),
        false => asked.wants_a_person() && (name.surname[0].is_capitalised || name.given.len() <= 1),
    };
    !answer.has_article && is_cased_as_a_name && !names_a_thing && is_expected
}

/// Whether `said` names the person that `answer` does.
pub fn agree(asked: &Asked, answer: &Phrase, said: &[Token], accepted: &[Phrase]) -> bool {
    if !asked.wants_a_thing()
        && !asked.says(Words("full"))
        && (goes_by(&answer.tokens, said) || goes_by(said, &answer.tokens))
    {
        return true;
    }
    let (Some(meant), Some(name)) = (Name::parse(&answer.tokens), Name::parse(said)) else { return false };
    let generations_differ = meant.generation.zip(name.generation).is_some_and(|(a, b)| a != b);
    if !is_person(asked, answer, &meant) || generations_differ {
        return false;
    }
    let wants_every_name = asked.says(Words("full middle"));
    match (&meant.given[..], &name.given[..], name.surname) {
        // "Vangogh".
        _ if (1..answer.tokens.len()).any(|at| {
            answer.tokens[at].is_in(NAME_PARTICLES) && spelt_out(&answer.tokens[at..]).eq(spelt_out(said))
        }) =>
        {
            !wants_every_name
        }
        // "Lloyd Jones" for "Max Lloyd-Jones", and "Garcia Marquez" for "Gabriel Garcia Marquez".
        _ if said.len() > 1 && is_tail(said, &answer.tokens) && !is_given_name(&said[0]) => !wants_every_name,
        _ if !name.has_surname_of(&meant) => false,
        (_, [], _) => {
            !wants_every_name && (asked.says(ALTERNATIVES) || !name.surname.iter().all(|word| asked.mentions(word)))
        }
        // The bank has a surname alone, so a given name cannot be checked unless another answer has one.
        ([], given, _) => {
            let is_plausible = |word: &&Token| (word.is_letter() || is_given_name(word)) && !asked.mentions(word);
            given.iter().all(is_plausible)
                && !is_given_name(&meant.surname[0])
                && !has_full_name(accepted, meant.surname)
        }
        _ => given_names_agree(&meant, &name) && (!wants_every_name || name.given.len() >= meant.given.len()),
    }
}

/// Whether one of the answers has a given name before this surname.
pub fn has_full_name(accepted: &[Phrase], surname: &[Token]) -> bool {
    let meant = Name { given: Vec::new(), surname, generation: None };
    let mut names = accepted.iter().filter_map(|other| Name::parse(&other.tokens));
    names.any(|other| !other.given.is_empty() && other.has_surname_of(&meant))
}

/// The given names and the surname of an answer that is a person's name.
pub fn of_person<'a>(asked: &Asked, answer: &'a Phrase) -> Option<(Vec<&'a Token>, &'a [Token])> {
    Name::parse(&answer.tokens).filter(|name| is_person(asked, answer, name)).map(|name| (name.given, name.surname))
}

/// "Napoleon" for "Napoleon Bonaparte".
fn goes_by(full: &[Token], short: &[Token]) -> bool {
    let ([first, middle @ .., last], [word]) = (without_titles(full), without_titles(short)) else { return false };
    let is_listed = || KNOWN_BY_FIRST.split(',').any(|pair| pair.split_once(' ') == Some((&first.text, &last.text)));
    let is_one_name =
        middle.iter().all(|word| word.is_in(NAME_PARTICLES) || last.after == Some('-')) && !last.starts_item();
    (first.equals(word) || is_typo(first, word)) && is_one_name && is_listed()
}

fn is_tail(part: &[Token], whole: &[Token]) -> bool {
    whole.len() > part.len() && super::tokens::equal(part, &whole[whole.len() - part.len()..])
}

/// Whether `said` is the initials of a name of three or more words, in capitals: JFK, NATO.
pub fn are_initials(answer: &[Token], said: &[Token]) -> bool {
    let [initials] = said else { return false };
    let named = answer.iter().filter(|word| word.is_capitalised || !word.is_in(FUNCTION_WORDS));
    initials.is_upper_case
        && initials.text.len() >= 3
        && named.clone().all(|word| word.is_capitalised)
        && named.filter_map(|word| word.text.chars().next()).eq(initials.text.chars())
}
