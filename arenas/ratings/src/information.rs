//! The curvature of a fit, and solving with it: exactly for a small field, and for a large one in time and memory that
//! follow the pairs that met.

use foldhash::HashMap;

use crate::matrix::{Cholesky, Matrix, dot};

/// Factoring takes the cube of this.
const LARGEST_DENSE: usize = 1200;
const MAX_ITERATIONS: usize = 1000;
/// Of the squared residual, beside what it was at first.
const TOLERANCE: f64 = 1e-16;

/// The lower triangle of a symmetric matrix.
pub enum Information {
    Dense(Matrix),
    Sparse { diagonal: Vec<f64>, below: HashMap<(u32, u32), f64> },
}

impl Information {
    pub fn zeros(size: usize) -> Self {
        if size <= LARGEST_DENSE { Self::Dense(Matrix::zeros(size)) } else { Self::sparse(size) }
    }

    pub fn sparse(size: usize) -> Self {
        Self::Sparse { diagonal: vec![0.0; size], below: HashMap::default() }
    }

    #[inline]
    pub fn add(&mut self, row: usize, column: usize, amount: f64) {
        self.add_to_row(row, [(column, amount)]);
    }

    /// No column lies beyond `row`.
    #[inline]
    pub fn add_to_row(&mut self, row: usize, amounts: impl IntoIterator<Item = (usize, f64)>) {
        match self {
            Self::Dense(matrix) => {
                let cells = &mut matrix[row];
                amounts.into_iter().for_each(|(column, amount)| cells[column] += amount);
            }
            Self::Sparse { diagonal, below } => amounts.into_iter().for_each(|(column, amount)| match column == row {
                true => diagonal[row] += amount,
                false => *below.entry((row as u32, column as u32)).or_default() += amount,
            }),
        }
    }

    pub fn get(&self, row: usize, column: usize) -> f64 {
        match self {
            Self::Dense(matrix) => matrix[row][column],
            Self::Sparse { diagonal, .. } if row == column => diagonal[row],
            Self::Sparse { below, .. } => below.get(&(row as u32, column as u32)).copied().unwrap_or(0.0),
        }
    }

    pub fn is_finite(&self) -> bool {
        match self {
            Self::Dense(matrix) => matrix.is_finite(),
            Self::Sparse { diagonal, below } => diagonal.iter().chain(below.values()).all(|cell| cell.is_finite()),
        }
    }

    /// Games say nothing of a group's mean, so the solver is made stiff in that direction.
    pub fn solver(&self, groups: &[Vec<usize>]) -> Solver {
        let stiffness = |group: &Vec<usize>| {
            group.iter().fold(1.0, |most, &agent| self.get(agent, agent).max(most)) / group.len() as f64
        };
        let groups: Vec<_> = groups.iter().map(|group| (group.clone(), stiffness(group))).collect();
        match self {
            Self::Dense(matrix) => {
                let mut stiff = matrix.clone();
                for (group, stiffness) in &groups {
                    group.iter().for_each(|&row| group.iter().for_each(|&column| stiff[row][column] += stiffness));
                }
                Solver::Exact(factor(&stiff))
            }
            Self::Sparse { diagonal, below } => {
                let mut below: Vec<_> = below.iter().map(|(&(row, column), &cell)| (row, column, cell)).collect();
                below.sort_unstable_by_key(|&(row, column, _)| (row, column));
                Solver::Iterative(Sparse { diagonal: diagonal.clone(), below, groups })
            }
        }
    }
}

pub enum Solver {
    Exact(Cholesky),
    Iterative(Sparse),
}

impl Solver {
    /// The vector that the matrix maps to `target`.
    pub fn solve(&self, target: &[f64]) -> Vec<f64> {
        match self {
            Self::Exact(factors) => factors.solve(target),
            Self::Iterative(sparse) => sparse.solve(target),
        }
    }

    /// The diagonal of the inverse.
    pub fn variances(&self) -> Vec<f64> {
        match self {
            Self::Exact(factors) => {
                let inverse = factors.inverse();
                (0..inverse.size()).map(|at| inverse[at][at]).collect()
            }
            Self::Iterative(sparse) => sparse.variances(),
        }
    }
}

pub struct Sparse {
    diagonal: Vec<f64>,
    /// Sorted, so that sums are always rounded alike.
    below: Vec<(u32, u32, f64)>,
    /// Each with what is added to every cell among its members.
    groups: Vec<(Vec<usize>, f64)>,
}

