//! The publisher's rules, one by one.

use super::*;
use crate::cards::Deck;
use parlour_core::Ending;

#[test]
fn rule_1_a_card_has_an_object_on_its_face_and_a_colour_and_an_arrow_on_its_back() {
    let mut deck = Deck::new(2, Seed(1).stream());
    let (mut objects, backs): (Vec<_>, Vec<_>) = (0..110).map(|_| deck.draw()).unzip();
    objects.sort();
    assert_eq!(objects, Object::first(110).collect::<Vec<_>>());
    let count = |colour, arrow| backs.iter().filter(|&&back| back == Back { colour, arrow }).count();
    assert_eq!([count(Colour::Dark, Arrow::Left), count(Colour::Dark, Arrow::Right)], [28, 27]);
    assert_eq!([count(Colour::Light, Arrow::Left), count(Colour::Light, Arrow::Right)], [27, 28]);
}

#[test]
fn rule_2_each_player_gets_one_gift_face_up_and_the_shop_shows_its_top_card() {
    let game = Sitting::new("hat:players=5", 2);
    let view = game.view(3);
    for seat in Seat::first(5) {
        let &[gift] = view.gifts(&game.hat, seat) else { panic!("one gift each") };
        assert_eq!(view.face(gift), Some(game.round().face(gift)));
    }
    assert_eq!(view.face(view.shop), Some(game.round().face(game.round().shop)));
}

#[test]
fn rule_3_the_starter_shows_the_shops_top_card_turns_it_down_and_passes_it_by_its_arrow() {
    let mut receivers = Vec::new();
    for seed in 0..20 {
        let game = Sitting::new("hat", seed);
        let [Event::Shop { card, object }, Event::Took { seat, card: taken }, _, turned, passing] = game.events(2)[5..]
        else {
            panic!("{:?}", game.events(2))
        };
        let Back { colour, arrow } = game.round().backs[card.index()];
        let receiver = Seat::new(if arrow == Arrow::Left { 1 } else { 3 }).unwrap();
        assert_eq!((seat, taken, turned), (Seat::FIRST, card, Event::Turned { card, object, colour, arrow }));
        assert_eq!(passing, Event::Passing { giver: seat, receiver, card });
        assert_eq!(game.hat.turn(&game.state), Turn::Of(seat));
        receivers.push(receiver.into());
    }
    assert!(receivers.contains(&1) && receivers.contains(&3));
}

#[test]
fn rule_3_nobody_sees_a_face_down_card_again() {
    let mut game = Sitting::new("hat", 3);
    (0..40).for_each(|_| game.pass_gift(true, Move::Accept));
    let turned = game.events(0).into_iter().filter(|event| matches!(event, Event::Turned { .. })).count();
    assert_eq!(turned, game.round().face_down().len());
    assert!(game.round().face_down().iter().all(|&card| game.view(0).face(card).is_none()));
}

#[test]
fn rule_4_a_receiver_who_accepts_keeps_the_gift_and_passes_their_oldest_by_its_own_arrow() {
    for seed in 0..20 {
        let mut game = Sitting::new("hat", seed);
        let Pass { receiver, card, .. } = game.pass();
        let oldest = game.round().gifts[receiver.index()][0];
        game.pass_gift(false, Move::Accept);
        let next = game.round().backs[oldest.index()].arrow.neighbour(receiver, 4);
        assert_eq!(game.round().gifts[receiver.index()][0], card);
        assert_eq!(game.pass(), Pass { giver: receiver, receiver: next, card: oldest });
        assert_eq!(game.round().face_down(), [card, oldest]);
        assert_eq!(game.round().penalties, [0; MAX_SEATS]);
    }
}

#[test]
fn rule_5_a_refused_false_claim_costs_the_giver_and_a_refused_true_one_the_receiver() {
    for truly in [false, true] {
        let mut game = Sitting::new("hat", 5);
        let Pass { giver, receiver, card } = game.pass();
        let (loser, object) = (if truly { receiver } else { giver }, game.round().face(card));
        game.pass_gift(truly, Move::Refuse);
        assert!(game.events(2).contains(&Event::Refused { seat: receiver, card, object, loser }));
        assert_eq!(game.round().penalties, std::array::from_fn(|seat| u8::from(seat == loser.index())));
    }
}

#[test]
fn rule_6_whoever_took_the_penalty_passes_the_shops_top_card() {
    for truly in [false, true] {
        let mut game = Sitting::new("hat", 6);
        let (Pass { giver, receiver, .. }, top) = (game.pass(), game.round().shop);
        game.pass_gift(truly, Move::Refuse);
        assert_eq!((game.pass().giver, game.pass().card), (if truly { receiver } else { giver }, top));
        assert_ne!(game.round().shop, top);
    }
}

#[test]
fn rule_7_a_round_ends_at_three_penalties_and_the_fewest_win() {
    let mut game = Sitting::new("hat", 7);
    game.pass_gift(true, Move::Refuse);
    let loser = game.pass().giver;
    game.pass_gift(false, Move::Refuse);
    assert_eq!(game.outcome(), None);
    game.pass_gift(false, Move::Refuse);
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.ending, outcome.scores()[loser.index()]), (Ending::Finished, -3));
    assert_eq!((outcome.place(loser), outcome.win_share(Seat::FIRST)), (3, 1.0 / 3.0));
}

#[test]
fn rule_8_with_as_many_rounds_as_players_penalties_add_up_and_the_starter_moves_on() {
    let mut game = Sitting::new("hat:players=3,rounds=players", 8);
    (0..9).for_each(|_| game.pass_gift(false, Move::Refuse));
    let began =
        |event| if let Event::RoundBegan { round, starter } = event { Some((round, starter.into())) } else { None };
    assert_eq!(game.events(0).into_iter().filter_map(began).collect::<Vec<_>>(), [(0, 0), (1, 1), (2, 2)]);
    assert_eq!(game.outcome().unwrap().scores(), [-3, -3, -3]);
}

#[test]
fn rule_8_with_one_deck_there_is_one_back_colour() {
    let mut deck = Deck::new(1, Seed(8).stream());
    assert!((0..55).map(|_| deck.draw()).all(|(object, back)| object.index() < 55 && back.colour == Colour::Dark));
    let game = Sitting::new("hat:decks=1", 8);
    assert_eq!(game.hat.legal(&game.state).count(), 55 * 3);
}

#[test]
fn rule_8_with_two_gifts_each_they_are_passed_on_in_the_order_dealt() {
    let mut game = Sitting::new("hat:gifts=2", 8);
    let Pass { receiver, card, .. } = game.pass();
    let [older, newer] = game.round().gifts[receiver.index()];
    assert!(older < newer);
    game.pass_gift(true, Move::Accept);
    assert_eq!((game.pass().card, game.round().gifts[receiver.index()]), (older, [newer, card]));
}
