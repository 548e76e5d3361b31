//! Kuhn's cards and events.

use std::fmt;

use parlour_sdk::{Seat, engine};
use serde::{Deserialize, Serialize};

engine::index_type! {
    /// A card: 0 is the jack, 1 the queen, 2 the king, and 3 the ace, which only three players use.
    Card < 4
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["the jack", "the queen", "the king", "the ace"][self.index()])
    }
}

/// What a seat observes. A record is 4 bytes: the kind, the fields in order, then zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Event {
    /// Kind 0, private: `seat`, which is the observer's, holds `card`.
    Dealt { seat: Seat, card: Card },
    /// Kind 1: `seat` passes before any bet.
    Checked { seat: Seat },
    /// Kind 2: `seat` makes the hand's one bet.
    Bet { seat: Seat },
    /// Kind 3: `seat` passes after the bet.
    Folded { seat: Seat },
    /// Kind 4: `seat` matches the bet.
    Called { seat: Seat },
    /// Kind 5: `seat` shows its card at the showdown.
    Showed { seat: Seat, card: Card },
    /// Kind 6: `seat` takes the pot, of which the others put in `chips`.
    Won { seat: Seat, chips: u8 },
}

impl<'a> engine::Event<'a> for Event {
    #[inline]
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&match *self {
            Self::Dealt { seat, card } => [0, seat.into(), card.0, 0],
            Self::Checked { seat } => [1, seat.into(), 0, 0],
            Self::Bet { seat } => [2, seat.into(), 0, 0],
            Self::Folded { seat } => [3, seat.into(), 0, 0],
            Self::Called { seat } => [4, seat.into(), 0, 0],
            Self::Showed { seat, card } => [5, seat.into(), card.0, 0],
            Self::Won { seat, chips } => [6, seat.into(), chips, 0],
        });
    }

    #[inline]
    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let [kind, seat, field, _] = *bytes.split_off(..4)?.first_chunk()?;
        let seat = Seat::from_byte(seat)?;
        Some(match kind {
            0 => Self::Dealt { seat, card: Card::from_byte(field)? },
            1 => Self::Checked { seat },
            2 => Self::Bet { seat },
            3 => Self::Folded { seat },
            4 => Self::Called { seat },
            5 => Self::Showed { seat, card: Card::from_byte(field)? },
            6 => Self::Won { seat, chips: field },
            _ => return None,
        })
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dealt { seat, card } => write!(f, "{seat} is dealt {card}"),
            Self::Checked { seat } => write!(f, "{seat} passes"),
            Self::Bet { seat } => write!(f, "{seat} bets a chip, and the others must bet one too or pass and fold"),
            Self::Folded { seat } => write!(f, "{seat} folds"),
            Self::Called { seat } => write!(f, "{seat} calls"),
            Self::Showed { seat, card } => write!(f, "{seat} shows {card}"),
            Self::Won { seat, chips: 1 } => write!(f, "{seat} wins 1 chip"),
            Self::Won { seat, chips } => write!(f, "{seat} wins {chips} chips"),
        }
    }
}
