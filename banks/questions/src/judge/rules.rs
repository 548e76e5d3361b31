//! The rules that accept an answer which is not word for word the bank's, and the reasons for refusing one.

use super::{
    asked::Asked,
    dates,
    lexicon::{
        ALTERNATIVES, APPROXIMATIONS, DISTINGUISHING, FUNCTION_WORDS, KINDS, NEGATIONS, PEOPLE, PREPOSITIONS, TITLES,
        Words,
    },
    names,
    phrase::{Phrase, spelt_out},
    places, quantities, regions,
    spelling::{is_same_word, is_typo},
    tokens::{Token, equal},
    verdict::Reason,
};

/// The rule by which `said` is `answer`, if there is one. `accepted` holds every answer to the question.
pub fn accept(asked: &Asked, answer: &Phrase, said: &Phrase, accepted: &[Phrase]) -> Option<Reason> {
    if answer.has_same_words(said) {
        return Some(Reason::SameWords);
    }
    if asked.wants_exact_words() && !answer.tokens.iter().any(|word| word.is_number() && !asked.has_written(word)) {
        return None;
    }
    if equal(&answer.tokens, &said.tokens) || spelt_out(&answer.tokens).eq(spelt_out(&said.tokens)) {
        return Some(Reason::SameMeaning);
    }
    if adds(NEGATIONS, &answer.tokens, &said.tokens) || adds(ALTERNATIVES, &answer.tokens, &said.tokens) {
        return None;
    }
    // The "On" of "On the Road" is part of the answer.
    let is_title = answer.tokens.iter().take(2).all(|word| word.is_capitalised) && !asked.says(Words("where when how"));
    let meant = if is_title { &answer.tokens[..] } else { without_lead(&answer.tokens) };
    let words = without_lead(&said.tokens);
    match () {
        () if equal(meant, words) => Some(Reason::Implied),
        () if dates::agree(asked, meant, words, accepted) => Some(Reason::Date),
        () if asked.finds_alike(meant, words) => Some(Reason::Typo),
        () if names::agree(asked, answer, words, accepted) => Some(Reason::Name),
        () if names::are_initials(meant, words) && !asked.says(Words("stand stands full")) => Some(Reason::Name),
        () if quantities::agree(asked, meant, words) || differs_by_implied_words(asked, meant, words) => {
            Some(Reason::Implied)
        }
        () if places::agree(asked, meant, words) || is_described(asked, answer, words) => Some(Reason::Implied),
        () if asked.wants_a_person() && is_described(asked, answer, names::without_titles(words)) => {
            Some(Reason::Implied)
        }
        () if is_introduced(asked, meant, words) || adds_origin(asked, meant, words, accepted) => Some(Reason::Implied),
        () if is_reordered(asked, meant, words) => Some(Reason::Reordered),
        () => None,
    }
}

/// Why nothing accepted `said`.
pub fn refusal(asked: &Asked, said: &Phrase, accepted: &[Phrase]) -> Reason {
    let is_new = |word: &Token| !accepted.iter().flat_map(|answer| &answer.tokens).any(|own| own.equals(word));
    let new_words = || said.tokens.iter().filter(|word| is_new(word));
    let is_list = said.tokens.iter().skip(1).any(|word| word.starts_item() || word.text == "and");
    let has_number = accepted.iter().any(|answer| answer.tokens.iter().any(Token::is_numeral));
    let holds_answer =
        accepted.iter().any(|answer| answer.tokens.iter().all(|own| said.tokens.iter().any(|word| word.equals(own))));
    match () {
        () if new_words().any(|word| word.is_in(NEGATIONS)) => Reason::Negation,
        () if new_words().any(|word| word.is_in(ALTERNATIVES)) || (is_list && holds_answer) => Reason::SeveralGuesses,
        () if asked.quotes(said) => Reason::FromQuestion,
        () if has_number && new_words().any(Token::is_numeral) => Reason::WrongNumber,
        () => Reason::Different,
    }
}

/// Whether `said` has more of these words than `answer`.
pub fn adds(words: Words, answer: &[Token], said: &[Token]) -> bool {
    let count = |tokens: &[Token]| tokens.iter().filter(|token| token.is_in(words)).count();
    count(said) > count(answer)
}

