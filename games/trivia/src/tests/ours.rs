//! What we settle or add.

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::deck::{Permutation, Selectors};
use parlour_core::Ending;

fn options_heard(game: &Sitting) -> Vec<String> {
    let option = |event| if let Event::Offered { text, .. } = event { Some(text.into_owned()) } else { None };
    game.events(1).into_iter().filter_map(option).collect()
}

#[test]
fn only_the_reader_learns_the_answer_unless_it_is_revealed_to_all() {
    let told = |spec| {
        let mut game = Sitting::new(spec, &[30; 5], 1);
        game.answer(0, false);
        [0, 1, 2].map(|seat| game.events(seat).contains(&Event::Revealed { text: "Lisbon".into() }))
    };
    assert_eq!(told("trivia:players=3"), [false, true, false]);
    assert_eq!(told("trivia:players=3,reveal=all"), [true; 3]);
}

#[test]
fn options_are_shuffled_evenly() {
    let mut places = [0; 4];
    for seed in 0..800 {
        let mut game = Sitting::new("trivia:players=2,letters=1", &[6; 5], seed);
        game.play(Move::Pick(Space(0)));
        places[options_heard(&game).iter().position(|option| option == "Lisbon").unwrap()] += 1;
    }
    assert!(places.iter().all(|count| (160..240).contains(count)), "{places:?}");
}

#[test]
fn options_that_refer_to_each_other_keep_their_order() {
    let choices = ["Lisbon", "Madrid", "Paris", "None of the above"].map(String::from);
    let bank = questions(&[6; 5]).into_iter().map(|question| Question { choices: choices.to_vec(), ..question });
    for seed in 0..5 {
        let mut game = Sitting::with_bank("trivia:players=2", bank.clone().collect(), seed);
        game.play(Move::Pick(Space(0)));
        assert_eq!(options_heard(&game), choices);
    }
}

#[test]
fn open_answers_hide_the_options_and_are_judged_whole() {
    for (said, correct) in [("lisboa!", true), ("Lisbon or Madrid", false), ("Lis", false), ("", false)] {
        let mut game = Sitting::new("trivia:players=2,answers=open", &[30; 5], 1);
        game.play(Move::Pick(Space(0)));
        assert!(options_heard(&game).is_empty() && game.game.legal(&game.state).free_text);
        game.play(Move::Say(said));
        assert!(game.events(1).contains(&Event::Answered {
            seat: Seat::FIRST,
            correct,
            choice: None,
            text: said.into()
        }));
    }
}

#[test]
fn a_deck_that_stays_empty_cannot_be_chosen() {
    let mut game = Sitting::new("trivia:players=2,letters=1", &[1, 9, 9, 9, 9], 1);
    game.answer(1, true);
    assert_eq!(game.game.legal(&game.state).iter().collect::<Vec<_>>(), [6, 7, 8, 9]);
}

#[test]
fn with_no_card_to_draw_the_space_stays_empty_and_an_empty_board_truncates() {
    let mut game = Sitting::new("trivia:players=2,letters=1", &[5; 5], 1);
    game.turn(0, true, 0);
    game.state.decks.iter_mut().for_each(|deck| deck.fresh = 0);
    game.answer(0, false);
    assert_eq!(game.game.turn(&game.state), Turn::Of(Seat::FIRST));
    assert_eq!(game.game.legal(&game.state).iter().collect::<Vec<_>>(), [1, 2, 3, 4]);
    (1..5).for_each(|space| game.answer(space, false));
    assert_eq!(game.outcome(), Some(Outcome::new(Ending::Truncated, [1, 0])));
}

#[test]
fn the_turn_cap_truncates_and_ranks_by_coverage() {
    let mut game = Sitting::new("trivia:players=3,max_turns=4", &[30; 5], 1);
    [(0, true), (1, false), (2, true)].into_iter().for_each(|(space, rightly)| game.turn(space, rightly, space));
    game.answer(3, true);
    assert_eq!(game.outcome(), Some(Outcome::new(Ending::Truncated, [2, 0, 1])));
}

#[test]
fn the_letter_changes_at_every_turn_up_and_each_is_used_once_a_pile() {
    for letters in 1..=5 {
        let mut selectors = Selectors::new(letters, Seed(letters as u128).stream());
        let turned: Vec<_> = (0..letters * 20).map(|_| (selectors.letter, selectors.turn_up()).0).collect();
        assert!(turned.chunks(letters).all(|pile| pile.iter().collect::<HashSet<_>>().len() == letters));
        assert!(letters == 1 || turned.windows(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn the_lazy_shuffle_is_a_permutation_and_an_even_one() {
    for size in [1, 2, 63, 64, 65, 1000] {
        let order: HashSet<_> = (0..size).map(|index| Permutation { size: size as u64, key: 7 }.get(index)).collect();
        assert_eq!(order, (0..size).collect());
    }
    let (mut stream, mut pairs) = (Seed(1).stream(), [[0.0; 6]; 6]);
    for _ in 0..30_000 {
        let order = Permutation { size: 6, key: stream.below(usize::MAX) as u64 };
        pairs[order.get(0)][order.get(1)] += 1.0;
    }
    let chi_squared: f64 =
        pairs.as_flattened().iter().filter(|&&n| n > 0.0).map(|n: &f64| (n - 1000.0).powi(2) / 1000.0).sum();
    assert!(chi_squared < 58.3, "{chi_squared} is beyond the 0.1% point for 29 degrees of freedom");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 64, ..Default::default() })]

    #[test]
    fn cards_are_conserved_and_a_view_matches_the_table(
        (players, letters, sizes, seed) in (2..=3usize, 1..=3usize, prop::array::uniform5(8..40usize), any::<u64>()),
    ) {
        let mut game = Sitting::new(&format!("trivia:players={players},letters={letters}"), &sizes, seed.into());
        let (mut stream, letters) = (Seed(seed.into()).stream(), game.game.rules.letters);
        while game.outcome().is_none() {
            let (state, view) = (&game.state, game.view());
            for (category, deck) in Category::all().zip(&state.decks) {
                let on_board = state.board.iter().flatten().filter(|card| card.category == category).map(|card| card.number);
                let piles = deck.piles.discards.iter().chain(&deck.piles.returned).copied();
                let not_won: HashSet<_> = on_board.chain(piles).chain(0..deck.fresh).collect();
                let won: u8 = state.hands.iter().map(|hand| hand.0[category.index()]).sum();
                prop_assert_eq!(not_won.len() + usize::from(won), sizes[category.index()] / letters);
                prop_assert_eq!(view.decks[category.index()] as usize, deck.cards());
            }
            let legal = game.game.legal(state);
            prop_assert_eq!((view.hands, view.player, view.phase, view.legal()), (state.hands, state.player, state.phase, legal));
            game.play(Move::from_action(Action::new(legal.choose(&mut stream))).unwrap());
        }
    }
}
