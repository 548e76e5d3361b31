//! Another model's predictions, from a CSV file.

use std::{collections::HashMap, path::Path};

use parlour_datasets::Split;

use super::corpus::Corpus;
use crate::{Error, Result};

const MAX_BYTES: u64 = 1 << 30;
/// So many rows are looked through for the header, which may have a title above it.
const HEADER_WITHIN: usize = 20;

/// A probability for each labelled test example. None may be missing, or a model could skip the hard ones.
pub fn read(path: &Path, corpus: &Corpus) -> Result<Vec<f32>> {
    let refuse = |cause: String| Error::Input(format!("{}{cause}", path.display()));
    let given = parse(&parlour_text::read(path, MAX_BYTES).map_err(Error::Input)?).map_err(refuse)?;
    let (mut probabilities, mut missing) = (vec![f32::NAN; corpus.examples.len()], Vec::new());
    for (row, example, _) in corpus.labelled(Split::Test) {
        let id = example.answer.id(example.game);
        match given.get(&id) {
            Some(&probability) => probabilities[row] = probability,
            None => missing.push(id),
        }
    }
    missing.first().map_or(Ok(probabilities), |first| {
        Err(refuse(format!(": {} claims of the test split have no prediction, such as `{first}`", missing.len())))
    })
}

fn parse(text: &str) -> Result<HashMap<String, f32>, String> {
    let names_both = |line: &&str| ["id", "probability"].iter().all(|name| line.to_lowercase().contains(name));
    let header = text.lines().take(HEADER_WITHIN).find(names_both).unwrap_or_default();
    let delimiter = [b'\t', b';'].into_iter().find(|&mark| header.contains(char::from(mark))).unwrap_or(b',');
    let mut options = csv::ReaderBuilder::new();
    options.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let (mut given, mut columns) = (HashMap::new(), None);
    for (row, record) in options.from_reader(text.as_bytes()).records().enumerate() {
        let record = record.map_err(|error| format!(": {error}"))?;
        let at = |cause: String| format!(", line {}: {cause}", record.position().map_or(0, csv::Position::line));
        let Some((id, probability)) = columns else {
            let column = |name| record.iter().position(|cell| cell.eq_ignore_ascii_case(name));
            columns = column("id").zip(column("probability"));
            if columns.is_none() && row >= HEADER_WITHIN {
                break;
            }
            continue;
        };
        let (id, cell) = (record.get(id).unwrap_or_default(), record.get(probability).unwrap_or_default());
        // A total or a note is no claim. A claim that was skipped by mistake would be found missing.
        if !id.starts_with(|first: char| first.is_ascii_digit()) {
            continue;
        }
        let number = cell.replace(',', ".").parse().ok().filter(|number| (0.0..=1.0).contains(number));
        let number =
            number.ok_or_else(|| at(format!("a probability is from 0 to 1, not `{}`", cell.escape_debug())))?;
        if given.insert(id.to_owned(), number).is_some() {
            return Err(at(format!("`{}` has a prediction already", id.escape_debug())));
        }
    }
    columns.map(|_| given).ok_or_else(|| ": no header names the columns `id` and `probability`".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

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
    }

    #[test]
    fn a_bad_line_is_named() {
        for (text, cause) in [
            ("id,score\n", ": no header names"),
            ("id,probability\n1,NaN\n", ", line 2: a probability is from 0 to 1, not `NaN`"),
            ("id,probability\n1\n", ", line 2: a probability is"),
            ("id,probability\n1,1\n1,0\n", ", line 3: `1` has a prediction already"),
        ] {
            assert!(parse(text).unwrap_err().starts_with(cause), "{text}");
        }
    }
}
