//! Public banks as their authors saved them, and answers that people judged.

use std::{fs, path::PathBuf};

use parlour_bank_files::{ReadOptions, read, read_attempts, to_json_line};
use parlour_questions::judge;
use serde_json::{Map, Value, json};

fn shared(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../../shared/banks", name].iter().collect()
}

#[test]
#[ignore = "reads ../shared"]
fn public_banks_give_their_expected_counts() {
    let counts: Map<String, Value> = serde_json::from_slice(&fs::read(shared("counts.json")).unwrap()).unwrap();
    assert!(counts.len() > 10);
    for (name, expected) in counts.iter().filter(|(_, expected)| expected["format"] != "answer_equivalence") {
        let outcome = read(&shared(name), &ReadOptions::default());
        if expected["questions"] == 0 {
            assert!(outcome.unwrap_err().to_string().contains("no questions"), "{name}");
            continue;
        }
        let reading = outcome.unwrap();
        let (report, questions) = (reading.report(), &reading.questions);
        let found =
            json!([report.questions, report.duplicates, questions[0].answer, questions[questions.len() - 1].answer]);
        assert_eq!(
            found,
            json!(["questions", "duplicates", "first_answer", "last_answer"].map(|key| &expected[key])),
            "{name}"
        );
        assert_eq!(report.format, expected["format"].as_str().unwrap().parse().unwrap(), "{name}");
        let written: Vec<_> = questions.iter().map(to_json_line).collect();
        assert_eq!(&crate::read(written.join("\n")).questions, questions, "{name}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_judge_refuses_the_wrong_options_of_public_banks() {
    let (mut offered, mut accepted) = (0, Vec::new());
    for folder in ["opentriviaqa", "opentdb", "header_csv", "mmlu_csv"] {
        for question in read(&shared(folder), &ReadOptions::default()).unwrap().questions {
            for wrong in question.choices.iter().filter(|choice| **choice != question.answer) {
                offered += 1;
                accepted.extend(judge(&question.question, question.answers(), wrong).correct.then(|| wrong.clone()));
            }
        }
    }
    println!("accepted {} of {offered} wrong options", accepted.len());
    assert!(offered > 9000 && accepted.len() * 1000 < offered, "{accepted:?}");
}

#[test]
#[ignore = "reads ../shared"]
fn the_judge_agrees_with_people() {
    let path = shared("answer_equivalence/judgements.jsonl");
    let text = fs::read_to_string(&path).unwrap();
    let people = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["correct"] == true);
    let accepted: Vec<bool> = read_attempts(&path)
        .unwrap()
        .iter()
        .zip(people)
        .filter(|(attempt, _)| attempt.verdict().correct)
        .map(|(_, right)| right)
        .collect();
    let right = accepted.iter().filter(|&&right| right).count();
    println!("accepted {right} right answers and {} wrong ones", accepted.len() - right);
    assert!(right >= 88 && accepted.len() - right <= 6);
}
