//! The settings and results of `detect`.

use std::{collections::BTreeMap, path::PathBuf, str::FromStr};

use parlour_engine::Seed;
use serde::{Deserialize, Serialize};

use crate::{Device, Error, Estimate, Network, Settings, settings::within};

/// How a detector is trained and scored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Detect {
    /// Stores of one game. With neither these nor `data`, it plays its own games.
    pub stores: Vec<PathBuf>,
    /// A table of labelled claims.
    pub data: Option<PathBuf>,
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
    /// The folder of a new store for the games that it plays.
    pub keep_games: Option<PathBuf>,
    /// What to detect: one of the game's labels, or a column of `data`.
    #[serde(deserialize_with = "label")]
    pub label: Option<String>,
    /// What a detector reads of a game.
    pub features: Features,
    /// Whether it also reads what the speaker said earlier, in a series or a table.
    pub history: bool,
    /// Saved detectors, to score in place of training.
    pub models: Vec<PathBuf>,
    /// The rounds of an arms race between liars and detectors.
    pub arms_race: Option<u32>,
    /// The decisions that each of its liars learns from.
    pub decisions: Option<u64>,
    /// Whether the labels are dealt out at random, as a control.
    pub shuffle_labels: bool,
    /// A table of another model's predictions, to score in place of training.
    pub predictions: Option<PathBuf>,
    /// A CSV file for the detector's probability of each claim.
    pub write_predictions: Option<PathBuf>,
    /// The roles of the columns of `data` and of `predictions`, as `ROLE=NAME,...`.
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
    pub network: Option<Network>,
    /// The width of each layer. In a GRU, the last is the cell's.
    pub widths: Vec<usize>,
    /// Passes over the training claims.
    pub epochs: Option<u32>,
    /// The most claims in a gradient step.
    pub minibatch: usize,
    /// How many networks learn side by side. They are averaged into one.
    pub ensemble: Option<usize>,
    /// The weight in the loss of the sum of the squares of a network's weights.
    pub weight_decay: Option<f64>,
    /// Adam's step at the start. It falls in a straight line to zero.
    pub learning_rate: f64,
}

impl Default for Detect {
    fn default() -> Self {
        Self {
            stores: Vec::new(),
            data: None,
            game: None,
            agents: Vec::new(),
            hold_out: Vec::new(),
            plugins: Vec::new(),
            games: None,
            keep_games: None,
            label: None,
            features: Features::Full,
            history: true,
            models: Vec::new(),
            arms_race: None,
            decisions: None,
            shuffle_labels: false,
            predictions: None,
            write_predictions: None,
            columns: None,
            encoding: None,
            seed: None,
            out: None,
            minutes: None,
            device: Device::Cpu,
            threads: 1,
            network: None,
            widths: vec![64, 32],
            epochs: None,
            minibatch: 512,
            ensemble: None,
            weight_decay: None,
            learning_rate: 0.004,
        }
    }
}

/// Unquoted, the label `false` is a boolean to TOML.
fn label<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let value = Option::<serde_json::Value>::deserialize(from)?;
    Ok(value.map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
}

impl Detect {
    /// Whether a network is to be learnt, which takes the trainer.
    pub fn learns(&self) -> bool {
        self.predictions.is_none() && self.models.is_empty()
    }

    /// Whether predictions are read or written, so that each claim needs a name of its own.
    pub fn needs_ids(&self) -> bool {
        self.predictions.is_some() || self.write_predictions.is_some()
    }

    /// Whether a saved detector's predictions are written, which can be done without labels.
    pub fn predicts(&self) -> bool {
        self.write_predictions.is_some() && !self.models.is_empty()
    }

    /// Each setting that cannot go with the others, and why.
    fn conflicts(&self) -> impl Iterator<Item = (bool, &'static str)> {
        let (has_stores, has_data, is_race) = (!self.stores.is_empty(), self.data.is_some(), self.arms_race.is_some());
        let (plays, is_raw) = (!has_stores && !has_data, self.features == Features::Raw);
        let names_players = self.game.is_some() || !self.agents.is_empty();
        let picks_games = has_stores || names_players || !self.hold_out.is_empty() || self.games.is_some();
        let describes_file = self.columns.is_some() || self.encoding.is_some();
        let is_plain = plays && self.learns() && !is_raw && !self.shuffle_labels && self.keep_games.is_none();
        [
            (has_stores && names_players, "a store has its own game and agents, so give it no `--game` or `--agent`"),
            (has_data && picks_games, "`--data` takes no store, `--game`, `--agent`, `--hold-out` or `--games`"),
            (has_data && is_raw, "`--features raw` reads the events of a game, and `--data` has none"),
            (
                !plays && self.keep_games.is_some(),
                "`--keep-games` keeps the games that `detect` plays, and it plays none",
            ),
            (plays && self.predictions.is_some(), "`--predictions` needs the store or the `--data` that they are of"),
            (
                self.predictions.is_some() && !self.models.is_empty(),
                "give `--predictions` or `--model`, not both; `--write-predictions FILE` writes a model's probabilities",
            ),
            (
                self.write_predictions.is_some()
                    && (self.models.len() > 1 || self.predictions.is_some() || is_race || self.shuffle_labels),
                "`--write-predictions` is for one detector, and takes no second `--model`, `--predictions`, \
                 `--arms-race` or `--shuffle-labels`",
            ),
            (
                describes_file && !has_data && self.predictions.is_none(),
                "`--columns` and `--encoding` describe the file of `--data` or `--predictions`",
            ),
            (is_race && self.out.is_none(), "`--arms-race` needs `--out DIR` for its liars and detectors"),
            (
                is_race && !(is_plain && self.hold_out.is_empty()),
                "`--arms-race` plays its own games, and takes no store, `--data`, `--model`, `--features raw`, \
                 `--hold-out`, `--keep-games` or `--shuffle-labels`",
            ),
            (!is_race && self.decisions.is_some(), "`--decisions` is the budget of each liar in an `--arms-race`"),
        ]
        .into_iter()
    }
}

