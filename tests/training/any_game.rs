//! Games that the trainer, the exporter and `neural` know only through the host's catalogue.

use std::collections::HashSet;

use crate::{Desk, export::rows, number};

#[test]
fn a_policy_is_learnt_and_neural_plays_it() {
    let desk = Desk::new();
    let (game, small) = ("--game liars_dice:dice=2 --agent random", "--set batch=1024 --set minibatch=256");
    let report = desk.json(&format!("train {game} {small} --decisions 20000 --games 200 --seed 1 --out run"));
    let learnt = &report["agents"][0]["win_share"];
    assert!(number(&learnt["low"]) > 0.7, "{report}");
    let played = desk.json(&format!("match {game} --agent neural:model=run --games 1000 --seed 2"));
    let neural = played["agents"].as_array().unwrap().iter().find(|agent| agent["name"] != "random").unwrap();
    assert!((number(&neural["win_share"]) - number(&learnt["value"])).abs() < 0.06, "{played}");
    desk.refuses(
        &format!("match {game} --agent neural"),
        "does not fit: it plays dice=1, not dice=2; nor does another",
    );
    desk.refuses("match --game kuhn --agent random --agent neural", "no policy is shipped for kuhn; `train` makes one");
}

#[test]
fn each_answer_to_a_claim_is_a_row_with_a_name_of_its_own() {
    let desk = Desk::new();
    let agents = "--agent honest --agent liar --agent counter --agent probabilistic";
    desk.json(&format!("match --game cheat:ranks=5 {agents} --games 24 --seed 1 --out games"));
    desk.json("export games --to claims.csv");
    desk.json("export games --rows decisions --to decisions.csv");
    let (claims, decisions) = (rows(&desk, "claims.csv"), rows(&desk, "decisions.csv"));
    let count = |name: &str| decisions.iter().filter(|row| row["action_name"] == name).count();
    assert_eq!(claims.len(), count("doubt") + count("let it go"));
    assert_eq!(claims.iter().filter(|row| row["refused"] == "true").count(), count("doubt"));
    assert_eq!(claims.iter().map(|row| &row["id"]).collect::<HashSet<_>>().len(), claims.len());
    assert_eq!(claims.iter().map(|row| (&row["game"], &row["step"])).collect::<HashSet<_>>().len(), count("done"));
    assert!(claims.iter().all(|row| row["false"] == row["lie"] && row["bait"].is_empty()));
    let bluffs = |giver| claims.iter().filter(|row| row["giver"] == giver && row["bluff"] == "true").count();
    assert!(bluffs("honest") == 0 && bluffs("liar") > 0);
}

#[test]
fn a_detector_is_learnt_beside_the_general_baselines() {
    let desk = Desk::new();
    for game in ["cheat:ranks=5 --label lie --games 400", "liars_dice:dice=2 --games 3000"] {
        let report = desk.json(&format!("detect --game {game} --network mlp --set minibatch=64 --seed 1"));
        let baseline = |name: &str| number(&report["baselines"][name]);
        assert!(baseline("logistic") > 0.7 && number(&report["auc_low"]) > baseline("receiver"), "{report}");
    }
    desk.refuses("detect --game cheat --label bait", "cheat has no label `bait`; choose from: false, lie, bluff");
}

/// Cargo builds it beside the tests, as one of their dependencies.
fn plugin(name: &str) -> String {
    let file = format!("{}{name}{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX);
    format!("--plugin {}", std::env::current_exe().unwrap().with_file_name(file).display())
}

#[test]
fn a_plugin_s_game_is_learnt_through_the_generic_encoding() {
    let desk = Desk::new();
    let game = format!("{} --game mine --agent random", plugin("parlour_example_game"));
    let small = "--decisions 8000 --set batch=512 --set minibatch=128 --games 200 --seed 1";
    assert!(number(&desk.json(&format!("exploit {game} {small} --out run"))["gain"]) > 0.5);
    let played = desk.json(&format!("match {game} --agent neural:model=run --games 1000 --seed 2"));
    let neural = played["agents"].as_array().unwrap().iter().find(|agent| agent["name"] != "random").unwrap();
    assert!(number(&neural["win_share_low"]) > 0.55 && neural["faults"] == 0, "{played}");
}

#[test]
fn a_broken_game_stops_the_run_and_no_agent_is_blamed() {
    let desk = Desk::new();
    for (flaw, opponents) in [("panic", "--agent random"), ("stuck", "")] {
        let game = format!("{} --game broken:flaw={flaw} {opponents}", plugin("parlour_zoo_games"));
        let output = desk.command(&format!("train {game} --games 2 --seed 1 --out {flaw}")).output().unwrap();
        crate::fails(&output, 1, "the game `broken` is broken");
        assert!(!String::from_utf8_lossy(&output.stderr).contains("left out"), "{output:?}");
    }
}
