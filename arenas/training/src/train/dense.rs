//! An MLP's passes in plain Rust.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use parlour_agents_neural::Shape;

use super::{
    matrix::{Left, Matrix},
    passes::Passes,
};

pub struct Dense {
    level: Level,
    /// The last is the head, with the critic as one more output.
    layers: Vec<Layer>,
    parameters: usize,
}

struct Layer {
    /// For each output, where its weights and its bias are among the parameters.
    places: Vec<(Range<usize>, usize)>,
    by_input: Matrix,
    by_output: Matrix,
    bias: Vec<f32>,
    /// For each row, its outputs, and on the way back the slopes by them.
    outputs: Matrix,
    input_slopes: Matrix,
}

impl Dense {
    pub fn new(shape: &Shape, parameters: &[f32]) -> Self {
        let (mut layers, mut inputs, mut taken) = (Vec::new(), shape.inputs, 0);
        let head = [shape.outputs, 1];
        for parts in shape.widths.chunks(1).chain([&head[..]]) {
            let mut places = Vec::new();
            for &outputs in parts {
                let weights = |output: usize| taken + output * inputs..taken + (output + 1) * inputs;
                places.extend((0..outputs).map(|output| (weights(output), taken + outputs * inputs + output)));
                taken += outputs * (inputs + 1);
            }
            let width = places.len();
            let [by_input, by_output, outputs, input_slopes] =
                [(inputs, width), (width, inputs), (0, width), (0, inputs)]
                    .map(|(rows, width)| Matrix::zeros(rows, width));
            layers.push(Layer { places, by_input, by_output, bias: vec![0.0; width], outputs, input_slopes });
            inputs = width;
        }
        let mut dense = Self { level: Level::new(), layers, parameters: taken };
        dense.load(parameters);
        dense
    }
}

impl Passes for Dense {
    fn load(&mut self, parameters: &[f32]) {
        for Layer { places, by_input, by_output, bias, .. } in &mut self.layers {
            let stride = by_input.stride();
            for (output, (weights, at)) in places.iter().enumerate() {
                by_output[output].copy_from_slice(&parameters[weights.clone()]);
                let column = by_input.padded_mut().chunks_exact_mut(stride).map(|row| &mut row[output]);
                column.zip(&by_output[output]).for_each(|(cell, &weight)| *cell = weight);
                bias[output] = parameters[*at];
            }
        }
    }

    fn forward(&mut self, inputs: &Matrix, _: &[i64], _: &mut [f32]) -> &mut Matrix {
        let (level, last, mut inputs) = (self.level, self.layers.len() - 1, inputs);
        for (depth, Layer { by_input, bias, outputs, .. }) in self.layers.iter_mut().enumerate() {
            outputs.resize(inputs.rows());
            (0..inputs.rows()).for_each(|row| outputs[row].copy_from_slice(bias));
            outputs.add_product(level, Left::Plain(inputs), by_input);
            if depth < last {
                dispatch!(level, _ => for value in outputs.padded_mut() {
                    *value = if *value < 0.0 { 0.0 } else { *value };
                });
            }
            inputs = outputs;
        }
        &mut self.layers[last].outputs
    }

    fn backward(&mut self, inputs: &Matrix) -> Vec<f32> {
        let (level, mut gradient, mut layers) = (self.level, vec![0.0; self.parameters], &mut self.layers[..]);
        while let Some((Layer { places, by_output, outputs: slopes, input_slopes, .. }, earlier)) =
            layers.split_last_mut()
        {
            let inputs = earlier.last().map_or(inputs, |layer| &layer.outputs);
            let (mut weights, mut bias) = (Matrix::zeros(places.len(), inputs[0].len()), vec![0.0; slopes.stride()]);
            weights.add_product(level, Left::Transposed(slopes), inputs);
            dispatch!(level, _ => for row in slopes.padded().chunks_exact(bias.len()) {
                bias.iter_mut().zip(row).for_each(|(sum, slope)| *sum += slope);
            });
            for (output, (place, at)) in places.iter().enumerate() {
                gradient[place.clone()].copy_from_slice(&weights[output]);
                gradient[*at] = bias[output];
            }
            if let Some(Layer { outputs, .. }) = earlier.last_mut() {
                input_slopes.resize(slopes.rows());
                input_slopes.padded_mut().fill(0.0);
                input_slopes.add_product(level, Left::Plain(slopes), by_output);
                dispatch!(level, _ => for (output, &slope) in outputs.padded_mut().iter_mut().zip(input_slopes.padded()) {
                    *output = if *output > 0.0 { slope } else { 0.0 };
                });
            }
            layers = earlier;
        }
        gradient
    }
}
