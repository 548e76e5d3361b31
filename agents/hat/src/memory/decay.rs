//! Exponential forgetting.

use parlour_sdk::{
    Param, Params, SpecError, Stream,
    hat::{Card, Event, Hat},
};

use super::{Memory, traces::Traces};
use crate::{Belief, Part, Scene, doubting::Hearing};

/// Loses each card's name with the same chance at every pass, and learns it again from claims.
#[derive(Clone, Debug)]
pub struct Decay {
    traces: Traces,
    loss: f64,
}

impl Part for Decay {
    fn params() -> Vec<Param> {
        vec![Param::number("half_life", 12.0, 0.1..=1e6, "passes in which half of what it knows is forgotten")]
    }

    fn new(_: &Hat, params: &Params) -> Result<Self, SpecError> {
        Ok(Self { traces: Traces::default(), loss: 1.0 - libm::pow(0.5, params.get::<f64>("half_life")?.recip()) })
    }
}

impl Memory for Decay {
    #[inline]
    fn observe(&mut self, _: &Scene, event: Event, stream: &mut Stream) {
        self.traces.observe(event);
        if let Event::Accepted { .. } | Event::Refused { .. } = event {
            self.traces.held().iter().filter(|_| stream.chance(self.loss)).for_each(|card| self.traces.forget(card));
        }
    }

    fn recall(&mut self, _: &Scene, card: Card, _: &mut Stream) -> Belief {
        self.traces.recall(card)
    }

    fn hear(&mut self, _: &Scene, hearing: &Hearing, _: &mut Stream) {
        self.traces.hear(hearing);
    }
}
