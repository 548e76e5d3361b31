//! The referees, checked against real tables.

use std::collections::BTreeSet;

use parlour_engine::{Seat, Seed, Turn};
use parlour_live::{ErrorKind, Opponent, OpponentSetup};
use serde_json::{Value, json};

use crate::{lobby, move_on, play_out, table};

pub fn opponent(game: &str, agent: &str, seat: usize, seed: u128) -> Opponent {
    let setup =
        OpponentSetup { game: game.into(), agent: agent.into(), seat, seed: Some(Seed(seed)), ..Default::default() };
    lobby().opponent(setup).unwrap()
}

#[test]
fn an_opponent_follows_every_real_game_and_acts_legally() {
    let lobby = lobby();
    let games = [
        ("hat:players=3,gifts=2,rounds=2,tones=off,decks=1", 3),
        ("hat:players=8,max_passes=9", 8),
        ("trivia:players=2,letters=10", 2),
        ("trivia:players=3,answers=open,reveal=all,max_turns=40", 3),
        ("leduc", 2),
    ];
    for (game, seats) in games {
        for seed in 0..12 {
            let (mut hosted, seat) = (table(&lobby, game, &vec!["-"; seats], seed), seed as usize % seats);
            let (mut opponent, mut stream) = (opponent(game, "random", seat, seed), Seed(seed).stream());
            loop {
                let view = hosted.view(seat, opponent.status().next).unwrap();
                let status = opponent.observe(&view.events, None).unwrap();
                assert_eq!((status.to_act, &status.outcome), (view.to_act, &view.outcome), "{game} {seed}");
                match status.to_act {
                    Some(to_act) if to_act == seat => hosted.act(seat, &opponent.act().unwrap(), None).unwrap(),
                    Some(_) => move_on(&mut hosted, &mut stream),
                    None => break,
                }
            }
            assert_eq!(lobby.restore_opponent(&opponent.save()).unwrap().status(), opponent.status());
        }
    }
}

#[test]
fn an_opponent_that_is_restored_for_each_move_does_not_repeat_its_luck() {
    let (lobby, game) = (lobby(), "hat:players=3,rounds=4");
    let (mut opponent, mut actions) = (opponent(game, "random", 0, 1), BTreeSet::new());
    for event in play_out(table(&lobby, game, &["-", "random", "random"], 1)).view(0, 0).unwrap().events {
        if opponent.observe(&[event], None).unwrap().to_act == Some(0) {
            actions.insert(lobby.restore_opponent(&opponent.save()).unwrap().act().unwrap().to_string());
        }
    }
    assert!(actions.len() > 4, "one draw gives one claim and one answer: {actions:?}");
}

#[test]
fn the_dial_gives_exactly_the_fog_of_a_table() {
    let lobby = lobby();
    for seed in 0..30 {
        let hosted = play_out(table(&lobby, "hat:rounds=2", &["-", "tracker:fog=0.8", "tracker", "tracker"], seed));
        let deal = parlour_arena::GameSeeds::new(Seed(seed)).deal(0);
        let seat = Seat::new(1).unwrap();
        let mut referee = hosted.game().interpreter(&[]).unwrap().referee(seat, Some(0.8), deal);
        let mut records = Vec::new();
        hosted.view(0, 0).unwrap().events.iter().for_each(|event| referee.admit(event, &mut records).unwrap());
        assert_eq!(records, hosted.table().events(seat));
        assert_eq!(referee.turn(), Ok(Turn::Over(*hosted.table().outcome().unwrap())));
    }
}

/// The fields of an event that the rules leave to chance or to a player.
fn is_free(event: &Value, field: &str) -> bool {
    let free: &[&str] = match event["type"].as_str().unwrap() {
        "round_began" => &["starter"],
        "dealt" | "shop" | "claimed" if event.get("object").is_some() => &["object"],
        "dealt" | "board" | "showed" => &["card"],
        "deck" => &["cards"],
        "selector" => &["letter"],
        "asked" => &["space", "choices"],
        "answered" => &["correct"],
        "refilled" => &["category"],
        _ => &[],
    };
    free.contains(&field)
}

