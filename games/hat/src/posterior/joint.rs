//! The exact posterior: a weight for every arrangement of the names.

use std::array;

use super::{
    arrangements::{COUNT, LANES, MAX_EXACT, TABLES, Tables, pairs, span},
    draw,
};
use crate::MAX_IN_PLAY;
use parlour_core::Stream;

/// The weights are scaled back to a sum of 1 once they may have moved this far from it, either way.
const LARGEST_DRIFT: f32 = 1e12;

#[derive(Clone, Debug)]
pub struct Joint {
    tables: &'static Tables,
    cards: usize,
    /// In proportion to the posterior. Only the first `span(cards)` count.
    weights: [f32; COUNT],
    /// A bound on the factor by which evidence has changed their sum.
    scale_bound: f32,
}

impl Joint {
    pub fn new() -> Self {
        let mut joint = Self { tables: &TABLES, cards: 0, weights: [0.0; COUNT], scale_bound: 1.0 };
        joint.clear();
        joint
    }

    pub fn clear(&mut self) {
        self.weights[..span(0)].fill(0.0);
        (self.cards, self.weights[0], self.scale_bound) = (0, 1.0, 1.0);
    }

    /// A new card, known to have the new name.
    pub fn add(&mut self) {
        self.weights[span(self.cards)..span(self.cards + 1)].fill(0.0);
        self.cards += 1;
    }

    /// `card` turns out to have `name`, and both leave play.
    pub fn remove(&mut self, card: usize, name: usize) {
        self.cards -= 1;
        let (last, span_left) = (self.cards, span(self.cards));
        let (by_card, by_name) = (&self.tables.exchanging_cards[card][last], &self.tables.exchanging_names[name][last]);
        let mut kept = [0.0; span(MAX_EXACT - 1)];
        for at in self.tables.matching[last][last].iter().map(|&at| usize::from(at)).take_while(|&at| at < span_left) {
            kept[at] = self.weights[usize::from(by_name[usize::from(by_card[at])])];
        }
        self.weights[..span_left].copy_from_slice(&kept[..span_left]);
        self.normalise();
    }

    /// Two cards are as likely crossed as not.
    pub fn blur(&mut self, first: usize, second: usize) {
        let crossed = &self.tables.exchanging_cards[first][second][..span(self.cards)];
        for (at, &crossed) in crossed.iter().enumerate() {
            let mean = 0.5 * (self.weights[at] + self.weights[usize::from(crossed)]);
            (self.weights[at], self.weights[usize::from(crossed)]) = (mean, mean);
        }
    }

    /// With probability `exchange`, some two cards were crossed.
    pub fn drift(&mut self, exchange: f32) {
        match self.cards {
            2 => self.drift_among::<{ span(2) }, { pairs(2) }>(exchange),
            3 => self.drift_among::<{ span(3) }, { pairs(3) }>(exchange),
            4 => self.drift_among::<{ span(4) }, { pairs(4) }>(exchange),
            5 => self.drift_among::<{ span(5) }, { pairs(5) }>(exchange),
            6 => self.drift_among::<{ span(6) }, { pairs(6) }>(exchange),
            _ => {}
        }
    }

    /// Exchanging any two cards alike is the same as exchanging any two names alike, which moves whole rows.
    /// Most of a `bayes` game is spent here, so the sizes are constants and the inner loops unroll.
    fn drift_among<const SPAN: usize, const PAIRS: usize>(&mut self, exchange: f32) {
        let rows = self.weights[..SPAN].as_chunks_mut::<LANES>().0;
        let mut as_seen_from = [[0.0; LANES]; SPAN];
        for (views, &[a, b, c, d]) in as_seen_from.as_chunks_mut().0.iter_mut().zip(&*rows) {
            *views = [[a, b, c, d], [b, a, d, c], [c, d, a, b], [d, c, b, a]];
        }
        let (stay, each) = (1.0 - exchange, exchange / PAIRS as f32);
        for (row, neighbours) in rows.iter_mut().zip(&self.tables.neighbours) {
            let mut arriving = [0.0; LANES];
            for &neighbour in &neighbours[..PAIRS] {
                let from = as_seen_from[usize::from(neighbour)];
                arriving = array::from_fn(|lane| arriving[lane] + from[lane]);
            }
            *row = array::from_fn(|lane| stay * row[lane] + each * arriving[lane]);
        }
    }

    /// Evidence that is `ratio` times likelier if `card` has `name`.
    #[inline]
    pub fn weigh(&mut self, card: usize, name: usize, ratio: f32) {
        for &at in self.matching(card, name) {
            self.weights[usize::from(at)] *= ratio;
        }
        self.scale_bound *= ratio.max(ratio.recip());
        if self.scale_bound > LARGEST_DRIFT {
            self.normalise();
        }
    }

    /// By name, in proportion to the chance that `card` has it.
    #[inline]
    pub fn weights_of(&self, card: usize) -> [f32; MAX_IN_PLAY] {
        let mut weights = [0.0; MAX_IN_PLAY];
        for (name, weight) in weights[..self.cards].iter_mut().enumerate() {
            // Short sums do not wait on each other.
            let sum = |some: &[u16; 6]| some.iter().map(|&at| self.weights[usize::from(at)]).sum::<f32>();
            *weight = self.matching(card, name).as_chunks().0.iter().map(sum).sum();
        }
        weights
    }

    pub fn sample(&self, stream: &mut Stream) -> [u8; MAX_IN_PLAY] {
        let drawn = self.tables.arrangements[draw(&self.weights[..span(self.cards)], stream).unwrap_or(0)];
        let mut names = [0; MAX_IN_PLAY];
        names[..drawn.len()].copy_from_slice(&drawn);
        names
    }

    #[inline]
    fn matching(&self, card: usize, name: usize) -> &'static [u16] {
        &self.tables.matching[card][name][..if self.cards > LANES { span(self.cards - 1) } else { span(LANES) / LANES }]
    }

    /// If rounding has ruled out all that is left, any one arrangement is better than none.
    fn normalise(&mut self) {
        let weights = &mut self.weights[..span(self.cards)];
        match weights.iter().sum::<f32>() {
            total if total > 0.0 => weights.iter_mut().for_each(|weight| *weight /= total),
            _ => weights[0] = 1.0,
        }
        self.scale_bound = 1.0;
    }
}
