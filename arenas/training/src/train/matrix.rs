//! Rows of numbers laid out for vector instructions, and their product.
//!
//! The product is compiled for several [`Level`]s. Each cell adds its terms in order, with one rounding for each, so all
//! give the same bits.

use std::ops::{Index, IndexMut, Range};

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

/// A row is padded to whole vectors of so many numbers, and starts on a boundary of one.
const LANES: usize = 16;
/// So many rows of a product are summed in registers at once, so the rows are padded to a multiple of this.
const TILE: usize = 4;

pub struct Matrix {
    cells: Vec<f32>,
    /// The first cell that is aligned.
    start: usize,
    rows: usize,
    width: usize,
}

/// The left factor of a product.
#[derive(Clone, Copy)]
pub enum Left<'a> {
    Plain(&'a Matrix),
    Transposed(&'a Matrix),
}

impl Matrix {
    pub fn zeros(rows: usize, width: usize) -> Self {
        let mut matrix = Self { cells: Vec::new(), start: 0, rows, width };
        matrix.resize(rows);
        matrix
    }

    /// What the rows hold afterwards is arbitrary.
    pub fn resize(&mut self, rows: usize) {
        let length = rows.next_multiple_of(TILE) * self.stride() + LANES;
        self.cells.resize(length.max(self.cells.len()), 0.0);
        (self.start, self.rows) = (self.cells.as_ptr().align_offset(size_of::<[f32; LANES]>()), rows);
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// All rows end to end, each [`stride`](Self::stride) long.
    pub fn padded(&self) -> &[f32] {
        &self.cells[self.start..][..self.rows * self.stride()]
    }

    pub fn padded_mut(&mut self) -> &mut [f32] {
        let length = self.rows * self.stride();
        &mut self.cells[self.start..][..length]
    }

    pub fn stride(&self) -> usize {
        self.width.next_multiple_of(LANES)
    }

    /// Adds `left × right` to this matrix.
    pub fn add_product(&mut self, level: Level, left: Left, right: &Self) {
        /// So many rows of `right` stay in the nearest cache.
        const BLOCK: usize = 128;
        for first in (0..right.rows).step_by(BLOCK) {
            let terms = first..right.rows.min(first + BLOCK);
            dispatch!(level, simd => self.add_terms(simd, left, right, terms));
        }
    }

    #[inline(always)]
    fn add_terms<S: Simd>(&mut self, simd: S, left: Left, right: &Self, terms: Range<usize>) {
        // Narrower registers could not hold the sums of several vectors a row.
        let (widest, mut column) = (if S::f32s::LEN == LANES { 4 } else { 1 }, 0);
        while column < self.stride() {
            column += match widest.min((self.stride() - column) / LANES) {
                4 => self.add_columns::<S, 4>(simd, left, right, terms.clone(), column),
                2 | 3 => self.add_columns::<S, 2>(simd, left, right, terms.clone(), column),
                _ => self.add_columns::<S, 1>(simd, left, right, terms.clone(), column),
            };
        }
    }

    /// Returns how many columns it has done.
    #[inline(always)]
    fn add_columns<S: Simd, const VECTORS: usize>(
        &mut self,
        simd: S,
        left: Left,
        right: &Self,
        terms: Range<usize>,
        column: usize,
    ) -> usize {
        let (stride, columns) = (self.stride(), column..column + VECTORS * LANES);
        for first in (0..self.rows).step_by(TILE) {
            let tile = &mut self.cells[self.start + first * stride..][..TILE * stride];
            let mut sums = [[f32x16::splat(simd, 0.0); VECTORS]; TILE];
            for (row, sums) in sums.iter_mut().enumerate() {
                *sums = load(simd, &tile[row * stride..][columns.clone()]);
            }
            let rights = right.rows_of(terms.clone());
            match left {
                Left::Plain(left) => {
                    let row = |row: usize| &left[first + row][terms.clone()];
                    let lefts = row(0).iter().zip(row(1)).zip(row(2)).zip(row(3));
                    for (right, (((&a, &b), &c), &d)) in rights.zip(lefts) {
                        add_term(simd, &mut sums, [a, b, c, d], &right[columns.clone()]);
                    }
                }
                Left::Transposed(left) => {
                    for (right, left) in rights.zip(left.rows_of(terms.clone())) {
                        add_term(simd, &mut sums, left.as_chunks().0[first / TILE], &right[columns.clone()]);
                    }
                }
            }
            for (row, sums) in sums.iter().enumerate() {
                let cells = &mut tile[row * stride..][columns.clone()];
                for (at, sum) in sums.iter().enumerate() {
                    sum.store_slice(&mut cells[at * LANES..][..LANES]);
                }
            }
        }
        VECTORS * LANES
    }

    /// With their padding.
    #[inline(always)]
    fn rows_of(&self, rows: Range<usize>) -> std::slice::ChunksExact<'_, f32> {
        self.padded()[rows.start * self.stride()..rows.end * self.stride()].chunks_exact(self.stride())
    }
}

#[inline(always)]
fn load<S: Simd, const VECTORS: usize>(simd: S, cells: &[f32]) -> [f32x16<S>; VECTORS] {
    let mut vectors = [f32x16::splat(simd, 0.0); VECTORS];
    for (at, vector) in vectors.iter_mut().enumerate() {
        *vector = f32x16::from_slice(simd, &cells[at * LANES..][..LANES]);
    }
    vectors
}

#[inline(always)]
fn add_term<S: Simd, const VECTORS: usize>(
    simd: S,
    sums: &mut [[f32x16<S>; VECTORS]; TILE],
    left: [f32; TILE],
    right: &[f32],
) {
    let right = load::<S, VECTORS>(simd, right);
    for row in 0..TILE {
        for at in 0..VECTORS {
            sums[row][at] = right[at].mul_add_precise(f32x16::splat(simd, left[row]), sums[row][at]);
        }
    }
}

impl Index<usize> for Matrix {
    type Output = [f32];

    #[inline(always)]
    fn index(&self, row: usize) -> &[f32] {
        &self.cells[self.start + row * self.stride()..][..self.width]
    }
}

impl IndexMut<usize> for Matrix {
    #[inline(always)]
    fn index_mut(&mut self, row: usize) -> &mut [f32] {
        let start = self.start + row * self.stride();
        &mut self.cells[start..][..self.width]
    }
}

#[cfg(test)]
mod tests {
    use parlour_engine::Seed;

    use super::*;

    #[test]
    fn every_level_of_vector_instructions_gives_the_bits_of_a_plain_product() {
        let (mut stream, mut levels) = (Seed(1).stream(), vec![Level::baseline(), Level::new()]);
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        let (rows, terms, width) = (7, 150, 101);
        let [mut left, mut transposed, mut right] =
            [(rows, terms), (terms, rows), (terms, width)].map(|(rows, width)| Matrix::zeros(rows, width));
        for term in 0..terms {
            right[term].fill_with(|| stream.unit() as f32 - 0.5);
            transposed[term].fill_with(|| stream.unit() as f32 - 0.5);
            (0..rows).for_each(|row| left[row][term] = transposed[term][row]);
        }
        let cell = |row: usize, column| (0..terms).fold(0.0, |sum, at| left[row][at].mul_add(right[at][column], sum));
        for level in levels {
            for left in [Left::Plain(&left), Left::Transposed(&transposed)] {
                let mut product = Matrix::zeros(rows, width);
                product.add_product(level, left, &right);
                assert!((0..rows).all(|row| (0..width).all(|at| product[row][at] == cell(row, at))), "{level:?}");
            }
        }
    }
}
