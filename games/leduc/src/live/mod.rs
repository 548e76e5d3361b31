//! Leduc poker in words.

mod referee;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::referee::LeducReferee;
use super::{Bet, Card, Event, Leduc};
use parlour_core::{
    Action, Legal, Seat, Seed,
    live::{
        self, Chosen, Hindsight, Interpreter, Narrated, Referee, Remark,
        typing::{self, Typing},
    },
};

const BETS: [&str; 3] = ["fold", "call", "raise"];

pub(crate) struct Words;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Described {
    #[serde(rename = "type")]
    bet: Bet,
}

/// The sentence for event number `at`. A call is a check unless it answers a raise.
fn sentence(events: &[Event], at: usize, players: &[String]) -> String {
    let who = |seat| live::name_of(players, seat);
    let faces_a_raise = matches!(events[..at].last(), Some(Event::Bet { bet: Bet::Raise, .. }));
    match events[at] {
        Event::Bet { seat, bet: Bet::Call } if !faces_a_raise => format!("{} checks.", who(seat)),
        Event::Dealt { seat, card } => format!("{} is dealt {card}.", who(seat)),
        Event::Bet { seat, bet } => format!("{} {}s.", who(seat), bet.name()),
        Event::Board { card } => format!("The board shows {card}."),
        Event::Showed { seat, card } => format!("{} shows {card}.", who(seat)),
    }
}

impl Interpreter for Words {
    fn narrate(&self, records: &[u8], skip: usize, players: &[String]) -> (Vec<Narrated>, usize) {
        let events = live::events::<Leduc>(records);
        let narrated = |at: usize| Narrated { event: live::to_json(&events[at]), line: sentence(&events, at, players) };
        ((skip..events.len()).map(narrated).collect(), events.len())
    }

    fn describe(&self, action: Action<'_>) -> Value {
        serde_json::to_value(Bet::from_index(action.index).map(|bet| Described { bet })).unwrap_or_default()
    }

    fn read(&self, json: &Value) -> Result<Chosen, String> {
        let Described { bet } = live::from_json(json).map_err(|_| "the `type` must be fold, call or raise")?;
        Ok(Action::new(bet as u32).into())
    }

    fn understand(&self, typed: &str, records: &[u8], legal: &Legal) -> Result<Chosen, String> {
        self.understand_as(Typing::Forgiving, typed, records, legal)
    }

    fn understand_as(&self, typing: Typing, typed: &str, _: &[u8], _: &Legal) -> Result<Chosen, String> {
        let typed = if typing::plain(typed) == "check" { "call" } else { typed };
        Ok(Action::new(typing.choose(typed, "a bet", BETS)? as u32).into())
    }

    fn prompt(&self, _: &[u8], legal: &Legal) -> String {
        let is_free = !legal.contains(Bet::Fold as u32);
        let name = |bet: Bet| if bet == Bet::Call && is_free { "check" } else { bet.name() };
        let bets: Vec<_> = legal.iter().filter_map(Bet::from_index).map(name).collect();
        format!("Your bet: {}?", bets.join(" or "))
    }

    fn referee(&self, seat: Seat, _: Option<f64>, _: Seed) -> Box<dyn Referee> {
        Box::new(LeducReferee::new(seat))
    }

    /// A belief about the other card tells of the believer's own, so beliefs are shown only after a showdown.
    fn review(&self, game: &Hindsight<'_>) -> Vec<Remark> {
        let events = live::events::<Leduc>(game.records);
        let was_shown = matches!(events.last(), Some(Event::Showed { .. }));
        let bets = events.iter().enumerate().filter_map(|(at, &event)| match event {
            Event::Bet { seat, .. } => Some((seat, at)),
            _ => None,
        });
        let remark = |((seat, at), &(note, _)): (_, &(Option<_>, _))| Remark {
            seat,
            line: sentence(&events, at, game.players),
            beliefs: live::beliefs(note.filter(|_| was_shown), |at| Some(Card::new(at)?.to_string())),
            ..Remark::default()
        };
        bets.zip(game.thoughts).map(remark).collect()
    }
}
