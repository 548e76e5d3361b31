//! Answers as a table: an answer a row, or a player a row with a question a column.

use std::collections::HashSet;

use parlour_tables::{Error, Grid, Heading, Reader, Result, Roles, Row, Table, json_syntax::Children, listed, quoted};

use super::Builder;

/// The roles that `--columns` may give. `questions` are the columns of a table with a player a row.
pub const ROLES: Roles = "player question correct options count questions";

const PLAYER: &str = "player name agent person student user";
/// Columns that forms and people add, which are no questions.
const ASIDES: &str =
    "comment comments date email emailaddress note notes remarks timestamp total totalscore score sum username";

pub enum Plan {
    Long { player: Vec<usize>, question: Vec<usize>, hash: Option<usize>, correct: usize, options: Option<usize> },
    Wide { player: Vec<usize>, count: Option<usize>, questions: Vec<usize> },
}

pub struct Finder;

impl Reader for Finder {
    type Plan = Plan;

    fn plan(&self, heading: &Heading) -> Result<(usize, Plan), String> {
        let names = heading.free_names();
        let called = |words: &str| (0..names.len()).filter(|&at| listed(words, &names[at])).collect::<Vec<_>>();
        // The first of the lists that any name is in decides, so that an `id` is a player for want of a better one.
        let find = |role, lists: &[&str]| match lists.iter().map(|words| called(words)).find(|at| !at.is_empty()) {
            _ if heading.named.get(role).is_some() => Ok(heading.named.get(role)),
            Some(at) if at.len() > 1 => {
                Err(format!("{} and {} mean the same", quoted(&heading.names[at[0]]), quoted(&heading.names[at[1]])))
            }
            found => Ok(found),
        };
        let player =
            find("player", &[PLAYER, "playerid studentid userid", "username respondent participant", "model", "id"])?;
        let question = find("question", &["question item", "questionid itemid"])?;
        let correct = find("correct", &["correct iscorrect right score"]);
        let count = find("count", &["count freq frequency"])?.map(|at| at[0]);
        if let Some(question) = question {
            let (correct, options) = (correct?, find("options", &["options choices"])?.map(|at| at[0]));
            let correct = correct.ok_or("there is no \"correct\" field")?[0];
            count
                .map_or(Ok(()), |_| Err("a count belongs only in a table with a column for each question, and not"))?;
            let player = player.ok_or("there is no \"player\" field")?;
            let hash = called("questionhash").first().copied();
            return Ok((usize::MAX, Plan::Long { player, question, hash, correct, options }));
        }
        let is_verdict = |cell: &str| matches!(verdict(cell), Ok(Some(_)));
        let has_verdicts = |at: usize| heading.values(at).any(is_verdict);
        // A data frame writes its row names under no heading, and people write them under any.
        let is_unnamed =
            heading.names.first().is_some_and(String::is_empty) || (heading.values(0).count() > 0 && !has_verdicts(0));
        let player = player.or(is_unnamed.then(|| vec![0])).unwrap_or_default();
        let is_question = |at: &usize| {
            let is_taken = player.contains(at) || count == Some(*at) || listed(ASIDES, &names[*at]);
            !is_taken && !heading.names[*at].is_empty() && !listed("id playerid studentid userid", &names[*at])
        };
        let questions =
            heading.named.get("questions").unwrap_or_else(|| (0..names.len()).filter(is_question).collect());
        let is_headed =
            heading.at == Some(heading.first) && !questions.iter().all(|&at| is_verdict(&heading.names[at]));
        match questions.iter().find(|&&at| heading.is_mostly(at, |cell| verdict(cell).is_err())) {
            _ if !is_headed || !questions.iter().any(|&at| has_verdicts(at)) => {
                Err("it has no answers under a header: no questions, nor player, question and correct,".into())
            }
            Some(&at) => Err(format!("the values of {} are neither right nor wrong,", quoted(&heading.names[at]))),
            None => Ok((questions.len(), Plan::Wide { player, count, questions })),
        }
    }

    fn example(&self, heading: &Heading) -> Vec<(&'static str, Vec<usize>)> {
        let (verdicts, others): (Vec<_>, Vec<_>) =
            (0..heading.width).partition(|&at| heading.values(at).all(|cell| verdict(cell).is_ok()));
        let column = |role, columns: &[usize], at: usize| (role, vec![columns.get(at).copied().unwrap_or(at)]);
        match verdicts.len() {
            2.. if heading.at.is_some() => vec![column("player", &others, 0), ("questions", verdicts)],
            _ => vec![
                column("player", &others, 0),
                column("question", &others, 1),
                ("correct", vec![*verdicts.last().unwrap_or(&2)]),
            ],
        }
    }
}

