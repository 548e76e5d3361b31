//! What a chat bot needs: a view for the whole channel, moves that chatter cannot make, and its own cards.

use parlour_engine::{Question, Seed};
use parlour_live::{ErrorKind, SeatSetup, TableSetup};
use serde_json::{Value, json};

use crate::{lobby, play_out, table};

fn setup(game: &str, seats: &[&str]) -> TableSetup {
    let seats = seats.iter().map(|&spec| if spec == "-" { SeatSetup::default() } else { SeatSetup::agent(spec) });
    TableSetup { game: game.into(), seats: seats.collect(), seed: Some(Seed(1)), ..TableSetup::default() }
}

#[test]
fn in_every_game_the_public_events_are_those_that_all_seats_have() {
    let lobby = lobby();
    for kind in lobby.host().games() {
        let seats = lobby.load(kind.name).unwrap().seats();
        for seed in 0..3 {
            let table = play_out(table(&lobby, kind.name, &vec!["-"; seats], seed));
            let heard: Vec<_> = (0..seats).map(|seat| table.view(seat, 0).unwrap().events).collect();
            let public = table.public_view(0).unwrap();
            for events in &heard {
                let mut events = events.iter();
                assert!(public.events.iter().all(|event| events.any(|own| own == event)), "{}", kind.name);
            }
            // Only trivia tells two seats the same thing in private: one answer, each time that it is read.
            let all_have = |event: &&Value| event["type"] != "revealed" && heard.iter().all(|own| own.contains(event));
            assert_eq!(heard[0].iter().filter(all_have).count(), public.events.len(), "{}", kind.name);
            assert_eq!(public.outcome, table.view(0, 0).unwrap().outcome);
        }
    }
}

#[test]
fn a_spectator_sees_the_real_cards_through_the_agents_fog() {
    let lobby = lobby();
    let with_a_person = play_out(table(&lobby, "hat:fog=1", &["-", "bayes", "liar"], 2));
    assert_eq!(with_a_person.public_view(3).unwrap().lines, with_a_person.view(0, 3).unwrap().lines);
    let alone = play_out(table(&lobby, "hat:fog=1", &["bayes", "bayes", "liar"], 2));
    assert_eq!(alone.public_view(0).unwrap().lines.last().unwrap(), "The round is over.");
    assert_eq!(lobby.restore_table(&alone.save()).unwrap().public_view(0), alone.public_view(0));
}

#[test]
fn chatter_is_no_move_at_a_strict_table() {
    let lobby = lobby();
    let games = [
        ("hat", 3, vec![("lol", "The Lollipop!"), ("no", "refuse"), ("what?", "hat?"), ("a", "Accept")]),
        ("leduc", 2, vec![("cal", "check"), ("r", "raise")]),
        ("trivia", 2, vec![("sport", "sports & recreation")]),
    ];
    for (game, seats, turns) in games {
        let open = |strict| lobby.table(TableSetup { strict, ..setup(game, &vec!["-"; seats]) }).unwrap();
        let (mut strict, mut forgiving) = (open(true), open(false));
        for (chatter, meant) in turns {
            let seat = strict.to_act().unwrap();
            strict = lobby.restore_table(&strict.save()).unwrap();
            assert_eq!(strict.act(seat, &json!(chatter), None).unwrap_err().kind, ErrorKind::IllegalAction);
            strict.act(seat, &json!(meant), None).unwrap();
            forgiving.act(seat, &json!(chatter), None).unwrap();
        }
    }
}

#[test]
fn a_table_is_dealt_in_the_frontends_own_names() {
    let lobby = lobby();
    let open = |count| {
        let names = (0..count).map(|number| format!("rune {number}")).collect();
        lobby.table(TableSetup { names, ..setup("hat:decks=1", &["-", "liar", "random"]) })
    };
    let table = lobby.restore_table(&play_out(open(55).unwrap()).save()).unwrap();
    let objects: Vec<_> = table.view(0, 0).unwrap().events.iter().filter_map(|it| it.get("object").cloned()).collect();
    assert!(objects.len() > 5 && objects.iter().all(|object| object.as_str().unwrap().starts_with("rune ")));
    assert!(table.review(0).unwrap().iter().all(|remark| remark.truth.as_ref().unwrap().starts_with("rune ")));
    assert!(open(54).err().unwrap().message.contains("54 are too few"));
}

#[test]
fn a_table_asks_the_frontends_own_questions_and_its_agents_know_them() {
    let lobby = lobby();
    let open = |game, answer: &str, count| {
        let question = |n| Question { question: format!("Own {n}?"), answer: answer.into(), ..Question::default() };
        let questions = (0..count).map(question).collect();
        lobby.table(TableSetup { questions, ..setup(game, &["scholar:ability=9", "-"]) })
    };
    for answer in ["walrus", "hippopotamus"] {
        let table = lobby.restore_table(&play_out(open("trivia", answer, 40).unwrap()).save()).unwrap();
        let view = table.public_view(0).unwrap();
        assert!(view.lines.contains(&format!("scholar answers \"{answer}\", which is right.")));
    }
    let refusal = |game, count| open(game, "walrus", count).err().unwrap().message;
    assert!(refusal("trivia", 24).contains("need at least 25"));
    assert!(refusal("trivia:bank=films.csv", 40).contains("either a bank or"));
    assert!(refusal("leduc", 40).contains("leduc has no questions"));
}
