//! Who may sit and watch, and whose games are stored.

use serde_json::{Value, json};

use crate::{
    client::{Pass, Served, passes, text, write_bank},
    disk::stores,
};

#[test]
fn a_friend_who_never_came_is_not_stored_and_their_link_is_dead() {
    let out = tempfile::tempdir().unwrap();
    let flags = ["--out", out.path().to_str().unwrap()];
    let server = Served::new(&flags);
    let alone = server.table("leduc", &["-", "-"]);
    let invitation = server.get(&alone[1], "/join").ok();
    assert_eq!(invitation.as_object().unwrap().keys().collect::<Vec<_>>(), ["game", "seat", "players"]);
    server.post(&alone[0], "/resign", Value::Null).ok();
    server.get(&alone[1], "").ok();
    server.get(&alone[1], "/join").assert_refused(409, "the game is over");
    server.post(&alone[1], "/join", json!({})).assert_refused(409, "the game is over");

    let together = server.table("leduc", &["-", "-"]);
    server.get(&together[1], "").ok();
    server.post(&together[0], "/resign", Value::Null).ok();
    drop(server);
    drop(Served::new(&flags));
    assert_eq!(stores(out.path()).iter().map(|&(_, games)| games).collect::<Vec<_>>(), [1]);
}

#[test]
fn a_seat_can_be_given_back_until_it_has_moved() {
    let server = Served::new(&[]);
    let seats = server.table("leduc", &["-", "-"]);
    let join = |name| {
        let token = text(&server.post(&seats[1], "/join", json!({"name": name})).ok()["token"]);
        Pass { token, ..seats[1].clone() }
    };
    let leave = |pass| server.call("DELETE", pass, "/join", &Value::Null);
    let mistaken = join("Host");
    assert_eq!(server.get(&seats[0], "").ok()["joined"], json!([1]));
    server.get(&seats[1], "/join").assert_refused(403, "already joined");
    leave(&seats[1]).assert_refused(401, "opens no seat");
    assert_eq!(leave(&mistaken).status, 204);
    server.get(&mistaken, "").assert_refused(401, "opens no seat");
    let view = server.get(&seats[0], "").ok();
    assert_eq!((&view["joined"], &view["players"][1]["name"]), (&json!([]), &json!("Player 2")));

    let friend = join("Grace");
    server.move_on(&seats[0], &view);
    server.move_on(&friend, &server.settled(&friend));
    leave(&friend).assert_refused(409, "its first move");
}

#[test]
fn a_spectator_follows_agents_alone_across_a_restart_and_can_do_nothing_else() {
    let out = tempfile::tempdir().unwrap();
    let flags = ["--out", out.path().to_str().unwrap()];
    let server = Served::new(&flags);
    let opened = server.ask_for_table("hat:fog=0.5", &["bayes", "liar", "easy"], &[]).ok();
    let spectator = Pass { path: format!("/v1/tables/{}", text(&opened["id"])), token: text(&opened["spectator"]) };
    let mut heard = Vec::new();
    loop {
        let view = server.get(&spectator, &format!("/public?since={}&wait=30", heard.len())).ok();
        heard.extend(view["lines"].as_array().unwrap().iter().cloned());
        if !view["outcome"].is_null() {
            break;
        }
    }
    for route in ["", "/review", "/join"] {
        server.get(&spectator, route).assert_refused(401, "opens no seat");
    }
    server
        .get(&Pass { token: "wrong".to_owned(), ..spectator.clone() }, "/public")
        .assert_refused(401, "opens no seat");
    drop(server);
    assert_eq!(Served::new(&flags).get(&spectator, "/public").ok()["lines"], json!(heard));
    assert_eq!(stores(out.path()), []);
}

#[test]
fn a_clients_own_questions_replace_the_operators_bank_and_are_not_stored() {
    let out = tempfile::tempdir().unwrap();
    let bank = out.path().join("bank.jsonl");
    write_bank(&bank, "walrus");
    let game = format!("trivia:bank={}", bank.display());
    let server = Served::new(&["--game", &game, "--out", out.path().to_str().unwrap()]);
    let questions = Vec::from_iter((0..40).map(|n| json!({"question": format!("Own {n}?"), "answer": "mine"})));
    let setup = json!({"game": "trivia", "seats": [{}, {"agent": "expert"}], "questions": questions, "strict": true});
    let seat = passes(&server.send("POST /v1/tables", &[], setup.to_string()).ok()).remove(0);
    server.post(&seat, "/actions", json!({"turn": 0, "action": "dekc 1"})).assert_refused(422, "not a category");
    let events = server.play_out(&seat)["events"].to_string();
    assert!(events.contains("Own ") && !events.contains("Riddle") && !events.contains("walrus"));
    assert_eq!(stores(out.path()), []);
}
