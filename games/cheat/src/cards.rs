//! Ranks, and heaps of cards. Suits never matter.

use std::{
    fmt,
    ops::{AddAssign, Index, SubAssign},
};

use serde::{Deserialize, Serialize};

/// How many cards there are of each rank, which is also the most that one play may lay.
pub(crate) const SUITS: u8 = 4;

parlour_sdk::engine::index_type! {
    /// A rank: 0 is the ace, 1 the two, and 12 the king.
    Rank < 13
}

const NAMES: [&str; Rank::COUNT] =
    ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];

impl Rank {
    /// The rank that is due so many `plays` after this one, in a deck of `ranks`.
    pub fn onward(self, plays: usize, ranks: usize) -> Self {
        Self(((self.index() + plays) % ranks.clamp(1, Self::COUNT)) as u8)
    }

    /// Its name for several cards.
    pub(crate) fn plural(self) -> String {
        let name = NAMES[self.index()];
        format!("{name}{}", if name == "six" { "es" } else { "s" })
    }

    /// So many cards of it, in words.
    pub(crate) fn counted(self, count: u8) -> String {
        if count == 1 { self.to_string() } else { format!("{count} {}", self.plural()) }
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = NAMES[self.index()];
        write!(f, "{} {name}", if name.starts_with(['a', 'e']) { "an" } else { "a" })
    }
}

/// How many cards of each rank, from none to four. In JSON it is a list with the rank of each card, lowest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Rank>", into = "Vec<Rank>")]
pub struct Cards([u8; Rank::COUNT]);

impl Cards {
    /// `count` cards of `rank`.
    pub fn of(rank: Rank, count: u8) -> Self {
        let mut cards = Self::default();
        cards.0[rank.index()] = count.min(SUITS);
        cards
    }

    /// Every card of the lowest `ranks` ranks.
    pub fn deck(ranks: usize) -> Self {
        Self(std::array::from_fn(|rank| if rank < ranks { SUITS } else { 0 }))
    }

    /// How many there are in all.
    pub fn count(&self) -> u8 {
        self.0.iter().sum()
    }

    /// The ranks of which there is a card, lowest first.
    pub fn ranks(&self) -> impl Iterator<Item = Rank> + Clone {
        Rank::first(Rank::COUNT).filter(|&rank| self[rank] > 0)
    }

    /// The rank of each card, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = Rank> {
        self.ranks().flat_map(|rank| std::iter::repeat_n(rank, self[rank].into()))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn from_bytes(bytes: [u8; Rank::COUNT]) -> Option<Self> {
        bytes.iter().all(|&count| count <= SUITS).then_some(Self(bytes))
    }
}

impl Index<Rank> for Cards {
    type Output = u8;

    fn index(&self, rank: Rank) -> &u8 {
        &self.0[rank.index()]
    }
}

/// No rank goes above four, so that events which a frontend got wrong cannot overflow a count.
impl AddAssign for Cards {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count = SUITS.min(*count + more));
    }
}

/// Takes away those of the cards that are there.
impl SubAssign for Cards {
    fn sub_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(count, fewer)| *count = count.saturating_sub(fewer));
    }
}

impl TryFrom<Vec<Rank>> for Cards {
    type Error = String;

    fn try_from(ranks: Vec<Rank>) -> Result<Self, String> {
        let mut cards = Self::default();
        for rank in ranks {
            if cards[rank] == SUITS {
                return Err(format!("the deck has only {}", rank.counted(SUITS)));
            }
            cards += Self::of(rank, 1);
        }
        Ok(cards)
    }
}

impl From<Cards> for Vec<Rank> {
    fn from(cards: Cards) -> Self {
        cards.iter().collect()
    }
}

impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut groups = self.ranks().map(|rank| rank.counted(self[rank])).peekable();
        f.write_str(groups.next().as_deref().unwrap_or("nothing"))?;
        while let Some(group) = groups.next() {
            write!(f, "{}{group}", if groups.peek().is_some() { ", " } else { " and " })?;
        }
        Ok(())
    }
}
