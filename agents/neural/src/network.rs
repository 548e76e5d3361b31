//! The forward pass: layers with ReLU, perhaps a GRU cell, and a linear head. It allocates nothing.

use fearless_simd::Level;
use serde::{Deserialize, Serialize};

use crate::linear::Linear;

/// The most numbers that come out of a layer.
pub const MAX_WIDTH: usize = 512;

/// The longest tensor that a network reads.
const MAX_INPUTS: usize = 1 << 14;

const MAX_LAYERS: usize = 8;

/// A GRU cell's reset, update and new gates.
const GATES: usize = 3;

/// The sizes of a network.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    /// The length of the tensor that it reads.
    pub inputs: usize,
    /// The width of each layer of its body.
    pub widths: Vec<usize>,
    /// The width of the GRU cell after the body; 0 for none.
    pub memory: usize,
    /// How many logits it gives.
    pub outputs: usize,
}

impl Shape {
    /// Refuses sizes that cannot be played.
    pub fn check(&self) -> Result<(), String> {
        if !(1..=MAX_INPUTS).contains(&self.inputs) {
            return Err(format!("a network reads from 1 to {MAX_INPUTS} numbers, not {}", self.inputs));
        }
        let mut sizes = self.widths.iter().chain([&self.outputs]).chain(Some(&self.memory).filter(|&&m| m > 0));
        match sizes.find(|size| !(1..=MAX_WIDTH).contains(*size)) {
            Some(size) => Err(format!("a layer is from 1 to {MAX_WIDTH} wide, not {size}")),
            None if self.widths.len() > MAX_LAYERS => Err(format!("a network has at most {MAX_LAYERS} layers")),
            None => Ok(()),
        }
    }

    /// The width of what the head reads.
    pub fn last_width(&self) -> usize {
        if self.memory > 0 { self.memory } else { self.body_width() }
    }

    /// Each tensor's name and dimensions, as PyTorch has them. Every weight is followed by its bias.
    pub fn tensors(&self) -> Vec<(String, Vec<usize>)> {
        let mut tensors = Vec::new();
        let mut add = |name: &str, suffix: &str, outputs: usize, inputs: usize| {
            tensors.push((format!("{name}.weight{suffix}"), vec![outputs, inputs]));
            tensors.push((format!("{name}.bias{suffix}"), vec![outputs]));
        };
        let inputs = [self.inputs].into_iter().chain(self.widths.iter().copied());
        for (layer, (inputs, &width)) in inputs.zip(&self.widths).enumerate() {
            add(&format!("body.{layer}"), "", width, inputs);
        }
        if self.memory > 0 {
            add("gru", "_ih", GATES * self.memory, self.body_width());
            add("gru", "_hh", GATES * self.memory, self.memory);
        }
        add("head", "", self.outputs, self.last_width());
        tensors
    }

    /// How many numbers its tensors hold.
    pub fn parameters(&self) -> usize {
        self.tensors().iter().map(|(_, dimensions)| dimensions.iter().product::<usize>()).sum()
    }

    fn body_width(&self) -> usize {
        self.widths.last().copied().unwrap_or(self.inputs)
    }
}

/// A network with its weights.
#[derive(Clone, Debug)]
pub struct Network {
    shape: Shape,
    parameters: Vec<f32>,
    /// The body's, the GRU cell's two, and the head.
    layers: Vec<Linear>,
}

impl Network {
    /// `parameters` are the shape's [`tensors`](Shape::tensors), end to end.
    pub fn new(shape: Shape, parameters: Vec<f32>) -> Result<Self, String> {
        shape.check()?;
        if parameters.len() != shape.parameters() {
            return Err(format!("the network needs {} weights, not {}", shape.parameters(), parameters.len()));
        }
        if parameters.iter().any(|weight| !weight.is_finite()) {
            return Err("a weight is not finite".to_owned());
        }
        let mut rest = parameters.as_slice();
        let sizes = shape.tensors().into_iter().step_by(2).map(|(_, size)| size);
        let layers = sizes.map(|size| Linear::take(&mut rest, size[0], size[1], Level::new()));
        Ok(Self { layers: layers.collect(), shape, parameters })
    }

    /// Its sizes.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Its tensors, end to end.
    pub fn parameters(&self) -> &[f32] {
        &self.parameters
    }

    /// Writes the logits for `input`, and moves `memory` on a step. Each slice is at least as long as the shape says.
    pub fn forward(&self, input: &[f32], memory: &mut [f32], logits: &mut [f32]) {
        let (mut current, mut next) = (&mut [0.0; MAX_WIDTH], &mut [0.0; MAX_WIDTH]);
        let (body, rest) = self.layers.split_at(self.shape.widths.len());
        for (depth, layer) in body.iter().enumerate() {
            layer.apply(if depth == 0 { input } else { current }, next);
            next[..self.shape.widths[depth]].iter_mut().for_each(|value| *value = value.max(0.0));
            std::mem::swap(&mut current, &mut next);
        }
        let current: &[f32] = if body.is_empty() { input } else { current };
        if let [from_input, from_memory, head] = rest {
            remember(from_input, from_memory, current, &mut memory[..self.shape.memory]);
            head.apply(memory, logits);
        } else if let [head] = rest {
            head.apply(current, logits);
        }
    }
}

/// One step of PyTorch's `GRUCell`.
fn remember(from_input: &Linear, from_memory: &Linear, input: &[f32], memory: &mut [f32]) {
    let (mut seen, mut kept) = ([0.0; GATES * MAX_WIDTH], [0.0; GATES * MAX_WIDTH]);
    from_input.apply(input, &mut seen);
    from_memory.apply(memory, &mut kept);
    let width = memory.len();
    for (at, value) in memory.iter_mut().enumerate() {
        let reset = sigmoid(seen[at] + kept[at]);
        let update = sigmoid(seen[width + at] + kept[width + at]);
        let new = libm::tanhf(seen[2 * width + at] + reset * kept[2 * width + at]);
        *value = new + update * (*value - new);
    }
}

pub(crate) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}
