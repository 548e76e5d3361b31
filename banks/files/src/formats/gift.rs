//! Moodle's GIFT format. Multiple-choice, true/false and short-answer questions are read; the rest are listed.

use crate::{
    Result,
    draft::{Draft, Drafts},
    markup,
    text::{numbered_lines, strip_prefix_in_any_case},
};

pub fn read(text: &str, drafts: &mut Drafts) -> Result<()> {
    let mut category = None;
    let mut lines = numbered_lines(text).filter(|(_, line)| !line.starts_with("//")).peekable();
    while let Some((number, line)) = lines.next() {
        if let Some(path) = category_line(line) {
            category = category_name(path);
        } else if !line.is_empty() {
            let mut block = line.to_owned();
            let mut braces = Braces::Before.after(line);
            loop {
                // A blank line ends a question, but is forgiven among its answers.
                let mut has_gap = false;
                while lines.next_if(|(_, line)| line.is_empty()).is_some() {
                    has_gap = true;
                }
                let continues = |(_, line): &(usize, &str)| match braces {
                    _ if category_line(line).is_some() => false,
                    Braces::Before => !has_gap || line.starts_with('{'),
                    Braces::Within => !has_gap || line.starts_with(['=', '~', '#', '}']),
                    Braces::After => !has_gap && !line.starts_with("::") && find(line, "{").is_none(),
                };
                let Some((_, line)) = lines.next_if(continues) else { break };
                block.extend(["\n", line]);
                braces = braces.after(line);
            }
            let draft = question(number, &block).map(|draft| draft.or_in(category.as_deref()));
            add(number, &block, draft, drafts)?;
        }
    }
    Ok(())
}

/// Adds one of Moodle's questions, which was `written` with any pictures.
pub fn add(line: usize, written: &str, draft: Result<Draft, String>, drafts: &mut Drafts) -> Result<()> {
    if draft.is_ok() && written.contains("<img") {
        drafts.note(line, markup::MEDIA_NOTE);
    }
    drafts.add(line, draft.map(|draft| Draft { is_plain: true, ..draft }))
}

/// Where a question stands with respect to its answers.
#[derive(Clone, Copy)]
enum Braces {
    Before,
    Within,
    After,
}

impl Braces {
    fn after(self, line: &str) -> Self {
        match (find(line, "{"), find(line, "}")) {
            (_, Some(_)) => Self::After,
            (Some(_), None) => Self::Within,
            (None, None) => self,
        }
    }
}

pub fn category_line(line: &str) -> Option<&str> {
    strip_prefix_in_any_case(line, "$CATEGORY:")
}

/// The last step of a path such as `$course$/top/History`, in which `//` is a slash.
pub fn category_name(path: &str) -> Option<String> {
    let path = path.replace("//", "\0");
    let name = path.split('/').map(str::trim).rfind(|step| !step.is_empty())?;
    (name != "top" && !(name.starts_with('$') && name.ends_with('$'))).then(|| name.replace('\0', "/"))
}

/// Each character that no backslash escapes, with its position.
fn unescaped(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_escaped = false;
    text.char_indices().filter(move |(_, c)| {
        let counts = !is_escaped;
        is_escaped = counts && *c == '\\';
        counts
    })
}

fn find(text: &str, mark: &str) -> Option<usize> {
    unescaped(text).map(|(at, _)| at).find(|&at| text[at..].starts_with(mark))
}

fn split<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    find(text, mark).map(|at| (&text[..at], &text[at + mark.len()..]))
}

fn before<'a>(text: &'a str, mark: &str) -> &'a str {
    split(text, mark).map_or(text, |(before, _)| before).trim()
}

fn question(line: usize, block: &str) -> Result<Draft, String> {
    let untitled = block.strip_prefix("::").and_then(|rest| split(rest, "::"));
    let (title, body) = untitled.unwrap_or(("", block));
    let (lead, rest) = split(body, "{").ok_or("a description: it has no answers in braces")?;
    let (answers, tail) = split(rest, "}").ok_or("the brace before the answers is never closed")?;
    if find(answers, "{").or_else(|| find(tail, "{")).is_some() {
        return Err("more than one pair of braces; write \\{ and \\} for those that are text".into());
    }
    let (markup, lead) = Markup::Moodle.declared_in(lead);
    let tail = Some(tail.trim_end()).filter(|tail| !tail.trim_start().starts_with("//")).unwrap_or_default();
    let wording = match (lead.trim(), markup.plain(tail).trim()) {
        ("", "") => title.to_owned(),
        (_, "") => lead.to_owned(),
        _ => format!("{lead}_____{tail}"),
    };
    let draft = Draft::new(line, markup.plain(&wording));
    let answers = before(answers, "####");
    if let Some(truth) = truth_value(before(answers, "#")) {
        return Ok(true_or_false(draft, truth));
    }
    let has_choices = find(answers, "~").is_some();
    match () {
        () if answers.is_empty() => return Err("an essay question has no answer".into()),
        () if answers.starts_with('#') => {
            return Err("a numerical question; write it as a short answer, {=1822}".into());
        }
        () if !has_choices && answers.starts_with('=') && answers.contains("->") => {
            return Err("a matching question".into());
        }
        () => {}
    }
    let options = options(answers).into_iter().map(|(credit, text)| {
        let (markup, text) = markup.declared_in(before(text, "#"));
        (credit, markup.plain(text))
    });
    credited(draft, options.collect(), has_choices)
}

