//! The readers, through the crate's public interface.

mod folders;
mod json;
mod limits;
mod markup;
mod moodle;
mod mutations;
mod public_samples;
mod saving;
mod tables;
mod text_lists;
mod workbooks;

use parlour_bank_files::{Format, ReadOptions, Reading, read_bytes};

/// The same three questions in every text format.
const SAMPLES: [(Format, &str); 10] = [
    (Format::JsonLines, include_str!("samples/bank.jsonl")),
    (Format::Json, include_str!("samples/bank.json")),
    (Format::OpenTdb, include_str!("samples/opentdb.json")),
    (Format::OpenTriviaQa, include_str!("samples/opentriviaqa.txt")),
    (Format::Csv, include_str!("samples/bank.csv")),
    (Format::Tsv, include_str!("samples/bank.tsv")),
    (Format::Mmlu, include_str!("samples/mmlu.csv")),
    (Format::RedYaml, include_str!("samples/red.yaml")),
    (Format::Aiken, include_str!("samples/aiken.txt")),
    (Format::Gift, include_str!("samples/gift.txt")),
];

#[track_caller]
fn read(file: impl Into<Vec<u8>>) -> Reading {
    read_bytes(file.into(), &ReadOptions::default()).unwrap()
}

#[track_caller]
fn read_with(columns: &str, file: &str) -> Reading {
    read_bytes(file.into(), &ReadOptions::parse(None, Some(columns)).unwrap()).unwrap()
}

#[track_caller]
fn assert_refused(file: impl Into<Vec<u8>>, cause: &str) {
    let message =
        read_bytes(file.into(), &ReadOptions::default()).map(|reading| reading.format).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

/// Each question as `category: question = answer/alias [option|option]`, then each skipped record.
fn outline(reading: &Reading) -> Vec<String> {
    let questions = reading.questions.iter().map(|question| {
        let category = question.category.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        let choices =
            if question.choices.is_empty() { String::new() } else { format!(" [{}]", question.choices.join("|")) };
        format!("{category}{} = {}{choices}", question.question, question.answers().collect::<Vec<_>>().join("/"))
    });
    questions.chain(reading.skipped.iter().map(ToString::to_string)).collect()
}

#[track_caller]
fn assert_reads(file: &str, expected: &[&str]) {
    assert_eq!(outline(&read(file)), expected, "{file}");
}
