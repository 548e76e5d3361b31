use std::{fs, path::Path};

use serde_json::Value;

use crate::{Desk, number};

fn numbers(values: &Value) -> Vec<f64> {
    values.as_array().unwrap().iter().map(|each| number(each.get("value").unwrap_or(each))).collect()
}

#[test]
fn each_response_meets_an_equilibrium_and_the_gain_falls() {
    let budget = "--decisions 15000 --set batch=512 --set minibatch=128 --set learning_rate=0.01 --set widths=[16]";
    let desk = Desk::new();
    let grown = desk.json(&format!("train --game kuhn --population 6 {budget} --games 600 --seed 1 --out run"));
    let payoffs: Vec<_> = grown["payoffs"].as_array().unwrap().iter().map(numbers).collect();
    let against = |row: usize, mixture: &[f64]| payoffs[row].iter().zip(mixture).map(|(a, b)| a * b).sum::<f64>();
    let mut gains = Vec::new();
    for (earlier, round) in (1..).zip(grown["rounds"].as_array().unwrap()) {
        let (met, gain) = (numbers(&round["met"]), number(&round["gain"]["value"]));
        assert!((0..earlier).all(|member| against(member, &met) < 1e-3), "{met:?} is beaten in {payoffs:?}");
        assert!(met.len() == earlier && (gain - against(earlier, &met)).abs() < 1e-9, "{round}");
        gains.push(gain);
    }
    assert!((0..7).all(|member| against(member, &numbers(&grown["equilibrium"])) < 1e-3), "{grown}");
    // A best response wins 11/24 from uniform play.
    assert!((gains[0] - 0.458).abs() < 0.1 && gains[5] < gains[0] / 3.0, "{gains:?}");
    assert!(grown["members"][6] == "round-6" && desk.text("run/curve.svg").contains(">round<"));
}

#[test]
fn a_population_goes_on_as_an_unbroken_one_and_no_earlier_round_is_changed() {
    let desk = Desk::new();
    let grow = |rest: &str| format!("train --agent tracker --agent decay --set batch=128 --games 8 {rest}");
    let begun = desk.json(&grow("--decisions 300 --population 1 --out broken"));
    let resumed = desk.json(&grow("--decisions 300 --population 2 --out ./broken/"));
    let seed = begun["seed"].to_string().replace('"', "");
    let whole = desk.json(&grow(&format!("--decisions 300 --population 2 --seed {seed} --out whole")));
    assert_eq!(resumed["payoffs"], whole["payoffs"]);
    assert_eq!(desk.read("broken/round-2/model.safetensors"), desk.read("whole/round-2/model.safetensors"));
    fs::rename(desk.path("broken"), desk.path("moved")).unwrap();
    assert_eq!(desk.json(&grow("--decisions 300 --population 2 --out moved"))["payoffs"], whole["payoffs"]);

    desk.refuses(&grow("--decisions 900 --population 2 --out whole"), "its `budget of a round` was");
    desk.refuses(&grow("--population 2 --out whole/round-1"), "holds a single run");
    desk.refuses(&grow("--out whole"), "holds a population");
    desk.refuses(&grow("--population 2 --agent decay --out other"), "the label `decay` is taken");
    desk.refuses(&grow("--population 2 --league --out other"), "`population` chooses whom to meet");
    desk.refuses(&grow("--population 0 --out other"), "`population` must be from 1 to 100");
    assert!(!desk.path("other").exists());
}

#[test]
fn an_agent_without_a_share_is_never_met() {
    let desk = Desk::new();
    let train = |rest: &str| format!("train --game kuhn --decisions 2000 --set batch=256 --games 2 --seed 1 {rest}");
    for (other, shares, out) in [("honest", "[1,0]", "a"), ("liar", "[1,0]", "b"), ("liar", "[3,1]", "c")] {
        desk.json(&train(&format!("--agent random --agent {other} --set shares={shares} --out {out}")));
    }
    let [a, b, c] = ["a", "b", "c"].map(|out| desk.read(&format!("{out}/model.safetensors")));
    assert!(a == b && b != c);
    desk.refuses(&train("--agent random --set shares=[1,2] --out d"), "a number for each agent: 1, not 2");
    desk.refuses(&train("--agent random --set shares=[0] --out d"), "`shares` cannot all be 0");
}

#[test]
fn a_stored_population_grows_on_from_its_rounds() {
    let (desk, sample) = (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/population-v1"));
    let stored = |file: &str| fs::read(sample.join(file)).unwrap();
    desk.write("settings.toml", stored("settings.toml"));
    for round in ["round-1", "round-2"] {
        fs::create_dir(desk.path(round)).unwrap();
        let checkpoint = format!("{round}/checkpoint.safetensors");
        desk.write(&checkpoint, stored(&checkpoint));
    }
    let output = desk.command("train settings.toml --population 3 --out .").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.matches("resuming after").count() == 2, "{said}");
    assert_eq!(desk.read("round-2/model.safetensors"), stored("round-2/model.safetensors"));
    assert!(desk.path("round-3/model.safetensors").exists());
}
