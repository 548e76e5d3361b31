//! Proximal policy optimisation with masked choices and generalised advantage estimation. The whole algorithm is here:
//! [`Experience::add`] turns a seat's game into advantages, and [`update`] learns from a batch of them.

use std::ops::Range;

use parlour_agents_neural::{Network, Shape};
use parlour_engine::Stream;
use parlour_training_jobs::Train;

use super::{matrix::Matrix, passes::Passes};
use crate::{
    adam::{Adam, NotFinite},
    batches::minibatches,
};

/// A choice whose logit is further below the highest counts as this far. It keeps slopes clear of subnormal numbers.
const WIDEST_GAP: f32 = 30.0;

/// The part of the barrier's weight that is left at the end of a run.
const FINAL_BARRIER: f64 = 0.1;

/// One seat's decisions, in order.
#[derive(Default)]
pub struct Trajectory {
    /// End to end.
    pub tensors: Vec<f32>,
    /// The legal choices of each, end to end.
    pub open: Vec<u16>,
    pub decisions: Vec<Decision>,
}

#[derive(Clone, Default)]
pub struct Decision {
    /// Its part of [`Trajectory::open`].
    pub open: Range<usize>,
    pub choice: usize,
    pub probability: f32,
    pub value: f32,
}

impl Trajectory {
    pub fn clear(&mut self) {
        self.tensors.clear();
        self.open.clear();
        self.decisions.clear();
    }
}

/// How a trajectory ends. Every reward comes at the end.
#[derive(Clone, Copy)]
pub enum End {
    /// By the rules, with this reward.
    Finished(f32),
    /// At a cap, which is no part of the game: the critic's value of the last position stands in for the rest.
    Truncated(f32),
}

/// Whole trajectories, end to end.
#[derive(Default)]
pub struct Experience {
    all: Trajectory,
    advantages: Vec<f32>,
    games: Vec<Range<usize>>,
}

impl Experience {
    pub fn decisions(&self) -> usize {
        self.advantages.len()
    }

    /// Keeps its memory for the next batch.
    pub fn clear(&mut self) {
        self.all.clear();
        self.advantages.clear();
        self.games.clear();
    }

    /// Takes the decisions out of `trajectory`.
    pub fn add(&mut self, trajectory: &mut Trajectory, end: End, settings: &Train) {
        let rows = self.decisions()..self.decisions() + trajectory.decisions.len();
        if rows.is_empty() {
            return;
        }
        let mut target = match end {
            End::Finished(reward) => reward,
            End::Truncated(value) => settings.gamma * value,
        };
        let mut advantage = 0.0;
        self.advantages.resize(rows.end, 0.0);
        for (slot, &Decision { value, .. }) in self.advantages[rows.clone()].iter_mut().zip(&trajectory.decisions).rev()
        {
            advantage = target - value + settings.gamma * settings.lambda * advantage;
            (*slot, target) = (advantage, settings.gamma * value);
        }
        self.games.push(rows);
        let moved = |open: Range<usize>| self.all.open.len() + open.start..self.all.open.len() + open.end;
        self.all
            .decisions
            .extend(trajectory.decisions.drain(..).map(|made| Decision { open: moved(made.open), ..made }));
        self.all.tensors.append(&mut trajectory.tensors);
        self.all.open.append(&mut trajectory.open);
    }
}

/// A network's parameters, with the critic's last, and passes that have loaded them.
pub struct Weights {
    pub parameters: Vec<f32>,
    pub passes: Box<dyn Passes>,
}

impl Weights {
    /// To play without the trainer. It is refused if a weight is not finite.
    pub fn frozen(&self, shape: &Shape) -> Result<Network, String> {
        Network::new(shape.clone(), self.parameters[..shape.parameters()].to_vec())
    }
}

/// All that learning changes.
pub struct Learner {
    pub net: Weights,
    pub adam: Adam,
    /// A running mean of the net's weights. A pull towards its policy damps the cycles of self-play and, unlike an
    /// entropy bonus, fades once the policy has settled.
    pub magnet: Weights,
}

