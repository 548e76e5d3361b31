//! The leak test.

use super::*;
use parlour_core::{
    Stream,
    check::{Moment, no_leaks},
};

/// A seat may not know the order of the decks, any question that has not been read, where in the bank the one being
/// read is, or its answer, unless the verdict or being the reader gives that away.
fn disguise(moment: &mut Moment<Trivia>, seat: Seat, stream: &mut Stream) {
    let Moment { game, state, action } = moment;
    let chosen = action.and_then(|index| Move::from_action(Action::new(index)));
    let space = match (chosen, state.phase) {
        (Some(Move::Pick(space)), _) | (Some(Move::Choose(_) | Move::Say(_)), Phase::Answer { space, .. }) => {
            Some(space)
        }
        _ => None,
    };
    let mut everywhere = questions(&[1]).remove(0);
    if let Some(card) = space.and_then(|space| state.board[space.index()]) {
        everywhere = state.question(game, card).clone();
        let given = match chosen {
            Some(Move::Choose(choice)) => everywhere.choices[usize::from(state.options.order[choice.index()])].clone(),
            _ => String::new(),
        };
        let is_reader = game.rules.reveal_to_all || seat == state.player.left(game.rules.players);
        if matches!(chosen, Some(Move::Pick(_))) || !is_reader && given != everywhere.answer {
            let other = everywhere.choices.iter().find(|&other| *other != given && *other != everywhere.answer);
            (everywhere.answer, everywhere.aliases) = (other.unwrap().clone(), Vec::new());
        }
    }
    everywhere.difficulty = Some(stream.unit());
    std::sync::Arc::make_mut(&mut game.bank).questions.fill(everywhere);
    state.decks.iter_mut().for_each(|deck| deck.order.key = stream.below(usize::MAX) as u64);
    state.board.iter_mut().flatten().for_each(|card| card.number = stream.below(3) as u32);
}

#[test]
fn nothing_that_a_seat_may_not_know_reaches_it() {
    for spec in ["trivia:players=3,letters=2", "trivia:players=3,answers=open", "trivia:players=2,reveal=all"] {
        no_leaks(&load_with(&format!("{spec},max_turns=30"), questions(&[8; 5])).unwrap().0, 4, disguise).unwrap();
    }
}
