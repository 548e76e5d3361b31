//! `parlour season`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    process::Stdio,
    thread::sleep,
    time::{Duration, Instant},
};

use crate::*;

const NIGHT: &str = "season run s --games 120 --seed 1 --threads 1 --no-sandbox";

/// A season of Leduc, with a landmark and these entries of bundled agents.
fn season(entries: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.out("season init s --game leduc --agent random");
    entries.iter().for_each(|(name, agent)| hand_in(&desk, name, agent));
    desk
}

fn usual() -> Desk {
    season(&[("ada", "random:first=0.5"), ("bo", "random:first=0.9")])
}

fn hand_in(desk: &Desk, name: &str, agent: &str) {
    desk.write(&format!("s/inbox/{name}/entry.toml"), format!("label = \"random\"\nagent = \"{agent}\"\n"));
}

/// A program that runs `body` before each move.
fn hand_in_program(desk: &Desk, name: &str, body: &str) {
    let act = format!("    def act(self, turn):\n        {body}\n        return turn.legal[-1]\n");
    let folder = format!("s/inbox/{name}");
    desk.write(
        &format!("{folder}/agent.py"),
        format!("import parlour_agent, sys\nclass A(parlour_agent.Agent):\n{act}A.run()\n"),
    );
    desk.write(&format!("{folder}/parlour_agent.py"), include_str!("../../plugins/python/parlour_agent.py"));
    desk.write(&format!("{folder}/entry.toml"), "command = \"python3 agent.py\"\n");
}

