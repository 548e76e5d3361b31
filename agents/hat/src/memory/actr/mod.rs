//! A memory that fails as people's does, after the ACT-R theory.

mod activation;

pub use activation::{Activation, Chunk, Retrieval};
use parlour_sdk::{
    Param, Params, SpecError, Stream,
    hat::{Card, Event, Hat, MAX_IN_PLAY, Object},
};

use super::{Memory, similarity, traces::Traces};
use crate::{Belief, Part, Scene, doubting::Hearing};

/// Beyond this many chunks, the least active makes way.
const CAPACITY: usize = 3 * MAX_IN_PLAY;

/// The margin of activation at which a player is 73% sure: one unit of a logistic curve.
const CLEAR_MARGIN: f32 = 0.5;

/// Stores "this card is that object" at each sighting and each claim that it believes. A request for one card may bring
/// back another's object, the likelier the more their backs look alike. It takes no notice of fog.
#[derive(Clone, Debug)]
pub struct Actr {
    activation: Activation,
    mismatch: f32,
    pace: f64,
    now: f64,
    chunks: [Chunk<(Card, Object)>; CAPACITY],
    count: usize,
    /// Only for the names in play, from which it guesses.
    familiar: Traces,
}

impl Part for Actr {
    fn params() -> Vec<Param> {
        let Activation { decay, noise, threshold } = Activation::default();
        vec![
            Param::number("fading", decay.into(), 0.0..=0.99, "d, how fast activation decays"),
            Param::number("noise", noise.into(), 0.0..=10.0, "s, the scale of the noise on activation"),
            Param::number("retrieval", threshold.into(), -20.0..=20.0, "τ, the least activation that is recalled"),
            Param::number(
                "mismatch",
                4.0,
                0.0..=100.0,
                "activation lost by a card that looks nothing like the one asked for",
            ),
            Param::number("pace", 5.0, 0.1..=3600.0, "seconds that a pass takes"),
        ]
    }

    fn new(_: &Hat, params: &Params) -> Result<Self, SpecError> {
        let (decay, noise, threshold) = (params.get("fading")?, params.get("noise")?, params.get("retrieval")?);
        Ok(Self {
            activation: Activation { decay, noise, threshold },
            mismatch: params.get("mismatch")?,
            pace: params.get("pace")?,
            now: 0.0,
            chunks: [Chunk::default(); CAPACITY],
            count: 0,
            familiar: Traces::default(),
        })
    }
}

impl Actr {
    fn present(&mut self, fact: (Card, Object)) {
        if let Some(chunk) = self.chunks[..self.count].iter_mut().find(|chunk| chunk.fact == fact) {
            chunk.presentations += 1;
        } else if self.count < CAPACITY {
            self.chunks[self.count] = Chunk::new(fact, self.now);
            self.count += 1;
        } else {
            let level = |chunk: &Chunk<_>| self.activation.base_level(chunk, self.now);
            if let Some(weakest) = self.chunks.iter_mut().min_by(|a, b| level(a).total_cmp(&level(b))) {
                *weakest = Chunk::new(fact, self.now);
            }
        }
    }

    /// A penalty lies face up, so neither its card nor its object is a candidate again.
    fn rule_out(&mut self, card: Card, object: Object) {
        for at in (0..self.count).rev() {
            if self.chunks[at].fact.0 == card || self.chunks[at].fact.1 == object {
                self.count -= 1;
                self.chunks[at] = self.chunks[self.count];
            }
        }
    }
}

impl Memory for Actr {
    #[inline]
    fn observe(&mut self, _: &Scene, event: Event, _: &mut Stream) {
        self.familiar.observe(event);
        match event {
            Event::RoundBegan { .. } => self.count = 0,
            Event::Turned { card, object, .. } => self.present((card, object)),
            Event::Accepted { .. } => self.now += self.pace,
            Event::Refused { card, object, .. } => {
                self.rule_out(card, object);
                self.now += self.pace;
            }
            _ => {}
        }
    }

    fn recall(&mut self, scene: &Scene, card: Card, stream: &mut Stream) -> Belief {
        // Another card with the very same back still loses half, for lying elsewhere on the table.
        let unlike = |other| if other == card { 0.0 } else { 1.0 - 0.5 * similarity(scene, card, other) };
        let mismatch = |(other, _)| Some(self.mismatch * unlike(other));
        let retrieval = self.activation.retrieve(&mut self.chunks[..self.count], mismatch, self.now, stream);
        let others = scene.view.face_down.count().max(2) - 1;
        let odds = |name| match retrieval {
            Some(Retrieval { fact: (_, object), margin, .. }) if object == name => {
                others as f32 * libm::expf((margin / CLEAR_MARGIN).min(10.0))
            }
            _ => 1.0,
        };
        Belief::from_weights(self.familiar.names().map(|name| (name, odds(name))))
    }

    fn hear(&mut self, _: &Scene, hearing: &Hearing, _: &mut Stream) {
        if hearing.belief().get(hearing.claim.object) > 0.5 {
            self.present((hearing.card, hearing.claim.object));
        }
    }
}
