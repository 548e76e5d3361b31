//! The claims of a table: a row for each, in the order said.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use parlour_datasets::Split;
use parlour_engine::Seed;
use parlour_tables::{Grid, Heading, Options, Reader, Row, Source, Table, listed, quoted, simplified, tidy, twins};
use parlour_training_jobs::{Detect, Error, Result};

use super::MOST_CLAIMS;
use crate::{
    Corpus, MAX_TABLE_BYTES,
    baselines::PEOPLE,
    corpus::{Audience, Example},
    detector::Detector,
    predictions,
};

const DEFAULT_LABEL: &str = "lie";
/// The last is a column of the predictions.
pub const ROLES: &str =
    "group label/lie/false/bluff/bait id split speaker listener text suspected x probability/prob/p";
/// In a table without ids, a claim is called this and its number.
pub const UNNAMED: &str = "row-";
const MOST_NUMBERS: usize = 1000;

pub fn read(path: &Path, settings: &mut Detect, saved: &[(PathBuf, Detector)]) -> Result<Corpus> {
    let in_file = |error: parlour_tables::Error| Error::input(error.in_file(path.display()));
    let bytes = parlour_tables::load(path, MAX_TABLE_BYTES).map_err(in_file)?;
    let label = settings.label.get_or_insert_with(|| DEFAULT_LABEL.to_owned()).clone();
    let mut claims = Claims::parse(bytes, &label, settings).map_err(in_file)?;
    let digest = claims.digest();
    // A saved detector is never scored on the groups that it learnt from, where it can tell.
    let is_learnt_from = settings.learns() || saved.iter().any(|(_, detector)| detector.learnt_from() == Some(digest));
    claims.complete_split(is_learnt_from).map_err(|cause| in_file(parlour_tables::Error::new(cause)))?;
    Ok(Corpus { name: path.display().to_string(), label, digest: Some(digest), ..claims.into_corpus() })
}

/// The columns of each role. Several are joined, and none means that the table lacks it.
struct Plan {
    group: Vec<usize>,
    label: Vec<usize>,
    id: Vec<usize>,
    split: Vec<usize>,
    speaker: Vec<usize>,
    listener: Vec<usize>,
    text: Vec<usize>,
    suspected: Vec<usize>,
    numbers: Vec<usize>,
    /// In an export, the game and the seat whose private view a row's numbers are.
    viewer: Vec<usize>,
}

/// Finds a table's columns.
struct Planner<'a> {
    /// The name of the label's.
    label: &'a str,
    needs_label: bool,
}

impl Planner<'_> {
    fn find(&self, heading: &Heading) -> Plan {
        let free = heading.free_names();
        let by_name = |name: &str| Some(vec![free.iter().position(|free| *free == simplified(name))?]);
        let find = |role: &str| heading.named.get(role).or_else(|| by_name(role)).unwrap_or_default();
        let guessed_label = || by_name(self.label).filter(|_| !simplified(self.label).is_empty());
        let label = heading.named.get("label").or_else(guessed_label).unwrap_or_default();
        let is_number = |&at: &usize| {
            !free[at].is_empty() && column_name(&heading.names[at]).starts_with("x_") && !label.contains(&at)
        };
        let numbers = (0..free.len()).filter(is_number).chain(heading.named.get("x").unwrap_or_default()).collect();
        let exported = |name: &str| heading.names.iter().position(|written| column_name(written) == name);
        let viewer = exported("receiver_seat").map(|seat| exported("game").into_iter().chain([seat]).collect());
        Plan {
            group: find("group"),
            id: find("id"),
            split: find("split"),
            speaker: find("speaker"),
            listener: find("listener"),
            text: find("text"),
            suspected: find("suspected"),
            viewer: viewer.unwrap_or_default(),
            numbers,
            label,
        }
    }
}

