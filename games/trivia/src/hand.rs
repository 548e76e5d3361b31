//! The cards that a player has won.

use super::Category;

/// How many cards a player holds of each category.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand(pub [u8; Category::COUNT]);

impl Hand {
    /// The most cards that a hand can hold without having won.
    pub const LARGEST_UNFINISHED: usize = 12;

    /// The categories covered: one for each that is held, and a wild for every three spare cards of one.
    #[inline]
    pub fn coverage(self) -> u8 {
        self.0.iter().filter(|&&cards| cards > 0).map(|cards| 1 + (cards - 1) / 3).sum()
    }

    /// Whether it covers all five categories.
    #[inline]
    pub fn has_won(self) -> bool {
        usize::from(self.coverage()) >= Category::COUNT
    }

    /// This hand with one more card.
    #[inline]
    pub fn with(mut self, category: Category) -> Self {
        self.0[category.index()] += 1;
        self
    }
}
