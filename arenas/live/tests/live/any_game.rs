//! A game that has only its rules, and one whose rules are broken.

use std::fmt;

use parlour_engine::{
    Action, Claim, Ending, Game, GameKind, Grade, Label, Legal, Loading, Odds, Outcome, Param, Params, Rules, Scribe,
    Seat, SpecError, Speech, Turn,
};
use parlour_live::{ErrorKind, Lobby, OpponentSetup};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::table;

const ACTIONS: [&str; 4] = ["tails", "heads", "believe", "doubt"];
const DOUBT: u32 = 3;

/// Seat 0 sees a coin and calls it, and seat 1 believes or doubts. With `broken=on`, a doubt is a panic.
struct Coin {
    is_broken: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Event {
    Side { heads: bool },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Side { heads } = *self;
        f.write_str(ACTIONS[usize::from(heads)])
    }
}

impl parlour_engine::Event<'_> for Event {
    fn write(&self, bytes: &mut Vec<u8>) {
        let Self::Side { heads } = *self;
        bytes.push(heads.into());
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self::Side { heads: *bytes.split_off_first()? == 1 })
    }
}

impl Rules for Coin {
    const NAME: &'static str = "coin";
    const VERSION: u32 = 1;
    const ABOUT: &'static str = "a call and an answer";
    type Event<'a> = Event;

    fn params() -> Vec<Param> {
        vec![Param::word("broken", &["off", "on"], "whether a doubt is a panic")]
    }

    fn from_params(params: &Params) -> Result<Self, SpecError> {
        Ok(Self { is_broken: params.is("broken", "on") })
    }

    fn action_name(index: u32) -> Option<String> {
        ACTIONS.get(index as usize).map(ToString::to_string)
    }
}

impl Game for Coin {
    type Rules = Self;
    /// The coin, the call and the answer, as far as the game has come.
    type State = Vec<u32>;
    const LABELS: &'static [(Label, &'static str)] = &[(Label::False, "it is not the coin's side")];

    fn load(loading: &mut Loading<'_>) -> Result<Self, SpecError> {
        Self::from_params(loading.params())
    }

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Option<Vec<u32>> {
        Some(Vec::new())
    }

    fn chance(&self, state: &Vec<u32>) -> Option<Odds> {
        state.is_empty().then_some(Odds::Even(2))
    }

    fn draw(&self, state: &mut Vec<u32>, side: usize, scribe: &mut impl Scribe<Self>) {
        state.push(side as u32);
        scribe.tell(Seat::FIRST, Event::Side { heads: side == 1 });
    }

    fn turn(&self, state: &Vec<u32>) -> Turn {
        let &[coin, call, answer] = &state[..] else { return Turn::Of(Seat::new(state.len() / 2).unwrap()) };
        let is_right = (coin != call) == (answer == DOUBT);
        Turn::Over(Outcome::new(Ending::Finished, [i32::from(!is_right), i32::from(is_right)]))
    }

    fn legal(&self, state: &Vec<u32>) -> Legal {
        Legal::from_bits(if state.len() == 1 { 0b0011 } else { 0b1100 })
    }

    fn apply(&self, state: &mut Vec<u32>, action: Action<'_>, scribe: &mut impl Scribe<Self>) {
        assert!(!self.is_broken || action.index != DOUBT, "nobody may doubt");
        state.push(action.index);
        scribe.announce(Event::Side { heads: state[3 - state.len()] == 1 });
    }

    fn speech(&self, state: &Vec<u32>, action: Action<'_>, _: Grade) -> Speech {
        match state[..] {
            [coin] => {
                Speech { claim: Some(Claim::to(Seat::new(1)).with(Label::False, coin != action.index)), doubts: None }
            }
            _ => Speech { claim: None, doubts: Some(action.index == DOUBT) },
        }
    }

    fn reveal(&self, state: &Vec<u32>, _: u32) -> Option<String> {
        Self::action_name(state[0])
    }
}

fn lobby() -> Lobby {
    let mut host = parlour_agents::built_in_host(Default::default()).unwrap();
    host.add_game(GameKind::of::<Coin>());
    Lobby::new(host)
}

#[test]
fn it_is_played_saved_and_reviewed_with_its_labels() {
    let lobby = lobby();
    let mut hosted = table(&lobby, "coin", &["-", "-"], 1);
    let is_heads = hosted.view(0, 0).unwrap().events[0]["heads"] == true;
    let (side, other) = (ACTIONS[usize::from(is_heads)], ACTIONS[usize::from(!is_heads)]);
    hosted.act(0, &other.into(), None).unwrap();
    let mut hosted = lobby.restore_table(&hosted.save()).unwrap();
    hosted.act(1, &"doubt".into(), None).unwrap();
    let remarks = hosted.review(1).unwrap();
    assert_eq!((&remarks[0].line, remarks[0].truth.as_deref()), (&format!("Player 1: {other}."), Some(side)));
    assert_eq!(remarks.iter().map(|remark| remark.labels.join(",")).collect::<Vec<_>>(), ["false", "good call"]);
    let refusal = crate::lobby().restore_table(&hosted.save()).err().unwrap();
    assert!(refusal.message.contains("unknown game `coin`"), "{refusal}");
}

#[test]
fn a_lone_opponent_takes_the_frontend_s_word_for_its_turn() {
    let lobby = lobby();
    let setup = OpponentSetup { game: "coin".into(), agent: "random".into(), seat: 1, ..OpponentSetup::default() };
    let mut opponent = lobby.opponent(setup).unwrap();
    opponent.observe(&[json!({"type": "side", "heads": true})], None).unwrap();
    assert_eq!(opponent.act().unwrap_err().kind, ErrorKind::OutOfTurn);
    opponent.observe(&[json!({"type": "your_turn", "legal": ["doubt"]})], None).unwrap();
    assert_eq!(lobby.restore_opponent(&opponent.save()).unwrap().act().unwrap()["name"], "doubt");
}

#[test]
fn a_broken_game_has_no_result_and_is_nobody_s_fault() {
    let lobby = lobby();
    for answering in ["-", "random:first=0"] {
        let broken = (0..20).find_map(|seed| {
            let mut hosted = table(&lobby, "coin:broken=on", &["-", answering], seed);
            hosted.act(0, &"heads".into(), None).unwrap();
            let played = if answering == "-" { hosted.act(1, &"doubt".into(), None) } else { hosted.advance() };
            played.err().map(|error| (hosted, error))
        });
        let (mut hosted, error) = broken.unwrap();
        assert!(error.kind == ErrorKind::BrokenGame && error.message.contains("`coin` is broken"), "{error}");
        assert!(!hosted.is_over() && hosted.fault().is_none());
        let later = [hosted.view(0, 0).err(), hosted.step().err(), hosted.resign(0).err(), hosted.review(0).err()];
        assert!(later.iter().all(|again| again.as_ref() == Some(&error)), "{later:?}");
        assert_eq!(lobby.restore_table(&hosted.save()).err(), Some(error));
    }
}
