//! How far estimates may be from the truth.
//!
//! The variance comes from how much the batches of deals disagree (a sandwich estimate), so it holds when the games of
//! a deal depend on each other, and when the model is wrong.

use std::array;

use crate::{
    Evidence,
    fit::Fit,
    information::{Solver, centred},
    likelihood::Likelihood,
    matrix::{Matrix, dot},
    proportion::{ENOUGH_DEALS, Student, occupied},
    tally::BATCHES,
};

/// The spread of an estimate.
#[derive(Clone, Copy)]
pub struct Spread {
    pub error: f64,
    student: Student,
    /// Standard errors on each side of a 95% interval.
    reach: f64,
}

impl Spread {
    /// Half the width of the 95% interval.
    pub fn margin(self) -> f64 {
        self.error * self.reach
    }

    /// The chance that the truth is positive, given this estimate.
    pub fn chance_positive(self, estimate: f64) -> f64 {
        if estimate == 0.0 { 0.5 } else { self.student.cdf(estimate / self.error) }
    }
}

/// A figure for each agent, by which they can be ranked.
pub struct Estimates {
    pub values: Vec<f64>,
    pub uncertainty: Uncertainty,
}

impl Estimates {
    /// At 95%.
    pub fn interval(&self, agent: usize) -> Option<(f64, f64)> {
        self.uncertainty.of(agent).map(|by| (self.values[agent] - by.margin(), self.values[agent] + by.margin()))
    }
}

enum Covariance {
    Full(Matrix),
    /// How far each batch moves each estimate, and a variance that it shares with no other. Either may be empty.
    Parts {
        pulls: Vec<[f64; BATCHES]>,
        own: Vec<f64>,
    },
}

impl Covariance {
    fn get(&self, a: usize, b: usize) -> f64 {
        match self {
            Self::Full(matrix) => matrix[a][b],
            Self::Parts { pulls, own } => {
                pulls.get(a).map_or(0.0, |first| dot(first, &pulls[b])) + own.get(a).filter(|_| a == b).unwrap_or(&0.0)
            }
        }
    }
}

/// Covariances of estimates.
pub struct Uncertainty {
    /// From how the batches disagree, or from the model if games are known to be independent.
    covariance: Covariance,
    /// If games were independent and the model true. It is the least that is believed of a doubtful agent.
    floor: Option<Covariance>,
    students: Vec<Option<(Student, f64)>>,
    /// Agents whose batches may agree by luck, or because the same side always wins.
    doubtful: Vec<bool>,
}

impl Uncertainty {
    /// Of log strengths, each measured from the mean of its group.
    pub fn new(
        evidence: &Evidence,
        likelihood: &Likelihood,
        fit: &Fit,
        groups: &[Vec<usize>],
        independent: bool,
    ) -> Self {
        let agents = likelihood.agents;
        let seats: Vec<_> = (0..agents).map(|agent| evidence.wins.seats_by_batch(agent)).collect();
        let student = |seats| if independent { Some(Student::NORMAL) } else { Student::for_batches(seats) };

        let mut doubtful: Vec<_> = seats.iter().map(|seats| occupied(seats) < ENOUGH_DEALS).collect();
        let knots = evidence.meetings.mutually_beaten(agents);
        for group in groups.iter().filter(|group| knots.binary_search(group).is_err()) {
            group.iter().for_each(|&agent| doubtful[agent] = true);
        }
        let modelled = modelled(fit, groups);
        let (covariance, floor) = match independent {
            true => (modelled, None),
            false => (sandwich(likelihood, fit, groups, &modelled, &seats), Some(modelled)),
        };
        Self { covariance, floor, students: seats.iter().map(student).map(with_reach).collect(), doubtful }
    }

    /// Of means that each batch moves by its `pulls`, for agents with so many `seats` in each batch. Their floor is
    /// the variance of a game, pooled over all agents.
    pub fn of_means(pulls: Vec<[f64; BATCHES]>, seats: &[[f64; BATCHES]]) -> Self {
        let (mut squares, mut freedom) = (0.0, 0.0);
        for (pulls, seats) in pulls.iter().zip(seats) {
            let weight = occupied(seats).saturating_sub(1) as f64;
            (squares, freedom) = (squares + weight * dot(pulls, pulls) * seats.iter().sum::<f64>(), freedom + weight);
        }
        let own = seats.iter().map(|seats| squares / freedom.max(1.0) / seats.iter().sum::<f64>().max(1.0)).collect();
        Self {
            covariance: Covariance::Parts { pulls, own: Vec::new() },
            floor: Some(Covariance::Parts { pulls: Vec::new(), own }),
            students: seats.iter().map(Student::for_batches).map(with_reach).collect(),
            doubtful: seats.iter().map(|seats| occupied(seats) < ENOUGH_DEALS).collect(),
        }
    }

