//! MoxQuizz: records of `Key: value` lines, with blank lines between them.

use parlour_tables::listed;

use crate::{
    Result,
    draft::{Draft, Drafts},
    text::numbered_lines,
};

const READ: &str = "question answer category";
const UNREAD: &str = "regexp author level comment score tip tipcycle";

fn entry(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once(':')?;
    Some((key.trim().to_lowercase(), value.trim())).filter(|(key, _)| listed(READ, key) || listed(UNREAD, key))
}

pub fn opens_record(line: &str, next: &str) -> bool {
    entry(line).zip(entry(next)).is_some_and(|((key, _), (next, _))| key.starts_with('q') && !next.starts_with('q'))
}

pub fn read(text: &str, drafts: &mut Drafts) -> Result<()> {
    let mut open = None::<Draft>;
    for (number, line) in numbered_lines(text).filter(|(_, line)| !line.starts_with('#')) {
        let (key, value) = entry(line).unwrap_or_default();
        let ends = |Draft { content, .. }: &mut Draft| match &*key {
            "question" => !content.question.is_empty(),
            "category" => content.category.is_some(),
            _ => line.is_empty() && !content.aliases.is_empty(),
        };
        open.take_if(ends).map_or(Ok(()), |draft| drafts.push(draft))?;
        if key.is_empty() && !line.is_empty() {
            drafts.skip(number, "a line that is not `Key: value`")?;
        } else if listed(READ, &key) {
            let content = &mut open.get_or_insert_with(|| Draft::new(number, "")).content;
            match (&*key, &value.split('#').collect::<Vec<_>>()[..]) {
                ("question", _) => content.question = value.into(),
                ("category", _) => content.category = Some(value.into()),
                // What stands between two # is enough for an answer.
                (_, [_, enough, _]) => content.aliases.extend([value.replace('#', ""), (*enough).into()]),
                _ => content.aliases.push(value.into()),
            }
        }
    }
    open.map_or(Ok(()), |draft| drafts.push(draft))
}
