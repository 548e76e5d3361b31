//! A weight for each arrangement, and the loops over them in which most of a `bayes` game is spent.
//!
//! Each loop is compiled for several [`Level`]s of vector instructions. None fuses or reorders a sum, so all give the
//! same bits. Sizes are constants, so that loops unroll and tables turn into instructions.

use fearless_simd::{Level, dispatch, f32x8, f32x16, prelude::*, u32x16};

use super::arrangements::{COUNT, MAX_EXACT, NEIGHBOURS, ROW, pairs, shuffled, span};

/// The widest vector.
const LANES: usize = 16;

/// Those from `span(cards)` to `padded(cards)` are 0, and the rest do not count.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Weights(pub [f32; COUNT]);

pub const fn padded(cards: usize) -> usize {
    span(cards).next_multiple_of(LANES)
}

impl Weights {
    /// With probability `exchange`, some two of the `cards` were crossed.
    pub fn drift(&mut self, level: Level, cards: usize, exchange: f32) {
        let (rows, shares) = (self.0.as_chunks_mut().0, [1.0 - exchange, exchange / pairs(cards) as f32]);
        match cards {
            ..=4 => dispatch!(level, simd => drift::<_, { span(4) / ROW }>(simd, rows, pairs(cards), shares)),
            5 => dispatch!(level, simd => drift_among_five(simd, rows, shares)),
            _ => dispatch!(level, simd => drift::<_, { span(6) / ROW }>(simd, rows, pairs(6), shares)),
        }
    }

    /// Multiplies by `ratio` the weight of each arrangement in which a card with these `names` has `name`.
    pub fn weigh(&mut self, level: Level, cards: usize, names: &[u32; COUNT], name: u32, ratio: f32) {
        let weights = self.0[..padded(cards)].as_chunks_mut::<LANES>().0;
        dispatch!(level, simd => for (weights, names) in weights.iter_mut().zip(names.as_chunks::<LANES>().0) {
            let before = f32x16::from_slice(simd, weights);
            u32x16::from_slice(simd, names).simd_eq(name).select(before * ratio, before).store_slice(weights);
        });
    }

    /// By name, the weight of the arrangements that give it to a card with these `names`.
    pub fn by_name(&self, level: Level, cards: usize, names: &[u32; COUNT]) -> [f32; MAX_EXACT] {
        match cards {
            ..=4 => dispatch!(level, simd => by_name::<_, 4>(simd, &self.0, names)),
            5 => dispatch!(level, simd => by_name::<_, 5>(simd, &self.0, names)),
            _ => dispatch!(level, simd => by_name::<_, 6>(simd, &self.0, names)),
        }
    }
}

#[inline(always)]
fn drift<S: Simd, const ROWS: usize>(simd: S, rows: &mut [[f32; ROW]], pairs: usize, shares: [f32; 2]) {
    let mut views = [[f32x8::splat(simd, 0.0); ROW]; ROWS];
    for (views, row) in views.iter_mut().zip(&rows[..ROWS]) {
        *views = under_each_shuffle(simd, row);
    }
    for (row, neighbours) in rows[..ROWS].iter_mut().zip(&NEIGHBOURS) {
        mix(simd, row, views.as_flattened(), &neighbours[..pairs], shares);
    }
}

/// Five cards are the rule at a table of four. Unrolled, this is three times as fast.
#[inline(always)]
fn drift_among_five<S: Simd>(simd: S, rows: &mut [[f32; ROW]], shares: [f32; 2]) {
    macro_rules! unrolled {
        ($($row:literal)+) => {
            let views = [$(under_each_shuffle(simd, &rows[$row])),+];
            $(mix(simd, &mut rows[$row], views.as_flattened(), &const { NEIGHBOURS[$row] }[..pairs(5)], shares);)+
        };
    }
    unrolled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14);
}

#[inline(always)]
fn under_each_shuffle<S: Simd>(simd: S, row: &[f32; ROW]) -> [f32x8<S>; ROW] {
    let row = f32x8::from_slice(simd, row);
    macro_rules! shuffles {
        ($($first:literal)+) => { [$(f32x8::from_fn(simd, |lane| row[shuffled($first, lane)])),+] };
    }
    shuffles!(0 1 2 3 4 5 6 7)
}

/// Exchanging any two cards alike is the same as exchanging any two names alike, which moves whole rows.
#[inline(always)]
fn mix<S: Simd>(simd: S, row: &mut [f32; ROW], views: &[f32x8<S>], neighbours: &[u16], [stay, each]: [f32; 2]) {
    let mut arriving = f32x8::splat(simd, -0.0);
    for &neighbour in neighbours {
        arriving += views[usize::from(neighbour)];
    }
    (f32x8::from_slice(simd, row) * stay + arriving * each).store_slice(row);
}

#[inline(always)]
fn by_name<S: Simd, const CARDS: usize>(simd: S, weights: &[f32; COUNT], names: &[u32; COUNT]) -> [f32; MAX_EXACT] {
    let mut sums = [f32x16::splat(simd, 0.0); CARDS];
    for (weights, names) in weights[..padded(CARDS)].chunks_exact(LANES).zip(names.chunks_exact(LANES)) {
        let (weights, names) = (f32x16::from_slice(simd, weights), u32x16::from_slice(simd, names));
        for (name, sum) in (0..).zip(&mut sums) {
            *sum += names.simd_eq(name).select(weights, f32x16::splat(simd, 0.0));
        }
    }
    let mut totals = [0.0; MAX_EXACT];
    for (total, sum) in totals.iter_mut().zip(sums) {
        *total = sum.reduce_sum();
    }
    totals
}
