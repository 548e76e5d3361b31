//! The network in libtorch. Its tensors are views of one flat vector, as Adam and a checkpoint take them.

use parlour_agents_neural::{Network, Shape};
use parlour_engine::Stream;
use parlour_training_jobs as jobs;
use tch::{Device, Kind, Tensor};

use crate::{Error, Result};

/// Readies libtorch.
pub fn device(device: jobs::Device, threads: u16) -> Result<Device> {
    tch::set_num_threads(threads.into());
    let lacking = |what: &str| Error::Input(format!("this machine or this libtorch has no {what}; use `--device cpu`"));
    match device {
        jobs::Device::Cpu => Ok(Device::Cpu),
        jobs::Device::Cuda => tch::Cuda::is_available().then_some(Device::Cuda(0)).ok_or_else(|| lacking("CUDA")),
        jobs::Device::Mps => tch::utils::has_mps().then_some(Device::Mps).ok_or_else(|| lacking("MPS")),
    }
}

pub fn shape(network: jobs::Network, widths: &[usize], inputs: usize, outputs: usize) -> Result<Shape> {
    let mut widths = widths.to_vec();
    if widths.contains(&0) {
        return Err(Error::input("`widths`: a layer cannot be empty"));
    }
    let memory = if network == jobs::Network::Gru { widths.pop().unwrap_or(0) } else { 0 };
    let shape = Shape { inputs, widths, memory, outputs };
    shape.check().map_err(|cause| Error::Input(format!("`widths`: {cause}")))?;
    Ok(shape)
}

pub fn to_vec(tensor: &Tensor) -> Vec<f32> {
    let mut values = vec![0.0; tensor.numel()];
    tensor.to_device(Device::Cpu).copy_data(&mut values, tensor.numel());
    values
}

pub fn gradient(parameters: &Tensor, loss: &Tensor) -> Vec<f32> {
    to_vec(&Tensor::run_backward(&[loss], &[parameters], false, false)[0])
}

/// A [`Network`] that learns, with a critic beside its head.
pub struct Net {
    pub shape: Shape,
    /// The network's tensors, then the critic's weight and bias.
    pub parameters: Tensor,
    dimensions: Vec<Vec<i64>>,
}

/// What a [`Net`] makes of some rows.
pub struct Output {
    pub logits: Tensor,
    pub values: Tensor,
    /// What the head read. For a GRU it is the new memory.
    pub state: Tensor,
}

impl Net {
    /// With He's uniform weights in the body, and a head that starts out indifferent.
    pub fn random(shape: Shape, stream: &mut Stream, device: Device) -> Self {
        let mut parameters = Vec::new();
        for (name, dimensions) in tensors(&shape) {
            let bound = match (name.split('.').next(), dimensions.get(1)) {
                (_, None) => 0.0,
                (Some("body"), Some(&inputs)) => (6.0 / inputs as f64).sqrt(),
                (Some("gru"), Some(&inputs)) => (1.0 / inputs as f64).sqrt(),
                _ => 0.01,
            };
            let count = dimensions.iter().product();
            parameters.extend((0..count).map(|_: usize| ((2.0 * stream.unit() - 1.0) * bound) as f32));
        }
        Self::new(shape, &parameters, device)
    }

    pub fn new(shape: Shape, parameters: &[f32], device: Device) -> Self {
        let dimensions = tensors(&shape).into_iter().map(|(_, sizes)| sizes.iter().map(|&size| size as i64).collect());
        let parameters = Tensor::from_slice(parameters).to_device(device).set_requires_grad(true);
        Self { dimensions: dimensions.collect(), shape, parameters }
    }

    pub fn device(&self) -> Device {
        self.parameters.device()
    }

    /// `values` as rows of `width`, where this net can read them.
    pub fn rows(&self, values: &[f32], width: usize) -> Tensor {
        Tensor::from_slice(values).view([-1, width as i64]).to_device(self.device())
    }

