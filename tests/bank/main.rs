//! `parlour bank`, through the built command.

mod faults;
mod parquet_files;

use std::{fs, process::Command};

use serde_json::{Value, json};

const QUIZ: &str = "My quiz\n\nTopic;Question;A;B;Answer\nCities;Capital of Peru?;Quito;Lima;B\n\
                    Cities;capital of  PERU?;Lima;Cali;A\nCities;Capital of Chad?;Bamako;Niamey;N'Djamena\n\
                    =Sums;One and one?;two;three;A\n";

struct Outcome {
    code: Option<i32>,
    out: String,
    err: String,
}

/// Runs `parlour bank SUBCOMMAND quiz.txt FLAGS...` on a file with this content.
fn bank(subcommand: &str, content: impl AsRef<[u8]>, flags: &[&str]) -> Outcome {
    run(&["bank", subcommand], content, flags)
}

fn run(subcommand: &[&str], content: impl AsRef<[u8]>, flags: &[&str]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("quiz.txt"), content).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlour"));
    let output = command.current_dir(&folder).args(subcommand).arg("quiz.txt").args(flags).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn check_gives_counts_and_details_as_json() {
    let outcome = bank("check", QUIZ, &["--format", "json"]);
    let report: Value = serde_json::from_str(&outcome.out).unwrap();
    assert_eq!(outcome.code, Some(0));
    assert_eq!(
        json!(["format", "questions", "duplicates", "skipped"].map(|key| &report[key])),
        json!(["csv", 3, 1, 1])
    );
    let reason = "the answer \"N'Djamena\" is not among the options";
    assert_eq!(report["skipped_records"], json!([{"line": 6, "reason": reason}]));
    assert_eq!(report["duplicate_records"][0]["line"], 5);
    assert_eq!(report["categories"][1], json!({"name": "Cities", "questions": 1, "too_small": true}));
}

#[test]
fn check_lists_every_finding_in_a_table() {
    let table = bank("check", QUIZ, &[]).out;
    for finding in ["too few for a game", "Cities (too small to play)", "line 6", "repeats line 4", "My quiz"] {
        assert!(table.contains(finding), "{finding} is not in\n{table}");
    }
    assert!(bank("check", QUIZ, &["--format", "csv"]).out.contains(",'=Sums"));
}

#[test]
fn convert_prints_a_line_a_question_and_warns_of_the_rest() {
    let outcome = bank("convert", QUIZ, &[]);
    let first = json!({
        "question": "Capital of Peru?", "answer": "Lima", "aliases": [], "choices": ["Quito", "Lima"], "category": "Cities",
    });
    assert_eq!((objects(&outcome.out).len(), &objects(&outcome.out)[0]), (3, &first));
    assert!(outcome.err.starts_with("skipped: quiz.txt, line 6: "), "{}", outcome.err);
    assert_eq!(bank("convert", &outcome.out, &[]).out, outcome.out);
}

#[test]
fn flags_name_the_format_and_the_columns() {
    let outcome = bank("convert", "7\tLima\tPeru, a country", &["--from", "tsv", "--columns", "-,answer,question"]);
    assert_eq!(objects(&outcome.out)[0]["question"], "Peru, a country");
    assert_eq!(objects(&bank("convert", "Peru {Lima}", &["--from", "gift"]).out)[0]["answer"], "Lima");
}

#[test]
fn each_example_in_the_manual_is_recognised_as_its_format() {
    let manual = include_str!("../../docs/banks.md");
    let sections = manual.split("\n### ").filter(|section| section.lines().next().unwrap().ends_with("`)"));
    let examples: Vec<_> =
        sections.map(|section| (section.split('`').nth(1), section.split("```").nth(1).unwrap())).collect();
    assert_eq!(examples.len(), 12);
    for (format, fenced) in examples {
        let outcome = bank("check", fenced.split_once('\n').unwrap().1, &["--format", "json"]);
        let report: Value = serde_json::from_str(&outcome.out).unwrap();
        assert_eq!((outcome.code, report["format"].as_str(), &report["skipped"]), (Some(0), format, &json!(0)));
    }
}

#[test]
fn judge_prints_a_verdict_a_line() {
    let attempts = r#"{"question": "Who wrote Emma?", "answers": ["Jane Austen"], "given": "Austen"}

{"question": "When?", "answers": [1914], "given": 1941, "source": "ignored"}"#;
    assert_eq!(objects(&bank("judge", attempts, &[]).out), [json!({"correct": true}), json!({"correct": false})]);
    assert_eq!(objects(&bank("judge", attempts, &["--explain"]).out)[1]["reason"], "a different number");
}

#[test]
fn bad_input_exits_2_and_names_file_line_and_cause() {
    for (outcome, message) in [
        (bank("check", "[\n{\"question\" 1}]", &[]), "error: quiz.txt, line 2: not valid JSON"),
        (bank("check", "", &[]), "error: quiz.txt: the file is empty"),
        (bank("check", "#Q Why?", &[]), "error: quiz.txt: every record was skipped; line 1: no answer"),
        (bank("convert", QUIZ, &["--from", "docx"]), "error: unknown bank format \"docx\"; the formats are jsonl,"),
        (bank("judge", "\n{\"answers\": [\"x\"]}", &[]), "error: quiz.txt, line 2: expected \"given\""),
    ] {
        assert_eq!(outcome.code, Some(2), "{message}");
        assert!(outcome.err.starts_with(message), "{}", outcome.err);
    }
}
