//! The exact posterior: a weight for every arrangement of the names.

use fearless_simd::Level;
use parlour_core::Stream;

use super::{
    arrangements::{COUNT, MAX_EXACT, TABLES, Tables, span},
    weights::{Weights, padded},
};
use crate::MAX_IN_PLAY;

/// The weights are scaled back to a sum of 1 once they may have moved this far from it, either way.
const LARGEST_DRIFT: f32 = 1e12;

#[derive(Clone, Debug)]
pub struct Joint {
    tables: &'static Tables,
    level: Level,
    cards: usize,
    /// In proportion to the posterior.
    weights: Weights,
    /// A bound on the factor by which evidence has changed their sum.
    scale_bound: f32,
}

impl Joint {
    pub fn new() -> Self {
        let weights = Weights([0.0; COUNT]);
        let mut joint = Self { tables: &TABLES, level: Level::new(), cards: 0, weights, scale_bound: 1.0 };
        joint.clear();
        joint
    }

    pub fn clear(&mut self) {
        self.weights.0[..padded(0)].fill(0.0);
        (self.cards, self.weights.0[0], self.scale_bound) = (0, 1.0, 1.0);
    }

    /// A new card, known to have the new name.
    pub fn add(&mut self) {
        self.weights.0[span(self.cards)..padded(self.cards + 1)].fill(0.0);
        self.cards += 1;
    }

    /// `card` turns out to have `name`, and both leave play.
    pub fn remove(&mut self, card: usize, name: usize) {
        self.cards -= 1;
        let (last, Tables { names, exchanging_cards, exchanging_names, .. }) = (self.cards, self.tables);
        let (by_card, by_name) = (&exchanging_cards[card][last][..span(last)], &exchanging_names[name][last]);
        let mut kept = [0.0; padded(MAX_EXACT - 1)];
        for ((kept, &at), &last_name) in kept.iter_mut().zip(by_card).zip(&names[last]) {
            *kept = self.weights.0[usize::from(by_name[usize::from(at)])] * f32::from(last_name as usize == last);
        }
        self.weights.0[..kept.len()].copy_from_slice(&kept);
        self.normalise();
    }

    /// Two cards are as likely crossed as not.
    pub fn blur(&mut self, first: usize, second: usize) {
        let weights = &mut self.weights.0;
        for partners in self.tables.partners[first][second].iter().take(span(self.cards) / 2) {
            let [one, other] = partners.map(usize::from);
            let mean = 0.5 * (weights[one] + weights[other]);
            (weights[one], weights[other]) = (mean, mean);
        }
    }

    /// With probability `exchange`, some two cards were crossed. There are at least two.
    #[inline]
    pub fn drift(&mut self, exchange: f32) {
        self.weights.drift(self.level, self.cards, exchange);
    }

    /// Evidence that is `ratio` times likelier if `card` has `name`.
    #[inline]
    pub fn weigh(&mut self, card: usize, name: usize, ratio: f32) {
        self.weights.weigh(self.level, self.cards, &self.tables.names[card], name as u32, ratio);
        self.scale_bound *= ratio.max(ratio.recip());
        if self.scale_bound > LARGEST_DRIFT {
            self.normalise();
        }
    }

    /// By name, in proportion to the chance that `card` has it.
    #[inline]
    pub fn weights_of(&self, card: usize) -> [f32; MAX_EXACT] {
        self.weights.by_name(self.level, self.cards, &self.tables.names[card])
    }

    pub fn sample(&self, stream: &mut Stream) -> [u8; MAX_IN_PLAY] {
        let drawn = stream.weighted(&self.weights.0[..span(self.cards)]).unwrap_or(0);
        std::array::from_fn(|card| self.tables.names.get(card).map_or(0, |names| names[drawn] as u8))
    }

    /// If rounding has ruled out all that is left, any one arrangement is better than none.
    fn normalise(&mut self) {
        let weights = &mut self.weights.0[..span(self.cards)];
        match weights.iter().sum::<f32>() {
            total if total > 0.0 => weights.iter_mut().for_each(|weight| *weight /= total),
            _ => weights[0] = 1.0,
        }
        self.scale_bound = 1.0;
    }
}

#[cfg(test)]
mod tests {
    use parlour_core::Seed;

    use super::*;

    #[test]
    fn every_level_of_vector_instructions_gives_the_same_bits() {
        let beliefs = |level| {
            let (mut joint, mut stream, mut bits) = (Joint { level, ..Joint::new() }, Seed(1).stream(), Vec::new());
            joint.add();
            for cards in 2..=MAX_EXACT {
                joint.add();
                for _ in 0..20 {
                    joint.drift(0.2 * stream.unit() as f32);
                    joint.weigh(stream.below(cards), stream.below(cards), 0.2 + 5.0 * stream.unit() as f32);
                    bits.push(joint.weights_of(stream.below(cards)).map(f32::to_bits));
                }
            }
            bits
        };
        let (best, plainest) = (Level::new(), beliefs(Level::baseline()));
        assert!(beliefs(best) == plainest);
        #[cfg(target_arch = "x86_64")]
        assert!(best.as_avx2().is_none_or(|avx2| beliefs(Level::Avx2(avx2)) == plainest));
    }
}
