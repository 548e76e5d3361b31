//! What a seat observes.

use std::fmt;

use parlour_sdk::{Seat, engine};
use serde::{Deserialize, Serialize};

use crate::{Cards, Rank};

const RECORD: usize = 16;

/// What a seat observes. A record is 16 bytes: the kind, the fields in order, then zeros. Cards take a byte a rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Event {
    /// Kind 0, private: `seat` is dealt one card.
    Dealt { seat: Seat, rank: Rank },
    /// Kind 1, private: the whole hand of `seat`, after the deal and before each of its plays.
    Holds { seat: Seat, cards: Cards },
    /// Kind 2: `seat` must play, and `rank` is due.
    Due { seat: Seat, rank: Rank },
    /// Kind 3, private: `seat` lays one card.
    Laid { seat: Seat, rank: Rank },
    /// Kind 4: `seat` has laid `count` cards as `rank`, and has so many `left`.
    Played { seat: Seat, rank: Rank, count: u8, left: u8 },
    /// Kind 5: `seat` lets the claim go.
    Passed { seat: Seat },
    /// Kind 6: `seat` doubts the claim.
    Doubted { seat: Seat },
    /// Kind 7: the `cards` that `seat` laid are turned up.
    Showed { seat: Seat, cards: Cards },
    /// Kind 8: `seat` takes the pile, of `count` cards.
    Took { seat: Seat, count: u8 },
    /// Kind 9, private: the `cards` of the pile that `seat` took.
    PickedUp { seat: Seat, cards: Cards },
    /// Kind 10: `seat` has no cards and its claim stands, so it wins.
    WentOut { seat: Seat },
}

impl<'a> engine::Event<'a> for Event {
    #[inline]
    fn write(&self, bytes: &mut Vec<u8>) {
        let mut record = [0; RECORD];
        let mut put = |kind, seat: Seat, fields: &[u8]| {
            (record[0], record[1]) = (kind, seat.into());
            record[2..][..fields.len()].copy_from_slice(fields);
        };
        match *self {
            Self::Dealt { seat, rank } => put(0, seat, &[rank.0]),
            Self::Holds { seat, cards } => put(1, seat, cards.bytes()),
            Self::Due { seat, rank } => put(2, seat, &[rank.0]),
            Self::Laid { seat, rank } => put(3, seat, &[rank.0]),
            Self::Played { seat, rank, count, left } => put(4, seat, &[rank.0, count, left]),
            Self::Passed { seat } => put(5, seat, &[]),
            Self::Doubted { seat } => put(6, seat, &[]),
            Self::Showed { seat, cards } => put(7, seat, cards.bytes()),
            Self::Took { seat, count } => put(8, seat, &[count]),
            Self::PickedUp { seat, cards } => put(9, seat, cards.bytes()),
            Self::WentOut { seat } => put(10, seat, &[]),
        }
        bytes.extend_from_slice(&record);
    }

    #[inline]
    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let [kind, seat, fields @ .., _] = *bytes.split_off(..RECORD)?.first_chunk::<RECORD>()?;
        let (seat, rank, cards) = (Seat::from_byte(seat)?, Rank::from_byte(fields[0]), || Cards::from_bytes(fields));
        Some(match kind {
            0 => Self::Dealt { seat, rank: rank? },
            1 => Self::Holds { seat, cards: cards()? },
            2 => Self::Due { seat, rank: rank? },
            3 => Self::Laid { seat, rank: rank? },
            4 => Self::Played { seat, rank: rank?, count: fields[1], left: fields[2] },
            5 => Self::Passed { seat },
            6 => Self::Doubted { seat },
            7 => Self::Showed { seat, cards: cards()? },
            8 => Self::Took { seat, count: fields[0] },
            9 => Self::PickedUp { seat, cards: cards()? },
            10 => Self::WentOut { seat },
            _ => return None,
        })
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Dealt { seat, rank } => write!(f, "{seat} is dealt {rank}"),
            Self::Holds { seat, cards } => write!(f, "{seat} holds {cards}"),
            Self::Due { seat, rank } => write!(f, "{} are due from {seat}", rank.plural()),
            Self::Laid { seat, rank } => write!(f, "{seat} lays {rank} face down"),
            Self::Played { seat, rank, count, left } => {
                write!(f, "{seat} claims to have laid {}, and has {left} left", rank.counted(count))
            }
            Self::Passed { seat } => write!(f, "{seat} lets it go"),
            Self::Doubted { seat } => write!(f, "{seat} doubts it"),
            Self::Showed { seat, cards } => write!(f, "{seat} had laid {cards}"),
            Self::Took { seat, count: 1 } => write!(f, "{seat} takes the pile of 1 card"),
            Self::Took { seat, count } => write!(f, "{seat} takes the pile of {count} cards"),
            Self::PickedUp { seat, cards } => write!(f, "{seat} picks up {cards}"),
            Self::WentOut { seat } => write!(f, "{seat} has no cards left, and wins"),
        }
    }
}
