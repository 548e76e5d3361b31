//! A refusal is a whole sentence, in the words of JSON and of the game.

use parlour_live::{TableSetup, from_json};
use serde_json::json;

use crate::{lobby, opponent::opponent, table};

#[test]
fn a_value_of_the_wrong_kind_is_named_by_its_path() {
    for (setup, start) in [
        (r#"{"seats": ["Ada"]}"#, r#"seats[0]: invalid type: string "Ada", expected a seat, such as {} or {"agent""#),
        ("{\"seats\": [{},\r\n {\"name\": {}}]}", "seats[1].name: invalid type: map, expected a string"),
        (r#"{"deal": 1, "seed": 1}"#, "seed: invalid type: integer `1`, expected a string"),
        ("\u{feff}{\"names\": null}", "names: invalid type: null"),
        (r#"{"game": "hat", "seats": []} {}"#, "trailing characters"),
    ] {
        let message = from_json::<TableSetup>(setup).unwrap_err().message;
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_lone_opponent_says_what_it_needs() {
    let mut opponent = opponent("liars_dice", "random", 1, 0);
    let refusal = opponent.observe(&[json!({"type": "your_turn", "legal": [{"type": "challenge"}]})], None);
    assert!(refusal.unwrap_err().message.ends_with(": each of `legal` must be an action's number or name"));
    assert!(opponent.act().unwrap_err().message.starts_with("first send `your_turn` with the `legal` actions"));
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
