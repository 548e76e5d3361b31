//! Tables of predictions: a detector's own, and another model's.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use parlour_datasets::Split;
use parlour_tables::{Options, Row, Source, Table, Wanted, quoted};
use parlour_training_jobs::{Detect, Error, Prediction, Result};

use crate::{Corpus, MAX_TABLE_BYTES, Rows, detector::Detector, sources::table};

pub const NOT_A_NUMBER: &str = "the detector gives some claims a probability that is not a number";
const WANTED: Wanted = Wanted { roles: "id probability/prob/p split", needed: 2 };

pub fn check_ids(corpus: &Corpus) -> Result<()> {
    let mut known = HashSet::new();
    match corpus.ids.iter().find(|id| !known.insert(id.as_str())) {
        Some(twice) => Err(Error::Input(format!("{}: two claims have the id {}", corpus.name, quoted(twice)))),
        None => Ok(()),
    }
}

/// One for every claim, in the order of its table or its games.
pub fn make(detector: &Detector, corpus: &Corpus, rows: &Rows) -> Result<Vec<Prediction>> {
    let splits = [Split::Train, Split::Validation, Split::Test];
    let probabilities = detector.probabilities(corpus, rows, &splits);
    if probabilities.iter().any(|probability| probability.is_nan()) {
        return Err(Error::input(NOT_A_NUMBER));
    }
    let rows_of = |split| corpus.sequences(split).iter().cloned().flatten().map(move |row| (row, split));
    let mut claims: Vec<_> = splits.into_iter().flat_map(rows_of).collect();
    claims.sort_by_key(|&(row, _)| corpus.places.get(row).copied().unwrap_or(row));
    let prediction = |(row, split): (usize, Split)| Prediction {
        id: corpus.ids[row].clone(),
        split: split.name().to_owned(),
        label: corpus.label_of(row),
        probability: probabilities[row],
    };
    Ok(claims.into_iter().map(prediction).collect())
}

/// A probability for each example, or else NaN. No test claim may lack one, or a model could skip the hard ones.
pub fn read(path: &Path, settings: &Detect, corpus: &Corpus) -> Result<Vec<f32>> {
    let known = corpus.ids.iter().map(String::as_str).collect();
    let given = parlour_tables::load(path, MAX_TABLE_BYTES).and_then(|bytes| parse(bytes, settings, &known));
    let given = given.map_err(|error| Error::input(error.in_file(path.display())))?;
    let ids = corpus.labelled(Split::Test).map(|(row, _)| &corpus.ids[row]);
    let missing: Vec<_> = ids.filter(|&id| !given.contains_key(id)).collect();
    if let Some(first) = missing.first() {
        let hint = match () {
            () if first.starts_with(table::UNNAMED) => "; name the ids of `--data`, as in --columns \"id=NAME\"",
            () if corpus.is_table() && corpus.sequences(Split::Train).is_empty() => {
                "; without a column \"split\", every row is a test row"
            }
            () => "",
        };
        let (path, count, first) = (path.display(), missing.len(), quoted(first));
        return Err(Error::Input(format!(
            "{path}: {count} claims of the test split have no prediction, such as {first}{hint}"
        )));
    }
    Ok(corpus.ids.iter().map(|id| given.get(id).copied().unwrap_or(f32::NAN)).collect())
}

/// By id, the splits that the file states. Its faults are left for [`read`] to report.
pub fn splits(path: &Path, settings: &Detect) -> HashMap<String, Split> {
    let mut splits = HashMap::new();
    let note = |id: &str, _: &str, split: Option<&str>| {
        splits.extend(split.and_then(|split| table::split(split).ok()).map(|split| (unescaped(id).to_owned(), split)));
        Ok(())
    };
    let _ = parlour_tables::load(path, MAX_TABLE_BYTES).and_then(|bytes| each(bytes, settings, note));
    splits
}

/// Without the `'` that keeps a spreadsheet from taking an id for a formula.
pub fn unescaped(id: &str) -> &str {
    id.strip_prefix('\'').unwrap_or(id)
}

