//! Banks in the shapes of public ones, each with what it truly holds.

use serde_json::{Value, json};

use crate::{Outcome, bank, objects};

fn convert(name: &str, flags: &[&str]) -> Outcome {
    bank("convert", std::fs::read(format!("{}/tests/bank/faults/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap(), flags)
}

fn column(outcome: &Outcome, field: &str) -> Value {
    objects(&outcome.out).iter().map(|question| question[field].clone()).collect()
}

#[test]
fn each_file_gives_its_answers() {
    for (name, answers) in [
        ("swapped-clues.tsv", json!(["the Nile", "Jane Austen", "Lima", "mercury"])),
        ("html-answer.json", json!(["Emma", "Lima"])),
        ("irc-backtick.txt", json!(["Lima", "Jane Austen", "mercury"])),
        ("irc-star.txt", json!(["Lima", "Jane Austen", "mercury"])),
        ("moxquizz.txt", json!(["Lima", "Jane Austen"])),
        ("anki.txt", json!(["Lima", "Nile"])),
        ("two-columns.tsv", json!(["dog", "cat", "house"])),
        ("cp1251-bars.txt", json!(["Лима", "ртуть", "Нил"])),
        ("inline-options.csv", json!(["ice", "cork"])),
        ("one-answer-list.json", json!(["Lima", "mercury"])),
        ("moodle.xml", json!(["Lima"])),
    ] {
        let outcome = convert(name, &[]);
        assert_eq!(column(&outcome, "answer"), answers, "{name}: {}", outcome.err);
        assert!(!outcome.err.contains("skipped"), "{name}: {}", outcome.err);
    }
}

#[test]
fn and_its_other_fields() {
    for (name, field, expected) in [
        ("html-answer.json", "question", json!(["A novel of 1815,\nset in Surrey", "Capital of Peru"])),
        ("irc-star.txt", "aliases", json!([[], ["Austen"], []])),
        ("moxquizz.txt", "category", json!(["Cities", "Books"])),
        ("moxquizz.txt", "aliases", json!([[], ["Austen"]])),
        ("anki.txt", "category", json!(["Places", "Places"])),
        ("inline-options.csv", "question", json!(["Which melts first?", "Which floats?"])),
        ("inline-options.csv", "choices", json!([["iron", "ice", "salt"], ["cork", "lead", "gold"]])),
        ("moodle.xml", "choices", json!([["Quito", "Lima"]])),
    ] {
        assert_eq!(column(&convert(name, &[]), field), expected, "{name}");
    }
}

#[test]
fn a_guess_is_noted_and_a_flag_overrules_it() {
    assert!(convert("swapped-clues.tsv", &[]).err.contains("the columns look swapped"));
    assert_eq!(column(&convert("swapped-clues.tsv", &["--columns", "question=question"]), "question")[0], "the Nile");
    assert!(convert("cp1251-bars.txt", &[]).err.contains("read as windows-1251"));
    let named = convert("cp1251-bars.txt", &["--encoding", "koi8-r"]);
    assert!(column(&named, "answer")[0] == "кХЛЮ" && !named.err.contains("UTF-8"), "{}", named.out);
}

#[test]
fn a_row_of_data_is_no_header_and_the_refusal_offers_a_flag_that_works() {
    let refusal = convert("row-taken-for-header.csv", &[]);
    assert_eq!(refusal.code, Some(2));
    let columns = refusal.err.split("--columns \"").nth(1).unwrap().split('"').next().unwrap();
    let answers = column(&convert("row-taken-for-header.csv", &["--columns", columns]), "answer");
    assert_eq!(answers, json!(["Root", "Leaf", "Petal"]));
}

#[test]
fn a_git_lfs_pointer_is_named() {
    let refusal = convert("lfs-pointer.jsonl", &[]);
    assert!(refusal.code == Some(2) && refusal.err.contains("a Git LFS pointer"), "{}", refusal.err);
}

#[test]
fn judge_reads_any_table() {
    let verdicts = bank(
        "judge",
        b"Frage;Antwort;Gesagt\nWo?;K\xF6ln;K\xF6ln\nWo?;Bonn;\n",
        &["--columns", "question=1,answers=Antwort,given=Gesagt", "--encoding", "latin-1"],
    );
    assert_eq!(column(&verdicts, "correct"), json!([true, false]), "{}", verdicts.err);
}
