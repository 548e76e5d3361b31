//! Games that have no prompt of their own.

use parlour_host::Failure;
use parlour_sdk::Seat;

use crate::{mock::Mock, table::Sitting};

const CALL: u32 = 1;
const RAISE: u32 = 2;

#[test]
fn it_is_told_the_rules_its_own_events_and_its_legal_actions() {
    let mock = Mock::saying("I have a fair hand.\nMove: Raise");
    let sitting = Sitting::try_new("leduc", &mock.spec("")).unwrap();
    let (table, kind) = (sitting.table(1, &[]), sitting.game.kind());
    let played = sitting.act(&table, 1).unwrap();
    assert_eq!((played.action, played.note.policy.get(RAISE)), (RAISE, 1.0));

    let request = mock.requests().pop().unwrap();
    assert!(request.body["messages"][0]["content"].as_str().unwrap().contains(kind.rules));
    let dealt = |seat| kind.events_text(table.events(Seat::new(seat).unwrap())).unwrap().remove(0);
    let prompt = request.last_message();
    assert!(prompt.contains(&dealt(0)) && !prompt.contains(&dealt(1)), "{prompt}");
    assert!(prompt.contains("Your actions are:\ncall\nraise\n\n"), "{prompt}");
}

#[test]
fn an_action_that_is_not_legal_gets_a_reminder_and_then_forfeits() {
    let mock = Mock::saying("Move: fold");
    let sitting = Sitting::try_new("leduc", &mock.spec("")).unwrap();
    assert!(matches!(sitting.act(&sitting.table(1, &[]), 1), Err(Failure::Fault(_))));
    assert!(mock.requests()[1].last_message().starts_with("Your actions are"));
}

#[test]
fn a_long_history_keeps_the_deal_and_the_latest_events() {
    let mock = Mock::saying("call");
    let sitting = Sitting::try_new("leduc", &mock.spec(",history=4")).unwrap();
    let table = sitting.table(1, &[CALL, RAISE, RAISE, CALL, RAISE]);
    sitting.act(&table, 1).unwrap();
    let events = sitting.game.kind().events_text(table.events(table.to_act().unwrap())).unwrap();
    let shown = format!("{}\n(3 events are left out)\n{}\n", events[0], events[4..].join("\n"));
    assert!(mock.requests()[0].last_message().contains(&shown), "{}", mock.requests()[0].last_message());
}
