//! Games from outside, in Rust, C and Python, and the broken ones among them.

use std::{fs, path::Path};

use parlour_engine::{GameKind, Seat, Seed, check, game_kinds, no_bank_files};
use parlour_host::SoundGame;
use serde_json::Value;

use crate::harness::*;

fn python_game() -> String {
    source("plugins/examples/python/game.py").display().to_string()
}

fn c_game() -> String {
    c_library("game", &source("plugins/examples/c/game.c"), &[])
}

/// Each offers the game `mine`.
fn plugins() -> [String; 4] {
    let frozen = c_library("game-abi-1", &source("tests/plugins/game-abi-1/game.c"), &[]);
    [rust_library("parlour_example_game"), c_game(), frozen, python_game()]
}

/// The Python game in `folder`, with `old` replaced by `new`.
fn edited(folder: &Path, old: &str, new: &str) -> String {
    let (file, text) = (folder.join("game.py"), fs::read_to_string(python_game()).unwrap());
    assert_has(&text, old);
    fs::write(&file, text.replace(old, new)).unwrap();
    file.display().to_string()
}

fn tournament(plugin: &str, game: &str, flags: &[&str]) -> Run {
    let agents = ["--agent", "random", "--agent", "random:first=1", "--seed", "1", "--format", "json"];
    parlour(&[&["tournament", "--plugin", plugin, "--game", game], &agents[..], flags].concat())
}

fn failed_check(plugin: &str, game: &str) -> (String, String) {
    let run = parlour(&["plugin", "check", plugin, "--game", game, "--format", "json"]);
    assert_eq!(run.code, Some(1), "{game}: {}{}", run.out, run.err);
    let results: Value = serde_json::from_str(&run.out).unwrap();
    let failed = results["reports"][0]["findings"].as_array().unwrap().iter().find(|it| it["passed"] == false).unwrap();
    (failed["check"].as_str().unwrap().to_owned(), failed["detail"].as_str().unwrap().to_owned())
}

