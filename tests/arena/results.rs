//! Results that are ranked rightly, and can be taken away and cited.

use std::fs;

use parlour_arena::GameSeeds;
use parlour_engine::{Action, Note, Seed};
use parlour_store::{FILE_NAME, GameId, Manifest, RELEASE, Recorder, Rows, Store, StoredEntrant};

use crate::*;

const POKER: &str = "tournament --game leduc --agent search:iterations=50,label=search --agent random --seed 1";

fn with_sample(desk: &Desk, sample: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(sample).join(FILE_NAME);
    desk.write(&format!("s/{FILE_NAME}"), fs::read(file).unwrap());
}

#[test]
fn leduc_ranks_first_the_agent_that_wins_the_chips() {
    let (desk, line) = (Desk::new(), format!("{POKER} --games 1000"));
    let report = desk.json(&format!("{line} --out s"));
    let first = &agents(&report)[0];
    assert!(
        report["ranked_by"] == "score" && first["name"] == "search" && number(&first["score_low"]) > 0.0,
        "{report}"
    );
    assert!((number(&first["score"]) - number(&first["stats"]["chips_per_game"])).abs() < 1e-9);
    assert!((number(&report["head_to_head_gains"][0][1]) - number(&first["score"])).abs() < 1e-9);
    assert!(desk.out("report s --out page.html").starts_with("rank  name     score  score_low"));
    assert!(fs::read_to_string(desk.path().join("page.html")).unwrap().contains("<th>Score</th>"));
}

#[test]
fn a_released_store_of_leduc_is_ranked_by_score() {
    let desk = Desk::new();
    with_sample(&desk, "store-v1/leduc");
    let report = desk.json("report s");
    assert!(report["ranked_by"] == "score" && report["settings"]["seatings"] == "all" && report["deals"] == 10);
    assert_eq!(agents(&report)[0]["score"], agents(&report)[0]["stats"]["chips_per_game"]);
}

#[test]
fn a_released_store_goes_on_with_its_games_and_its_way_of_seating() {
    let desk = Desk::new();
    with_sample(&desk, "store-v1/hat");
    let rows =
        || (desk.out("export s --rows games --to games.csv"), fs::read_to_string(desk.path().join("games.csv"))).1;
    let (game, before) = (desk.json("report s")["game"].as_str().unwrap().to_owned(), rows().unwrap());
    let line = format!("tournament --game {game} --agent bluffer --agent tracker --agent tracker:fog=0.2 --out s");
    let report = desk.json(&format!("{line} --games 24"));
    assert!(report["games"] == 24 && report["deals"] == 4 && report == desk.json("report s"), "{report}");
    let (after, later_build) = (rows().unwrap(), report["played_by"][1].as_str().unwrap());
    assert!(after.strip_prefix(&before).unwrap().lines().all(|row| row.ends_with(later_build)), "{after}");
    desk.refuses(&format!("{line} --games 24 --seatings fresh"), "made with --seatings all");
}

#[test]
fn every_result_names_the_release_and_the_settings_as_resolved() {
    let desk = Desk::new();
    let report = desk.json("tournament --agent decay --agent tracker:fog=0.2,label=sharp --games 8 --out s");
    let settings = &report["settings"];
    assert!(settings["game"].as_str().unwrap().contains("players=4") && settings["seatings"] == "fresh", "{settings}");
    assert!(settings["agents"]["decay"].as_str().unwrap().contains("half_life="));
    assert!(settings["agents"]["sharp"].as_str().unwrap().ends_with("fog=0.2"));
    for line in ["report s", "report s --public", "replay s 0", "export s --to claims.csv"] {
        let printed = desk.out(&format!("{line} --format json"));
        let result: Value = serde_json::from_str(&printed).unwrap();
        assert!(result["release"] == RELEASE && result["settings"]["game"] == settings["game"], "{line}: {result}");
        assert_eq!(printed.matches("\"release\"").count(), 1, "{line}");
    }
    assert_eq!(desk.json("games")["release"], RELEASE);
}

#[test]
fn exported_games_give_the_report_its_figures() {
    let desk = Desk::new();
    let report = desk.json(&format!("{POKER} --games 40 --out s"));
    assert_eq!(desk.json("export s --rows games --to games.csv")["rows"], 80);
    let text = fs::read_to_string(desk.path().join("games.csv")).unwrap();
    assert!(
        text.starts_with("game,deal,series,split,seat,agent,pseudonym,score,place,ending,forfeited,release\n"),
        "{text}"
    );
    let rows = text.lines().map(|row| row.split(',').collect::<Vec<_>>()).filter(|row| row[5] == "search");
    let chips: f64 = rows.map(|row| row[7].parse::<f64>().unwrap()).sum();
    assert!((chips / 40.0 - number(&agent(&report, "search")["score"])).abs() < 1e-9);
    let rated = desk.json("rate games.csv");
    assert!((number(&agent(&rated, "search")["rating"]) - number(&agent(&report, "search")["rating"])).abs() < 1e-6);
}

