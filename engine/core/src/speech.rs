//! Claims, which assert something hidden, and the answers to them.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{MAX_SEATS, Seat, SpecError};

/// Something that a claim may be. Each game says what its labels mean, in [`Game::LABELS`](crate::Game::LABELS).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Label {
    /// What it asserts is not so.
    False,
    /// The claimant does not believe it.
    Lie,
    /// It shows more strength than the claimant has.
    Bluff,
    /// It shows less strength than the claimant has.
    Bait,
}

impl Label {
    /// Each label, with its name.
    pub const ALL: [(Self, &str); 4] =
        [(Self::False, "false"), (Self::Lie, "lie"), (Self::Bluff, "bluff"), (Self::Bait, "bait")];

    /// Its name in flags and columns.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Label {
    type Err = SpecError;

    fn from_str(name: &str) -> Result<Self, SpecError> {
        let found = Self::ALL.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
        found.map(|&(label, _)| label).ok_or_else(|| SpecError::unknown("label", name, Self::ALL.map(|(_, name)| name)))
    }
}

/// An action that asserts something hidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    hearers: [bool; MAX_SEATS],
    labels: [Option<bool>; Label::ALL.len()],
}

impl Claim {
    /// A claim that is made to `hearers`, who may come to answer it.
    pub fn to(hearers: impl IntoIterator<Item = Seat>) -> Self {
        let mut claim = Self::default();
        hearers.into_iter().for_each(|seat| claim.hearers[seat.index()] = true);
        claim
    }

    /// Says whether `label` applies, or with `None` that it cannot be told.
    pub fn with(mut self, label: Label, applies: impl Into<Option<bool>>) -> Self {
        self.labels[label as usize] = applies.into();
        self
    }

    /// The seats that it is made to.
    pub fn hearers(&self) -> impl Iterator<Item = Seat> + Clone {
        Seat::first(MAX_SEATS).filter(|seat| self.hearers[seat.index()])
    }

    /// `None` where the game has no such label, or it needs a note and the claimant left none.
    pub fn label(&self, label: Label) -> Option<bool> {
        self.labels[label as usize]
    }
}

/// What an action says. A raise may both answer the last claim and make a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Speech {
    /// The claim that it makes.
    pub claim: Option<Claim>,
    /// If it answers the last claim, whether it doubts that.
    pub doubts: Option<bool>,
}
