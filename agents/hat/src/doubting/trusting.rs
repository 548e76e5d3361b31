//! Doubt that takes tone at face value.

use parlour_sdk::{
    Param, Params, SpecError,
    hat::{Claim, Hat},
};

use super::Doubting;
use crate::{Belief, Part, Scene};

/// Believes a claim as far as it sounds sure.
#[derive(Clone, Copy, Debug)]
pub struct Trusting {
    by_tone: [f32; 3],
}

impl Trusting {
    /// By tone, how often a claim is taken to be true, unless a spec says otherwise.
    pub const FACE_VALUE: [f64; 3] = [0.9, 0.75, 0.5];
}

impl Part for Trusting {
    fn params() -> Vec<Param> {
        let [confident, neutral, hesitant] = Self::FACE_VALUE;
        vec![
            Param::probability("confident", confident, "how often it takes a confident claim to be true"),
            Param::probability("neutral", neutral, "how often it takes a neutral claim to be true"),
            Param::probability("hesitant", hesitant, "how often it takes a hesitant claim to be true"),
        ]
    }

    fn new(_: &Hat, params: &Params) -> Result<Self, SpecError> {
        Ok(Self { by_tone: [params.get("confident")?, params.get("neutral")?, params.get("hesitant")?] })
    }
}

impl Doubting for Trusting {
    #[inline]
    fn reliability(&mut self, _: &Scene, claim: Claim, _: &Belief) -> f32 {
        self.by_tone[claim.tone as usize]
    }

    #[inline]
    fn needs_recall(&self) -> bool {
        false
    }
}
