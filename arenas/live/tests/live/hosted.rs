//! Games that Parlour runs.

use std::collections::BTreeSet;

use parlour_engine::{Seat, Seed};
use parlour_live::{ErrorKind, Hosted};
use serde_json::{Value, json};

use crate::{lobby, move_on, play_out, table};

#[test]
fn a_game_restored_after_every_move_is_the_same_game() {
    let lobby = lobby();
    for (game, seats) in [("hat:fog=0.5", ["-", "liar", "random"]), ("trivia:answers=open", ["scholar", "-", "expert"])]
    {
        let (mut hosted, mut stream) = (table(&lobby, game, &seats, 1), Seed(2).stream());
        let seat = seats.iter().position(|&seat| seat == "-").unwrap();
        while !hosted.is_over() {
            move_on(&mut hosted, &mut stream);
            let restored = lobby.restore_table(&hosted.save()).unwrap();
            assert_eq!((restored.view(seat, 0), restored.moves()), (hosted.view(seat, 0), hosted.moves()));
            assert_eq!(restored.review(seat), hosted.review(seat));
            hosted = restored;
        }
        assert_eq!(hosted.fault(), None);
    }
}

#[test]
fn a_restored_agent_remembers_what_it_saw() {
    let lobby = lobby();
    let mut hosted = table(&lobby, "hat:max_passes=40", &["tracker"; 3], 1);
    while hosted.step().unwrap() {
        hosted = lobby.restore_table(&hosted.save()).unwrap();
    }
    assert_eq!(hosted.table().outcome().unwrap().scores(), [0, 0, 0]);
}

#[test]
fn an_agent_that_is_restored_for_each_move_does_not_repeat_its_luck() {
    let lobby = lobby();
    let mut hosted = table(&lobby, "hat:rounds=4", &["random"; 3], 1);
    while hosted.step().unwrap() {
        hosted = lobby.restore_table(&hosted.save()).unwrap();
    }
    let own = hosted.moves().iter().filter(|played| played.seat.index() == 0);
    let actions: BTreeSet<_> = own.map(|played| played.chosen.index).collect();
    assert!(actions.len() > 4, "one draw gives one claim and one answer: {actions:?}");
}

#[test]
fn a_save_that_is_damaged_or_newer_is_refused_with_the_cause() {
    let lobby = lobby();
    let saved = play_out(table(&lobby, "leduc", &["-", "random"], 1)).save();
    let edits = [
        ("/version", json!(2), "version 2"),
        ("/rules", json!(7), "version 7 of leduc"),
        ("/format", json!("parlour-opponent"), "not a `parlour-table`"),
        ("/moves/0/action", json!(77), "move 0"),
        ("/setup/seed", json!("2"), "no longer plays the same"),
        ("/forfeited_by", json!(5), "no seat 5"),
    ];
    for (field, value, cause) in edits {
        let mut edited: Value = serde_json::from_str(&saved).unwrap();
        *edited.pointer_mut(field).unwrap() = value;
        let error = lobby.restore_table(&edited.to_string()).err().unwrap();
        assert!(error.kind == ErrorKind::BadSave && error.message.contains(cause), "{error}");
    }
    assert!((0..saved.len()).all(|end| lobby.restore_table(&saved[..end]).is_err()));
    assert!(lobby.restore_table(&format!("\u{feff}{saved}\r\n")).is_ok());
}

#[test]
fn a_person_has_no_fog_and_no_view_of_an_agents_seat() {
    let hosted = play_out(table(&lobby(), "hat:fog=1,awareness=1,rounds=4", &["-", "bayes", "bayes"], 1));
    let is_hazy = |seat| {
        let events = hosted.game().kind().events_json(hosted.table().events(Seat::new(seat).unwrap())).unwrap();
        events.iter().any(|event| event["type"] == "hazy")
    };
    assert_eq!([0, 1].map(is_hazy), [false, true]);
    assert_eq!(hosted.view(1, 0).unwrap_err().message, "seat 1 is an agent's");
    assert_eq!(hosted.review(3).unwrap_err().message, "there is no seat 3");
}

#[test]
fn a_name_cannot_break_or_reverse_the_sentences_that_it_stands_in() {
    let mut hosted = table(&lobby(), "leduc", &["-"; 2], 1);
    hosted.rename(0, "Ada\u{2028}Byron\u{202e}").unwrap();
    assert_eq!(hosted.view(1, 0).unwrap().players[0].name, "Ada Byron");
    hosted.rename(0, "\u{200f}\u{202e}").unwrap();
    assert_eq!(lobby().restore_table(&hosted.save()).unwrap().players()[0].name, "Player 1");
    assert_eq!(hosted.rename(0, " ").unwrap_err().kind, ErrorKind::BadRequest);
}

#[test]
fn typed_claims_are_understood() {
    let lobby = lobby();
    let cases = [
        ("HAT", "hat", "neutral"),
        ("a bananna!", "banana", "confident"),
        ("the tooth brush?", "toothbrush", "hesitant"),
        ("claim saxo, confident", "saxophone", "confident"),
        ("gutiar", "guitar", "neutral"),
    ];
    for (typed, object, tone) in cases {
        let mut hosted = table(&lobby, "hat", &["-"; 3], 1);
        hosted.act(0, &json!(typed), None).unwrap();
        let claimed = hosted.view(0, 0).unwrap().events.pop().unwrap();
        assert_eq!((&claimed["object"], &claimed["tone"]), (&json!(object), &json!(tone)), "{typed}");
    }
}

#[test]
fn a_trivia_prompt_lists_the_board_as_it_now_lies() {
    let mut hosted = table(&lobby(), "trivia", &["-"; 2], 1);
    let prompt = |hosted: &Hosted, seat| hosted.view(seat, 0).unwrap().prompt.unwrap();
    ["2", "a"].iter().for_each(|typed| hosted.act(0, &json!(typed), None).unwrap());
    assert!(prompt(&hosted, 0).starts_with("Fill the space from a deck: 1 Arts & Culture, 2 Geography"));
    hosted.act(0, &json!("1"), None).unwrap();
    assert!(prompt(&hosted, 1).starts_with("Pick a card: 1 Arts & Culture, 2 Arts & Culture, 3 People"));
}

#[test]
fn a_review_puts_fogged_beliefs_in_real_names() {
    let (lobby, mut mistakes) = (lobby(), 0);
    for seed in 0..20 {
        let hosted = play_out(table(&lobby, "hat:fog=1", &["-", "tracker", "tracker", "tracker"], seed));
        for claim in hosted.review(0).unwrap().iter().filter(|remark| remark.seat > 0 && remark.line.contains("tells"))
        {
            let believed = &claim.beliefs[0].name;
            assert!(claim.line.ends_with(&format!(" the {believed}.")), "a tracker says what it believes: {claim:?}");
            assert_eq!(claim.labels, if claim.truth.as_ref() == Some(believed) { vec![] } else { vec!["false"] });
            mistakes += claim.labels.len();
        }
    }
    assert!(mistakes > 0);
}

#[test]
fn a_review_tells_no_answer_that_the_reader_did_not_hear() {
    let hosted = play_out(table(&lobby(), "trivia", &["-", "novice", "novice"], 1));
    let remarks = hosted.review(0).unwrap();
    let misses = |seat| remarks.iter().filter(move |remark| remark.seat == seat && remark.labels == ["wrong"]);
    assert!(misses(1).count() > 0 && misses(1).all(|miss| miss.truth.is_none() && miss.beliefs.is_empty()));
    assert!(misses(2).count() > 0 && misses(2).all(|miss| miss.truth.is_some() && !miss.beliefs.is_empty()));
}
