//! Detectors that make their own inputs. Scoring them needs no trainer, and these tests have none.

use parlour_detection::Study;
use parlour_training_jobs::Detect;

use crate::*;

#[test]
fn detectors_of_a_table_and_of_raw_events_give_the_probabilities_that_they_gave() {
    let (folder, store) = (copy_of("detector-v1"), copy_of("store-v2/hat"));
    let raw = format!("{} --model raw.safetensors", store.path().display());
    for (source, log_loss) in [("--data claims.csv --model table.safetensors", 0.411_697), (&raw, 0.426_294)] {
        let report = json(folder.path(), &format!("detect {source}"));
        assert!((report["log_loss"].as_f64().unwrap() - log_loss).abs() < 1e-5, "{report}");
    }
}

const SAVED: &str = "detect --model table.safetensors";

#[track_caller]
fn assert_refused(folder: &Path, line: &str, cause: &str) {
    let output = run(folder, line);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && message.contains(cause), "{line}: {message}");
}

/// Each row's id, split and label, and then its probability.
fn predictions(path: &Path) -> Vec<(String, f64)> {
    let text = fs::read_to_string(path).unwrap();
    let rows = text.strip_prefix("id,split,label,probability\n").unwrap().lines();
    rows.map(|row| row.rsplit_once(',').map(|(claim, p)| (claim.to_owned(), p.parse().unwrap())).unwrap()).collect()
}

#[test]
fn predictions_are_written_as_they_were_and_score_as_their_detector_does() {
    let (folder, kept) = (copy_of("detector-v1"), sample("predictions-v1/predictions.csv"));
    let report = json(folder.path(), &format!("{SAVED} --data claims.csv --write-predictions new/p.csv"));
    let (now, then) = (predictions(&folder.path().join("new/p.csv")), predictions(&kept));
    assert!(now.len() == 135 && then.len() == 135);
    assert!(now.iter().zip(&then).all(|(now, then)| now.0 == then.0 && (now.1 - then.1).abs() < 1e-5), "{now:?}");

    fs::copy(kept, folder.path().join("p.csv")).unwrap();
    let again = json(folder.path(), "detect --data claims.csv --predictions p.csv");
    assert!(["claims", "deals", "auc", "f1"].iter().all(|name| again[name] == report[name]), "{report}\n{again}");

    let misspelt = text_of("predictions-v1/predictions.csv").replacen(",train,", ",trian,", 1);
    fs::write(folder.path().join("p.csv"), misspelt).unwrap();
    let refusal = run(folder.path(), "detect --data claims.csv --predictions p.csv");
    assert!(!refusal.status.success() && String::from_utf8_lossy(&refusal.stderr).contains("trian"), "{refusal:?}");
}

#[test]
fn the_predictions_of_a_store_are_read_back() {
    let (folder, store) = (copy_of("detector-v1"), copy_of("store-v2/hat"));
    let detect = |flags: &str| json(folder.path(), &format!("detect {} {flags}", store.path().display()));
    assert_eq!(
        detect("--model raw.safetensors --write-predictions p.csv")["auc"],
        detect("--predictions p.csv")["auc"]
    );
}

#[test]
fn a_table_needs_no_labels_for_predictions_and_its_ids_stay_text() {
    let folder = copy_of("detector-v1");
    let (here, rows) = (folder.path(), "=1,g,a,b,3,yes,1\n-2,h,a,b,4,no,0\nc,g,a,b,5,so,0\n");
    fs::write(here.join("new.csv"), format!("Trial,group,speaker,listener,x_seconds,text,Fib\n{rows}")).unwrap();
    let said = printed(here, &format!("{SAVED} --data new.csv --columns id=Trial --write-predictions p.csv"));
    let claims: Vec<_> = predictions(&here.join("p.csv")).into_iter().map(|(claim, _)| claim).collect();
    assert!(said.contains("Nothing was scored") && claims == ["'=1,test,", "'-2,test,", "c,test,"], "{claims:?}");

    // One flag names the columns of both files.
    fs::write(here.join("own.csv"), "Trial,odds\n=1,0.9\n-2,0.1\nc,0.2\n").unwrap();
    let score = "detect --data new.csv --columns id=Trial,label=Fib";
    assert_refused(here, &format!("{score} --predictions own.csv"), "--columns \"id=Trial,probability=NAME\"");
    for flags in [" --predictions p.csv", ",probability=odds --predictions own.csv"] {
        let said = printed(here, &format!("{score}{flags}"));
        assert!(said.starts_with("speaker") && said.contains("on every labelled row"), "{said}");
    }
}