/// Learns from `experience`, when the part `done` of the run is behind it. Returns figures to log, by name.
pub fn update(
    Learner { net, adam, magnet }: &mut Learner,
    Experience { all, advantages, games }: &Experience,
    (settings, shape): (&Train, &Shape),
    done: f64,
    stream: &mut Stream,
) -> Result<Vec<(&'static str, f64)>, NotFinite> {
    let rate = settings.learning_rate * (1.0 - done) + settings.final_learning_rate * done;
    let entropy = settings.entropy + (settings.final_entropy - settings.entropy) * done;
    let barrier = (settings.barrier * FINAL_BARRIER.powf(done)) as f32;
    let average =
        |of: &dyn Fn(f32) -> f32| advantages.iter().map(|&each| of(each)).sum::<f32>() / advantages.len() as f32;
    let mean = average(&|advantage| advantage);
    let spread = average(&|advantage| (advantage - mean).powi(2)).sqrt() + 1e-6;
    let mut loss =
        Loss { settings, entropy: entropy as f32, barrier, mean, spread, sums: [0.0; 5], policy: Vec::new() };

    let mut inputs = Matrix::zeros(0, shape.inputs);
    for _ in 0..settings.epochs {
        for batch in minibatches(games, settings.minibatch, shape.memory > 0, stream) {
            let rows = batch.rows.iter().map(|&row| row as usize).enumerate();
            inputs.resize(rows.len());
            rows.clone()
                .for_each(|(at, row)| inputs[at].copy_from_slice(&all.tensors[row * shape.inputs..][..shape.inputs]));
            let outputs = net.passes.forward(&inputs, &batch.steps, &mut []);
            let pulls = (settings.magnet > 0.0).then(|| &*magnet.passes.forward(&inputs, &batch.steps, &mut []));
            for (at, row) in rows {
                let (made, pull) = (&all.decisions[row], pulls.map(|logits| &logits[at]));
                let share = (batch.rows.len() as f32).recip();
                loss.slopes(&mut outputs[at], made, &all.open[made.open.clone()], advantages[row], pull, share);
            }
            adam.descend(&mut net.parameters, &net.passes.backward(&inputs), rate)?;
            net.passes.load(&net.parameters);
        }
    }
    for (mean, weight) in magnet.parameters.iter_mut().zip(&net.parameters) {
        *mean += (weight - *mean) / settings.magnet_lag as f32;
    }
    magnet.passes.load(&magnet.parameters);
    let means = loss.sums.map(|sum| f64::from(sum) / (f64::from(settings.epochs) * advantages.len() as f64));
    let names = ["loss/policy", "loss/value", "policy/entropy", "policy/kl", "policy/clip_fraction"];
    let figures = names.into_iter().zip(means).chain([("learning_rate", rate)]).collect();
    if means.iter().all(|mean| mean.is_finite()) { Ok(figures) } else { Err(NotFinite) }
}

/// The clipped objective, the critic's squared error, the entropy bonus, the KL divergence from the magnet, and the
/// barrier. That is the mean negative log probability of the open choices. Every other slope vanishes with a choice's
/// probability, so without it a choice that self-play has dropped cannot come back when it starts to pay.
struct Loss<'a> {
    settings: &'a Train,
    entropy: f32,
    barrier: f32,
    /// Of the batch's advantages.
    mean: f32,
    spread: f32,
    /// Of the figures to log.
    sums: [f32; 5],
    /// For each open choice: the exponential of its logit, and what the bonus and the magnet charge for it.
    policy: Vec<(f32, f32)>,
}

