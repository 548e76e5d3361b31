//! One run, from its first update or its checkpoint to the end of its budget.

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use parlour_agents_neural::{Header, Model, Network, Role};
use parlour_arena::{GameSeeds, random_seed};
use parlour_training_jobs::{Evaluation, Reported, Train, Training};
use tch::Device;

use super::{
    Experiment,
    checkpoint::{Checkpoint, State},
    curve,
    evaluate::{self, Contender},
    exact,
    opponents::Opponents,
    passes::passes,
    ppo::{self, Learner, Weights},
    rollout::Rollouts,
};
use crate::{
    Error, Result,
    adam::Adam,
    files::{CHECKPOINT, Folder, MODEL},
    loaded::public_name,
    net::{self, Net, to_vec},
    progress::Progress,
    tensorboard::Events,
};

/// What the seed is derived for.
const WEIGHTS: u64 = 0;
const TRAINING_GAMES: u64 = 1;
const MINIBATCHES: u64 = 2;
const CURVE_GAMES: u64 = 3;
const FINAL_GAMES: u64 = 4;

pub const FINAL_GAMES_FACTOR: u64 = 5;
const LONGEST_UNSAVED: Duration = Duration::from_secs(30);

pub struct Run<'a> {
    settings: &'a Train,
    experiment: &'a Experiment,
    state: State,
    learner: Learner,
    rollouts: Rollouts<'a>,
    out: Option<(Folder, Events)>,
    saved: Instant,
    progress: Progress,
}

impl<'a> Run<'a> {
    pub fn open(experiment: &'a Experiment) -> Result<Self> {
        let Experiment { settings, lineup, shape, start, agents, identity, .. } = experiment;
        let device = net::device(settings.device, settings.threads)?;
        let folder = settings.out.as_deref().map(Folder::hold).transpose()?;
        let mut opponents = Opponents::new(agents, &settings.shares, settings.league);
        let ready = |parameters: &Vec<f32>| Weights {
            passes: passes(shape, parameters, device, settings.threads),
            parameters: parameters.clone(),
        };
        let (state, learner) = match folder.as_ref().map(|folder| experiment.resume(folder)).transpose()? {
            Some(Some(Checkpoint { state, vectors })) => {
                eprintln!("resuming after {} decisions", state.decisions);
                let Some(([weights, mean, square, magnet], past)) = vectors.split_first_chunk() else {
                    return Err(Error::input("the checkpoint is damaged: it lacks some of its tensors"));
                };
                for weights in past {
                    let network = Network::new(shape.clone(), weights.clone()).map_err(Error::Run)?;
                    opponents.remember(experiment.policy(network));
                }
                let adam = Adam { steps: state.adam_steps, mean: mean.clone(), square: square.clone() };
                (state, Learner { net: ready(weights), adam, magnet: ready(magnet) })
            }
            _ => {
                let seed = settings.seed.unwrap_or_else(random_seed);
                let random = Net::random(shape.clone(), &mut seed.derive(WEIGHTS, 0).stream(), Device::Cpu).parameters;
                let (adam, mut weights) = (Adam::new(&random), to_vec(&random.detach()));
                start.iter().for_each(|policy| weights[..shape.parameters()].copy_from_slice(policy.parameters()));
                let learner = Learner { net: ready(&weights), adam, magnet: ready(&weights) };
                (State::new(identity.facts.clone(), seed), learner)
            }
        };
        let mut rollouts = Rollouts::new(settings, lineup, shape, opponents, state.seed.derive(TRAINING_GAMES, 0));
        (rollouts.games, rollouts.failures.count) = (state.games, state.faults);
        let out = folder.map(|folder| Events::begin(&folder, state.decisions).map(|log| (folder, log))).transpose()?;
        let (saved, progress) = (Instant::now(), Progress::new("training"));
        Ok(Self { settings, experiment, state, learner, rollouts, out, saved, progress })
    }

    pub fn finish(mut self) -> Result<Reported<Train, Training>> {
        if self.state.curve.is_empty() {
            self.take_stock()?;
        }
        while self.done() < 1.0 {
            let (started, before) = (Instant::now(), self.state.decisions);
            self.learn()?;
            let every = self.settings.evaluate_every;
            if self.state.decisions / every > before / every {
                self.take_stock()?;
            } else if self.saved.elapsed() > LONGEST_UNSAVED {
                self.save()?;
            }
            self.state.seconds += started.elapsed().as_secs_f64();
        }
        let evaluation = self.evaluate(FINAL_GAMES, FINAL_GAMES_FACTOR * self.settings.evaluation_games)?;
        self.save()?;
        let State { seed, games, faults, cpu_seconds, .. } = self.state;
        let (game, releases) = (self.game_name(), self.state.releases.clone());
        let model = self.out.as_ref().map(|(folder, _)| folder.file(MODEL));
        let training = Training { game, seed, model, games: games - faults, faults, cpu_seconds, releases, evaluation };
        let reported = Reported::new(Train { seed: Some(seed), ..self.settings.clone() }, training);
        if let Some((folder, _)) = &self.out {
            self.state.curve.push(reported.result.evaluation.clone());
            folder.write("curve.svg", curve::svg(&reported.result.game, &self.state.curve))?;
            let mut report = reported.to_report();
            report["curve"] = serde_json::json!(self.state.curve);
            folder.write_json("report.json", &report)?;
        }
        Ok(reported)
    }