#[test]
fn a_folder_of_stores_is_reported_if_they_are_one_whole_and_listed_if_not() {
    let desk = Desk::new();
    let report = desk.json("match --game leduc --agent random --agent random --games 4 --out served/games/poker");
    assert_eq!(desk.json("report served"), report);
    desk.out("tournament --games 4 --out served/games/hat");
    desk.refuses("report served", "name one:\n  served/games/hat\n  served/games/poker");
}

#[test]
fn a_store_of_many_peoples_names_is_reported() {
    const PEOPLE: u64 = 2500;
    let (desk, game) = (Desk::new(), parlour_arena::load_game(&"leduc".parse().unwrap()).unwrap());
    let mut store = Store::open(&desk.path().join("s"), &game, Manifest::new(&game, Seed(1))).unwrap();
    let (mut rows, mut recorder, mut stream) = (Rows::default(), Recorder::default(), Seed(2).stream());
    let mut enrol = |label: String| store.enrol(&StoredEntrant { label, ..Default::default() }).unwrap();
    let house = enrol("house".into());
    for deal in 0..PEOPLE {
        let mut table = game.table(GameSeeds::new(Seed(1)).deal(deal), &[]);
        while table.outcome().is_none() {
            table.play(Action::new(table.legal().choose(&mut stream)), &Note::default()).unwrap();
        }
        recorder.finish(
            GameId { deal, seating: 0 },
            &[house, enrol(format!("person:{deal}"))],
            &table,
            None,
            &mut rows,
        );
    }
    store.append(&[rows]).unwrap();
    let report = desk.json("report s --sample 0 --out page.html");
    assert!(agents(&report).iter().filter(|agent| agent["rank"].is_number()).count() as u64 == PEOPLE + 1);
    assert!(report["head_to_head"] == serde_json::json!([]) && agent(&report, "house")["score_low"].is_number());
    assert!(fs::metadata(desk.path().join("page.html")).unwrap().len() < 3 << 20);
}

#[test]
fn a_public_page_says_what_the_game_is_and_keeps_games_of_the_bundled_bank() {
    let desk = Desk::new();
    for (game, words) in [("trivia", "An <b>open book</b> agent"), ("hat", "<b>Fog</b> is 0.5")] {
        desk.out(&format!("tournament --game {game} --games 60 --seed 1 --out {game}"));
        desk.out(&format!("report {game} --public --out page.html"));
        let page = fs::read_to_string(desk.path().join("page.html")).unwrap();
        assert!(page.contains(words) && page.contains("class=\"about\"") && page.contains("id=\"viewer\""), "{game}");
        assert_eq!(page.contains("which is really"), game == "hat");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_game_is_replayed_in_little_memory() {
    let desk = Desk::new();
    desk.out(&format!(
        "match --game hat:max_passes=50000 --games 1 --seatings all --out s {}",
        "--agent tracker ".repeat(4)
    ));
    // Held whole, its steps would take twice this limit.
    let script = "ulimit -d 40000; exec \"$0\" replay s 0 --format json >/dev/null";
    let run = finish(Command::new("sh").current_dir(desk.path()).args(["-c", script, env!("CARGO_BIN_EXE_parlour")]));
    assert_eq!(run.code, Some(0), "{}", run.err);
}

#[cfg(unix)]
#[test]
fn a_killed_runs_store_is_read_whole_from_a_folder_that_cannot_be_written() {
    use std::os::unix::{
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    };
    let (desk, game) = (Desk::new(), parlour_arena::load_game(&"leduc".parse().unwrap()).unwrap());
    let line = "match --game leduc --agent random --agent random --seed 1 --out s --games";
    desk.out(&format!("{line} 10"));
    // While a reader that came in during a run stays open, later games stay in the log, as they do after a kill.
    let writer = Store::open(&desk.path().join("s"), &game, Manifest::new(&game, Seed(1))).unwrap();
    let _reader = parlour_store::Archive::open(&[desk.path().join("s")]).unwrap();
    drop(writer);
    let report = desk.json(&format!("{line} 30"));
    let allow =
        |name: &str, mode| fs::set_permissions(desk.path().join(name), fs::Permissions::from_mode(mode)).unwrap();
    assert!(finish(Command::new("cp").current_dir(desk.path()).args(["-r", "s", "frozen"])).code == Some(0));
    fs::remove_file(desk.path().join("frozen/games.sqlite-shm")).unwrap();
    [("frozen/games.sqlite", 0o444), ("frozen/games.sqlite-wal", 0o444), ("frozen", 0o555), ("", 0o755)]
        .into_iter()
        .for_each(|(name, mode)| allow(name, mode));
    // The superuser may write anywhere, and another user may not be able to reach the build.
    finish(Command::new("cp").current_dir(desk.path()).args([env!("CARGO_BIN_EXE_parlour"), "parlour"]));
    let mut command = Command::new(desk.path().join("parlour"));
    if desk.path().metadata().unwrap().uid() == 0 {
        command.uid(65534).gid(65534);
    }
    let run = finish(command.current_dir(desk.path()).args(["report", "frozen", "--format", "json"]));
    allow("frozen", 0o755);
    assert_eq!(serde_json::from_str::<Value>(&run.out).ok(), Some(report), "{}", run.err);
}
