//! Leduc's cards, bets and events.

use std::fmt;

use serde::{Deserialize, Serialize};

use parlour_core::Seat;

parlour_core::index_type! {
    /// A card: 0 and 1 are jacks, 2 and 3 queens, 4 and 5 kings.
    Card < 6
}

impl Card {
    /// 0 for a jack, 1 for a queen, 2 for a king.
    #[inline]
    pub fn rank(self) -> u8 {
        self.0 / 2
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rank = ["jack", "queen", "king"][usize::from(self.rank())];
        write!(f, "the {rank} of {}", ["spades", "hearts"][self.index() % 2])
    }
}

/// An action. Its number is its place here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bet {
    /// Give up the pot. Legal only when facing a raise.
    Fold,
    /// Match the stake; a check when there is nothing to match.
    Call,
    /// Match the stake and add to it.
    Raise,
}

impl Bet {
    /// The bet with this action number.
    #[inline]
    pub fn from_index(index: u32) -> Option<Self> {
        [Self::Fold, Self::Call, Self::Raise].get(index as usize).copied()
    }

    pub(super) fn name(self) -> &'static str {
        ["fold", "call", "raise"][self as usize]
    }
}

/// What a seat observes. A record is 4 bytes: the kind, the fields in order, then zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Event {
    /// Kind 0, private: `seat`, which is the observer's, holds `card`.
    Dealt { seat: Seat, card: Card },
    /// Kind 1: `seat` folds, calls or raises.
    Bet { seat: Seat, bet: Bet },
    /// Kind 2: the public card is turned up, and the second round begins.
    Board { card: Card },
    /// Kind 3: `seat` shows its card at the showdown.
    Showed { seat: Seat, card: Card },
}

impl<'a> parlour_core::Event<'a> for Event {
    #[inline]
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&match *self {
            Self::Dealt { seat, card } => [0, seat.into(), card.0, 0],
            Self::Bet { seat, bet } => [1, seat.into(), bet as u8, 0],
            Self::Board { card } => [2, card.0, 0, 0],
            Self::Showed { seat, card } => [3, seat.into(), card.0, 0],
        });
    }

    #[inline]
    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let (&[kind, a, b, _], rest) = bytes.split_first_chunk()?;
        *bytes = rest;
        Some(match kind {
            0 => Self::Dealt { seat: Seat::from_byte(a)?, card: Card::from_byte(b)? },
            1 => Self::Bet { seat: Seat::from_byte(a)?, bet: Bet::from_index(b.into())? },
            2 => Self::Board { card: Card::from_byte(a)? },
            3 => Self::Showed { seat: Seat::from_byte(a)?, card: Card::from_byte(b)? },
            _ => return None,
        })
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dealt { seat, card } => write!(f, "{seat} is dealt {card}"),
            Self::Bet { seat, bet } => write!(f, "{seat} {}s", bet.name()),
            Self::Board { card } => write!(f, "the board shows {card}"),
            Self::Showed { seat, card } => write!(f, "{seat} shows {card}"),
        }
    }
}
