//! Every bad agent is a fault of the right kind, with its log, and costs nobody else a game.

use std::process::Command;

use parlour_host::{Failure, FaultKind, FaultKind::*};
use serde_json::{Value, json};

use crate::harness::*;

/// Long enough for a second move.
const GAME: &str = "trivia:players=2,max_turns=6";

type Case = (&'static str, FaultKind, &'static str);

const IN_PROCESS: [Case; 4] = [
    ("illegal", IllegalAction, "action 4000000000 is not legal"),
    ("garbage", Protocol, "unknown status 77"),
    ("bad_utf8", Protocol, "not UTF-8"),
    ("give_up", Error, "xxxx"),
];

const APART: [Case; 7] = [
    ("exit", Crash, "exited with status 0"),
    ("abort", Crash, "aborted"),
    ("segfault", Crash, "segmentation fault"),
    ("hang", Timeout, "more than 0.3 s to move"),
    ("spin", Timeout, "more than 0.3 s to move"),
    ("flood", Timeout, "more than 0.3 s to move"),
    ("eat", Memory, "more than 100 MiB"),
];

const PROGRAMS: [Case; 11] = [
    ("illegal", IllegalAction, "action 511 is not legal"),
    ("negative", IllegalAction, "action -1 is not legal"),
    ("garbage", Protocol, "it wrote `I accept`"),
    ("wrong_reply", Protocol, "`ok` where `action` was due"),
    ("bad_utf8", Protocol, "not UTF-8"),
    ("endless_line", Protocol, "more than 5000 bytes"),
    ("give_up", Error, "I give up"),
    ("raise", Crash, "exited with status 1"),
    ("stop", Timeout, "more than 0.3 s to move"),
    ("child_eats+hang", Memory, "more than 100 MiB"),
    ("threads+hang", Memory, "more than 1024 processes and threads"),
];

fn library(trick: &str) -> String {
    format!("zoo:trick={trick},plugin={}", zoo_library())
}

fn assert_faults(mode: &Value, cases: &[Case], spec: fn(&str) -> String) {
    for &(trick, kind, cause) in cases {
        let mut options = mode.clone();
        if mode != &json!({}) {
            options["move_limit"] = json!(if kind == Timeout { 0.3 } else { 60.0 });
            (options["memory_limit"], options["line_limit"], options["log_limit"]) =
                (100.into(), 5000.into(), 2000.into());
        }
        let (failure, log) = Arena::new(GAME, options).try_out(&spec(trick), None);
        let Some(Failure::Fault(fault)) = failure else { panic!("{trick}: {failure:?}") };
        assert_eq!(fault.kind, kind, "{trick}: {fault}\n{log}");
        assert_has(&fault.cause, cause);
        assert!(log.len() < 2100, "{trick}");
        match trick {
            _ if mode == &json!({}) => {}
            "flood" => assert_has(&log, "earlier bytes are left out]\n"),
            _ => assert_has(&log, &format!("about to {trick}")),
        }
    }
}

#[test]
fn libraries_in_process() {
    assert_faults(&json!({}), &IN_PROCESS, library);
    assert_eq!(Arena::new(GAME, json!({})).try_out(&library("bad_note"), None).0, None);
}

#[test]
fn isolated_libraries() {
    assert_faults(&json!({ "isolate": true }), &[&IN_PROCESS[..], &APART].concat(), library);
}

#[test]
fn sandboxed_libraries() {
    assert_faults(&json!({ "sandbox": true }), &[&IN_PROCESS[..], &APART].concat(), library);
}

#[test]
fn programs() {
    assert_faults(&json!({ "isolate": false }), &[&PROGRAMS[..], &APART].concat(), zoo_program);
}

#[test]
fn sandboxed_programs() {
    assert_faults(&json!({ "sandbox": true }), &[&PROGRAMS[..], &APART].concat(), zoo_program);
}

#[test]
fn an_exit_at_the_start_is_refused_with_its_log() {
    let arena = Arena::new(GAME, json!({ "isolate": true }));
    for spec in [library("exit_at_start"), zoo_program("exit_at_start")] {
        assert_has(&arena.refusal(&spec, None), "its log ends:\n    about to exit_at_start");
    }
}

