//! OpenTriviaQA: `#Q` and the question, `^` and the answer, then a line for each option.

use crate::{
    Result,
    draft::{Draft, Drafts},
    text::{letter_index, numbered_lines, strip_prefix_in_any_case},
};

/// The text of a line that opens a question.
pub fn question_line(line: &str) -> Option<&str> {
    strip_prefix_in_any_case(line, "#Q").filter(|rest| line.starts_with("#Q") || rest.starts_with(char::is_whitespace))
}

/// The letter's index and the text of a line such as `B Rome`.
fn option_line(line: &str) -> Option<(usize, &str)> {
    let (letter, text) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    Some((letter_index(letter.trim_end_matches([')', '.']))?, text))
}

pub fn read(text: &str, drafts: &mut Drafts) -> Result<()> {
    let mut lines = numbered_lines(text).peekable();
    while let Some((number, line)) = lines.next() {
        let mut next_of_record = || lines.next_if(|(_, line)| question_line(line).is_none());
        let Some(question) = question_line(line) else {
            if !line.is_empty() {
                drafts.skip(number, "text before the first #Q")?;
                while next_of_record().is_some() {}
            }
            continue;
        };
        let mut draft = Draft::new(number, question);
        let content = &mut draft.content;
        // Until the answer, even a line that looks like an option belongs to the question.
        while let Some((_, line)) = next_of_record() {
            if let Some(answer) = line.strip_prefix('^') {
                content.answer = answer.into();
                break;
            }
            content.question.extend(["\n", line]);
        }
        let mut follows_gap = false;
        while let Some((number, line)) = next_of_record() {
            match option_line(line) {
                _ if line.is_empty() => {}
                Some((index, text))
                    if index <= content.choices.len() + 1
                        && (index > 0 || content.choices.is_empty() || !follows_gap) =>
                {
                    content.choices.push(text.into());
                }
                _ if follows_gap || line.starts_with('^') => {
                    drafts.skip(number, "text that no #Q opens")?;
                    while next_of_record().is_some() {}
                }
                _ => content.choices.last_mut().unwrap_or(&mut content.answer).extend(["\n", line]),
            }
            follows_gap = line.is_empty();
        }
        drafts.push(draft)?;
    }
    Ok(())
}