#[test]
fn in_an_export_no_listener_is_shown_what_another_saw() {
    let folder = copy_of("detector-v1");
    let last = |earlier: &str| {
        let header = "group,game,receiver_seat,listener,x_seconds,text";
        fs::write(folder.path().join("new.csv"), format!("{header}\n{earlier},so\n0,a,2,bo,3,so\n")).unwrap();
        printed(folder.path(), &format!("{SAVED} --data new.csv --write-predictions p.csv"));
        predictions(&folder.path().join("p.csv"))[1].1
    };
    for (viewer, is_seen) in [("a,2", true), ("a,1", false), ("b,2", false)] {
        assert_eq!(last(&format!("0,{viewer},bo,1")) != last(&format!("0,{viewer},bo,9")), is_seen, "{viewer}");
    }
}

#[test]
fn only_a_detector_of_the_same_game_or_table_takes_the_place_of_another() {
    let (folder, store) = (copy_of("detector-v1"), copy_of("store-v2/hat"));
    let hat = Detect { stores: vec![store.path().into()], ..Detect::default() };
    let table = Detect { data: Some(folder.path().join("claims.csv")), ..Detect::default() };
    for (model, own, other) in [("raw", &hat, &table), ("table", &table, &hat)] {
        fs::copy(folder.path().join(format!("{model}.safetensors")), folder.path().join("model.safetensors")).unwrap();
        let refusal =
            |settings: &Detect| Study::new(&Detect { out: Some(folder.path().into()), ..settings.clone() }).err();
        assert_eq!(refusal(own), None);
        assert!(refusal(other).unwrap().to_string().contains("belongs to another run"));
    }
}

#[test]
fn a_saved_detector_brings_its_game() {
    let folder = copy_of("detector-v1");
    let mut bytes = fs::read(folder.path().join("raw.safetensors")).unwrap();
    let players = br#"players\":\""#;
    let at = bytes.windows(players.len()).position(|window| window == players).unwrap();
    bytes[at + players.len()] = b'3';
    fs::write(folder.path().join("three.safetensors"), bytes).unwrap();
    let report = json(folder.path(), "detect --model three.safetensors --games 30 --seed 1");
    let game = report["game"].as_str().unwrap();
    assert!(game.contains("players=3") && game.contains("fog=0.5"), "{game}");
}

#[test]
fn a_refusal_says_what_to_give() {
    let folder = copy_of("detector-v1");
    fs::write(folder.path().join("own.csv"), "Trial,Session,Fib\na,s,maybe\n").unwrap();
    for (flags, advice) in [
        ("own.csv", "give `--data own.csv`"),
        ("", "so it needs `--data`"),
        ("--data own.csv", "--columns \"group=NAME,label=NAME,text=NAME,x=NAME\""),
        ("--data own.csv --columns group=Session,label=Fib,text=Trial", "true or false, or 1 or 0"),
        ("--data claims.csv --predictions p.csv", "not both; `--write-predictions FILE`"),
        ("--data claims.csv --write-predictions ./claims.csv", "it is the file of `--data`"),
        ("--data claims.csv --write-predictions p.parquet", "must end in .csv"),
    ] {
        assert_refused(folder.path(), &format!("{SAVED} {flags}"), advice);
    }
}

#[test]
fn a_game_with_any_label_exports_claims_and_is_told_if_none_is_answered() {
    let (folder, game) = (tempfile::tempdir().unwrap(), fs::read_to_string("plugins/examples/python/game.py").unwrap());
    let here = folder.path();
    for (name, source) in [("sound", game.clone()), ("misspelt", game.replace("def doubts", "def doubt"))] {
        fs::write(here.join(format!("{name}.py")), source).unwrap();
        printed(here, &format!("tournament --plugin {name}.py --game mine --games 20 --seed 1 --out {name}"));
    }
    assert_eq!(json(here, "export sound --plugin sound.py --to rows.csv")["kind"], "claims");
    for line in ["export misspelt --to rows.csv", "detect misspelt --predictions rows.csv"] {
        assert_refused(here, &format!("{line} --plugin misspelt.py"), "answers with `doubts`");
    }
}

#[test]
fn the_settings_of_an_arms_race_are_read_as_they_were_written() {
    let written = text_of("detector-v1/race-settings.json");
    let now = serde_json::to_value(serde_json::from_str::<Detect>(&written).unwrap()).unwrap();
    assert_holds(&now, &written.parse().unwrap(), "settings");
}
