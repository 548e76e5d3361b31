//! Checks a frontend's events by playing them on a real hand, whose unseen cards are filled in as they are shown.

use serde_json::Value;

use crate::{Bet, Card, Event, Leduc, State};
use parlour_core::{
    Action, Event as _, Game, Legal, Seat, Silent, Turn,
    live::{self, Referee, require},
};

#[derive(Clone)]
pub(super) struct LeducReferee {
    seat: Seat,
    hands: [Option<Card>; 2],
    board: Option<Card>,
    bets: Vec<Bet>,
    shown: u8,
}

impl LeducReferee {
    pub fn new(seat: Seat) -> Self {
        Self { seat, hands: [None; 2], board: None, bets: Vec::new(), shown: 0 }
    }

    fn state(&self) -> State {
        let mut state = State::new(self.hands.map(Option::unwrap_or_default), self.board.unwrap_or_default());
        self.bets.iter().for_each(|&bet| Leduc.apply(&mut state, Action::new(bet as u32), &mut Silent));
        state
    }

    /// The event that must show `card`, if one is due.
    fn showing(&self, card: Card) -> Option<Event> {
        let state = self.state();
        if self.hands[self.seat.index()].is_none() {
            Some(Event::Dealt { seat: self.seat, card })
        } else if state.round == 1 && self.board.is_none() {
            Some(Event::Board { card })
        } else {
            let is_showdown = state.result.is_some() && self.bets.last() != Some(&Bet::Fold);
            (is_showdown && self.shown < 2)
                .then_some(Event::Showed { seat: Seat::FIRST.onward(self.shown.into(), 2), card })
        }
    }

    fn awaited(&self) -> String {
        let event = match (self.showing(Card(0)), Leduc.turn(&self.state())) {
            (Some(Event::Dealt { seat, .. }), _) => format!("`dealt` to {seat}"),
            (Some(Event::Showed { seat, .. }), _) => format!("`showed` by {seat}"),
            (Some(_), _) => "`board`".to_owned(),
            (None, Turn::Of(seat)) => format!("`bet` by {seat}"),
            (None, Turn::Over(_)) => return "the game is over".to_owned(),
        };
        format!("the next event must be {event}")
    }

    fn show(&mut self, event: Event, holder: Option<Seat>, card: Card) -> Result<(), String> {
        require(self.showing(card) == Some(event), || self.awaited())?;
        let is_seen = self.hands.contains(&Some(card)) || self.board == Some(card);
        let place = holder.map_or(&mut self.board, |seat| &mut self.hands[seat.index()]);
        match place.replace(card) {
            Some(held) => require(held == card, || format!("that seat was dealt {held}")),
            None => require(!is_seen, || format!("{card} is already in play")),
        }
    }
}

impl Referee for LeducReferee {
    fn admit(&mut self, event: &Value, records: &mut Vec<u8>) -> Result<(), String> {
        let event = live::from_json(event)?;
        match event {
            Event::Bet { seat, bet } => {
                require(self.turn() == Ok(Turn::Of(seat)), || self.awaited())?;
                require(self.legal().contains(bet as u32), || format!("{seat} cannot {} now", bet.name()))?;
                self.bets.push(bet);
            }
            Event::Dealt { seat, card } => self.show(event, Some(seat), card)?,
            Event::Board { card } => self.show(event, None, card)?,
            Event::Showed { seat, card } => {
                self.show(event, Some(seat), card)?;
                self.shown += 1;
            }
        }
        event.write(records);
        Ok(())
    }

    fn turn(&self) -> Result<Turn, String> {
        require(self.showing(Card(0)).is_none(), || self.awaited())?;
        Ok(Leduc.turn(&self.state()))
    }

    fn legal(&self) -> Legal {
        Leduc.legal(&self.state())
    }

    fn fork(&self) -> Box<dyn Referee> {
        Box::new(self.clone())
    }
}
