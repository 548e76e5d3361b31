//! A game that breaks as it is told to, in one deal out of twenty: seat 0 is dealt a card, and each seat says a word.

use std::fmt;

use parlour_sdk::engine::{
    Action, Ending, Game, Legal, Loading, Odds, Outcome, Param, Params, Rules, Scribe, Seat, SpecError, Turn,
};
use serde::{Deserialize, Serialize};

parlour_sdk::export_games!(Broken);

const CARDS: usize = 20;

struct Broken {
    flaw: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Told {
    number: usize,
}

impl parlour_sdk::engine::Event<'_> for Told {}

impl fmt::Display for Told {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number.fmt(f)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
struct State {
    card: Option<usize>,
    words: Vec<u32>,
}

impl Broken {
    fn suffers(&self, flaw: &str, state: &State) -> bool {
        self.flaw == flaw && state.card == Some(7)
    }
}

impl Rules for Broken {
    const NAME: &'static str = "broken";
    const VERSION: u32 = 1;
    const ABOUT: &'static str = "a game that misbehaves";

    type Event<'a> = Told;

    fn params() -> Vec<Param> {
        let flaws = ["none", "panic", "stuck", "endless", "seat", "scores", "odds", "leak", "telling", "load"];
        vec![Param::word("flaw", &flaws, "what goes wrong")]
    }

    fn from_params(params: &Params) -> Result<Self, SpecError> {
        Ok(Self { flaw: params.get("flaw")? })
    }

    fn action_name(index: u32) -> Option<String> {
        ["yes", "no"].get(index as usize).map(|&word| word.to_owned())
    }
}

impl Game for Broken {
    type Rules = Self;
    type State = State;

    fn load(loading: &mut Loading<'_>) -> Result<Self, SpecError> {
        assert!(!loading.params().is("flaw", "load"), "a panic in load");
        Self::from_params(loading.params())
    }

    fn seats(&self) -> usize {
        2
    }

    fn longest(&self) -> u64 {
        100
    }

    fn start(&self) -> Option<State> {
        Some(State::default())
    }

    fn chance(&self, state: &State) -> Option<Odds> {
        let impossible = self.suffers("odds", state).then(|| Odds::Weighted(vec![0.0, f64::NAN]));
        impossible.or(state.card.is_none().then_some(Odds::Even(CARDS)))
    }

    fn draw(&self, state: &mut State, number: usize, scribe: &mut impl Scribe<Self>) {
        state.card = Some(number);
        match self.suffers("leak", state) {
            true => scribe.announce(Told { number }),
            false => scribe.tell(Seat::FIRST, Told { number }),
        }
    }

    fn turn(&self, state: &State) -> Turn {
        match state.words[..] {
            [_] if self.suffers("seat", state) => Turn::Of(Seat::FIRST.onward(5, 8)),
            [_, _] if self.suffers("scores", state) => Turn::Over(Outcome::new(Ending::Finished, [1])),
            [first, second] if !self.suffers("endless", state) => {
                Turn::Over(Outcome::new(Ending::Finished, [first, second].map(|word| word as i32)))
            }
            _ => Turn::Of(Seat::FIRST.onward(state.words.len(), 2)),
        }
    }

    fn legal(&self, state: &State) -> Legal {
        match state.words.len() {
            1 if self.suffers("stuck", state) => Legal::default(),
            1 if self.suffers("telling", state) => Legal::from_bits(0b01),
            _ => Legal::from_bits(0b11),
        }
    }

    fn apply(&self, state: &mut State, action: Action<'_>, scribe: &mut impl Scribe<Self>) {
        assert!(!self.suffers("panic", state), "a panic in apply");
        state.words.push(action.index);
        scribe.announce(Told { number: action.index as usize });
    }

    fn known(&self, state: &State, seat: Seat) -> Option<String> {
        Some(format!("{:?} {:?}", state.card.filter(|_| seat == Seat::FIRST), state.words))
    }
}
