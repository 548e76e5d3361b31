//! The settings and results of `train` and `exploit`.

use std::{path::PathBuf, str::FromStr};

use parlour_engine::Seed;
use serde::{Deserialize, Serialize};

use crate::{DEFAULT_GAME, Device, Error, Estimate, Settings, settings::within};

/// How a policy is trained.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Train {
    /// The game's spec.
    pub game: String,
    /// The opponents' specs. With none, the learner plays itself.
    pub agents: Vec<String>,
    /// How often each of them is met, in proportion. With none, all are met alike.
    pub shares: Vec<f64>,
    /// Train so many best responses in turn, each to the equilibrium of the opponents and the earlier responses.
    pub population: Option<u32>,
    /// Whether it also meets itself and its past versions.
    pub league: bool,
    /// Whether each other seat is drawn on its own, rather than all being copies of one opponent.
    pub mixed: bool,
    /// Whom it is evaluated against. With none, its opponents, or else `random`.
    pub against: Vec<String>,
    /// The agent that answers for it where a decision turns on words.
    #[serde(rename = "knowledge", alias = "answerer")]
    pub answerer: String,
    /// A run or a model whose policy it starts from. That network takes the place of `network` and `widths`.
    pub from: Option<PathBuf>,
    /// Shared libraries of agents and games.
    pub plugins: Vec<PathBuf>,
    /// Random unless given.
    #[serde(deserialize_with = "Seed::read_setting")]
    pub seed: Option<Seed>,
    /// Where the model, the checkpoint and the logs go.
    pub out: Option<PathBuf>,
    /// Stop after so many of the learner's decisions.
    pub decisions: Option<u64>,
    /// Stop after so many minutes.
    pub minutes: Option<f64>,
    /// Where libtorch computes.
    pub device: Device,
    /// How many threads libtorch has.
    pub threads: u16,
    /// The kind of network.
    pub network: Network,
    /// The width of each layer. In a GRU, the last is the cell's.
    pub widths: Vec<usize>,
    /// Games played side by side.
    pub tables: usize,
    /// Decisions collected for each update, at least.
    pub batch: usize,
    /// Decisions in a gradient step.
    pub minibatch: usize,
    /// Passes over each batch.
    pub epochs: u32,
    /// Adam's step at the start. It falls in a straight line.
    pub learning_rate: f64,
    /// Its step at the end. At zero the network stops wherever its cycle has taken it, and an `average` follows it there.
    pub final_learning_rate: f64,
    /// The weight of the entropy bonus at the start.
    pub entropy: f64,
    /// Its weight at the end.
    pub final_entropy: f64,
    /// The weight, at the start, of a loss that keeps every choice from dying out. It falls to a tenth.
    pub barrier: f64,
    /// The weight of a pull towards the policy of a running mean of the weights.
    pub magnet: f64,
    /// How many updates that mean trails by.
    pub magnet_lag: u32,
    /// Whether that mean, rather than the latest network, is the policy that is scored and saved.
    pub average: bool,
    /// How far an update may move a probability, as a ratio.
    pub clip: f64,
    /// The discount for each of a seat's decisions.
    pub gamma: f32,
    /// GAE's trade of bias against variance.
    pub lambda: f32,
    /// The weight of the critic's loss.
    pub value_weight: f64,
    /// Decisions between evaluations. Each adds a past version to a league.
    pub evaluate_every: u64,
    /// Games against each agent in an evaluation; the last has five times as many.
    pub evaluation_games: u64,
}

impl Train {
    /// The budget where none is given.
    pub const DEFAULT_DECISIONS: u64 = 3_000_000;
}

impl Default for Train {
    fn default() -> Self {
        Self {
            game: DEFAULT_GAME.to_owned(),
            agents: Vec::new(),
            shares: Vec::new(),
            population: None,
            league: false,
            mixed: false,
            against: Vec::new(),
            answerer: "scholar".to_owned(),
            from: None,
            plugins: Vec::new(),
            seed: None,
            out: None,
            decisions: None,
            minutes: None,
            device: Device::Cpu,
            threads: 1,
            network: Network::Mlp,
            widths: vec![64, 64],
            tables: 128,
            batch: 8192,
            minibatch: 1024,
            epochs: 2,
            learning_rate: 0.002,
            final_learning_rate: 0.0,
            entropy: 0.03,
            final_entropy: 0.003,
            barrier: 0.0,
            magnet: 0.0,
            magnet_lag: 50,
            average: false,
            clip: 0.2,
            gamma: 1.0,
            lambda: 0.7,
            value_weight: 2.0,
            evaluate_every: 500_000,
            evaluation_games: 1000,
        }
    }
}

