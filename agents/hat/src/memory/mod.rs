//! What a player remembers of the face-down cards.

mod actr;
mod bayes;
mod decay;
mod slots;
mod traces;

pub use actr::{Activation, Actr, Chunk, Retrieval};
pub use decay::Decay;
pub use parlour_sdk::hat::Posterior;
use parlour_sdk::{
    Stream,
    hat::{Card, Event},
};
pub use slots::Slots;
pub(crate) use traces::Traces;

use crate::{Belief, Part, Scene, doubting::Hearing};

/// What a player remembers of the face-down cards.
pub trait Memory: Part {
    /// Takes in any event. What a claim says is left to [`hear`](Self::hear).
    fn observe(&mut self, scene: &Scene, event: Event, stream: &mut Stream);

    /// What it thinks is on the face-down `card`. Recalling it may change the memory, as it does in people.
    fn recall(&mut self, scene: &Scene, card: Card, stream: &mut Stream) -> Belief;

    /// Takes in another seat's claim.
    fn hear(&mut self, scene: &Scene, hearing: &Hearing, stream: &mut Stream);

    /// Whether a card must be recalled before a claim about it is heard. If neither this nor the way of doubting needs
    /// that, an onlooker's `recalled` is left empty, which is quicker.
    #[inline]
    fn needs_recall(&self) -> bool {
        true
    }
}

choice_of_parts! {
    /// The memory that a spec chooses.
    AnyMemory, each_memory, "memory", "how it remembers the face-down cards", {
        "bayes" => Posterior,
        "decay" => Decay,
        "slots" => Slots,
        "actr" => Actr,
    }
}

impl Memory for AnyMemory {
    #[inline]
    fn observe(&mut self, scene: &Scene, event: Event, stream: &mut Stream) {
        each_memory!(self, memory => Memory::observe(memory, scene, event, stream));
    }

    #[inline]
    fn recall(&mut self, scene: &Scene, card: Card, stream: &mut Stream) -> Belief {
        each_memory!(self, memory => memory.recall(scene, card, stream))
    }

    #[inline]
    fn hear(&mut self, scene: &Scene, hearing: &Hearing, stream: &mut Stream) {
        each_memory!(self, memory => Memory::hear(memory, scene, hearing, stream));
    }

    #[inline]
    fn needs_recall(&self) -> bool {
        each_memory!(self, memory => memory.needs_recall())
    }
}

/// How alike two face-down cards look: 1 with the same colour and arrow, and 0 with neither.
fn similarity(scene: &Scene, first: Card, second: Card) -> f32 {
    let (Some(first), Some(second)) = (scene.view.back(first), scene.view.back(second)) else { return 0.0 };
    0.5 * (f32::from(first.colour == second.colour) + f32::from(first.arrow == second.arrow))
}
