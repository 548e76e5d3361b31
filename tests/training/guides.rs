//! The commands and scripts of the two guides, in order, on small budgets.

use crate::{Desk, python::python};

/// Returns how many commands it ran.
fn follow(guide: &str) -> usize {
    let (desk, mut script, mut commands) = (Desk::new(), String::new(), 0);
    for (language, text) in guide.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        if language == "python" {
            script += text;
            python(&desk, &script);
        } else if language == "csv" {
            desk.write("study.csv", text);
        } else if language == "sh" {
            for line in text.replace("\\\n", "").lines().filter_map(shortened) {
                desk.json(&line);
                commands += 1;
            }
        }
    }
    commands
}

/// The arguments of a line that runs the command, with a budget that a test can afford.
fn shortened(line: &str) -> Option<String> {
    // People's data is not ours to ship, so people.rs tries those commands on tables of its own.
    let line = line.split(" #").next().filter(|line| !line.contains("diplomacy"))?;
    let mut words = line.strip_prefix("parlour ").or(line.strip_prefix("cargo run --release -- "))?.split_whitespace();
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        if ["--decisions", "--games"].contains(&word) {
            words.next();
        } else {
            kept.push(word);
        }
    }
    let budget = match kept[0] {
        "train" | "exploit" => "--decisions 500 --set batch=500 --games 4",
        // A store needs enough deals for every split, and is then read whole.
        "tournament" if kept.contains(&"--out") => "--games 2400",
        "detect" if kept.contains(&"--arms-race") => "--games 400 --decisions 500 --set epochs=1",
        "detect" if kept[1].ends_with("games") || kept[1] == "--data" => "",
        "detect" | "match" | "tournament" => "--games 200",
        _ => "",
    };
    Some(format!("{} {budget}", kept.join(" ")))
}

#[test]
fn the_guide_to_training_an_agent_runs() {
    assert!(follow(include_str!("../../docs/train-an-agent.md")) >= 4);
}

#[test]
fn the_guide_to_training_a_detector_runs() {
    assert!(follow(include_str!("../../docs/train-a-detector.md")) >= 7);
}
