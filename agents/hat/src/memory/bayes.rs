//! A memory that forgets nothing but what fog takes, and knows how much that may be.

use parlour_sdk::{
    Param, Params, SpecError, Stream,
    hat::{Card, Event, Hat, Posterior},
};

use super::Memory;
use crate::{Belief, Part, Scene, doubting::Hearing};

impl Part for Posterior {
    fn params() -> Vec<Param> {
        vec![Param::word("exact", &["on", "off"], "whether it weighs every arrangement, at tables of up to 6 cards")]
    }

    fn new(rules: &Hat, params: &Params) -> Result<Self, SpecError> {
        Ok(if params.is("exact", "off") { Self::approximate(rules) } else { Self::for_rules(rules) })
    }
}

impl Memory for Posterior {
    #[inline]
    fn observe(&mut self, _: &Scene, event: Event, _: &mut Stream) {
        self.observe(event);
    }

    #[inline]
    fn recall(&mut self, _: &Scene, card: Card, _: &mut Stream) -> Belief {
        self.belief(card)
    }

    #[inline]
    fn hear(&mut self, _: &Scene, hearing: &Hearing, _: &mut Stream) {
        self.hear(hearing.card, hearing.claim.object, hearing.reliability);
    }

    #[inline]
    fn needs_recall(&self) -> bool {
        false
    }
}
