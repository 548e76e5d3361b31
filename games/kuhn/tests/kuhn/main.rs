//! Kuhn poker's rules. Reference values are OpenSpiel 2.0.2's, for `kuhn_poker`.

#[path = "../../../testing.rs"]
pub mod testing;

use parlour_game_kuhn::{BET, Kuhn, PASS};
use parlour_sdk::engine::{Action, Grade, Label, Seed, check};
use testing::*;

#[test]
fn the_tree_has_the_known_size_and_value() {
    let (states, value) = census(&load::<Kuhn>("kuhn"));
    assert!(states == 12 && (value - 0.125).abs() < 1e-12, "{states}, {value}");
    assert_eq!(census(&load::<Kuhn>("kuhn:players=3")).0, 48);
}

#[test]
fn the_highest_card_that_has_not_folded_takes_the_pot() {
    let game = load::<Kuhn>("kuhn:players=3");
    // Drawing the lowest card each time deals the jack, the queen and the king.
    let scores = |bets: &[u32]| after(&game, [&[0; 3], bets].concat()).table().outcome().unwrap().scores().to_vec();
    assert_eq!(scores(&[PASS; 3]), [-1, -1, 2]);
    assert_eq!(scores(&[BET, PASS, PASS]), [2, -1, -1]);
    assert_eq!(scores(&[PASS, BET, PASS, BET]), [-2, 3, -1]);
    assert_eq!(scores(&[PASS, PASS, BET, BET, BET]), [-2, -2, 4]);
}

#[test]
fn a_bet_on_a_card_that_beats_less_than_half_is_a_bluff_and_a_call_doubts_it() {
    for (players, bluffs) in [(2, &[true, false, false][..]), (3, &[true, true, false, false])] {
        let game = load::<Kuhn>(&format!("kuhn:players={players}"));
        for (card, &is_bluff) in (0..).zip(bluffs) {
            let deal = [card, 0, 0].into_iter().take(players);
            let said = |bets: &[u32], action| {
                let walk = after(&game, deal.clone().chain(bets.iter().copied()));
                walk.table().speech(Action::new(action), Grade::default()).unwrap()
            };
            let claim = said(&[], BET).claim.unwrap();
            assert_eq!((claim.label(Label::Bluff), claim.hearers().count()), (Some(is_bluff), players - 1));
            assert_eq!(said(&[], PASS), Default::default());
            assert_eq!((said(&[BET], BET).claim, said(&[BET], BET).doubts), (None, Some(true)));
            assert_eq!(said(&[BET], PASS).doubts, Some(false));
        }
    }
}

#[test]
fn the_tensor_holds_the_seat_the_card_and_the_betting() {
    let game = load::<Kuhn>("kuhn");
    let tensor = fields(&game, &after(&game, [2, 0, PASS, BET]), 0, ["seat", "card", "passes", "bets"]);
    assert_eq!(tensor, [&[1.0, 0.0][..], &[0.0, 0.0, 1.0], &[1.0, 0.0, 0.0], &[0.0, 1.0, 0.0]]);
}

#[test]
fn every_variant_keeps_the_interface_and_its_secrets() {
    for spec in ["kuhn", "kuhn:players=3"] {
        check_everything(&load::<Kuhn>(spec), 200);
        check_garbage(&load::<Kuhn>(spec), 4);
        assert!(leak_is_found::<Kuhn, 0>(spec));
    }
}

/// The snapshots are named by version. If one changes, so must the game's version.
#[test]
fn playthroughs_are_as_recorded() {
    for (name, spec) in [("two", "kuhn"), ("three", "kuhn:players=3")] {
        let game = load::<Kuhn>(spec);
        let hands: Vec<_> = (1..=4).map(|seed| check::playthrough(&game, Seed(seed))).collect();
        insta::assert_snapshot!(format!("{name}_v{}", game.kind().version), hands.join("\n"));
    }
}
