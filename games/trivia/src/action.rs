//! Picking, answering and refilling, and the numbers that stand for them.

use std::fmt;

use parlour_core::Action;

parlour_core::index_type! {
    /// One of the five categories, each with its deck.
    Category < 5
}

parlour_core::index_type! {
    /// One of the board's five spaces.
    Space < 5
}

parlour_core::index_type! {
    /// One of a question's options, in the order asked: 0 is A.
    Choice < parlour_questions::MAX_CHOICES
}

impl Category {
    /// All five, in order.
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        Self::first(Self::COUNT)
    }
}

impl Space {
    /// All five, in order.
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        Self::first(Self::COUNT)
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "category {}", self.0)
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "space {}", self.0)
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(b'A' + self.0).fmt(f)
    }
}

const FIRST_REFILL: u32 = 5;
const SAY: u32 = 10;
const FIRST_CHOICE: u32 = 11;

/// What a seat does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move<'a> {
    /// Actions 0 to 4: have the question on this space read.
    Pick(Space),
    /// Actions 5 to 9: fill the empty space from this deck.
    Refill(Category),
    /// Action 10: answer in free text. Empty text is a wrong answer.
    Say(&'a str),
    /// Actions 11 and up: answer with this option.
    Choose(Choice),
}

impl<'a> Move<'a> {
    /// Its action number.
    #[inline]
    pub fn index(self) -> u32 {
        match self {
            Self::Pick(space) => space.0.into(),
            Self::Refill(category) => FIRST_REFILL + u32::from(category.0),
            Self::Say(_) => SAY,
            Self::Choose(choice) => FIRST_CHOICE + u32::from(choice.0),
        }
    }

    /// The move that `action` stands for.
    #[inline]
    pub fn from_action(action: Action<'a>) -> Option<Self> {
        match action.index {
            index @ ..FIRST_REFILL => Space::new(index as usize).map(Self::Pick),
            index @ FIRST_REFILL..SAY => Category::new((index - FIRST_REFILL) as usize).map(Self::Refill),
            SAY => Some(Self::Say(action.text)),
            index => Choice::new((index - FIRST_CHOICE) as usize).map(Self::Choose),
        }
    }
}

impl<'a> From<Move<'a>> for Action<'a> {
    #[inline]
    fn from(chosen: Move<'a>) -> Self {
        Self { index: chosen.index(), text: if let Move::Say(text) = chosen { text } else { "" } }
    }
}
