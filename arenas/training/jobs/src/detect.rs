//! The settings and results of `detect`.

use std::{collections::BTreeMap, path::PathBuf};

use parlour_engine::Seed;
use serde::{Deserialize, Serialize};

use crate::{Device, Error, Estimate, Network, Settings, settings::within};

/// How a detector is trained and scored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Detect {
    /// The shards of a store. With none, it plays its own games.
    pub stores: Vec<PathBuf>,
    /// The spec of the game that it plays.
    pub game: Option<String>,
    /// Who plays. With none, a varied field.
    pub agents: Vec<String>,
    /// Agents whose games are kept out of training: specs, or a store's labels.
    pub hold_out: Vec<String>,
    /// Shared libraries of agents and games.
    pub plugins: Vec<PathBuf>,
    /// How many games to play, or the most to read.
    pub games: Option<u64>,
    /// What to detect: `false`, `lie`, `bluff` or `bait`.
    #[serde(deserialize_with = "label")]
    pub label: String,
    /// Whether the labels are dealt out at random, as a control.
    pub shuffle_labels: bool,
    /// A table of another model's predictions, to score in place of training.
    pub predictions: Option<PathBuf>,
    /// The roles of that file's columns, as `ROLE=NAME,...`.
    pub columns: Option<String>,
    /// Its encoding, where it does not show that itself.
    pub encoding: Option<String>,
    /// Random unless given.
    #[serde(deserialize_with = "Seed::read_setting")]
    pub seed: Option<Seed>,
    /// Where the model and the plots go.
    pub out: Option<PathBuf>,
    /// The most minutes to train for.
    pub minutes: Option<f64>,
    /// Where libtorch computes.
    pub device: Device,
    /// How many threads libtorch has.
    pub threads: u16,
    /// The kind of network.
    pub network: Network,
    /// The width of each layer. In a GRU, the last is the cell's.
    pub widths: Vec<usize>,
    /// Passes over the training claims.
    pub epochs: u32,
    /// Claims in a gradient step.
    pub minibatch: usize,
    /// Adam's step at the start. It falls in a straight line to zero.
    pub learning_rate: f64,
}

impl Default for Detect {
    fn default() -> Self {
        Self {
            stores: Vec::new(),
            game: None,
            agents: Vec::new(),
            hold_out: Vec::new(),
            plugins: Vec::new(),
            games: None,
            label: "false".to_owned(),
            shuffle_labels: false,
            predictions: None,
            columns: None,
            encoding: None,
            seed: None,
            out: None,
            minutes: None,
            device: Device::Cpu,
            threads: 1,
            network: Network::Gru,
            widths: vec![64, 32],
            epochs: 4,
            minibatch: 512,
            learning_rate: 0.004,
        }
    }
}

/// Unquoted, the label `false` is a boolean to TOML.
fn label<'de, D: serde::Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let value = serde_json::Value::deserialize(from)?;
    Ok(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

impl Settings for Detect {
    fn check(&self) -> Result<(), Error> {
        if !self.stores.is_empty() && (self.game.is_some() || !self.agents.is_empty()) {
            return Err(Error::input("a store has its own game and agents, so give it no `--game` or `--agent`"));
        }
        if self.predictions.is_some() && self.stores.is_empty() {
            return Err(Error::input("`--predictions` needs the store that the claims were exported from"));
        }
        if self.predictions.is_none() && (self.columns.is_some() || self.encoding.is_some()) {
            return Err(Error::input("`--columns` and `--encoding` describe the file of `--predictions`"));
        }
        self.games.map_or(Ok(()), |games| within("games", games, 1..=100_000_000))?;
        self.minutes.map_or(Ok(()), |minutes| within("minutes", minutes, 0.001..=1e6))?;
        within("threads", self.threads, 1..=256)?;
        within("the number of widths", self.widths.len(), 1..=8)?;
        within("epochs", self.epochs, 1..=10_000)?;
        within("minibatch", self.minibatch, 16..=1 << 21)?;
        within("learning_rate", self.learning_rate, 0.0..=1e15)
    }
}

/// How well a detector did on the test split.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detection {
    /// The game's spec.
    pub game: String,
    /// What was detected.
    pub label: String,
    /// Whether the labels were dealt out at random, as a control.
    pub shuffled: bool,
    /// The seed of the training, and of the games if it played them.
    pub seed: Seed,
    /// Where the model lies.
    pub model: Option<PathBuf>,
    /// The labelled claims that it learnt from.
    pub training_claims: u64,
    /// How many deals have labelled claims, in each split.
    pub deals: Deals,
    /// On all the test claims.
    #[serde(flatten)]
    pub scores: Scores,
    /// How far its AUC is above that of `bayes` on the same claims, in a game with that baseline.
    pub gain_over_bayes: Option<Estimate>,
    /// On the test claims of each giver.
    pub opponents: Vec<Giver>,
}

/// Deals are what is independent, so their number says how far a result can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names explain themselves")]
pub struct Deals {
    pub train: usize,
    pub validation: usize,
    pub test: usize,
}

/// How well a detector did on some claims. An AUC is absent where they all have the same label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// How many there are.
    pub claims: u64,
    /// The share that has the label.
    pub base_rate: f64,
    /// The area under the ROC curve.
    pub auc: Option<f64>,
    /// The start of its 95% interval, from resampling whole deals.
    pub auc_low: Option<f64>,
    /// The end of that interval.
    pub auc_high: Option<f64>,
    /// In nats a claim.
    pub log_loss: f64,
    /// The expected calibration error, over ten bins of equal width.
    pub ece: f64,
    /// The AUC of each baseline.
    pub baselines: BTreeMap<String, Option<f64>>,
}

/// The test claims of one agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Giver {
    /// Its label.
    pub name: String,
    /// Whether its games were kept out of training.
    pub held_out: bool,
    /// How well the detector did.
    #[serde(flatten)]
    pub scores: Scores,
}
