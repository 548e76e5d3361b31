//! Bad requests get a 4xx with the cause, and limits hold.

use serde_json::{Value, json};

use crate::client::{Pass, Served, eventually, parlour};

#[test]
fn a_client_can_name_no_path_program_or_budget() {
    let server = Served::new(&[]);
    let tables = [
        ("trivia:bank=questions.csv", "random", "the setting `bank` is not offered"),
        ("trivia:questions.csv", "random", "unknown setting `questions.csv`"),
        ("trivia:max_turns=100000", "random", "the setting `max_turns` is not offered"),
        ("trivia", "exec:cmd=true", "the agent `exec` is not offered"),
        ("trivia", "llm", "the agent `llm` is not offered"),
        ("trivia", "random:plugin=libmine.so", "unknown setting `plugin`"),
        ("trivia", "scholar:abilities=1:2", "the setting `abilities` is not offered"),
        ("trivia", "search:iterations=1000000", "the setting `iterations` is not offered"),
        ("trivia", "random:first=\"0,plugin=libmine.so\"", "must be one of: 0, 0.05,"),
        ("trivia", "random:first=NaN", "must be one of"),
        ("trivia:players=5", "random", "has 5 seats, not 2"),
        ("hat", "random", "from 3 to 8"),
        ("chess", "random", "unknown game `chess`; choose from: hat, trivia, leduc"),
        ("trivia", "nobody", "unknown agent `nobody`"),
        ("trivia:fgo=1", "random", "unknown setting `fgo`"),
    ];
    for (game, agent, cause) in tables {
        server.ask_for_table(game, &["-", agent], &[]).assert_refused(400, cause);
        if cause.starts_with("unknown") || cause.ends_with("not offered") {
            let setup = json!({"game": game, "agent": agent, "seat": 0}).to_string();
            server.send("POST /v1/opponents", &[], setup).assert_refused(400, cause);
        }
    }
    server.ask_for_table("leduc", &["random"; 9], &[]).assert_refused(400, "up to 8 seats");
    server.send("POST /v1/tables", &[], r#"{"game": "leduc", "seats": [], "seed": "1"}"#).assert_refused(400, "`seed`");
    server.ask_for_table("hat:fog=.50", &["-", "bayes:bluff=1,fog=0.25", "random"], &[]).ok();
}

#[test]
fn what_the_operator_fixed_stays_fixed() {
    let server = Served::new(&["--game", "hat:fog=0.5", "--agent", "decay:half_life=3,label=sleepy"]);
    server
        .ask_for_table("hat:fog=0", &["-", "sleepy", "sleepy"], &[])
        .assert_refused(400, "the setting `fog` is not offered");
    server
        .ask_for_table("hat", &["-", "sleepy:bluff=1", "sleepy"], &[])
        .assert_refused(400, "the setting `bluff` is not offered");
    server
        .ask_for_table("hat", &["-", "bayes", "sleepy"], &[])
        .assert_refused(400, "offered here; choose from: sleepy");
    server.ask_for_table("leduc", &["-", "-"], &[]).assert_refused(400, "the game `leduc` is not offered");
    let view = server.settled(&server.table("hat", &["-", "sleepy:fog=1", "sleepy"])[0]);
    assert_eq!(view["players"][2]["name"], "sleepy 2");
}

#[test]
fn nonsense_on_any_route_is_refused_with_a_cause_and_changes_nothing() {
    let server = Served::new(&["--max-body", "2000"]);
    let table = server.table("hat", &["-", "-", "-"]).remove(0);
    let opponent = server.opponent(json!({"game": "hat", "agent": "tracker", "seat": 0}));
    let before = (server.get(&table, "").body, server.get(&opponent, "").body);
    let root = Pass { path: "/v1".to_owned(), token: String::new() };
    let routes =
        [(&root, "/tables"), (&root, "/opponents"), (&table, "/actions"), (&table, "/join"), (&opponent, "/events")];
    let (deep, long) = ("[".repeat(1000), " ".repeat(2001));
    let bodies: [&[u8]; 9] = [
        b"{",
        b"null",
        b"\xff\xfe",
        deep.as_bytes(),
        long.as_bytes(),
        br#"{"name": "two\nlines"}"#,
        br#"{"turn": -1, "action": 1e999}"#,
        br#"{"turn": 0, "action": {"type": "claim", "object": 110}}"#,
        br#"{"from": 18446744073709551615, "events": [{"type": "shop", "card": 255}]}"#,
    ];
    for (pass, route) in routes {
        for body in bodies {
            let bearer = format!("Authorization: Bearer {}", pass.token);
            let reply = server.send(&format!("POST {}{route}", pass.path), &[&bearer], body);
            assert!((400..500).contains(&reply.status) && reply.json()["error"]["message"].is_string(), "{reply:?}");
            assert_eq!(reply.status == 413, body.len() > 2000);
        }
    }
    server.post(&table, "/actions", json!({"turn": 0, "action": {"type": "accept"}})).assert_refused(422, "not legal");
    server.get(&table, "/review").assert_refused(409, "only once it is over");
    server.get(&table, "?since=-1").assert_refused(400, "since");
    server.get(&table, "/socket").assert_refused(400, "upgrade");
    server.send(&format!("GET {}", table.path), &[], "").assert_refused(401, "Authorization: Bearer");
    server.send(&format!("GET {}/public", table.path), &[], "").assert_refused(401, "the table's `spectator` token");
    let numbered = json!({"game": "hat", "agent": "tracker", "seat": 1, "seed": 1});
    server
        .post(&root, "/opponents", numbered)
        .assert_refused(400, "seed: invalid type: integer `1`, expected a string");
    server.get(&Pass { token: table.token.clone(), ..opponent.clone() }, "").assert_refused(401, "opens no seat");
    server.send("GET /v1/tables/%ff", &[], "").assert_refused(404, "no such game");
    server.send("GET /nowhere", &[], "").assert_refused(404, "/openapi.json");
    server.send("PUT /v1/menu", &[], "").assert_refused(405, "/openapi.json");
    server.ask_for_table("leduc", &["-", "-"], &["Idempotency-Key: 1"]).assert_refused(400, "16 to 200");
    assert_eq!((server.get(&table, "").body, server.get(&opponent, "").body), before);
}

#[test]
fn only_listed_origins_and_this_machines_names_are_let_in() {
    let server = Served::new(&["--allow-origin", "https://Friend.example/"]);
    let menu = |header: &str| server.send("GET /v1/menu", &[header], "");
    menu("Origin: https://stranger.example").assert_refused(403, "--allow-origin");
    menu("Origin: null").assert_refused(403, "the origin `null`");
    menu("Host: stranger.example").assert_refused(403, "the host `stranger.example`");
    menu(&format!("Origin: http://{}", server.0)).ok();
    menu("Host: localhost:80").ok();
    assert!(
        menu("Origin: https://friend.example").head.contains("access-control-allow-origin: https://friend.example")
    );
    let preflight =
        |origin| server.send("OPTIONS /v1/tables", &[origin, "Access-Control-Request-Method: POST"], "").head;
    assert!(preflight("Origin: https://friend.example").contains("access-control-allow-origin"));
    assert!(!preflight("Origin: https://stranger.example").contains("access-control-allow-origin"));
    let socket = format!("GET {}/socket", server.table("leduc", &["-", "-"])[0].path);
    server.send(&socket, &["Origin: https://stranger.example"], "").assert_refused(403, "origin");
}

#[test]
fn tables_sockets_and_requests_are_limited() {
    let server = Served::new(&["--max-tables", "2"]);
    let (first, second) = (server.table("leduc", &["-", "-"]), server.table("leduc", &["-", "-"]));
    server.ask_for_table("leduc", &["-", "-"], &[]).assert_refused(429, "all 2 tables");
    server.post(&first[0], "/resign", Value::Null).ok();
    server.table("leduc", &["-", "-"]);
    server.get(&first[0], "").assert_refused(404, "no such game");

    let _open: Vec<_> = (0..4).map(|_| server.socket(&second[0], "").unwrap()).collect();
    assert_eq!(server.socket(&second[0], "").err(), Some(429));
    assert!(server.socket(&second[1], "").is_ok());

    let server = Served::new(&["--max-rate", "5"]);
    let refused = (0..1000).map(|_| server.ask_for_table("leduc", &["-", "-"], &[])).find(|reply| reply.status != 201);
    refused.unwrap().assert_refused(429, "5 requests a second");
}

#[test]
fn an_idle_table_is_dropped_with_its_file_and_a_connected_one_is_not() {
    let out = tempfile::tempdir().unwrap();
    let server = Served::new(&["--max-idle", "3", "--out", out.path().to_str().unwrap()]);
    let files_fall_to = |count| eventually(|| out.path().join("tables").read_dir().unwrap().count() == count);
    let connected = server.table("leduc", &["-", "-"]).remove(0);
    let socket = server.socket(&connected, "").unwrap();
    let idle = server.table("leduc", &["-", "-"]).remove(0);
    files_fall_to(1);
    server.get(&idle, "").assert_refused(404, "idle");
    server.get(&connected, "").ok();
    drop(socket);
    files_fall_to(0);
}

#[test]
fn the_manual_has_every_kind_of_error() {
    let document = Served::new(&[]).send("GET /openapi.json", &[], "").ok();
    let described = document["components"]["schemas"]["Cause"]["properties"]["kind"]["description"].as_str().unwrap();
    let kinds: Vec<_> = described.split('`').skip(1).step_by(2).collect();
    assert!(kinds.contains(&"too_many"), "{kinds:?}");
    let (_, table) = include_str!("../../docs/frontends.md").split_once("## Errors").unwrap();
    assert_eq!(kinds.into_iter().find(|kind| !table.contains(&format!("`{kind}`"))), None);
}

#[test]
fn a_bad_offer_stops_the_server_before_it_starts() {
    let cases: [(&[&str], &str); 4] = [
        (&["--agent", "nobody"], "unknown agent `nobody`"),
        (&["--game", "hat", "--game", "hat:fog=1"], "`hat` is offered twice"),
        (&["--game", "trivia:bank=missing.csv"], "missing.csv"),
        (&["--allow-origin", "example.org/page"], "is not an origin"),
    ];
    for (flags, cause) in cases {
        let output = parlour().args(["serve", "--port", "0"]).args(flags).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
