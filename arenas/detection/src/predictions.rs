//! Another model's predictions, from a table.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use parlour_datasets::Split;
use parlour_tables::{Options, Source, Table, Wanted, quoted};
use parlour_training_jobs::{Detect, Error, Result};

use crate::{Corpus, MAX_TABLE_BYTES};

const WANTED: Wanted = Wanted { roles: "id probability/prob/p", needed: 2 };

/// A probability for each example, or else NaN. No test claim may lack one, or a model could skip the hard ones.
pub fn read(path: &Path, settings: &Detect, corpus: &Corpus) -> Result<Vec<f32>> {
    let mut known = HashSet::new();
    if let Some(twice) = corpus.ids.iter().find(|id| !known.insert(id.as_str())) {
        return Err(Error::Input(format!("{}: two claims have the id {}", corpus.name, quoted(twice))));
    }
    let given = parlour_tables::load(path, MAX_TABLE_BYTES).and_then(|bytes| parse(bytes, settings, &known));
    let given = given.map_err(|error| Error::input(error.in_file(path.display())))?;
    let ids = corpus.labelled(Split::Test).map(|(row, _)| &corpus.ids[row]);
    let missing: Vec<_> = ids.filter(|&id| !given.contains_key(id)).collect();
    if let Some(first) = missing.first() {
        let (path, count, first) = (path.display(), missing.len(), quoted(first));
        return Err(Error::Input(format!(
            "{path}: {count} claims of the test split have no prediction, such as {first}"
        )));
    }
    Ok(corpus.ids.iter().map(|id| given.get(id).copied().unwrap_or(f32::NAN)).collect())
}

fn parse(bytes: Vec<u8>, settings: &Detect, known: &HashSet<&str>) -> parlour_tables::Result<HashMap<String, f32>> {
    // With `data`, those settings describe that file.
    let [columns, encoding] =
        [&settings.columns, &settings.encoding].map(|given| given.as_deref().filter(|_| settings.data.is_none()));
    let options = Options::parse(columns, encoding, WANTED.roles)?;
    let source = Source::new(bytes, &options)?;
    let table = Table::find(source.grids()?, &options.columns, &WANTED)?;
    let mut given = HashMap::new();
    let warnings = table.each(|row| {
        let [id, cell] = [0, 1].map(|role| row.joined(&table.plan[role]));
        // A total or a note is no claim. A claim that was skipped by mistake would be found missing.
        if !known.contains(&*id) {
            return Ok(());
        }
        let number = cell.replace(',', ".").parse().ok().filter(|number| (0.0..=1.0).contains(number));
        let number = number.ok_or_else(|| format!("a probability is from 0 to 1, not {}", quoted(&cell)))?;
        given
            .insert(id.to_string(), number)
            .map_or(Ok(()), |_| Err(format!("{} has a prediction already", quoted(&id))))
    })?;
    warnings.into_iter().chain(source.warning()).for_each(|warning| eprintln!("warning: {warning}"));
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