impl Settings for Train {
    fn check(&self) -> Result<(), Error> {
        self.decisions.map_or(Ok(()), |decisions| within("decisions", decisions, 1..=1 << 48))?;
        self.minutes.map_or(Ok(()), |minutes| within("minutes", minutes, 0.001..=1e6))?;
        self.population.map_or(Ok(()), |rounds| within("population", rounds, 1..=100))?;
        if !self.shares.is_empty() {
            if self.shares.len() != self.agents.len() {
                let (shares, agents) = (self.shares.len(), self.agents.len());
                return Err(Error::Input(format!("`shares` needs a number for each agent: {agents}, not {shares}")));
            }
            self.shares.iter().try_for_each(|&share| within("shares", share, 0.0..=1e9))?;
            if self.shares.iter().all(|&share| share == 0.0) {
                return Err(Error::input("`shares` cannot all be 0"));
            }
        }
        within("threads", self.threads, 1..=256)?;
        within("the number of widths", self.widths.len(), 1..=8)?;
        within("tables", self.tables, 1..=16_384)?;
        within("batch", self.batch, 16..=1 << 21)?;
        within("minibatch", self.minibatch, 16..=1 << 21)?;
        within("epochs", self.epochs, 1..=100)?;
        within("learning_rate", self.learning_rate, 0.0..=1e15)?;
        within("final_learning_rate", self.final_learning_rate, 0.0..=1e15)?;
        within("entropy", self.entropy, 0.0..=100.0)?;
        within("final_entropy", self.final_entropy, 0.0..=100.0)?;
        within("barrier", self.barrier, 0.0..=100.0)?;
        within("magnet", self.magnet, 0.0..=100.0)?;
        within("magnet_lag", self.magnet_lag, 1..=1_000_000)?;
        within("clip", self.clip, 0.001..=1.0)?;
        within("gamma", self.gamma, 0.0..=1.0)?;
        within("lambda", self.lambda, 0.0..=1.0)?;
        within("value_weight", self.value_weight, 0.0..=1000.0)?;
        within("evaluate_every", self.evaluate_every, 1..=1 << 48)?;
        within("evaluation_games", self.evaluation_games, 2..=10_000_000)
    }
}

/// The kind of network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Network {
    /// It sees one tensor at a time.
    Mlp,
    /// It remembers its seat's earlier tensors in the game.
    Gru,
}

impl FromStr for Network {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        serde_json::from_value(name.into()).map_err(|_| "choose from: mlp, gru")
    }
}

/// What `train` did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Training {
    /// The game's spec, without its secrets.
    pub game: String,
    /// The seed that everything followed from.
    pub seed: Seed,
    /// Where the model lies.
    pub model: Option<PathBuf>,
    /// Games learnt from.
    pub games: u64,
    /// Games left out because an agent failed.
    pub faults: u64,
    /// Processor time spent on playing and learning, without the evaluations.
    pub cpu_seconds: f64,
    /// The releases that played its games, in order.
    pub releases: Vec<Stint>,
    /// The last evaluation.
    #[serde(flatten)]
    pub evaluation: Evaluation,
}

/// A part of a run that one release played. Bundled opponents may play differently in the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stint {
    /// The release.
    pub release: String,
    /// How many decisions had been learnt from when it took over.
    pub from_decision: u64,
}

/// How a policy did on deals that it never learnt from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    /// The decisions that it had learnt from.
    pub decisions: u64,
    /// Against copies of each agent.
    pub agents: Vec<Standing>,
    /// What a best response wins from it, in a game small enough to say.
    pub exploitability: Option<f64>,
}

/// How a policy did against copies of one agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// The agent's label.
    pub name: String,
    /// Games played to their end or their cap.
    pub games: u64,
    /// Those of them that reached the cap.
    pub truncated: u64,
    /// The policy's share of the wins.
    pub win_share: Estimate,
    /// Its mean reward.
    pub reward: Estimate,
    /// Its reward less the table's mean, which is what one more copy of the agent would get.
    pub gain: Estimate,
}

/// What `train --population` did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Population {
    /// The game's spec, without its secrets.
    pub game: String,
    /// The seed that everything followed from.
    pub seed: Seed,
    /// The labels of the given agents, and then of each round's response.
    pub members: Vec<String>,
    /// For each member, its [`gain`](Standing::gain) among copies of each member.
    pub payoffs: Vec<Vec<Estimate>>,
    /// Each member's share of the mixture that none of them beats.
    pub equilibrium: Vec<f64>,
    /// In order.
    pub rounds: Vec<Round>,
}

/// One best response that joined a population.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// The equilibrium of the earlier members, which it learnt against.
    pub met: Vec<f64>,
    /// What it gains on that mixture: a lower bound on the mixture's exploitability.
    pub gain: Estimate,
    /// How it was learnt.
    pub response: Training,
}

/// What `exploit` found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exploitation {
    /// The learnt response's [`gain`](Standing::gain): a lower bound on the agent's exploitability.
    pub gain: f64,
    /// The agent's exploitability, in a game small enough to walk.
    #[serde(flatten)]
    pub walked: Option<Exploitability>,
    /// How the response was learnt.
    pub response: Training,
}

/// What a best response wins from an agent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exploitability {
    /// In the game's reward, averaged over the seats.
    pub exploitability: f64,
    /// False where the agent did not note its probabilities, so that they had to be sampled.
    pub exact: bool,
}
