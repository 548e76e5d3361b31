//! A detector: how it reads claims, its network, and the linear model that weighs words beside it.

use std::{collections::BTreeMap, path::Path};

use parlour_agents_neural::{Header, Model, Network, Role};
use parlour_datasets::Split;
use parlour_engine::Layout;
use parlour_training_jobs::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::{
    Corpus, Rows,
    corpus::Origin,
    inputs::Inputs,
    metrics::{log_loss, sigmoid},
};

const VERSION: u32 = 1;
/// What stands for the game in the header of a model that reads a table.
const TABLE: &str = "table";
const NEEDS_DATA: &str = "it learnt from a table, so it needs `--data`";
/// The linear model's share where validation cannot tell, without words and with them.
const USUAL_SHARES: [f32; 2] = [0.25, 0.5];
/// In nats, what validation must gain to move that share by a half.
const COST_OF_AN_UNUSUAL_SHARE: f64 = 4.0;

/// What a model's header holds under `reads`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Reads {
    version: u32,
    inputs: Inputs,
    /// The weights of the baseline `logistic`, where its log odds are mixed with the network's.
    linear: Option<Vec<f32>>,
    /// The part of that mix which is the linear model's.
    linear_share: f32,
    /// For `f1`, on claims that have no validation split.
    threshold: Option<f32>,
    /// The hash of the table that it learnt from.
    learnt_from: Option<u64>,
}

pub struct Detector {
    /// Its header is without `reads`.
    model: Model,
    reads: Reads,
}

impl Detector {
    /// The linear model takes part where there are words, which no network reads, and in a table, which may be too
    /// small for a network alone.
    pub fn new(corpus: &Corpus, (inputs, rows): (Inputs, &Rows), network: Network, linear: Vec<f32>) -> Self {
        let claims: usize = corpus.counts(Split::Train).iter().sum();
        let about = format!("{}{claims} claims", subject(corpus));
        let mut header = Header::new(Role::Detector, &layout(corpus, rows), about);
        header.label = Some(corpus.label.clone());
        let linear = Some(linear).filter(|_| corpus.is_table() || inputs.text.is_some());
        let linear_share = linear.as_ref().map_or(0.0, |weights| choose_share(corpus, rows, &network, weights));
        let reads =
            Reads { version: VERSION, inputs, linear, linear_share, threshold: None, learnt_from: corpus.digest };
        Self { model: Model { header, network }, reads }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let mut reads = Reads::default();
        let model = Model::open_if(path, |model| {
            if let Some(json) = &model.header.reads {
                if json["version"] != VERSION {
                    return Err(format!(
                        "its inputs are of version {}, and this program reads {VERSION}",
                        json["version"]
                    ));
                }
                reads = Reads::deserialize(json).map_err(|error| format!("its inputs cannot be read: {error}"))?;
            }
            (model.header.role == Role::Detector).then_some(()).ok_or("it is a policy, not a detector".to_owned())
        });
        let mut model = model.map_err(Error::Input)?;
        model.header.reads = None;
        Ok(Self { model, reads })
    }

    /// The content of its file. One that reads just a game's tensor is a plain model, which an agent can play.
    pub fn to_bytes(&self, threshold: f32) -> Result<Vec<u8>> {
        let (mut model, reads) = (self.model.clone(), Reads { threshold: Some(threshold), ..self.reads.clone() });
        if reads.inputs != Inputs::default() {
            model.header.reads = Some(serde_json::to_value(reads).map_err(Error::run)?);
        }
        model.to_bytes().map_err(Error::Run)
    }

    pub fn label(&self) -> String {
        self.model.header.label.clone().unwrap_or_else(|| "false".to_owned())
    }

    pub fn inputs(&self) -> &Inputs {
        &self.reads.inputs
    }

    pub fn linear(&self) -> Option<&[f32]> {
        self.reads.linear.as_deref()
    }

    pub fn threshold(&self) -> Option<f32> {
        self.reads.threshold
    }

    pub fn learnt_from(&self) -> Option<u64> {
        self.reads.learnt_from
    }

    /// The name of the game that it reads, and the settings that its inputs depend on.
    pub fn game(&self) -> Result<(&str, &BTreeMap<String, String>), String> {
        let Header { game, variant, .. } = &self.model.header;
        if game == TABLE { Err(NEEDS_DATA.to_owned()) } else { Ok((game, variant)) }
    }

