//! Steps many environments side by side, so that the learner's decisions go through the network in batches.
//!
//! A batch is made of whole games, and every game follows from its number. So nothing of a table outlives an update,
//! and a resumed run plays what an unbroken one would have.

use std::sync::Arc;

use parlour_agents_neural::{Shape, draw, softmax};
use parlour_arena::GameSeeds;
use parlour_engine::{Ending, MAX_SEATS, Seed, Stream};
use parlour_env::{self as env, Env, Lineup};
use parlour_training_jobs::Train;

use super::{
    matrix::Matrix,
    opponents::Opponents,
    passes::Passes,
    ppo::{Decision, End, Experience, Trajectory},
};
use crate::{Error, Result, failures::Failures};

/// After so many seats' games without a decision, there will be none.
const MOST_GAMES_WITHOUT_DECISIONS: usize = 100_000;

/// What a policy with this seed draws its choices from. Its answerer has the seed itself.
pub fn choice_stream(seed: Seed) -> Stream {
    seed.derive(0, 0).stream()
}

pub struct Rollouts<'a> {
    pub opponents: Opponents,
    pub failures: Failures,
    /// Games dealt so far.
    pub games: u64,
    /// What the last batch brought.
    pub experience: Experience,
    settings: &'a Train,
    lineup: &'a Arc<Lineup>,
    shape: &'a Shape,
    seed: Seed,
    idle: Vec<Episode>,
    inputs: Matrix,
}

/// One game, with what the network has done in it.
struct Episode {
    env: Env,
    /// By learner.
    samplers: Vec<Sampler>,
    /// What the network has chosen, and the environment has yet to play.
    choice: Option<usize>,
}

struct Sampler {
    stream: Stream,
    memory: Vec<f32>,
    trajectory: Trajectory,
}

impl<'a> Rollouts<'a> {
    pub fn new(
        settings: &'a Train,
        lineup: &'a Arc<Lineup>,
        shape: &'a Shape,
        opponents: Opponents,
        seed: Seed,
    ) -> Self {
        let (failures, experience, idle) = Default::default();
        let inputs = Matrix::zeros(0, shape.inputs);
        Self { opponents, failures, games: 0, experience, settings, lineup, shape, seed, idle, inputs }
    }

    /// Deals new games until the learner has made `wanted` decisions, and plays out those that are under way.
    /// Returns the learner's mean reward, or `None` if the network's output is not finite.
    pub fn collect(&mut self, net: &mut dyn Passes, wanted: usize) -> Result<Option<f64>> {
        let _no_gradients = tch::no_grad_guard();
        let mut rewards = Vec::new();
        self.experience.clear();
        let (mut waiting, mut playing, mut decided) = (Vec::new(), Vec::<Episode>::new(), 0);
        loop {
            // Games that were left out may have taken every decision with them.
            let is_short = |waiting: &[_]| decided < wanted || (waiting.is_empty() && self.experience.decisions() == 0);
            let (mut episode, played) = match playing.pop() {
                Some(mut episode) => {
                    let played = episode.choice.take().map_or(Ok(()), |choice| episode.env.step(choice as i64));
                    (episode, played)
                }
                None if waiting.len() < self.settings.tables && is_short(&waiting) => self.deal(),
                None if waiting.is_empty() => break,
                None => {
                    if !self.decide(net, &mut waiting)? {
                        return Ok(None);
                    }
                    decided += waiting.len();
                    std::mem::swap(&mut waiting, &mut playing);
                    continue;
                }
            };
            match played {
                Ok(()) if episode.env.to_act().is_some() => {
                    waiting.push(episode);
                    continue;
                }
                Ok(()) => self.close(&mut episode, net, &mut rewards)?,
                Err(env::Error::Agent { label, failure }) => self.failures.game_failed(&label, &failure)?,
                Err(error) => return Err(Error::run(error)),
            }
            self.idle.push(episode);
            if self.experience.decisions() == 0 && rewards.len() > MOST_GAMES_WITHOUT_DECISIONS {
                return Err(Error::input("the learner never gets to decide anything in this game"));
            }
        }
        Ok(Some(rewards.iter().sum::<f64>() / rewards.len() as f64))
    }

