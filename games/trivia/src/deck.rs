//! A category's deck and the pile of selectors. A deal costs the same whatever the size of the bank.

use rand::RngCore;

use parlour_core::{Stream, mix};

/// A card's number in its deck. Card `c` holds questions `c * letters ..` of the deck's shuffled order.
pub(super) type CardNumber = u32;

/// The cards that have left a deck and not been won.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Piles {
    pub discards: Vec<CardNumber>,
    /// Discards that were shuffled back in.
    pub returned: Vec<CardNumber>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Deck {
    pub order: Permutation,
    /// Cards never drawn. They are random already, so they are taken in turn.
    pub fresh: u32,
    pub piles: Piles,
    stream: Stream,
}

impl Deck {
    pub fn new(questions: usize, letters: usize, mut stream: Stream, mut piles: Piles) -> Self {
        piles.discards.clear();
        piles.returned.clear();
        let order = Permutation { size: questions as u64, key: stream.next_u64() };
        Self { order, fresh: (questions / letters) as u32, piles, stream }
    }

    pub fn cards(&self) -> usize {
        self.fresh as usize + self.piles.returned.len()
    }

    /// The top card. The deck must not be empty.
    pub fn draw(&mut self) -> CardNumber {
        let at = self.stream.below(self.cards());
        if at < self.piles.returned.len() {
            return self.piles.returned.swap_remove(at);
        }
        self.fresh -= 1;
        self.fresh
    }

    pub fn shuffle_in_discards(&mut self) {
        self.piles.returned.append(&mut self.piles.discards);
    }
}

/// A shuffle of `0..size` that is computed an entry at a time: a Feistel network, repeated until it lands in range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Permutation {
    pub size: u64,
    pub key: u64,
}

impl Permutation {
    const ROUNDS: u64 = 8;

    pub fn get(self, index: usize) -> usize {
        // A network on very few bits is measurably uneven.
        let half_bits = self.size.next_power_of_two().ilog2().div_ceil(2).max(3);
        let half = (1 << half_bits) - 1;
        let mut value = index as u64;
        loop {
            let (mut left, mut right) = (value >> half_bits, value & half);
            for round in 0..Self::ROUNDS {
                (left, right) = (right, left ^ (mix(self.key ^ (round << 32 | right)) & half));
            }
            value = left << half_bits | right;
            if value < self.size {
                return value as usize;
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Selectors {
    pub letter: u8,
    /// A bit for each letter not yet used.
    pile: u16,
    all: u16,
    stream: Stream,
}

impl Selectors {
    pub fn new(letters: usize, mut stream: Stream) -> Self {
        let (all, letter) = ((1 << letters) - 1, stream.below(letters) as u8);
        Self { letter, pile: all & !(1 << letter), all, stream }
    }

    /// Turns up the next selector. The letter changes, unless there is only one.
    pub fn turn_up(&mut self) {
        if self.pile == 0 {
            self.pile = self.all;
        }
        let candidates = self.pile & !(1 << self.letter);
        let skip = self.stream.below(candidates.count_ones() as usize);
        if let Some(letter) = (0..16).filter(|letter| candidates >> letter & 1 == 1).nth(skip) {
            self.letter = letter;
            self.pile &= !(1 << letter);
        }
    }
}
