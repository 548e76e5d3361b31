//! A game of two secret types and three moves, whose payoffs are arbitrary, with a fault to be chosen.

use std::fmt;

use parlour_core::*;
use serde::{Deserialize, Serialize};

/// Chance gives each seat a type. Seat 0 moves, seat 1 moves without seeing that, and seat 0 moves again.
#[derive(Clone)]
pub struct Toy {
    types: usize,
    actions: u32,
    twist: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Told {
    number: u8,
}

impl Event<'_> for Told {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.number);
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self { number: *bytes.split_off_first()? })
    }
}

impl fmt::Display for Told {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "told {}", self.number)
    }
}

impl Rules for Toy {
    const NAME: &'static str = "toy";
    const VERSION: u32 = 1;
    const ABOUT: &'static str = "for tests";
    type Event<'a> = Told;

    fn params() -> Vec<Param> {
        vec![
            Param::integer("types", 2, 1..=200, ""),
            Param::integer("actions", 2, 1..=200, ""),
            Param::text("twist", "none", ""),
        ]
    }

    fn from_params(params: &Params) -> Result<Self, SpecError> {
        Ok(Self { types: params.get("types")?, actions: params.get("actions")?, twist: params.get("twist")? })
    }

    fn action_name(index: u32) -> Option<String> {
        Some(format!("move {index}"))
    }
}

impl Game for Toy {
    type Rules = Self;
    type State = Vec<u8>;

    fn load(loading: &mut Loading<'_>) -> Result<Self, SpecError> {
        Self::from_params(loading.params())
    }

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Option<Vec<u8>> {
        (self.twist != "unlisted").then(Vec::new)
    }

    fn chance(&self, state: &Vec<u8>) -> Option<Odds> {
        (state.len() < 2).then(|| Odds::Weighted((1..=self.types).map(|weight| weight as f64).collect()))
    }

    fn draw(&self, state: &mut Vec<u8>, outcome: usize, scribe: &mut impl Scribe<Self>) {
        scribe.tell(Seat::FIRST.onward(state.len(), 2), Told { number: outcome as u8 });
        state.push(outcome as u8);
    }

    fn turn(&self, state: &Vec<u8>) -> Turn {
        if state.len() < 5 || self.twist == "endless" {
            return Turn::Of(Seat::FIRST.onward(state.len() % 2, 2));
        }
        assert!(self.twist != "panics", "no score");
        let luck = state.iter().fold(0, |luck, &step| mix(luck ^ u64::from(step)));
        let score = (luck % 9) as i32 - 4;
        Turn::Over(Outcome::new(Ending::Finished, [score, if self.twist == "shared" { score } else { -score }]))
    }

    fn legal(&self, state: &Vec<u8>) -> Legal {
        (0..self.actions + if self.twist == "peeks" { state[1].into() } else { 0 }).collect()
    }

    fn apply(&self, state: &mut Vec<u8>, action: Action<'_>, scribe: &mut impl Scribe<Self>) {
        let number = if self.twist == "forgets" { 9 } else { action.index as u8 };
        scribe.tell(Seat::FIRST.onward(state.len() % 2, 2), Told { number });
        state.push(action.index as u8);
    }

    fn played_for(&self) -> PlayedFor {
        PlayedFor::Score { lowest: -4, highest: 4 }
    }
}
