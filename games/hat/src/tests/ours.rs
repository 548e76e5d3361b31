//! What we settle or add, fog apart.

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use parlour_core::Ending;

#[test]
fn every_object_has_a_name_of_its_own() {
    assert_eq!(Object::first(110).map(Object::name).collect::<HashSet<_>>().len(), 110);
}

#[test]
fn a_back_never_names_its_card() {
    let first_turned = |seed| Sitting::new("hat", seed).events(0)[8];
    let back_of_hat = |event| match event {
        Event::Turned { object: Object(0), colour, arrow, .. } => Some((colour, arrow)),
        _ => None,
    };
    assert_eq!((0..5000).map(first_turned).filter_map(back_of_hat).collect::<HashSet<_>>().len(), 4);
}

#[test]
fn after_a_refusal_the_receiver_keeps_their_old_gift() {
    let mut game = Sitting::new("hat", 1);
    let gifts = game.round().gifts;
    game.pass_gift(true, Move::Refuse);
    assert_eq!(game.round().gifts, gifts);
}

#[test]
fn a_claim_may_name_any_object_in_any_tone_unless_tones_are_off() {
    let legal = |spec| Sitting::new(spec, 1).hat.legal_moves(false);
    assert_eq!(legal("hat").iter().collect::<Vec<_>>(), (2..332).collect::<Vec<_>>());
    let is_neutral = |index| matches!(Move::from_index(index), Some(Move::Claim { tone: Tone::Neutral, .. }));
    assert!(legal("hat:tones=off").iter().all(is_neutral));
    assert_eq!(legal("hat:tones=off").count(), 110);
}

#[test]
fn all_hear_the_tone() {
    let mut game = Sitting::new("hat", 1);
    game.play(Move::Claim { object: Object(9), tone: Tone::Hesitant });
    assert!((0..4).all(|seat| game.view(seat).claim == Some(Claim { object: Object(9), tone: Tone::Hesitant })));
}

#[test]
fn the_pass_cap_truncates_a_round_and_scores_it_as_it_stands() {
    let mut game = Sitting::new("hat:max_passes=2", 1);
    game.pass_gift(false, Move::Refuse);
    game.claim(true);
    assert_eq!(game.outcome(), None, "the last pass is still answered");
    game.play(Move::Accept);
    assert_eq!(game.outcome(), Some(Outcome::new(Ending::Truncated, [-1, 0, 0, 0])));
}

#[test]
fn a_third_penalty_on_the_last_pass_is_no_truncation() {
    let mut game = Sitting::new("hat:max_passes=3", 1);
    (0..3).for_each(|_| game.pass_gift(false, Move::Refuse));
    assert_eq!(game.outcome().unwrap().ending, Ending::Finished);
}

#[test]
fn how_a_round_is_played_does_not_change_the_cards_of_the_next() {
    let second_deal = |accepts| {
        let mut game = Sitting::new("hat:rounds=2,fog=0.5", 4);
        (0..accepts).for_each(|_| game.pass_gift(true, Move::Accept));
        (0..3).for_each(|_| game.pass_gift(false, Move::Refuse));
        game.round().clone()
    };
    assert_eq!(second_deal(0), second_deal(7));
}

#[test]
fn the_longest_round_fits_the_card_numbers() {
    let mut game = Sitting::new("hat:players=8,gifts=2", 1);
    while game.outcome().is_none() {
        let (Pass { giver, receiver, .. }, penalties) = (game.pass(), game.round().penalties);
        match [giver, receiver].map(|seat| penalties[seat.index()] < 2) {
            [true, _] => game.pass_gift(false, Move::Refuse),
            [_, true] => game.pass_gift(true, Move::Refuse),
            _ if penalties == [2; MAX_SEATS] => game.pass_gift(true, Move::Refuse),
            _ => game.pass_gift(true, Move::Accept),
        }
    }
    assert_eq!(usize::from(game.round().drawn), Card::COUNT);
}

#[test]
fn a_claims_labels_follow_from_the_givers_note() {
    let note = Note { belief: vec![(3, 0.9), (4, 0.1)].into(), ..Note::default() };
    let labels = |object, tone| Intent::of(Object(object), tone, &note).map(|i| [i.lie, i.bluff, i.bait]);
    assert_eq!(labels(3, Tone::Confident), Some([false, false, false]));
    assert_eq!(labels(3, Tone::Hesitant), Some([false, false, true]));
    assert_eq!(labels(4, Tone::Neutral), Some([true, false, false]));
    assert_eq!(labels(5, Tone::Confident), Some([true, true, false]));
    assert_eq!(Intent::of(Object(3), Tone::Confident, &Note::default()), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn cards_are_conserved_and_a_view_matches_the_table(
        (players, gifts, decks, seed) in (3..=8usize, 1..=2usize, 1..=2usize, any::<u64>()),
    ) {
        let mut game = Sitting::new(&format!("hat:players={players},gifts={gifts},decks={decks},fog=0.5"), seed.into());
        let mut stream = Seed(seed.into()).stream();
        while game.outcome().is_none() {
            let (round, view) = (game.round(), game.view(1));
            let held = round.gifts[..players].iter().flat_map(|held| &held[..gifts]);
            let on_table: HashSet<_> = held.chain([&round.pass.card, &round.shop]).collect();
            let penalties = usize::from(round.penalties.iter().sum::<u8>());
            prop_assert_eq!(on_table.len(), players * gifts + 2);
            prop_assert_eq!(on_table.len() + penalties + round.deck.left, 55 * decks);
            let unseen = &round.deck.objects[..round.deck.left];
            prop_assert_eq!(unseen.iter().chain(&round.faces[..round.drawn.into()]).collect::<HashSet<_>>().len(), 55 * decks);

            prop_assert_eq!((view.pass, view.shop, view.penalties), (round.pass, round.shop, round.penalties));
            prop_assert_eq!(view.face_down.iter().collect::<HashSet<_>>(), round.face_down().iter().copied().collect());
            prop_assert!(Seat::first(players).all(|seat| view.gifts(&game.hat, seat) == &round.gifts[seat.index()][..gifts]));
            game.pass_gift(stream.chance(0.5), if stream.chance(0.25) { Move::Refuse } else { Move::Accept });
        }
    }
}
