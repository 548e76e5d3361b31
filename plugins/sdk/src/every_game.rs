//! The rules of an agent that needs nothing but the legal actions.

use std::fmt;

use parlour_engine::{Event, Params, Rules, SpecError};
use serde::{Deserialize, Serialize};

/// Stands for any game, bundled or not. Such an agent cannot read events, so each batch is one opaque event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EveryGame;

impl Rules for EveryGame {
    const NAME: &'static str = parlour_abi::EVERY_GAME;
    const VERSION: u32 = 0;
    const ABOUT: &'static str = "any game";

    type Event<'a> = Self;

    fn from_params(_: &Params) -> Result<Self, SpecError> {
        Ok(Self)
    }

    fn action_name(_: u32) -> Option<String> {
        None
    }
}

impl<'a> Event<'a> for EveryGame {
    fn write(&self, _: &mut Vec<u8>) {}

    #[inline]
    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        *bytes = &[];
        Some(Self)
    }
}

impl fmt::Display for EveryGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("something happens")
    }
}