impl Reader for Planner<'_> {
    type Plan = Plan;

    fn plan(&self, heading: &Heading) -> Result<(usize, Plan), String> {
        let plan = self.find(heading);
        let group = plan.group.is_empty().then(|| "the column \"group\"".to_owned());
        let lacks_label = self.needs_label && plan.label.is_empty();
        let label = lacks_label.then(|| format!("the label's column {}", quoted(self.label)));
        let missing = group.into_iter().chain(label).collect::<Vec<_>>().join(" and ");
        if missing.is_empty() { Ok((1, plan)) } else { Err(format!("expected {missing}")) }
    }

    fn example(&self, heading: &Heading) -> Vec<(&'static str, Vec<usize>)> {
        let Plan { group, label, text, numbers, .. } = self.find(heading);
        let inputs = (text.is_empty() && numbers.is_empty()).then_some([("text", text), ("x", numbers)]);
        let label = self.needs_label.then_some(("label", label));
        [("group", group)].into_iter().chain(label).chain(inputs.into_iter().flatten()).collect()
    }
}

/// Names, numbered in the order that they were met.
#[derive(Default)]
struct Names {
    numbers: HashMap<String, u32>,
    all: Vec<String>,
}

impl Names {
    fn number(&mut self, written: &str) -> u32 {
        *self.numbers.entry(parlour_tables::name(written)).or_insert_with_key(|name| {
            self.all.push(name.clone());
            self.all.len() as u32 - 1
        })
    }
}

struct Claim {
    example: Example,
    numbers: Vec<f32>,
    place: usize,
    id: Option<String>,
    text: Option<String>,
    /// NaN where the listener gave no verdict.
    suspected: f32,
}

#[derive(Default)]
struct Claims {
    rows: Vec<Claim>,
    columns: Vec<String>,
    groups: Names,
    /// By group, where the table says.
    splits: Vec<Option<Split>>,
    /// By id, where the predictions say, which counts if the table does not.
    predicted_splits: HashMap<String, Split>,
    needs_ids: bool,
    speakers: Names,
    /// Each speaker, as one viewer has it.
    histories: Names,
    listeners: Names,
    /// The first cell of `suspected` that was neither a verdict nor empty.
    odd_verdict: Option<String>,
    /// The first number with a point, and the first with a comma. With both, one of them may part thousands.
    marked: [Option<String>; 2],
}

impl Claims {
    fn parse(bytes: Vec<u8>, label: &str, settings: &Detect) -> parlour_tables::Result<Self> {
        let options = Options::parse(settings.columns.as_deref(), settings.encoding.as_deref(), ROLES)?;
        let source = Source::new(bytes, &options)?;
        let planner = Planner { label, needs_label: !settings.predicts() };
        let table = Table::find(source.grids()?, &options.columns.only(|role| role != "probability"), &planner)?;
        let (plan, refusal) = (&table.plan, |cause: &str| Err(parlour_tables::Error::new(cause)));
        if plan.numbers.is_empty() && plan.text.is_empty() && settings.predictions.is_none() {
            return refusal(
                "there is nothing to read: expected a column \"text\", or numbers in columns named \"x_*\"; \
                 name them, as in --columns \"text=NAME,x=NAME+NAME\"",
            );
        } else if plan.numbers.len() > MOST_NUMBERS {
            return refusal(&format!("more than the limit of {MOST_NUMBERS} columns of numbers"));
        }
        let name = |&at: &usize| table.names.get(at).map_or_else(|| (at + 1).to_string(), |name| column_name(name));
        let predictions = settings.predictions.as_deref().filter(|_| plan.split.is_empty());
        let mut claims = Self {
            columns: plan.numbers.iter().map(name).collect(),
            predicted_splits: predictions.map(|path| predictions::splits(path, settings)).unwrap_or_default(),
            needs_ids: settings.needs_ids(),
            ..Self::default()
        };
        if let Some(twice) =
            claims.columns.iter().find(|&it| claims.columns.iter().filter(|&name| name == it).count() > 1)
        {
            return refusal(&format!("two columns are called {}", quoted(twice)));
        }
        let warnings = table.each(|row| claims.add(row, &table))?;
        let odd = claims.odd_verdict.as_ref().map(|cell| format!("In \"suspected\", {cell} is read as no verdict."));
        let twins = [&claims.groups, &claims.speakers].into_iter().flat_map(|names| twins(names.all.iter()).take(1));
        let twins = twins.map(|twins| format!("{twins}, and are taken for two."));
        warnings
            .into_iter()
            .chain(source.warning())
            .chain(odd)
            .chain(twins)
            .for_each(|warning| eprintln!("warning: {warning}"));
        if claims.rows.is_empty() { refusal("there are no claims under the header") } else { Ok(claims) }
    }

