//! How quiz writers mark up an answer: tags, "What is X?", alternatives, and instructions to the host.

use super::lexicon::{FIXED_PAIRS, SEVERAL, TITLED_THINGS};
use crate::judge::{
    asked::Asked,
    lexicon::{COPULAS, DISTINGUISHING, FUNCTION_WORDS, NEGATIONS, UNITS, Words},
    phrase::Phrase,
    tokens::Token,
};

const TAGS: Words = Words("a b big br cite div em font i mark p q small span strong sub sup u");
const ACCEPTING: &str = "also accepted,also acceptable,also accept,we also accept,accepted,acceptable,accept,\
    also allow,allow,also known as,a.k.a.,aka,or";
const ACCEPTED: &str = "is also acceptable,is also accepted,also acceptable,also accepted,is acceptable,is accepted,\
    acceptable,accepted";
const REFUSING: &str = "do not accept or prompt on,do not accept,don't accept,do not prompt on,prompt on,reject,not";
/// What an instruction may say before its examples, and after them.
const BEFORE_EXAMPLES: [&str; 2] = [" like ", " such as "];
const AFTER_EXAMPLES: [&str; 4] = [" before ", " until ", " by asking ", " in place of "];

const MAX_TERM_WORDS: usize = 3;
const SENTENCE_WORDS: Words = Words("more less fewer both other so else upon");

pub enum Instruction {
    Accept(String),
    Refuse(String),
    /// "(2 of)": so many of the answer's items are enough.
    AnyOf(usize),
}

/// False for nearly every plain answer, which is then spared the rest.
pub fn may_be_in(answer: &str) -> bool {
    answer.contains(['<', '(', '[', '/', ';', ':'])
        || answer.starts_with("Wh")
        || answer.starts_with("wh")
        || [" or ", " OR ", "ccept", " aka ", " a.k.a. "].iter().any(|word| answer.contains(word))
}

/// The text without the HTML tags that format it. Other angle brackets stay.
pub fn without_tags(text: &str) -> String {
    let mut pieces = text.split('<');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let name = |tag: &str| tag.trim_matches('/').split(' ').next().unwrap_or_default().to_ascii_lowercase();
        match piece.split_once('>').filter(|(tag, _)| TAGS.has(&name(tag))) {
            Some(("sup", rest)) if !rest.starts_with(['s', 't', 'r']) && !rest.starts_with("nd") => {
                plain.extend(["^", rest]);
            }
            Some((tag, rest)) => plain.extend([if Words("br p div").has(&name(tag)) { " " } else { "" }, rest]),
            None => plain.extend(["<", piece]),
        }
    }
    plain
}

/// What is underlined before any bracket, which in quiz bowl is the part that must be said.
pub fn underlined(answer: &str) -> Option<String> {
    let main = answer.split(['(', '[']).next()?;
    let runs: Vec<_> = main.split("<u>").skip(1).filter_map(|run| Some(run.split_once("</u>")?.0)).collect();
    (!runs.is_empty()).then(|| without_tags(&runs.join(" ")))
}

/// The answer itself, and the instructions in its brackets or after it.
pub fn split(text: &str) -> (String, Vec<Instruction>) {
    let (mut main, mut instructions) = (String::new(), Vec::new());
    let (mut depth, mut start) = (0_usize, 0);
    for (at, mark) in text.char_indices() {
        match (mark, depth) {
            ('(' | '[', 0) => {
                main.push_str(&text[start..at]);
                (depth, start) = (1, at);
            }
            (')' | ']', 1) => {
                let count = instructions.len();
                instructions.extend(clauses(&text[start + 1..at]).iter().filter_map(|clause| instruction(clause)));
                main.push_str(if instructions.len() == count { &text[start..=at] } else { "" });
                (depth, start) = (0, at + 1);
            }
            ('(' | '[', _) => depth += 1,
            (')' | ']', _) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    main.push_str(&text[start..]);
    if let Some((head, list)) = main.split_once(':')
        && let Some(count) = any_of(head)
    {
        instructions.push(Instruction::AnyOf(count));
        return (list.trim().to_owned(), instructions);
    }
    let mut kept = Vec::new();
    for clause in clauses(&main) {
        match instruction(&clause).filter(|_| !kept.is_empty()) {
            Some(found) => instructions.push(found),
            None => kept.push(clause),
        }
    }
    (kept.join(";").trim().to_owned(), instructions)
}

/// A semicolon parts clauses, and so does a comma or a dash before an instruction that cannot be part of an answer.
fn clauses(text: &str) -> Vec<String> {
    let mut text = text.replace(" aka ", "; aka ").replace(" a.k.a. ", "; aka ");
    for opening in ["accept", "also accept", "do not accept", "but not ", "prompt on", "reject "] {
        for mark in [", ", " - ", ". "] {
            text = text.replace(&format!("{mark}{opening}"), &format!("; {}", opening.trim_start_matches("but ")));
        }
    }
    text.split(';').map(str::to_owned).collect()
}

fn instruction(clause: &str) -> Option<Instruction> {
    let (clause, lower) = (clause.trim(), clause.trim().to_ascii_lowercase());
    let after = |openings: &str| {
        let rest = openings.split(',').find_map(|opening| lower.strip_prefix(opening)?.strip_prefix([' ', ':']))?;
        Some(clause[clause.len() - rest.len()..].to_owned())
    };
    let before = |endings: &str| {
        let rest = endings.split(',').find_map(|ending| lower.strip_suffix(ending)?.strip_suffix(' '))?;
        Some(clause[..rest.len()].to_owned())
    };
    (any_of(clause).map(Instruction::AnyOf))
        .or_else(|| after(REFUSING).or_else(|| before("is not accepted,not accepted")).map(Instruction::Refuse))
        .or_else(|| after(ACCEPTING).or_else(|| before(ACCEPTED)).map(Instruction::Accept))
}

/// "2 of", "any two of", "any one", "either".
fn any_of(text: &str) -> Option<usize> {
    let words = Phrase::new(text).tokens;
    let texts: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
    match texts.strip_prefix(&["accept"]).unwrap_or(&texts) {
        ["either" | "any"] | ["either" | "any", "of"] => Some(1),
        ["any", count] | ["any", count, "of" | "from"] | [count, "of"] => count.parse().ok().filter(|&count| count > 0),
        _ => None,
    }
}

/// The X of "What is X?". A title has capitals, as "What Is Love" does.
pub fn without_question<'a>(text: &'a str, asked: &Asked) -> &'a str {
    let mut words = text.splitn(3, ' ');
    match (words.next(), words.next(), words.next()) {
        (Some(opener), Some(verb), Some(rest))
            if Words("what who where when").has(&opener.to_lowercase())
                && COPULAS.has(verb)
                && !asked.asks_for_any(Words("question")) =>
        {
            rest.trim_end_matches('?')
        }
        _ => text,
    }
}

