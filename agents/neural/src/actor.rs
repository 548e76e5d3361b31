//! A policy network in one seat of any game, and how its logits become an action.

use std::sync::Arc;

use parlour_sdk::{
    Action, Legal, Note, Seat, Stream,
    engine::{Encoder, Seed},
};

use crate::{MAX_WIDTH, Network};

/// Plays a policy through its game's [`Encoder`].
#[derive(Clone)]
pub struct Actor {
    /// Must be given the seat's events.
    pub encoder: Encoder,
    network: Arc<Network>,
    greedy: bool,
    tensor: Vec<f32>,
    memory: Vec<f32>,
    stream: Stream,
}

impl Actor {
    /// `network` fits the encoder's layout. A `greedy` actor always takes its likeliest choice.
    pub fn new(network: Arc<Network>, encoder: Encoder, greedy: bool) -> Self {
        let (tensor, memory) = (vec![0.0; network.shape().inputs], vec![0.0; network.shape().memory]);
        Self { encoder, network, greedy, tensor, memory, stream: Seed(0).stream() }
    }

    /// Starts a game.
    pub fn begin(&mut self, seat: Seat, stream: Stream) {
        self.encoder.begin(seat);
        self.memory.fill(0.0);
        self.stream = stream;
    }

    /// Chooses, and notes its probabilities and the encoding's belief.
    pub fn act(&mut self, legal: &Legal, note: &mut Note) -> Result<Action<'static>, String> {
        let (mut logits, mut mask) = ([0.0; MAX_WIDTH], [false; MAX_WIDTH]);
        let mask = &mut mask[..self.network.shape().outputs];
        self.encoder.fill(&mut self.tensor);
        self.encoder.mask(legal, mask);
        self.encoder.believe(&mut note.belief);
        self.network.forward(&self.tensor, &mut self.memory, &mut logits);
        choose(&mut logits, mask, self.greedy, |choice| self.encoder.action(choice), &mut self.stream, note)
    }
}

/// Draws one of the choices that `mask` leaves open, and notes the probability of each one's `action`.
pub(crate) fn choose(
    logits: &mut [f32],
    mask: &[bool],
    greedy: bool,
    action: impl Fn(usize) -> Option<u32>,
    stream: &mut Stream,
    note: &mut Note,
) -> Result<Action<'static>, String> {
    if !mask.contains(&true) {
        return Err("the encoding has no choice for any of the legal actions".to_owned());
    }
    let odds = &mut logits[..mask.len()];
    softmax(odds, mask);
    if odds.iter().any(|probability| !probability.is_finite()) {
        return Err("the model's output is not finite".to_owned());
    }
    if greedy {
        let best = (0..odds.len()).max_by(|&a, &b| odds[a].total_cmp(&odds[b]));
        odds.iter_mut().enumerate().for_each(|(choice, odds)| *odds = f32::from(Some(choice) == best));
    }
    for (choice, &probability) in odds.iter().enumerate().filter(|(_, probability)| **probability > 0.0) {
        action(choice).into_iter().for_each(|action| note.policy.push(action, probability));
    }
    action(draw(odds, stream)).map(Action::new).ok_or_else(|| "its choice stands for no action".to_owned())
}

/// Turns logits into probabilities, of which those that `mask` closes are 0.
pub fn softmax(logits: &mut [f32], mask: &[bool]) {
    let open = logits.iter().zip(mask).filter(|(_, open)| **open);
    let highest = open.fold(f32::NEG_INFINITY, |highest, (&logit, _)| highest.max(logit));
    logits
        .iter_mut()
        .zip(mask)
        .for_each(|(logit, &open)| *logit = if open { libm::expf(*logit - highest) } else { 0.0 });
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
}

/// Draws an index by its probability. Rounding never makes it one of probability 0.
pub fn draw(probabilities: &[f32], stream: &mut Stream) -> usize {
    let (mut left, mut drawn) = (stream.unit() as f32, 0);
    for (index, &probability) in probabilities.iter().enumerate().filter(|(_, probability)| **probability > 0.0) {
        (left, drawn) = (left - probability, index);
        if left < 0.0 {
            break;
        }
    }
    drawn
}