    fn game_name(&self) -> String {
        public_name(self.experiment.lineup.game())
    }

    /// The part of the budget that is spent.
    fn done(&self) -> f64 {
        let Train { decisions, minutes, .. } = *self.settings;
        let by_decisions = decisions.map_or(0.0, |budget| self.state.decisions as f64 / budget as f64);
        minutes.map_or(0.0, |budget| self.state.seconds / 60.0 / budget).max(by_decisions)
    }

    fn learn(&mut self) -> Result<()> {
        let (started, done) = (ProcessTime::now(), self.done());
        self.state.note_release();
        let reward = self.rollouts.collect(self.learner.net.passes.as_mut(), self.settings.batch)?;
        let (reward, experience) = (reward.ok_or_else(|| self.diverged())?, &self.rollouts.experience);
        let mut stream = self.state.seed.derive(MINIBATCHES, self.state.updates).stream();
        let figures =
            ppo::update(&mut self.learner, experience, (self.settings, &self.experiment.shape), done, &mut stream);
        let mut figures = figures.map_err(|_| self.diverged())?;
        self.state.updates += 1;
        self.state.decisions += experience.decisions() as u64;
        self.state.cpu_seconds += started.elapsed().as_secs_f64();
        figures.push(("reward", reward));
        self.progress.show(done, || format!("{} decisions, reward {reward:.3}", self.state.decisions));
        self.out.as_mut().map_or(Ok(()), |(_, events)| events.scalars(self.state.decisions, &figures))
    }

    fn take_stock(&mut self) -> Result<()> {
        let evaluation = self.evaluate(CURVE_GAMES, self.settings.evaluation_games)?;
        let (line, scalars) = (curve::line(&evaluation), curve::scalars(&evaluation));
        self.state.curve.push(evaluation);
        if self.state.updates > 0 {
            self.rollouts.opponents.remember(self.experiment.policy(self.network()?));
        }
        self.save()?;
        self.progress.say(&line);
        let game = self.game_name();
        let Some((folder, events)) = &mut self.out else { return Ok(()) };
        events.scalars(self.state.decisions, &scalars)?;
        folder.write("curve.svg", curve::svg(&game, &self.state.curve))
    }

    fn evaluate(&self, purpose: u64, games: u64) -> Result<Evaluation> {
        let policy = self.experiment.policy(self.network()?);
        let game = self.experiment.lineup.game();
        let seeds = GameSeeds::new(self.state.seed.derive(purpose, 0));
        let learner = Contender { label: "the learner", factory: &policy, handicap: None };
        let agents = self
            .experiment
            .against
            .iter()
            .map(|agent| evaluate::standing(&self.experiment.lineup, learner, agent, seeds, games));
        let agents = agents.collect::<Result<_>>()?;
        let exploitability = exact::exploitability(game, &policy)?.map(|found| found.exploitability);
        Ok(Evaluation { decisions: self.state.decisions, agents, exploitability })
    }

    fn save(&mut self) -> Result<()> {
        let state = &mut self.state;
        (state.games, state.faults, state.adam_steps) =
            (self.rollouts.games, self.rollouts.failures.count, self.learner.adam.steps);
        self.saved = Instant::now();
        let Some((folder, _)) = &self.out else { return Ok(()) };
        let network = self.network()?;
        let Learner { net, adam, magnet } = &self.learner;
        let learnt = [&net.parameters, &adam.mean, &adam.square, &magnet.parameters].map(Vec::clone);
        let past = self.rollouts.opponents.past().map(|network| network.parameters().to_vec());
        let checkpoint = Checkpoint { state: self.state.clone(), vectors: learnt.into_iter().chain(past).collect() };
        folder.write(CHECKPOINT, checkpoint.to_bytes()?)?;
        let about = format!("PPO on {}, {} decisions", self.game_name(), self.state.decisions);
        let model = Model { header: Header::new(Role::Policy, self.experiment.lineup.layout(), about), network };
        folder.write(MODEL, model.to_bytes().map_err(Error::Run)?)
    }

    /// The policy that is scored and saved.
    fn network(&self) -> Result<Network> {
        let Learner { net, magnet, .. } = &self.learner;
        (if self.settings.average { magnet } else { net }).frozen(&self.experiment.shape).map_err(|_| self.diverged())
    }

    fn diverged(&self) -> Error {
        let kept = self.out.as_ref().map(|(folder, _)| folder.file(CHECKPOINT));
        let kept = kept.map(|path| format!(" The last good checkpoint is `{}`.", path.display())).unwrap_or_default();
        let decisions = self.state.decisions;
        Error::Run(format!("the loss is not finite after {decisions} decisions; try a lower `learning_rate`.{kept}"))
    }
}
