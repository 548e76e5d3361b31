//! Invitations that are never used, or are used by the wrong person.

use serde_json::{Value, json};

use crate::{
    client::{Pass, Served, text},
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
