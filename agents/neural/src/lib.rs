//! Plays trained models without libtorch: `neural` plays a policy, and `detector` doubts with a bluff detector.
//!
//! A [`Model`] is a safetensors file: a [`Network`], and a [`Header`] that says what it was trained for.
//!
//! ```
//! use parlour_agents_neural::{Network, Shape};
//!
//! // One layer that doubles its input, and a head that adds 1.
//! let shape = Shape { inputs: 1, widths: vec![1], memory: 0, outputs: 1 };
//! let network = Network::new(shape, vec![2.0, 0.0, 1.0, 1.0])?;
//! let mut output = [0.0];
//! network.forward(&[3.0], &mut [], &mut output);
//! assert_eq!(output, [7.0]);
//! # Ok::<(), String>(())
//! ```

mod actor;
mod any_game;
mod detector;
mod linear;
mod model;
mod network;
mod policy;
mod trivia;

pub use actor::{Actor, draw, softmax};
pub use detector::Detector;
pub use model::{Header, Model, Role};
pub use network::{MAX_WIDTH, Network, Shape};
use parlour_agents_hat::Composed;
use parlour_sdk::{Agents, hat::HatEncoding, leduc::LeducEncoding};

/// The agents of this crate's plugin.
pub fn agents() -> Agents {
    Agents::default()
        .with::<policy::Policy<HatEncoding>>()
        .with::<trivia::ScholarlyPolicy>()
        .with::<policy::Policy<LeducEncoding>>()
        .with::<any_game::AnyPolicy>()
        .with::<Composed<Detector>>()
}
