//! Two games that differ only in what a seat may not know send that seat the same bytes, on every route.

use parlour_arena::GameSeeds;
use parlour_engine::{Seat, Seed};
use serde_json::{Value, json};

use crate::client::{Pass, Reply, Served, text, write_bank};

/// All that each seat is sent while `moves` are made and the game is then resigned, without ids, tokens and dates.
fn transcripts(flags: &[&str], game: &str, seats: &[&str], moves: &[(usize, &str)]) -> Vec<String> {
    let server = Served::new(flags);
    let opened = server.ask_for_table(game, seats, &[]);
    let mut secrets = vec![text(&opened.ok()["id"]), text(&opened.ok()["spectator"])];
    let mut passes = crate::client::passes(&opened.ok());
    let mut sent = vec![bytes(&opened) + &bytes(&server.send("GET /v1/menu", &[], "")); passes.len()];
    for (pass, sent) in passes.iter_mut().zip(&mut sent) {
        *sent += &bytes(&server.get(pass, "/join"));
        let joined = server.post(pass, "/join", json!({}));
        secrets.extend([std::mem::replace(&mut pass.token, text(&joined.ok()["token"])), pass.token.clone()]);
        *sent += &bytes(&joined);
    }
    let mut sockets: Vec<_> = passes.iter().map(|pass| server.socket(pass, "").unwrap()).collect();
    for step in 0..=moves.len() + 1 {
        for ((pass, socket), sent) in passes.iter().zip(&mut sockets).zip(&mut sent) {
            *sent += &(socket.hear().to_string() + &probe(&server, pass, step));
        }
        match moves.get(step) {
            Some(&(seat, action)) => {
                let played = server.post(&passes[seat], "/actions", json!({"turn": step, "action": action}));
                played.ok();
                sent[seat] += &bytes(&played);
            }
            None => sent[0] += &bytes(&server.post(&passes[0], "/resign", Value::Null)),
        }
    }
    sent.into_iter().map(|sent| secrets.iter().fold(sent, |sent, secret| sent.replace(secret, "*"))).collect()
}

/// Every request that reads, and some that are refused.
fn probe(server: &Served, pass: &Pass, turn: usize) -> String {
    let replies = [
        server.get(pass, ""),
        server.get(pass, "?since=1&seat=1"),
        server.get(pass, "/review"),
        server.post(pass, "/actions", json!({"turn": turn, "action": {"type": "choose", "choice": 9}})),
        server.post(pass, "/actions", json!({"turn": 0, "action": "no such move"})),
        server.post(pass, "/join", json!({})),
        server.get(pass, "/join"),
        server.get(pass, "/public"),
    ];
    replies.iter().map(bytes).collect()
}

fn bytes(reply: &Reply) -> String {
    reply.head.lines().filter(|line| !line.starts_with("date:")).chain([reply.body.as_str()]).collect()
}

#[test]
fn these_tests_know_every_route_of_a_table() {
    let document = Served::new(&[]).send("GET /openapi.json", &[], "").ok();
    let paths = document["paths"].as_object().unwrap().keys().filter(|path| !path.starts_with("/v1/opponents"));
    let routes: Vec<_> = paths.map(|path| path.rsplit('/').next().unwrap()).collect();
    assert_eq!(routes, ["menu", "tables", "{id}", "actions", "join", "public", "resign", "review", "socket"]);
}

#[test]
fn another_seats_card_and_the_seed_are_never_sent() {
    let game = parlour_arena::load_game(&"leduc".parse().unwrap()).unwrap();
    let dealt =
        |seed, seat| game.table(GameSeeds::new(Seed(seed)).deal(0), &[]).events(Seat::new(seat).unwrap()).to_vec();
    let twin = (1..).find(|&seed| dealt(seed, 0) == dealt(0, 0) && dealt(seed, 1) != dealt(0, 1)).unwrap();
    let [one, other] = [0, twin]
        .map(|seed| transcripts(&["--seed", &seed.to_string()], "leduc", &["-", "-"], &[(0, "raise"), (1, "raise")]));
    assert_eq!(one[0], other[0]);
    assert_ne!(one[1], other[1]);
}

#[test]
fn an_answer_reaches_its_reader_alone_and_the_banks_path_nobody() {
    let folder = tempfile::tempdir().unwrap();
    let [one, other] = ["walrus", "hippopotamus"].map(|secret| {
        let bank = folder.path().join(format!("{secret}.jsonl"));
        write_bank(&bank, secret);
        let flags = ["--seed", "3", "--game", &format!("trivia:bank={}", bank.display())];
        transcripts(&flags, "trivia", &["-", "-", "-"], &[(0, "1"), (0, "no idea"), (0, "2"), (1, "3")])
    });
    let in_play = |sent: &str| sent.split_once(r#""outcome":{"#).unwrap().0.to_owned();
    assert_eq!((in_play(&one[0]), &one[2]), (in_play(&other[0]), &other[2]));
    assert!(in_play(&one[1]).contains("walrus"));
    assert!(one[0].contains(r#""truth":"walrus"#), "the review has the answer that the seat missed");
}

#[test]
fn an_agents_fog_and_settings_are_never_sent() {
    let [one, other] = ["tracker:fog=0,label=rival", "bayes:fog=1,lie=0.5,label=rival"].map(|agent| {
        let sent = transcripts(
            &["--seed", "4", "--game", "hat", "--agent", agent],
            "hat",
            &["-", "-", "rival", "-"],
            &[(0, "hat")],
        );
        // What the menu says of the agent is public.
        sent.into_iter().map(|sent| sent.split_once("max_rate").unwrap().1.to_owned()).collect::<Vec<_>>()
    });
    assert_eq!(one, other);
}

#[test]
fn a_lone_opponent_cannot_be_used_to_read_the_operators_bank() {
    let folder = tempfile::tempdir().unwrap();
    let bank = folder.path().join("bank.jsonl");
    write_bank(&bank, "walrus");
    let server = Served::new(&["--game", &format!("trivia:bank={}", bank.display()), "--agent", "scholar:ability=9"]);
    let seat = server.table("trivia", &["-", "scholar"]).remove(0);
    let asked = server.move_on(&seat, &server.settled(&seat));
    let question = text(&asked["events"].as_array().unwrap().last().unwrap()["text"]);
    let answer_with = |questions: Value| {
        let setup =
            json!({"game": "trivia:players=2", "agent": "scholar", "seat": 0, "seed": "1", "questions": questions});
        let opponent = server.opponent(setup);
        server.post(&opponent, "/events", json!({"events": asked["events"]})).ok();
        text(&server.post(&opponent, "/action", Value::Null).ok()["action"]["text"])
    };
    assert!(!answer_with(json!([])).contains("walrus"));
    assert_eq!(answer_with(json!([{"question": question, "answer": "my own answer"}])), "my own answer");

    std::fs::remove_file(&bank).unwrap();
    let refusal = server.ask_for_table("trivia:answers=open", &["-", "scholar"], &[]);
    refusal.assert_refused(400, "<bank>");
    assert!(!refusal.body.contains("bank.jsonl"));
}