fn read(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.path().join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The text of every file under `folder`.
fn all_text(folder: &Path) -> String {
    let text = |path: &Path| if path.is_dir() { all_text(path) } else { fs::read_to_string(path).unwrap() };
    folder.read_dir().unwrap().map(|entry| text(&entry.unwrap().path())).collect()
}

fn versions(board: &Value) -> BTreeMap<&str, u64> {
    agents(board).iter().map(|agent| (agent["name"].as_str().unwrap(), agent["version"].as_u64().unwrap())).collect()
}

fn stores(desk: &Desk) -> Vec<String> {
    let within = |folder: &Path| folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    let rounds = within(&desk.path().join("s/nights")).into_iter().flat_map(|night| within(&night));
    rounds.map(|round| round.strip_prefix(desk.path()).unwrap().display().to_string()).collect()
}

fn nights_played(desk: &Desk) -> usize {
    let record = fs::read(desk.path().join("s/season.json")).ok();
    record.map_or(0, |bytes| serde_json::from_slice::<Value>(&bytes).unwrap()["nights"].as_array().unwrap().len())
}

fn published(desk: &Desk) -> Value {
    serde_json::from_str::<Value>(&read(desk, "s/site/leaderboard.json")).unwrap()["agents"].take()
}

#[test]
fn a_broken_resubmission_leaves_the_last_good_version_playing_and_says_why() {
    let desk = season(&[("ada", "random:first=0.5"), ("bo", "random:first=0.9"), ("cy", "random"), ("di", "random")]);
    let first = desk.json(NIGHT);
    assert_eq!(versions(&first), [("ada", 1), ("bo", 1), ("cy", 1), ("di", 1), ("random", 1)].into());
    assert_eq!((&first["games"], &first["ranked_by"]), (&120.into(), &"score".into()));

    hand_in(&desk, "ada", "nobody");
    hand_in_program(&desk, "bo", "raise ValueError('my own bug')");
    fs::remove_dir_all(desk.path().join("s/inbox/cy")).unwrap();
    desk.write("s/inbox/cy.zip", "not a zip");
    hand_in(&desk, "di", "random:first=0.1");
    hand_in(&desk, "Random", "random");
    let second = desk.json(NIGHT);
    assert_eq!(versions(&second), [("ada", 1), ("bo", 1), ("cy", 1), ("di", 2), ("random", 1)].into());
    assert!(agents(&second).iter().all(|agent| agent["faults"] == 0), "{second}");
    for (file, words) in [
        ("ada/status.txt", "unknown agent `nobody`"),
        ("bo/status.txt", "sat out night 2: it forfeited"),
        ("bo/night-0002/summary.txt", "my own bug"),
        ("cy/status.txt", "Version 2 came for night 2, and was refused"),
        ("di/status.txt", "Version 2 took the place of version 1"),
        ("random/status.txt", "one of the organiser's agents"),
    ] {
        let text = read(&desk, &format!("s/feedback/{file}"));
        assert!(text.contains(words), "{file}: {text}");
    }

    hand_in(&desk, "ada", "random:first=0.4");
    assert_eq!(versions(&desk.json(NIGHT)), [("ada", 3), ("bo", 1), ("cy", 1), ("di", 2), ("random", 1)].into());
    assert!(read(&desk, "s/versions/002-ada/1/handed-in/entry.toml").contains("first=0.5"));
    assert!(read(&desk, "s/site/index.html").contains("Version 2 could not play."));
}

#[test]
fn the_roster_gives_labels_and_owners_and_a_renamed_team_keeps_its_history() {
    let desk = season(&[("u1", "random"), ("u2 (1)", "random"), ("u3", "random")]);
    desk.write("s/roster.csv", "\u{feff}Username;Team;Owner\r\nU1.zip;<b>Owls;north\r\nu2;Wrens;North\r\n");
    let first = desk.json(NIGHT);
    assert_eq!(Vec::from_iter(versions(&first).into_keys()), ["<b>Owls", "Wrens", "random", "u3"]);
    assert!(!read(&desk, "s/feedback/Wrens/night-0001/games.txt").contains("Owls"));
    assert!(!read(&desk, "s/site/index.html").contains("<b>Owls"));

    desk.write("s/roster.csv", "file,label\nu1,Eagles\nu2,Wrens\n");
    let second = desk.json(NIGHT);
    assert!(agents(&second).len() == 4 && agent(&second, "Eagles")["change"].is_number());
    assert!(desk.path().join("s/feedback/Eagles/night-0001").exists());

    desk.write("s/roster.csv", "file,label\nu1,../up\n");
    desk.refuses(NIGHT, "that a folder can have");
}

#[test]
fn feedback_and_the_site_hold_nothing_of_anyone_else_s() {
    let desk = season(&[]);
    for name in ["ada", "bo"] {
        hand_in_program(&desk, name, &format!("print('secret of {name}', file=sys.stderr, flush=True)"));
    }
    hand_in_program(&desk, "cy", "assert self.random.random() > 0.05, 'secret of cy'");
    let night = NIGHT.replace("--seed 1", "").replace("120", "60");
    desk.out(&night);
    let mut record: Value = serde_json::from_str(&read(&desk, "s/season.json")).unwrap();
    let pair =
        serde_json::json!({"gainer": 1, "giver": 2, "nights": 1, "games": 987654, "result": 3.0, "expected": 0.0});
    record["nights"][0]["suspicions"] = vec![pair].into();
    desk.write("s/season.json", record.to_string());
    desk.out(&night);
    desk.out("season final s --score-precision 50 --games 24 --no-sandbox");
    assert!(read(&desk, "s/collusion.txt").contains("`ada` had a mean lead of 3.000 against `bo` in 987654 games"));

    let stores = [stores(&desk), vec!["s/final".to_owned()]].concat();
    let seed = |store: &String| desk.json(&format!("report {store}"))["seed"].as_str().unwrap().to_owned();
    let seeds: BTreeSet<_> = stores.iter().map(seed).collect();
    assert_eq!(seeds.len(), stores.len(), "a seed came twice, and so did its deals");
    let [site, ada] = ["s/site", "s/feedback/ada"].map(|folder| all_text(&desk.path().join(folder)));
    assert!(ada.contains("secret of ada") && !site.contains("secret of") && !site.contains("\"steps\""));
    let others = ["secret of bo", "secret of cy", "987654", "ollusion", desk.path().to_str().unwrap()];
    for secret in seeds.iter().map(String::as_str).chain(others) {
        assert!(!ada.contains(secret) && !site.contains(secret), "{secret}");
    }

    // Each game is what its own seat was shown, and the other seat was shown something else.
    let games = read(&desk, "s/feedback/ada/final/games.txt");
    assert!(games.split_terminator("\n\n").count() > 4);
    for game in games.split_terminator("\n\n").take(6) {
        let words: Vec<_> = game.split([' ', ',', '.']).collect();
        let (id, seat) = (words[1], words[8].parse::<usize>().unwrap());
        let [own, other] = [seat, 1 - seat].map(|seat| desk.json(&format!("replay s/final {id} --seat {seat}")));
        let events = |story: &Value| -> Vec<String> {
            let events = story["steps"].as_array().unwrap().iter().flat_map(|step| step["events"].as_array().unwrap());
            events.map(|event| event.as_str().unwrap().to_owned()).collect()
        };
        let shown: Vec<_> = game.lines().filter_map(|line| line.strip_prefix("  ")).collect();
        assert!(own["seats"][seat] == "ada" && shown == events(&own) && shown != events(&other), "{game}");
    }
}

#[test]
fn a_private_bank_s_questions_are_in_nobody_s_feedback() {
    let desk = Desk::new();
    let bank: String =
        (0..60).map(|n| format!("Which riddle is number {n}?,answer {n},other {n},third {n},last {n}\n")).collect();
    desk.write("bank.csv", format!("question,answer,wrong1,wrong2,wrong3\n{bank}"));
    desk.out("season init s --game trivia:players=2,max_turns=4,bank=bank.csv --agent random");
    hand_in(&desk, "ada", "random");
    desk.out("season run s --games 8 --no-sandbox");
    let text = all_text(&desk.path().join("s/feedback")) + &all_text(&desk.path().join("s/site"));
    assert!(text.contains("played 8 games") && !text.contains("riddle") && !text.contains("bank.csv"), "{text}");
}

#[test]
fn a_run_that_is_killed_again_and_again_comes_to_the_same_end() {
    let (desk, start) = (usual(), Instant::now());
    let (whole, mut life, mut kills) = (usual().json(NIGHT), Duration::ZERO, 0);
    let step = start.elapsed() / 40;
    while nights_played(&desk) == 0 {
        let mut run = desk.command(NIGHT).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        life += step;
        sleep(life);
        run.kill().unwrap();
        kills += usize::from(!run.wait().unwrap().success());
        let page = fs::read_to_string(desk.path().join("s/site/index.html")).ok();
        assert!(page.is_none_or(|page| page.trim_end().ends_with("</html>")));
    }
    assert!(kills > 0);
    assert_eq!(published(&desk), whole["agents"]);
}

#[test]
#[cfg(unix)]
fn a_full_disk_keeps_the_old_site_and_the_night_is_finished_later() {
    let (desk, roomy) = (usual(), usual());
    let (_, _, page) = (roomy.out(NIGHT), desk.out(NIGHT), read(&desk, "s/site/index.html"));
    for desk in [&desk, &roomy] {
        hand_in(desk, "ada", "random:first=0.2");
    }
    // Each limit, in blocks of 512 bytes, stops another write: an entry's copy, the record, and a store.
    for blocks in [0, 1, 16, 100] {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {NIGHT}");
        let run =
            finish(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_parlour")]).current_dir(desk.path()));
        assert!(run.code == Some(1) && read(&desk, "s/site/index.html") == page, "{blocks}: {}", run.err);
    }
    assert_eq!(desk.json(NIGHT)["agents"], roomy.json(NIGHT)["agents"]);
}

#[test]
fn watching_plays_a_night_for_a_new_entry() {
    let desk = usual();
    let mut watch =
        desk.command(&format!("{NIGHT} --watch")).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let reaches = |nights: usize| {
        let start = Instant::now();
        while nights_played(&desk) < nights && start.elapsed() < Duration::from_secs(120) {
            sleep(Duration::from_millis(50));
        }
        nights_played(&desk) == nights
    };
    let has_played = reaches(1) && {
        hand_in(&desk, "cy", "random");
        reaches(2)
    };
    watch.kill().and_then(|()| watch.wait()).unwrap();
    assert!(has_played && published(&desk).as_array().unwrap().len() == 4);
}

#[test]
fn the_final_freezes_entries_and_reaches_its_precision() {
    let (desk, line) = (usual(), "season final s --precision 60 --seed 1 --no-sandbox");
    desk.refuses(line, "a final is among the entrants of a finished night");
    desk.out(NIGHT);
    hand_in(&desk, "late", "random");
    let report = desk.json(line);
    let is_tight = |agent: &Value| number(&agent["rating_high"]) - number(&agent["rating_low"]) <= 120.0;
    assert!(agents(&report).len() == 3 && agents(&report).iter().all(is_tight) && report["seed"].is_null());
    assert_eq!(desk.json(line), report);
    assert!(read(&desk, "s/site/index.html").contains("final.html"));
    desk.refuses(NIGHT, "entries are frozen");
}

#[test]
fn a_second_run_and_bad_input_are_refused_and_change_nothing() {
    let desk = usual();
    desk.out(NIGHT);
    let (record, settings) = (read(&desk, "s/season.json"), read(&desk, "s/season.toml"));
    let held = File::open(desk.path().join("s/run.lock")).unwrap();
    held.lock().unwrap();
    desk.refuses(NIGHT, "another run is at work");
    held.unlock().unwrap();
    desk.refuses("season init s --game kuhn", "holds a season already");
    desk.refuses("season init t --game whist", "unknown game");
    desk.refuses("season run t", "`parlour season init`");
    desk.refuses("season run s --games 0", "a night has from 1");
    for (file, text, cause) in [
        ("s/season.toml", settings.replace("leduc", "kuhn"), "cannot go on as one of `kuhn`"),
        ("s/season.toml", format!("gmaes = 3\n{settings}"), "line 1: unknown field `gmaes`"),
        ("s/season.json", record.replacen("\"version\":1", "\"version\":2", 1), "is version 2"),
        ("s/season.json", record.replace("\"entrant\":1", "\"entrant\":9"), "is damaged"),
        ("s/season.json", record[..100].to_owned(), "is damaged"),
    ] {
        let old = read(&desk, file);
        desk.write(file, &text);
        desk.refuses(NIGHT, cause);
        assert_eq!(read(&desk, file), text);
        desk.write(file, old);
    }
    assert_eq!(read(&desk, "s/season.json"), record);
}

#[test]
fn a_season_with_nobody_to_play_still_has_a_site_and_feedback() {
    let desk = Desk::new();
    desk.out("season init s --game hat");
    assert!(agents(&desk.json("season run s")).is_empty());
    hand_in(&desk, "ada", "tracker");
    assert_eq!(desk.json("season run s --no-sandbox")["absent"][0]["name"], "ada");
    assert!(read(&desk, "s/feedback/ada/status.txt").contains("no games yet"));
    hand_in(&desk, "bo", "random");
    let board = desk.json("season run s --games 40 --no-sandbox");
    assert!(board["agents"][0]["name"] == "ada" && number(&board["agents"][0]["rating_low"]) > 1500.0, "{board}");
}

#[test]
fn a_plugin_of_games_stays_trusted_as_such() {
    use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
    let (desk, deps) = (Desk::new(), Path::new(env!("CARGO_BIN_EXE_parlour")).with_file_name("deps"));
    let library = deps.join(format!("{DLL_PREFIX}parlour_games{DLL_SUFFIX}"));
    assert_eq!(finish(desk.command("season init s --game kuhn --game-plugin").arg(&library)).code, Some(0));
    let written = format!("\nplugins = []\ngame_plugins = {}\n", serde_json::json!([library]));
    assert!(read(&desk, "s/season.toml").contains(&written));
}

/// What a night says on standard error.
#[track_caller]
fn notes(desk: &Desk) -> String {
    let run = desk.run(NIGHT);
    assert_eq!(run.code, Some(0), "{}", run.err);
    run.err
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "no {phrase:?} in {text}"));
}