#[test]
fn a_limit_is_never_left_unenforced_on_a_named_library() {
    let (failure, _) = Arena::new(GAME, json!({ "move_limit": 0.1 })).try_out(&library("hang"), None);
    assert_eq!(failure, Some(Timeout.because("it took more than 0.1 s to move")));
}

#[test]
fn talking_a_lot_is_no_fault_and_the_end_of_it_is_kept() {
    let arena = Arena::new(GAME, json!({ "isolate": true, "log_limit": 100 }));
    let (failure, log) = arena.try_out(&zoo_program("chatter"), None);
    assert!(failure.is_none() && log.ends_with("chatter\nlast words\n") && log.len() < 150, "{failure:?} {log}");
    assert_eq!(arena.try_out(&library("print"), None), (None, "about to print\na stray print\n".to_owned()));
}

#[test]
fn a_program_that_never_reads_runs_out_of_time() {
    // It answers blindly, until the requests fill the pipe.
    let deaf = r#"exec:sh -c 'echo "$0"; exec yes "$1"' '{"type":"ready","protocol":1}' '{"type":"ok"}'"#;
    let entrant = Arena::new("leduc", json!({ "move_limit": 0.2 })).start(deaf, None).unwrap();
    let mut player = entrant.factory.player().unwrap();
    let failure = (0..100_000).find_map(|_| player.begin(Default::default(), Default::default()).err());
    assert_eq!(failure, Some(Timeout.because("it took more than 0.2 s to begin a game")));
}

#[test]
fn a_service_may_be_down_but_not_in_the_sandbox() {
    for spec in [library("unavailable"), zoo_program("unavailable")] {
        let failure = |options| Arena::new(GAME, options).try_out(&spec, None).0;
        assert!(matches!(failure(json!({ "isolate": true })), Some(Failure::Unavailable(_))));
        assert!(matches!(failure(json!({ "sandbox": true })), Some(Failure::Fault(fault)) if fault.kind == Error));
    }
}

#[test]
fn waiting_for_a_busy_processor_is_not_charged() {
    let hog = "import os, time\nos.sched_setaffinity(0, {min(os.sched_getaffinity(0))})\nwhile time.process_time() < 20: pass";
    let arena = Arena::new(GAME, json!({ "move_limit": 0.5 }));
    let mut players = arena.players(&arena.start(&zoo_program("compute"), None).unwrap(), "random");
    let hogs: Vec<_> = (0..7).map(|_| Command::new(&PYTHON.0).args(["-S", "-c", hog]).spawn().unwrap()).collect();
    let played = arena.play(&mut players, 0, 0);
    for mut hog in hogs {
        hog.kill().and_then(|()| hog.wait()).unwrap();
    }
    let log = players[0].take_log().unwrap();
    assert_eq!(played.failure, None, "{log}");
    assert!(log.split_once("took ").unwrap().1.trim().parse::<f64>().unwrap() > 0.5, "it never had to wait: {log}");
}

#[test]
fn the_games_of_the_others_are_untouched() {
    let tournament = |games: &str, specs: &[&str]| {
        let flags = ["tournament", "--game", GAME, "--seed", "1", "--isolate", "--format", "json", "--games", games];
        // With every table on every deal, the others meet the same deals whoever else has entered.
        let flags = flags.into_iter().chain(["--seatings", "all"]);
        run(Command::new(PARLOUR).args(flags).args(specs.iter().flat_map(|spec| ["--agent", spec]))).json()
    };
    let (crasher, babbler) = (library("segfault") + ",label=crasher", zoo_program("garbage") + ",label=babbler");
    let wild = tournament("24", &["random", "scholar", &crasher, &babbler]);
    let calm = tournament(&standing(&wild, "random")["games"].to_string(), &["random", "scholar"]);
    for name in ["random", "scholar"] {
        let figures = |results| ["games", "faults", "win_share", "stats"].map(|key| &standing(results, name)[key]);
        assert_eq!(figures(&wild), figures(&calm));
    }
    assert!(["crasher", "babbler"].iter().all(|name| standing(&wild, name)["faults"].as_u64() > Some(0)), "{wild}");
}
