//! `bank ask` and `export --rows answers`, whose files `bank calibrate` reads as they are.

use std::collections::{HashMap, HashSet};

use serde_json::json;

use crate::{Folder, column};

/// In seven categories, where a game plays five. Words start as a formula does, and some differ only as 2 does from ².
fn bank(questions: usize) -> Folder {
    let question = |number: usize| {
        let choices: Vec<_> = (0..2 + number % 3).map(|option| format!("word {number} {option}")).collect();
        let (words, difficulty) =
            (format!("=what is {}{}?", number / 2, ["2", "²"][number % 2]), (number % 5) as f64 - 2.0);
        let line = json!({"question": words, "answer": choices[0], "choices": choices,
            "category": format!("topic {}", number % 7), "difficulty": difficulty});
        format!("{line}\n")
    };
    Folder::with(&[("bank.jsonl", (0..questions).map(question).collect::<String>().as_bytes())])
}

fn rows(folder: &Folder, name: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(folder.0.path().join(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn each_agent_is_asked_each_question_once_and_the_answers_recover_the_difficulties() {
    let folder = bank(70);
    let agent = |n: i32| format!(" --agent scholar:ability={},knowledge_seed={n},label=p{n}", f64::from(n - 20) / 10.0);
    let ask = format!("bank ask bank.jsonl --seed 1{}", (0..40).map(agent).collect::<String>());
    let marks = folder.json(&format!("{ask} --to answers.csv"));
    let answers = rows(&folder, "answers.csv");
    let pairs: HashSet<_> = answers.iter().map(|row| (&row["agent"], &row["question_hash"])).collect();
    assert_eq!((answers.len(), pairs.len()), (70 * 40, 70 * 40));
    assert!(answers.iter().all(|row| row["question"].starts_with("'=") && row["fault"].is_empty()));
    assert!(answers.iter().all(|row| (row["given"] == row["answer"]) == (row["correct"] == "true")));
    let right = answers.iter().filter(|row| row["correct"] == "true").count();
    assert_eq!(column(&marks["agents"], "right").iter().sum::<f64>(), right as f64);

    folder.json(&format!("{ask} --threads 3 --to again.csv"));
    assert!(rows(&folder, "again.csv") == answers, "threads changed the answers");

    folder.json("bank calibrate answers.csv --bank bank.jsonl --out fitted.jsonl");
    let (truth, fitted) = (folder.lines("bank.jsonl"), folder.lines("fitted.jsonl"));
    let difficulty = |line: &serde_json::Value| line["difficulty"].as_f64().unwrap();
    let squares: f64 = truth.iter().zip(&fitted).map(|(a, b)| (difficulty(a) - difficulty(b)).powi(2)).sum();
    assert!(fitted.len() == 70 && (0.1..0.9).contains(&(squares / 70.0).sqrt()), "{squares}");
}

#[test]
fn a_store_and_its_exported_answers_give_the_same_fit() {
    let folder = bank(140);
    folder.json("tournament --game trivia:bank=bank.jsonl,players=2,letters=1 --games 60 --seed 1 --out run");
    let stored = folder.json("bank calibrate run");
    for file in ["answers.csv", "answers.parquet"] {
        folder.json(&format!("export run --rows answers --to {file}"));
        let exported = folder.json(&format!("bank calibrate {file} --bank bank.jsonl"));
        for field in ["answers", "right", "difficulty"] {
            assert_eq!(column(&exported["questions"], field), column(&stored["questions"], field), "{field} in {file}");
        }
    }
}

#[test]
fn a_tiny_bank_is_asked_in_words_and_a_fault_is_a_wrong_answer() {
    let program = "import json, sys\nfor line in sys.stdin:\n    kind = json.loads(line)['type']\n    \
        if 'Chile' in line: sys.exit(1)\n    \
        reply = {'hello': {'type': 'ready', 'protocol': 1}, 'act': {'type': 'action', 'action': 10, 'text': 'lima'}}\n    \
        print(json.dumps(reply.get(kind, {'type': 'ok'})), flush=True)\n";
    let bank = b"question,answer\nCapital of Chile?,Santiago\nCapital of Peru?,Lima\nCapital of Cuba?,Havana\n";
    let folder = Folder::with(&[("bank.csv", bank), ("bot.py", program.as_bytes())]);
    let marks = folder.json("bank ask bank.csv --agent exec:python3\tbot.py --to answers.csv");
    assert_eq!(["answered", "right", "faults"].map(|field| column(&marks["agents"], field)[0]), [3.0, 1.0, 1.0]);
    let answers = rows(&folder, "answers.csv");
    let verdicts: Vec<_> =
        answers.iter().map(|row| (&*row["given"], &*row["correct"], row["fault"].is_empty())).collect();
    assert_eq!(verdicts, [("", "false", false), ("lima", "true", true), ("lima", "false", true)]);

    for (arguments, cause) in [
        ("bank.csv --to bank.csv", "would overwrite"),
        ("bank.csv --to a.txt", "must end in"),
        ("absent.csv --to a.csv", "absent.csv"),
        ("--game leduc --to a.csv", "leduc has no questions"),
        ("--agent novice --agent novice --to a.csv", "two agents"),
        ("--open-book nobody --to a.csv", "nobody"),
    ] {
        let (code, _, err) = folder.run(&format!("bank ask {arguments}"));
        assert!(code == Some(2) && err.contains(cause), "{arguments}: {err}");
    }
}
