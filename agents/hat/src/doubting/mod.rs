//! How far a player believes a claim, and when it refuses one.

mod flat;
pub(crate) mod prospects;
mod reader;
mod threshold;
mod trusting;

pub use flat::Flat;
use parlour_sdk::hat::{Card, Claim, Event};
pub use reader::Reader;
pub(crate) use threshold::Threshold;
pub use trusting::Trusting;

use crate::{Belief, Part, Scene};

/// A way of doubting. The player refuses when its [`suspicion`](Self::suspicion) is above its `threshold`.
pub trait Doubting: Part {
    /// Takes in any event. For a claim, this comes before the other two methods.
    #[inline]
    fn observe(&mut self, _scene: &Scene, _event: Event) {}

    /// How often a claim from this giver in this tone is true, leaving aside what the player has `recalled` of the
    /// card: the memory adds that. It is asked once for every claim by another seat.
    fn reliability(&mut self, scene: &Scene, claim: Claim, recalled: &Belief) -> f32;

    /// Whether [`reliability`](Self::reliability) reads `recalled`.
    #[inline]
    fn needs_recall(&self) -> bool {
        true
    }

    /// The chance that a claim made to this player is false, all things considered.
    #[inline]
    fn suspicion(&mut self, _scene: &Scene, hearing: &Hearing) -> f32 {
        1.0 - hearing.belief().get(hearing.claim.object)
    }
}

/// Another seat's claim, as a player heard it.
#[derive(Clone, Copy, Debug)]
pub struct Hearing {
    /// The gift.
    pub card: Card,
    /// What was said of it.
    pub claim: Claim,
    /// What the player thought it was before.
    pub recalled: Belief,
    /// How often the player takes such a claim to be true.
    pub reliability: f32,
}

impl Hearing {
    /// What the player thinks the gift is now.
    #[inline]
    pub fn belief(&self) -> Belief {
        self.recalled.given(self.claim.object, self.reliability)
    }
}

choice_of_parts! {
    /// The way of doubting that a spec chooses.
    AnyDoubting, each_doubting, "doubt", "how far it believes a claim", {
        "flat" => Flat,
        "trusting" => Trusting,
        "reader" => Reader,
    }
}

impl Doubting for AnyDoubting {
    #[inline]
    fn observe(&mut self, scene: &Scene, event: Event) {
        each_doubting!(self, doubting => doubting.observe(scene, event));
    }

    #[inline]
    fn reliability(&mut self, scene: &Scene, claim: Claim, recalled: &Belief) -> f32 {
        each_doubting!(self, doubting => doubting.reliability(scene, claim, recalled))
    }

    #[inline]
    fn needs_recall(&self) -> bool {
        each_doubting!(self, doubting => doubting.needs_recall())
    }

    #[inline]
    fn suspicion(&mut self, scene: &Scene, hearing: &Hearing) -> f32 {
        each_doubting!(self, doubting => doubting.suspicion(scene, hearing))
    }
}
