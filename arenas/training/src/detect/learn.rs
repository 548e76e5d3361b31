//! Fits a detector's network by cross-entropy, and keeps the last epoch that did about as well as any on validation.

use std::time::Instant;

use parlour_agents_neural::{MAX_WIDTH, Network, Shape};
use parlour_detection::{Corpus, Rows, Split, validation_loss};
use parlour_engine::Stream;
use parlour_training_jobs::{self as jobs, Detect};
use tch::{Device, Kind, Reduction, Tensor};

use super::ensemble;
use crate::{
    Error, Result,
    adam::Adam,
    batches::{Minibatch, minibatches},
    net::{self, Net},
    progress::Progress,
};

/// The networks that learn from a table side by side, if they are narrow enough.
const TABLE_ENSEMBLE: usize = 8;
/// About how far chance moves the validation loss of one group, as a share of it.
const NOISE_OF_A_GROUP: f64 = 0.1;
/// Few claims are cut into smaller minibatches, so that an epoch has so many steps.
const FEWEST_STEPS: usize = 32;
const SMALLEST_MINIBATCH: usize = 16;

/// How a network is learnt.
pub struct Schedule {
    /// But for its inputs.
    shape: Shape,
    members: usize,
    epochs: u32,
    minibatch: usize,
    learning_rate: f64,
    weight_decay: f64,
    minutes: Option<f64>,
}

impl Schedule {
    /// Games give claims in plenty. A table has few, so its defaults guard against learning their noise.
    pub fn fill_in(settings: &mut Detect) -> Result<Self> {
        let widest = settings.widths.iter().fold(1, |widest, &width| width.max(widest));
        let (network, members, epochs, weight_decay) = match settings.data {
            Some(_) => (jobs::Network::Mlp, (MAX_WIDTH / widest).clamp(1, TABLE_ENSEMBLE), 48, 5e-4),
            None => (jobs::Network::Gru, 1, 4, 0.0),
        };
        let schedule = Self {
            shape: net::shape(*settings.network.get_or_insert(network), &settings.widths, 1, 1)?,
            members: *settings.ensemble.get_or_insert(members),
            epochs: *settings.epochs.get_or_insert(epochs),
            minibatch: settings.minibatch,
            learning_rate: settings.learning_rate,
            weight_decay: *settings.weight_decay.get_or_insert(weight_decay),
            minutes: settings.minutes,
        };
        let whole = ensemble::widened(&schedule.shape, schedule.members).check();
        whole.map_err(|cause| Error::Input(format!("`ensemble` times `widths`: {cause}")))?;
        Ok(schedule)
    }
}

pub fn fit(corpus: &Corpus, rows: &Rows, schedule: &Schedule, device: Device, stream: &mut Stream) -> Result<Network> {
    let shape = Shape { inputs: rows.inputs(), ..schedule.shape.clone() };
    shape.check().map_err(Error::Input)?;
    let nets: Vec<_> = (0..schedule.members).map(|_| Net::random(shape.clone(), stream, device)).collect();
    let mut optimisers: Vec<_> = nets.iter().map(|net| Adam::new(&net.parameters)).collect();
    // Each net learns what to add to the base rate, so that it need not spend its first steps on finding that.
    let prior = corpus.prior();
    let frozen = || {
        let members = nets.iter().map(Net::frozen).collect::<Result<Vec<_>>>()?;
        ensemble::merged(&members, prior).map_err(Error::Run)
    };
    let (started, progress) = (Instant::now(), Progress::new("training"));
    let (mut lowest_loss, mut kept) = (f64::INFINITY, frozen()?);
    let tolerance = NOISE_OF_A_GROUP / (corpus.groups(Split::Validation).max(1) as f64).sqrt();
    let minibatch =
        (corpus.labelled(Split::Train).count() / FEWEST_STEPS).clamp(SMALLEST_MINIBATCH, schedule.minibatch);
    let by_clock = || schedule.minutes.map_or(0.0, |minutes| started.elapsed().as_secs_f64() / 60.0 / minutes);
    for epoch in 0..schedule.epochs {
        for (member, (net, adam)) in nets.iter().zip(&mut optimisers).enumerate() {
            let batches = minibatches(corpus.sequences(Split::Train), minibatch, shape.memory > 0, stream);
            for (index, batch) in batches.iter().enumerate().take_while(|_| by_clock() < 1.0) {
                let share = index as f64 / batches.len() as f64;
                let done =
                    |share: f64| ((f64::from(epoch) + share) / f64::from(schedule.epochs)).max(by_clock()).min(1.0);
                let mut loss = mean_loss(net, (corpus, rows), prior, batch);
                if schedule.weight_decay > 0.0 {
                    loss += net.parameters.dot(&net.parameters) * schedule.weight_decay;
                }
                adam.step(&net.parameters, &loss, schedule.learning_rate * (1.0 - done(share)))
                    .map_err(|_| Error::run("the loss is not finite; try a lower `learning_rate`"))?;
                progress.show(done((member as f64 + share) / nets.len() as f64), String::new);
            }
        }
        let network = frozen()?;
        let loss = validation_loss(&network, corpus, rows);
        progress.say(&format!("epoch {}: log loss {loss:.4} on the validation split", epoch + 1));
        lowest_loss = loss.min(lowest_loss);
        if loss <= lowest_loss * (1.0 + tolerance) {
            kept = network;
        }
        if by_clock() >= 1.0 {
            break;
        }
    }
    Ok(kept)
}

/// A claim without a label still moves the memory on, and adds nothing to the loss.
fn mean_loss(net: &Net, (corpus, rows): (&Corpus, &Rows), prior: f32, batch: &Minibatch) -> Tensor {
    let mut inputs = Vec::with_capacity(batch.rows.len() * rows.inputs());
    batch.rows.iter().for_each(|&row| rows.append(row as usize, &mut inputs));
    let column = |value: fn(Option<bool>) -> bool| {
        let values = batch.rows.iter().map(|&row| f32::from(value(corpus.label_of(row as usize))));
        net.rows(&values.collect::<Vec<_>>(), 1)
    };
    let (labels, weights) = (column(|label| label == Some(true)), column(|label| label.is_some()));
    let logits = net.forward(&net.rows(&inputs, rows.inputs()), &batch.steps, None).logits + f64::from(prior);
    logits.binary_cross_entropy_with_logits(&labels, Some(&weights), None, Reduction::None).mean(Kind::Float)
}
