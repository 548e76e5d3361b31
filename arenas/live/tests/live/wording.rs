//! A refusal is a whole sentence, in the words of JSON and of the game.

use parlour_live::{TableSetup, from_json};
use serde_json::{Value, json};

use crate::{lobby, opponent::opponent, table};

#[test]
fn a_value_of_the_wrong_kind_is_named_by_its_path() {
    for (setup, message) in [
        (r#"{"seats": ["Ada", "easy"]}"#, r#"`seats[0]` must be an object, not "Ada""#),
        (r#"{"seats": [{"name": "é\"[,\\"}, 7]}"#, "`seats[1]` must be an object, not 7"),
        ("{\"seats\": [{},\r\n {\"name\": {}}]}", "`seats[1].name` must be a string, not an object"),
        (r#"{"deal": 1, "seed": 1}"#, "`seed` must be a string, not 1"),
        (r#"{"deal": -1}"#, "`deal` cannot be -1"),
        (r#"{"deal": 0.5}"#, "`deal` must be a whole number, not 0.5"),
        (r#"{"strict": "`a`, expected b"}"#, r#"`strict` must be true or false, not "`a`, expected b""#),
        ("\u{feff}{\"names\": null}", "`names` must be a list, not null"),
        ("[]", "the JSON must be an object, not a list"),
    ] {
        assert_eq!(from_json::<TableSetup>(setup).unwrap_err().message, message);
    }
    assert_eq!(from_json::<Vec<Value>>("{}").unwrap_err().message, "the JSON must be a list, not an object");
}

#[test]
fn a_lone_opponent_says_what_it_needs() {
    for (game, event, cause) in [
        ("leduc", json!({"type": "dealt", "seat": 1, "card": "K"}), r#"`card` must be a whole number, not "K""#),
        ("leduc", json!({"type": "bet", "seat": 0, "bet": 2}), "`bet` must be a string, not 2"),
        ("kuhn", json!({"type": "dealt", "seat": 1, "card": "K"}), r#"`card` must be a whole number, not "K""#),
        ("kuhn", json!({"type": "game_over", "scores": [1, 0.5]}), "each of `scores` must be a whole number, not 0.5"),
        (
            "liars_dice",
            json!({"type": "your_turn", "legal": [{"type": "challenge"}]}),
            "each of `legal` must be an action's number or name",
        ),
    ] {
        let refusal = opponent(game, "random", 1, 0).observe(&[event], None).unwrap_err();
        assert_eq!(refusal.message, format!("event 0 cannot have happened: {cause}"));
    }
    assert_eq!(
        opponent("liars_dice", "random", 1, 0).act().unwrap_err().message,
        "the agent is waiting for `your_turn` with the `legal` actions, or `game_over` with the `scores`"
    );
}

#[test]
fn a_refused_move_says_what_to_do_instead() {
    let lobby = lobby();
    let refusal =
        |game, seats, seat, action| table(&lobby, game, seats, 1).act(seat, &action, None).unwrap_err().message;
    assert_eq!(refusal("leduc", &["-", "-"], 0, json!("allin")), "`allin` is not a bet; choose from: call, raise");
    assert!(refusal("leduc", &["-", "-"], 0, json!("fold")).ends_with("is not legal now; choose from: call, raise"));
    assert!(refusal("kuhn", &["-", "-"], 0, json!("allin")).contains("is not a legal move; choose from: "));
    assert_eq!(refusal("hat", &["-", "-", "-"], 0, json!("xylophone")), "`xylophone` is not an object in this deck");
    assert_eq!(refusal("leduc", &["-", "-"], 1, json!("call")), "it is seat 0's turn");
    assert_eq!(
        refusal("leduc", &["random", "-"], 1, json!("call")),
        "it is seat 0's turn, and its agent has yet to move; let the table advance first"
    );
}
