//! How a game ended.

use serde::{Deserialize, Serialize};

use crate::{MAX_SEATS, Seat};

/// Why a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// By its rules.
    Finished,
    /// At a cap, and scored as it stood.
    Truncated,
    /// By this seat's fault. It is last, and nothing is known of the others.
    Forfeited(Seat),
}

/// What the players of a game are after, and so what ranks them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayedFor {
    /// Only the order of the scores counts.
    #[default]
    Places,
    /// The score itself counts, as chips do.
    Score {
        /// No seat scores less in one game.
        lowest: i32,
        /// No seat scores more in one game.
        highest: i32,
    },
}

/// A game's ending, and a score for each seat. Higher is better, and equal scores share the place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Why the game stopped.
    pub ending: Ending,
    seats: u8,
    scores: [i32; MAX_SEATS],
}

impl Outcome {
    /// Takes a score for each seat, in order.
    #[inline]
    pub fn new(ending: Ending, scores: impl IntoIterator<Item = i32>) -> Self {
        // A loop would fill the array in memory, and copying it from there at once stalls the processor.
        let (mut given, mut seats) = (scores.into_iter().fuse(), 0);
        let mut next = || given.next().inspect(|_| seats += 1).unwrap_or(0);
        let scores = [next(), next(), next(), next(), next(), next(), next(), next()];
        Self { ending, seats, scores }
    }

    /// The outcome of a game that `offender` forfeits.
    pub fn forfeit(offender: Seat, seats: usize) -> Self {
        Self::new(Ending::Forfeited(offender), Seat::first(seats).map(|seat| -i32::from(seat == offender)))
    }

    /// The scores, by seat.
    #[inline]
    pub fn scores(&self) -> &[i32] {
        &self.scores[..self.seats.into()]
    }

    /// How many seats did better than `seat`: 0 for a winner.
    #[inline]
    pub fn place(&self, seat: Seat) -> u8 {
        self.scores().iter().filter(|&&score| score > self.scores[seat.index()]).count() as u8
    }

    /// The part of the win that is `seat`'s. Winners share it equally.
    pub fn win_share(&self, seat: Seat) -> f64 {
        let winners = Seat::first(self.seats.into()).filter(|&seat| self.place(seat) == 0).count();
        if self.place(seat) == 0 { 1.0 / winners as f64 } else { 0.0 }
    }
}
