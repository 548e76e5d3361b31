//! Adam with a clipped gradient. It is written out because tch's own cannot hand over its state for a checkpoint.

use tch::Tensor;

use crate::net::{gradient, to_vec};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-6;
const LONGEST_GRADIENT: f32 = 1.0;
/// A moment below this is 0. That of an unused weight would decay to a subnormal number, which is many times slower.
const NEGLIGIBLE: f32 = 1e-30;

pub struct Adam {
    pub steps: u64,
    pub mean: Vec<f32>,
    pub square: Vec<f32>,
}

/// The loss or its gradient is infinite or not a number. The step was not taken.
#[derive(Debug)]
pub struct NotFinite;

impl Adam {
    pub fn new(parameters: &Tensor) -> Self {
        Self { steps: 0, mean: vec![0.0; parameters.numel()], square: vec![0.0; parameters.numel()] }
    }

    /// A step down a `loss` that libtorch has traced.
    pub fn step(&mut self, parameters: &Tensor, loss: &Tensor, rate: f64) -> Result<(), NotFinite> {
        let (mut parameters, gradient) = (parameters.detach(), gradient(parameters, loss));
        let mut values = Some(to_vec(&parameters)).filter(|_| loss.double_value(&[]).is_finite()).ok_or(NotFinite)?;
        self.descend(&mut values, &gradient, rate)?;
        parameters.copy_(&Tensor::from_slice(&values));
        Ok(())
    }

    pub fn descend(&mut self, parameters: &mut [f32], gradient: &[f32], rate: f64) -> Result<(), NotFinite> {
        let length = gradient.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        if !length.is_finite() {
            return Err(NotFinite);
        }
        self.steps += 1;
        let [mean_seen, square_seen] = [MEAN_DECAY, SQUARE_DECAY].map(|decay| 1.0 - decay.powf(self.steps as f32));
        let (clip, rate, unbias) = ((LONGEST_GRADIENT / length).min(1.0), rate as f32 / mean_seen, square_seen.recip());
        let follow = |moment: f32, decay: f32, new: f32| {
            let moment = moment + (1.0 - decay) * (new - moment);
            if moment.abs() < NEGLIGIBLE { 0.0 } else { moment }
        };
        let moments = self.mean.iter_mut().zip(&mut self.square);
        for ((parameter, slope), (mean, square)) in parameters.iter_mut().zip(gradient).zip(moments) {
            let slope = slope * clip;
            (*mean, *square) = (follow(*mean, MEAN_DECAY, slope), follow(*square, SQUARE_DECAY, slope * slope));
            *parameter -= rate * *mean / ((*square * unbias).sqrt() + EPSILON);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use tch::{
        Device, Kind,
        nn::{self, OptimizerConfig},
    };

    use super::*;

    #[test]
    fn it_takes_the_steps_that_libtorchs_adam_takes() {
        let start = Tensor::from_slice(&[3.0f32, -0.2, 0.7]);
        let loss = |at: &Tensor| (at.square() * at.square() + at.sin()).sum(Kind::Float);
        let store = nn::VarStore::new(Device::Cpu);
        let (theirs, ours) = (store.root().var_copy("x", &start), start.copy().set_requires_grad(true));
        let mut reference = nn::Adam::default().eps(EPSILON.into()).build(&store, 0.05).unwrap();
        let mut adam = Adam::new(&ours);
        for _ in 0..50 {
            reference.backward_step_clip_norm(&loss(&theirs), LONGEST_GRADIENT.into());
            adam.step(&ours, &loss(&ours), 0.05).unwrap();
        }
        assert!(ours.allclose(&theirs, 0.0, 1e-4, false) && !ours.allclose(&start, 0.0, 0.1, false));
    }
}
