//! The plain text of HTML, as editors, word processors and scrapers leave it in questions.

use parlour_tables::{listed, simplified};

use crate::draft::Draft;

pub const MEDIA_NOTE: &str = "the question needs a picture or a recording, which players will not get";

const FORMATTING: &str = "a b big center code div em font h1 h2 h3 i li p pre small span strong style sub sup table u";
/// 1<sup>st</sup> is no power.
const ORDINAL_ENDINGS: &str = "st nd rd th e er re ère ème o a º ª tm ® ™ ";

/// Whether a question shows or links to a picture, a sound or a film, or is nothing but an address.
pub fn needs_media(question: &str) -> bool {
    let is_media = |address: &str| {
        let address = address.split(|c: char| c.is_whitespace() || "\"'>)?".contains(c)).next().unwrap_or_default();
        let ending = address.rsplit('.').next().unwrap_or_default().to_lowercase();
        address.contains("imgur.") || listed("png jpg jpeg gif webp svg mp3 ogg wav mp4 wmv", &ending)
    };
    if !question.contains(['<', ':']) {
        return false;
    }
    let is_address = question.trim().starts_with("http") && !question.trim().contains(' ');
    question.contains("<img ")
        || question.contains("[sound:")
        || question.split("://").skip(1).any(|it| is_address || is_media(it))
}

/// Removes markup from a record whose format does not say that it has any, unless the question is about markup.
pub fn remove_evident(draft: &mut Draft) -> bool {
    let is_evident = |text: &String| {
        let closes = |rest: &str| rest.split_once('>').is_some_and(|(tag, _)| listed(FORMATTING, &tag.to_lowercase()));
        // "What does <br> do?" has a space on both sides.
        let breaks = |(at, _): (usize, _)| match &text[at + "<br".len()..] {
            rest if rest.starts_with("> ") => at > 0 && !text[..at].ends_with(' '),
            rest => at > 0 && rest.trim_start().starts_with(['>', '/']) && !rest.starts_with(">?"),
        };
        let has_tags = || text.split("</").skip(1).any(closes) || text.match_indices("<br").any(breaks);
        text.contains(['<', '[']) && (has_tags() || text.contains("<img src") || text.contains("[sound:"))
    };
    if !draft.texts().any(|text| is_evident(text)) {
        return false;
    }
    let subject = without_tags(&draft.content.question) + " " + draft.content.category.as_deref().unwrap_or_default();
    let is_subject =
        subject.split(' ').any(|word| listed("html html5 xhtml xml css jsx markup tag tags", &simplified(word)));
    let texts = draft.texts().filter(|text| !is_subject && is_evident(text)).map(|text| (without_tags(text), text));
    texts
        .filter(|(plain, text)| !plain.trim().is_empty() || text.contains("<img"))
        .map(|(plain, text)| *text = plain)
        .count()
        > 0
}

/// Removes the tags, and leaves the entities for later so that `&lt;b&gt;` stays text.
pub fn without_tags(html: &str) -> String {
    let (mut text, mut powers, mut hidden_until) = (String::new(), Vec::new(), None::<String>);
    // Anki writes a recording as `[sound:bell.mp3]`.
    let mut parts = html.split("[sound:");
    let html: String =
        parts.next().into_iter().chain(parts.map(|it| it.split_once(']').map_or(it, |it| it.1))).collect();
    let mut pieces = html.split('<');
    text.extend(pieces.next());
    for mut piece in pieces {
        hidden_until = hidden_until.or(piece.starts_with("!--").then(|| "-->".into()));
        if let Some(end) = &hidden_until {
            let Some(at) = piece.to_ascii_lowercase().find(end) else { continue };
            (piece, hidden_until) = (&piece[at + end.len()..], None);
            text.push_str(piece);
            continue;
        }
        let opens_tag = piece.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c));
        let Some((tag, after)) = piece.split_once('>').filter(|_| opens_tag) else {
            text.extend(["<", piece]);
            continue;
        };
        match tag.split([' ', '\n']).next().unwrap_or_default().trim_end_matches('/').to_lowercase().as_str() {
            name @ ("style" | "script" | "head" | "xml") => hidden_until = Some(format!("/{name}>")),
            "br" | "p" | "/p" | "div" | "/div" | "li" | "tr" if !text.ends_with('\n') => text.push('\n'),
            "td" | "th" => text.push(' '),
            "sup" if powers.len() < 8 => powers.push(text.len()),
            "/sup" => powers.pop().into_iter().for_each(|start| raise(&mut text, start)),
            _ => {}
        }
        text.push_str(if hidden_until.is_some() { "" } else { after });
    }
    text
}

/// Makes the end of `text` a power: 2<sup>n</sup> is not 2n, and 2<sup>n+1</sup> is not 2^n+1.
fn raise(text: &mut String, start: usize) {
    let power = text.split_off(start);
    let is_one_term = power.trim().parse::<f64>().is_ok() || power.trim().chars().count() == 1;
    text.push_str(&match is_one_term {
        _ if listed(ORDINAL_ENDINGS, &power.trim().to_lowercase()) => power,
        true => format!("^{power}"),
        false => format!("^({power})"),
    });
}
