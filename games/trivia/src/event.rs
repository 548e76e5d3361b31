//! What a seat observes in History Trivia.

use std::{borrow::Cow, fmt};

use serde::{Deserialize, Serialize};

use super::{Category, Choice, Space};
use parlour_core::Seat;

/// What a seat observes. No event says where in the bank a question is.
///
/// A record is 12 bytes and then its text: the kind; three bytes for the small fields in order; `cards` as a
/// little-endian `u32`; and the length of the UTF-8 text, likewise. What an event lacks is zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Event<'a> {
    /// Kind 0: the deck of `category` is called `text`, and starts with so many `cards`.
    Deck { category: Category, cards: u32, text: Cow<'a, str> },
    /// Kind 1: a selector is turned up. Its `letter`, from 0, says which question is read on every card.
    Selector { letter: u8 },
    /// Kind 2: a card of `category` is dealt to `space`.
    Dealt { space: Space, category: Category },
    /// Kind 3: `seat` picks `space`, and hears its question. So many `choices` follow; with none, it is open.
    Asked { seat: Seat, space: Space, choices: u8, text: Cow<'a, str> },
    /// Kind 4: one option of the question.
    Offered { choice: Choice, text: Cow<'a, str> },
    /// Kind 5: `seat` answers, and keeps the card if `correct`. In a record, no `choice` is 255.
    Answered { seat: Seat, correct: bool, choice: Option<Choice>, text: Cow<'a, str> },
    /// Kind 6, for the reader alone unless `reveal=all`: the right answer.
    Revealed { text: Cow<'a, str> },
    /// Kind 7: `seat` fills `space` from the deck of `category`.
    Refilled { seat: Seat, space: Space, category: Category },
    /// Kind 8: a deck ran out, so every category's discards are shuffled into their decks.
    Reshuffled,
}

const NO_CHOICE: u8 = u8::MAX;

impl<'a> parlour_core::Event<'a> for Event<'a> {
    #[inline]
    fn write(&self, bytes: &mut Vec<u8>) {
        let (fields, cards, text): ([u8; 4], u32, &str) = match self {
            Self::Deck { category, cards, text } => ([0, category.0, 0, 0], *cards, text),
            Self::Selector { letter } => ([1, *letter, 0, 0], 0, ""),
            Self::Dealt { space, category } => ([2, space.0, category.0, 0], 0, ""),
            Self::Asked { seat, space, choices, text } => ([3, (*seat).into(), space.0, *choices], 0, text),
            Self::Offered { choice, text } => ([4, choice.0, 0, 0], 0, text),
            Self::Answered { seat, correct, choice, text } => {
                ([5, (*seat).into(), (*correct).into(), choice.map_or(NO_CHOICE, u8::from)], 0, text)
            }
            Self::Revealed { text } => ([6, 0, 0, 0], 0, text),
            Self::Refilled { seat, space, category } => ([7, (*seat).into(), space.0, category.0], 0, ""),
            Self::Reshuffled => ([8, 0, 0, 0], 0, ""),
        };
        bytes.extend_from_slice([fields, cards.to_le_bytes(), (text.len() as u32).to_le_bytes()].as_flattened());
        bytes.extend_from_slice(text.as_bytes());
    }

    #[inline]
    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let (&[kind, a, b, c], rest) = bytes.split_first_chunk()?;
        let (&cards, rest) = rest.split_first_chunk()?;
        let (&length, rest) = rest.split_first_chunk()?;
        let (text, rest) = rest.split_at_checked(u32::from_le_bytes(length) as usize)?;
        let text = Cow::Borrowed(str::from_utf8(text).ok()?);
        *bytes = rest;
        let (seat, space, category) = (Seat::from_byte, Space::from_byte, Category::from_byte);
        Some(match kind {
            0 => Self::Deck { category: category(a)?, cards: u32::from_le_bytes(cards), text },
            1 => Self::Selector { letter: a },
            2 => Self::Dealt { space: space(a)?, category: category(b)? },
            3 => Self::Asked { seat: seat(a)?, space: space(b)?, choices: c, text },
            4 => Self::Offered { choice: Choice::from_byte(a)?, text },
            5 => Self::Answered { seat: seat(a)?, correct: b != 0, choice: Choice::from_byte(c), text },
            6 => Self::Revealed { text },
            7 => Self::Refilled { seat: seat(a)?, space: space(b)?, category: category(c)? },
            8 => Self::Reshuffled,
            _ => return None,
        })
    }
}

impl fmt::Display for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Deck { category, cards, text } => write!(f, "{category} is {text}, with {cards} cards"),
            Self::Selector { letter } => write!(f, "the selector shows {}", char::from(b'A'.saturating_add(*letter))),
            Self::Dealt { space, category } => write!(f, "{space} is dealt a card of {category}"),
            Self::Asked { seat, space, text, .. } => write!(f, "{seat} picks {space}: {text}"),
            Self::Offered { choice, text } => write!(f, "{choice}. {text}"),
            Self::Answered { seat, correct, text, .. } => {
                write!(f, "{seat} answers \"{text}\", which is {}", if *correct { "right" } else { "wrong" })
            }
            Self::Revealed { text } => write!(f, "the answer is \"{text}\""),
            Self::Refilled { seat, space, category } => write!(f, "{seat} fills {space} from {category}"),
            Self::Reshuffled => f.write_str("the discards are shuffled into their decks"),
        }
    }
}
