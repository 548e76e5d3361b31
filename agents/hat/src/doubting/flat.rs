//! Doubt that is deaf to tone.

use parlour_sdk::{
    Param, Params, SpecError,
    hat::{Claim, Hat},
};

use super::Doubting;
use crate::{Belief, Part, Scene};

/// Gives every claim the same weight, whoever makes it and however it sounds.
#[derive(Clone, Copy, Debug)]
pub struct Flat {
    reliability: f32,
}

impl Flat {
    /// How often a claim is taken to be true, unless a spec says otherwise.
    pub const RELIABILITY: f64 = 0.78;
}

impl Part for Flat {
    fn params() -> Vec<Param> {
        vec![Param::probability("reliability", Self::RELIABILITY, "how often it takes a claim to be true")]
    }

    fn new(_: &Hat, params: &Params) -> Result<Self, SpecError> {
        Ok(Self { reliability: params.get("reliability")? })
    }
}

impl Doubting for Flat {
    #[inline]
    fn reliability(&mut self, _: &Scene, _: Claim, _: &Belief) -> f32 {
        self.reliability
    }

    #[inline]
    fn needs_recall(&self) -> bool {
        false
    }
}