pub fn true_or_false(mut draft: Draft, truth: &str) -> Draft {
    (draft.content.answer, draft.content.choices) = (truth.into(), vec!["True".into(), "False".into()]);
    draft
}

/// Gives a question its answers, each with its credit in percent. They are its options, or else short answers.
pub fn credited(mut draft: Draft, answers: Vec<(f64, String)>, has_choices: bool) -> Result<Draft, String> {
    let content = &mut draft.content;
    let mut right: Vec<_> = answers.iter().filter(|(credit, _)| *credit >= 100.0).map(|it| it.1.clone()).collect();
    if has_choices {
        content.choices = answers.into_iter().map(|(_, text)| text).collect();
    } else if !right.is_empty() {
        right = right.iter().filter_map(|answer| without_wildcards(answer)).collect();
        right.first().ok_or("every answer has the wildcard *, which the judge does not know; add one in full")?;
    }
    match right.len() {
        0 if has_choices => Err("a multiple-answer question: no option has full credit".into()),
        0 => Err("no answer has full credit".into()),
        2.. if has_choices => Err("more than one option is right".into()),
        _ => {
            content.answer = right.remove(0);
            content.aliases = right;
            Ok(draft)
        }
    }
}

/// In a short answer `*` stands for any letters. Around the answer it can be dropped, but not within a word.
fn without_wildcards(answer: &str) -> Option<String> {
    let answer = answer.replace("\\*", "\0");
    let core = answer.trim().trim_matches('*');
    let is_in_word = core.split('*').skip(1).any(|after| after.starts_with(char::is_lowercase));
    (!is_in_word && answer.trim() != "*").then(|| core.replace('\0', "*"))
}

pub fn truth_value(answers: &str) -> Option<&'static str> {
    match answers.to_uppercase().as_str() {
        "T" | "TRUE" => Some("True"),
        "F" | "FALSE" => Some("False"),
        _ => None,
    }
}

/// Each answer with its credit in percent. A lone answer needs no `=`.
fn options(answers: &str) -> Vec<(f64, &str)> {
    let marks = unescaped(answers).filter(|(at, c)| *at > 0 && matches!(c, '=' | '~')).map(|(at, _)| at);
    let bounds: Vec<usize> = [0].into_iter().chain(marks).chain([answers.len()]).collect();
    let is_alone = bounds.len() == 2;
    let pieces = bounds.windows(2).map(|bound| &answers[bound[0]..bound[1]]);
    // Some write the right option as `~=`.
    let options = pieces.filter(|piece| *piece != "~").map(|piece| {
        let credit = if piece.starts_with('=') || (is_alone && !piece.starts_with('~')) { 100.0 } else { 0.0 };
        let text = piece.strip_prefix(['=', '~']).unwrap_or(piece).trim_start();
        let weighted = text.strip_prefix('%').and_then(|rest| rest.split_once('%'));
        weighted
            .and_then(|(weight, text)| Some((weight.replace(',', ".").parse().ok()?, text)))
            .unwrap_or((credit, text))
    });
    options.collect()
}

/// How a piece of text is marked up.
#[derive(Clone, Copy)]
pub enum Markup {
    /// The default: plain text in which HTML works too.
    Moodle,
    Html,
    Plain,
}

impl Markup {
    /// The markup that `text` declares, or else this one, and the text after the declaration.
    fn declared_in(self, text: &str) -> (Self, &str) {
        let text = text.trim_start();
        let names =
            [("[moodle]", Self::Moodle), ("[html]", Self::Html), ("[plain]", Self::Plain), ("[markdown]", Self::Plain)];
        let declared =
            names.into_iter().find_map(|(name, markup)| Some((markup, strip_prefix_in_any_case(text, name)?)));
        declared.unwrap_or((self, text))
    }

    fn plain(self, text: &str) -> String {
        let mut plain = String::with_capacity(text.len());
        let mut rest = text.chars().peekable();
        while let Some(c) = rest.next() {
            let escaped = rest.next_if(|next| c == '\\' && "~=#{}:\\n".contains(*next));
            plain.push(escaped.map_or(c, |escaped| if escaped == 'n' { '\n' } else { escaped }));
        }
        self.remove(plain)
    }

    pub fn remove(self, text: String) -> String {
        let has_tags = ["</", "<br", "<img", "<!--"].iter().any(|tag| text.contains(tag));
        if matches!((self, has_tags), (Self::Html, _) | (Self::Moodle, true)) {
            markup::without_tags(&text)
        } else {
            text
        }
    }
}
