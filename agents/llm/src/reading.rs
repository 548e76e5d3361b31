//! Finding what a model meant among the words that it wraps around it.

use crate::asides::is_aside;

pub const MOVE_LABELS: [&str; 2] = ["move:", "move**:"];
const MOST_TERSE_WORDS: usize = 6;

/// Lower-case words and numbers, without punctuation or markup.
pub fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The rest of the line after the last of `labels`, in any case, or the next line if that is blank.
pub fn after_label<'a>(text: &'a str, labels: &[&str]) -> Option<&'a str> {
    let lower = text.to_ascii_lowercase();
    let start = labels.iter().filter_map(|label| Some(lower.rfind(label)? + label.len())).max()?;
    Some(first_line(&text[start..]))
}

/// The first line that says anything, without the markup around it.
pub fn first_line(text: &str) -> &str {
    let bare = text.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || "*`_:".contains(c)));
    bare.into_iter().find(|line| !line.is_empty()).unwrap_or_default()
}

/// The answer that a reply had given before it was cut off. Anything less plain may be a step in an argument.
///
/// It is a lone letter, a finished line that is labelled as the answer, or a few words that stand as the first paragraph.
pub fn settled(text: &str) -> Option<&str> {
    let (text, first) = (text.trim_start(), first_line(text));
    let finished = text.rsplit_once('\n').map_or("", |(finished, _)| finished);
    let is_letter = |word: &String| word.len() == 1 && word.starts_with(char::is_alphabetic);
    let is_remark = |word: &String| ["is", "was", "not", "no", "let", "think", "maybe"].contains(&word.as_str());
    let is_terse = |said: &[String]| {
        let bare = first.get(2..).unwrap_or_default();
        let is_prose = first.starts_with('#') || bare.contains([':', ',', '?', '!']) || bare.ends_with('.');
        (1..=MOST_TERSE_WORDS).contains(&said.len()) && !is_prose && !said.iter().any(is_remark)
    };
    let ends_paragraph = text.lines().nth(1).is_some_and(|line| line.trim().is_empty());
    let is_answer = match &words(first)[..] {
        [word] if is_letter(word) => true,
        said => ends_paragraph && is_terse(said),
    };
    let before_asides = finished.split_inclusive('\n').take_while(|line| !is_aside(line)).map(str::len).sum();
    let labelled = |text| after_label(text, &["answer:", "answer**:", "move:", "move**:"]);
    let labelled = labelled(&finished[..before_asides]).or_else(|| labelled(finished));
    labelled.filter(|line| !line.is_empty()).or(is_answer.then_some(first))
}

/// The place of the one phrase that `text` holds in whole words. A phrase that is only part of another does not count.
pub fn sole_mention<'a>(text: &str, phrases: impl Iterator<Item = &'a str>) -> Option<usize> {
    let said = words(text);
    let mut mentions = Vec::new();
    for (place, phrase) in phrases.map(words).enumerate().filter(|(_, phrase)| !phrase.is_empty()) {
        let starts = said.windows(phrase.len()).enumerate().filter(|(_, window)| *window == phrase);
        mentions.extend(starts.map(|(start, _)| (place, start..start + phrase.len())));
    }
    // Sorted so, a mention inside another comes after it.
    mentions.sort_by_key(|(_, span)| (span.start, std::cmp::Reverse(span.end)));
    mentions.dedup_by(|(_, later), (_, kept)| later.end <= kept.end && later != kept);
    let (place, _) = mentions.first()?;
    mentions.iter().all(|(other, _)| other == place).then_some(*place)
}
