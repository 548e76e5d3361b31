//! The likelihood against brute force, and its derivatives against differences.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::{Placing, matrix::stepped};

const AGENTS: usize = 5;

/// Random games with ties of every size and copies of agents, and their stages.
fn games(rng: &mut Pcg64) -> (Vec<Vec<Placing>>, Stages) {
    let mut game = || {
        let (seats, places) = (rng.random_range(2..=8), rng.random_range(1..=8));
        (0..seats)
            .map(|_| Placing { agent: rng.random_range(0..AGENTS as u32), place: rng.random_range(0..places) })
            .collect()
    };
    let games: Vec<Vec<Placing>> = (0..120).map(|_| game()).collect();
    let mut stages = Stages::default();
    games.iter().enumerate().for_each(|(deal, seats)| stages.add(deal % BATCHES, seats));
    (games, stages)
}

fn random_point(rng: &mut Pcg64, likelihood: &Likelihood) -> Vec<f64> {
    likelihood.start.iter().map(|_| rng.random_range(-2.0..2.0)).collect()
}

/// The chance of a ranking, by listing every set that could have been chosen at each stage.
fn chance(seats: &[Placing], strengths: &[f64], tie: &dyn Fn(usize, usize) -> f64) -> f64 {
    let Some(best) = seats.iter().map(|seat| seat.place).min().filter(|_| seats.len() > 1) else { return 1.0 };
    let weight = |set: Vec<Placing>| {
        let product: f64 = set.iter().map(|seat| strengths[seat.agent as usize].exp()).product();
        tie(seats.len(), set.len()) * product.powf(1.0 / set.len() as f64)
    };
    let subset = |bits: usize| (0..seats.len()).filter(|at| bits >> at & 1 == 1).map(|at| seats[at]).collect();
    let total: f64 = (1..1 << seats.len()).map(|bits| weight(subset(bits))).sum();
    let (chosen, rest): (Vec<_>, Vec<_>) = seats.iter().partition(|seat| seat.place == best);
    weight(chosen) / total * chance(&rest, strengths, tie)
}

#[test]
fn the_likelihood_agrees_with_enumeration() {
    let rng = &mut Pcg64::seed_from_u64(1);
    for _ in 0..5 {
        let (games, stages) = games(rng);
        let likelihood = Likelihood::new(&stages, AGENTS);
        let point = random_point(rng, &likelihood);
        let parameters = likelihood.tie_parameters(&point);
        let tie = |remaining, tied| match parameters.iter().find(|it| (it.remaining, it.tied) == (remaining, tied)) {
            Some(parameter) => parameter.weight,
            None => f64::from(tied == 1 && stages.shapes.get(remaining, 1).total() > 0),
        };
        let expected: f64 = games.iter().map(|seats| chance(seats, &point, &tie).ln()).sum();
        let found = likelihood.evaluate(&point).value;
        assert!((found - expected).abs() < 1e-9, "{found} against {expected}");
    }
}

#[test]
fn the_curvature_of_a_large_table_is_close_to_the_differences() {
    const SEATS: usize = 40;
    let (rng, mut stages) = (&mut Pcg64::seed_from_u64(3), Stages::default());
    for batch in 0..10 {
        let seats: Vec<_> = (0..SEATS as u32).map(|agent| Placing { agent, place: rng.random_range(0..8) }).collect();
        stages.add(batch, &seats);
    }
    let likelihood = Likelihood::new(&stages, SEATS);
    let mut point = likelihood.start.clone();
    point[..SEATS].fill_with(|| rng.random_range(-2.0..2.0));
    let here = likelihood.evaluate(&point);
    for row in 0..SEATS {
        let direction: Vec<f64> = (0..point.len()).map(|at| f64::from(at == row)).collect();
        let [above, below] = [1e-5, -1e-5].map(|length| likelihood.evaluate(&stepped(&point, &direction, length)));
        for column in 0..=row {
            let difference = (below.gradient[column] - above.gradient[column]) / 2e-5;
            let error = (difference - here.information.get(row, column)).abs();
            assert!(error < 0.01 * here.information.get(row, row), "{row}, {column}: {error}");
        }
    }
}

#[test]
fn the_derivatives_agree_with_differences() {
    let rng = &mut Pcg64::seed_from_u64(2);
    let (_, stages) = games(rng);
    let likelihood = Likelihood::new(&stages, AGENTS);
    let point = random_point(rng, &likelihood);
    let (here, by_batch) = (likelihood.evaluate(&point), likelihood.gradient_by_batch(&point));
    for (row, batches) in by_batch.iter().enumerate() {
        let direction: Vec<f64> = (0..point.len()).map(|at| f64::from(at == row)).collect();
        let [above, below] = [1e-5, -1e-5].map(|length| likelihood.evaluate(&stepped(&point, &direction, length)));
        assert!(((above.value - below.value) / 2e-5 - here.gradient[row]).abs() < 1e-6, "{row}");
        assert!((batches.iter().sum::<f64>() - here.gradient[row]).abs() < 1e-9, "{row}");
        for column in 0..=row {
            let difference = (below.gradient[column] - above.gradient[column]) / 2e-5;
            assert!((difference - here.information.get(row, column)).abs() < 1e-6, "{row}, {column}");
        }
    }
}