impl Loss<'_> {
    /// Replaces one decision's `outputs` with the slope by each of its `share` of the loss. `pull` is the magnet's.
    fn slopes(
        &mut self,
        outputs: &mut [f32],
        made: &Decision,
        open: &[u16],
        advantage: f32,
        pull: Option<&[f32]>,
        share: f32,
    ) {
        let (open, critic) = (open.iter().map(|&choice| usize::from(choice)), outputs.len() - 1);
        let (magnet, clip) = (self.settings.magnet as f32, self.settings.clip as f32);
        let highest = open.clone().map(|choice| outputs[choice]).fold(f32::NEG_INFINITY, f32::max);
        let logit = |choice: usize| (outputs[choice] - highest).max(-WIDEST_GAP);
        // A constant in every charge changes no slope, so logits serve for log probabilities.
        let (mut total, mut mean_logit, mut mean_charge) = (0.0, 0.0, 0.0);
        self.policy.clear();
        for choice in open.clone() {
            let pulled = pull.map_or(0.0, |pull| magnet * (outputs[choice] - pull[choice]));
            let (weight, charge) = (logit(choice).exp(), self.entropy * logit(choice) + pulled);
            (total, mean_logit, mean_charge) =
                (total + weight, mean_logit + weight * logit(choice), mean_charge + weight * charge);
            self.policy.push((weight, charge));
        }
        let (mean_logit, mean_charge) = (mean_logit / total, mean_charge / total);

        let error = outputs[critic] - (made.value + advantage);
        let (ratio, advantage) =
            (logit(made.choice).exp() / total / made.probability, (advantage - self.mean) / self.spread);
        let clipped = ratio.clamp(1.0 - clip, 1.0 + clip);
        let objective = (ratio * advantage).min(clipped * advantage);
        let push = if objective < ratio * advantage { 0.0 } else { ratio * advantage };

        outputs.fill(0.0);
        let lift = self.barrier / self.policy.len() as f32;
        for (choice, (weight, charge)) in open.zip(&self.policy) {
            outputs[choice] = share * (weight / total * (push + charge - mean_charge + self.barrier) - lift);
        }
        outputs[made.choice] -= share * push;
        outputs[critic] = share * 2.0 * self.settings.value_weight as f32 * error;
        let divergence = ratio - 1.0 - ratio.ln();
        let figures = [-objective, error * error, total.ln() - mean_logit, divergence, f32::from(ratio != clipped)];
        self.sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
    }
}

#[cfg(test)]
mod tests {
    use tch::{Kind, Tensor};

    use super::*;
    use crate::net::gradient;

    fn advantages(end: End) -> Vec<f32> {
        let (mut experience, settings) = (Experience::default(), Train { gamma: 0.5, lambda: 0.5, ..Train::default() });
        let decisions = [1.0, 4.0].map(|value| Decision { value, ..Decision::default() }).into();
        experience.add(&mut Trajectory { decisions, ..Trajectory::default() }, end, &settings);
        experience.advantages
    }

    #[test]
    fn a_reward_is_not_discounted_and_a_truncated_value_is() {
        assert_eq!(advantages(End::Finished(8.0)), [1.0 + 0.25 * 4.0, 4.0]);
        assert_eq!(advantages(End::Truncated(8.0)), [1.0, 0.0]);
    }

    #[test]
    fn the_slopes_are_those_that_libtorch_finds_for_the_loss_as_it_is_written() {
        let settings = Train { magnet: 0.3, ..Train::default() };
        let (start, pull, open) = ([0.4f32, 9.0, -0.7, 1.1, 0.2], [-0.5f32, 3.0, 0.6, 0.1, 7.0], [0, 2, 3]);
        // The choice's probability is now 0.6, so these ratios lie above, inside and below the clip range.
        for (probability, advantage) in [0.3, 0.55, 0.9].into_iter().flat_map(|old| [(old, 1.5f32), (old, -0.8)]) {
            let made = Decision { open: 0..3, choice: 3, probability, value: 0.5 };
            let mut loss = Loss {
                settings: &settings,
                entropy: 0.1,
                barrier: 0.07,
                mean: 0.25,
                spread: 2.0,
                sums: [0.0; 5],
                policy: Vec::new(),
            };
            let mut ours = start;
            loss.slopes(&mut ours, &made, &open, advantage, Some(&pull), 0.5);

            let (outputs, open) =
                (Tensor::from_slice(&start).set_requires_grad(true), Tensor::from_slice(&open.map(i64::from)));
            let [logs, pulled] =
                [&outputs, &Tensor::from_slice(&pull)].map(|all| all.take(&open).log_softmax(0, Kind::Float));
            let (advantage, ratio) = (f64::from(advantage), logs.get(2).exp() / f64::from(probability));
            let scaled = (advantage - 0.25) / 2.0;
            let objective = (&ratio * scaled).minimum(&(ratio.clamp(0.8, 1.2) * scaled));
            let charges =
                (logs.exp() * (&logs * 0.1 + (&logs - pulled) * 0.3)).sum(Kind::Float) - logs.mean(Kind::Float) * 0.07;
            let whole = (outputs.get(4) - (0.5 + advantage)).square() * settings.value_weight + charges - objective;
            let theirs = gradient(&outputs, &(whole * 0.5));
            assert!(ours.iter().zip(&theirs).all(|(a, b)| (a - b).abs() < 1e-5), "{ours:?} {theirs:?}");
        }
    }
}