    fn deal(&mut self) -> (Episode, Result<(), env::Error>) {
        let (number, seats, seeds) = (self.games, self.lineup.game().seats(), GameSeeds::new(self.seed));
        self.games += 1;
        let mut stream = seeds.schedule(number).stream();
        let (own_seat, copied) = (stream.below(seats), self.opponents.draw(&mut stream));
        let mut opponents = [None; MAX_SEATS];
        for (seat, opponent) in opponents[..seats].iter_mut().enumerate() {
            let drawn = if self.settings.mixed { self.opponents.draw(&mut stream) } else { copied };
            *opponent = drawn.filter(|_| seat != own_seat);
        }
        let new = || Episode { env: Env::new(self.lineup, self.seed, 0), samplers: Vec::new(), choice: None };
        let mut episode = self.idle.pop().unwrap_or_else(new);
        let dealt = episode.env.deal_among(number, &opponents[..seats]);
        let Episode { env, samplers, .. } = &mut episode;
        let memory = || vec![0.0; self.shape.memory];
        let sampler = || Sampler { stream: self.seed.stream(), memory: memory(), trajectory: Trajectory::default() };
        samplers.resize_with(env.learners(), sampler);
        for (learner, sampler) in samplers.iter_mut().enumerate() {
            sampler.stream = choice_stream(seeds.agent(number, 0, env.seat(learner)));
            sampler.memory.fill(0.0);
            sampler.trajectory.clear();
        }
        (episode, dealt)
    }

    /// Makes the learner's decision at every table, in one pass through the network. Says whether its output is finite.
    fn decide(&mut self, net: &mut dyn Passes, waiting: &mut [Episode]) -> Result<bool> {
        let (shape, learner_of) = (self.shape, |env: &Env| env.to_act().expect("a learner is waiting"));
        let (mut masks, mut memories) = (vec![false; waiting.len() * shape.outputs], Vec::new());
        self.inputs.resize(waiting.len());
        for (row, (Episode { env, samplers, .. }, mask)) in
            waiting.iter_mut().zip(masks.chunks_mut(shape.outputs)).enumerate()
        {
            let learner = learner_of(env);
            env.observe(learner, &mut self.inputs[row], mask).map_err(Error::run)?;
            memories.extend_from_slice(&samplers[learner].memory);
        }
        let outputs = net.forward(&self.inputs, &[waiting.len() as i64], &mut memories);
        for (row, (episode, mask)) in waiting.iter_mut().zip(masks.chunks(shape.outputs)).enumerate() {
            let Sampler { stream, memory, trajectory } = &mut episode.samplers[learner_of(&episode.env)];
            let (odds, value) = outputs[row].split_at_mut(shape.outputs);
            softmax(odds, mask);
            let choice = *episode.choice.insert(draw(odds, stream));
            if !odds[choice].is_finite() || odds[choice] == 0.0 {
                return Ok(false);
            }
            memory.copy_from_slice(&memories[row * shape.memory..][..shape.memory]);
            trajectory.tensors.extend_from_slice(&self.inputs[row]);
            let first = trajectory.open.len();
            trajectory.open.extend((0..).zip(mask).filter_map(|(choice, open)| open.then_some(choice)));
            let open = first..trajectory.open.len();
            trajectory.decisions.push(Decision { open, choice, probability: odds[choice], value: value[0] });
        }
        Ok(true)
    }

    fn close(&mut self, episode: &mut Episode, net: &mut dyn Passes, rewards: &mut Vec<f64>) -> Result<()> {
        let Episode { env, samplers, .. } = episode;
        for (learner, Sampler { memory, trajectory, .. }) in samplers.iter_mut().enumerate() {
            let end = if env.ending() == Some(Ending::Truncated) {
                self.inputs.resize(1);
                env.look_on(learner, &mut self.inputs[0]).map_err(Error::run)?;
                End::Truncated(net.forward(&self.inputs, &[1], memory)[0][self.shape.outputs])
            } else {
                End::Finished(env.reward(learner) / self.lineup.layout().largest_reward)
            };
            self.experience.add(trajectory, end, self.settings);
            rewards.push(env.reward(learner).into());
        }
        self.failures.game_ended();
        Ok(())
    }
}
