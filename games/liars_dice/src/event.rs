//! What a seat observes.

use std::fmt;

use parlour_sdk::{Seat, engine};
use serde::{Deserialize, Serialize};

use crate::{Bid, Dice, Face};

/// What a seat observes. A record is 8 bytes: the kind, the fields in order, then zeros. Dice take a byte each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Event {
    /// Kind 0, private: one die of `seat`, which is the observer's, shows `face`.
    Rolled { seat: Seat, face: Face },
    /// Kind 1: `seat` bids `quantity` dice of `face`.
    Bid { seat: Seat, quantity: u8, face: Face },
    /// Kind 2: `seat` challenges the last bid.
    Challenged { seat: Seat },
    /// Kind 3: `seat` shows its `dice`.
    Showed { seat: Seat, dice: Dice },
    /// Kind 4: so many dice were `found` to count as `face`, and `loser` loses the round.
    Counted { face: Face, found: u8, loser: Seat },
    /// Kind 5, with `play=out`: `seat` gives up a die, and has so many `left`.
    LostDie { seat: Seat, left: u8 },
}

impl<'a> engine::Event<'a> for Event {
    #[inline]
    fn write(&self, bytes: &mut Vec<u8>) {
        let mut record = [0; 8];
        let mut put = |at: usize, fields: &[u8]| record[at..][..fields.len()].copy_from_slice(fields);
        match *self {
            Self::Rolled { seat, face } => put(0, &[0, seat.into(), face.0]),
            Self::Bid { seat, quantity, face } => put(0, &[1, seat.into(), quantity, face.0]),
            Self::Challenged { seat } => put(0, &[2, seat.into()]),
            Self::Showed { seat, dice } => {
                put(0, &[3, seat.into()]);
                put(2, &dice.bytes());
            }
            Self::Counted { face, found, loser } => put(0, &[4, face.0, found, loser.into()]),
            Self::LostDie { seat, left } => put(0, &[5, seat.into(), left]),
        }
        bytes.extend_from_slice(&record);
    }

    #[inline]
    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let [kind, a, b, c, d, e, f, _] = *bytes.split_off(..8)?.first_chunk()?;
        let seat = Seat::from_byte(a);
        Some(match kind {
            0 => Self::Rolled { seat: seat?, face: Face::new(b)? },
            1 => Self::Bid { seat: seat?, quantity: b, face: Face::new(c)? },
            2 => Self::Challenged { seat: seat? },
            3 => Self::Showed { seat: seat?, dice: Dice::from_bytes([b, c, d, e, f])? },
            4 => Self::Counted { face: Face::new(a)?, found: b, loser: Seat::from_byte(c)? },
            5 => Self::LostDie { seat: seat?, left: b },
            _ => return None,
        })
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Rolled { seat, face } => write!(f, "{seat} rolls a {}", face.name(1)),
            Self::Bid { seat, quantity, face } => write!(f, "{seat} bids {}", Bid { quantity, face }),
            Self::Challenged { seat } => write!(f, "{seat} challenges the bid"),
            Self::Showed { seat, dice } => write!(f, "{seat} shows {dice}"),
            Self::Counted { face, found, loser } => {
                write!(f, "counting wild dice, the table has {found} {}, so {loser} loses", face.name(found))
            }
            Self::LostDie { seat, left: 0 } => write!(f, "{seat} gives up a last die, and is out"),
            Self::LostDie { seat, left } => write!(f, "{seat} gives up a die, and has {left} left"),
        }
    }
}
