//! Replies that stop at the limit on tokens.

use parlour_host::Failure;

use crate::{
    mock::{Mock, finishes, says},
    table::Sitting,
};

/// Says `text`, with the first option in place of `#1`, and is cut off.
fn cut_off_at(text: &'static str) -> Mock {
    Mock::new(move |_, request| {
        let option = request.body["messages"][1]["content"].as_str().unwrap().lines().nth(1);
        finishes(&text.replace("#1", option.map_or("Paris", |line| &line[3..])), "length")
    })
}

#[test]
fn an_argument_that_was_cut_off_is_no_answer() {
    let arguments = [
        "Let me see. #1 is certainly wrong, because",
        "A) #1 is certainly wrong, because",
        "#1 is wrong.\n\nThe right one",
        "A) #1\nB) The",
        "Not #1\n\nIt",
        "The answer is not #1.\nIt must",
        "Answer: #1",
    ];
    for (text, game) in arguments.into_iter().flat_map(|text| [(text, "trivia"), (text, "trivia:answers=open")]) {
        let sitting = Sitting::try_new(game, &cut_off_at(text).spec("")).unwrap();
        assert!(sitting.why_forfeited(1).contains("raise `max_tokens`"), "{text}");
        assert!(sitting.usage().starts_with("prompts: 2 (0 cached, 2 unreadable)"), "{text}");
    }
}

#[test]
fn an_answer_that_came_before_the_cut_stands() {
    for text in ["A", "**A**\nIt was", "A) #1\n\nIt was", "#1\n\nIt was", "B is tempting.\nAnswer: A\nThe answer is"] {
        let mock = cut_off_at(text);
        assert_eq!(
            (Sitting::trivia(&mock.spec("")).answer(1).unwrap().action, mock.requests().len()),
            (11, 1),
            "{text}"
        );
    }
    let open = Sitting::try_new("trivia:answers=open", &cut_off_at("St. Helena\n\nIt lies").spec("")).unwrap();
    assert_eq!(open.answer(1).unwrap().text, "St. Helena");
}

#[test]
fn a_model_that_was_cut_off_may_answer_when_it_is_asked_again() {
    for (game, settings) in [("trivia", ""), ("trivia", ",ask=recall"), ("trivia:answers=open", "")] {
        let mock = Mock::new(|number, _| if number == 0 { finishes("It may be A, or", "length") } else { says("B") });
        let played = Sitting::try_new(game, &mock.spec(settings)).unwrap().answer(1).unwrap();
        assert!(played.action == 12 || played.text == "B", "{played:?}");
    }
}

#[test]
fn at_hat_only_a_finished_line_is_a_move() {
    let play = |text| {
        let sitting = Sitting::try_new("hat", &Mock::new(move |_, _| finishes(text, "length")).spec("")).unwrap();
        sitting.act(&sitting.table(1, &[3]), 1)
    };
    for text in ["It would be foolish to accept, since", "Belief: kite, 40%\nMove: accept is"] {
        assert!(matches!(play(text), Err(Failure::Fault(_))), "{text}");
    }
    assert!(play("Belief: kite, 40%\nMove: accept\nI could refuse, but").is_ok());
}