/// Without the "in" of "in Paris" and the "about" of "about 40".
pub fn without_lead(mut words: &[Token]) -> &[Token] {
    while let [first, next, ..] = words
        && (first.is_in(PREPOSITIONS)
            || (first.is_in(APPROXIMATIONS) && next.is_number() && next.after.is_some_and(|mark| mark != '-')))
    {
        words = &words[1..];
    }
    words
}

/// "Everest" for "Mount Everest", "the Nile river" for "Nile", and "Pacific" when an ocean was asked for.
fn differs_by_implied_words(asked: &Asked, meant: &[Token], said: &[Token]) -> bool {
    let is_in =
        |word: &Token, words: &[Token]| words.iter().any(|other| is_same_word(word, other) || is_typo(word, other));
    let may_be_implied = |word: &Token| {
        !word.is_numeral()
            && !word.is_letter()
            && ![DISTINGUISHING, NEGATIONS, ALTERNATIVES, Words("and")].iter().any(|words| word.is_in(*words))
    };
    let is_title = |words: &[Token], at: usize| {
        words[..=at].iter().all(|word| word.is_in(TITLES)) && (asked.wants_a_person() || asked.mentions(&words[at]))
    };
    let may_be_left_out = |at: usize| {
        let word = &meant[at];
        word.text == "of"
            || word.is_in(KINDS)
            || is_title(meant, at)
            || (asked.mentions(word) && !asked.says(ALTERNATIVES))
    };
    let may_be_added = |at: usize| {
        let word = &said[at];
        let is_mountain = word.text == "mount" && asked.says(Words("mountain peak volcano summit"));
        let is_kind = (word.is_in(KINDS) && asked.mentions(word)) || word.is_in(Words("rms hms uss"));
        let is_role = at == 0 && word.is_in(PEOPLE) && !word.is_in(FUNCTION_WORDS) && asked.wants_a_person();
        let is_plain = !word.starts_item() && !asked.says(ALTERNATIVES);
        is_plain
            && (word.text == "of" || is_mountain || is_kind || is_role || is_title(said, at) || asked.asks_for(word))
    };
    let split = |words: &[Token], others: &[Token], is_implied: &dyn Fn(usize) -> bool| -> (Vec<Token>, Vec<Token>) {
        let (mut kept, mut implied) = (Vec::new(), Vec::new());
        for (at, word) in words.iter().enumerate() {
            let is_implied = !is_in(word, others) && may_be_implied(word) && is_implied(at);
            if is_implied { &mut implied } else { &mut kept }.push(word.clone());
        }
        (kept, implied)
    };
    let ((core, left_out), (said_core, added)) =
        (split(meant, said, &may_be_left_out), split(said, meant, &may_be_added));
    // Lake Victoria is not Queen Victoria.
    let is_exchange = [&left_out, &added].iter().all(|words| words.iter().any(|word| word.text != "of"));
    let says_something =
        core.iter().any(|word| !asked.mentions(word) && !word.is_in(FUNCTION_WORDS) && !word.is_in(KINDS));
    let is_a_list = said.iter().skip(1).any(Token::starts_item) && !meant.iter().any(Token::starts_item);
    !is_exchange && says_something && !is_a_list && asked.finds_alike(&core, &said_core)
}

/// A name without the words that describe it: "stage designer Tom Piper", "Lake Erie to the west".
fn is_described(asked: &Asked, answer: &Phrase, said: &[Token]) -> bool {
    let words = &answer.tokens;
    let Some(at) = words.windows(said.len().max(1)).position(|name| equal(name, said)) else { return false };
    let (before, name, after) = (&words[..at], &words[at..at + said.len()], &words[at + said.len()..]);

    // The capital of a lone first word may only open the sentence.
    let is_proper = name.iter().all(|word| word.is_capitalised) && (name.len() > 1 || at > 0 || name[0].is_upper_case);
    let is_plain =
        |word: &Token| !word.is_capitalised && !word.is_number() && !word.is_in(NEGATIONS) && word.text != "and";
    let is_aside = match after {
        [] => true,
        [noun] => {
            answer.has_article
                && is_plain(noun)
                && !asked.wants_a_person()
                && !name.iter().any(|word| word.text.ends_with('s'))
        }
        [of, ..] if of.text == "of" => asked.wants_a_person() && name.len() > 1 && names::is_given_name(&name[0]),
        [within, town @ ..] if within.text == "in" && town.iter().all(|word| word.is_capitalised) => {
            asked.wants_a_place()
        }
        [first, ..] => first.is_in(PREPOSITIONS) && after.iter().all(is_plain),
    };
    is_proper && is_aside && before.last().is_none_or(is_role)
}

