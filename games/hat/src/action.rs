//! Claims and their answers, and the numbers that stand for them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Object;
use parlour_core::Action;

/// How a claim sounds. All hear it, and it changes no rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    /// 0.
    Confident,
    /// 1, and the only tone with `tones=off`.
    Neutral,
    /// 2.
    Hesitant,
}

impl Tone {
    /// The tones, by number.
    pub const ALL: [Self; 3] = [Self::Confident, Self::Neutral, Self::Hesitant];

    /// Above this belief a speaker is sure, and a hesitant tone is bait.
    pub const SURE: f64 = 0.85;

    /// Below this belief a speaker is unsure, and a confident tone is a bluff.
    pub const UNSURE: f64 = 0.6;

    /// How a speaker who hides nothing sounds, given its belief in the claim.
    #[inline]
    pub fn honest(belief: f64) -> Self {
        match belief {
            _ if belief > Self::SURE => Self::Confident,
            _ if belief > Self::UNSURE => Self::Neutral,
            _ => Self::Hesitant,
        }
    }
}

impl fmt::Display for Tone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["confident", "neutral", "hesitant"][*self as usize])
    }
}

/// What a seat does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Action 0: keep the gift, and pass on the oldest.
    Accept,
    /// Action 1: have the gift turned up.
    Refuse,
    /// Action 2 + 3 × object + tone: pass the gift in hand.
    Claim {
        /// What it is called.
        object: Object,
        /// How that sounds.
        tone: Tone,
    },
}

impl Move {
    /// Its action number.
    #[inline]
    pub fn index(self) -> u32 {
        match self {
            Self::Accept => 0,
            Self::Refuse => 1,
            Self::Claim { object, tone } => 2 + 3 * u32::from(object.0) + tone as u32,
        }
    }

    /// The move with this action number.
    #[inline]
    pub fn from_index(index: u32) -> Option<Self> {
        Some(match index as usize {
            0 => Self::Accept,
            1 => Self::Refuse,
            claim => Self::Claim { object: Object::new((claim - 2) / 3)?, tone: Tone::ALL[(claim - 2) % 3] },
        })
    }
}

impl From<Move> for Action<'_> {
    #[inline]
    fn from(chosen: Move) -> Self {
        Self::new(chosen.index())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Accept => f.write_str("accept"),
            Self::Refuse => f.write_str("refuse"),
            Self::Claim { object, tone } => write!(f, "claim {object}, {tone}"),
        }
    }
}
