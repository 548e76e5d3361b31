use std::collections::HashMap;

use crate::{Desk, number};

const REFERENCE: &str = concat!(
    include_str!("../../docs/encodings.md"),
    include_str!("../../games/hat/src/encoding.rs"),
    include_str!("../../games/trivia/src/encoding.rs"),
    include_str!("../../games/leduc/src/encoding.rs"),
);

pub fn rows(desk: &Desk, name: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(desk.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn claims_agree_with_the_games_own_counts_and_no_deal_is_on_two_sides() {
    let desk = Desk::new();
    desk.store(480);
    let (written, stats) = (desk.json("export games --to claims.csv"), desk.json("report games")["stats"].take());
    let claims = rows(&desk, "claims.csv");
    assert_eq!(written["rows"], claims.len());
    for (label, statistic) in
        [("false", "false_claim_rate"), ("lie", "lie_rate"), ("bluff", "bluff_rate"), ("bait", "bait_rate")]
    {
        let rate = claims.iter().filter(|row| row[label] == "true").count() as f64 / claims.len() as f64;
        assert!(rate > 0.0 && (rate - number(&stats[statistic])).abs() < 1e-9, "{label}: {rate} in {stats}");
    }
    let mut splits = HashMap::new();
    for row in &claims {
        assert_eq!(*splits.entry(&row["deal"]).or_insert(&row["split"]), &row["split"]);
        let value = |column: &str| row[column].parse::<f32>().unwrap();
        assert_eq!(row["bluff"] == "true", row["tone"] == "confident" && value("giver_belief") < 0.6);
        // The baselines are what those agents really go by.
        match row["receiver"].as_str() {
            "tracker" => assert_eq!(row["mismatch"], row["refused"]),
            "bayes" if (value("bayes") - 0.5).abs() > 1e-4 => {
                assert_eq!(value("bayes") > 0.5, row["refused"] == "true")
            }
            _ => {}
        }
    }
    assert!(claims.iter().any(|row| row["giver"] == "'=liar"), "a label must not be a formula");
}

#[test]
fn every_game_exports_its_decisions_and_every_column_is_documented() {
    let desk = Desk::new();
    for game in ["hat:players=3", "trivia:players=2", "leduc"] {
        let name = game.split(':').next().unwrap();
        let seats = "--agent random ".repeat(if name == "hat" { 3 } else { 2 });
        let played = desk.json(&format!("match --game {game} {seats} --games 6 --seed 1 --out {name}"));
        assert_eq!(desk.json(&format!("export {name} --rows decisions --to {name}.csv"))["rows"], played["decisions"]);
        for row in rows(&desk, &format!("{name}.csv")).iter().filter(|row| !row["choice"].is_empty()) {
            assert_eq!(row[&format!("legal_{}", row["choice"])], "true");
        }
    }
    desk.json("export hat --to claims.csv");
    assert!(rows(&desk, "claims.csv").iter().all(|row| row["lie"].is_empty() && !row["false"].is_empty()));
    for file in ["hat.csv", "trivia.csv", "leduc.csv", "claims.csv"] {
        for column in rows(&desk, file)[0].keys() {
            let field = column.trim_start_matches("x_").trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
            assert!(
                REFERENCE.contains(&format!("`{field}`")) || REFERENCE.contains(&format!("`{field}_N`")),
                "{column}"
            );
        }
    }
}

#[test]
fn a_refused_export_leaves_the_old_file() {
    let desk = Desk::new();
    desk.json("match --game trivia:players=2 --agent random --agent random --games 2 --out games");
    desk.write("old.csv", "kept");
    desk.refuses("export games --rows claims --to old.csv", "trivia has no claims");
    desk.refuses("export nowhere --to old.csv", "holds no store");
    desk.refuses("export games --to old.xlsx", "must end in .parquet or .csv");
    desk.refuses("export games --to old.csv/inside.csv", "cannot write `old.csv/inside.csv`");
    assert_eq!(desk.text("old.csv"), "kept");
}
