//! All that a run needs to go on, in one safetensors file.

use std::path::Path;

use parlour_engine::{Seed, Spec};
use parlour_training_jobs::{Evaluation, RELEASE, Stint};
use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::identity::{Facts, Identity};
use crate::{Error, Result, files::CHECKPOINT};

const FORMAT: u32 = 1;
const STATE_KEY: &str = "parlour_checkpoint";
const DIGEST_KEY: &str = "sha256";

/// Where a run stands. Its generators are not stored, since each follows from the seed and one of these counts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    format: u32,
    identity: Facts,
    pub seed: Seed,
    pub updates: u64,
    pub games: u64,
    pub decisions: u64,
    pub faults: u64,
    pub adam_steps: u64,
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub curve: Vec<Evaluation>,
    #[serde(default = "first_release")]
    pub releases: Vec<Stint>,
}

/// It did not write its name.
fn first_release() -> Vec<Stint> {
    vec![Stint { release: "0.1.0".to_owned(), from_decision: 0 }]
}

impl State {
    pub fn new(identity: Facts, seed: Seed) -> Self {
        let (updates, games, decisions, faults, adam_steps) = Default::default();
        let (seconds, cpu_seconds, curve) = Default::default();
        Self {
            format: FORMAT,
            identity,
            seed,
            updates,
            games,
            decisions,
            faults,
            adam_steps,
            seconds,
            cpu_seconds,
            curve,
            releases: Vec::new(),
        }
    }

    pub fn game(&self) -> Option<Spec> {
        self.identity.get("game")?.as_str()?.parse().ok()
    }

    /// Refuses to go on as another run, and names all that differs.
    pub fn resume_as(&mut self, identity: &Identity, seed: Option<Seed>) -> Result<(), String> {
        let seed = seed.filter(|&seed| seed != self.seed);
        let mut differences =
            Vec::from_iter(seed.map(|seed| format!("its `seed` was {}, and is now {seed}", self.seed)));
        differences.extend(identity.differences(&self.identity));
        if !differences.is_empty() {
            return Err(differences.join("; "));
        }
        self.identity = identity.facts.clone();
        Ok(())
    }

    /// Records that this release plays the games from here on.
    pub fn note_release(&mut self) {
        if self.releases.last().is_none_or(|last| last.release != RELEASE) {
            self.releases.push(Stint { release: RELEASE.to_owned(), from_decision: self.decisions });
        }
    }
}

pub struct Checkpoint {
    pub state: State,
    /// The parameters, Adam's two moments, the magnet, and then a league's past versions.
    pub vectors: Vec<Vec<f32>>,
}

impl Checkpoint {
    /// The state of the run in `folder`. One that cannot be read is refused when it is resumed.
    pub fn state_in(folder: &Path) -> Option<State> {
        Some(Self::from_bytes(&std::fs::read(folder.join(CHECKPOINT)).ok()?).ok()?.state)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let bytes = |vector: &Vec<f32>| vector.iter().flat_map(|number| number.to_le_bytes()).collect();
        let (vectors, state): (Vec<Vec<u8>>, _) =
            (self.vectors.iter().map(bytes).collect(), json!(self.state).to_string());
        let sum = digest(vectors.iter().map(Vec::as_slice).chain([state.as_bytes()]));
        let views = vectors.iter().enumerate().map(|(index, bytes)| {
            let length = bytes.len() / size_of::<f32>();
            TensorView::new(Dtype::F32, vec![length], bytes).map(|view| (index.to_string(), view))
        });
        let metadata = [(STATE_KEY.to_owned(), state), (DIGEST_KEY.to_owned(), sum)].into();
        views
            .collect::<Result<Vec<_>, _>>()
            .and_then(|views| safetensors::serialize(views, Some(metadata)))
            .map_err(Error::run)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |error: safetensors::SafeTensorError| format!("it is damaged ({error})");
        let (file, (_, header)) =
            (SafeTensors::deserialize(bytes).map_err(damaged)?, SafeTensors::read_metadata(bytes).map_err(damaged)?);
        let entry = |key| header.metadata().as_ref().and_then(|entries| entries.get(key)).ok_or("it is no checkpoint");
        let vectors: Vec<_> =
            (0..).map_while(|index: u32| Some(file.tensor(&index.to_string()).ok()?.data())).collect();
        let (text, unreadable) = (entry(STATE_KEY)?, |error| format!("it is damaged ({error})"));
        let state: Value = serde_json::from_str(text).map_err(unreadable)?;
        if state["format"] != FORMAT {
            return Err(format!("it is in format {}, and this program reads format {FORMAT}", state["format"]));
        }
        if digest(vectors.iter().copied().chain([text.as_bytes()])) != *entry(DIGEST_KEY)? {
            return Err("it is damaged (its checksum is wrong)".to_owned());
        }
        let numbers = |bytes: &[u8]| bytes.as_chunks().0.iter().map(|&number| f32::from_le_bytes(number)).collect();
        let state = serde_json::from_value(state).map_err(unreadable)?;
        Ok(Self { state, vectors: vectors.into_iter().map(numbers).collect() })
    }
}

pub fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    format!("{:x}", parts.into_iter().fold(Sha256::new(), Sha256::chain_update).finalize())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_release_is_recorded_once_with_where_it_took_over() {
        let earlier = Stint { release: "0.0.1".to_owned(), from_decision: 0 };
        let mut state = State { decisions: 700, releases: vec![earlier.clone()], ..State::new(Facts::new(), Seed(1)) };
        state.note_release();
        state.decisions = 900;
        state.note_release();
        assert_eq!(state.releases, [earlier, Stint { release: RELEASE.to_owned(), from_decision: 700 }]);
    }

    #[test]
    fn a_later_format_is_refused_as_such() {
        let state = State { format: FORMAT + 1, ..State::new(Facts::new(), Seed(1)) };
        let bytes = Checkpoint { state, vectors: vec![vec![0.5]] }.to_bytes().unwrap();
        assert_eq!(Checkpoint::from_bytes(&bytes).err().unwrap(), "it is in format 2, and this program reads format 1");
    }
}
