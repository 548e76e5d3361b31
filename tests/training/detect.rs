use parlour_arena::{Decision, GameSeeds, Witness};
use parlour_engine::{Action, Grade, Label, Note, Seed};
use parlour_store::{GameId, Manifest, Recorder, Rows, Store, StoredEntrant};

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

#[test]
fn a_label_that_never_occurs_is_met_with_agents_that_produce_it() {
    let desk = Desk::new();
    desk.refuses("detect --label lie --games 50 --seed 1", "seat an agent that does it, such as `--agent ");
    desk.refuses("detect --game cheat --label bluff --agent honest --games 30 --seed 1", "such as `--agent liar`");
}

#[test]
fn against_nash_the_exact_probability_is_calibrated_and_nothing_beats_it() {
    let desk = Desk::new();
    let report = desk.json("detect --game leduc --agent nash --network mlp --set minibatch=128 --games 20000 --seed 1");
    assert!(report["best_baseline"] == "nash" && number(&report["baselines"]["nash"]) > 0.7, "{report}");
    assert!(number(&report["gain"]["low"]) < 0.0 && number(&report["gain"]["value"]) > -0.05, "{report}");
}

#[test]
fn raw_events_alone_teach_it_more_than_a_memory_of_names_has() {
    let desk = Desk::new();
    let report = desk.json("detect --features raw --games 250 --seed 1 --out raw");
    assert!(number(&report["auc_low"]) > number(&report["baselines"]["mismatch"]) + 0.02, "{report}");
    desk.refuses("tournament --agent detector:model=raw --agent bayes", "only `detect --model` can use it");
}

#[test]
fn kept_games_are_a_store_and_stores_of_other_seeds_are_pooled() {
    let (desk, small) = (Desk::new(), "--game cheat:ranks=5 --label lie --games 100 --set epochs=1");
    let [first, second] =
        [1, 2].map(|seed| desk.json(&format!("detect {small} --seed {seed} --out d{seed} --keep-games g{seed}")));
    let again = desk.json("detect g1 --model d1");
    assert!(again["label"] == "lie" && again["auc"] == first["auc"] && again["baselines"] == first["baselines"]);

    let pooled = desk.json("detect g1 g2 g1 --model d1 --model d2 --out matrix");
    for figure in ["/claims", "/deals/test"] {
        let [all, first, second] = [&pooled, &first, &second].map(|report| number(report.pointer(figure).unwrap()));
        assert_eq!(all, first + second, "{figure}");
    }
    let cell = number(&pooled["detectors"][1]["opponents"][2]["auc"]);
    assert!(desk.text("matrix/matrix.svg").contains(&format!(">{cell:.3}<")), "{pooled}");

    desk.refuses(&format!("detect {small} --keep-games g1"), "`g1` holds a store already");
    desk.refuses("detect --game cheat --games 20 --model d1", "it plays ranks=5, not ranks=13");
    assert_eq!(desk.json("detect --games 100 --seed 1 --model d1")["game"], first["game"]);
    desk.refuses("detect --game kuhn --games 200 --out d1", "belongs to another run");
    desk.store(20);
    desk.refuses("detect g1 games", "is not of the same game and rules as the first");
}

#[test]
fn over_a_series_a_speakers_history_tells_a_liar_from_an_honest_player() {
    let desk = Desk::new();
    let field = "--agent honest --agent liar:rate=1 --agent honest:label=too --agent liar:rate=1,label=also";
    desk.json(&format!(
        "tournament --game cheat:ranks=5,max_plays=8 {field} --series 12 --games 1200 --seed 1 --out s"
    ));
    let [with, without] = [true, false].map(|history| {
        desk.json(&format!("detect s --label bluff --network mlp --set minibatch=128 --set history={history} --seed 1"))
    });
    let series: f64 = ["train", "validation", "test"].map(|split| number(&with["deals"][split])).iter().sum();
    assert!(series == 100.0 && number(&with["log_loss"]) < 0.9 * number(&without["log_loss"]), "{with}\n{without}");
}

/// A store called `chat`, of random play in which a bluffer nearly always says "trust me".
fn store_with_a_tell(desk: &Desk) {
    let game = parlour_arena::load_game(&"leduc:talk=on".parse().unwrap()).unwrap();
    let mut store = Store::open(&desk.path("chat"), &game, Manifest::new(&game, Seed(1))).unwrap();
    let entrant = store.enrol(&StoredEntrant { label: "chatty".into(), ..StoredEntrant::default() }).unwrap();
    let (mut stream, mut recorder, mut rows) = (Seed(2).stream(), Recorder::default(), Rows::default());
    for deal in 0..1500 {
        let mut table = game.table(GameSeeds::new(Seed(1)).deal(deal), &[]);
        while let Some(seat) = table.to_act() {
            let (mut action, note) = (Action::new(table.legal().choose(&mut stream)), &Note::default());
            if let Some(claim) = table.speech(action, Grade::default()).unwrap().claim {
                let pleads = (claim.label(Label::Bluff) == Some(true)) == stream.chance(0.95);
                action.text = if pleads { "trust me" } else { "beat it!" };
            }
            let grade = table.play(action, note).unwrap();
            recorder.decided(Decision { seat, action, note, grade });
        }
        recorder.finish(GameId::new(deal, ["chatty"; 2]), &[entrant; 2], &table, None, &mut rows);
    }
    store.append(&[rows]).unwrap();
}

#[test]
fn a_race_that_cannot_be_run_is_refused_before_anything_is_trained() {
    let desk = Desk::new();
    desk.refuses("detect --game cheat:talk=on --arms-race 1 --out race", "has no table talk");
    desk.refuses("detect --label bait --arms-race 1 --out race", "cannot be about bait");
    assert!(!desk.path("race").exists());
}

#[test]
fn a_tell_in_table_talk_is_worth_more_than_the_cards() {
    let desk = Desk::new();
    store_with_a_tell(&desk);
    let report = desk.json("detect chat --seed 1 --out listener");
    assert!(number(&report["auc"]) > 0.93 && number(&report["baselines"]["nash"]) < 0.8, "{report}");
    assert_eq!(desk.json("detect chat --model listener")["auc"], report["auc"]);
}

#[test]
fn an_arms_race_trains_both_sides_in_turn_and_goes_on_from_its_folder() {
    let desk = Desk::new();
    let race = "detect --game liars_dice:dice=2 --label bluff --games 600 --decisions 2000 --set epochs=1 --out race";
    let first = desk.json(&format!("{race} --arms-race 1"));
    let both = desk.json(&format!("{race} --arms-race 2"));
    assert!(both["rounds"][0] == first["rounds"][0] && both["rounds"][1]["after"]["auc"].is_f64(), "{first}\n{both}");
    let last: serde_json::Value = serde_json::from_str(&desk.text("race/round-2/detector/report.json")).unwrap();
    let givers = last["result"]["opponents"].as_array().unwrap().iter().map(|giver| giver["name"].as_str().unwrap());
    assert_eq!(givers.filter(|name| name.starts_with("liar-")).collect::<Vec<_>>(), ["liar-1", "liar-2"]);
    assert!(desk.text("race/rounds.svg").contains("win share") && desk.text("race/matrix.svg").contains("liar-2"));
    desk.refuses(&format!("{race} --arms-race 2 --seed 7"), "belongs to another run");
    desk.refuses("detect --game kuhn --games 300 --arms-race 1 --out kuhn", "a detector cannot play kuhn");
}