/// Adds a table's answers, and returns its warnings.
pub fn read(table: &Table<Plan>, builder: &mut Builder) -> Result<Vec<String>> {
    let (player, count, questions) = match &table.plan {
        Plan::Wide { player, count, questions } => (player, count, questions),
        Plan::Long { player, question, hash, correct, options } => {
            return table.each(|row| {
                let named = |at, what| Some(row.joined(at)).filter(|it| !it.is_empty()).ok_or(format!("no {what}"));
                let (player, question) = (named(player, "player")?, named(question, "question")?);
                // The options themselves may stand for their number.
                let count = |text: &str| {
                    Children::of(text).map(|it| it.len()).or_else(|_| whole_number(text, "a number of options"))
                };
                let options = options.map(|at| row.value(at)).filter(|text| !is_blank(text)).map(count).transpose()?;
                let written = row.get(*correct).or((!matches!(table.grid, Grid::Objects { .. })).then_some(""));
                let Some(correct) = verdict(written.ok_or("there is no \"correct\" field")?)? else { return Ok(()) };
                let hash = hash.map(|at| row.value(at)).filter(|text| !is_blank(text));
                let (player, question) = (builder.player(&player)?, builder.question(&question, hash, options)?);
                builder.answer(player, question, correct)
            });
        }
    };
    let mut seen = HashSet::new();
    let mut number = |&at: &usize| match builder.question(&table.names[at], None, None)? {
        question if seen.insert(question) => Ok((at, question)),
        _ => Err(format!("two columns are called {}", table.name(at))),
    };
    let at_header = |cause| Error::at(table.above.last().map_or(1, |header| header.line), cause);
    let questions: Vec<_> = questions.iter().map(&mut number).collect::<Result<_, String>>().map_err(at_header)?;
    let mut rows = 0;
    table.each(|row: &Row| {
        if let Some(at) = (1..table.names.len()).find(|&at| table.names[at].is_empty() && !row.value(at).is_empty()) {
            return Err(format!("column {} has a value and no heading", at + 1));
        }
        let mut answers = Vec::new();
        for &(at, question) in &questions {
            let correct = verdict(row.value(at)).map_err(|cause| format!("under {}, {cause}", table.name(at)))?;
            answers.extend(correct.map(|correct| (question, correct)));
        }
        if answers.is_empty() {
            return Ok(());
        }
        rows += 1;
        let name = Some(row.joined(player)).filter(|name| !name.is_empty());
        let player = match (name, count.map(|at| whole_number(row.value(at), "a count")).transpose()?) {
            (_, Some(0)) => return Ok(()),
            (Some(name), None) => builder.player(&name)?,
            (name, count) => {
                builder.new_player(&name.unwrap_or(format!("row {rows}").into()), count.unwrap_or(1) as f64)?
            }
        };
        answers.into_iter().try_for_each(|(question, correct)| builder.answer(player, question, correct))
    })
}

fn is_blank(text: &str) -> bool {
    listed(" na n/a #n/a \\n nan null none - .", &text.to_lowercase())
}

/// `None` for a question that was not asked.
fn verdict(text: &str) -> Result<Option<bool>, String> {
    match &*text.to_lowercase() {
        word if listed("1 true t yes y right correct", word) => Ok(Some(true)),
        word if listed("0 false f no n wrong incorrect", word) => Ok(Some(false)),
        word if is_blank(word) => Ok(None),
        word => whole_number(word, "")
            .ok()
            .filter(|&number| number < 2)
            .map(|number| Some(number == 1))
            .ok_or_else(|| format!("{} is neither right nor wrong; write 1 or 0, or leave it blank", quoted(text))),
    }
}

/// It may end in one or two decimal zeros. Three could as well be thousands, so they are refused.
fn whole_number(text: &str, what: &str) -> Result<usize, String> {
    let digits = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(text);
    let is_whole = |number: &f64| text.contains(['e', 'E']) && number.fract() == 0.0 && (0.0..4e9).contains(number);
    let number = digits.parse::<u32>().ok().or_else(|| text.parse().ok().filter(is_whole).map(|it: f64| it as u32));
    number.map(|it| it as usize).ok_or_else(|| format!("{} is not {what}; write it in digits alone", quoted(text)))
}