#[test]
fn every_file_that_is_passed_over_is_named_and_new_dates_bring_back_no_old_version() {
    let desk = usual();
    let postdate = |name: &str, hours: u64| {
        let file = File::options().write(true).open(desk.path().join(format!("s/inbox/{name}/entry.toml"))).unwrap();
        file.set_modified(std::time::SystemTime::now() + Duration::from_secs(3600 * hours)).unwrap();
    };
    desk.write("s/inbox/ben.tar.gz", "");
    desk.write("s/inbox/.DS_Store", "");
    let first = notes(&desk);
    assert!(first.contains("`ben.tar.gz` is passed over: it is not a zip") && !first.contains("DS_Store"), "{first}");

    hand_in(&desk, "ada (1)", "random:first=0.2");
    postdate("ada (1)", 1);
    assert_says(&notes(&desk), &["`ada` is passed over: it is not the newest, and `ada (1)` is taken for `ada`"]);
    postdate("ada", 2);
    assert_says(&notes(&desk), &["`ada` is passed over: it was version 1, and `ada (1)` is taken"]);
    assert_eq!(agent(&desk.json(NIGHT), "ada")["version"], 2);

    fs::remove_dir_all(desk.path().join("s/inbox/ada (1)")).unwrap();
    assert_eq!(agent(&desk.json(NIGHT), "ada")["version"], 3);
}

