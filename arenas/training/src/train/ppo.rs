//! Proximal policy optimisation with masked choices and generalised advantage estimation. The whole algorithm is here:
//! [`Experience::add`] turns a seat's game into advantages, and [`update`] learns from a batch of them.

use std::ops::Range;

use parlour_engine::Stream;
use parlour_training_jobs::Train;
use tch::{Kind, Tensor};

use crate::{
    adam::{Adam, NotFinite},
    batches::minibatches,
    net::{Net, to_vec},
};

/// Added to the logit of an illegal choice. It is finite, so that the choice's entropy is 0 and not NaN.
pub const BARRED: f32 = -1e9;

/// One seat's decisions, in order.
#[derive(Default)]
pub struct Trajectory {
    pub tensors: Vec<f32>,
    /// For each choice of each decision, 0 or [`BARRED`].
    pub bars: Vec<f32>,
    pub choices: Vec<i64>,
    pub log_probabilities: Vec<f32>,
    pub values: Vec<f32>,
}

impl Trajectory {
    pub fn clear(&mut self) {
        self.choices.clear();
        [&mut self.tensors, &mut self.bars, &mut self.log_probabilities, &mut self.values]
            .into_iter()
            .for_each(Vec::clear);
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

    /// Takes the decisions out of `trajectory`.
    pub fn add(&mut self, trajectory: &mut Trajectory, end: End, settings: &Train) {
        let rows = self.decisions()..self.decisions() + trajectory.values.len();
        if rows.is_empty() {
            return;
        }
        let mut target = match end {
            End::Finished(reward) => reward,
            End::Truncated(value) => settings.gamma * value,
        };
        let mut advantage = 0.0;
        self.advantages.resize(rows.end, 0.0);
        for (slot, &value) in self.advantages[rows.clone()].iter_mut().zip(&trajectory.values).rev() {
            advantage = target - value + settings.gamma * settings.lambda * advantage;
            (*slot, target) = (advantage, settings.gamma * value);
        }
        self.games.push(rows);
        self.all.tensors.append(&mut trajectory.tensors);
        self.all.bars.append(&mut trajectory.bars);
        self.all.choices.append(&mut trajectory.choices);
        self.all.log_probabilities.append(&mut trajectory.log_probabilities);
        self.all.values.append(&mut trajectory.values);
    }
}

/// All that learning changes.
pub struct Learner {
    pub net: Net,
    pub adam: Adam,
    /// A running mean of the net's weights. A pull towards its policy damps the cycles of self-play and, unlike an
    /// entropy bonus, fades once the policy has settled.
    pub magnet: Net,
}

/// Learns from `experience`, when the part `done` of the run is behind it. Returns figures to log, by name.
pub fn update(
    Learner { net, adam, magnet }: &mut Learner,
    experience: &Experience,
    settings: &Train,
    done: f64,
    stream: &mut Stream,
) -> Result<Vec<(&'static str, f64)>, NotFinite> {
    let rate = settings.learning_rate * (1.0 - done);
    let entropy_weight = settings.entropy + (settings.final_entropy - settings.entropy) * done;

    let column = |values: &[f32]| Tensor::from_slice(values).to_device(net.device());
    let Experience { all, advantages, games } = experience;
    let (tensors, bars) = (net.rows(&all.tensors, net.shape.inputs), net.rows(&all.bars, net.shape.outputs));
    let choices = Tensor::from_slice(&all.choices).to_device(net.device()).unsqueeze(1);
    let (old_log_probabilities, advantages) = (column(&all.log_probabilities), column(advantages));
    let returns = &advantages + column(&all.values);
    let advantages = (&advantages - advantages.mean(Kind::Float)) / (advantages.std(false) + 1e-6);

    let mut figures = Vec::new();
    for _ in 0..settings.epochs {
        for batch in minibatches(games, settings.minibatch, net.shape.memory > 0, stream) {
            let rows = Tensor::from_slice(&batch.rows).to_device(net.device());
            let pick = |all: &Tensor| all.index_select(0, &rows);
            let (tensors, bars) = (pick(&tensors), pick(&bars));
            let run = |net: &Net| {
                let output = net.forward(&tensors, &batch.steps, None);
                ((output.logits + &bars).log_softmax(1, Kind::Float), output.values)
            };
            let (log_policy, values) = run(net);

            let log_ratio = log_policy.gather(1, &pick(&choices), false).squeeze_dim(1) - pick(&old_log_probabilities);
            let (ratio, advantage) = (log_ratio.exp(), pick(&advantages));
            let clipped = ratio.clamp(1.0 - settings.clip, 1.0 + settings.clip);
            let policy_loss = -(&ratio * &advantage).minimum(&(&clipped * &advantage)).mean(Kind::Float);
            let value_loss = (values - pick(&returns)).square().mean(Kind::Float);
            // Without the floor, the exponential of a barred logit takes a path that is many times slower.
            let policy = log_policy.clamp_min(-60.0).exp();
            let expected = |values: &Tensor| (&policy * values).sum(Kind::Float) / batch.rows.len() as f64;
            let entropy = -expected(&log_policy);

            let mut loss = &policy_loss + settings.value_weight * &value_loss - entropy_weight * &entropy;
            if settings.magnet > 0.0 {
                loss += settings.magnet * expected(&(&log_policy - tch::no_grad(|| run(magnet).0)));
            }
            adam.step(&net.parameters, &loss, rate)?;

            let _no_gradients = tch::no_grad_guard();
            let divergence = (&ratio - 1.0 - &log_ratio).mean(Kind::Float);
            let clip_fraction = ratio.ne_tensor(&clipped).to_kind(Kind::Float).mean(Kind::Float);
            figures.push(Tensor::stack(&[policy_loss, value_loss, entropy, divergence, clip_fraction], 0));
        }
    }
    let _ = magnet.parameters.detach().lerp_(&net.parameters.detach(), 1.0 / f64::from(settings.magnet_lag));
    let means = to_vec(&Tensor::stack(&figures, 0).mean_dim(0, false, Kind::Float));
    let names = ["loss/policy", "loss/value", "policy/entropy", "policy/kl", "policy/clip_fraction"];
    Ok(names.into_iter().zip(means.into_iter().map(f64::from)).chain([("learning_rate", rate)]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn advantages(end: End) -> Vec<f32> {
        let (mut experience, settings) = (Experience::default(), Train { gamma: 0.5, lambda: 0.5, ..Train::default() });
        experience.add(&mut Trajectory { values: vec![1.0, 4.0], ..Trajectory::default() }, end, &settings);
        experience.advantages
    }

    #[test]
    fn a_reward_is_not_discounted_and_a_truncated_value_is() {
        assert_eq!(advantages(End::Finished(8.0)), [1.0 + 0.25 * 4.0, 4.0]);
        assert_eq!(advantages(End::Truncated(8.0)), [1.0, 0.0]);
    }
}
