//! What `--out` holds is bounded, and a disk that is full or slow loses nothing and holds up only its own game.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use crate::client::{Pass, Served, parlour, passes};

fn file_of(out: &Path, pass: &Pass) -> PathBuf {
    out.join(format!("{}.json", pass.path.trim_start_matches("/v1/")))
}

/// Runs `work` while each write of `file` finds no space.
#[cfg(target_os = "linux")]
fn on_a_full_disk(file: &Path, work: impl FnOnce()) {
    let aside = file.with_extension("aside");
    fs::rename(file, &aside).unwrap();
    std::os::unix::fs::symlink("/dev/full", file).unwrap();
    work();
    fs::rename(aside, file).unwrap();
}

/// Each store's entrants, with how many games the store holds.
pub fn stores(out: &Path) -> Vec<(Vec<String>, u64)> {
    let read = |store: fs::DirEntry| {
        let output = parlour().arg("report").arg(store.path()).args(["--format", "json"]).output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        let names = report["agents"].as_array().unwrap().iter().map(|agent| crate::client::text(&agent["name"]));
        let mut names: Vec<_> = names.collect();
        names.sort();
        (names, report["games"].as_u64().unwrap())
    };
    out.join("games").read_dir().into_iter().flatten().flatten().map(read).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn what_cannot_be_saved_is_refused_and_undone() {
    let out = tempfile::tempdir().unwrap();
    let flags = ["--out", out.path().to_str().unwrap()];
    let server = Served::new(&flags);
    let seats = server.table("leduc", &["-", "-"]);
    let before = server.settled(&seats[0]);
    on_a_full_disk(&file_of(out.path(), &seats[0]), || {
        let raise = json!({"turn": 0, "action": "raise"});
        for (route, body) in [("/actions", raise), ("/resign", Value::Null), ("/join", json!({"name": "Ada"}))] {
            server.post(&seats[0], route, body).assert_refused(507, "could not save");
            assert_eq!(server.settled(&seats[0]), before);
        }
    });
    let after = server.move_on(&seats[0], &before);
    assert_eq!(after["events"][1]["bet"], "call");

    let opponent = server.opponent(json!({"game": "leduc", "agent": "random", "seat": 0}));
    let deal = |card| json!({"events": [{"type": "dealt", "seat": 0, "card": card}]});
    on_a_full_disk(&file_of(out.path(), &opponent), || {
        assert_eq!(server.post(&opponent, "/events", deal(0)).json()["error"]["kind"], "not_saved");
    });
    assert_eq!(server.post(&opponent, "/events", deal(1)).ok()["next"], 1);
    drop(server);
    assert_eq!(Served::new(&flags).settled(&seats[0]), after);
}

#[test]
#[cfg(target_os = "linux")]
fn a_repeated_opening_on_a_full_disk_leaves_the_game_open_and_not_stalled() {
    let out = tempfile::tempdir().unwrap();
    let server = Served::new(&["--out", out.path().to_str().unwrap()]);
    let open = || server.ask_for_table("leduc", &["-", "random"], &["Idempotency-Key: 0123456789abcdef"]);
    let seat = passes(&open().ok()).remove(0);
    // That somebody has come is saved with the next change.
    server.settled(&seat);
    on_a_full_disk(&file_of(out.path(), &seat), || open().assert_refused(507, "could not save"));
    assert_eq!(server.post(&seat, "/actions", json!({"turn": 0, "action": "raise"})).ok()["stalled"], false);
}

#[test]
fn a_game_that_cannot_be_saved_is_not_opened_and_takes_no_place() {
    let out = tempfile::tempdir().unwrap();
    let server = Served::new(&["--max-tables", "1", "--out", out.path().to_str().unwrap()]);
    let shelf = out.path().join("tables");
    fs::remove_dir(&shelf).and_then(|()| fs::write(&shelf, "not a folder")).unwrap();
    server.ask_for_table("leduc", &["random", "-"], &[]).assert_refused(507, "could not save");
    fs::remove_file(&shelf).unwrap();
    server.table("leduc", &["random", "-"]);
}

#[test]
#[cfg(unix)]
fn saves_that_wait_on_the_disk_hold_up_only_their_own_tables() {
    let out = tempfile::tempdir().unwrap();
    let server = Served::new(&["--out", out.path().to_str().unwrap()]);
    let threads = std::thread::available_parallelism().unwrap().get();
    let held: Vec<_> = (0..2 * threads).map(|_| server.table("leduc", &["-", "-"]).remove(0)).collect();
    let mut sockets = Vec::new();
    for pass in &held {
        // A write to a pipe waits until somebody reads it.
        let file = file_of(out.path(), pass);
        fs::remove_file(&file).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(file).status().unwrap().success());
        let mut socket = server.socket(pass, "").unwrap();
        socket.hear();
        socket.say(json!({"turn": 0, "action": "raise"}));
        sockets.push(socket);
    }
    assert_eq!(server.play_out(&server.table("leduc", &["random", "-"])[0])["outcome"]["ending"], "finished");
    for (pass, socket) in held.iter().zip(&mut sockets) {
        assert_eq!(server.get(pass, "").ok()["turn"], 0, "a move is not shown before it is saved");
        fs::read(file_of(out.path(), pass)).unwrap();
        assert_eq!(socket.hear()["turn"], 1);
    }
}

#[test]
fn clients_cannot_make_stores_or_entrants_without_bound() {
    let out = tempfile::tempdir().unwrap();
    let server = Served::new(&["--max-stores", "2", "--max-entrants", "3", "--out", out.path().to_str().unwrap()]);
    let resign = |game: &str, name: &str, agent: &str| {
        let setup = json!({"game": game, "seats": [{"name": name}, {"agent": agent}, {"agent": agent}]});
        let seat = passes(&server.send("POST /v1/tables", &[], setup.to_string()).ok()).remove(0);
        server.post(&seat, "/resign", Value::Null).ok();
    };
    for fog in ["0.1", "0.2", "0.3", "0.4", "0.1"] {
        resign(&format!("hat:fog={fog}"), "Ada", "random");
    }
    for name in ["Ada", "Bo", "Cy", "Di", "Ada"] {
        resign("hat", name, "random");
    }
    resign("hat", "Ada", "random:fog=0.5");
    resign("hat", "Ada", "tracker");
    drop(server);
    let mut stores = stores(out.path());
    stores.sort_by_key(|&(_, games)| games);
    assert_eq!(stores.iter().map(|&(_, games)| games).collect::<Vec<_>>(), [1, 2, 6]);
    assert_eq!(stores[2].0, ["other people", "person:Ada", "person:Bo", "random", "tracker"]);
}
