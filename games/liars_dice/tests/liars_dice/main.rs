//! The rules of Liar's Dice. Reference values are OpenSpiel 2.0.2's, for `liars_dice`.

#[path = "../../../testing.rs"]
pub mod testing;

use parlour_game_liars_dice::{Bid, CHALLENGE, Face, LiarsDice};
use parlour_sdk::engine::{Action, AnyGame, Grade, Label, Seat, Seed, Walk, check};
use testing::*;

fn bid(quantity: u8, pips: u8) -> u32 {
    Bid { quantity, face: Face::new(pips).unwrap() }.action()
}

/// The game after rounds of dice, by their pips, and of actions.
fn played(game: &AnyGame, rounds: &[(&[u32], &[u32])]) -> Walk {
    after(game, rounds.iter().flat_map(|(dice, actions)| dice.iter().map(|pips| pips - 1).chain(actions.to_vec())))
}

fn scores(walk: &Walk) -> &[i32] {
    walk.table().outcome().unwrap().scores()
}

#[test]
fn the_tree_has_the_known_size_and_value() {
    for (spec, known_states, known_value) in
        [("liars_dice:sides=4", 1024, -0.015625), ("liars_dice", 24_576, -0.032407)]
    {
        let (states, value) = census(&load::<LiarsDice>(spec));
        assert!(states == known_states && (value - known_value).abs() < 1e-6, "{spec}: {states}, {value}");
    }
}

#[test]
fn a_raise_is_more_dice_or_a_higher_face_and_the_highest_bid_can_only_be_challenged() {
    let game = load::<LiarsDice>("liars_dice:sides=3");
    let legal = |bids: &[u32]| {
        let legal = *played(&game, &[(&[1, 1], bids)]).table().legal();
        legal.iter().map(|action| game.kind().action_name(action).unwrap()).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(legal(&[]), "1 one, 1 two, 1 three, 2 ones, 2 twos, 2 threes");
    assert_eq!(legal(&[bid(1, 2)]), "challenge, 1 three, 2 ones, 2 twos, 2 threes");
    assert_eq!(legal(&[bid(2, 3)]), "challenge");
}

#[test]
fn the_highest_face_is_wild_and_only_the_bidder_and_the_challenger_score() {
    let game = load::<LiarsDice>("liars_dice:players=3");
    let challenged = |last| played(&game, &[(&[2, 6, 5], &[bid(1, 1), last, CHALLENGE])]);
    assert_eq!(scores(&challenged(bid(2, 2))), [0, 1, -1]);
    assert_eq!(scores(&challenged(bid(3, 2))), [0, -1, 1]);
    assert_eq!(scores(&challenged(bid(2, 6))), [0, -1, 1]);
}

#[test]
fn played_out_the_loser_gives_up_a_die_and_starts_unless_it_is_out() {
    let game = load::<LiarsDice>("liars_dice:players=3,dice=2,play=out");
    let (wrong, right) = ([bid(1, 2), CHALLENGE], [bid(1, 1), CHALLENGE]);
    let rounds: [(&[u32], &[u32]); 5] =
        [(&[1; 6], &right), (&[1; 5], &wrong), (&[1; 4], &right), (&[1; 3], &right), (&[1; 2], &wrong)];
    let starter = |round: usize| {
        let walk = played(&game, &[&rounds[..round], &[(rounds[round].0, &[])]].concat());
        (walk.table().to_act().unwrap().index(), walk.table().legal().count())
    };
    assert_eq!([0, 1, 2, 3, 4].map(starter), [(0, 36), (1, 30), (2, 24), (0, 18), (2, 12)]);
    assert_eq!(scores(&played(&game, &rounds)), [2, 0, 1]);
}

#[test]
fn a_bid_is_false_by_all_the_dice_and_a_bluff_by_the_bidders() {
    let walk = played(&load::<LiarsDice>("liars_dice:players=3"), &[(&[3, 2, 6], &[bid(1, 1)])]);
    let said = |action| walk.table().speech(Action::new(action), Grade::default()).unwrap();
    let labels = |action| [Label::False, Label::Bluff].map(|label| said(action).claim.unwrap().label(label).unwrap());
    assert_eq!(labels(bid(2, 2)), [false, false]);
    assert_eq!(labels(bid(3, 2)), [true, false]);
    assert_eq!(labels(bid(2, 3)), [false, true]);
    assert_eq!(labels(bid(2, 4)), [true, true]);
    assert_eq!(said(bid(2, 2)).claim.unwrap().hearers().map(Seat::index).collect::<Vec<_>>(), [2]);
    assert_eq!(
        (said(bid(2, 2)).doubts, said(CHALLENGE).doubts, said(CHALLENGE).claim),
        (Some(false), Some(true), None)
    );
}

#[test]
fn the_tensor_holds_the_dice_the_bids_and_their_odds() {
    let game = load::<LiarsDice>("liars_dice:sides=4");
    let walk = played(&game, &[(&[2, 3], &[bid(1, 1), bid(2, 2)])]);
    let [dice, bids, odds, raises] = fields(&game, &walk, 0, ["dice", "bids", "bid_odds", "raise_odds"]);
    assert_eq!((dice, odds), (vec![0.0, 1.0, 0.0, 0.0], vec![0.5]));
    assert_eq!((bids, raises), (vec![-1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0], vec![0.0; 4]));
}

#[test]
fn every_variant_keeps_the_interface_and_its_secrets() {
    for (players, dice, sides) in [(2, 1, 6), (2, 2, 2), (3, 2, 4), (6, 5, 6), (6, 1, 3)] {
        for play in ["once", "out"] {
            let spec = format!("liars_dice:players={players},dice={dice},sides={sides},play={play}");
            check_everything(&load::<LiarsDice>(&spec), 20);
            assert!(leak_is_found::<LiarsDice, 0>(&spec));
        }
    }
    check_garbage(&load::<LiarsDice>("liars_dice:players=6,dice=5"), 8);
}

/// The snapshots are named by version. If one changes, so must the game's version.
#[test]
fn playthroughs_are_as_recorded() {
    for (name, spec) in [("once", "liars_dice"), ("out", "liars_dice:players=3,dice=2,sides=4,play=out")] {
        let game = load::<LiarsDice>(spec);
        insta::assert_snapshot!(format!("{name}_v{}", game.kind().version), check::playthrough(&game, Seed(1)));
    }
}
