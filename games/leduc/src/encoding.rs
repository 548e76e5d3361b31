//! Leduc as a tensor: the whole information state but the suits, which never matter.

use super::{Bet, Event, Leduc};
use parlour_core::{Encoding, Fields, Outcome, Seat};

const RANKS: usize = 3;
const BETS_A_ROUND: usize = 4;
const TURNS: usize = 2 * BETS_A_ROUND;

/// What one seat knows of a hand. Its choices are the game's own actions.
///
/// It is kept as the tensor has it, so that filling one is a copy, with no branch that hangs on the play.
///
/// Each of the 288 information states, suits aside, has a tensor of its own. The choices are fold, call and raise.
///
/// | field | size | holds |
/// |---|---|---|
/// | `seat` | 2 | 1 at the observer's seat |
/// | `hand`, `board` | 3, 3 | 1 at jack, queen or king |
/// | `pair` | 1 | 1 if the two match |
/// | `calls`, `raises` | 8, 8 | 1 at each turn with that bet: four turns for each round |
#[derive(Clone, Debug, Default)]
pub struct LeducEncoding {
    seat: [f32; 2],
    hand: [f32; RANKS],
    board: [f32; RANKS],
    pair: f32,
    calls: [f32; TURNS],
    raises: [f32; TURNS],
    turn: usize,
}

impl Encoding for LeducEncoding {
    type Rules = Leduc;

    const VERSION: u32 = 1;
    const LARGEST_REWARD: f32 = 13.0;

    #[inline]
    fn new(_: &Leduc, seat: Seat) -> Self {
        Self { seat: [0, 1].map(|index| f32::from(index == seat.index())), ..Self::default() }
    }

    #[inline]
    fn observe(&mut self, _: &Leduc, event: &Event) {
        match *event {
            Event::Dealt { card, .. } => self.hand[usize::from(card.rank())] = 1.0,
            Event::Board { card } => {
                let rank = usize::from(card.rank());
                (self.board[rank], self.pair, self.turn) = (1.0, self.hand[rank], BETS_A_ROUND);
            }
            Event::Bet { bet, .. } if self.turn < TURNS => {
                self.calls[self.turn] = f32::from(bet == Bet::Call);
                self.raises[self.turn] = f32::from(bet == Bet::Raise);
                self.turn += 1;
            }
            Event::Bet { .. } | Event::Showed { .. } => {}
        }
    }

    #[inline]
    fn write(&self, _: &Leduc, fields: &mut impl Fields) {
        fields.put("seat", 2, |seat| self.seat[seat]);
        fields.put("hand", RANKS, |rank| self.hand[rank]);
        fields.put("board", RANKS, |rank| self.board[rank]);
        fields.number("pair", self.pair);
        fields.put("calls", TURNS, |turn| self.calls[turn]);
        fields.put("raises", TURNS, |turn| self.raises[turn]);
    }

    fn variant(_: &Leduc) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    fn choices(_: &Leduc) -> Vec<String> {
        [Bet::Fold, Bet::Call, Bet::Raise].map(|bet| bet.name().to_owned()).into()
    }

    #[inline]
    fn action(&self, _: &Leduc, choice: usize) -> Option<u32> {
        Bet::from_index(choice.try_into().ok()?).map(|bet| bet as u32)
    }

    fn reward(outcome: &Outcome, seat: Seat) -> f32 {
        outcome.scores()[seat.index()] as f32
    }
}