impl Settings for Detect {
    fn check(&self) -> Result<(), Error> {
        if let Some((_, conflict)) = self.conflicts().find(|&(applies, _)| applies) {
            return Err(Error::input(conflict));
        }
        self.games.map_or(Ok(()), |games| within("games", games, 1..=100_000_000))?;
        self.minutes.map_or(Ok(()), |minutes| within("minutes", minutes, 0.001..=1e6))?;
        self.arms_race.map_or(Ok(()), |rounds| within("arms_race", rounds, 1..=100))?;
        self.decisions.map_or(Ok(()), |decisions| within("decisions", decisions, 1..=1 << 48))?;
        self.epochs.map_or(Ok(()), |epochs| within("epochs", epochs, 1..=10_000))?;
        within("minibatch", self.minibatch, 16..=1 << 21)?;
        self.ensemble.map_or(Ok(()), |ensemble| within("ensemble", ensemble, 1..=64))?;
        self.weight_decay.map_or(Ok(()), |decay| within("weight_decay", decay, 0.0..=1000.0))?;
        within("threads", self.threads, 1..=256)?;
        within("the number of widths", self.widths.len(), 1..=8)?;
        within("learning_rate", self.learning_rate, 0.0..=1e15)
    }
}

/// What a detector reads of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Features {
    /// The listener's events alone.
    Raw,
    /// The game's own encoding of them, with whatever odds that works out.
    Full,
}

impl FromStr for Features {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        serde_json::from_value(name.into()).map_err(|_| "choose from: raw, full")
    }
}

/// How well a detector did on the test split.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detection {
    /// The game's spec, or the table's path.
    pub game: String,
    /// What was detected.
    pub label: String,
    /// Whether the labels were dealt out at random, as a control.
    pub shuffled: bool,
    /// The seed of the training, and of the games if it played them.
    pub seed: Seed,
    /// The labelled claims that it learnt from.
    pub training_claims: u64,
    /// How many deals, series or groups have labelled claims, in each split.
    pub deals: Deals,
    /// The detector, or the first of several.
    #[serde(flatten)]
    pub first: Tested,
    /// Every saved detector that was scored.
    pub detectors: Vec<Tested>,
    /// What the trainer hands to the command for `write_predictions`. No report holds it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub predictions: Vec<Prediction>,
}

/// What a detector makes of one claim.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names explain themselves")]
pub struct Prediction {
    pub id: String,
    pub split: String,
    pub label: Option<bool>,
    pub probability: f32,
}

/// One detector on the test split.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tested {
    /// Where its model lies.
    pub model: Option<PathBuf>,
    /// For `f1`, it suspects a claim whose probability is at least this.
    pub threshold: f32,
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
    /// The F1 of the label, at a threshold that was chosen on the validation split.
    pub f1: Option<f64>,
    /// The AUC of each baseline.
    pub baselines: BTreeMap<String, Option<f64>>,
    /// The F1 of each baseline.
    pub baseline_f1: BTreeMap<String, Option<f64>>,
    /// The baseline with the highest AUC on these claims.
    pub best_baseline: Option<String>,
    /// How far the detector's AUC is above that one's.
    pub gain: Option<Estimate>,
}

impl Scores {
    /// The highest AUC of a baseline.
    pub fn best_baseline_auc(&self) -> Option<f64> {
        self.baselines.values().flatten().copied().reduce(f64::max)
    }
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

/// Liars and detectors that were trained against each other in turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArmsRace {
    /// The game's spec.
    pub game: String,
    /// What was detected.
    pub label: String,
    /// The seed that everything followed from.
    pub seed: Seed,
    /// In order.
    pub rounds: Vec<RaceRound>,
}

/// A liar that learnt against the last round's detector, and the detector that then learnt against all liars so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaceRound {
    /// Counted from 1.
    pub round: u32,
    /// Where the liar's model lies.
    pub liar: PathBuf,
    /// Where the new detector's lies.
    pub detector: PathBuf,
    /// The liar's share of the wins, among listeners who follow the last detector.
    pub win_share: Estimate,
    /// The last detector on the liar's test claims, if it made any.
    pub before: Option<Scores>,
    /// The new detector on the same claims.
    pub after: Option<Scores>,
}