    /// Of estimates whose covariance was measured between all the batches.
    pub fn of_covariance(covariance: Matrix) -> Self {
        let (agents, student) = (covariance.size(), with_reach(Student::for_batches(&[1.0; BATCHES])));
        let (students, doubtful) = (vec![student; agents], vec![false; agents]);
        Self { covariance: Covariance::Full(covariance), floor: None, students, doubtful }
    }

    /// The spread of an agent's estimate.
    pub fn of(&self, agent: usize) -> Option<Spread> {
        self.spread(agent, agent, |covariance| covariance.get(agent, agent))
    }

    /// The spread of the difference between two agents of one group.
    pub fn between(&self, a: usize, b: usize) -> Option<Spread> {
        self.spread(a, b, |covariance| covariance.get(a, a) + covariance.get(b, b) - 2.0 * covariance.get(a, b))
    }

    fn spread(&self, a: usize, b: usize, variance: impl Fn(&Covariance) -> f64) -> Option<Spread> {
        let (first, second) = (self.students[a]?, self.students[b]?);
        let (student, reach) = if first.1 > second.1 { first } else { second };
        let floor = self.floor.as_ref().filter(|_| self.doubtful[a] || self.doubtful[b]).map_or(0.0, &variance);
        Some(Spread { error: variance(&self.covariance).max(floor).max(0.0).sqrt(), student, reach })
    }
}

fn with_reach(student: Option<Student>) -> Option<(Student, f64)> {
    student.map(|student| (student, student.reach()))
}

/// A batch pulls a fit towards itself, which shrinks its residual. This restores it (Fay and Graubard).
pub fn restored(residuals: [f64; BATCHES], seats: &[f64; BATCHES]) -> [f64; BATCHES] {
    let total = seats.iter().sum::<f64>().max(1.0);
    array::from_fn(|batch| residuals[batch] / (1.0 - seats[batch] / total).max(0.25).sqrt())
}

/// How each parameter moves with each part of the gradient, when the mean of each group is held.
fn modelled(fit: &Fit, groups: &[Vec<usize>]) -> Covariance {
    let Solver::Exact(factors) = &fit.curvature else {
        return Covariance::Parts { pulls: Vec::new(), own: fit.curvature.variances() };
    };
    let mut inverse = factors.inverse();
    for row in 0..inverse.size() {
        let cells = centred(inverse[row].to_vec(), groups);
        inverse[row].copy_from_slice(&cells);
    }
    Covariance::Full(inverse)
}

fn sandwich(
    likelihood: &Likelihood,
    fit: &Fit,
    groups: &[Vec<usize>],
    modelled: &Covariance,
    seats: &[[f64; BATCHES]],
) -> Covariance {
    let agents = seats.len();
    let everyone: [f64; BATCHES] = array::from_fn(|batch| seats.iter().map(|seats| seats[batch]).sum());
    let gradients = likelihood.gradient_by_batch(&fit.point).into_iter().enumerate();
    let gradients: Vec<_> = gradients.map(|(at, parts)| restored(parts, seats.get(at).unwrap_or(&everyone))).collect();
    let shifts: [Vec<f64>; BATCHES] = array::from_fn(|batch| {
        centred(fit.curvature.solve(&gradients.iter().map(|parts| parts[batch]).collect::<Vec<_>>()), groups)
    });
    let pulls: Vec<[f64; BATCHES]> = (0..agents).map(|agent| array::from_fn(|batch| shifts[batch][agent])).collect();
    // The second term is the prior's own doubt, which is all there is when the games say nothing.
    match modelled {
        Covariance::Full(response) => Covariance::Full(Matrix::from_fn(agents, |a, b| {
            dot(&pulls[a], &pulls[b]) + fit.precision() * dot(&response[a][..agents], &response[b][..agents])
        })),
        Covariance::Parts { own, .. } => {
            Covariance::Parts { pulls, own: own.iter().map(|own| (fit.precision() * own).min(1.0) * own).collect() }
        }
    }
}
