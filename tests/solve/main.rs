//! `solve`, `exploit --exact` and the agent `nash`, through the built command.
//!
//! Counts and the figures of uniform play are OpenSpiel 2.0.2's. Values are from a linear program on its trees.

mod luck;

use std::{
    path::Path,
    process::{Command, Output},
};

use serde_json::Value;

/// A game, its information states, seat 0's value, and uniform play's value and exploitability.
const REFERENCE: [(&str, u64, f64, f64, f64); 4] = [
    ("kuhn", 12, -0.055555556, 0.125, 0.458333),
    ("leduc", 936, -0.085606424, -0.078125, 2.373611),
    ("liars_dice:sides=4", 1024, 0.0625, -0.015625, 0.655060),
    ("liars_dice", 24_576, -0.027131783, -0.032407, 0.780744),
];

/// `line` is split at spaces. No trainer can be found.
fn run(folder: &Path, line: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlour"));
    command.current_dir(folder).env("PARLOUR_TRAINER", "none").args(line.split_whitespace()).output().unwrap()
}

#[track_caller]
fn json_in(folder: &Path, line: &str) -> Value {
    let output = run(folder, &format!("{line} --format json"));
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn json(line: &str) -> Value {
    json_in(Path::new("."), line)
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[track_caller]
fn assert_refused(line: &str, cause: &str) {
    let output = run(Path::new("."), line);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && said.contains(cause), "{line}: {said}");
}

#[test]
fn each_small_game_has_its_known_value() {
    for (game, states, value, ..) in REFERENCE {
        let found = json(&format!("solve --game {game} --target 1e-6"));
        assert_eq!((&found["information_states"], &found["stopped"]), (&states.into(), &"target".into()));
        assert_near(&found["exploitability"], 0.0, 1e-6);
        assert_near(&found["value"], value, 1e-6);
    }
}

#[test]
fn uniform_play_has_its_known_value_and_exploitability() {
    for (game, _, _, value, exploitability) in REFERENCE {
        let found = json(&format!("exploit --exact --game {game} --agent random"));
        assert!(found["exact"] == true && found["release"].is_string() && found["settings"]["seed"] == "0", "{found}");
        assert_near(&found["value"], value, 1e-6);
        assert_near(&found["exploitability"], exploitability, 1e-6);
    }
    assert_near(&json("exploit --exact --game kuhn:players=3 --agent random")["nash_conv"], 2.0625, 1e-6);
}

#[test]
fn nash_plays_what_was_solved() {
    let folder = tempfile::tempdir().unwrap();
    let solved = json_in(folder.path(), "solve --game leduc --target 0.01 --out solved");
    let played = json_in(folder.path(), "exploit --exact --game leduc --agent nash:policy=solved");
    assert_eq!(played["basis"], "notes");
    assert_near(&played["exploitability"], solved["exploitability"].as_f64().unwrap(), 1e-6);

    let line = "match --game leduc --agent nash:policy=solved --agent random --games 2000 --seed 1";
    let [near, apart] = ["", "--isolate"].map(|flag| json_in(folder.path(), &format!("{line} {flag}")));
    assert!(near["forfeited"] == 0 && near["agents"] == apart["agents"], "{near} {apart}");
}

#[test]
fn bare_nash_solves_a_small_game_and_says_what_to_do_in_any_other() {
    for game in ["kuhn", "kuhn:players=3", "leduc"] {
        assert_near(&json(&format!("exploit --exact --game {game} --agent nash"))["exploitability"], 0.0, 1e-3);
    }
    assert_refused("match --game liars_dice:dice=2 --agent nash --agent random", "parlour solve --out DIR");
    assert_refused("tournament --game hat --agent nash --agent random", "does not list its chance");
}

#[test]
fn nash_is_in_the_default_field_wherever_it_can_play() {
    for (game, plays) in
        [("kuhn:players=3", true), ("leduc", true), ("liars_dice:sides=3", true), ("liars_dice:dice=3", false)]
    {
        let report = json(&format!("tournament --game {game} --games 100 --seed 1"));
        assert_eq!(report["agents"].as_array().unwrap().iter().any(|agent| agent["name"] == "nash"), plays, "{game}");
    }
}

#[test]
fn the_first_version_of_a_solved_folder_plays_and_resumes() {
    let (sample, folder) = (Path::new("tests/samples/solved-v1"), tempfile::tempdir().unwrap());
    let played = json(&format!("exploit --exact --game kuhn --agent nash:policy={}", sample.display()));
    assert_near(&played["exploitability"], 0.005191, 1e-6);
    std::fs::copy(sample.join("checkpoint.bin"), folder.path().join("checkpoint.bin")).unwrap();
    let resumed = json_in(folder.path(), "solve --game kuhn --iterations 50 --out .");
    assert_eq!(resumed["resumed_from"], 50);
    assert_near(&resumed["exploitability"], 0.005191, 1e-6);
}

#[test]
fn three_players_are_sampled_and_promised_nothing() {
    let found = json("solve --game kuhn:players=3 --target 0.01");
    assert!(found["method"] == "mccfr" && found["caveats"][0].as_str().unwrap().contains("not guaranteed"), "{found}");
    assert_near(&found["nash_conv"], 0.0, 0.03);
}

#[test]
fn a_large_game_is_refused_with_its_size_and_the_way_on_works() {
    assert_refused("solve --game liars_dice:dice=2", "e10 histories");
    assert_refused("solve --game liars_dice --memory 5", "--method mccfr");
    assert_refused("exploit --exact --game liars_dice:dice=2 --agent random", "without `--exact`");
    assert_refused("exploit --exact --game kuhn", "takes one `--agent`");
    let found = json("solve --game liars_dice:dice=2 --method mccfr --iterations 200");
    assert!(found["exploitability"].is_null() && found["information_states"].as_u64() > Some(1000), "{found}");
}
