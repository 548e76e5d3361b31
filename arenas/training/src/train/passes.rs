//! A network's forward and backward passes, as PPO asks for them.

use parlour_agents_neural::Shape;
use tch::{Device, Kind, Tensor};

use super::{dense::Dense, matrix::Matrix};
use crate::net::{Net, gradient, to_vec};

/// A row of outputs is the logits, and then the critic's value.
pub trait Passes {
    /// Takes on these parameters, in the order of a [`Net`]'s.
    fn load(&mut self, parameters: &[f32]);

    /// The outputs for `inputs`, which are packed as for [`Net::forward`]. A `memory` that is not empty is moved on.
    fn forward(&mut self, inputs: &Matrix, steps: &[i64], memory: &mut [f32]) -> &mut Matrix;

    /// The gradient of a loss, once the last outputs have been overwritten with its slope by each of them.
    fn backward(&mut self, inputs: &Matrix) -> Vec<f32>;
}

/// On one thread of the processor, libtorch's bookkeeping costs a small MLP more than its arithmetic.
pub fn passes(shape: &Shape, parameters: &[f32], device: Device, threads: u16) -> Box<dyn Passes> {
    if shape.memory == 0 && device == Device::Cpu && threads == 1 {
        return Box::new(Dense::new(shape, parameters));
    }
    let net = Net::new(shape.clone(), parameters, device);
    Box::new(Autograd { traced: Tensor::new(), outputs: Matrix::zeros(0, shape.outputs + 1), net })
}

struct Autograd {
    net: Net,
    /// The last outputs, with how they were made.
    traced: Tensor,
    outputs: Matrix,
}

impl Autograd {
    fn tensor(&self, matrix: &Matrix) -> Tensor {
        self.net.rows(matrix.padded(), matrix.stride()).narrow(1, 0, matrix[0].len() as i64)
    }
}

impl Passes for Autograd {
    fn load(&mut self, parameters: &[f32]) {
        self.net.parameters.detach().copy_(&Tensor::from_slice(parameters));
    }

    fn forward(&mut self, inputs: &Matrix, steps: &[i64], memory: &mut [f32]) -> &mut Matrix {
        let remembered = (!memory.is_empty()).then(|| self.net.rows(memory, self.net.shape.memory));
        let output = self.net.forward(&self.tensor(inputs), steps, remembered);
        if !memory.is_empty() {
            memory.copy_from_slice(&to_vec(&output.state.detach()));
        }
        self.traced = Tensor::cat(&[output.logits, output.values.unsqueeze(1)], 1);
        self.outputs.resize(inputs.rows());
        for (row, outputs) in to_vec(&self.traced.detach()).chunks(self.net.shape.outputs + 1).enumerate() {
            self.outputs[row].copy_from_slice(outputs);
        }
        &mut self.outputs
    }

    fn backward(&mut self, _: &Matrix) -> Vec<f32> {
        gradient(&self.net.parameters, &(&self.traced * self.tensor(&self.outputs)).sum(Kind::Float))
    }
}

#[cfg(test)]
mod tests {
    use parlour_engine::Seed;

    use super::*;

    #[test]
    fn our_passes_through_an_mlp_agree_with_libtorch() {
        let (shape, mut stream) = (Shape { inputs: 37, widths: vec![70, 9], memory: 0, outputs: 16 }, Seed(1).stream());
        let mut noise = |count| (0..count).map(|_| 0.6 * (stream.unit() as f32 - 0.5)).collect::<Vec<_>>();
        let count = shape.parameters() + shape.last_width() + 1;
        let mut both = [1, 2].map(|threads| passes(&shape, &noise(count), Device::Cpu, threads));
        for rows in [203, 6] {
            let (parameters, mut inputs) = (noise(count), Matrix::zeros(rows, shape.inputs));
            (0..rows).for_each(|row| inputs[row].copy_from_slice(&noise(shape.inputs)));
            // Left as they are, the outputs are the slopes of half their squares.
            let [ours, theirs] = both.each_mut().map(|passes| {
                passes.load(&parameters);
                let last = passes.forward(&inputs, &[rows as i64], &mut [])[rows - 1].to_vec();
                [last, passes.backward(&inputs)].concat()
            });
            assert!(ours.len() == theirs.len() && ours.iter().zip(&theirs).all(|(a, b)| (a - b).abs() < 1e-3));
            assert!(theirs.iter().filter(|slope| slope.abs() > 0.01).count() > count / 4);
        }
    }
}
