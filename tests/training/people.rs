//! `detect --data`, on made-up tables in which it is known what gives a lie away.

use parlour_engine::Seed;

use crate::{Desk, number};

const HEADER: &str = "id,group,speaker,lie,suspected,x_time,text";

/// Each speaker has a pace of its own, and takes a little longer over a lie, in which it may also say "honestly".
/// The listener is right seven times in ten.
fn claims(seed: u128, groups: u32) -> Vec<String> {
    let (mut stream, mut rows) = (Seed(seed).stream(), Vec::new());
    for group in 0..groups {
        let paces = [(); 2].map(|()| 1000.0 + 4000.0 * stream.unit());
        for turn in 0..30 {
            let (lie, speaker) = (stream.chance(0.3), turn % 2);
            let time = paces[speaker] + 400.0 * stream.unit() + if lie { 500.0 } else { 0.0 };
            let word = if stream.chance(if lie { 0.5 } else { 0.1 }) { "honestly" } else { "actually" };
            let (id, suspected) = (format!("c{group}-{turn}"), lie == stream.chance(0.7));
            rows.push(format!("{id},g{group},s{speaker},{lie},{suspected},{time:.1},{word} I have it"));
        }
    }
    rows
}

fn table(header: &str, rows: &[String]) -> String {
    format!("{header}\n{}\n", rows.join("\n"))
}

#[test]
fn it_learns_from_words_and_history_and_the_model_scores_another_table() {
    let (desk, learn) = (Desk::new(), "detect --data claims.csv --seed 1 --set ensemble=2 --set epochs=12");
    desk.write("claims.csv", table(HEADER, &claims(1, 60)));
    let report = desk.json(&format!("{learn} --out found"));
    assert_eq!(report["deals"], serde_json::json!({"train": 42, "validation": 6, "test": 12}));
    let (auc, people) = (number(&report["auc"]), number(&report["baselines"]["people"]));
    assert!(auc > 0.85 && (people - 0.7).abs() < 0.06 && report["best_baseline"] == "logistic", "{report}");
    assert!(number(&report["f1"]) > number(&report["baseline_f1"]["people"]), "{report}");
    let forgetful = number(&desk.json(&format!("{learn} --set history=false"))["auc"]);
    assert!(0.65 < forgetful && forgetful < auc - 0.05, "{forgetful} without history, and {auc} with it");

    // On its own table it is scored on the same groups, and on another table on all of them.
    let again = desk.json("detect --data claims.csv --model found --seed 1");
    assert_eq!((&again["auc"], &again["f1"]), (&report["auc"], &report["f1"]));
    desk.write("resaved.csv", table(HEADER, &claims(1, 60)).replace('\n', "\r\n"));
    assert_eq!(desk.json("detect --data resaved.csv --model found --seed 1")["auc"], report["auc"]);
    desk.write("new.csv", table("id,Spiel,speaker,lie,suspected,X_Time,text", &claims(2, 20)).replace(',', ";"));
    let fresh = desk.json("detect --data new.csv --model found --columns group=Spiel");
    assert!(fresh["claims"] == 600 && number(&fresh["auc"]) > 0.85, "{fresh}");
    assert!(fresh["threshold"] == report["threshold"] && fresh["baselines"]["logistic"].is_f64(), "{fresh}");

    desk.write("other.csv", table(&HEADER.replace("x_time", "x_pace"), &claims(2, 5)));
    desk.refuses("detect --data other.csv --model found", "it reads the column `x_time`, which the table lacks");
    desk.refuses("detect --game kuhn --label bluff --games 1000 --seed 1 --model found", "so it needs `--data`");
}

#[test]
fn a_given_split_is_kept_and_no_test_label_reaches_the_detector() {
    let desk = Desk::new();
    let split = |row: usize| ["train", "Train", "dev", "test"][row / 30 % 4];
    let rows: Vec<_> = claims(1, 20).iter().enumerate().map(|(at, row)| format!("{row},{}", split(at))).collect();
    let flip = |row: &String| match row.ends_with("test") {
        true => row.replace("true", "was").replace("false", "true").replace("was", "false"),
        false => row.clone(),
    };
    let [given, flipped] = [rows.clone(), rows.iter().map(flip).collect()].map(|rows| {
        desk.write("claims.csv", table(&format!("{HEADER},split"), &rows));
        desk.json("detect --data claims.csv --seed 1 --set ensemble=1 --set epochs=3")
    });
    assert!(given["training_claims"] == 300 && given["claims"] == 150, "{given}");
    assert!((number(&given["auc"]) + number(&flipped["auc"]) - 1.0).abs() < 1e-9, "{given}\n{flipped}");
}

#[test]
fn predictions_are_joined_by_id() {
    let (desk, rows) = (Desk::new(), claims(1, 10));
    desk.write("claims.csv", table(HEADER, &rows));
    let certain = |row: &String| {
        let cells: Vec<_> = row.split(',').collect();
        format!("{},{}", cells[0], u8::from(cells[3] == "true"))
    };
    desk.write("right.csv", table("id,probability", &rows.iter().rev().map(certain).collect::<Vec<_>>()));
    let report = desk.json("detect --data claims.csv --predictions right.csv");
    assert!(report["auc"] == 1.0 && report["f1"] == 1.0 && report["claims"] == 300, "{report}");
}

