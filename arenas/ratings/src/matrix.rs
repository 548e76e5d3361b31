//! The little linear algebra that Newton's method needs.

use std::ops::{Index, IndexMut};

/// A square matrix, indexed by row and then by column.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Matrix {
    size: usize,
    cells: Vec<f64>,
}

impl Matrix {
    pub fn zeros(size: usize) -> Self {
        Self { size, cells: vec![0.0; size * size] }
    }

    pub fn from_fn(size: usize, cell: impl Fn(usize, usize) -> f64) -> Self {
        Self { size, cells: (0..size * size).map(|at| cell(at / size, at % size)).collect() }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn is_finite(&self) -> bool {
        self.cells.iter().all(|cell| cell.is_finite())
    }

    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        (0..self.size).map(|row| dot(&self[row], vector)).collect()
    }

    pub fn has_size(&self, size: usize) -> bool {
        self.size == size && self.cells.len() == size * size
    }

    /// The product with the transpose of `other`.
    pub fn times_transposed(&self, other: &Self) -> Self {
        Self::from_fn(self.size, |row, column| dot(&self[row], &other[column]))
    }

    /// The covariance of this matrix times a vector that has `covariance`.
    pub fn around(&self, covariance: &Self) -> Self {
        self.times_transposed(covariance).times_transposed(self)
    }

    /// Where this is a covariance, the variance of the difference between two parts.
    pub fn between(&self, a: usize, b: usize) -> f64 {
        self[a][a] + self[b][b] - 2.0 * self[a][b]
    }

    /// The matrix that has a weight for the difference of each pair: the Laplacian of their graph.
    pub fn of_pairs(size: usize, weight: impl Fn(usize, usize) -> f64) -> Self {
        let mut matrix = Self::from_fn(size, |a, b| if a == b { 0.0 } else { -weight(a.max(b), a.min(b)) });
        (0..size).for_each(|row| matrix[row][row] = -matrix[row].iter().sum::<f64>());
        matrix
    }

    /// Factors a symmetric matrix, of which only the lower triangle is read, if it is positive definite.
    pub fn cholesky(mut self) -> Option<Cholesky> {
        for row in 0..self.size {
            for column in 0..=row {
                let rest = self[row][column] - dot(&self[row][..column], &self[column][..column]);
                self[row][column] = match column < row {
                    true => rest / self[column][column],
                    false if rest > 0.0 => rest.sqrt(),
                    false => return None,
                };
            }
        }
        Some(Cholesky(self))
    }
}

impl Index<usize> for Matrix {
    type Output = [f64];

    #[inline]
    fn index(&self, row: usize) -> &[f64] {
        &self.cells[row * self.size..][..self.size]
    }
}

impl IndexMut<usize> for Matrix {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.cells[row * self.size..][..self.size]
    }
}

/// A matrix as the product of a lower triangle and its transpose.
pub struct Cholesky(Matrix);

impl Cholesky {
    /// The vector that the matrix maps to `target`.
    pub fn solve(&self, target: &[f64]) -> Vec<f64> {
        let (lower, mut solution) = (&self.0, target.to_vec());
        for row in 0..lower.size {
            solution[row] = (solution[row] - dot(&lower[row][..row], &solution[..row])) / lower[row][row];
        }
        for row in (0..lower.size).rev() {
            solution[row] /= lower[row][row];
            let known = solution[row];
            solution[..row].iter_mut().zip(&lower[row]).for_each(|(value, factor)| *value -= factor * known);
        }
        solution
    }

    pub fn inverse(&self) -> Matrix {
        let mut inverse = Matrix::zeros(self.0.size);
        for row in 0..inverse.size {
            inverse[row][row] = 1.0;
            let solution = self.solve(&inverse[row]);
            inverse[row].copy_from_slice(&solution);
        }
        inverse
    }
}

#[inline]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The point `length` steps from `start`.
pub fn stepped(start: &[f64], step: &[f64], length: f64) -> Vec<f64> {
    start.iter().zip(step).map(|(start, step)| start + length * step).collect()
}
