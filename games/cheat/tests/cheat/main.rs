//! The rules of Cheat.

#[path = "../../../testing.rs"]
pub mod testing;

use parlour_game_cheat::{
    Cheat,
    Move::{self, Done, Doubt, LetGo},
    Rank,
};
use parlour_sdk::engine::{Action, AnyGame, Ending, Grade, Label, Seat, Seed, Walk, check};
use testing::*;

const ACE: Move = lay(0);
const TWO: Move = lay(1);
const THREE: Move = lay(2);

const fn lay(rank: usize) -> Move {
    Move::Lay(Rank::new(rank).unwrap())
}

fn small(settings: &str) -> AnyGame {
    load::<Cheat>(&format!("cheat:players=3,ranks=3{settings}"))
}

/// Each seat is dealt one card of each rank, and one more: an ace for seat 0, a two for seat 1, a three for seat 2.
fn played(game: &AnyGame, moves: &[Move]) -> Walk {
    after(game, [0; 12].into_iter().chain(moves.iter().map(|action| action.index())))
}

fn told(game: &AnyGame, walk: &Walk, seat: usize) -> String {
    game.kind().events_text(walk.table().events(Seat::new(seat).unwrap())).unwrap().join("; ")
}

#[test]
fn a_play_is_one_to_four_of_the_players_own_cards() {
    let legal = |moves: &[Move]| {
        let legal = *played(&small(""), moves).table().legal();
        legal.iter().filter_map(Move::from_index).collect::<Vec<_>>()
    };
    assert_eq!(legal(&[]), [ACE, TWO, THREE]);
    assert_eq!(legal(&[TWO]), [Done, ACE, THREE]);
    assert_eq!(legal(&[TWO, Done]), [LetGo, Doubt]);
    assert_eq!(legal(&[ACE, ACE, Done, Doubt, ACE, ACE, TWO, TWO]), [Done]);
}

#[test]
fn the_pile_goes_to_a_liar_or_a_wrong_doubter_who_alone_sees_it() {
    let game = small("");
    let lie = played(&game, &[THREE, Done, LetGo, LetGo, TWO, ACE, Done, Doubt]);
    let shown = "seat 2 doubts it; seat 1 had laid an ace and a two; seat 1 takes the pile of 3 cards";
    assert!(told(&game, &lie, 0).ends_with(&format!("{shown}; threes are due from seat 2")));
    assert!(told(&game, &lie, 1).contains(&format!("{shown}; seat 1 picks up an ace, a two and a three")));
    let truth = played(&game, &[ACE, Done, LetGo, Doubt]);
    assert!(told(&game, &truth, 0).ends_with("seat 2 takes the pile of 1 card; twos are due from seat 1"));
}

#[test]
fn a_player_wins_once_a_last_claim_stands_and_the_rest_are_placed_by_fewest_cards() {
    let (game, all) = (small(""), [ACE, ACE, TWO, THREE, Done]);
    let outcome = |game, moves: &[&[Move]]| played(game, &moves.concat()).table().outcome().copied();
    assert_eq!((outcome(&game, &[&all, &[LetGo]]), outcome(&game, &[&all, &[Doubt]])), (None, None));
    assert_eq!(outcome(&game, &[&all, &[LetGo, LetGo]]).unwrap().scores(), [0, -4, -4]);
    let round = [TWO, THREE, Done, LetGo, LetGo, TWO, Done, LetGo, LetGo, THREE, Done, LetGo, LetGo];
    let doubted = outcome(&game, &[&round, &[ACE, ACE, Done, Doubt]]).unwrap();
    assert_eq!((doubted.ending, doubted.scores()), (Ending::Finished, &[0, -9, -3][..]));
    let capped = small(",max_plays=3");
    let capped = outcome(&capped, &[&round]).unwrap();
    assert_eq!((capped.ending, capped.scores()), (Ending::Truncated, &[-2, -3, -3][..]));
}

#[test]
fn a_lie_is_a_bluff_only_if_the_player_held_a_due_card() {
    let said = |moves: &[Move], action: Move| {
        played(&small(""), moves).table().speech(Action::new(action.index()), Grade::default()).unwrap()
    };
    let labels = |moves: &[Move]| {
        [Label::False, Label::Lie, Label::Bluff].map(|label| said(moves, Done).claim.unwrap().label(label).unwrap())
    };
    assert_eq!(labels(&[ACE]), [false; 3]);
    assert_eq!((labels(&[TWO]), labels(&[ACE, ACE, TWO])), ([true; 3], [true; 3]));
    let round = [ACE, ACE, Done, LetGo, LetGo, TWO, Done, LetGo, LetGo, THREE, Done, LetGo, LetGo, TWO];
    assert_eq!(labels(&round), [true, true, false]);
    assert_eq!(said(&[], ACE), Default::default());
    assert_eq!([LetGo, Doubt].map(|answer| said(&[ACE, Done], answer).doubts), [Some(false), Some(true)]);
}

#[test]
fn the_tensor_counts_ranks_from_the_due_one_and_remembers_where_cards_went() {
    let game = small("");
    let walk = played(&game, &[TWO, Done, Doubt, ACE, THREE, Done]);
    let [hand, seen, claimed, lying] = fields(&game, &walk, 2, ["hand", "seen", "claimed", "shown_lying"]);
    assert_eq!((hand, claimed), (vec![0.25, 0.5, 0.25], vec![0.0, 1.0, 0.0, 0.0]));
    assert_eq!((seen, lying), (vec![0.25, 0.0, 0.0, 0.0, 0.0, 0.0], vec![0.0, 1.0 / 3.0, 0.0]));
    // Of the seven cards that seat 2 cannot place, two are twos, and seat 1 held four.
    let [odds] = fields(&game, &walk, 2, ["holding_odds"]);
    assert!(odds.iter().zip([1.0, 4.0, 2.0, 0.0, 0.0]).all(|(odds, sevenths)| (odds * 7.0 - sevenths).abs() < 1e-5));
}

#[test]
fn every_variant_keeps_the_interface_and_its_secrets() {
    for (players, ranks, plays) in [(4, 13, 40), (3, 3, 30), (6, 3, 30), (5, 7, 1), (6, 13, 12)] {
        check_everything(&load::<Cheat>(&format!("cheat:players={players},ranks={ranks},max_plays={plays}")), 12);
    }
    assert_eq!(check::random_play(&load::<Cheat>("cheat"), Seed(1)), Ok(()));
    check_garbage(&load::<Cheat>("cheat"), 16);
}

#[test]
fn the_leak_test_finds_any_private_event_that_is_told_to_all() {
    let spec = "cheat:players=3,ranks=3,max_plays=6";
    assert!(leak_is_found::<Cheat, 0>(spec), "dealt");
    assert!(leak_is_found::<Cheat, 1>(spec), "holds");
    assert!(leak_is_found::<Cheat, 3>(spec), "laid");
    assert!(leak_is_found::<Cheat, 9>(spec), "picked up");
}

/// The snapshots are named by version. If one changes, so must the game's version.
#[test]
fn playthroughs_are_as_recorded() {
    for (name, spec) in [("small", "cheat:players=3,ranks=3,max_plays=12"), ("full", "cheat:max_plays=3")] {
        let game = load::<Cheat>(spec);
        insta::assert_snapshot!(format!("{name}_v{}", game.kind().version), check::playthrough(&game, Seed(1)));
    }
}