#[test]
fn the_roster_is_checked_against_the_inbox_and_advises_no_flag_that_a_season_lacks() {
    let desk = usual();
    desk.write("s/roster.csv", b"file,label\nada,Zo\xeb\ncy,Crows\n");
    let said = notes(&desk);
    assert_says(&said, &["not in the roster: `bo`\n", "with nothing handed in: `Crows`\n", "save it as UTF-8"]);
    desk.write("s/roster.csv", "who,what\nada,Owls\n");
    let refusal = desk.run(NIGHT).err;
    assert_says(&refusal, &["its first line must name the columns, as `file,label,owner` does"]);
    assert!(!refusal.contains("--columns") && !said.contains("--encoding"));
}

#[test]
fn a_lone_python_file_plays_and_its_author_is_told_each_cause_once() {
    let desk = season(&[]);
    let program = |action: &str| {
        format!("import parlour_agent\nclass A(parlour_agent.Agent):\n    def act(self, turn): return {action}\n")
    };
    desk.write("s/inbox/u1.py", program("turn.legal[0]") + "A.run()\n");
    desk.write("s/inbox/idle.py", program("0"));
    desk.write("s/inbox/wild.py", program("77") + "A.run()\n");
    desk.write("s/roster.csv", "file,label\nu1.py,Owls\n");
    assert_eq!(versions(&desk.json(&NIGHT.replace("120", "60"))), [("Owls", 1), ("random", 1)].into());
    assert_says(&read(&desk, "s/feedback/idle/status.txt"), &["before answering", "`Mine.run()`"]);
    assert_says(&read(&desk, "s/feedback/wild/status.txt"), &["action 77 is not legal now; it could choose "]);
    let summary = read(&desk, "s/feedback/wild/night-0001/summary.txt");
    assert_says(&summary, &[" in nights/0001/round-1: ", "more like it"]);
    assert_eq!(summary.matches("action 77").count(), 1, "{summary}");
}