#[test]
fn every_game_with_claims_has_table_talk_and_another_may_ask_for_it() {
    let folder = tempfile::tempdir().unwrap();
    let talker = script(folder.path(), &class("def act(self, turn): return Action(turn.legal[-1], 'Trust me.')"));
    let (file, code) = (folder.path().join("game.c"), fs::read_to_string(source("plugins/examples/c/game.c")).unwrap());
    fs::write(&file, code.replace(r#"\"version\": 1,"#, r#"\"version\": 1, \"offers_talk\": true,"#)).unwrap();
    let without_claims = c_library("talkative-game", &file, &[]);
    let outside =
        [rust_library("parlour_example_game"), python_game(), without_claims].map(|plugin| ("mine:", Some(plugin)));
    let bundled =
        ["hat:max_passes=9,", "leduc:", "kuhn:", "liars_dice:", "cheat:max_plays=9,"].map(|game| (game, None));
    for (number, (game, plugin)) in bundled.into_iter().chain(outside).enumerate() {
        let (game, store) = (format!("{game}talk=on"), folder.path().join(number.to_string()).display().to_string());
        let plugin: Vec<_> = plugin.iter().flat_map(|plugin| ["--plugin", plugin]).collect();
        let field = ["--agent", &talker, "--agent", "random", "--games", "2", "--threads", "1", "--format", "json"];
        let report = parlour(&[&["tournament", "--game", &game, "--out", &store], &field[..], &plugin].concat()).json();
        assert_eq!(report["forfeited"], 0, "{game}: {report}");
        let story = |number| parlour(&[&["replay", &store, number], &plugin[..]].concat()).succeeded();
        assert_has(&(story("0") + &story("1")), " says \"Trust me.\"");
    }
}

#[test]
fn a_game_plays_alike_through_the_abi() {
    for linked in game_kinds() {
        let crossed = SoundGame::export(linked).import().unwrap();
        assert_eq!((crossed.params(), crossed.labels, crossed.rules), (linked.params(), linked.labels, linked.rules));
        let load = |kind: GameKind| kind.load(&kind.name.parse().unwrap(), &no_bank_files).unwrap().watched();
        let games = [linked, crossed].map(load);
        check::random_play(&games[1], Seed(1)).unwrap();
        let observed = games.map(|game| {
            let (mut table, mut encoder) = (game.table(Seed(2), &[Some(0.9)]), game.encoder(Some(0.9)).unwrap());
            let (mut stream, mut spoken) = (Seed(3).stream(), Vec::new());
            while table.outcome().is_none() {
                let action = parlour_engine::Action::new(table.legal().choose(&mut stream));
                spoken.push((table.speech(action, Default::default()).unwrap(), table.reveal(action.index)));
                table.play(action, &Default::default()).unwrap();
            }
            encoder.observe(table.events(Seat::FIRST)).unwrap();
            let mut tensor = vec![0.0; encoder.layout().size()];
            encoder.clone().fill(&mut tensor);
            let facts = (game.played_for(), game.statistics(), game.bank_lines(), encoder.layout().clone());
            assert!(!table.public_events().is_empty());
            let facts = (facts, table.public_events().to_vec());
            (check::playthrough(&game, Seed(1)), table.tally().clone(), spoken, tensor, facts)
        });
        assert!(observed[0] == observed[1], "{}", linked.name);
    }
}

#[test]
fn each_template_passes_its_check_and_is_listed_with_its_source() {
    for plugin in plugins() {
        assert_has(&parlour(&["plugin", "check", &plugin, "--games", "30"]).succeeded(), "pairs of positions");
        let listed = parlour(&["games", "mine", "--plugin", &plugin, "--format", "json"]).json();
        assert_eq!(listed["games"][0]["source"], fs::canonicalize(&plugin).unwrap().to_str().unwrap());
    }
}

#[test]
fn one_game_has_one_result_in_every_language() {
    let score = |plugin: &str| {
        let flags = ["--plugin", plugin, "--game", "mine", "--games", "200", "--seed", "1", "--format", "json"];
        let results = parlour(
            &[&["match", "--agent", "random:first=1,label=a", "--agent", "random:first=1,label=b"], &flags[..]]
                .concat(),
        )
        .json();
        standing(&results, "a")["win_share"].as_f64().unwrap()
    };
    // The first action claims a one and believes it, so seat 1 always wins, and each agent has it half the time.
    assert_eq!(plugins().map(|plugin| score(&plugin)), [0.5; 4]);
}

#[test]
fn spectators_hear_what_is_announced_in_every_language() {
    for plugin in plugins() {
        let options = parlour_host::HostOptions { plugins: vec![plugin.clone().into()], ..Default::default() };
        let host = parlour_agents::built_in_host(options).unwrap();
        let game = parlour_arena::load_from(host.games(), &"mine".parse().unwrap()).unwrap().watched();
        let mut table = game.table(Seed(1), &[]);
        let lowest_claim = table.legal().iter().next().unwrap();
        table.play(parlour_engine::Action::new(lowest_claim), &Default::default()).unwrap();
        assert_eq!(game.kind().events_text(table.public_events()).unwrap(), ["seat 0 claims a 1"], "{plugin}");
    }
}

#[test]
fn a_store_knows_its_game_by_its_hash_and_is_reported_without_it() {
    let folder = tempfile::tempdir().unwrap();
    let store = folder.path().join("store").display().to_string();
    let played = tournament(&python_game(), "mine", &["--games", "40", "--out", &store]).json();
    assert_eq!(parlour(&["report", &store, "--format", "json"]).json()["agents"], played["agents"]);
    parlour(&["report", &store, "--out", &format!("{store}.html")]).succeeded();

    let changed = edited(folder.path(), "self.claimed - 4", "self.claimed - 3");
    tournament(&changed, "mine", &["--games", "40", "--out", &store]).refused(&["mine"]);

    let rows = format!("{store}.csv");
    parlour(&["export", &store, "--to", &rows, "--rows", "claims"]).refused(&["mine", "--plugin"]);
    parlour(&["export", &store, "--to", &rows, "--rows", "claims", "--plugin", &python_game()]).succeeded();
    let rows = fs::read_to_string(rows).unwrap();
    assert_eq!(rows.lines().count() as u64, 1 + played["games"].as_u64().unwrap());
    let game = rows.lines().nth(1).unwrap().split(',').nth(1).unwrap();
    assert_has(&parlour(&["replay", &store, game, "--plugin", &python_game()]).succeeded(), "rolls a");
}

#[test]
fn a_broken_game_is_named_and_no_agent_is_blamed() {
    let (plugin, folder) = (rust_library("parlour_zoo_games"), tempfile::tempdir().unwrap());
    let flaws = [
        ("panic", "a panic in apply"),
        ("stuck", "offers seat 1 no legal action"),
        ("endless", "has not ended after 100 actions"),
        ("seat", "names seat 5"),
        ("scores", "gave 1 scores to 2 seats"),
        ("odds", "no possible outcome"),
    ];
    for (flaw, cause) in flaws {
        let (game, store) = (format!("broken:flaw={flaw}"), folder.path().join(flaw).display().to_string());
        let run = tournament(&plugin, &game, &["--games", "400", "--out", &store, "--threads", "1"]);
        assert!(matches!(run.code, Some(1 | 2)) && run.out.is_empty(), "{flaw}: {}", run.err);
        assert_has(&run.err, "the game `broken` is broken");
        assert_has(&run.err, cause);
        let report = parlour(&["report", &store, "--format", "json"]).json();
        assert_eq!((&report["forfeited"], &report["truncated"]), (&0.into(), &0.into()), "{flaw}");
        assert_has(&failed_check(&plugin, &game).1, cause);
    }
    tournament(&plugin, "broken:flaw=load", &[]).refused(&["the game `broken` cannot load", "a panic in load"]);
}

#[test]
fn a_python_game_that_raises_or_dies_is_named_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("self.doubted = False", "self.doubted = 1 / 0", "ZeroDivisionError: division by zero"),
        ("self.doubted = False", "self.doubted = 1 / 0", "game.py, line 52"),
        ("self.doubted = False", "import os; os._exit(3)", "its Python process ended"),
        ("return won, -won", "return won / 7, 0", "in `scores`, a score is a whole number"),
        ("list(range(6))", "[9]", "an action from `legal` is a whole number from 0 to 7, not 9"),
        ("list(range(6))", "['doubt']", "broken: an action from `legal` is a whole number from 0 to 7, not 'doubt'"),
        ("return 1 if self.claimed else 0", "return 2", "the seat from `turn`"),
    ];
    for (old, new, cause) in cases {
        let run = tournament(&edited(folder.path(), old, new), "mine", &["--games", "20"]);
        assert_has(&run.err, "the game `mine` is broken");
        assert_has(&run.err, cause);
    }
    tournament(&edited(folder.path(), "seats = 2", "seats = = 2"), "mine", &[]).refused(&["game.py", "SyntaxError"]);
    tournament(&edited(folder.path(), "(parlour.Game)", ""), "mine", &[]).refused(&["no subclass of `parlour.Game`"]);
    let talkative = edited(folder.path(), "self.doubted = False", "self.doubted = False; print('hello')");
    assert_eq!(tournament(&talkative, "mine", &["--games", "20"]).json()["forfeited"], 0);
}