    /// Whether it learnt from the same game, or from the same table, which may since have been moved or edited.
    pub fn shares_source(&self, corpus: &Corpus) -> bool {
        let header = &self.model.header;
        match &corpus.origin {
            Origin::Games(layout) => header.game == layout.game,
            Origin::Table => self.learnt_from() == corpus.digest || header.about.starts_with(&subject(corpus)),
        }
    }

    /// Its inputs for each claim, or why it cannot read them.
    pub fn rows<'a>(&self, corpus: &'a Corpus) -> Result<Rows<'a>, String> {
        match (self.model.header.game.as_str(), &corpus.origin) {
            (TABLE, Origin::Games(_)) => return Err(NEEDS_DATA.to_owned()),
            (game, Origin::Table) if game != TABLE => return Err(format!("it reads games of {game}, not a table")),
            _ => {}
        }
        let rows = self.reads.inputs.rows(corpus)?;
        self.model.check(Role::Detector, &layout(corpus, &rows))?;
        match self.linear() {
            Some(weights) if weights.len() != rows.terms() => {
                Err("its linear model does not fit its inputs".to_owned())
            }
            _ => Ok(rows),
        }
    }

    /// For each example. Those outside `splits` are NaN.
    pub fn probabilities(&self, corpus: &Corpus, rows: &Rows, splits: &[Split]) -> Vec<f32> {
        let logits = logits(&self.model.network, corpus, rows, splits);
        let mix = |(row, logit): (usize, f32)| match self.linear() {
            Some(weights) if !logit.is_nan() => mixed(logit, rows.dot(row, weights), self.reads.linear_share),
            _ => logit,
        };
        logits.into_iter().enumerate().map(mix).map(sigmoid).collect()
    }
}

/// How a model's `about` begins.
fn subject(corpus: &Corpus) -> String {
    format!("detects `{}` in {}, from ", corpus.label, corpus.name)
}

/// The mean log loss of `network` on the validation split.
pub fn validation_loss(network: &Network, corpus: &Corpus, rows: &Rows) -> f64 {
    let (logits, claims) = (logits(network, corpus, rows, &[Split::Validation]), corpus.labelled(Split::Validation));
    let total: f64 = claims.clone().map(|(row, label)| log_loss(sigmoid(logits[row]), label)).sum();
    total / claims.count().max(1) as f64
}

/// By the same code that plays the network in an agent.
fn logits(network: &Network, corpus: &Corpus, rows: &Rows, splits: &[Split]) -> Vec<f32> {
    let (mut logits, mut tensor) = (vec![f32::NAN; corpus.examples.len()], Vec::new());
    for sequence in splits.iter().flat_map(|&split| corpus.sequences(split)) {
        let mut memory = vec![0.0; network.shape().memory];
        for row in sequence.clone() {
            tensor.clear();
            rows.append(row, &mut tensor);
            network.forward(&tensor, &mut memory, &mut logits[row..=row]);
        }
    }
    logits
}

fn choose_share(corpus: &Corpus, rows: &Rows, network: &Network, weights: &[f32]) -> f32 {
    let logits = logits(network, corpus, rows, &[Split::Validation]);
    let both = |(row, label)| (logits[row], rows.dot(row, weights), label);
    let claims: Vec<(f32, f32, bool)> = corpus.labelled(Split::Validation).map(both).collect();
    let usual = USUAL_SHARES[usize::from(!corpus.texts.is_empty())];
    let cost = |share: f32| {
        let losses = claims.iter().map(|&(own, linear, label)| log_loss(sigmoid(mixed(own, linear, share)), label));
        losses.sum::<f64>() + COST_OF_AN_UNUSUAL_SHARE * f64::from(2.0 * (share - usual)).powi(2)
    };
    let costs = (0..=20u8).map(|step| f32::from(step) / 20.0).map(|share| (cost(share), share));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(usual, |(_, share)| share)
}

fn mixed(network: f32, linear: f32, linear_share: f32) -> f32 {
    network + linear_share * (linear - network)
}

/// What a model of these rows must say of itself.
fn layout(corpus: &Corpus, rows: &Rows) -> Layout {
    let (game, version, variant) = match &corpus.origin {
        Origin::Games(layout) => (layout.game, layout.version, layout.variant.clone()),
        Origin::Table => (TABLE, VERSION, Vec::new()),
    };
    Layout::new(game, version, variant, [("inputs", rows.inputs())], Vec::new(), 1.0)
}

/// Why the model at `path` is of no use here.
pub fn unusable(path: &Path, cause: &str) -> Error {
    Error::Input(format!("cannot use the model `{}`: {cause}", path.display()))
}
