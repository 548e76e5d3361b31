//! Fits a detector by cross-entropy, and keeps the epoch that did best on the validation deals.

use std::time::Instant;

use parlour_agents_neural::{Network, Shape};
use parlour_datasets::Split;
use parlour_engine::Stream;
use parlour_training_jobs::Detect;
use tch::{Device, Kind, Reduction, Tensor};

use super::corpus::Corpus;
use crate::{
    Error, Result,
    adam::Adam,
    batches::{Minibatch, minibatches},
    net::Net,
    progress::Progress,
};

const VALIDATION_BATCH: usize = 8192;

/// `name` is what is fitted, for the log.
pub fn fit(
    name: &str,
    corpus: &Corpus,
    settings: &Detect,
    (shape, device): (Shape, Device),
    stream: &mut Stream,
) -> Result<Network> {
    let net = Net::random(shape, stream, device);
    let (mut adam, recurrent) = (Adam::new(&net.parameters), net.shape.memory > 0);
    let validation = minibatches(corpus.sequences(Split::Validation), VALIDATION_BATCH, recurrent, stream);
    let labelled = corpus.labelled(Split::Validation).count().max(1);
    let (started, progress, mut best) = (Instant::now(), Progress::new("training"), (f64::INFINITY, net.frozen()?));
    let by_clock = || settings.minutes.map_or(0.0, |minutes| started.elapsed().as_secs_f64() / 60.0 / minutes);
    for epoch in 0..settings.epochs {
        let batches = minibatches(corpus.sequences(Split::Train), settings.minibatch, recurrent, stream);
        for (index, batch) in batches.iter().enumerate().take_while(|_| by_clock() < 1.0) {
            let by_epochs = (f64::from(epoch) + index as f64 / batches.len() as f64) / f64::from(settings.epochs);
            let done = by_epochs.max(by_clock()).min(1.0);
            let loss = summed_loss(&net, corpus, batch) / batch.rows.len() as f64;
            adam.step(&net.parameters, &loss, settings.learning_rate * (1.0 - done))
                .map_err(|_| Error::run("the loss is not finite; try a lower `learning_rate`"))?;
            progress.show(done, String::new);
        }
        let total = || validation.iter().map(|batch| summed_loss(&net, corpus, batch).double_value(&[])).sum::<f64>();
        let loss = tch::no_grad(total) / labelled as f64;
        progress.say(&format!("{name}, epoch {}: log loss {loss:.4} on the validation deals", epoch + 1));
        if loss <= best.0 {
            best = (loss, net.frozen()?);
        }
        if by_clock() >= 1.0 {
            break;
        }
    }
    Ok(best.1)
}

/// A claim without a label still moves the memory on, and adds nothing to the loss.
fn summed_loss(net: &Net, corpus: &Corpus, batch: &Minibatch) -> Tensor {
    let width = net.shape.inputs;
    let mut features = Vec::with_capacity(batch.rows.len() * width);
    batch.rows.iter().for_each(|&row| features.extend_from_slice(&corpus.features[row as usize * width..][..width]));
    let column = |value: fn(Option<bool>) -> bool| {
        let values = batch.rows.iter().map(|&row| f32::from(value(corpus.examples[row as usize].label)));
        net.rows(&values.collect::<Vec<_>>(), 1)
    };
    let (labels, weights) = (column(|label| label == Some(true)), column(|label| label.is_some()));
    let logits = net.forward(&net.rows(&features, width), &batch.steps, None).logits;
    logits.binary_cross_entropy_with_logits(&labels, Some(&weights), None, Reduction::None).sum(Kind::Float)
}

/// A probability for each test example, by the same code that plays the model in an agent.
pub fn predict(network: &Network, corpus: &Corpus) -> Vec<f32> {
    let (shape, mut probabilities) = (network.shape(), vec![f32::NAN; corpus.examples.len()]);
    for sequence in corpus.sequences(Split::Test) {
        let (mut memory, mut logit) = (vec![0.0; shape.memory], [0.0]);
        for row in sequence.clone() {
            network.forward(&corpus.features[row * shape.inputs..], &mut memory, &mut logit);
            probabilities[row] = 1.0 / (1.0 + (-logit[0]).exp());
        }
    }
    probabilities
}
