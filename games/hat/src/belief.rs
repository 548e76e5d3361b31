//! What a player thinks is on one card.

use super::{MAX_IN_PLAY, Object};

/// A distribution over the objects that may be on one card, in the seat's own names.
///
/// It lists every name that the player knows to be face down, even at probability 0, since a false claim is taken to
/// name one of those.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Belief {
    count: usize,
    objects: [Object; MAX_IN_PLAY],
    probabilities: [f32; MAX_IN_PLAY],
}

impl Belief {
    /// Makes `weights` sum to 1; if all are 0, they count as equal. Objects must differ, and at most
    /// [`MAX_IN_PLAY`] are read.
    #[inline]
    pub fn from_weights(weights: impl IntoIterator<Item = (Object, f32)>) -> Self {
        let (mut belief, mut total) = (Self::default(), 0.0);
        for (at, (object, weight)) in (0..MAX_IN_PLAY).zip(weights) {
            (belief.objects[at], belief.probabilities[at], belief.count) = (object, weight, at + 1);
            total += weight;
        }
        let even = 1.0 / belief.count as f32;
        for probability in &mut belief.probabilities[..belief.count] {
            *probability = if total > 0.0 { *probability / total } else { even };
        }
        belief
    }

    /// The first `count` of `objects`, whose `probabilities` sum to 1. The later probabilities are 0.
    #[inline]
    pub(super) fn of(count: usize, objects: [Object; MAX_IN_PLAY], probabilities: [f32; MAX_IN_PLAY]) -> Self {
        let objects = std::array::from_fn(|at| if at < count { objects[at] } else { Object::default() });
        Self { count, objects, probabilities }
    }

    /// Each name, with its probability.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Object, f32)> + Clone {
        self.objects[..self.count].iter().copied().zip(self.probabilities.iter().copied())
    }

    /// The probability that the card is `object`.
    #[inline]
    pub fn get(&self, object: Object) -> f32 {
        self.iter().find(|&(listed, _)| listed == object).map_or(0.0, |(_, probability)| probability)
    }

    /// The best guess, with its probability. Of equals it is the lowest object, which says nothing of the card.
    #[inline]
    pub fn best(&self) -> (Object, f32) {
        let better =
            |best: (Object, f32), next: (Object, f32)| if (next.1, best.0) > (best.1, next.0) { next } else { best };
        self.iter().reduce(better).unwrap_or_default()
    }

    /// The belief after hearing the card called `claimed`, by someone who is right with probability `reliability`.
    #[inline]
    pub fn given(&self, claimed: Object, reliability: f32) -> Self {
        let ratio = likelihood_ratio(reliability, self.count);
        Self::from_weights(
            self.iter().map(|(object, prior)| (object, prior * if object == claimed { ratio } else { 1.0 })),
        )
    }
}

/// How much likelier a claim is when it is true, if a false one names any other of `names` alike.
#[inline]
pub(super) fn likelihood_ratio(reliability: f32, names: usize) -> f32 {
    // No speaker is trusted so far that a reveal could be impossible.
    let reliability = reliability.clamp(0.001, 0.999);
    reliability * (names.max(2) - 1) as f32 / (1.0 - reliability)
}
