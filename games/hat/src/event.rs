//! What a seat observes in That's Not a Hat.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Arrow, Back, Card, Colour, Object, Tone};
use parlour_core::Seat;

/// What a seat observes. Every object is in that seat's own names, which fog may have crossed.
///
/// A record is 8 bytes: the kind, a byte for each field in order, then zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Event {
    /// Kind 0: a new deal. Rounds count from 0, and card numbers start again.
    RoundBegan { round: u8, starter: Seat },
    /// Kind 1: `seat` gets a gift, face up.
    Dealt { seat: Seat, card: Card, object: Object },
    /// Kind 2: the shop has a new top card.
    Shop { card: Card, object: Object },
    /// Kind 3: `seat` takes the shop's top card.
    Took { seat: Seat, card: Card },
    /// Kind 4: all have their last look at `card`, which is turned face down.
    Turned { card: Card, object: Object, colour: Colour, arrow: Arrow },
    /// Kind 5: `giver` has `card` in hand for `receiver`, and must make a claim.
    Passing { giver: Seat, receiver: Seat, card: Card },
    /// Kind 6: `giver` calls `card` an `object`, and `receiver` must answer.
    Claimed { giver: Seat, receiver: Seat, card: Card, object: Object, tone: Tone },
    /// Kind 7: `seat` keeps `card`.
    Accepted { seat: Seat, card: Card },
    /// Kind 8: `seat` refuses `card`, which is turned up as an `object` and goes to `loser` as a penalty.
    Refused { seat: Seat, card: Card, object: Object, loser: Seat },
    /// Kind 9, private: fog touched these two cards, and may have crossed them.
    Hazy { first: Card, second: Card },
    /// Kind 10: someone holds three penalties, or the round is `truncated` at the pass cap.
    RoundEnded { truncated: bool },
}

impl<'a> parlour_core::Event<'a> for Event {
    #[inline(always)]
    fn write(&self, bytes: &mut Vec<u8>) {
        let [kind, a, b, c, d, e] = match *self {
            Self::RoundBegan { round, starter } => [0, round, starter.into(), 0, 0, 0],
            Self::Dealt { seat, card, object } => [1, seat.into(), card.0, object.0, 0, 0],
            Self::Shop { card, object } => [2, card.0, object.0, 0, 0, 0],
            Self::Took { seat, card } => [3, seat.into(), card.0, 0, 0, 0],
            Self::Turned { card, object, colour, arrow } => [4, card.0, object.0, colour as u8, arrow as u8, 0],
            Self::Passing { giver, receiver, card } => [5, giver.into(), receiver.into(), card.0, 0, 0],
            Self::Claimed { giver, receiver, card, object, tone } => {
                [6, giver.into(), receiver.into(), card.0, object.0, tone as u8]
            }
            Self::Accepted { seat, card } => [7, seat.into(), card.0, 0, 0, 0],
            Self::Refused { seat, card, object, loser } => [8, seat.into(), card.0, object.0, loser.into(), 0],
            Self::Hazy { first, second } => [9, first.0, second.0, 0, 0, 0],
            Self::RoundEnded { truncated } => [10, truncated.into(), 0, 0, 0, 0],
        };
        bytes.extend_from_slice(&[kind, a, b, c, d, e, 0, 0]);
    }

    #[inline(always)]
    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let (&[kind, a, b, c, d, e, _, _], rest) = bytes.split_first_chunk()?;
        *bytes = rest;
        let (seat, card, object) = (Seat::from_byte, Card::from_byte, Object::from_byte);
        Some(match kind {
            0 => Self::RoundBegan { round: a, starter: seat(b)? },
            1 => Self::Dealt { seat: seat(a)?, card: card(b)?, object: object(c)? },
            2 => Self::Shop { card: card(a)?, object: object(b)? },
            3 => Self::Took { seat: seat(a)?, card: card(b)? },
            4 => Self::Turned {
                card: card(a)?,
                object: object(b)?,
                colour: *[Colour::Dark, Colour::Light].get(usize::from(c))?,
                arrow: *[Arrow::Left, Arrow::Right].get(usize::from(d))?,
            },
            5 => Self::Passing { giver: seat(a)?, receiver: seat(b)?, card: card(c)? },
            6 => Self::Claimed {
                giver: seat(a)?,
                receiver: seat(b)?,
                card: card(c)?,
                object: object(d)?,
                tone: *Tone::ALL.get(usize::from(e))?,
            },
            7 => Self::Accepted { seat: seat(a)?, card: card(b)? },
            8 => Self::Refused { seat: seat(a)?, card: card(b)?, object: object(c)?, loser: seat(d)? },
            9 => Self::Hazy { first: card(a)?, second: card(b)? },
            10 => Self::RoundEnded { truncated: a != 0 },
            _ => return None,
        })
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::RoundBegan { round, starter } => write!(f, "round {} begins; {starter} starts", u32::from(round) + 1),
            Self::Dealt { seat, card, object } => write!(f, "{seat} is dealt {card}: {object}"),
            Self::Shop { card, object } => write!(f, "the shop shows {card}: {object}"),
            Self::Took { seat, card } => write!(f, "{seat} takes {card} from the shop"),
            Self::Turned { card, object, colour, arrow } => {
                write!(f, "{card} ({object}) is turned face down: {}", Back { colour, arrow })
            }
            Self::Passing { giver, receiver, card } => write!(f, "{giver} passes {card} to {receiver}"),
            Self::Claimed { giver, card, object, tone, .. } => write!(f, "{giver} calls {card} \"{object}\", {tone}"),
            Self::Accepted { seat, card } => write!(f, "{seat} accepts {card}"),
            Self::Refused { seat, card, object, loser } => {
                write!(f, "{seat} refuses {card}, which is: {object}; {loser} takes the penalty")
            }
            Self::Hazy { first, second } => write!(f, "{first} and {second} feel hazy"),
            Self::RoundEnded { truncated: false } => f.write_str("the round ends"),
            Self::RoundEnded { truncated: true } => f.write_str("the round is truncated at the pass cap"),
        }
    }
}
