//! What a header or a field name means, word by word.

use std::{collections::HashSet, sync::LazyLock};

use parlour_tables::listed;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::Role;
use crate::{
    answer_key::{Key, Scheme},
    text::letter_index,
};

const QUESTION: &str = "question questions q prompt stem clue query frage fragen pregunta vraag domanda pergunta";
const MAYBE_QUESTION: &str = "text statement problem input front term title item";
const ANSWER: &str = "answer answers ans response responses antwort antworten respuesta respuestas reponse reponses \
                      antwoord risposta resposta";
const MAYBE_ANSWER: &str = "target label output back definition";
const RIGHT: &str = "correct right true solution key gold golden truth cop richtig richtige losung correcta correcte \
                     bonne juiste corretta correta";
const WRONG: &str = "incorrect wrong false distractor distractors distracter distracters decoy decoys foil foils fake \
                     falsch falsche incorrecta incorrectas mauvaise";
const ALIAS: &str = "alias aliases synonym synonyms accept accepted acceptable also alternate alternates alt variants";
const CHOICE: &str = "choice choices option options opt op alternative alternatives candidates possible scores \
                      optionen opcion opciones choix";
const CATEGORY: &str = "category categories kategorie categoria categorie";
const MAYBE_CATEGORY: &str = "subject topic theme cat genre section deck round thema tema";
const POSITION: &str = "index idx number num no position pos id";
/// Words that make a column a fact about the question: "Question ID", "Answer explanation".
const ABOUT: &str = "id no nr num number index type kind format image img picture url link audio video explanation \
                     feedback rationale reason comment note notes hint time points count total source length rate \
                     percent date author difficulty your user student";

/// One reading of a name. Other names in the same header may overrule it.
#[derive(Clone, Copy, Debug)]
pub struct Meaning {
    pub role: Role,
    /// Of several names for one role, the lowest rank wins.
    pub rank: usize,
    /// Its place in a series such as "Option A", "Option B".
    pub place: Option<usize>,
    /// Whether one cell may hold a list.
    pub is_plural: bool,
}

/// Lowercase words without accents: `correctAnswer_1` has three.
pub fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for c in name.nfkd().filter(|c| !is_combining_mark(*c)) {
        let starts_word = !previous.is_alphanumeric()
            || previous.is_numeric() != c.is_numeric()
            || (previous.is_lowercase() && c.is_uppercase());
        match words.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(word) if !starts_word => word.extend(c.to_lowercase()),
            _ => words.push(c.to_lowercase().collect()),
        }
        previous = c;
    }
    words
}

/// `correctanswer` and `OPTIONA` have no case to split them by.
fn split_joined(word: String) -> Vec<String> {
    static KNOWN: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let lists = [QUESTION, ANSWER, RIGHT, WRONG, ALIAS, CHOICE, CATEGORY, MAYBE_CATEGORY, ABOUT, "text letter"];
        lists.into_iter().flat_map(|list| list.split(' ')).filter(|word| word.len() > 1).collect()
    });
    let is_known = |word: &str| KNOWN.contains(word);
    if word.len() > 24 || is_known(&word) {
        return vec![word];
    }
    let mut halves = (2..word.len()).filter_map(|at| word.split_at_checked(at));
    let found =
        halves.find(|(head, tail)| is_known(head) && (is_known(tail) || matches!(tail.as_bytes(), [b'a'..=b'f'])));
    found.map_or_else(|| vec![word.clone()], |(head, tail)| vec![head.into(), tail.into()])
}

pub fn meaning(name: &str) -> Option<Meaning> {
    // A sentence with a question mark is a question, not the name of a field.
    if name.len() > 120 || (name.trim_end().ends_with('?') && name.trim().contains(' ')) {
        return None;
    }
    // Templates explain themselves: "Question - max 120 characters", "Answer (A-D)". But "Option (A)" is a series.
    let cut = [" - ", "(", "[", "\n"].iter().filter_map(|mark| name.find(mark)).filter(|&at| at > 0).min();
    let is_explanation = |at: &usize| name[*at..].chars().filter(|c| c.is_alphanumeric()).count() > 1;
    let (name, explanation) = name.split_at(cut.filter(is_explanation).unwrap_or(name.len()));
    let mut words: Vec<String> = words(&name.replace("(s)", "")).into_iter().flat_map(split_joined).collect();
    if explanation.trim_matches([' ', '(', ')']).eq_ignore_ascii_case("correct") {
        words = vec!["correct".into()];
    }
    let place = words.last().and_then(|last| last.parse().ok().or_else(|| letter_index(last).map(|index| index + 1)));
    let has = |list: &str| words.iter().any(|word| listed(list, word));
    let is = |list: &str| words.len() == 1 && has(list);
    let is_plural = place.is_none() && words.iter().any(|word| word.ends_with('s') && word != "ans");
    let is_about_answers = has(ANSWER) || has(CHOICE);

    let (role, rank) = match () {
        () if words.len() > 4 || (name.trim_end().ends_with('#') && !has(RIGHT)) => return None,
        () if is("difficulty") => (Role::Difficulty, 0),
        () if is("verbatim") => (Role::Verbatim, 0),
        () if (has(RIGHT) || has(ANSWER)) && has("letter") => (Role::Answer(Key::Known(Scheme::Letter)), 1),
        () if (has(RIGHT) && has(POSITION)) || (has(ANSWER) && has(POSITION) && !has("id")) => {
            (Role::Answer(Key::Position), 1)
        }
        () if has(ABOUT) => return None,
        () if has(WRONG) && (is_about_answers || !has("false")) => (Role::Wrong, 0),
        () if has(ALIAS) || (has(ANSWER) && has("alternative alternatives other")) => (Role::Aliases, 0),
        () if has(RIGHT) && (is_about_answers || !has("true key")) => (Role::Answer(Key::Unknown), 0),
        // `isMultipleChoice` and `has_options` say what kind of question it is.
        () if has(CHOICE) && has("is has") => return None,
        () if has(CHOICE) || (has(ANSWER) && (place.is_some() || has("all"))) => (Role::Choices, 0),
        () if has(CATEGORY) => (Role::Category, 0),
        () if has(MAYBE_CATEGORY) => (Role::Category, 1),
        () if has(ANSWER) && !has(QUESTION) => (Role::Answer(Key::Unknown), if is_plural { 3 } else { 2 }),
        () if has(QUESTION) && !has(ANSWER) => (Role::Question, usize::from(has("title name"))),
        () if is("key") || is(MAYBE_ANSWER) => (Role::Answer(Key::Unknown), 4),
        () if is(MAYBE_QUESTION) => (Role::Question, 2 + usize::from(has("title item"))),
        () if words.len() == 1 && place.is_some() => (Role::Choices, 1),
        () => return None,
    };
    // Within a rank the plainest name wins: "category" over "macro category".
    Some(Meaning { role, rank: rank * RANK + words.len(), place, is_plural: is_plural || role == Role::Aliases })
}

/// The step from one rank to the next. A name has fewer words than this.
pub const RANK: usize = 10;
