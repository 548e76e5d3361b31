//! Logistic regression with a Gaussian prior on its weights, fitted to convergence by L-BFGS.

use std::collections::VecDeque;

use parlour_datasets::Split;

use crate::{
    Corpus, Rows,
    metrics::{log_loss, sigmoid},
};

/// The prior variances that are tried in turn, until the validation loss rises. Each is shared among the inputs.
const VARIANCES: [f64; 5] = [0.1, 1.0, 10.0, 100.0, 1000.0];
/// The first that is tried in a game, whose inputs are smaller than a table's and need larger weights.
const FIRST_FOR_GAMES: usize = 3;
/// With so many claims the prior hardly matters, so only the widest is fitted.
const PLENTY_OF_CLAIMS: usize = 100_000;
/// The prior variance of each word's weight. Most words are rare, and must not be taken at their word.
const WORD_VARIANCE: f64 = 0.2;
const BIAS_VARIANCE: f64 = 100.0;
const MOST_ITERATIONS: usize = 200;
/// It stops when an iteration gains less than this share of the loss.
const TOLERANCE: f64 = 2e-6;
const REMEMBERED_STEPS: usize = 12;

/// A weight for each of the [`Rows::terms`].
pub fn fit(corpus: &Corpus, rows: &Rows) -> Vec<f32> {
    let training: Vec<_> = corpus.labelled(Split::Train).collect();
    let mut squares = vec![0.0; rows.terms()];
    training.iter().for_each(|&(row, _)| rows.add_to(&mut squares, row, |value| value * value));
    let mut best = (f64::INFINITY, vec![0.0; rows.terms()]);
    best.1[rows.terms() - 1] = corpus.prior().into();
    let first = if corpus.is_table() { 0 } else { FIRST_FOR_GAMES };
    let first = if training.len() >= PLENTY_OF_CLAIMS { VARIANCES.len() - 1 } else { first };
    for variance in &VARIANCES[first..] {
        let mut variances = vec![variance / rows.inputs() as f64; rows.inputs()];
        variances.resize(rows.terms() - 1, WORD_VARIANCE);
        variances.push(BIAS_VARIANCE);
        let curvatures: Vec<_> = squares.iter().zip(&variances).map(|(sum, prior)| sum / 4.0 + 1.0 / prior).collect();
        let weights = minimise(best.1.clone(), &curvatures, |weights| loss(rows, &training, &variances, weights));
        let rounded = rounded(&weights);
        let validation = corpus.labelled(Split::Validation);
        let loss = validation.map(|(row, label)| log_loss(sigmoid(rows.dot(row, &rounded)), label)).sum();
        if loss > best.0 {
            break;
        }
        best = (loss, weights);
    }
    rounded(&best.1)
}

fn rounded(weights: &[f64]) -> Vec<f32> {
    weights.iter().map(|&weight| weight as f32).collect()
}

/// The negative log posterior, and its gradient.
fn loss(rows: &Rows, training: &[(usize, bool)], variances: &[f64], weights: &[f64]) -> (f64, Vec<f64>) {
    let mut gradient: Vec<_> = weights.iter().zip(variances).map(|(weight, variance)| weight / variance).collect();
    let (mut loss, weights) = (dot(weights, &gradient) / 2.0, rounded(weights));
    for &(row, label) in training {
        let probability = sigmoid(rows.dot(row, &weights));
        let error = probability - f32::from(label);
        loss += log_loss(probability, label);
        rows.add_to(&mut gradient, row, |value| error * value);
    }
    (loss, gradient)
}

/// `curvatures` are a guess at the diagonal of the Hessian.
fn minimise(mut at: Vec<f64>, curvatures: &[f64], loss: impl Fn(&[f64]) -> (f64, Vec<f64>)) -> Vec<f64> {
    let ((mut value, mut gradient), mut steps) = (loss(&at), VecDeque::new());
    for _ in 0..MOST_ITERATIONS {
        let uphill = newton_step(&gradient, curvatures, &steps);
        let slope = dot(&uphill, &gradient);
        let found = (0..20).map(|halvings| 0.5f64.powi(halvings)).find_map(|length| {
            let next = plus(&at, -length, &uphill);
            let (lower, gradient) = loss(&next);
            (lower < value - 1e-4 * length * slope).then_some((next, lower, gradient))
        });
        let Some((next, lower, next_gradient)) = found else { break };
        let step = (plus(&next, -1.0, &at), plus(&next_gradient, -1.0, &gradient));
        if dot(&step.0, &step.1) > 0.0 {
            steps.push_front(step);
            steps.truncate(REMEMBERED_STEPS);
        }
        let is_done = value - lower < TOLERANCE * value;
        (at, value, gradient) = (next, lower, next_gradient);
        if is_done {
            break;
        }
    }
    at
}

/// The two-loop recursion. `steps` are the latest moves, newest first, each with the change that it made in the gradient.
fn newton_step(gradient: &[f64], curvatures: &[f64], steps: &VecDeque<(Vec<f64>, Vec<f64>)>) -> Vec<f64> {
    let divided = |values: &[f64]| values.iter().zip(curvatures).map(|(value, by)| value / by).collect::<Vec<_>>();
    let (mut rest, mut shares) = (gradient.to_vec(), Vec::new());
    for (moved, change) in steps {
        let share = dot(moved, &rest) / dot(moved, change);
        rest = plus(&rest, -share, change);
        shares.push(share);
    }
    let scale = steps.front().map_or(1.0, |(moved, change)| dot(moved, change) / dot(change, &divided(change)));
    let mut step: Vec<_> = divided(&rest).iter().map(|value| value * scale).collect();
    for ((moved, change), share) in steps.iter().zip(shares).rev() {
        step = plus(&step, share - dot(change, &step) / dot(moved, change), moved);
    }
    step
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

fn plus(one: &[f64], times: f64, other: &[f64]) -> Vec<f64> {
    one.iter().zip(other).map(|(a, b)| a + times * b).collect()
}

#[cfg(test)]
mod tests {
    use parlour_engine::Seed;

    use super::*;
    use crate::{corpus::Example, inputs::Inputs};

    #[test]
    fn it_finds_the_weights_that_made_the_labels_from_inputs_that_are_nearly_alike() {
        let (mut stream, mut corpus) = (Seed(1).stream(), Corpus::default());
        corpus.columns = vec!["first".to_owned(), "second".to_owned()];
        for (split, claims) in [(Split::Train, 40_000), (Split::Validation, 10_000)] {
            let start = corpus.examples.len();
            for _ in 0..claims {
                let first = stream.unit() as f32;
                let second = first + 0.4 * stream.unit() as f32;
                let label = Some(stream.chance(sigmoid(3.0 * first - 4.0 * second + 0.5).into()));
                corpus.numbers.extend([first, second]);
                corpus.examples.push(Example { group: 0, giver: 0, speaker: 0, listener: 0, label });
            }
            corpus.close_sequence(start, split);
        }
        let weights = fit(&corpus, &Inputs::default().rows(&corpus).unwrap());
        assert!(weights.iter().zip([3.0, -4.0, 0.5]).all(|(found, real)| (found - real).abs() < 0.3), "{weights:?}");
    }
}
