//! `exec:`, the Python base class, and the examples.

use std::fs;

use parlour_engine::Spec;
use parlour_host::{Failure, FaultKind, Host, HostOptions};
use serde_json::json;

use crate::harness::*;

#[test]
fn what_is_no_agent_is_refused_by_name_before_the_first_game() {
    let cases = [
        ("exec:false", "exited with status 1"),
        ("exec:yes", "it wrote `y`"),
        ("exec:cat", "unknown variant `hello`"),
        ("exec:sleep 600", "more than 0.5 s to start"),
        ("exec:no-such-program", "there is no program `no-such-program`"),
        ("exec:./no-such-file", "does not exist"),
        ("exec:./Cargo.toml", "is not an executable file"),
        ("exec:echo 'open", "a quote is not closed"),
    ];
    for (spec, cause) in cases {
        duel(spec, &["--start-limit", "0.5"]).refused(&[spec, cause]);
    }
    duel("exec", &[]).refused(&["needs a command"]);
    duel(r#"exec:echo '{"type":"ready","protocol":2}'"#, &[]).refused(&["it speaks protocol 2"]);
}

#[test]
fn the_three_examples_play_hat_alike_and_every_game_legally() {
    let folder = tempfile::tempdir().unwrap();
    let examples = [
        format!("mine:plugin={}", rust_library("parlour_example")),
        format!("mine:plugin={}", c_library("example", &source("plugins/examples/c/agent.c"), &[])),
        script(folder.path(), &fs::read_to_string(source("plugins/examples/python/agent.py")).unwrap()),
    ];
    let actions = |spec: &str| -> Vec<u32> {
        let games = Arena::new("hat:fog=0.5", json!({})).series(spec, 40);
        games.iter().flat_map(|played| &played.decisions).map(|(action, ..)| *action).collect()
    };
    for spec in &examples {
        assert_eq!(actions(spec), actions("tracker:tone=neutral,repair=off"), "{spec}");
        for game in ["leduc", "trivia:max_turns=20"] {
            Arena::new(game, json!({})).series(spec, 4);
        }
    }
}

#[test]
fn a_stray_print_goes_to_the_log_of_its_game() {
    let folder = tempfile::tempdir().unwrap();
    let body = "def begin(self):\n    print('seat', self.seat, 'é')\n    os.write(1, b'from C\\n')\n    os.system('cat; echo child')";
    let spec = script(folder.path(), &class(body).replace("import os", "print('on import', flush=True)\nimport os"));
    let arena = Arena::new("leduc", json!({}));
    let mut players = arena.players(&arena.start(&spec, None).unwrap(), "random");
    for (seat, first) in [(0, "on import\n"), (1, "")] {
        assert_eq!(arena.play(&mut players, 0, seat).failure, None);
        assert_eq!(players[0].take_log().unwrap(), format!("{first}seat {seat} é\nfrom C\nchild\n"));
    }
}

#[test]
fn an_exception_is_a_fault_with_its_traceback() {
    let (folder, arena) = (tempfile::tempdir().unwrap(), Arena::new("leduc", json!({})));
    let try_out =
        |act: &str| arena.try_out(&script(folder.path(), &class(&format!("def act(self, turn): {act}"))), None);
    let (failure, log) = try_out("{}['card']");
    assert_eq!(failure, Some(FaultKind::Panic.because("KeyError: 'card'")));
    assert_has(&log, "agent.py\", line 5, in act");
    assert_has(&try_out("pass").0.unwrap().to_string(), "must return an action's number, not None");
    assert_eq!(try_out("raise Unavailable('no model')").0, Some(Failure::Unavailable("no model".to_owned())));
}

#[test]
fn text_and_notes_reach_the_arena() {
    let folder = tempfile::tempdir().unwrap();
    let act = "def act(self, turn):\n    return Action(turn.legal[0], 'Cañete' * turn.free_text, {7: 0.5}, {1: 0.25})";
    let games = Arena::new("trivia:answers=open,max_turns=4", json!({})).series(&script(folder.path(), &class(act)), 1);
    let note = serde_json::from_value(json!({ "policy": [[7, 0.5]], "belief": [[1, 0.25]] })).unwrap();
    assert!(games[0].decisions.contains(&(10, "Cañete".to_owned(), note)));
}

#[test]
fn a_program_hears_its_own_handicap_and_parameters_and_no_secret() {
    let folder = tempfile::tempdir().unwrap();
    let spec =
        script(folder.path(), &class("params = {'depth': '1', 'mood': 'calm'}\ndef begin(self): print(self.setup)"));
    let (_, log) = Arena::new("hat:fog=0.5", json!({})).try_out(&format!("{spec},depth=3,fog=0.25"), None);
    ["'fog': 0.25", "'players': 4,", "{'depth': '3', 'mood': 'calm'}"].iter().for_each(|words| assert_has(&log, words));

    let bank = source("banks/questions/data/history.jsonl");
    let arena = Arena::new(&format!("trivia:max_turns=1,bank={}", bank.display()), json!({}));
    let (_, log) = arena.try_out(&spec, None);
    assert!(log.contains("bank=None") && !log.contains("history"), "{log}");
    assert_has(&arena.refusal(&format!("{spec},deep=3"), None), "unknown parameter `deep`; choose from: depth, mood");
}

#[test]
fn a_program_plays_only_the_games_that_it_claims() {
    let folder = tempfile::tempdir().unwrap();
    let spec = script(folder.path(), &class("games = {'hat': 99}"));
    assert_has(&Arena::new("leduc", json!({})).refusal(&spec, None), "it does not play leduc; it plays: hat");
    assert_has(&Arena::new("hat", json!({})).refusal(&spec, None), "it plays version 99 of hat");
}

#[test]
fn a_changed_script_is_noticed_and_a_moved_one_is_not() {
    let (here, there) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let store = here.path().join("store").display().to_string();
    let resume = |spec: String| duel(&format!("{spec},label=mine"), &["--games", "2", "--out", &store]);
    resume(script(here.path(), &class(""))).succeeded();
    resume(script(there.path(), &class(""))).succeeded();
    resume(script(there.path(), &class("changed = True"))).refused(&["mine"]);
}

#[test]
fn a_recipes_spec_reads_back_as_the_same_command() {
    let (host, game) = (Host::new(HostOptions::default()).unwrap(), parlour_engine::game_kind("leduc").unwrap());
    for text in ["exec:echo a b,depth=2", r#"exec:cmd="echo a,b=c",depth=2"#] {
        assert_eq!(host.resolve(&text.parse::<Spec>().unwrap(), &game, None).unwrap().spec.to_string(), text);
    }
}

#[test]
fn a_host_that_cannot_find_the_command_says_so() {
    let options = HostOptions { isolate: true, worker: Some("no/such/parlour".into()), ..HostOptions::default() };
    let arena = Arena { host: parlour_agents::built_in_host(options).unwrap(), ..Arena::new("leduc", json!({})) };
    assert_has(&arena.refusal("random", None), "cannot find the `parlour` command");
}

#[test]
fn a_report_says_how_forfeits_are_scored() {
    let results = duel(&zoo_program("illegal"), &["--games", "4", "--format", "json"]).json();
    assert_has(&results["warnings"].to_string(), "of its games, each at the lowest score that the game has");
}
