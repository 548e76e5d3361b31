//! Table talk, reasons and series, for agents of every kind and wherever they run.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::harness::*;

const TWIN: &str = r#"
remembered = pseudonym = events = events_before_line = 0
heard = ""
def begin_in_series(self, series, last):
    self.remembered, self.pseudonym = last.remembered + 1 if last else 0, series["players"][self.seat]
def observe(self, event):
    self.events += 1
def hear_line(self, seat, line):
    self.heard, self.events_before_line = f"{seat}: {line}", self.events
def act(self, turn):
    line = f"<b>{self.pseudonym}\x1bremembers {self.remembered}" * self.setup.has_talk
    return Action(1, line, reasons=f"heard [{self.heard}] after {self.events_before_line}")"#;

/// It knows nothing of talk or series, and fails on an event that it does not know.
const RELEASED: &str = r#"
import json, sys
for request in map(json.loads, sys.stdin):
    assert all(event["type"] in ("dealt", "bet", "board", "showed") for event in request.get("events", ()))
    replies = {"hello": {"type": "ready", "protocol": 1}, "act": {"type": "action", "action": 1, "reasons": [7]}}
    print(json.dumps(replies.get(request["type"], {"type": "ok"})), flush=True)
"#;

fn companion() -> String {
    format!("companion:plugin={}", c_library("company", &source("tests/plugins/company.c"), &[]))
}

/// Stores two series of three hands between the `agents`.
fn play(store: &Path, game: &str, agents: [&str; 2], flags: &[&str]) -> Value {
    let [first, second] = [(agents[0], "a"), (agents[1], "b")].map(|(spec, label)| format!("{spec},label={label}"));
    let plan = ["match", "--game", game, "--series", "3", "--games", "6", "--seed", "1", "--threads", "1"];
    let rest = ["--agent", &first, "--agent", &second, "--out", store.to_str().unwrap(), "--format", "json"];
    let report = parlour(&[&plan[..], &rest, flags].concat()).json();
    assert_eq!((&report["games"], &report["forfeited"]), (&json!(6), &json!(0)), "{report}");
    report
}

fn replay(store: &Path, flags: &[&str]) -> Run {
    parlour(&[&["replay", store.to_str().unwrap()], flags].concat())
}

#[test]
fn libraries_and_programs_talk_listen_and_remember_alike_wherever_they_run() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path().join("home");
    fs::create_dir(&home).unwrap();
    let (library, program) = (companion(), script(&home, &class(TWIN)));
    let mut placements = vec![vec![], vec!["--isolate"]];
    if cfg!(target_os = "linux") {
        placements.push(vec!["--sandbox", "--runtime", &PYTHON.1]);
        placements.push(vec!["--sandbox", "--runtime", &PYTHON.1, "--reuse-processes"]);
    }
    for (number, flags) in placements.iter().enumerate() {
        let store = folder.path().join(number.to_string());
        play(&store, "leduc:talk=on", [&library, &program], flags);
        for game in 0..6 {
            let story = replay(&store, &[&game.to_string(), "--format", "json"]).json();
            let (position, steps) = (game % 3, &story["steps"]);
            let players = [position % 2, 1 - position % 2];
            assert_eq!(story["series"], json!({"number": game / 3, "game": position, "games": 3, "players": players}));
            let lines = players.map(|player| format!("<b>{player} remembers {position}"));
            assert_eq!([&steps[1]["line"], &steps[2]["line"]], [&lines[0], &lines[1]], "{flags:?}");
            let reasons = [format!("heard [0: {}] after 1", lines[0]), format!("heard [1: {}] after 2", lines[1])];
            assert_eq!([&steps[2]["reasons"], &steps[3]["reasons"]], [&reasons[0], &reasons[1]], "{flags:?}");
        }
    }
}

#[test]
fn a_line_is_text_for_all_and_reasons_are_for_the_operator() {
    let folder = tempfile::tempdir().unwrap();
    let (store, page) = (folder.path().join("store"), folder.path().join("page.html"));
    play(&store, "leduc:talk=on", [&companion(), &companion()], &[]);
    let (whole, seen) = (replay(&store, &["0"]).succeeded(), replay(&store, &["0", "--seat", "0"]).succeeded());
    for story in [&whole, &seen] {
        assert_has(story, "  seat 1 says \"<b>1 remembers 0\"\n");
        assert_has(story, "(private note) heard [1: <b>1 remembers 0] after 2");
        assert!(!story.contains('\x1b'));
    }
    assert!(whole.contains("heard [0:") && !seen.contains("heard [0:"), "{seen}");
    for (flags, has_reasons) in [(&[][..], true), (&["--public"], false)] {
        parlour(&[&["report", store.to_str().unwrap(), "--out", page.to_str().unwrap()], flags].concat()).succeeded();
        let page = fs::read_to_string(&page).unwrap();
        assert!(page.contains("\\u003cb>0 remembers 0") && page.contains("As a series goes on"));
        assert_eq!(page.contains("heard ["), has_reasons);
    }
}

#[test]
fn released_agents_play_as_they_did_at_a_table_with_talk_and_in_a_series() {
    let folder = tempfile::tempdir().unwrap();
    let library = c_library("abi-1-1", &source("tests/plugins/abi-1/plugin.c"), &["-DBUILD=1"]);
    fs::write(folder.path().join("released.py"), RELEASED).unwrap();
    let program = python(&folder.path().join("released.py"), "");
    let quiet = script(folder.path(), &class(TWIN));
    for (number, released) in
        [format!("veteran:plugin={library}"), program, "nash:target=0.1".to_owned()].iter().enumerate()
    {
        let [silent, loud] = ["leduc", "leduc:talk=on"].map(|game| {
            play(&folder.path().join(format!("{number}-{}", game.len())), game, [released, &quiet], &[])["agents"]
                .take()
        });
        assert_eq!(silent, loud, "{released}");
    }
}

#[test]
fn talk_where_it_is_not_allowed_is_refused_or_forfeits() {
    let lineup = ["--agent", "random:fog=0.2", "--agent", "random", "--agent", "random"];
    parlour(&[&["match", "--game", "hat:players=3,talk=on"][..], &lineup].concat()).refused(&["random:fog=0.2", "fog"]);
    let report = duel(&companion(), &["--games", "2", "--format", "json"]).json();
    assert_has(&report["agents"][0]["fault_kinds"].to_string(), "takes no text");
}