#[test]
fn a_new_detectors_predictions_score_as_it_did_and_only_its_own_table_replaces_it() {
    let (desk, small) = (Desk::new(), "--seed 1 --set ensemble=1 --set epochs=2 --out found");
    for groups in [10, 12] {
        desk.write("claims.csv", table(HEADER, &claims(1, groups)));
        let report = desk.json(&format!("detect --data claims.csv {small} --write-predictions found/p.csv"));
        let again = desk.json("detect --data claims.csv --predictions found/p.csv");
        assert!(["claims", "auc", "f1"].iter().all(|figure| again[figure] == report[figure]), "{report}\n{again}");
        assert!(report.get("predictions").is_none() && !desk.text("found/report.json").contains("probability"));
    }
    desk.write("other.csv", table(HEADER, &claims(2, 10)));
    for source in ["--data other.csv", "--game kuhn --games 200"] {
        desk.refuses(&format!("detect {source} {small}"), "belongs to another run");
    }
}

#[test]
fn a_bad_table_is_refused_by_its_cause() {
    let desk = Desk::new();
    for (text, cause) in [
        ("game,lie,x_a\n1,true,1", "expected the column \"group\""),
        ("group,fib,x_a\n1,true,1", "expected the label's column \"lie\""),
        ("group,lie,time\n1,true,1", "there is nothing to read"),
        ("group,lie,x_a\n", "there are no claims"),
        ("group,lie,x_a\n1,maybe,1", "line 2: \"lie\" must be true or false, or 1 or 0, not \"maybe\""),
        ("group,lie,x_a\n1,true,\"1,234\"", "line 2: \"x_a\" must be a plain number"),
        ("group,lie,x_a\n1,true,inf", "line 2: \"x_a\" must be a plain number"),
        ("group;lie;x_a;x_b\n1;true;2.500;0,5", "line 2: numbers are written both as \"2.500\" and as \"0,5\""),
        ("group,lie,x_a\n,true,1", "line 2: its group is missing"),
        ("group,lie,x_a\n1,true,1\n2,false,2", "too few groups"),
        ("group,lie,x_a\n1,no,1\n2,no,2\n3,no,3", "has 0 `lie` claims and 1 others; a single class"),
        ("group,lie,x_a,split\nann,1,1,train\nann,0,1,test", "line 3: the group \"ann\" is on both sides of the split"),
        ("group,lie,x_a,split\nann,1,1,later", "a split is train, validation or test, not \"later\""),
    ] {
        desk.write("bad.csv", text);
        desk.refuses("detect --data bad.csv", cause);
    }
    desk.refuses("detect --data bad.csv --game cheat", "`--data` takes no store");
}

#[test]
fn the_example_scripts_make_tables_that_it_reads() {
    let (desk, mut stream) = (Desk::new(), Seed(1).stream());
    let mut trials = "subjID,expt,roleCurrent,probabilityRed,reportedDrawn,callBS,responseTime,lie\n".to_owned();
    let mut dialogues = String::new();
    for group in 0..10 {
        let lies: Vec<_> = (0..20).map(|_| stream.chance(0.4)).collect();
        for &lie in &lies {
            let reported = if lie { 1 } else { 5 };
            trials += &format!("p{group},expt5,bullshitter,0.5,{reported},False,900,{lie}\n");
            trials += &format!("p{group},expt5,bullshitDetector,0.5,5,True,700,TRUE\n");
        }
        let truths: Vec<_> = lies.iter().map(|lie| !lie).collect();
        let messages: Vec<_> = lies.iter().map(|&lie| if lie { "Trust me,\n\"friend\"" } else { "No." }).collect();
        let all = |value: &'static str| vec![value; lies.len()];
        let dialogue = serde_json::json!({
            "game_id": group, "messages": messages, "sender_labels": truths, "receiver_labels": truths,
            "speakers": all("italy"), "receivers": all("france"), "absolute_message_index": Vec::from_iter(0..20),
            "years": all("1901"), "seasons": all("Fall"), "game_score": all("3"), "game_score_delta": all("0"),
        });
        dialogues += &format!("{dialogue}\n");
    }
    desk.write("trials.csv", trials);
    desk.write("train.jsonl", dialogues);
    for (script, source) in [("marbles", "trials.csv"), ("diplomacy", ".")] {
        let path = format!("{}/examples/people/{script}.py", env!("CARGO_MANIFEST_DIR"));
        let arguments = format!("import runpy, sys\nsys.argv[1:] = [{source:?}, 'claims.csv']");
        crate::python::python(&desk, &format!("{arguments}\nrunpy.run_path({path:?}, run_name='__main__')"));
        let report = desk.json("detect --data claims.csv --set ensemble=1 --set epochs=8 --seed 1");
        assert!(report["claims"] == 40 && report["auc"] == 1.0, "{report}");
        assert_eq!(report["baselines"]["people"] == 1.0, script == "diplomacy");
    }
}
