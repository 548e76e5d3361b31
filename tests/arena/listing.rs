use std::{env::consts::DLL_SUFFIX, fs};

use crate::*;

#[test]
fn games_are_listed_with_their_parameters() {
    let desk = Desk::new();
    assert!(desk.out("games").contains("max_passes=500"));
    let games = desk.json("games");
    assert_eq!([0, 1, 2].map(|at| games["games"][at]["name"].as_str().unwrap()), ["hat", "trivia", "leduc"]);
}

#[test]
fn the_bundled_agents_come_from_shared_libraries() {
    let desk = Desk::new();
    let listed = desk.json("agents");
    for name in ["random", "tracker", "decay", "bayes", "scholar"] {
        assert!(agent(&listed, name)["source"].as_str().unwrap().ends_with(DLL_SUFFIX), "{name}");
    }
    assert_eq!(
        agent(&listed, "random")["games"],
        serde_json::json!(["hat", "trivia", "leduc", "kuhn", "liars_dice", "cheat"])
    );
    assert!(desk.out("agents decay").contains("half_life"));
    assert!(!desk.out("agents --game trivia").contains("tracker"));
}

#[test]
fn a_command_with_no_libraries_beside_it_plays_the_same_with_its_built_in_copy() {
    // A link in the build folder, since a file that was just written can be too busy to run.
    let (desk, folder) = (Desk::new(), tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let alone = folder.path().join("parlour");
    fs::hard_link(env!("CARGO_BIN_EXE_parlour"), &alone).unwrap();
    let run_alone = |line: &str| finish(Command::new(&alone).args(line.split_whitespace())).out;
    let listed: Value = serde_json::from_str(&run_alone("agents --format json")).unwrap();
    assert!(agents(&listed).iter().all(|agent| agent["source"] == "built-in"));
    assert_eq!(run_alone("tournament --seed 1 --games 500"), desk.out("tournament --seed 1 --games 500"));
}
