//! Fog.

use super::*;
use crate::fog::Fog;

fn is_hazy(event: &Event) -> bool {
    matches!(event, Event::Hazy { .. })
}

#[test]
fn without_fog_every_seat_sees_the_same_game() {
    let mut game = Sitting::new("hat:awareness=1", 1);
    (0..50).for_each(|_| game.pass_gift(true, Move::Accept));
    assert!((1..4).all(|seat| game.events(seat) == game.events(0)));
    assert!(!game.events(0).iter().any(is_hazy));
}

#[test]
fn fog_needs_two_face_down_gifts_and_comes_before_the_next_is_turned() {
    let mut game = Sitting::new("hat:fog=1,awareness=1", 1);
    game.pass_gift(true, Move::Accept);
    assert!(!game.events(0).iter().any(is_hazy), "only the accepted gift was face down");
    let face_down: Vec<_> = game.round().face_down().to_vec();
    game.pass_gift(true, Move::Accept);
    for seat in 0..4 {
        let Some(Event::Hazy { first, second }) = game.events(seat).into_iter().find(is_hazy) else { panic!() };
        assert!(first != second && face_down.contains(&first) && face_down.contains(&second));
    }
}

#[test]
fn a_touch_crosses_half_the_time_and_noticing_it_tells_nothing_of_that() {
    let (cards, faces) = ([Card(0), Card(1), Card(2)], [Object(7), Object(8), Object(9)]);
    let (mut fog, mut counts, mut pairs) = (Fog::new(0.5, Seed(1).stream()), [[0.0; 2]; 2], [0.0; 3]);
    for _ in 0..200_000 {
        let before = fog.names;
        let noticed = fog.drift(&cards, &faces, 0.3);
        counts[usize::from(noticed.is_some())][usize::from(fog.names != before)] += 1.0 / 200_000.0;
        noticed.iter().for_each(|(first, second)| pairs[first.index() + second.index() - 1] += 1.0 / 200_000.0);
    }
    let expected: [f64; 7] = [0.5 + 0.175, 0.175, 0.075, 0.075, 0.05, 0.05, 0.05];
    let found = counts.as_flattened().iter().chain(&pairs);
    assert!(found.zip(expected).all(|(found, expected)| (found - expected).abs() < 0.004), "{counts:?} {pairs:?}");
}

#[test]
fn all_that_a_seat_hears_and_says_goes_through_its_names_and_truth_is_judged_on_the_real_card() {
    let mut game = Sitting::new("hat", 1);
    let Pass { giver, card, receiver } = game.pass();
    let (real, other) = (game.round().face(card), game.round().face(Card(0)));
    game.state.round.fogs[giver.index()].exchange(real, other);
    // The giver says the name that it saw, which now means the other object.
    game.play(Move::Claim { object: real, tone: Tone::Neutral });
    assert_eq!((game.view(0).claim.unwrap().object, game.view(2).claim.unwrap().object), (real, other));
    game.play(Move::Refuse);
    let revealed = |object| Event::Refused { seat: receiver, card, object, loser: giver };
    assert!(game.events(0).contains(&revealed(other)) && game.events(2).contains(&revealed(real)));
}

#[test]
fn fog_may_be_set_for_one_seat() {
    let mut game = Sitting::with_handicaps("hat:fog=1,awareness=1", 1, &[None, Some(0.0)]);
    (0..30).for_each(|_| game.pass_gift(true, Move::Accept));
    assert_eq!([0, 1, 2].map(|seat| game.events(seat).iter().filter(|event| is_hazy(event)).count()), [29, 0, 29]);
}

#[test]
fn one_seats_fog_changes_neither_the_deal_nor_another_seats_fog() {
    let seen_by_seat_2 = |fog_of_seat_1| {
        let mut game = Sitting::with_handicaps("hat:fog=0.5", 9, &[None, Some(fog_of_seat_1)]);
        (0..30).for_each(|pass| game.pass_gift(true, if pass % 15 == 14 { Move::Refuse } else { Move::Accept }));
        game.events(2)
    };
    assert_eq!(seen_by_seat_2(0.0), seen_by_seat_2(1.0));
}
