//! The leak test.

use super::*;
use crate::fog::Fog;
use parlour_core::{
    Stream,
    check::{Moment, no_leaks},
};

/// A seat may not know which objects its names really stand for, any other seat's names or fog, or the back of a
/// card that is still face up.
fn disguise(moment: &mut Moment<Hat>, seat: Seat, stream: &mut Stream) {
    let mut after = moment.clone();
    after.step(&mut parlour_core::Silent);
    let (round, in_deck) = (&mut moment.state.round, moment.game.objects().len());
    let shuffled = |stream: &mut Stream| {
        let mut objects = Object::ALL;
        stream.shuffle(&mut objects[..in_deck]);
        objects
    };
    let (relabel, giver) = (shuffled(stream), round.pass.giver);
    let real = |object: Object| relabel[object.index()];
    let meant = |round: &Round, name| round.fogs[giver.index()].meaning(name);
    let claim = match moment.action.and_then(Move::from_index) {
        Some(Move::Claim { object, tone }) => Some((real(meant(round, object)), tone)),
        _ => None,
    };

    round.deck.objects.iter_mut().chain(&mut round.faces).chain(&mut round.claimed).for_each(|o| *o = real(*o));
    for (other, fog) in Seat::first(MAX_SEATS).zip(&mut round.fogs) {
        if other != seat {
            *fog = Fog::new(stream.unit(), Seed(stream.below(usize::MAX) as u128).stream());
        }
        let names = if other == seat { fog.names } else { shuffled(stream) };
        for object in Object::ALL {
            fog.names[real(object).index()] = names[object.index()];
            fog.meanings[names[object.index()].index()] = real(object);
        }
    }
    for card in Card::first(round.drawn.into()) {
        if !round.face_down().contains(&card) && !after.state.round.face_down().contains(&card) {
            round.backs[card.index()] = Back::PRINTED[stream.below(4)].0;
        }
    }
    if let Some((meant, tone)) = claim {
        moment.action = Some(Move::Claim { object: round.fogs[giver.index()].name(meant), tone }.index());
    }
}

#[test]
fn nothing_that_a_seat_may_not_know_reaches_it() {
    for spec in ["hat", "hat:fog=0.7", "hat:players=8,gifts=2,decks=1,tones=off,fog=1,awareness=1", "hat:max_passes=4"]
    {
        no_leaks(&load::<Hat>(spec, &no_bank_files).unwrap().0, 25, disguise).unwrap();
    }
}
