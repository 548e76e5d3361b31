//! The shorter wordings that an answer holds: without its brackets, or without "it was".

use super::{
    asked::Asked,
    lexicon::{ALTERNATIVES, ARTICLES, COPULAS, FUNCTION_WORDS, NEGATIONS, PREPOSITIONS, Words},
    phrase::Phrase,
    tokens::{self, Token},
};

/// What people say before an answer, each as a run of words. Several may follow one another.
const PREFACES: &str = "i think,i believe,i guess,i would say,id say,ill say,i say,im sure,im pretty sure,\
    ill go with,my answer is,my guess is,the answer is,the correct answer is,final answer,answer,it is,it was,its,\
    it must be,it would be,it has to be,it might be,that is,that was,thats,that would be,this is,this was,he is,he was,\
    hes,she is,she was,shes,they are,they were,theyre,there are,there were,there is,there was,is it,was it,what is,\
    what are,what was,whats,who is,who are,who was,that,called,known as,probably,maybe,perhaps,\
    surely,definitely,um,uh,well,oh";
const AFTERWORDS: &str = "i think,i believe,i guess,of course,final answer,maybe,perhaps,probably";
/// No answer needs more, and each one costs a comparison.
const MAX_PREFACES: usize = 4;
pub const MAX_PARTS: usize = 8;

/// The text outside brackets, and what each pair holds. The brackets of `f(x)` are part of the word.
fn split_brackets(text: &str) -> (String, Vec<&str>) {
    let (mut outside, mut inside, mut rest) = (String::new(), Vec::new(), text);
    while let Some((before, opened)) = rest.split_once(['(', '['])
        && let Some((held, after)) = opened.split_once([')', ']'])
    {
        outside.push_str(before);
        if before.ends_with(|c: char| !c.is_whitespace()) && held != "s" {
            outside.extend([" ", held, " "]);
        } else {
            inside.push(held);
        }
        rest = after;
    }
    (outside + rest, inside)
}

/// Every wording that a bank's answer accepts.
pub fn of_answer(answer: &str) -> Vec<Phrase> {
    let mut wordings = vec![Phrase::new(answer)];
    let (outside, inside) = split_brackets(answer);
    if inside.is_empty() {
        return wordings;
    }
    let main = Phrase::new(&outside);
    for held in inside.into_iter().take(MAX_PARTS) {
        let words = tokens::split(held);
        let initial = |words: &[Token]| words.first().and_then(|word| word.text.chars().next());
        // Brackets mostly qualify, as in "Mercury (planet)". They hold another answer when they say so, or abbreviate.
        match &words[..] {
            [mark, other @ ..] if mark.is_in(Words("or aka accept also")) => wordings.push(Phrase::of(other.to_vec())),
            [short]
                if short.is_capitalised
                    && (short.is_upper_case || short.text.len() <= 2)
                    && initial(&words) == initial(&main.written) =>
            {
                wordings.push(Phrase::of(words));
            }
            _ => {}
        }
    }
    wordings.push(main);
    wordings.retain(|wording| !wording.tokens.is_empty());
    wordings
}

/// The parts of "Lennon and McCartney" or of "Samuel Clemens (Mark Twain)".
pub fn parts(given: &str) -> Vec<Phrase> {
    let (outside, inside) = split_brackets(given);
    let texts: Vec<&str> = outside.split(" and ").chain(inside).collect();
    if (2..=MAX_PARTS).contains(&texts.len()) { texts.into_iter().map(Phrase::new).collect() } else { Vec::new() }
}

/// How many of the `words` the longest of the comma-separated `runs` takes, leaving at least one.
fn longest_run(runs: &str, words: &[Token], at_end: bool) -> Option<usize> {
    let fitting = runs.split(',').filter_map(|run| {
        let length = run.split(' ').count();
        let spare = words.len().checked_sub(length).filter(|&spare| spare > 0)?;
        run.split(' ').zip(&words[if at_end { spare } else { 0 }..]).all(|(a, b)| a == b.text).then_some(length)
    });
    fitting.max()
}

/// What is left of `given` as each layer of a sentence around the answer is taken off. An answer may itself open like
/// a preface ("It Was a Very Good Year"), so every stage is kept.
pub fn without_preface(given: &str, asked: &Asked) -> Vec<Phrase> {
    let words = tokens::split(given);
    let (mut rest, mut stages) = (&words[..], Vec::new());
    for _ in 0..MAX_PREFACES {
        rest = if let Some(length) = longest_run(PREFACES, rest, false) {
            &rest[length..]
        } else if let Some(length) = longest_run(AFTERWORDS, rest, true) {
            &rest[..rest.len() - length]
        } else if let Some(answer) = without_echo(rest, asked) {
            answer
        } else {
            break;
        };
        stages.push(Phrase::of(rest.to_vec()));
    }
    stages
}

/// The answer within a sentence whose other words repeat the question: "the capital of Peru is Lima", "Lima is the
/// capital", "it ended in 1945".
fn without_echo<'a>(words: &'a [Token], asked: &Asked) -> Option<&'a [Token]> {
    let repeats = |word: &Token| {
        let is_free = word.is_in(ARTICLES) || (word.is_in(FUNCTION_WORDS) && word.text != "and");
        (is_free || asked.has_written(word) || asked.has_verb_like(word))
            && !word.is_in(NEGATIONS)
            && !word.is_in(ALTERNATIVES)
            && !word.starts_item()
    };
    let is_echo = |words: &[Token]| words.iter().any(|word| !word.is_in(ARTICLES)) && words.iter().all(repeats);
    // A question that offers alternatives holds wrong answers too, and they are no echo.
    if asked.says(ALTERNATIVES) {
        return None;
    }
    let is_link = |at: &usize| {
        let word = &words[*at];
        word.is_in(COPULAS) || asked.is_verb(word) || (word.is_in(PREPOSITIONS) && asked.has_verb_like(&words[at - 1]))
    };
    let mut links = (1..words.len().saturating_sub(1)).filter(is_link);
    if let Some(link) = links.clone().rfind(|&link| is_echo(&words[..link])) {
        return Some(&words[link + 1..]);
    }
    links.next().filter(|&link| is_echo(&words[link..])).map(|link| &words[..link])
}
