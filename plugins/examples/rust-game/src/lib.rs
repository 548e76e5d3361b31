//! A game for Parlour. Change it into your own.

use std::fmt;

use parlour_sdk::engine::{
    Action, Claim, Ending, Game, Grade, Label, Legal, Loading, Odds, Outcome, Param, Params, PlayedFor, Rules, Scribe,
    Seat, SpecError, Speech, Turn,
};
use serde::{Deserialize, Serialize};

parlour_sdk::export_games!(Boast);

/// The actions. Those from `CLAIM` on claim a one, a two and so on.
const BELIEVE: u32 = 0;
const DOUBT: u32 = 1;
const CLAIM: u32 = 2;
const MOST_SIDES: u32 = 6;

const ROLLER: Seat = Seat::FIRST;
const LISTENER: Seat = Seat::new(1).unwrap();

/// What a seat observes. It is all that an agent is ever shown, so a secret that is in no event cannot leak.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Event {
    Rolled { face: u32 },
    Claimed { face: u32 },
    Believed,
    Doubted { face: u32 },
}

impl parlour_sdk::engine::Event<'_> for Event {}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rolled { face } => write!(f, "{ROLLER} rolls a {face}"),
            Self::Claimed { face } => write!(f, "{ROLLER} claims a {face}"),
            Self::Believed => write!(f, "{LISTENER} believes it"),
            Self::Doubted { face } => write!(f, "{LISTENER} doubts it, and the die shows {face}"),
        }
    }
}

/// The settings, which everyone knows.
struct Boast {
    sides: u32,
}

impl Rules for Boast {
    const NAME: &'static str = "mine";
    const VERSION: u32 = 1;
    const ABOUT: &'static str = "Boast: roll a die in secret, and say what you like";
    const HOW_TO_PLAY: &'static str = "Seat 0 rolls a die and claims a number. If seat 1 believes it, seat 0 wins that \
        number less four chips. If seat 1 doubts it, the die is shown: a claim that is too high loses three chips, \
        and any other wins three.";

    type Event<'a> = Event;

    fn params() -> Vec<Param> {
        vec![Param::integer("sides", 6, 2..=MOST_SIDES.into(), "sides of the die")]
    }

    fn from_params(params: &Params) -> Result<Self, SpecError> {
        Ok(Self { sides: params.get("sides")? })
    }

    fn action_name(index: u32) -> Option<String> {
        match index {
            BELIEVE => Some("believe".to_owned()),
            DOUBT => Some("doubt".to_owned()),
            _ => Some(face(index)).filter(|&face| face <= MOST_SIDES).map(|face| format!("claim {face}")),
        }
    }
}

fn face(claim: u32) -> u32 {
    claim - CLAIM + 1
}

/// A position, secrets and all. A face of 0 is yet to come.
#[derive(Clone, Debug, Default, PartialEq)]
struct State {
    die: u32,
    claimed: u32,
    doubted: Option<bool>,
}

impl Game for Boast {
    type Rules = Self;
    type State = State;

    const LABELS: &'static [(Label, &'static str)] = &[(Label::Lie, "the claim is higher than the die")];

    fn load(loading: &mut Loading<'_>) -> Result<Self, SpecError> {
        Self::from_params(loading.params())
    }

    fn seats(&self) -> usize {
        2
    }

    fn played_for(&self) -> PlayedFor {
        PlayedFor::Score { lowest: -3, highest: 3 }
    }

    fn start(&self) -> Option<State> {
        Some(State::default())
    }

    fn chance(&self, state: &State) -> Option<Odds> {
        (state.die == 0).then_some(Odds::Even(self.sides as usize))
    }

    fn draw(&self, state: &mut State, outcome: usize, scribe: &mut impl Scribe<Self>) {
        state.die = outcome as u32 + 1;
        scribe.tell(ROLLER, Event::Rolled { face: state.die });
    }

    fn turn(&self, state: &State) -> Turn {
        let won = match state.doubted {
            None => return Turn::Of(if state.claimed == 0 { ROLLER } else { LISTENER }),
            Some(false) => state.claimed as i32 - 4,
            Some(true) if state.claimed > state.die => -3,
            Some(true) => 3,
        };
        Turn::Over(Outcome::new(Ending::Finished, [won, -won]))
    }

    fn legal(&self, state: &State) -> Legal {
        if state.claimed == 0 { CLAIM..CLAIM + self.sides } else { BELIEVE..CLAIM }.collect()
    }

    fn apply(&self, state: &mut State, action: Action<'_>, scribe: &mut impl Scribe<Self>) {
        state.doubted = (action.index < CLAIM).then_some(action.index == DOUBT);
        scribe.announce(match action.index {
            BELIEVE => Event::Believed,
            DOUBT => Event::Doubted { face: state.die },
            claim => {
                state.claimed = face(claim);
                Event::Claimed { face: state.claimed }
            }
        });
    }

    /// The leak test holds each seat's events to this.
    fn known(&self, state: &State, seat: Seat) -> Option<String> {
        let die = (seat == ROLLER || state.doubted == Some(true)).then_some(state.die);
        Some(format!("die {die:?}, claimed {}, doubted {:?}", state.claimed, state.doubted))
    }

    /// This is optional. It gives `export` and `detect` their labels.
    fn speech(&self, state: &State, action: Action<'_>, _: Grade) -> Speech {
        match action.index {
            BELIEVE | DOUBT => Speech { claim: None, doubts: Some(action.index == DOUBT) },
            claim => {
                Speech { claim: Some(Claim::to([LISTENER]).with(Label::Lie, face(claim) > state.die)), doubts: None }
            }
        }
    }
}
