//! What a player may do.

use std::fmt;

use crate::Rank;

/// An action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Action 0: does not doubt the claim.
    LetGo,
    /// Action 1: has the claimed cards shown.
    Doubt,
    /// Action 2: claims that the cards just laid are all of the due rank.
    Done,
    /// Action 3 and up: lays one card face down.
    Lay(Rank),
}

impl Move {
    /// Its action's number.
    pub fn index(self) -> u32 {
        match self {
            Self::LetGo => 0,
            Self::Doubt => 1,
            Self::Done => 2,
            Self::Lay(rank) => 3 + rank.index() as u32,
        }
    }

    /// The move with this action number.
    pub fn from_index(index: u32) -> Option<Self> {
        match index as usize {
            fixed @ 0..3 => Some([Self::LetGo, Self::Doubt, Self::Done][fixed]),
            card => Rank::new(card - 3).map(Self::Lay),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LetGo => f.write_str("let it go"),
            Self::Doubt => f.write_str("doubt"),
            Self::Done => f.write_str("done"),
            Self::Lay(rank) => rank.fmt(f),
        }
    }
}