    fn add(&mut self, row: &Row, table: &Table<Plan>) -> Result<(), String> {
        let plan = &table.plan;
        let optional = |columns: &[usize]| (!columns.is_empty()).then(|| row.joined(columns).into_owned());
        let group = Some(row.joined(&plan.group)).filter(|group| !group.is_empty()).ok_or("its group is missing")?;
        if self.rows.len() == MOST_CLAIMS {
            return Err(format!("more than the limit of {MOST_CLAIMS} claims"));
        }
        let (number, place) = (self.groups.number(&group), self.rows.len());
        let id = self.needs_ids.then(|| optional(&plan.id).unwrap_or_else(|| format!("{UNNAMED}{}", place + 1)));
        let predicted = id.as_deref().and_then(|id| self.predicted_splits.get(predictions::unescaped(id)).copied());
        let given = optional(&plan.split).as_deref().map(split).transpose()?.or(predicted);
        self.splits.resize(self.groups.all.len(), given);
        if let Some((earlier, now)) = self.splits[number as usize].zip(given).filter(|(earlier, now)| earlier != now) {
            let (group, earlier, now) = (quoted(&group), earlier.name(), now.name());
            return Err(format!("the group {group} is on both sides of the split, in {earlier} and in {now}"));
        }
        let cell = row.joined(&plan.label);
        let label = truth(&cell);
        if label.is_none() && !cell.is_empty() {
            let name = table.name(plan.label[0]);
            return Err(format!("{name} must be true or false, or 1 or 0, not {}", quoted(&cell)));
        }
        let verdict = row.joined(&plan.suspected);
        if truth(&verdict).is_none() && !verdict.is_empty() {
            self.odd_verdict.get_or_insert_with(|| quoted(&verdict));
        }
        for cell in plan.numbers.iter().map(|&at| row.value(at)) {
            for (_, first) in ['.', ','].into_iter().zip(&mut self.marked).filter(|(mark, _)| cell.contains(*mark)) {
                first.get_or_insert_with(|| quoted(cell));
            }
        }
        if let [Some(point), Some(comma)] = &self.marked {
            return Err(format!("numbers are written both as {point} and as {comma}; use no mark between thousands"));
        }
        let has_decimal_commas = !matches!(table.grid, Grid::Parted(_, ','));
        let number_at = |&at: &usize| {
            let cell = row.value(at);
            let refusal = || format!("{} must be a plain number, such as 1234.5, not {}", table.name(at), quoted(cell));
            quantity(cell, has_decimal_commas).ok_or_else(refusal)
        };
        let giver = self.speakers.number(&row.joined(&plan.speaker));
        // One history for all viewers would show a listener the others' cards.
        let speaker =
            optional(&plan.viewer).map_or(giver, |viewer| self.histories.number(&format!("{giver} {viewer}")));
        let listener = self.listeners.number(&row.joined(&plan.listener));
        let mut text = optional(&plan.text);
        text.iter_mut().for_each(tidy);
        self.rows.push(Claim {
            example: Example { group: number, giver, speaker, listener, label },
            numbers: plan.numbers.iter().map(number_at).collect::<Result<_, _>>()?,
            place,
            id,
            text,
            suspected: truth(&verdict).map_or(f32::NAN, f32::from),
        });
        Ok(())
    }

    /// Of each row's group and label, so that a table is known again when it has been saved anew, sorted or widened.
    fn digest(&self) -> u64 {
        let of_row = |Claim { example, .. }: &Claim| {
            let label = example.label.map_or(2, u64::from);
            Seed(0).derive_from(self.groups.all[example.group as usize].as_bytes()).derive(label, 0).0 as u64
        };
        self.rows.iter().map(of_row).fold(0, u64::wrapping_add)
    }

