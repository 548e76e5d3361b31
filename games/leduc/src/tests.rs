//! Reference values are OpenSpiel 2.0.2's, for `leduc_poker`.

use super::*;
use parlour_core::{
    Stream,
    check::{Moment, no_leaks},
};

fn uniform(_: Seat, _: &[Event], legal: &Legal) -> [f64; 3] {
    [0, 1, 2].map(|bet| if legal.contains(bet) { 1.0 / legal.count() as f64 } else { 0.0 })
}

fn result(cards: [u8; 3], bets: &[Bet]) -> Option<i8> {
    let mut state = State::from(cards.map(Card));
    bets.iter().for_each(|&bet| Leduc.apply(&mut state, Action::new(bet as u32), &mut parlour_core::Silent));
    state.result
}

#[test]
fn uniform_play_has_the_known_value_and_exploitability() {
    let analysis = analyse(uniform);
    assert!((analysis.first_seat_value + 0.078125).abs() < 1e-12, "{analysis:?}");
    assert!((analysis.exploitability - 2.373611).abs() < 1e-6, "{analysis:?}");
}

#[test]
fn a_pair_beats_a_king_and_equal_ranks_split_the_pot() {
    use Bet::{Call, Fold, Raise};
    assert_eq!(result([0, 4, 1], &[Raise, Raise, Call, Raise, Raise, Call]), Some(13));
    assert_eq!(result([0, 4, 2], &[Call; 4]), Some(-1));
    assert_eq!(result([4, 5, 0], &[Raise, Call, Call, Call]), Some(0));
    assert_eq!(result([4, 0, 2], &[Raise, Raise, Fold]), Some(-3));
}

#[test]
fn every_deal_is_as_likely() {
    let mut counts = [0; 216];
    for seed in 0..120_000 {
        let State { hands, board, .. } = Leduc.shuffle(Seed(seed), &[]);
        counts[hands[0].index() * 36 + hands[1].index() * 6 + board.index()] += 1;
    }
    assert_eq!(counts.iter().filter(|count| (880..1120).contains(*count)).count(), 120);
}

/// A seat may not know the other's card before the showdown, or the board before it is turned.
fn disguise<G: Game<State = State> + Clone>(moment: &mut Moment<G>, seat: Seat, stream: &mut Stream) {
    let mut after = moment.clone();
    after.step(&mut parlour_core::Silent);
    let is_showdown = after.state.result.is_some() && moment.action == Some(Bet::Call as u32);
    let fits = |cards: &&[Card; 3]| {
        cards[seat.index()] == moment.state.hands[seat.index()]
            && (after.state.round == 0 || cards[2] == after.state.board)
    };
    let deals: Vec<_> = DEALS.iter().filter(fits).collect();
    if !is_showdown {
        let &[first, second, board] = deals[stream.below(deals.len())];
        (moment.state.hands, moment.state.board) = ([first, second], board);
    }
}

#[test]
fn nothing_that_a_seat_may_not_know_reaches_it() {
    no_leaks(&Leduc, 500, disguise).unwrap();
}

/// Leduc with a fault put in.
#[derive(Clone, Copy, Debug)]
enum Leaky {
    AnnouncesTheDeal,
    ShowsAFoldedHand,
    ForbidsRaisingIntoAKing,
}

impl Game for Leaky {
    type Rules = Leduc;
    type State = State;

    fn load(_: &mut Loading<'_>) -> Result<Self, SpecError> {
        Ok(Self::AnnouncesTheDeal)
    }

    fn seats(&self) -> usize {
        2
    }

    fn shuffle(&self, seed: Seed, handicaps: &Handicaps) -> State {
        Leduc.shuffle(seed, handicaps)
    }

    fn deal(&self, state: &mut State, scribe: &mut impl Scribe<Leduc>) {
        Leduc.deal(state, scribe);
        if let Self::AnnouncesTheDeal = self {
            scribe.announce(Event::Dealt { seat: Seat::FIRST, card: state.hands[0] });
        }
    }

    fn turn(&self, state: &State) -> Turn {
        Leduc.turn(state)
    }

    fn legal(&self, state: &State) -> Legal {
        let hides_raise = matches!(self, Self::ForbidsRaisingIntoAKing) && state.hands[1].rank() == 2;
        Leduc.legal(state).iter().filter(|&bet| !hides_raise || bet != Bet::Raise as u32).collect()
    }

    fn apply(&self, state: &mut State, action: Action<'_>, scribe: &mut impl Scribe<Leduc>) {
        if matches!(self, Self::ShowsAFoldedHand) && action.index == Bet::Fold as u32 {
            scribe.announce(Event::Showed { seat: state.to_act, card: state.hands[state.to_act.index()] });
        }
        Leduc.apply(state, action, scribe);
    }

    fn show(&self, state: &State) -> String {
        Leduc.show(state)
    }
}

#[test]
fn the_leak_test_fails_on_a_game_that_leaks() {
    for game in [Leaky::AnnouncesTheDeal, Leaky::ShowsAFoldedHand, Leaky::ForbidsRaisingIntoAKing] {
        assert!(no_leaks(&game, 50, disguise).unwrap_err().contains("leaks to seat"), "{game:?}");
    }
}

#[test]
fn the_leak_test_fails_if_nothing_is_disguised() {
    assert!(no_leaks(&Leduc, 5, |_, _, _| {}).unwrap_err().contains("nothing was tested"));
}
