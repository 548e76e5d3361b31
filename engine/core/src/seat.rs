//! Places at the table.

use std::fmt;

/// The most seats that any game has.
pub const MAX_SEATS: usize = 8;

index_type! {
    /// A place at the table. Seat 0 starts, and left is the next seat up.
    Seat < MAX_SEATS
}

impl Seat {
    /// Seat 0.
    pub const FIRST: Self = Self(0);

    /// The seat so many `places` to the left, at a table of `seats`.
    #[inline]
    pub fn onward(self, places: usize, seats: usize) -> Self {
        Self(((self.index() + places) % seats.clamp(1, MAX_SEATS)) as u8)
    }

    /// The neighbour on the left, at a table of `seats`.
    #[inline]
    pub fn left(self, seats: usize) -> Self {
        Self(if self.index() + 1 >= seats.min(MAX_SEATS) { 0 } else { self.0 + 1 })
    }

    /// The neighbour on the right, at a table of `seats`.
    #[inline]
    pub fn right(self, seats: usize) -> Self {
        Self(if self.0 == 0 { seats.clamp(1, MAX_SEATS) as u8 - 1 } else { self.0 - 1 })
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seat {}", self.0)
    }
}