/// The answers that an instruction names.
pub fn offered(text: &str) -> impl Iterator<Item = &str> {
    let examples = BEFORE_EXAMPLES.iter().find_map(|words| text.split_once(words)).map_or(text, |(_, after)| after);
    let examples =
        AFTER_EXAMPLES.iter().find_map(|words| examples.split_once(words)).map_or(examples, |(kept, _)| kept);
    // Without an "or", a comma is that of "Austin, Texas".
    split_at(examples, if examples.contains(" or ") { &[" or ", ", "] } else { &[" / "] }).into_iter()
}

/// The items of a list.
pub fn items(text: &str) -> Vec<&str> {
    split_at(text, &[" or ", " and ", " & ", ", ", ";", "/"])
}

/// The alternatives in "sofa/couch" or "gold or copper", unless the whole is one answer, as "AC/DC", "miles/hour" and
/// "trick or treat" are.
pub fn alternatives<'a>(text: &'a str, asked: &Asked) -> Vec<&'a str> {
    let text = text.strip_prefix("either ").or(text.strip_prefix("Either ")).unwrap_or(text);
    let has_or = text.contains(" or ") || text.contains(" OR ");
    let parts = match has_or {
        true if asked.wants_a_place() || text.contains(|c: char| c.is_ascii_digit()) => {
            split_at(text, &[" or ", " OR "])
        }
        true => split_at(text, &[" or ", " OR ", ", "]),
        false => split_at(text, &["/"]),
    };
    let phrases: Vec<Phrase> = parts.iter().map(|part| Phrase::new(part)).collect();
    let is_empty = |word: &Token| [FUNCTION_WORDS, DISTINGUISHING, UNITS].iter().any(|words| word.is_in(*words));
    let is_code = |word: &Token| word.is_number() || word.is_upper_case || word.text.chars().count() < 3;
    let stands_alone = |Phrase { written, tokens, .. }: &Phrase| {
        // In a sentence, "or" joins two words and not two answers.
        let is_name = written.iter().all(|word| word.is_capitalised || word.text == "of");
        let is_term = written.len() <= MAX_TERM_WORDS
            && !written.iter().any(|word| word.is_in(SENTENCE_WORDS) || word.is_in(FUNCTION_WORDS));
        (is_name || is_term)
            && !tokens.iter().all(is_empty)
            && !written.iter().any(|word| word.is_in(NEGATIONS))
            && (has_or || text.contains(" / ") || !(written.iter().all(is_code) || tokens.iter().any(Token::is_number)))
    };
    let is_pair = |pair: &'static str| parts.iter().all(|part| Words(pair).has(&part.to_lowercase()));
    let is_whole = asked.asks_for_any(TITLED_THINGS)
        || asked.says(SEVERAL)
        || (!has_or && asked.asks_for_several())
        || text.contains('<')
        || text.contains("://")
        || FIXED_PAIRS.split(',').any(is_pair);
    if parts.len() > 1 && !is_whole && phrases.iter().all(stands_alone) { parts } else { Vec::new() }
}

/// The pieces between any of the `marks` that stand outside brackets.
fn split_at<'a>(text: &'a str, marks: &[&str]) -> Vec<&'a str> {
    let (mut pieces, mut depth, mut start) = (Vec::new(), 0_usize, 0);
    for (at, character) in text.char_indices() {
        match character {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        // The space of ", or " belongs to both its marks.
        if let Some(mark) = marks.iter().find(|mark| depth == 0 && text[at..].starts_with(**mark)) {
            pieces.push(&text[start.min(at)..at]);
            start = at + mark.len();
        }
    }
    pieces.push(&text[start..]);
    pieces.into_iter().map(str::trim).filter(|piece| !piece.is_empty()).collect()
}
