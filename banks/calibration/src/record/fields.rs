//! The names and values of an answer's fields, in a row of CSV or an object of JSON.

use super::{Builder, builder::folded, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player,
    Question,
    Correct,
    Options,
    Count,
}

impl Role {
    pub fn of(name: &str) -> Option<Self> {
        Some(match folded(name).replace([' ', '_', '-'], "").as_str() {
            "player" | "playerid" | "name" | "agent" | "person" | "student" | "user" | "id" => Self::Player,
            "question" | "questionid" | "item" | "itemid" => Self::Question,
            "correct" | "iscorrect" | "right" | "score" => Self::Correct,
            "options" | "choices" => Self::Options,
            "count" | "freq" | "frequency" => Self::Count,
            _ => return None,
        })
    }

    /// The place of the field with this role. An `id` is a player only for want of a better one.
    pub fn find<'a>(self, names: impl Iterator<Item = &'a str>) -> Result<Option<usize>, String> {
        let found: Vec<_> = names.enumerate().filter(|(_, name)| Self::of(name) == Some(self)).collect();
        let is_id = |name: &str| folded(name).ends_with("id");
        let plain: Vec<_> = found.iter().copied().filter(|(_, name)| !is_id(name)).collect();
        let named: Vec<_> = found.iter().copied().filter(|(_, name)| folded(name) != "id").collect();
        match [plain, named, found].into_iter().find(|found| !found.is_empty()).as_deref() {
            Some([(_, one), (_, other), ..]) => {
                Err(format!("{} and {} mean the same; remove one", quoted(one), quoted(other)))
            }
            found => Ok(found.map(|found| found[0].0)),
        }
    }
}

/// Where the fields are, in a file with an answer a row.
pub struct Layout {
    player: usize,
    question: usize,
    correct: usize,
    options: Option<usize>,
}

impl Layout {
    pub fn of<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Result<Self, String> {
        let need = |role: Role, name| role.find(names.clone())?.ok_or_else(|| format!("there is no \"{name}\" field"));
        if Role::Count.find(names.clone())?.is_some() {
            return Err("a count belongs only in a table with a column for each question".into());
        }
        Ok(Self {
            player: need(Role::Player, "player")?,
            question: need(Role::Question, "question")?,
            correct: need(Role::Correct, "correct")?,
            options: Role::Options.find(names.clone())?,
        })
    }

    /// Adds the answer whose fields `value` gives by their places.
    pub fn add<'a>(&self, value: impl Fn(usize) -> &'a str, builder: &mut Builder) -> Result<(), String> {
        let named = |at, what| Some(value(at)).filter(|text| !text.is_empty()).ok_or_else(|| format!("no {what}"));
        let (player, question) = (named(self.player, "player")?, named(self.question, "question")?);
        let options = self.options.map(&value).filter(|text| !is_blank(text));
        let options = options.map(|text| whole_number(text, "a number of options")).transpose()?;
        let Some(correct) = verdict(value(self.correct))? else { return Ok(()) };
        let (player, question) = (builder.player(player)?, builder.question(question, options.map(|n| n as usize))?);
        builder.answer(player, question, correct)
    }
}

/// As R, data frames and spreadsheets write a missing value.
fn is_blank(text: &str) -> bool {
    ["", "na", "n/a", "#n/a", "nan", "null", "none", "-", "."].iter().any(|blank| text.eq_ignore_ascii_case(blank))
}

/// `None` for a question that was not asked.
pub fn verdict(text: &str) -> Result<Option<bool>, String> {
    let is_any = |words: [&str; 6]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    match whole_number(text, "") {
        Ok(number @ 0..=1) => Ok(Some(number == 1)),
        _ if is_any(["true", "t", "yes", "y", "right", "correct"]) => Ok(Some(true)),
        _ if is_any(["false", "f", "no", "n", "wrong", "incorrect"]) => Ok(Some(false)),
        _ if is_blank(text) => Ok(None),
        _ => Err(format!("{} is neither right nor wrong; write 1 or 0, or leave it blank", quoted(text))),
    }
}

/// It may end in one or two decimal zeros. Three could as well be thousands, so they are refused.
pub fn whole_number(text: &str, what: &str) -> Result<u32, String> {
    let digits = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(text);
    let is_whole = |number: &f64| text.contains(['e', 'E']) && number.fract() == 0.0 && (0.0..4e9).contains(number);
    let with_exponent = || text.parse().ok().filter(is_whole).map(|number| number as u32);
    digits
        .parse()
        .ok()
        .or_else(with_exponent)
        .ok_or_else(|| format!("{} is not {what}; write it in digits alone", quoted(text)))
}