/// Hands `add` each row's id and probability, with any split that a table of claims would take, and returns the warnings.
fn each(
    bytes: Vec<u8>,
    settings: &Detect,
    mut add: impl FnMut(&str, &str, Option<&str>) -> Result<(), String>,
) -> parlour_tables::Result<Vec<String>> {
    let has_data = settings.data.is_some();
    let (roles, encoding) = if has_data { (table::ROLES, None) } else { (WANTED.roles, settings.encoding.as_deref()) };
    let options = Options::parse(settings.columns.as_deref(), encoding, roles)?;
    let source = Source::new(bytes, &options)?;
    // With `data`, the other roles describe that file. Its name for the ids serves here too, if none is called `id`.
    let find = |own: &[&str]| {
        Table::find(source.grids()?, &options.columns.only(|role| !has_data || own.contains(&role)), &WANTED)
    };
    let table = find(&["probability"]).or_else(|_| find(&["id", "probability"]))?;
    let mut warnings = table.each(|row: &Row| {
        let [id, probability, split] = [0, 1, 2].map(|role| row.joined(&table.plan[role]));
        add(&id, &probability, (has_data && !table.plan[2].is_empty()).then_some(&split))
    })?;
    warnings.extend(source.warning());
    Ok(warnings)
}

fn parse(bytes: Vec<u8>, settings: &Detect, known: &HashSet<&str>) -> parlour_tables::Result<HashMap<String, f32>> {
    let mut given = HashMap::new();
    let warnings = each(bytes, settings, |id, cell, split| {
        // A total or a note is no claim. A claim that was skipped by mistake would be found missing.
        let Some(id) = known.get(id).or_else(|| known.get(unescaped(id))) else { return Ok(()) };
        // Passing over a split would score a training group as a test group.
        split.map(table::split).transpose()?;
        let number = cell.replace(',', ".").parse().ok().filter(|number| (0.0..=1.0).contains(number));
        let number = number.ok_or_else(|| format!("a probability is from 0 to 1, not {}", quoted(cell)))?;
        given.insert(id.to_string(), number).map_or(Ok(()), |_| Err(format!("{} has a prediction already", quoted(id))))
    })?;
    warnings.into_iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(given)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_as(text: &str, columns: Option<&str>) -> Result<HashMap<String, f32>, String> {
        let settings = Detect { columns: columns.map(String::from), ..Detect::default() };
        super::parse(text.into(), &settings, &["1", "1-a-2"].into()).map_err(|error| error.to_string())
    }

    fn parse(text: &str) -> Result<HashMap<String, f32>, String> {
        parse_as(text, None)
    }

    #[test]
    fn a_spreadsheets_file_reads_like_a_clean_one() {
        let clean = parse("id,probability\n1-a-2,0.25\n").unwrap();
        assert_eq!(clean["1-a-2"], 0.25);
        for saved in [
            "sep=;\nID;Probability\n\"1-a-2\";0,25\n;\n",
            "\n\tprobability \tid\n0\t2.5e-1\t1-a-2",
            "Run 3, second try\n\nid;probability\n-;-\n1-a-2;0.25\nTotal;92.3\n```",
        ] {
            assert_eq!(parse(saved).as_ref(), Ok(&clean));
        }
        assert_eq!(parse_as(r#"{"key": "1-a-2", "score": 0.25}"#, Some("id=key,probability=score")), Ok(clean));
    }

    #[test]
    fn a_bad_line_is_named() {
        for (text, cause) in [
            ("id,score\n", "--columns"),
            ("id,probability\n1,NaN\n", "line 2: a probability is from 0 to 1, not"),
            ("id,probability\n1,\n", "line 2: a probability is"),
            ("id,probability\n1,1\n1,0\n", "has a prediction already"),
        ] {
            assert!(parse(text).unwrap_err().contains(cause), "{text}: {:?}", parse(text));
        }
    }
}
