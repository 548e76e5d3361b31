//! Manners, the adaptive opponent, table talk and response times, over HTTP and WebSocket.

use serde_json::{Value, json};

use crate::client::{Served, parlour, passes};

#[test]
fn a_socket_carries_manners_and_talk_and_the_adaptive_state_goes_round() {
    let server = Served::new(&["--game", "kuhn"]);
    let open = |adaptive: &Value| {
        let setup = json!({"game": "kuhn:talk=on", "seats": [{}, {"agent": "adaptive:tell=1"}], "adaptive": adaptive});
        passes(&server.send("POST /v1/tables", &[], setup.to_string()).ok()).remove(0)
    };
    let seat = open(&json!({"win_rate": 0.4}));
    let mut socket = server.socket(&seat, "").unwrap();
    let mut views = vec![socket.hear()];
    socket.say(json!({"turn": 0, "action": "bet: <b>a king</b>"}));
    while views.last().unwrap()["outcome"].is_null() {
        views.push(socket.hear());
    }
    let all = |field: &str| views.iter().flat_map(|view| view[field].as_array().unwrap()).collect::<Vec<_>>();
    assert_eq!(all("talk"), [&json!({"event": 1, "seat": 0, "text": "<b>a king</b>"})]);
    assert!(matches!(all("manners")[..], [manner] if manner["event"] == 2 && manner["seat"] == 1));

    let next = &views.last().unwrap()["adaptive"];
    assert!(next["games"] == 1 && next["win_rate"] == 0.4 && next["level"] != 1.0, "{next}");
    assert_eq!(&server.settled(&open(next))["adaptive"], next);

    let opponent = server.opponent(json!({"game": "kuhn", "agent": "adaptive", "seat": 0, "adaptive": next}));
    let events = json!([{"type": "dealt", "seat": 0, "card": 2}, {"type": "your_turn", "legal": [0, 1]}]);
    assert_eq!(&server.post(&opponent, "/events", json!({"events": events})).ok()["adaptive"], next);
    assert!(server.post(&opponent, "/action", Value::Null).ok()["manner"]["line"].is_string());
}

/// The `response_seconds` of each exported decision of one game, played across a restart.
fn exported_times(flags: &[&str]) -> Vec<Option<f64>> {
    let out = tempfile::tempdir().unwrap();
    let flags = [&["--game", "kuhn", "--out", out.path().to_str().unwrap()], flags].concat();
    let server = Served::new(&flags);
    assert_eq!(server.send("GET /v1/menu", &[], "").ok()["records_times"], flags.contains(&"--record-times"));
    let seats = server.table("kuhn", &["-", "-"]);
    let play = |turn, action, seconds: f64| json!({"turn": turn, "action": action, "seconds": seconds});
    server.post(&seats[0], "/actions", play(0, "pass", -1.0)).assert_refused(400, "`seconds` must be");
    for seconds in [1.5, 9.0] {
        server.post(&seats[0], "/actions", play(0, "pass", seconds)).ok();
    }
    drop(server);
    let server = Served::new(&flags);
    server.post(&seats[1], "/actions", json!({"turn": 1, "action": "bet"})).ok();
    server.post(&seats[0], "/actions", play(2, "bet", 0.25)).ok();
    drop(server);

    let store = out.path().join("games").read_dir().unwrap().next().unwrap().unwrap().path();
    let file = out.path().join("decisions.csv");
    let export = parlour().arg("export").arg(store).args(["--rows", "decisions", "--out"]).arg(&file).output().unwrap();
    assert!(export.status.success(), "{export:?}");
    let mut rows = csv::Reader::from_path(file).unwrap();
    let column = rows.headers().unwrap().iter().position(|name| name == "response_seconds");
    rows.records().map(|row| row.unwrap()[column?].parse().ok()).collect()
}

#[test]
fn response_times_are_exported_only_if_the_operator_records_them() {
    assert_eq!(exported_times(&["--record-times"]), [Some(1.5), None, Some(0.25)]);
    assert_eq!(exported_times(&[]), [None; 3]);
}
