//! Answers in the shapes that forms and spreadsheets give them.

use serde_json::{Value, json};

use crate::Folder;

fn fit(content: &[u8], flags: &str) -> Value {
    Folder::with(&[("answers", content)]).json(format!("bank calibrate answers {flags}").trim_end())
}

fn names(fit: &Value) -> Value {
    let names = |list: &str, field| fit[list].as_array().unwrap().iter().map(|it| it[field].clone()).collect::<Value>();
    json!([names("players", "name"), names("questions", "question")])
}

#[test]
fn players_that_differ_only_in_case_get_a_warning() {
    let warnings = fit(include_bytes!("faults/case-players.csv"), "")["warnings"].to_string();
    assert!(warnings.contains("Ada and ada differ only in case"), "{warnings}");
}

#[test]
fn totals_are_neither_players_nor_questions() {
    let totalled = fit(include_bytes!("faults/total-row.csv"), "");
    assert_eq!(names(&totalled), json!([["A", "B"], ["What is 2+2?", "What is 2-2?"]]));
    assert!(totalled["warnings"][0].as_str().unwrap().contains("Line 4 is taken for a row of totals"));
    assert_eq!(names(&fit(include_bytes!("faults/forms-score.csv"), "")), json!([["A", "B"], ["Q1", "Q2"]]));
    assert_eq!(names(&fit(b"agent,Q1\nMean,1\nB,0\n", "")), json!([["Mean", "B"], ["Q1"]]));
}

#[test]
fn any_table_can_be_named() {
    let expected = json!([["Łucja", "B"], ["Q1", "Q2"]]);
    for (content, columns) in [
        (&b"Kto,Co,Dobrze\n\xA3ucja,Q1,1\nB,Q2,0\n"[..], "player=Kto,question=Co,correct=Dobrze"),
        (b"\xA3ucja,Q1,1\nB,Q2,0\n", "player,question,correct"),
        (b"Wiek,Kto,Q1,Q2\n9,\xA3ucja,1,0\n8,B,0,1\n", "player=Kto,questions=Q1+Q2"),
    ] {
        assert_eq!(names(&fit(content, &format!("--columns {columns} --encoding windows-1250"))), expected);
    }
}

#[test]
fn a_first_row_of_answers_is_no_header() {
    let (code, _, err) = Folder::with(&[("answers", b"Ada,1,0\nBen,1,1\nCy,0,0\n")]).run("bank calibrate answers");
    assert!(code == Some(2) && err.contains("among \"Ada\", \"1\", \"0\""), "{err}");
}

#[test]
fn a_games_spec_names_the_encoding_of_its_bank() {
    let rows = (0..40).flat_map(|number| [format!("City {number}?,").as_bytes(), b"\xA3\xF3d\x9F\n"].concat());
    let bank: Vec<u8> = b"question,answer\n".iter().copied().chain(rows).collect();
    let folder = Folder::with(&[("bank.csv", &bank)]);
    let game = "trivia:bank=bank.csv,encoding=cp1250,players=2";
    folder.json(&format!("match --game {game} --agent random --agent random --games 2 --out run"));
    let fit = folder.json("bank calibrate run --out fitted.jsonl");
    assert_eq!(folder.lines("fitted.jsonl")[0]["answer"], "Łódź");
    assert_eq!(fit["release"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn a_store_of_trivias_first_version_is_read() {
    let store = include_bytes!("../samples/store-v1/trivia/games.sqlite");
    let fit = Folder::with(&[("games.sqlite", store)]).json("bank calibrate games.sqlite");
    assert_eq!(fit["answers"], 45);
}
