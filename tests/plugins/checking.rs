//! `parlour plugin new` and `parlour plugin check`. The chore `test guide` builds what `new` writes, in each language.

use serde_json::Value;

use crate::harness::*;

/// The exit code, and each report.
fn check(target: &str, flags: &[&str]) -> (Option<i32>, Vec<Value>) {
    let run = parlour(&[&["plugin", "check", target, "--games", "6", "--format", "json"], flags].concat());
    let results: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err));
    (run.code, results["reports"].as_array().unwrap().clone())
}

#[test]
fn a_library_is_checked_in_every_game_that_it_claims() {
    let (code, reports) = check(&rust_library("parlour_example"), &[]);
    let games: Vec<_> =
        reports.iter().map(|report| report["game"].as_str().unwrap().split(':').next().unwrap()).collect();
    assert_eq!((code, games), (Some(0), vec!["hat", "trivia", "leduc", "kuhn", "liars_dice", "cheat"]));
}

#[test]
fn each_flaw_fails_its_own_check() {
    let cases = [
        ("handshake", "@classmethod\ndef load(cls, setup): open('no-such-model')", "FileNotFoundError"),
        ("legal play", "def act(self, turn): return 500", "action 500 is not legal"),
        ("legal play", "def act(self, turn): return 2 if len(turn.legal) > 2 else 0", "with tones=off"),
        ("same seed, same play", "def act(self, turn): return random.choice(turn.legal)", "in two new processes"),
        (
            "no memory between games",
            "moves = 0\ndef act(self, turn):\n    Mine.moves += 1\n    return turn.legal[Mine.moves % len(turn.legal)]",
            "after other games",
        ),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, body, detail) in cases {
        let (code, reports) = check(&script(folder.path(), &class(&format!("games = {{'hat': 1}}\n{body}"))), &[]);
        assert_eq!((code, reports.len()), (Some(1), 1));
        let failed =
            reports[0]["findings"].as_array().unwrap().iter().find(|finding| finding["passed"] != true).unwrap();
        assert_eq!((&failed["check"], &failed["passed"]), (&name.into(), &false.into()));
        assert_has(failed["detail"].as_str().unwrap(), detail);
    }
}

#[test]
fn a_crash_is_reported_with_its_log() {
    let run = parlour(&["plugin", "check", &format!("zoo:trick=segfault,plugin={}", zoo_library()), "--game", "hat"]);
    assert_eq!(run.code, Some(1));
    assert_has(&run.out, "segmentation fault");
    assert_has(&run.err, "about to segfault");
}

#[test]
fn what_cannot_be_checked_is_refused() {
    parlour(&["plugin", "check", "agent.py"]).refused(&["\"exec:python3 agent.py\""]);
    parlour(&["plugin", "check", "missing.so"]).refused(&["missing.so"]);
    parlour(&["plugin", "check", "exec:no-such-program"]).refused(&["no-such-program"]);
    parlour(&["plugin", "check", &format!("other:plugin={}", zoo_library())]).refused(&["no such agent"]);
}

#[test]
fn a_new_agent_never_overwrites_an_old_one() {
    let folder = tempfile::tempdir().unwrap();
    let new = || parlour(&["plugin", "new", "--lang", "python", folder.path().to_str().unwrap()]);
    assert_has(&new().succeeded(), "parlour plugin check");
    new().refused(&["agent.py` exists already"]);
}