#[test]
fn a_final_of_so_many_games_puts_its_ranks_in_the_statuses() {
    let desk = usual();
    desk.out(NIGHT);
    let nightly = read(&desk, "s/feedback/ada/status.txt");
    desk.refuses("season final s", "--score-precision");
    for games in [24, 48] {
        let report = desk.json(&format!("season final s --games {games} --no-sandbox"));
        let expected = format!("In the final, ada is ranked {} of 3.\n\n{nightly}", agent(&report, "ada")["rank"]);
        assert_eq!(read(&desk, "s/feedback/ada/status.txt"), expected);
    }
}

#[test]
fn replay_finds_an_id_among_a_season_s_stores() {
    let desk = season(&[("ada", "random")]);
    desk.out("season run s --games 2 --no-sandbox");
    desk.out("season run s --games 40 --no-sandbox");
    let mut holders = BTreeMap::<String, Vec<String>>::new();
    for store in stores(&desk) {
        for game in parlour_store::Archive::open(&[desk.path().join(&store)]).unwrap().games() {
            holders.entry(game.unwrap().id.to_string()).or_default().push(store.clone());
        }
    }
    let (id, only) = holders.iter().find(|(_, stores)| stores.len() == 1).unwrap();
    assert_eq!(desk.out(&format!("replay s {id}")), desk.out(&format!("replay {} {id}", only[0])));
    desk.refuses("replay s 0-", "several stores have a game `0-`; name one:");
    desk.refuses("replay s 999-", "no store under `s` has a game");
    desk.refuses("replay s 0", "give the game's id");
}
