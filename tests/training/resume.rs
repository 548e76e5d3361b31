use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use crate::{Desk, fails};

const LEAGUE: &str = "train --league --agent tracker --network gru --set widths=[16,8] --set mixed=true --seed 1 \
                      --decisions 24000 --set batch=512 --set tables=16 --set evaluate_every=3000 --games 8";

#[test]
fn a_killed_run_resumes_to_the_very_model_of_an_unbroken_one() {
    let desk = Desk::new();
    desk.json(&format!("{LEAGUE} --out whole"));

    let mut killed = desk.command(&format!("{LEAGUE} --out broken")).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(killed.stderr.take().unwrap()).lines();
    assert!(lines.nth(2).unwrap().unwrap().contains("decisions: reward"));
    killed.kill().unwrap();
    killed.wait().unwrap();
    // The trainer holds the pipe too, so its end shows that the trainer has gone with the command.
    let last_words: Vec<_> = lines.map(Result::unwrap).filter(|line| !line.contains("decisions: reward")).collect();
    assert!(last_words.is_empty(), "{last_words:?}");
    assert!(!desk.path("broken/report.json").exists(), "the run was over before it was killed");

    desk.json(&format!("{LEAGUE} --out broken"));
    assert_eq!(desk.read("broken/model.safetensors"), desk.read("whole/model.safetensors"));
}

#[test]
fn only_the_same_run_resumes() {
    let desk = Desk::new();
    let run = |changes: &str| format!("train --game leduc --set batch=64 --games 2 --out run {changes}");
    let first = desk.json(&run("--decisions 100"));
    let longer = desk.json(&run("--decisions 2000"));
    assert!(first["seed"] == longer["seed"] && longer["decisions"].as_u64() >= Some(2000), "{longer}");

    let settings = &longer["settings"];
    assert!(settings["seed"] == first["seed"] && settings["against"][0] == "random", "{settings}");
    let saved: serde_json::Value = serde_json::from_str(&desk.text("run/report.json")).unwrap();
    assert!(saved["settings"] == *settings && saved["release"] == longer["release"], "{saved}");
    assert_eq!(longer["releases"], serde_json::json!([{"release": env!("CARGO_PKG_VERSION"), "from_decision": 0}]));

    desk.refuses(&run("--set entropy=0.5"), "its `entropy` was 0.03, and is now 0.5");
    desk.refuses(&run("--agent random"), r#"its `agents` was [], and is now ["random"]"#);
    let both = desk.command(&run("--set clip=0.3 --set epochs=9")).output().unwrap();
    fails(&both, 2, "its `clip` was 0.2, and is now 0.3; its `epochs` was 2, and is now 9");
    let mut damaged = desk.read("run/checkpoint.safetensors");
    *damaged.last_mut().unwrap() ^= 1;
    desk.write("run/checkpoint.safetensors", damaged);
    desk.refuses(&run(""), "it is damaged");
}

#[test]
fn a_loss_that_is_not_finite_stops_the_run_and_leaves_a_model_that_plays() {
    let desk = Desk::new();
    let output = desk.command("train --game leduc --set learning_rate=1e15 --games 2 --seed 1 --out run").output();
    fails(&output.unwrap(), 1, "the loss is not finite after 0 decisions");
    assert!(desk.path("run/checkpoint.safetensors").exists());
    let played = desk.json("match --game leduc --agent neural:model=run --agent random --games 100");
    assert_eq!(played["agents"][0]["faults"], 0);
}

#[test]
fn a_run_starts_from_another_s_policy_against_new_opponents() {
    let desk = Desk::new();
    let train = |rest: &str| format!("train --game leduc --set batch=64 --games 2 --seed 1 {rest}");
    desk.json(&train("--network gru --set widths=[12,8] --decisions 3000 --out first"));
    let unmoved = desk.json(&train("--from first --agent random --set learning_rate=0 --decisions 1 --out second"));
    assert!(unmoved["settings"]["network"] == "gru" && unmoved["settings"]["widths"][1] == 8, "{unmoved}");
    let weights = |run: &str| {
        let file = desk.read(&format!("{run}/model.safetensors"));
        file[8 + usize::from(u16::from_le_bytes([file[0], file[1]]))..].to_vec()
    };
    assert_eq!(weights("second"), weights("first"));
    desk.json(&train("--from first --agent random --decisions 200 --out third"));
    assert_ne!(weights("third"), weights("first"));

    desk.refuses(&train("--from second/../third --agent random --set learning_rate=0 --out second"), "its `from` was");
    desk.refuses("train --from first --out fourth", "it plays leduc, not hat");
}
