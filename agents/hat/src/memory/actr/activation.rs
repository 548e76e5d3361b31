//! ACT-R's declarative memory, apart from any game. Times are in seconds.

use parlour_sdk::Stream;

/// A fact in memory, and how much it has been used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chunk<T> {
    /// What is remembered.
    pub fact: T,
    /// When it was first presented.
    pub created: f64,
    /// How often it has been presented or retrieved.
    pub presentations: u32,
}

impl<T> Chunk<T> {
    /// A fact that is presented for the first time.
    pub fn new(fact: T, now: f64) -> Self {
        Self { fact, created: now, presentations: 1 }
    }
}

/// A retrieval that succeeded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Retrieval<T> {
    /// What came to mind.
    pub fact: T,
    /// Its activation, with noise and mismatch.
    pub activation: f32,
    /// How far that was above both the threshold and every other chunk.
    pub margin: f32,
}

/// The equations of activation, with their three parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Activation {
    /// d, below 1: how fast a chunk fades.
    pub decay: f32,
    /// s: the scale of the logistic noise on each retrieval.
    pub noise: f32,
    /// τ: nothing less active can be retrieved.
    pub threshold: f32,
}

impl Default for Activation {
    /// The values of the ACT-R tutorial's model of paired associates.
    fn default() -> Self {
        Self { decay: 0.5, noise: 0.5, threshold: -2.0 }
    }
}

impl Activation {
    /// A chunk is never younger than the time that it takes to store it.
    const SHORTEST_LIFETIME: f64 = 0.05;

    /// B = ln(n / (1 − d)) − d ln L, for n presentations over a lifetime L.
    pub fn base_level<T>(&self, chunk: &Chunk<T>, now: f64) -> f32 {
        let lifetime = (now - chunk.created).max(Self::SHORTEST_LIFETIME) as f32;
        libm::logf(chunk.presentations as f32 / (1.0 - self.decay)) - self.decay * libm::logf(lifetime)
    }

    /// The most active chunk, if it is above the threshold; that counts as a presentation. `mismatch` is what a fact
    /// loses for differing from the request, or `None` if it cannot be retrieved at all.
    pub fn retrieve<T: Copy>(
        &self,
        chunks: &mut [Chunk<T>],
        mismatch: impl Fn(T) -> Option<f32>,
        now: f64,
        stream: &mut Stream,
    ) -> Option<Retrieval<T>> {
        let (mut winner, mut highest, mut runner_up) = (None, self.threshold, self.threshold);
        for chunk in chunks {
            let Some(penalty) = mismatch(chunk.fact) else { continue };
            let unit = stream.unit();
            let activation =
                self.base_level(chunk, now) - penalty + self.noise * libm::logf((unit / (1.0 - unit)) as f32);
            runner_up = runner_up.max(activation.min(highest));
            if activation > highest {
                (winner, highest) = (Some(chunk), activation);
            }
        }
        let winner = winner?;
        winner.presentations += 1;
        Some(Retrieval { fact: winner.fact, activation: highest, margin: highest - runner_up })
    }
}
