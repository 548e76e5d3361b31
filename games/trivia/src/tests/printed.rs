//! The publisher's rules, one by one.

use std::collections::HashSet;

use super::*;
use parlour_core::Ending;

#[test]
fn rule_1_a_card_holds_several_questions_and_the_selector_says_which_is_read() {
    let mut game = Sitting::new("trivia:players=2", &[30; 5], 1);
    assert!(game.events(1).contains(&Event::Selector { letter: game.state.selectors.letter }));
    assert!(game.events(1).contains(&Event::Deck { category: Category(2), cards: 10, text: "c".into() }));
    let mut read_with = |letter| {
        game.state.selectors.letter = letter;
        game.question_on(2)
    };
    let read: HashSet<_> = (0..3).map(&mut read_with).collect();
    assert!(read.len() == 3 && read.iter().all(|question| question.starts_with('c')));
}

#[test]
fn rule_2_one_card_from_each_deck_is_dealt_and_only_its_category_shows() {
    let game = Sitting::new("trivia:players=2", &[30; 5], 2);
    assert_eq!(game.view().board, [0, 1, 2, 3, 4].map(Category::new));
    assert_eq!(game.view().decks, [9; 5]);
    assert!(game.events(0).iter().all(|event| !event.to_string().contains('?')));
}

#[test]
fn rule_3_a_right_answer_keeps_the_card_a_wrong_one_discards_it_and_either_ends_the_turn() {
    let mut game = Sitting::new("trivia:players=3", &[30; 5], 3);
    game.turn(1, true, 1);
    assert_eq!(game.game.turn(&game.state), Turn::Of(Seat::new(1).unwrap()));
    game.turn(3, false, 3);
    assert_eq!(game.game.turn(&game.state), Turn::Of(Seat::new(2).unwrap()));
    assert_eq!(game.state.hands[..2], [Hand([0, 1, 0, 0, 0]), Hand::default()]);
    assert_eq!(game.state.decks.each_ref().map(|deck| deck.piles.discards.len()), [0, 0, 0, 1, 0]);
    game.turn(0, true, 0);
    assert_eq!(game.game.turn(&game.state), Turn::Of(Seat::FIRST));
}

#[test]
fn rule_4_the_same_player_refills_from_any_deck_and_categories_may_repeat() {
    let mut game = Sitting::new("trivia:players=2", &[30; 5], 4);
    game.answer(0, false);
    assert_eq!(game.game.turn(&game.state), Turn::Of(Seat::FIRST));
    assert_eq!(game.game.legal(&game.state).iter().collect::<Vec<_>>(), [5, 6, 7, 8, 9]);
    game.play(Move::Refill(Category(4)));
    assert_eq!(game.view().board, [4, 1, 2, 3, 4].map(Category::new));
}

#[test]
fn rule_5_when_a_deck_runs_out_all_discards_go_back_and_a_new_selector_is_turned_up() {
    let mut game = Sitting::new("trivia:players=2", &[9, 30, 30, 30, 30], 5);
    let letter = game.state.selectors.letter;
    game.turn(1, false, 0);
    assert!(!game.events(0).contains(&Event::Reshuffled));
    game.turn(2, false, 0);
    assert!(game.events(0).ends_with(&[Event::Reshuffled, Event::Selector { letter: game.state.selectors.letter }]));
    assert_ne!(game.state.selectors.letter, letter);
    assert_eq!(game.state.decks.each_ref().map(|deck| deck.cards()), [0, 10, 10, 9, 9]);
}

#[test]
fn rule_6_three_spare_cards_of_one_category_make_a_wild_without_limit() {
    let coverage = |cards| Hand(cards).coverage();
    assert_eq!([coverage([3, 0, 0, 0, 0]), coverage([4, 0, 0, 0, 0]), coverage([7, 4, 0, 0, 0])], [1, 2, 5]);
    assert_eq!(coverage([3, 3, 3, 3, 0]), 4, "spare cards of different categories make no wild");
}

#[test]
fn rule_7_the_first_to_cover_five_categories_wins() {
    let mut game = Sitting::new("trivia:players=3", &[60; 5], 7);
    for space in 0..4 {
        (0..3).for_each(|seat| game.turn(space, seat < 2, space));
    }
    game.answer(4, true);
    assert_eq!(game.outcome(), Some(Outcome::new(Ending::Finished, [1, 0, 0])), "those who did not win tie");
}

#[test]
fn rule_7_thirteen_cards_are_always_enough_and_twelve_are_not() {
    let hands = (0..14u32.pow(5)).map(|code| Hand([0, 1, 2, 3, 4].map(|place| (code / 14u32.pow(place) % 14) as u8)));
    let largest = hands.filter(|hand| !hand.has_won()).map(|hand| hand.0.iter().sum::<u8>()).max();
    assert_eq!(largest, Some(Hand::LARGEST_UNFINISHED as u8));
    assert!(Hand([0, 0, 13, 0, 0]).has_won());
}
