//! Exact values of a Leduc policy, by walking the whole game.

use std::collections::BTreeMap;

use super::{DEALS, Event, Leduc, State};
use parlour_core::{Action, Game, Legal, Scribe, Seat, Turn};

/// What a policy is worth, in chips a hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Analysis {
    /// What seat 0 wins when both seats play the policy.
    pub first_seat_value: f64,
    /// What a best response wins from the policy, averaged over the two seats. It is 0 at an equilibrium.
    pub exploitability: f64,
}

/// Evaluates `policy`, which maps a seat's events and legal actions to the probabilities of fold, call and raise.
pub fn analyse(mut policy: impl FnMut(Seat, &[Event], &Legal) -> [f64; 3]) -> Analysis {
    let mut value = |responder| value(Path::openings(), responder, &mut policy);
    let first_seat_value = value(None);
    let exploitability = (value(Some(Seat::FIRST)) - value(Some(Seat::FIRST.left(2)))) / 2.0;
    Analysis { first_seat_value, exploitability }
}

/// One history, with the chance that the cards and the policy lead to it.
#[derive(Clone)]
pub(super) struct Path {
    pub state: State,
    pub seen: Seen,
    reach: f64,
}

#[derive(Clone, Default)]
pub(super) struct Seen(pub [Vec<Event>; 2]);

impl Scribe<Leduc> for Seen {
    fn tell(&mut self, seat: Seat, event: Event) {
        self.0[seat.index()].push(event);
    }

    fn announce(&mut self, event: Event) {
        self.0.iter_mut().for_each(|events| events.push(event));
    }
}

impl Path {
    pub fn openings() -> Vec<Self> {
        let open = |&cards| {
            let mut path = Self { state: State::from(cards), seen: Seen::default(), reach: 1.0 / DEALS.len() as f64 };
            Leduc.deal(&mut path.state, &mut path.seen);
            path
        };
        DEALS.iter().map(open).collect()
    }

    pub fn after(&self, action: u32, probability: f64) -> Self {
        let mut next = Self { reach: self.reach * probability, ..self.clone() };
        Leduc.apply(&mut next.state, Action::new(action), &mut next.seen);
        next
    }

    /// The cards that `seat` has seen, which with the public bets make its information state.
    fn cards_seen(&self, seat: Seat) -> (u8, Option<u8>) {
        (self.state.hands[seat.index()].0, (self.state.round > 0).then_some(self.state.board.0))
    }
}

/// Seat 0's winnings over `paths`, which share their bets, weighted by reach. `responder` plays a best response.
fn value(
    paths: Vec<Path>,
    responder: Option<Seat>,
    policy: &mut impl FnMut(Seat, &[Event], &Legal) -> [f64; 3],
) -> f64 {
    let Turn::Of(seat) = Leduc.turn(&paths[0].state) else {
        return paths.iter().map(|path| path.reach * f64::from(path.state.result.unwrap_or(0))).sum();
    };
    let legal = Leduc.legal(&paths[0].state);
    if Some(seat) != responder {
        let odds: Vec<_> = paths.iter().map(|path| policy(seat, &path.seen.0[seat.index()], &legal)).collect();
        let after =
            |bet: u32| paths.iter().zip(&odds).map(|(path, odds)| path.after(bet, odds[bet as usize])).collect();
        return legal.iter().map(|bet| value(after(bet), responder, policy)).sum();
    }
    let mut information_states = BTreeMap::<_, Vec<Path>>::new();
    for path in paths {
        information_states.entry(path.cards_seen(seat)).or_default().push(path);
    }
    let better = if seat == Seat::FIRST { f64::max } else { f64::min };
    let best = |paths: Vec<Path>| {
        let after = |bet| paths.iter().map(|path| path.after(bet, 1.0)).collect();
        legal.iter().map(|bet| value(after(bet), responder, policy)).reduce(better).unwrap_or(0.0)
    };
    information_states.into_values().map(best).sum()
}
