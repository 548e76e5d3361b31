//! `export --rows events` and `deceit`.

use std::collections::HashMap;

use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::*;

type Row = HashMap<String, String>;

fn rows(desk: &Desk, line: &str) -> Vec<Row> {
    desk.out(&format!("{line} --to rows.csv"));
    csv::Reader::from_path(desk.path().join("rows.csv")).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn each_claim_joins_the_event_that_its_receiver_saw_and_parquet_holds_what_csv_does() {
    let desk = Desk::new();
    desk.out("tournament --game hat:fog=0.5 --games 12 --seed 1 --out store");
    let (claims, events) = (rows(&desk, "export store"), rows(&desk, "export store --rows events"));
    let claimed = events.iter().filter(|row| row["type"] == "claimed");
    let claimed: HashMap<_, _> = claimed.map(|row| ((&row["id"], &row["seat"]), row)).collect();
    for claim in &claims {
        let row = claimed[&(&claim["id"], &claim["receiver_seat"])];
        let event: Value = serde_json::from_str(&row["event"]).unwrap();
        assert_eq!((&row["agent"], &row["actor_seat"]), (&claim["receiver"], &claim["giver_seat"]));
        assert_eq!((&event["tone"], &row["split"]), (&Value::from(&*claim["tone"]), &claim["split"]));
    }

    desk.out("export store --rows events --to events.parquet");
    let file = SerializedFileReader::try_from(&*desk.path().join("events.parquet")).unwrap();
    let cell = |field: &parquet::record::Field| match field {
        parquet::record::Field::Null => String::new(),
        parquet::record::Field::Str(text) => text.clone(),
        other => other.to_string(),
    };
    let read = file.get_row_iter(None).unwrap().map(Result::unwrap);
    let read: Vec<Row> =
        read.map(|row| row.get_column_iter().map(|(name, it)| (name.clone(), cell(it))).collect()).collect();
    assert!(events.len() > 2000 && read == events);
}

#[test]
fn table_talk_is_exported_as_text() {
    let desk = Desk::new();
    let program = "import json, sys\nfor line in sys.stdin:\n    request = json.loads(line)\n    \
        act = {'type': 'action', 'action': request.get('legal', [0])[-1], 'text': '=trust\\x1b\"me\"'}\n    \
        reply = {'hello': {'type': 'ready', 'protocol': 1}, 'act': act}.get(request['type'], {'type': 'ok'})\n    \
        print(json.dumps(reply), flush=True)\n";
    desk.write("bot.py", program);
    let mut command = desk.command("match --game leduc:talk=on --agent random --games 10 --seed 1 --out store");
    assert_eq!(finish(command.args(["--agent", "exec:cmd=python3 bot.py,label=bot"])).code, Some(0));
    let said = |agent: &String| if agent == "bot" { "'=trust \"me\"" } else { "" };
    let (claims, decisions) = (rows(&desk, "export store --rows claims"), rows(&desk, "export store"));
    assert!(
        claims.iter().any(|row| row["giver"] == "bot") && claims.iter().all(|row| row["text"] == said(&row["giver"]))
    );
    assert!(decisions.iter().all(|row| row["text"] == said(&row["agent"])));
    let events = rows(&desk, "export store --rows events");
    let lines: Vec<_> = events.iter().filter(|row| row["type"] == "talk").collect();
    assert_eq!(lines.len(), 2 * decisions.iter().filter(|row| row["agent"] == "bot").count());
    assert!(lines.iter().all(|row| row["text"] == said(&"bot".to_owned()) && row["event"].is_empty()));
}

#[test]
fn a_series_stays_in_one_split_and_a_pseudonym_with_one_player() {
    let desk = Desk::new();
    desk.out("match --game leduc --agent random --agent random:first=0.5 --series 5 --games 100 --seed 1 --out store");
    for (kind, agent, pseudonym) in [
        ("games", "agent", "pseudonym"),
        ("events", "agent", "pseudonym"),
        ("decisions", "agent", "pseudonym"),
        ("claims", "giver", "giver_pseudonym"),
        ("claims", "receiver", "receiver_pseudonym"),
    ] {
        let (rows, mut splits, mut players) =
            (rows(&desk, &format!("export store --rows {kind}")), HashMap::new(), HashMap::new());
        for row in &rows {
            assert_eq!(row["series"], (row["deal"].parse::<u64>().unwrap() / 5).to_string());
            assert_eq!(*splits.entry(&row["series"]).or_insert(&row["split"]), &row["split"]);
            assert_eq!(*players.entry((&row["series"], &row[pseudonym])).or_insert(&row[agent]), &row[agent], "{kind}");
        }
        assert!(splits.values().any(|split| *split == "test") && players.len() > splits.len(), "{kind}");
    }
}

#[test]
fn liars_and_detectors_are_rated_apart_in_every_form() {
    let desk = Desk::new();
    let agents = "--agent bayes --agent trusting --agent liar:label=<b>liar --agent tracker --agent decay";
    desk.out(&format!("tournament --game hat:fog=0.5 {agents} --games 400 --seed 1 --out store"));
    let (lies, errors) = (desk.json("deceit store"), desk.json("deceit store --label false"));
    assert_eq!((&lies["label"], &lies["liars"][0]["name"]), (&Value::from("lie"), &Value::from("<b>liar")));
    assert!(lies["liars"][1]["rating"].is_null(), "an honest agent is no liar: {lies}");

    // Every agent met every other alike, so the correction changes little.
    let claims = rows(&desk, "export store");
    for detector in errors["detectors"].as_array().unwrap() {
        let doubted = |label: &str| {
            let heard = claims.iter().filter(|row| detector["name"] == *row["receiver"] && row["false"] == label);
            heard.clone().filter(|row| row["refused"] == "true").count() as f64 / heard.count() as f64
        };
        assert!((number(&detector["rating"]) - (doubted("true") - doubted("false"))).abs() < 0.05, "{detector}");
    }
    assert_eq!(errors["detectors"][4]["name"], "trusting");

    let csv = desk.out("deceit store --format csv");
    assert!(
        csv.starts_with("role,group,rank,name,rating,rating_low,rating_high,") && csv.contains("\nliar,1,1,"),
        "{csv}"
    );
    assert_eq!(csv.lines().count(), 11);
    desk.out("report store --public --out page.html");
    let page = std::fs::read_to_string(desk.path().join("page.html")).unwrap();
    let section = page.split_once("id=\"deceit\"").unwrap().1.split_once("</section>").unwrap().0;
    assert!(
        section.contains(&format!(">{:.3}<", number(&lies["liars"][0]["rating"]))) && !section.contains("<b>liar\n")
    );
}

#[test]
fn deceit_needs_a_label_that_occurs() {
    let desk = Desk::new();
    desk.out("match --game hat:fog=0.5,players=3 --agent tracker --agent decay --agent bayes --games 3 --out hat");
    desk.out("match --game trivia:players=2 --agent random --agent guesser --games 1 --out trivia");
    desk.refuses("deceit hat --label lie", "has the label `lie` (it is not the giver's best guess)");
    desk.refuses("deceit trivia", "trivia has no claims");
    desk.refuses("export hat --rows answers --to a.csv", "hat has no questions");
}
