//! Leduc poker in words.

mod referee;

use serde_json::{Value, json};

use self::referee::LeducReferee;
use super::{Bet, Card, Event, Leduc};
use parlour_core::{
    Action, Legal, Seat, Seed,
    live::{self, Chosen, Hindsight, Interpreter, Narrated, Referee, Remark, typing},
};

const BETS: [&str; 3] = ["fold", "call", "raise"];

pub(crate) struct Words;

fn sentence(event: Event, players: &[String]) -> String {
    let who = |seat| live::name_of(players, seat);
    match event {
        Event::Dealt { seat, card } => format!("{} is dealt {card}.", who(seat)),
        Event::Bet { seat, bet } => format!("{} {}s.", who(seat), bet.name()),
        Event::Board { card } => format!("The board shows {card}."),
        Event::Showed { seat, card } => format!("{} shows {card}.", who(seat)),
    }
}

impl Interpreter for Words {
    fn narrate(&self, records: &[u8], skip: usize, players: &[String]) -> (Vec<Narrated>, usize) {
        let narrated = |event| Narrated { event: live::to_json(&event), line: sentence(event, players) };
        let events = live::events::<Leduc>(records);
        (events.iter().copied().skip(skip).map(narrated).collect(), events.len())
    }

    fn describe(&self, action: Action<'_>) -> Value {
        Bet::from_index(action.index).map_or(Value::Null, |bet| json!({"type": bet}))
    }

    fn read(&self, json: &Value) -> Result<Chosen, String> {
        let at = BETS.iter().position(|bet| *json == json!({"type": bet}));
        at.map(|at| Action::new(at as u32).into()).ok_or_else(|| "the `type` must be fold, call or raise".to_owned())
    }

    fn understand(&self, typed: &str, _: &[u8], _: &Legal) -> Result<Chosen, String> {
        let typed = if typing::plain(typed) == "check" { "call" } else { typed };
        Ok(Action::new(typing::choose(typed, "a bet", BETS)? as u32).into())
    }

    fn prompt(&self, _: &[u8], legal: &Legal) -> String {
        let bets: Vec<_> = legal.iter().filter_map(Bet::from_index).map(Bet::name).collect();
        format!("Your bet: {}?", bets.join(" or "))
    }

    fn referee(&self, seat: Seat, _: Option<f64>, _: Seed) -> Box<dyn Referee> {
        Box::new(LeducReferee::new(seat))
    }

    /// A belief about the other card tells of the believer's own, so beliefs are shown only after a showdown.
    fn review(&self, game: &Hindsight<'_>) -> Vec<Remark> {
        let events = live::events::<Leduc>(game.records);
        let was_shown = matches!(events.last(), Some(Event::Showed { .. }));
        let bets = events.iter().filter_map(|&event| match event {
            Event::Bet { seat, .. } => Some((seat, event)),
            _ => None,
        });
        let remark = |((seat, event), &(note, _)): (_, &(Option<_>, _))| Remark {
            seat,
            line: sentence(event, game.players),
            beliefs: live::beliefs(note.filter(|_| was_shown), |at| Some(Card::new(at)?.to_string())),
            ..Remark::default()
        };
        bets.zip(game.thoughts).map(remark).collect()
    }
}