    /// Runs sequences packed step by step: `steps[t]` rows belong to step `t`, and a sequence keeps its place among
    /// them. Without a `memory`, each starts from zero.
    pub fn forward(&self, inputs: &Tensor, steps: &[i64], memory: Option<Tensor>) -> Output {
        let sizes: Vec<i64> = self.dimensions.iter().map(|sizes| sizes.iter().product()).collect();
        let pieces = self.parameters.split_with_sizes(sizes, 0);
        let tensors: Vec<_> = pieces.iter().zip(&self.dimensions).map(|(piece, size)| piece.view(&size[..])).collect();
        let (body, rest) = tensors.split_at(2 * self.shape.widths.len());
        let (gru, heads) = rest.split_at(rest.len() - 4);

        let mut state = inputs.shallow_clone();
        for layer in body.chunks(2) {
            state = state.linear(&layer[0], Some(&layer[1])).relu();
        }
        if let [input_weight, input_bias, memory_weight, memory_bias] = gru {
            let blank = || Tensor::zeros([steps[0], self.shape.memory as i64], (Kind::Float, self.device()));
            let (mut memory, mut states) = (memory.unwrap_or_else(blank), Vec::new());
            for (step, &rows) in state.split_with_sizes(steps, 0).iter().zip(steps) {
                let going_on = memory.narrow(0, 0, rows);
                memory = step.gru_cell(&going_on, input_weight, memory_weight, Some(input_bias), Some(memory_bias));
                states.push(memory.shallow_clone());
            }
            state = Tensor::cat(&states, 0);
        }
        let (logits, values) = (state.linear(&heads[0], Some(&heads[1])), state.linear(&heads[2], Some(&heads[3])));
        Output { logits, values: values.squeeze_dim(1), state }
    }

    /// The network as it stands, to play without libtorch.
    pub fn frozen(&self) -> Result<Network> {
        let mut parameters = to_vec(&self.parameters.detach());
        parameters.truncate(self.shape.parameters());
        Network::new(self.shape.clone(), parameters).map_err(Error::Run)
    }
}

fn tensors(shape: &Shape) -> Vec<(String, Vec<usize>)> {
    let critic = [("value.weight".to_owned(), vec![1, shape.last_width()]), ("value.bias".to_owned(), vec![1])];
    shape.tensors().into_iter().chain(critic).collect()
}

#[cfg(test)]
mod tests {
    use parlour_engine::Seed;

    use super::*;

    #[test]
    fn the_plain_forward_pass_agrees_with_libtorch_over_packed_sequences() {
        let mut stream = Seed(1).stream();
        for (widths, memory) in [(vec![64, 64], 0), (vec![48], 32), (vec![], 16)] {
            let shape = Shape { inputs: 100, widths, memory, outputs: 17 };
            let mut noise = |count, scale| (0..count).map(|_| scale * (stream.unit() as f32 - 0.5)).collect::<Vec<_>>();
            let net = Net::new(shape.clone(), &noise(shape.parameters() + shape.last_width() + 1, 0.5), Device::Cpu);
            let (steps, inputs) = ([3, 3, 2, 2, 1, 1, 1], noise(1300, 2.0));
            let expected = to_vec(&net.forward(&net.rows(&inputs, 100), &steps, None).logits.detach());

            let (network, mut memories) = (net.frozen().unwrap(), vec![vec![0.0; memory]; 3]);
            let sequences = steps.iter().flat_map(|&rows| 0..rows as usize);
            for ((input, expected), sequence) in inputs.chunks(100).zip(expected.chunks(17)).zip(sequences) {
                let mut logits = [0.0; 17];
                network.forward(input, &mut memories[sequence], &mut logits);
                assert!(logits.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{logits:?}\n{expected:?}");
            }
            assert!(expected.iter().any(|logit| logit.abs() > 0.5), "small logits would agree by being small");
        }
    }
}
