//! Which deals are learnt from, and which are kept for scoring.

use parlour_engine::Seed;
use parlour_store::{Archive, GameId};

/// A part of a dataset. All the games of a deal share their cards, so they share their part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// Seven deals in ten.
    Train,
    /// One in ten, for choosing among models.
    Validation,
    /// Two in ten, for the figures that are reported.
    Test,
}

impl Split {
    /// The part of the deal with this number. It never changes, so a store may grow after a model has learnt from it.
    pub fn of(deal: u64) -> Self {
        match Seed(0).derive(0, deal).0 % 10 {
            0..7 => Self::Train,
            7 => Self::Validation,
            _ => Self::Test,
        }
    }

    /// The part of a stored game: that of its deal, or in a series, one that the whole series shares.
    pub fn of_game(archive: &Archive, game: GameId) -> Self {
        Self::of(archive.manifest().unit_of(game))
    }

    /// Its name in an exported file.
    pub fn name(self) -> &'static str {
        ["train", "validation", "test"][self as usize]
    }
}
