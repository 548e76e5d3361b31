//! One layer's weights, and its product with an input.
//!
//! That is compiled for several [`Level`]s of vector instructions. Each output adds its terms in the order of the
//! inputs, and rounds each product first, so all give the same bits.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

const LANES: usize = 16;
/// So many vectors of outputs are summed in registers at once.
const TILE: usize = 4;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Vector([f32; LANES]);

#[derive(Clone, Debug)]
pub struct Linear {
    level: Level,
    inputs: usize,
    outputs: usize,
    /// A row for each input, so that an input of zero, as most are, is skipped. The bias is the last row.
    rows: Vec<Vector>,
}

impl Linear {
    /// Takes a weight and a bias, as PyTorch has them, from the front of `parameters`.
    pub fn take(parameters: &mut &[f32], outputs: usize, inputs: usize, level: Level) -> Self {
        let (weights, rest) = parameters.split_at(outputs * inputs);
        let (bias, rest) = rest.split_at(outputs);
        *parameters = rest;
        let vectors = outputs.div_ceil(LANES);
        let mut rows = vec![Vector([0.0; LANES]); (inputs + 1) * vectors];
        for (output, (weights, bias)) in weights.chunks(inputs).zip(bias).enumerate() {
            for (input, &weight) in weights.iter().chain([bias]).enumerate() {
                rows[input * vectors + output / LANES].0[output % LANES] = weight;
            }
        }
        Self { level, inputs, outputs, rows }
    }

    pub fn apply(&self, input: &[f32], output: &mut [f32]) {
        let tiles = output[..self.outputs].chunks_mut(TILE * LANES);
        dispatch!(self.level, simd => for (first, output) in (0..).step_by(TILE).zip(tiles) {
            match output.len().div_ceil(LANES) {
                1 => self.sum::<_, 1>(simd, input, first, output),
                2 => self.sum::<_, 2>(simd, input, first, output),
                3 => self.sum::<_, 3>(simd, input, first, output),
                _ => self.sum::<_, TILE>(simd, input, first, output),
            }
        });
    }

    /// Writes the outputs of so many `VECTORS`, from the `first` on.
    #[inline(always)]
    fn sum<S: Simd, const VECTORS: usize>(&self, simd: S, input: &[f32], first: usize, output: &mut [f32]) {
        let row = |input: usize| &self.rows[input * self.outputs.div_ceil(LANES) + first..][..VECTORS];
        let mut sums = [f32x16::splat(simd, 0.0); VECTORS];
        for (sum, bias) in sums.iter_mut().zip(row(self.inputs)) {
            *sum = f32x16::from_slice(simd, &bias.0);
        }
        for (start, values) in (0..).step_by(64).zip(input[..self.inputs].chunks(64)) {
            // A branch on each value could not be predicted.
            let mut left = values.iter().enumerate().fold(0, |bits, (at, &value)| bits | u64::from(value != 0.0) << at);
            while left != 0 {
                let at = left.trailing_zeros() as usize;
                for (sum, weights) in sums.iter_mut().zip(row(start + at)) {
                    *sum += f32x16::from_slice(simd, &weights.0) * values[at];
                }
                left &= left - 1;
            }
        }
        let mut padded = [[0.0; LANES]; VECTORS];
        for (padded, sum) in padded.iter_mut().zip(sums) {
            sum.store_slice(padded);
        }
        output.copy_from_slice(&padded.as_flattened()[..output.len()]);
    }
}

#[cfg(test)]
mod tests {
    use parlour_sdk::Seed;

    use super::*;

    #[test]
    fn every_level_of_vector_instructions_gives_the_bits_of_a_plain_sum() {
        let (mut stream, mut levels) = (Seed(1).stream(), vec![Level::baseline(), Level::new()]);
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        for (outputs, inputs) in [(1, 1), (17, 100), (40, 64), (150, 130)] {
            let parameters: Vec<_> = (0..outputs * (inputs + 1)).map(|_| stream.unit() as f32 - 0.5).collect();
            let input: Vec<_> = (0..inputs).map(|_| (stream.unit() as f32 - 0.3).max(0.0)).collect();
            let (weights, bias) = parameters.split_at(outputs * inputs);
            let sum = |(row, &bias): (&[f32], _)| row.iter().zip(&input).fold(bias, |sum, (a, b)| sum + a * b);
            let expected: Vec<f32> = weights.chunks(inputs).zip(bias).map(sum).collect();
            for &level in &levels {
                let mut output = vec![0.0; outputs];
                Linear::take(&mut &parameters[..], outputs, inputs, level).apply(&input, &mut output);
                assert_eq!(output, expected, "{level:?}");
            }
        }
    }
}