impl Sparse {
    /// By conjugate gradients, scaled by the diagonal.
    fn solve(&self, target: &[f64]) -> Vec<f64> {
        let scaled = |residual: &[f64]| -> Vec<f64> {
            residual.iter().zip(&self.diagonal).map(|(part, cell)| part / cell.max(f64::EPSILON)).collect()
        };
        let (mut solution, mut residual, mut direction) = (vec![0.0; target.len()], target.to_vec(), scaled(target));
        let mut error = dot(&residual, &direction);
        let enough = error * TOLERANCE;
        for _ in 0..MAX_ITERATIONS {
            let image = self.times(&direction);
            let bend = dot(&direction, &image);
            if error <= enough || bend <= 0.0 {
                break;
            }
            solution.iter_mut().zip(&direction).for_each(|(part, step)| *part += error / bend * step);
            residual.iter_mut().zip(&image).for_each(|(part, step)| *part -= error / bend * step);
            let downhill = scaled(&residual);
            let before = std::mem::replace(&mut error, dot(&residual, &downhill));
            direction.iter_mut().zip(downhill).for_each(|(part, down)| *part = down + error / before * *part);
        }
        solution
    }

    fn times(&self, vector: &[f64]) -> Vec<f64> {
        let mut image: Vec<f64> = self.diagonal.iter().zip(vector).map(|(cell, part)| cell * part).collect();
        for &(row, column, cell) in &self.below {
            image[row as usize] += cell * vector[column as usize];
            image[column as usize] += cell * vector[row as usize];
        }
        for (group, stiffness) in &self.groups {
            let pull = stiffness * group.iter().map(|&agent| vector[agent]).sum::<f64>();
            group.iter().for_each(|&agent| image[agent] += pull);
        }
        image
    }

    /// Each parameter's variance if all others were known, and what the doubt about its neighbours adds to that.
    fn variances(&self) -> Vec<f64> {
        let alone: Vec<f64> = self.diagonal.iter().map(|cell| cell.max(f64::EPSILON).recip()).collect();
        let mut variances = alone.clone();
        for &(row, column, cell) in &self.below {
            let (row, column) = (row as usize, column as usize);
            let shared = cell * cell * alone[row] * alone[column];
            variances[row] += shared * alone[row];
            variances[column] += shared * alone[column];
        }
        variances
    }
}

/// Measures each member of a group from the group's mean.
pub fn centred(mut values: Vec<f64>, groups: &[Vec<usize>]) -> Vec<f64> {
    for group in groups {
        let mean = group.iter().map(|&agent| values[agent]).sum::<f64>() / group.len() as f64;
        group.iter().for_each(|&agent| values[agent] -= mean);
    }
    values
}

/// The matrix is positive definite but for rounding, which a slightly larger diagonal makes up for.
pub fn factor(matrix: &Matrix) -> Cholesky {
    let mut margins = std::iter::once(0.0).chain((-12..12).map(|power| 10f64.powi(power)));
    let factored = margins.find_map(|margin| {
        let mut padded = matrix.clone();
        (0..padded.size()).for_each(|at| padded[at][at] += margin);
        padded.cholesky()
    });
    factored.expect("a finite matrix with a large diagonal is positive definite")
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, seq::index};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn the_sparse_solver_agrees_with_the_exact_one() {
        const SIZE: usize = 150;
        let rng = &mut Pcg64::seed_from_u64(1);
        let mut both = [Information::zeros(SIZE), Information::sparse(SIZE)];
        for _ in 0..SIZE * 10 {
            let pair = index::sample(rng, SIZE, 2);
            let (a, b, weight) = (pair.index(0), pair.index(1), rng.random_range(0.1..0.25));
            for information in &mut both {
                information.add(a, a, weight + 0.004);
                information.add(b, b, weight + 0.004);
                information.add(a.max(b), a.min(b), -weight);
            }
        }
        let [exact, sparse] = both.map(|information| information.solver(&[(0..SIZE).collect()]));
        let target: Vec<f64> = (0..SIZE).map(|_| rng.random_range(-1.0..1.0)).collect();
        assert!(exact.solve(&target).iter().zip(sparse.solve(&target)).all(|(a, b)| (a - b).abs() < 1e-6));
        assert!(exact.variances().iter().zip(sparse.variances()).all(|(a, b)| (b / a - 1.0).abs() < 0.03));
    }
}
