//! Moodle XML. It has the kinds of question that GIFT has, and the same ones are read.

use parlour_tables::json_syntax::Lines;
use quick_xml::events::{BytesStart, Event};

use super::gift::{self, Markup};
use crate::{
    Error, Result,
    draft::{Draft, Drafts},
    limits::{self, MAX_DEPTH},
};

/// A child of `<question>`, with the content of its `<text>`.
struct Part<'a>(BytesStart<'a>, String);

fn attribute(element: &BytesStart, name: &str) -> String {
    element.try_get_attribute(name).ok().flatten().map(|found| found.value.into_owned()).unwrap_or_default()
}

pub fn read(text: &str, drafts: &mut Drafts) -> Result<()> {
    let (mut reader, mut lines) = (quick_xml::Reader::from_str(text), Lines::new(text, 1));
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let (mut path, mut parts, mut category) = (Vec::<(usize, BytesStart)>::new(), Vec::new(), None);
    loop {
        let line = lines.of(text.get(reader.buffer_position() as usize..).unwrap_or(text));
        let content = match reader.read_event().map_err(|error| Error::at(line, format!("not valid XML: {error}")))? {
            Event::Start(_) if path.len() == MAX_DEPTH => return Err(limits::too_deep(line)),
            Event::Start(element) => {
                parts.extend((path.len() == 2).then(|| Part(element.clone(), String::new())));
                path.push((line, element));
                continue;
            }
            Event::End(_) => {
                if let (Some((line, question)), 1) = (path.pop(), path.len()) {
                    add(line, &attribute(&question, "type"), &std::mem::take(&mut parts), &mut category, drafts)?;
                }
                continue;
            }
            Event::Text(content) => content.into_inner().into_owned(),
            Event::CData(content) => content.into_inner().into_owned(),
            Event::GeneralRef(name) => html_escape::decode_html_entities(&format!("&{};", &*name)).into_owned(),
            Event::Eof if !path.is_empty() => return Err(Error::at(line, "not valid XML: the file is cut off")),
            Event::Eof if drafts.count() == 0 => return Err(Error::new("no questions in it, read as Moodle XML")),
            Event::Eof => return Ok(()),
            _ => continue,
        };
        let is_text = path.get(3).is_some_and(|(_, element)| element.name().0 == "text");
        parts.last_mut().filter(|_| is_text).into_iter().for_each(|part| part.1.push_str(&content));
    }
}

fn add(line: usize, kind: &str, parts: &[Part], category: &mut Option<String>, drafts: &mut Drafts) -> Result<()> {
    let named = |name: &'static str| parts.iter().filter(move |Part(element, _)| element.name().0 == name);
    let plain = |Part(element, text): &Part| match &*attribute(element, "format") {
        "html" => Markup::Html.remove(text.clone()),
        "plain_text" | "markdown" => text.clone(),
        _ => Markup::Moodle.remove(text.clone()),
    };
    let credit = |part: &Part| attribute(&part.0, "fraction").parse().unwrap_or_default();
    let (wording, answers) = (named("questiontext").next(), named("answer").map(|part| (credit(part), plain(part))));
    let draft = Draft::new(line, wording.map(plain).unwrap_or_default()).or_in(category.as_deref());
    let draft = match kind {
        "category" => {
            *category = named("category").next().and_then(|Part(_, path)| gift::category_name(path));
            return Ok(());
        }
        "multichoice" | "shortanswer" | "truefalse" => gift::credited(draft, answers.collect(), kind != "shortanswer"),
        _ => Err(format!("a question of the type {}", crate::quoted(kind))),
    };
    let draft = draft.map(|draft| match gift::truth_value(draft.content.answer.trim()) {
        Some(truth) if kind == "truefalse" => gift::true_or_false(draft, truth),
        _ => draft,
    });
    gift::add(line, wording.map_or("", |Part(_, text)| text), draft, drafts)
}