#[test]
fn the_leak_test_finds_a_secret_in_an_event_or_in_the_legal_actions() {
    let (plugin, folder) = (rust_library("parlour_zoo_games"), tempfile::tempdir().unwrap());
    parlour(&["plugin", "check", &plugin, "--game", "broken"]).succeeded();
    let cases = [
        (plugin.clone(), "broken:flaw=leak", "a leak to seat 1"),
        (plugin, "broken:flaw=telling", "seat 1 has the same events in two games, but other legal actions"),
        (edited(folder.path(), "face=self.claimed)", "face=self.claimed, die=self.die)"), "mine", "\"die\":"),
    ];
    for (plugin, game, words) in cases {
        let (check, detail) = failed_check(&plugin, game);
        assert_eq!(check, "no leaks");
        assert_has(&detail, words);
    }
    assert_has(&failed_check(&edited(folder.path(), "def known", "def unused"), "mine").1, "write `known`");
}

#[test]
fn the_check_tells_an_author_what_to_mend() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("def doubts", "def doubt", "claims", "write `doubts`"),
        ("def claim(", "def claims(", "claims", "write `claim`"),
        (r#""to": [1]"#, r#""to": [0]"#, "claims", "a claim by seat 0 is made to no other seat"),
        (r#""lie": action"#, r#""bluff": action"#, "random play", "the label `bluff`"),
        (r#""lie": action"#, r#""fib": action"#, "random play", "what `claim` returns cannot have `fib`"),
        ("outcome + 1", "__import__('random').randrange(1, 7)", "random play", "chance must come from `chance`"),
    ];
    for (old, new, expected, words) in cases {
        let (check, detail) = failed_check(&edited(folder.path(), old, new), "mine");
        assert_eq!(check, expected, "{detail}");
        assert_has(&detail, words);
    }
    let cases = [
        (r#"{"lie": "the"#, r#"{"fib": "the"#, "`Mine.labels` cannot have `fib`; choose from: false, lie, bluff, bait"),
        (r#""max""#, r#""most""#, "the setting `stake` in `params` cannot have `most`"),
        ("seats = 2", "seats = = 2", "SyntaxError"),
    ];
    for (old, new, words) in cases {
        let run = parlour(&["plugin", "check", &edited(folder.path(), old, new)]);
        assert!(!run.err.contains("exec:"), "{}", run.err);
        run.refused(&[words]);
    }
}

#[test]
fn the_claims_of_every_bundled_game_are_heard_and_answered() {
    for kind in parlour_agents::built_in_host(Default::default()).unwrap().games() {
        let game = kind.load(&kind.name.parse().unwrap(), &no_bank_files).unwrap();
        let claims = check::claims(&game, 100).unwrap_or_else(|flaw| panic!("{}: {flaw}", kind.name));
        assert_eq!(claims.answers == 0, game.labels().is_empty(), "{}", kind.name);
    }
}

#[test]
fn a_plugins_game_is_the_default_and_its_file_is_not_its_name() {
    let played = |plugin: &str| {
        let field = ["--agent", "random", "--agent", "random:first=1", "--games", "8", "--format", "json"];
        parlour(&[&["tournament", "--plugin", plugin], &field[..]].concat()).json()["game"].to_string()
    };
    assert_has(&played(&python_game()), "mine");
    assert_has(&played(&c_game()), "mine");
    assert_has(&played(&rust_library("parlour_example")), "hat");
    parlour(&["tournament", "--game", "game.py"]).refused(&["--plugin game.py"]);
}

#[test]
fn a_setting_in_python_has_its_range_and_its_description() {
    assert_has(&parlour(&["games", "mine", "--plugin", &python_game()]).succeeded(), "the chips that a doubt decides");
    tournament(&python_game(), "mine:stake=10", &[]).refused(&["`stake` must be a whole number from 1 to 9"]);
    parlour(&["plugin", "check", &python_game(), "--game", "mine:stake=9"]).succeeded();
}

#[test]
fn an_agent_is_lent_the_rules_in_a_worker_too() {
    for plugin in [c_game(), python_game()] {
        let play = |flags: &[&str]| {
            let game = ["match", "--plugin", &plugin, "--game", "mine", "--games", "12", "--seed", "1"];
            let agents = ["--agent", "search:iterations=20", "--agent", "random", "--format", "json"];
            let results = parlour(&[&game[..], &agents, flags].concat()).json();
            (results["forfeited"].clone(), standing(&results, "random")["score"].clone())
        };
        let in_process = play(&[]);
        assert_eq!((&in_process.0, in_process.1.is_number()), (&0.into(), true));
        assert_eq!(play(&["--isolate"]), in_process);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_sandbox_is_not_left_by_offering_a_game() {
    for plugin in [c_game(), python_game()] {
        tournament(&plugin, "mine", &["--sandbox"]).refused(&["outside the sandbox", "--game-plugin"]);
        let results = tournament(&plugin, "mine", &["--sandbox", "--game-plugin", &plugin, "--games", "2"]).json();
        assert_eq!(results["forfeited"], 0);
    }
}

#[test]
fn a_plugin_that_cannot_be_used_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let text = fs::read_to_string(source("plugins/examples/c/game.c")).unwrap();
    let cases = [
        ("{PARLOUR_GAME_ABI_VERSION,", "{2,", "game ABI version 2"),
        (".apply = apply,", ".apply = 0 ? apply : 0,", "has no `apply` function"),
        ("\\\"version\\\": 1, ", "", "missing field `version`"),
        ("\\\"seats\\\": 2", "\\\"seats\\\": 9", "has 9 seats"),
    ];
    for (at, (old, new, cause)) in cases.into_iter().enumerate() {
        let file = folder.path().join("game.c");
        fs::write(&file, text.replace(old, new)).unwrap();
        tournament(&c_library(&format!("bad-game-{at}"), &file, &[]), "mine", &[]).refused(&[cause]);
    }
    tournament(&c_game(), "mine", &["--plugin", &python_game()]).refused(&["offers the game `mine` too"]);
}
