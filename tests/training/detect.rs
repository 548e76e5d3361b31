use crate::{Desk, number};

#[test]
fn a_detector_beats_its_baselines_is_calibrated_and_can_play() {
    let desk = Desk::new();
    let report = desk.json("detect --games 2500 --seed 1 --out found");
    let baseline = |name: &str| number(&report["baselines"][name]);
    assert!(0.5 < baseline("tone") && baseline("tone") < baseline("bayes"), "{report}");
    assert!(0.6 < baseline("mismatch") && baseline("mismatch") < baseline("bayes"), "{report}");
    assert!(number(&report["gain_over_bayes"]["low"]) > 0.0 && number(&report["ece"]) < 0.03, "{report}");
    let held_out = report["opponents"].as_array().unwrap().iter().filter(|giver| giver["held_out"] == true);
    assert_eq!(held_out.map(|giver| &giver["name"]).collect::<Vec<_>>(), ["reader", "decay"]);
    let saved: serde_json::Value = serde_json::from_str(&desk.text("found/report.json")).unwrap();
    let settings = &report["settings"];
    assert!(saved["settings"] == *settings && saved["release"] == env!("CARGO_PKG_VERSION"), "{saved}");
    assert!(
        settings["game"].as_str().unwrap().contains("players=4") && settings["agents"][4] == "medium",
        "{settings}"
    );
    assert!(settings["hold_out"][0] == "reader" && settings["seed"] == report["seed"], "{settings}");
    assert!(desk.text("found/roc.svg").contains("mismatch: AUC") && desk.text("found/reliability.svg").contains("ECE"));

    // It is as good from every seat, or it would fall below a fair share against the trackers.
    let others = "--agent tracker --agent tracker --agent tracker --games 1500 --seed 1";
    let played = desk.json(&format!("match --game hat:fog=0.5 --agent detector:model=found {others}"));
    assert!(number(&played["agents"][0]["win_share"]) > 0.28, "{played}");
    desk.refuses(&format!("match --game hat --agent neural:model=found {others}"), "it is a detector, not a policy");
}

#[test]
fn with_shuffled_labels_it_learns_nothing() {
    let desk = Desk::new();
    let report = desk.json("detect --games 1000 --shuffle-labels --set epochs=2 --seed 1 --out control");
    assert!(report["shuffled"] == true && desk.text("control/roc.svg").contains("with shuffled labels"), "{report}");
    assert!(!desk.path("control/model.safetensors").exists());
    // The interval's whole width is four standard errors, which chance exceeds for one seed in 15,000.
    let width = number(&report["auc_high"]) - number(&report["auc_low"]);
    assert!(width < 0.04 && (number(&report["auc"]) - 0.5).abs() < width, "{report}");
}

#[test]
fn it_learns_any_label_from_a_store_without_the_games_of_a_held_out_agent() {
    let desk = Desk::new();
    desk.store(1500);
    let report = desk.json("detect games --label bluff --hold-out decay --network mlp --set minibatch=64 --seed 1");
    assert!(number(&report["auc"]) > 0.7, "{report}");

    desk.json("export games --to claims.csv");
    let claims = crate::export::rows(&desk, "claims.csv");
    let with_decay = claims.iter().filter(|row| row["giver"] == "decay" || row["receiver"] == "decay");
    let with_decay: std::collections::HashSet<_> = with_decay.map(|row| &row["game"]).collect();
    let others = claims.iter().filter(|row| row["split"] == "train" && !with_decay.contains(&row["game"]));
    assert!((1.0..=others.count() as f64).contains(&number(&report["training_claims"])), "{report}");

    let test_deals = claims.iter().filter(|row| row["split"] == "test").map(|row| &row["deal"]);
    assert_eq!(report["deals"]["test"], test_deals.collect::<std::collections::HashSet<_>>().len());
    let warned = desk.command("detect games --games 80 --set epochs=1").output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&warned).contains("warning: the test split has fewer than 30 deals"));

    desk.refuses("detect games --games 1", "it has no deal yet");
    desk.refuses("detect games --hold-out nobody", "the store has no agent `nobody`; choose from");
    desk.write("few.csv", "id,probability\n0-0-0,0.5\n");
    desk.write("named.csv", "claim;odds\n0-0-0;0,5\n");
    desk.refuses("detect games --predictions named.csv --columns id=claim,probability=odds", "have no prediction");
    desk.refuses("detect games --predictions few.csv", "claims of the test split have no prediction");
}

#[test]
fn a_detector_of_bait_does_not_play_and_no_other_model_is_overwritten() {
    let desk = Desk::new();
    let small = "--agent bayes:bait=0.5 --label bait --games 60 --set epochs=1 --seed 1";
    for _ in 0..2 {
        desk.json(&format!("detect {small} --out bait"));
    }
    desk.refuses("tournament --agent detector:model=bait --agent bayes", "it detects bait");
    desk.refuses("detect games --out bait --predictions any.csv", "belongs to another run");
    desk.write("bait/model.safetensors", "mine");
    desk.refuses(&format!("detect {small} --out bait"), "`bait/model.safetensors` belongs to another run");
    assert_eq!(desk.text("bait/model.safetensors"), "mine");
}

#[test]
fn games_with_nothing_to_detect_are_refused() {
    let desk = Desk::new();
    desk.refuses("detect --game trivia", "trivia has no claims");
    desk.refuses("detect --agent bayes --label lie --games 50 --seed 1", "has 0 `lie` claims");
    desk.refuses("detect --agent random --label lie --games 50 --seed 1", "needs agents that note their beliefs");
}
