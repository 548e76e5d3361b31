//! The private note that an agent may leave with an action. No seat sees it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One entry of a distribution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Weight {
    /// An action, or a thing believed in.
    pub index: u32,
    /// Its probability.
    pub probability: f32,
}

/// The likeliest entries of a distribution; the rest of its mass is left unsaid. In JSON, `[index, probability]` pairs.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(u32, f32)>", into = "Vec<(u32, f32)>")]
#[repr(C)]
pub struct Weights {
    count: u32,
    entries: [Weight; Self::CAPACITY],
}

impl Weights {
    /// How many entries fit.
    pub const CAPACITY: usize = 32;

    /// Adds an entry. When full, the least likely one makes way for it.
    #[inline]
    pub fn push(&mut self, index: u32, probability: f32) {
        let weight = Weight { index, probability };
        if let Some(free) = self.entries.get_mut(self.count as usize) {
            *free = weight;
            self.count += 1;
        } else {
            self.replace_least(weight);
        }
    }

    #[cold]
    fn replace_least(&mut self, weight: Weight) {
        if let Some(least) = self.entries.iter_mut().min_by(|a, b| a.probability.total_cmp(&b.probability))
            && least.probability < weight.probability
        {
            *least = weight;
        }
    }

    /// The entries. A plugin writes the count, so it is not trusted.
    #[inline]
    pub fn entries(&self) -> &[Weight] {
        &self.entries[..(self.count as usize).min(Self::CAPACITY)]
    }

    /// Whether nothing was said.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The probability of `index`, or 0 if it is not listed.
    #[inline]
    pub fn get(&self, index: u32) -> f32 {
        self.entries().iter().find(|weight| weight.index == index).map_or(0.0, |weight| weight.probability)
    }

    /// The highest probability listed, or 0.
    #[inline]
    pub fn highest(&self) -> f32 {
        self.entries().iter().fold(0.0, |highest, weight| highest.max(weight.probability))
    }
}

impl PartialEq for Weights {
    fn eq(&self, other: &Self) -> bool {
        self.entries() == other.entries()
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.entries().iter().map(|weight| (weight.index, weight.probability))).finish()
    }
}

impl From<Vec<(u32, f32)>> for Weights {
    fn from(pairs: Vec<(u32, f32)>) -> Self {
        let mut weights = Self::default();
        pairs.into_iter().for_each(|(index, probability)| weights.push(index, probability));
        weights
    }
}

impl From<Weights> for Vec<(u32, f32)> {
    fn from(weights: Weights) -> Self {
        weights.entries().iter().map(|weight| (weight.index, weight.probability)).collect()
    }
}

/// What an agent thought as it acted. It is what separates a lie from a mistake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[repr(C)]
pub struct Note {
    /// How likely it was to take each action.
    pub policy: Weights,
    /// What it believed. Each game says what the indices stand for.
    pub belief: Weights,
}

impl Note {
    /// Empties the note for the next decision.
    #[inline]
    pub fn clear(&mut self) {
        self.policy.count = 0;
        self.belief.count = 0;
    }

    /// Whether the agent left no note.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.policy.is_empty() && self.belief.is_empty()
    }
}

/// What a game made of a note, as four flags of its own. A store keeps them even where it does not keep the notes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grade(pub [bool; 4]);