fn is_role(word: &Token) -> bool {
    let names_one = word.is_in(PEOPLE) || word.is_in(Words("band group designer producer character"));
    names_one && !word.is_capitalised && !word.is_in(FUNCTION_WORDS)
}

/// The whole name, after a few words on who that is: "the Polish chemist Marie Curie".
fn is_introduced(asked: &Asked, meant: &[Token], said: &[Token]) -> bool {
    let (before, name) = said.split_at(said.len().saturating_sub(meant.len()));
    let describes = |word: &Token| !word.is_numeral() && !word.is_in(FUNCTION_WORDS) && !names::is_given_name(word);
    asked.wants_a_person()
        && equal(name, meant)
        && before.len() <= 3
        && before.iter().all(describes)
        && before.last().is_none_or(is_role)
        && !said.iter().any(Token::starts_item)
}

/// The whole name, and then a country: "Marie Curie of Poland", "King Henry VIII of England", "Henry VIII, King of
/// England". Henry IV of France is not Henry IV of England, so the question and the other answers may rule one out.
fn adds_origin(asked: &Asked, meant: &[Token], said: &[Token], accepted: &[Phrase]) -> bool {
    fn split(words: &[Token]) -> Option<(&[Token], &[Token])> {
        let of = words.iter().rposition(|word| word.text == "of")?;
        Some((&words[..of], &words[of + 1..])).filter(|(_, country)| regions::is_region(country))
    }
    let Some((name, country)) = split(said) else { return false };
    let name = match name {
        [name @ .., title] if title.after == Some(',') && title.is_in(TITLES) => name,
        name => name,
    };
    let origins = || accepted.iter().filter_map(|answer| Some(split(&answer.tokens)?.1));
    let is_ruled_out = (origins().next().is_some() && !origins().any(|origin| equal(origin, country)))
        || (meant.iter().any(Token::is_numeral) && asked.rules_out(country));
    let is_titled = || equal(names::without_titles(meant), names::without_titles(name));
    asked.wants_a_person()
        && meant.len() > 1
        && name.len() > 1
        && !is_ruled_out
        && (is_introduced(asked, meant, name) || (is_titled() && differs_by_implied_words(asked, meant, name)))
}

/// The items of a list in any order, "Lincoln, Abraham", and "vehicle speed" for "speed of a vehicle".
fn is_reordered(asked: &Asked, meant: &[Token], said: &[Token]) -> bool {
    fn items(words: &[Token]) -> Vec<&[Token]> {
        let between_ands = words.split(|word| word.text == "and");
        between_ands.flat_map(|run| run.chunk_by(|_, next| !next.starts_item())).collect()
    }
    let is_turned = |long: &[Token], short: &[Token]| match long
        .iter()
        .position(|word| word.text == "of" || word.after == Some(','))
    {
        Some(at) => {
            let tail = &long[at + usize::from(long[at].text == "of")..];
            // Washington University is not the University of Washington.
            let is_a_name =
                long[at].text == "of" && long.iter().any(|word| word.is_capitalised) && asked.wants_a_thing();
            !is_a_name
                && !long.iter().any(Token::is_number)
                && items(short).len() == 1
                && equal(&[tail, &long[..at]].concat(), short)
        }
        None => false,
    };
    if asked.says(Words("order sequence respectively score coordinates")) {
        return false;
    }
    let (wanted, mut offered) = (items(meant), items(said));
    // Semicolons part the answers to several blanks, and a list with a repeat is a sequence.
    let is_sequence = meant.iter().any(|word| word.after == Some(';'))
        || (1..wanted.len()).any(|at| wanted[..at].iter().any(|item| equal(item, wanted[at])));
    let is_list = !is_sequence
        && wanted.len() > 1
        && wanted.len() == offered.len()
        && !meant.iter().any(|word| word.after == Some('/') && word.is_number());
    let mut take = |item: &&[Token]| {
        offered.iter().position(|other| asked.finds_alike(item, other)).map(|at| offered.swap_remove(at)).is_some()
    };
    let without_and: Vec<Token> = meant.iter().filter(|word| word.text != "and").cloned().collect();
    (is_list && wanted.iter().all(&mut take))
        || equal(&without_and, said)
        || is_turned(meant, said)
        || is_turned(said, meant)
}
