use crate::{Desk, fails, number};

#[test]
fn it_learns_to_beat_trusting_and_the_plugin_plays_what_it_learnt() {
    let desk = Desk::new();
    let report = desk.json("train --agent trusting --decisions 120000 --set batch=2048 --games 200 --seed 1 --out run");
    let learnt = &report["agents"][0]["win_share"];
    assert!(number(&learnt["low"]) > 0.35, "{report}");
    assert!(desk.text("run/curve.svg").contains(">against trusting<"));

    let others = "--agent trusting --agent trusting --agent trusting --games 1000 --seed 2";
    let played = desk.json(&format!("match --game hat:fog=0.5 --agent neural:model=run/model.safetensors {others}"));
    assert!((number(&played["agents"][0]["win_share"]) - number(&learnt["value"])).abs() < 0.06, "{played}");
}

#[test]
fn self_play_with_a_gru_makes_leduc_less_exploitable_and_the_plugin_agrees() {
    let desk = Desk::new();
    let small = "--set widths=[32,16] --set batch=1024 --set minibatch=256 --set entropy=0.3 --set final_entropy=0.2";
    let report = desk.json(&format!("train --game leduc --network gru {small} --decisions 60000 --seed 1 --out run"));
    assert!(number(&report["exploitability"]) < 1.2, "{report}");
    let walked = desk.json("exploit --game leduc --agent neural:model=run --decisions 1 --set batch=16 --games 2");
    assert!((number(&walked["exploitability"]) - number(&report["exploitability"])).abs() < 1e-6, "{walked}");
}

#[test]
fn in_trivia_it_learns_the_cards_while_a_scholar_answers() {
    let desk = Desk::new();
    let game = "--game trivia:players=2 --agent scholar:strategy=random";
    let report = desk.json(&format!(
        "train {game} --decisions 100000 --set batch=2048 --set minibatch=256 --games 100 --seed 1 --out run"
    ));
    assert!(number(&report["agents"][0]["win_share"]["low"]) > 0.6, "{report}");
    let played = desk.json(&format!("match {game} --agent neural:model=run --games 400 --seed 1"));
    assert!(number(&played["agents"][1]["win_share"]) > 0.6, "{played}");
}

#[test]
fn truncated_games_are_learnt_from_and_counted_apart() {
    let game = "--game hat:max_passes=1 --agent tracker --network gru";
    let report = Desk::new().json(&format!("train {game} --decisions 500 --set batch=128 --games 10 --out run"));
    assert_eq!((&report["agents"][0]["games"], &report["agents"][0]["truncated"]), (&50.into(), &50.into()));
}

#[test]
fn bad_settings_are_refused_by_name_before_anything_is_written() {
    let desk = Desk::new();
    desk.write("typo.toml", "\u{feff}game = 'leduc'\r\nlearning_rat = 0.1\r\n");
    desk.refuses("train typo.toml --out run", "typo.toml: line 2: unknown field `learning_rat`");
    desk.refuses("train absent.toml --out run", "absent.toml: cannot read it");
    desk.refuses("train --out run --set gamma=1.5", "`gamma` must be from 0 to 1, not 1.5");
    desk.refuses("train --out run --minutes NaN", "`minutes` must be from");
    desk.refuses("train --out run --set widths=[4096]", "a layer is from 1 to 512 wide, not 4096");
    desk.refuses("train --out run --agent nobody", "unknown agent `nobody`");
    desk.refuses("train --out run --device tpu", "cpu, cuda, mps");
    if cfg!(target_os = "linux") {
        desk.refuses("train --out run --device mps", "has no MPS; use `--device cpu`");
    }
    desk.refuses("train", "`--out DIR`");
    assert!(!desk.path("run").exists());
}

#[test]
fn paths_in_a_file_of_settings_are_relative_to_it() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("study")).unwrap();
    desk.write("study/short.toml", "game = 'leduc'\nout = 'run'\ndecisions = 1\nbatch = 16\nevaluation_games = 2\n");
    assert_eq!(desk.json("train study/short.toml")["model"], "study/run/model.safetensors");
    let mut at_home = desk.command("train study/home.toml");
    desk.write("study/home.toml", desk.text("study/short.toml").replace("'run'", "'~/run'"));
    assert!(at_home.env("HOME", desk.path("ada")).output().unwrap().status.success());
    assert!(desk.path("ada/run/model.safetensors").exists());
    desk.write("study/bank.toml", "game = 'trivia:bank=absent.csv'\n");
    desk.refuses("train study/bank.toml --out run", "study/absent.csv");
}

#[test]
fn a_missing_trainer_gets_the_command_that_builds_it() {
    let desk = Desk::new();
    std::fs::copy(env!("CARGO_BIN_EXE_parlour"), desk.path("parlour")).unwrap();
    let mut alone = std::process::Command::new(desk.path("parlour"));
    alone.env_clear().current_dir(&desk.0).arg("detect");
    // The copy is busy for as long as another test's child, between its fork and its exec, holds it open.
    let output = (0..1000).find_map(|_| alone.output().inspect_err(|_| std::thread::yield_now()).ok());
    fails(&output.unwrap(), 1, "is not built; run `cargo xtask setup`");
}

#[test]
fn every_recipe_is_valid_and_every_setting_is_in_its_guide_or_help() {
    use parlour_training_jobs::{Detect, Settings, Train};
    let recipes = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/arenas/training/recipes")).unwrap();
    recipes.for_each(|recipe| Train::read(Some(&recipe.unwrap().path()), &[]).unwrap().check().unwrap());
    let keys = |settings: serde_json::Value| settings.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let guide = include_str!("../../docs/train-an-agent.md");
    keys(serde_json::json!(Train::default()))
        .iter()
        .for_each(|key| assert!(guide.contains(&format!("`{key}`")), "{key}"));
    let help = String::from_utf8(Desk::new().command("detect --help").output().unwrap().stdout).unwrap();
    for key in keys(serde_json::json!(Detect::default())) {
        assert!(help.contains(&key) || help.contains(&format!("--{}", key.replace('_', "-"))), "{key}");
    }
}
