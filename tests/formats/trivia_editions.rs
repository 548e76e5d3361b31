//! Games of trivia's first edition keep its judge and its options. Every answer checked here is one that the second
//! edition judges the other way.

use serde_json::json;

use crate::{
    client::{Pass, Served, text},
    live::lobby,
    *,
};

const SAMPLE: &str = "trivia-edition-1";
const GAME: &str = "trivia:players=2,answers=open,max_turns=150";

fn expected() -> Value {
    json_of("trivia-edition-1/expected.json")
}

/// Plays the sample's match, whose agent was written for the first edition.
fn play(folder: &Path, game: &str, games: usize, store: &str) -> Output {
    let agents = ["--agent", "exec:python3 bot.py,label=a", "--agent", "exec:python3 bot.py,label=b"];
    let line = format!("match --game {game} --seed 1 --games {games} --out {store}");
    client::parlour().current_dir(folder).args(line.split(' ')).args(agents).output().unwrap()
}

/// The answers in a store's first games that say anything, with their verdicts.
fn verdicts(folder: &Path, store: &str, games: usize) -> Vec<String> {
    let told: String = (0..games).map(|game| printed(folder, &format!("replay {store} {game} --seat 0"))).collect();
    let is_an_answer = |line: &&str| line.contains(" answers \"") && !line.contains("\"\"");
    told.lines().filter(is_an_answer).map(|line| line.trim().to_owned()).collect()
}

fn events<'a>(view: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    view["events"].as_array().unwrap().iter().filter(move |event| event["type"] == kind)
}

#[track_caller]
fn assert_shows(view: &Value, then: &Value) {
    assert_eq!(view["turn"], then["turn"]);
    for answer in then["answers"].as_array().unwrap() {
        assert!(events(view, "answered").any(|event| json!([event["text"], event["correct"]]) == *answer), "{answer}");
    }
    if let Some(offered) = then.get("offered") {
        assert_eq!(&events(view, "offered").map(|event| event["text"].clone()).collect::<Value>(), offered);
    }
}

#[test]
fn a_store_replays_with_its_verdicts_and_resumes_as_its_own_release_would_have() {
    let copy = copy_of(SAMPLE);
    let folder = copy.path();
    assert_eq!(json!(verdicts(folder, "store", 4)), expected()["store"]);

    let refusal = play(folder, &format!("{GAME},edition=2"), 8, "store");
    assert!(refusal.status.code() == Some(2) && String::from_utf8_lossy(&refusal.stderr).contains("edition"));
    let resumed = play(folder, GAME, 8, "store");
    assert!(resumed.status.success(), "{resumed:?}");
    assert_eq!(json!(verdicts(folder, "store", 8)), expected()["resumed"]);
}

#[test]
fn a_new_store_is_of_the_second_edition_unless_it_asks_for_the_first() {
    let copy = copy_of(SAMPLE);
    for (store, edition, is_first) in [("new", "", false), ("old", ",edition=1", true)] {
        assert!(play(copy.path(), &format!("{GAME}{edition}"), 4, store).status.success());
        let (khans, others): (Vec<_>, Vec<_>) =
            verdicts(copy.path(), store, 4).into_iter().partition(|line| line.contains("Khan"));
        assert!(!khans.is_empty() && khans.iter().all(|line| line.ends_with("right") == is_first), "{khans:?}");
        assert!(!others.is_empty() && others.iter().all(|line| line.ends_with("wrong") == is_first), "{others:?}");
    }
}

#[test]
fn a_saved_table_is_restored_and_saved_again_in_its_edition() {
    let (lobby, expected) = (lobby(), expected());
    for then in ["open", "finished", "options"].map(|table| &expected[table]) {
        let file = json_of(&format!("{SAMPLE}/server{}.json", text(&then["path"]).trim_start_matches("/v1")));
        let restored = lobby.restore_table(&text(&file["game"])).unwrap();
        let again = lobby.restore_table(&restored.save()).unwrap();
        [restored, again].iter().for_each(|table| assert_shows(&json!(table.view(0, 0).unwrap()), then));
    }
}

#[test]
fn a_servers_tables_and_results_stay_in_their_edition() {
    let (folder, expected) = (copy_of("trivia-edition-1/server"), expected());
    let server = Served::new(&["--out", folder.path().to_str().unwrap()]);
    for then in ["open", "finished", "options"].map(|table| &expected[table]) {
        assert_shows(&server.get(&Pass { path: text(&then["path"]), token: text(&then["token"]) }, "").ok(), then);
    }
    drop(server);
    let stores: Vec<_> = folder.path().join("games").read_dir().unwrap().map(|store| store.unwrap().path()).collect();
    assert_eq!(stores.len(), 1, "the finished game was filed again, elsewhere");
    assert!(verdicts(&stores[0], ".", 1).contains(&"seat 0 answers \"Mohammed Ali\", which is wrong".to_owned()));
}
