//! Another model's predictions, from a table.

use std::{collections::HashMap, path::Path};

use parlour_datasets::Split;
use parlour_tables::{Options, Source, Table, Wanted, quoted};
use parlour_training_jobs::Detect;

use super::corpus::Corpus;
use crate::{Error, Result};

const MAX_BYTES: u64 = 1 << 30;
const WANTED: Wanted = Wanted { roles: "id probability/prob/p", needed: 2 };

/// A probability for each labelled test example. None may be missing, or a model could skip the hard ones.
pub fn read(path: &Path, settings: &Detect, corpus: &Corpus) -> Result<Vec<f32>> {
    let given = parlour_tables::load(path, MAX_BYTES).and_then(|bytes| parse(bytes, settings));
    let given = given.map_err(|error| Error::input(error.in_file(path.display())))?;
    let (mut probabilities, mut missing) = (vec![f32::NAN; corpus.examples.len()], Vec::new());
    for (row, example, _) in corpus.labelled(Split::Test) {
        let id = example.answer.id(example.game);
        match given.get(&id) {
            Some(&probability) => probabilities[row] = probability,
            None => missing.push(id),
        }
    }
    missing.first().map_or(Ok(probabilities), |first| {
        let (path, count) = (path.display(), missing.len());
        Err(Error::Input(format!("{path}: {count} claims of the test split have no prediction, such as `{first}`")))
    })
}

fn parse(bytes: Vec<u8>, settings: &Detect) -> parlour_tables::Result<HashMap<String, f32>> {
    let options = Options::parse(settings.columns.as_deref(), settings.encoding.as_deref(), WANTED.roles)?;
    let source = Source::new(bytes, &options)?;
    let table = Table::find(source.grids()?, &options.columns, &WANTED)?;
    let mut given = HashMap::new();
    let warnings = table.each(|row| {
        let [id, cell] = [0, 1].map(|role| row.joined(&table.plan[role]));
        // A total or a note is no claim. A claim that was skipped by mistake would be found missing.
        if !id.starts_with(|first: char| first.is_ascii_digit()) {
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
        super::parse(text.into(), &settings).map_err(|error| error.to_string())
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