    /// Gives every group a split. Learning needs all three, and takes any that is missing from the training groups.
    fn complete_split(&mut self, is_learnt_from: bool) -> Result<(), String> {
        let has = |splits: &[Option<Split>], split| splits.contains(&Some(split));
        if !has(&self.splits, Split::Test) && has(&self.splits, Split::Validation) {
            eprintln!("note: no row is in the test split, so the validation rows are scored in its place");
            let validation = self.splits.iter_mut().filter(|split| **split == Some(Split::Validation));
            validation.for_each(|split| *split = Some(Split::Test));
        }
        let unsaid = if is_learnt_from { Split::Train } else { Split::Test };
        self.splits.iter_mut().for_each(|split| *split = split.or(Some(unsaid)));
        let mut spare: Vec<_> = (0..self.splits.len()).filter(|&at| self.splits[at] == Some(Split::Train)).collect();
        if spare.is_empty() {
            return if is_learnt_from { Err("no row is in the train split".to_owned()) } else { Ok(()) };
        }
        // By name, so that the order of the rows changes nothing.
        spare.sort_by_cached_key(|&at| Seed(0).derive_from(self.groups.all[at].as_bytes()).0);
        for (split, tenths) in [(Split::Test, 2), (Split::Validation, 1)] {
            if has(&self.splits, split) || spare.len() == 1 && !is_learnt_from {
                continue;
            } else if spare.len() == 1 {
                let split = split.name();
                return Err(format!("too few groups: one is left to train on, and the {split} split needs another"));
            }
            let wanted = ((self.splits.len() * tenths + 5) / 10).clamp(1, spare.len() / 2);
            spare.drain(..wanted).for_each(|at| self.splits[at] = Some(split));
        }
        Ok(())
    }

    fn into_corpus(mut self) -> Corpus {
        let has_verdicts = self.rows.iter().any(|claim| !claim.suspected.is_nan());
        let has_listeners = self.listeners.all.iter().any(|name| !name.is_empty());
        let mut corpus = Corpus {
            givers: self.speakers.all.into_iter().map(|name| (name, false)).collect(),
            columns: self.columns,
            audiences: [Audience::Anyone].into_iter().chain(has_listeners.then_some(Audience::Listener)).collect(),
            ..Corpus::default()
        };
        let who = |claim: &Claim| (claim.example.group, claim.example.speaker);
        self.rows.sort_by_key(who);
        for said in self.rows.chunk_by_mut(|one, other| who(one) == who(other)) {
            let (start, split) = (corpus.examples.len(), self.splits[said[0].example.group as usize]);
            for claim in said {
                corpus.examples.push(claim.example);
                corpus.numbers.append(&mut claim.numbers);
                corpus.places.push(claim.place);
                corpus.ids.extend(claim.id.take());
                corpus.texts.extend(claim.text.take());
                if has_verdicts {
                    corpus.score(PEOPLE, claim.suspected);
                }
            }
            corpus.close_sequence(start, split.unwrap_or(Split::Test));
        }
        corpus
    }
}

/// As a saved detector knows it, however a spreadsheet has dressed it up.
fn column_name(written: &str) -> String {
    parlour_tables::folded(written).replace(' ', "_")
}

pub fn split(cell: &str) -> Result<Split, String> {
    let spellings = [
        (Split::Train, "train training"),
        (Split::Validation, "validation valid val dev"),
        (Split::Test, "test testing"),
    ];
    let found = spellings.into_iter().find(|(_, words)| listed(words, &cell.to_lowercase()));
    found.map(|(split, _)| split).ok_or_else(|| format!("a split is train, validation or test, not {}", quoted(cell)))
}

/// Spreadsheets write these in their own language.
fn truth(cell: &str) -> Option<bool> {
    let word = cell.to_lowercase();
    let spellings = [
        (true, "true t yes y 1 1.0 1,0 wahr vrai verdadero verdadeiro vero waar"),
        (false, "false f no n 0 0.0 0,0 falsch faux falso onwaar"),
    ];
    spellings.into_iter().find(|(_, words)| listed(words, &word)).map(|(truth, _)| truth)
}

/// NaN for an empty cell. Where commas part the cells, `1,234` could be either a thousand or one, and is refused.
fn quantity(cell: &str, has_decimal_commas: bool) -> Option<f32> {
    if cell.is_empty() {
        return Some(f32::NAN);
    }
    let is_decimal = has_decimal_commas || cell.split_once(',').is_some_and(|(_, after)| after.len() != 3);
    let number = cell
        .replace(',', if is_decimal { "." } else { "," })
        .replace('−', "-")
        .replace([' ', '\u{202f}'], "")
        .parse::<f32>();
    number.ok().filter(|number| number.is_finite()).or_else(|| truth(cell).map(f32::from))
}
