use std::{fs, process::Stdio, thread::sleep, time::Duration};

use parlour_store::{Archive, FILE_NAME};

use crate::*;

const QUICK: &str = "tournament --agent tracker --agent tracker:repair=off --agent decay --agent random";

#[test]
fn after_kills_at_any_moment_the_finished_tournament_equals_an_uninterrupted_one() {
    let (desk, line) = (Desk::new(), format!("{QUICK} --games 60000"));
    let has_games =
        || Archive::open(&[desk.path().join("s")]).is_ok_and(|it| it.next_deal(4).is_ok_and(|deal| deal.is_some()));
    let start =
        || desk.command(&format!("{line} --out s")).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    for (waits_for_games, pause) in [(false, 0), (false, 5), (false, 20), (true, 0), (true, 150), (true, 400)] {
        let mut child = start();
        while waits_for_games && !has_games() {
            assert!(child.try_wait().unwrap().is_none() || has_games(), "the run ended with no games");
            sleep(Duration::from_millis(2));
        }
        sleep(Duration::from_millis(pause));
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(pause > 0 || !waits_for_games || number(&desk.json("report s")["missing"]) > 0.0);
    }
    let resumed = desk.json(&format!("{line} --out s"));
    assert_eq!(resumed, desk.json(&format!("{line} --seed {}", resumed["seed"].as_str().unwrap())));
    assert_eq!(resumed, desk.json("report s"));
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_gets_a_clear_error_and_loses_nothing() {
    let (desk, line) = (Desk::new(), format!("{QUICK} --games 20000 --seed 1"));
    // With the signal ignored, a limit on the size of files makes writes fail as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 800; exec \"$0\" {line} --out s");
    let run = finish(Command::new("sh").current_dir(desk.path()).args(["-c", &script, env!("CARGO_BIN_EXE_parlour")]));
    assert!(run.code == Some(1) && run.err.contains("full disk"), "{:?} {}", run.code, run.err);
    let partial = desk.json("report s");
    assert!(number(&partial["games"]) > 0.0 && number(&partial["missing"]) > 0.0);
    assert_eq!(desk.json(&format!("{line} --out s")), desk.json(&line));
}

#[test]
fn shards_merge_to_the_report_of_one_run() {
    let (desk, line) = (Desk::new(), format!("{QUICK} --games 2000 --seed 1"));
    desk.out(&format!("{line} --shard 1/2 --out a"));
    assert!(desk.run("report a").err.contains("not here: 2/2"));
    desk.out(&format!("{line} --shard 2/2 --out b"));
    assert_eq!(desk.json("report b a"), desk.json(&line));
}

#[test]
fn a_stored_game_of_hat_takes_at_most_300_bytes() {
    let desk = Desk::new();
    for (store, line) in [("fog", "tournament --games 6000"), ("capped", "match --game hat --games 2000")] {
        let lineup = if store == "capped" { " --agent tracker".repeat(4) } else { String::new() };
        let games = number(&desk.json(&format!("{line}{lineup} --seed 1 --out {store}"))["games"]);
        let bytes = fs::metadata(desk.path().join(store).join(FILE_NAME)).unwrap().len() as f64;
        assert!(bytes / games <= 300.0, "{store}: {}", bytes / games);
    }
}

#[test]
fn a_replay_shows_one_seat_what_it_saw_and_the_operator_everything() {
    let desk = Desk::new();
    desk.out("match --game leduc --agent random:label=a --agent random:label=b --games 4 --seed 1 --out s");
    let (all, first) = (desk.out("replay s 0"), desk.out("replay s 0 --seat 0"));
    assert!(all.contains("(to seat 0) seat 0 is dealt") && all.contains("(to seat 1) seat 1 is dealt"), "{all}");
    assert!(
        first.contains("seat 0 is dealt") && !first.contains("seat 1 is dealt") && !first.contains("seat 1 has"),
        "{first}"
    );
    let id = desk.json("replay s 3")["id"].as_str().unwrap().to_owned();
    assert_eq!(desk.out(&format!("replay s {}", &id[..8])), desk.out("replay s 3"));
    desk.refuses("replay s 4", "there is no game `4`");
    desk.refuses("replay s 0 --seat 2", "the seats are 0 to 1");
}

#[test]
fn notes_are_kept_on_request_and_their_labels_always() {
    let desk = Desk::new();
    for (store, flag) in [("with", "--notes"), ("without", "")] {
        desk.out(&format!("{QUICK} --games 24 --seed 1 --out {store} {flag}"));
        let archive = Archive::open(&[desk.path().join(store)]).unwrap();
        let games: Vec<_> = archive.games().map(Result::unwrap).collect();
        assert!(games.iter().flat_map(|game| game.actions()).any(|stored| stored.grade.0[0]));
        let notes = archive.notes(games[0].id).unwrap();
        assert_eq!(notes.map(|notes| notes.len() as u64), (store == "with").then_some(games[0].decisions));
    }
}

#[test]
fn a_store_keeps_its_bank_notices_a_changed_one_and_publishes_none_of_it() {
    let desk = Desk::new();
    let bank = |answer: &str| {
        let line = |n| {
            format!(
                "{{\"question\": \"Secret <{n}>?\", \"answer\": \"{answer}\", \"choices\": [\"{answer}\", \"no\"]}}\n"
            )
        };
        (0..60).map(line).collect::<String>()
    };
    let line = |file: &str| {
        format!("tournament --game trivia:players=2,bank={file} --agent scholar --agent guesser --games 40 --out s")
    };
    desk.write("private.jsonl", bank("Zanzibar"));
    desk.write("moved.jsonl", bank("Zanzibar"));
    desk.write("changed.jsonl", bank("Timbuktu"));
    let report = desk.json(&line("private.jsonl"));
    assert_eq!(desk.json(&line("moved.jsonl"))["agents"], report["agents"]);
    desk.refuses(&line("changed.jsonl"), "another bank");

    fs::remove_file(desk.path().join("private.jsonl")).unwrap();
    assert!(desk.out("replay s 0").contains("Secret <"));
    let secrets = ["Secret", "Zanzibar", "private.jsonl", report["seed"].as_str().unwrap()];
    let shown = |flags: &str, file: &str| {
        let printed = desk.out(&format!("report s {flags} --out {file}"));
        let all = printed + &fs::read_to_string(desk.path().join(file)).unwrap();
        secrets.map(|secret| all.contains(secret))
    };
    assert_eq!(shown("", "page.html"), [true; 4]);
    for file in ["site/page.html", "page.json", "page.md", "page.csv"] {
        assert_eq!(shown("--public", file), [false; 4], "{file}");
    }
}

/// Each sample was written by the release that introduced its format, and must never be made again.
#[test]
fn stores_of_every_released_format_open_whole() {
    let desk = Desk::new();
    for game in ["store-v1/hat", "store-v1/trivia", "store-v1/leduc", "store-v2/hat", "store-v2/leduc"] {
        let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(game);
        desk.write(&format!("{game}/{FILE_NAME}"), fs::read(sample.join(FILE_NAME)).unwrap());
        let (now, then) = (desk.json(&format!("report {game}")), fs::read(sample.join("report.json")).unwrap());
        let then: Value = serde_json::from_slice(&then).unwrap();
        for field in ["games", "truncated", "missing", "decisions", "stats", "seed", "head_to_head"] {
            assert_eq!(now[field], then[field], "{game} {field}");
        }
        let archive = Archive::open(&[desk.path().join(game)]).unwrap();
        let rules = archive.game(&parlour_engine::game_kinds()).unwrap();
        for record in archive.games().map(Result::unwrap) {
            assert_eq!(record.replay(&archive, &rules, |_, _| {}).unwrap().decisions(), record.decisions);
            let notes = archive.notes(record.id).unwrap().map(|notes| notes.len() as u64);
            assert_eq!(notes, game.starts_with("store-v1").then_some(record.decisions));
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_changed_model_or_plugin_is_refused_by_name() {
    let desk = Desk::new();
    let model = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("agents/neural/models/leduc.safetensors")).unwrap();
    let listed = desk.json("agents");
    let library = fs::read(agent(&listed, "random")["source"].as_str().unwrap()).unwrap();
    for (file, content, spec) in [("m.safetensors", model, "neural:model="), ("p.so", library, "random:plugin=./")] {
        let line =
            format!("match --game leduc --games 4 --agent {spec}{file},label=mine --agent random --out {file}.s");
        desk.write(file, &content);
        let report = desk.json(&line);
        assert_eq!(desk.json(&line), report);
        // It lies in the last weight of a model, and in the table of a library's sections, so the file still loads.
        let mut changed = content;
        *changed.iter_mut().nth_back(3).unwrap() ^= 1;
        desk.write(file, changed);
        desk.refuses(&line, "`mine` has changed since it was stored");
    }
}

#[test]
fn a_page_leaves_a_withdrawn_entrant_out_of_the_tables_that_it_has_no_figures_for() {
    let desk = Desk::new();
    desk.out(&format!("{QUICK} --games 24 --seed 1 --out s"));
    desk.out(&format!("{QUICK} --games 24 --out s --withdraw decay"));
    desk.out("report s --out page.html");
    let page = fs::read_to_string(desk.path().join("page.html")).unwrap();
    for (heading, is_listed) in [("Leaderboard", true), ("Head to head", false), ("How they played", false)] {
        let section = page.split("<h2>").find(|section| section.starts_with(heading)).unwrap();
        assert_eq!((section.contains("random"), section.contains("decay")), (true, is_listed), "{heading}");
    }
}

#[cfg(unix)]
#[test]
fn a_slow_start_is_not_charged_to_a_move_and_a_crash_keeps_its_log_with_the_game() {
    let desk = Desk::new();
    desk.out("plugin new --lang python slow");
    let program = "import sys, time\nfrom parlour_agent import Agent\ntime.sleep(2)\n\
        class Slow(Agent):\n    moves = 0\n    def act(self, turn):\n        Slow.moves += 1\n\
        \x20       if Slow.moves > 1:\n            sys.exit('my last words')\n        return 1\nSlow.run()\n";
    desk.write("slow/agent.py", program);
    let line =
        "match --game leduc --games 2 --seed 1 --threads 1 --move-limit 1 --start-limit 120 --out s --format json";
    let run = finish(desk.command(line).args(["--agent", "exec:python3 slow/agent.py", "--agent", "random"]));
    let report: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err));
    let kinds = agents(&report)[0]["fault_kinds"].as_array().unwrap();
    assert!(kinds.len() == 1 && kinds[0]["kind"] == "crash", "{report}");
    let replay = desk.out(&format!("replay s {}", kinds[0]["game"].as_str().unwrap()));
    assert!(replay.contains("my last words"), "{replay}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_store_whose_name_is_not_utf_8_is_named_in_json() {
    let (desk, name) = (Desk::new(), <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"caf\xE9"));
    desk.out("match --game kuhn --agent random --agent random --games 40 --out store");
    std::fs::rename(desk.path().join("store"), desk.path().join(name)).unwrap();
    let run = finish(desk.command("luck --format json").arg(name));
    assert!(run.code == Some(0) && run.out.contains("\"caf\u{fffd}\""), "{}", run.err);
}

#[test]
fn calibrate_knows_the_games_that_are_bundled_as_plugins() {
    let desk = Desk::new();
    desk.out("match --game kuhn --agent random --agent random --games 2 --out store");
    desk.refuses("bank calibrate store", "of kuhn, which has no questions");
}
