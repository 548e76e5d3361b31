//! Cards, their backs, and the deck that they are drawn from.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{MAX_GIFTS, Object, PENALTY_LIMIT};
use parlour_core::{MAX_SEATS, Seat, Stream};

/// Cards of one back colour.
pub(super) const DECK_SIZE: usize = 55;

parlour_core::index_type! {
    /// A card, numbered in the order that this round showed it. The number says nothing of its face.
    Card < MAX_SEATS * (MAX_GIFTS + PENALTY_LIMIT as usize - 1) + 2
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "card {}", self.0)
    }
}

/// A set of cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardSet(u64);

impl CardSet {
    /// Adds `card`.
    #[inline]
    pub fn insert(&mut self, card: Card) {
        self.0 |= 1 << card.0;
    }

    /// Takes `card` out.
    #[inline]
    pub fn remove(&mut self, card: Card) {
        self.0 &= !(1 << card.0);
    }

    /// Whether `card` is in it.
    #[inline]
    pub fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 == 1
    }

    /// How many cards it has.
    #[inline]
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Its cards, oldest first.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Card> + Clone {
        std::iter::from_fn(move || {
            let card = Card::new(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(card)
        })
    }
}

/// The colour of a card's back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    /// 0, and the only colour with `decks=1`.
    #[default]
    Dark,
    /// 1.
    Light,
}

/// The arrow on a card's back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arrow {
    /// 0: to the next seat up.
    #[default]
    Left,
    /// 1: to the next seat down.
    Right,
}

impl Arrow {
    /// The neighbour of `seat` that it points at.
    #[inline]
    pub fn neighbour(self, seat: Seat, players: usize) -> Seat {
        match self {
            Self::Left => seat.left(players),
            Self::Right => seat.right(players),
        }
    }
}

/// What a face-down card shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Back {
    /// Its colour.
    pub colour: Colour,
    /// Its arrow.
    pub arrow: Arrow,
}

impl Back {
    /// Each kind of back, with how many cards have it. The first two make the deck of `decks=1`.
    pub const PRINTED: [(Self, u8); 4] = [
        (Self { colour: Colour::Dark, arrow: Arrow::Left }, 28),
        (Self { colour: Colour::Dark, arrow: Arrow::Right }, 27),
        (Self { colour: Colour::Light, arrow: Arrow::Left }, 27),
        (Self { colour: Colour::Light, arrow: Arrow::Right }, 28),
    ];
}

impl fmt::Display for Back {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} back, arrow {}", ["dark", "light"][self.colour as usize], ["left", "right"][self.arrow as usize])
    }
}

/// The cards not yet shown. A round uses few of them, so each is drawn when needed rather than all shuffled first.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Deck {
    pub objects: [Object; Object::COUNT],
    pub left: usize,
    backs_left: [u8; 4],
    stream: Stream,
}

impl Deck {
    pub fn new(decks: usize, stream: Stream) -> Self {
        let backs_left = std::array::from_fn(|kind| if kind < 2 * decks { Back::PRINTED[kind].1 } else { 0 });
        Self { objects: Object::ALL, left: decks * DECK_SIZE, backs_left, stream }
    }

    /// The face and the back are drawn apart, so a back never names its card.
    #[inline]
    pub fn draw(&mut self) -> (Object, Back) {
        let (face, mut back) = (self.stream.below(self.left), self.stream.below(self.left) as u8);
        self.left -= 1;
        self.objects.swap(face, self.left);
        let mut kind = 0;
        while back >= self.backs_left[kind] {
            back -= self.backs_left[kind];
            kind += 1;
        }
        self.backs_left[kind] -= 1;
        (self.objects[self.left], Back::PRINTED[kind].0)
    }
}
