//! Playing over HTTP and WebSocket.

use serde_json::{Value, json};

use crate::client::{Pass, Served, passes, text};

#[test]
fn every_game_and_agent_on_the_usual_menu_can_be_played_to_the_end() {
    let server = Served::new(&["--seed", "1"]);
    assert!(server.0.starts_with("127.0.0.1:"));
    for game in server.send("GET /v1/menu", &[], "").ok()["games"].as_array().unwrap() {
        let agents: Vec<_> = game["agents"].as_array().unwrap().iter().map(|agent| text(&agent["name"])).collect();
        assert!(agents.len() >= 2 && !agents.contains(&"llm".to_owned()), "{agents:?}");
        for agent in &agents {
            let mut seats = vec![agent.as_str(), "-", "random"];
            seats.truncate(game["seats"].as_u64().unwrap() as usize);
            let pass = &server.table(&text(&game["name"]), &seats)[0];
            let view = server.play_out(pass);
            // Players this poor may take a game to its cap.
            assert_ne!(view["outcome"]["ending"], "forfeited", "{agent}");
            assert_eq!(view["turn"], server.get(pass, "/review").ok().as_array().unwrap().len());
        }
    }
}

#[test]
fn a_repeated_request_does_not_act_twice() {
    let server = Served::new(&[]);
    let open = |key| passes(&server.ask_for_table("hat", &["-", "-", "-"], &[key]).ok());
    let seats = open("Idempotency-Key: 0123456789abcdef");
    assert_eq!(open("Idempotency-Key: 0123456789abcdef"), seats);
    assert_ne!(open("Idempotency-Key: another-key-altogether")[0].path, seats[0].path);

    let claim = || server.post(&seats[0], "/actions", json!({"turn": 0, "action": "bananna!"})).ok()["turn"].clone();
    let turns: Vec<_> =
        std::thread::scope(|scope| [(); 8].map(|()| scope.spawn(claim)).map(|t| t.join().unwrap())).into();
    assert_eq!(turns, vec![json!(1); 8]);
    server.post(&seats[0], "/actions", json!({"turn": 0, "action": "apple"})).assert_refused(409, "at turn 1");
}

#[test]
fn a_socket_follows_the_game_and_a_new_one_catches_up() {
    let server = Served::new(&["--seed", "2"]);
    let pass = &server.table("hat", &["-", "tracker", "tracker"])[0];
    let mut heard: Vec<Value> = Vec::new();
    let mut socket = server.socket(pass, "").unwrap();
    loop {
        let view = socket.hear();
        heard.extend(view["events"].as_array().unwrap().iter().cloned());
        if !view["outcome"].is_null() {
            break;
        }
        if view["to_act"] == 0 && view["turn"].as_u64().unwrap().is_multiple_of(2) {
            socket.say("{");
            assert_eq!(socket.hear()["error"]["kind"], "bad_request");
            socket.say(json!({"turn": view["turn"], "action": view["legal"][0]}));
        } else if view["to_act"] == 0 {
            drop(socket);
            server.move_on(pass, &view);
            socket = server.socket(pass, &format!("?since={}", heard.len())).unwrap();
        }
    }
    assert_eq!(json!(heard), server.settled(pass)["events"]);
}

#[test]
fn joining_shuts_out_whoever_sent_the_invitation() {
    let server = Served::new(&[]);
    let seats = server.table("leduc", &["-", "-"]);
    let mut watching = server.socket(&seats[1], "").unwrap();
    watching.hear();
    let bearer = format!("Authorization: Bearer {}", seats[1].token);
    let join = |key| server.send(&format!("POST {}/join", seats[1].path), &[&bearer, key], r#"{"name": "Grace"}"#);
    let joined = join("Idempotency-Key: the-key-of-the-guest").ok();
    assert_eq!(join("Idempotency-Key: the-key-of-the-guest").ok(), joined);
    join("Idempotency-Key: the-key-of-the-inviter").assert_refused(403, "already joined");
    server.get(&seats[1], "").assert_refused(401, "opens no seat");
    assert_eq!(watching.hear()["error"]["kind"], "unauthorized");
    let guest = Pass { token: text(&joined["token"]), ..seats[1].clone() };
    assert_eq!(server.get(&guest, "").ok()["seat"], 1);
    assert_eq!(server.get(&seats[0], "").ok()["players"][1]["name"], "Grace");
}

#[test]
fn an_opponent_plays_in_a_game_that_is_run_elsewhere() {
    let server = Served::new(&[]);
    let opponent = server.opponent(json!({"game": "leduc", "agent": "random", "seat": 1}));
    let events = json!([{"type": "dealt", "seat": 1, "card": 4}, {"type": "bet", "seat": 0, "bet": "raise"}]);
    server.post(&opponent, "/action", Value::Null).assert_refused(409, "must be `dealt` to seat 1");
    for _ in 0..2 {
        assert_eq!(server.post(&opponent, "/events", json!({"from": 0, "events": events})).ok()["next"], 2);
    }
    server.post(&opponent, "/events", json!({"events": [events[1]]})).assert_refused(422, "must be `bet` by seat 1");
    let action = server.post(&opponent, "/action", Value::Null).ok();
    assert!((0..10).all(|_| server.post(&opponent, "/action", Value::Null).ok() == action));
    assert_eq!(server.call("DELETE", &opponent, "", &Value::Null).status, 204);
    server.get(&opponent, "").assert_refused(404, "no such game");
}

#[test]
fn every_reference_in_the_api_document_resolves() {
    let document = Served::new(&[]).send("GET /openapi.json", &[], "");
    let references: Vec<_> =
        document.body.split(r##""$ref":"#"##).skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(references.contains(&"/components/schemas/View"));
    assert_eq!(references.into_iter().find(|reference| document.ok().pointer(reference).is_none()), None);
}

#[test]
fn the_api_document_types_the_events_and_actions_of_the_games_on_the_menu() {
    let document = Served::new(&["--game", "leduc", "--game", "kuhn"]).send("GET /openapi.json", &[], "").ok();
    let follow = |schema: &Value| document.pointer(&schema["$ref"].as_str().unwrap()[1..]).unwrap();
    let view = &document["components"]["schemas"]["View"]["properties"];
    let [events, actions] = ["events", "legal"].map(|field| follow(&view[field]["items"])["anyOf"].as_array().unwrap());
    assert_eq!((events.len(), actions.len()), (2, 2));
    assert_eq!(follow(&events[1])["oneOf"][0]["required"], json!(["type", "seat", "card"]));
    assert_eq!(follow(&follow(&actions[0])["properties"]["type"])["enum"], json!(["fold", "call", "raise"]));
}

#[test]
fn a_game_that_reaches_its_cap_is_truncated_and_not_finished() {
    let server = Served::new(&["--game", "hat:max_passes=1"]);
    assert_eq!(
        server.play_out(&server.table("hat", &["-", "tracker", "tracker"])[0])["outcome"]["ending"],
        "truncated"
    );
}
