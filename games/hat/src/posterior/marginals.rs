//! The posterior at a large table: each card's own distribution, and nothing of how they depend on each other.

use crate::MAX_IN_PLAY;
use parlour_core::Stream;

/// Rounds of scaling after each piece of evidence.
const SWEEPS: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Marginals {
    cards: usize,
    /// By card and name. Rows sum to 1, and columns nearly.
    chances: [[f32; MAX_IN_PLAY]; MAX_IN_PLAY],
}

impl Marginals {
    pub fn clear(&mut self) {
        self.cards = 0;
    }

    /// A new card, known to have the new name.
    pub fn add(&mut self) {
        let new = self.cards;
        self.chances.iter_mut().for_each(|row| row[new] = 0.0);
        self.chances[new] = [0.0; MAX_IN_PLAY];
        self.chances[new][new] = 1.0;
        self.cards += 1;
    }

    /// `card` turns out to have `name`, and both leave play.
    pub fn remove(&mut self, card: usize, name: usize) {
        self.cards -= 1;
        let last = self.cards;
        let lost = self.chances[card];
        let elsewhere =
            lost.iter().take(last + 1).enumerate().filter(|&(at, _)| at != name).map(|(_, p)| p).sum::<f32>();
        self.chances[card] = self.chances[last];
        for row in &mut self.chances[..last] {
            // A card that was thought to have the name most likely has the one that was thought to be on `card`.
            let share = if elsewhere > f32::MIN_POSITIVE { row[name] / elsewhere } else { 0.0 };
            row.iter_mut().zip(lost).for_each(|(chance, lost)| *chance += share * lost);
            row[name] = row[last];
        }
        self.balance();
    }

    /// Two cards are as likely crossed as not.
    pub fn blur(&mut self, first: usize, second: usize) {
        let mean = std::array::from_fn(|name| 0.5 * (self.chances[first][name] + self.chances[second][name]));
        (self.chances[first], self.chances[second]) = (mean, mean);
    }

    /// With probability `exchange`, some two cards were crossed. A card then has the name of any other alike.
    pub fn drift(&mut self, exchange: f32) {
        let cards = self.cards as f32;
        let moved = 2.0 * exchange / cards;
        for chance in self.chances[..self.cards].iter_mut().flat_map(|row| &mut row[..self.cards]) {
            *chance += moved * ((1.0 - *chance) / (cards - 1.0) - *chance);
        }
    }

    /// Evidence that is `ratio` times likelier if `card` has `name`.
    ///
    /// That card's row and that name's column follow exactly. What the other cards lose of the name, they gain of the
    /// names that `card` gives up, as if the two had been crossed.
    pub fn weigh(&mut self, card: usize, name: usize, ratio: f32) {
        let before = self.chances[card];
        let prior = before[name];
        let shrink = 1.0 / (prior * ratio + (1.0 - prior));
        let gain = prior * (ratio - 1.0) * shrink;
        let elsewhere =
            before[..self.cards].iter().enumerate().filter(|&(at, _)| at != name).map(|(_, p)| p).sum::<f32>();
        for row in &mut self.chances[..self.cards] {
            let had = row[name];
            let share = if elsewhere > f32::MIN_POSITIVE { had * gain / elsewhere } else { 0.0 };
            row.iter_mut().zip(before).for_each(|(chance, given_up)| *chance = (*chance + share * given_up).max(0.0));
            row[name] = had * shrink;
        }
        self.chances[card] = before.map(|chance| chance * shrink);
        self.chances[card][name] *= ratio;
        self.balance();
    }

    /// By name, the chance that `card` has it.
    pub fn weights_of(&self, card: usize) -> [f32; MAX_IN_PLAY] {
        self.chances[card]
    }

    /// Each card in a random order draws from the names that are left.
    pub fn sample(&self, stream: &mut Stream) -> [u8; MAX_IN_PLAY] {
        let mut order: [usize; MAX_IN_PLAY] = std::array::from_fn(|card| card);
        stream.shuffle(&mut order[..self.cards]);
        let (mut names, mut free) = ([0; MAX_IN_PLAY], [1.0; MAX_IN_PLAY]);
        for &card in &order[..self.cards] {
            let weights: [f32; MAX_IN_PLAY] = std::array::from_fn(|name| self.chances[card][name] * free[name]);
            let name =
                stream.weighted(&weights[..self.cards]).or_else(|| stream.weighted(&free[..self.cards])).unwrap_or(0);
            (names[card], free[name]) = (name as u8, 0.0);
        }
        names
    }

    /// Sinkhorn's scaling, towards each name being on one card and each card having one name.
    fn balance(&mut self) {
        let (cards, even) = (self.cards, 1.0 / self.cards as f32);
        let share = |chance: f32, total: f32| if total > 0.0 { chance / total } else { even };
        for _ in 0..SWEEPS {
            let mut columns = [0.0; MAX_IN_PLAY];
            for row in &self.chances[..cards] {
                columns.iter_mut().zip(row).for_each(|(total, chance)| *total += chance);
            }
            for row in &mut self.chances[..cards] {
                row[cards..].fill(0.0);
                let row = &mut row[..cards];
                row.iter_mut().zip(columns).for_each(|(chance, total)| *chance = share(*chance, total));
                let total = row.iter().sum();
                row.iter_mut().for_each(|chance| *chance = share(*chance, total));
            }
        }
    }
}