#[test]
fn a_skipped_repeated_or_altered_event_is_refused_and_changes_nothing() {
    let lobby = lobby();
    for (game, seats) in [("hat:players=3,rounds=2", 3), ("trivia:players=2,max_turns=12", 2), ("leduc", 2)] {
        let events = play_out(table(&lobby, game, &vec!["-"; seats], 3)).view(1, 0).unwrap().events;
        let mut opponent = opponent(game, "random", 1, 0);
        for (at, event) in events.iter().enumerate() {
            let mut wrong = vec![vec![event.clone(), event.clone()], vec![json!({"type": "sneezed"})], vec![json!(7)]];
            wrong.extend(events.get(at + 1).map(|next| vec![next.clone()]));
            for (field, value) in event.as_object().unwrap().iter().filter(|(field, _)| !is_free(event, field)) {
                let mut altered = event.clone();
                altered[field] = match value {
                    Value::Number(number) => json!(number.as_u64().unwrap() ^ 1),
                    Value::Bool(flag) => json!(!flag),
                    Value::String(name) if field == "object" => json!(if name == "hat" { "yarn" } else { "hat" }),
                    _ => continue,
                };
                wrong.push(vec![altered]);
            }
            let before = opponent.save();
            for events in wrong {
                let refusal = opponent.observe(&events, None).map_err(|error| error.kind);
                assert_eq!(refusal, Err(ErrorKind::ImpossibleEvent), "{game}: {events:?} for {event}");
            }
            assert_eq!(opponent.save(), before);
            opponent.observe(std::slice::from_ref(event), Some(at)).unwrap();
        }
        assert!(opponent.observe(&events, Some(0)).unwrap().outcome.is_some());
        assert!(opponent.observe(&events[1..], Some(0)).unwrap_err().message.contains("it was sent before as"));
    }
}

#[test]
fn every_hat_agent_plays_under_fog_with_a_small_deck_of_the_frontends_own_names() {
    let lobby = lobby();
    let (kind, game) = (parlour_engine::game_kind("hat").unwrap(), "hat:players=3");
    let plays_unaided = |offer: &&parlour_host::Offer| {
        offer.plays(&kind) && !["llm", "neural", "detector", "nash"].contains(&&*offer.name)
    };
    for agent in lobby.host().offers().filter(plays_unaided).map(|offer| format!("{}:fog=0.7", offer.name)) {
        for seed in 0..5 {
            // The frontend calls each object after the card that shows it, so eleven names are enough.
            let names: Vec<_> = (0..11).map(|number| format!("\u{1f381} {number}")).collect();
            let events =
                play_out(table(&lobby, game, &["-", "tracker:fog=0.5", "tracker"], seed)).view(0, 0).unwrap().events;
            let cards: Vec<_> =
                events.iter().filter(|event| event["type"] == "dealt" || event["type"] == "shop").collect();
            let setup = OpponentSetup {
                game: game.into(),
                agent: agent.clone(),
                seat: 1,
                names: names.clone(),
                ..Default::default()
            };
            let mut opponent = lobby.opponent(OpponentSetup { seed: Some(Seed(seed)), ..setup }).unwrap();
            for mut event in events.iter().cloned() {
                if let Some(object) = event.get_mut("object") {
                    let unseen = names.len() - 1;
                    *object = json!(names[cards.iter().position(|card| card["object"] == *object).unwrap_or(unseen)]);
                }
                if opponent.observe(&[event], None).unwrap().to_act == Some(1) {
                    let action = opponent.act().unwrap_or_else(|error| panic!("{agent}: {error}"));
                    assert!(
                        action.get("object").is_none_or(|object| names.iter().any(|name| object == name)),
                        "{action}"
                    );
                    opponent = lobby.restore_opponent(&opponent.save()).unwrap();
                    assert_eq!(opponent.act().unwrap(), action);
                }
            }
        }
    }
}

#[test]
fn a_question_whose_answer_is_not_among_its_choices_is_refused() {
    let questions = json!([{"question": "Why?", "answer": "z", "choices": ["a", "b"]}]);
    let setup = json!({"game": "trivia", "agent": "expert", "seat": 0, "questions": questions});
    let refusal = lobby().opponent(serde_json::from_value(setup).unwrap()).err().unwrap();
    assert!(refusal.kind == ErrorKind::BadRequest && refusal.message.contains("Why?"), "{refusal}");
}
