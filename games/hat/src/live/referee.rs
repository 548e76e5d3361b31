//! Checks a frontend's events against the rules, and fogs them exactly as a table would.

use serde_json::Value;

use super::Words;
use crate::{Back, Card, Event, Move, Object, PENALTY_LIMIT, Pass, View, fog::Fog};
use parlour_core::{
    Ending, Event as _, Legal, Outcome, Seat, Seed, Turn,
    live::{self, Referee, require},
};

/// As in a table's round, so that a seed gives the same fog both ways.
const FOG_STREAM: u64 = 1;

/// What must happen next.
#[derive(Clone, Copy, PartialEq)]
enum Due {
    Round,
    Deal,
    FirstShop,
    Take(Seat),
    Restock(Seat, Card),
    TurnDown(Seat, Card),
    Pass(Seat, Card),
    Claim,
    Answer,
    RoundEnd,
    Nothing,
}

#[derive(Clone)]
pub(super) struct HatReferee {
    words: Words,
    seat: Seat,
    seed: Seed,
    pub fog: Fog,
    due: Due,
    /// In real names.
    pub view: View,
    pub faces: Vec<Object>,
    face_down: Vec<Card>,
    starter: Seat,
    rounds_played: u8,
    truncated: bool,
}

impl HatReferee {
    pub fn new(words: Words, seat: Seat, handicap: Option<f64>, seed: Seed) -> Self {
        Self {
            fog: Fog::new(handicap.unwrap_or(words.hat.fog), seed.stream()),
            words,
            seat,
            seed,
            due: Due::Round,
            view: View::default(),
            faces: Vec::new(),
            face_down: Vec::new(),
            starter: Seat::FIRST,
            rounds_played: 0,
            truncated: false,
        }
    }

    /// Takes an event in real names, and appends it in the seat's.
    pub fn follow(&mut self, event: Event, records: &mut Vec<u8>) -> Result<(), String> {
        self.check(event)?;
        let Pass { receiver, .. } = self.view.pass;
        let oldest = self.view.gifts(&self.words.hat, receiver)[0];
        self.view.observe(&self.words.hat, event);
        self.due = self.advance(event, oldest);
        self.fogged(event).write(records);
        if matches!(event, Event::Accepted { .. })
            && self.due != Due::RoundEnd
            && let Some((first, second)) = self.fog.drift(&self.face_down, &self.faces, self.words.hat.awareness)
        {
            Event::Hazy { first, second }.write(records);
        }
        Ok(())
    }

    fn check(&self, event: Event) -> Result<(), String> {
        let (hat, pass) = (&self.words.hat, self.view.pass);
        let is_due = match (self.due, event) {
            (_, Event::Hazy { .. }) => return Err("`hazy` is Parlour's to add: give the agent a `fog`".to_owned()),
            (Due::Round, Event::RoundBegan { round, starter }) => {
                require(starter.index() < hat.players, || format!("there is no {starter}"))?;
                round == self.rounds_played
            }
            (Due::Deal, Event::Dealt { seat, card, object }) => {
                self.is_new(card, object)? && seat.index() == self.faces.len() % hat.players
            }
            (Due::FirstShop | Due::Restock(..), Event::Shop { card, object }) => self.is_new(card, object)?,
            (Due::Take(taker), Event::Took { seat, card }) => (seat, card) == (taker, self.view.shop),
            (Due::TurnDown(_, due), Event::Turned { card, object, colour, arrow }) if card == due => {
                self.check_face(card, object)?;
                self.check_back(Back { colour, arrow })?;
                true
            }
            (Due::Pass(giver, card), _) => event == Event::Passing { giver, receiver: self.target(giver, card), card },
            (Due::Claim, Event::Claimed { giver, receiver, card, tone, .. }) => {
                require(hat.tones().contains(&tone), || "with tones=off every claim is `neutral`".to_owned())?;
                pass == Pass { giver, receiver, card }
            }
            (Due::Answer, Event::Accepted { seat, card }) => (seat, card) == (pass.receiver, pass.card),
            (Due::Answer, Event::Refused { seat, card, object, loser })
                if (seat, card) == (pass.receiver, pass.card) =>
            {
                self.check_face(card, object)?;
                let was_true = self.view.claim.is_some_and(|claim| claim.object == object);
                let due = if was_true { pass.receiver } else { pass.giver };
                require(loser == due, || format!("the claim was {was_true}, so the loser is {due}"))?;
                true
            }
            (Due::RoundEnd, Event::RoundEnded { truncated }) => truncated != self.is_lost(),
            _ => false,
        };
        require(is_due, || self.awaited())
    }

    fn is_new(&self, card: Card, object: Object) -> Result<bool, String> {
        match self.faces.iter().position(|&face| face == object) {
            Some(other) => Err(format!("`{}` is on card {other}, and is in the deck once", self.words.name(object))),
            None => Ok(card.index() == self.faces.len()),
        }
    }

    fn check_face(&self, card: Card, object: Object) -> Result<(), String> {
        let face = self.faces[card.index()];
        require(face == object, || format!("{card} is `{}`, not `{}`", self.words.name(face), self.words.name(object)))
    }

    fn check_back(&self, back: Back) -> Result<(), String> {
        let printed = Back::PRINTED[..2 * self.words.hat.decks].iter().find(|(kind, _)| *kind == back);
        let turned = Card::first(self.faces.len()).filter(|&card| self.view.back(card) == Some(back)).count();
        let is_left = printed.is_some_and(|&(_, count)| turned < count.into());
        require(is_left, || format!("no card left in this deck has a {back}"))
    }

    fn advance(&mut self, event: Event, oldest: Card) -> Due {
        let hat = &self.words.hat;
        let is_over = self.is_lost() || self.view.passes >= hat.max_passes;
        match event {
            Event::RoundBegan { round, starter } => {
                let stream = self.seed.derive(FOG_STREAM + self.seat.index() as u64, round.into()).stream();
                (self.fog, self.starter) = (Fog::new(self.fog.density, stream), starter);
                (self.faces, self.face_down) = Default::default();
                Due::Deal
            }
            Event::Dealt { object, .. } => {
                self.faces.push(object);
                if self.faces.len() < hat.players * hat.gifts { Due::Deal } else { Due::FirstShop }
            }
            Event::Shop { object, .. } => {
                self.faces.push(object);
                if let Due::Restock(seat, card) = self.due {
                    Due::TurnDown(seat, card)
                } else {
                    Due::Take(self.starter)
                }
            }
            Event::Took { seat, card } => Due::Restock(seat, card),
            Event::Turned { card, .. } => {
                self.face_down.push(card);
                if let Due::TurnDown(seat, _) = self.due { Due::Pass(seat, card) } else { self.due }
            }
            Event::Passing { .. } => Due::Claim,
            Event::Claimed { .. } => Due::Answer,
            Event::Accepted { .. } | Event::Refused { .. } if is_over => Due::RoundEnd,
            Event::Accepted { seat, .. } if self.face_down.contains(&oldest) => Due::Pass(seat, oldest),
            Event::Accepted { seat, .. } => Due::TurnDown(seat, oldest),
            Event::Refused { card, loser, .. } => {
                if let Some(at) = self.face_down.iter().position(|&down| down == card) {
                    self.face_down.swap_remove(at);
                }
                Due::Take(loser)
            }
            Event::RoundEnded { truncated } => {
                self.truncated |= truncated;
                self.rounds_played += 1;
                if self.rounds_played < hat.rounds { Due::Round } else { Due::Nothing }
            }
            Event::Hazy { .. } => self.due,
        }
    }

    fn fogged(&self, mut event: Event) -> Event {
        if let Event::Dealt { object, .. }
        | Event::Shop { object, .. }
        | Event::Turned { object, .. }
        | Event::Claimed { object, .. }
        | Event::Refused { object, .. } = &mut event
        {
            *object = self.fog.name(*object);
        }
        event
    }

    fn is_lost(&self) -> bool {
        self.view.penalties.iter().any(|&penalties| penalties >= PENALTY_LIMIT)
    }

    fn target(&self, giver: Seat, card: Card) -> Seat {
        self.view.back(card).unwrap_or_default().arrow.neighbour(giver, self.words.hat.players)
    }

    fn awaited(&self) -> String {
        let (Pass { giver, receiver, card }, next) = (self.view.pass, self.faces.len());
        let event = match self.due {
            Due::Round => format!("`round_began` for round {}", self.rounds_played),
            Due::Deal => format!("`dealt`: card {next} to seat {}", next % self.words.hat.players),
            Due::FirstShop | Due::Restock(..) => format!("`shop`, showing card {next}"),
            Due::Take(seat) => format!("`took`: {seat} takes {}", self.view.shop),
            Due::TurnDown(_, card) => format!("`turned` for {card}"),
            Due::Pass(giver, card) => format!("`passing`: {card} from {giver} to {}", self.target(giver, card)),
            Due::Claim => format!("`claimed`: {card} from {giver} to {receiver}"),
            Due::Answer => format!("`accepted` or `refused`: {receiver} answers for {card}"),
            Due::RoundEnd => format!("`round_ended`, with `truncated` {}", !self.is_lost()),
            Due::Nothing => return "the game is over".to_owned(),
        };
        format!("the next event must be {event}")
    }
}

impl Referee for HatReferee {
    fn admit(&mut self, event: &Value, records: &mut Vec<u8>) -> Result<(), String> {
        let mut event = event.clone();
        if let Some(object) = event.get_mut("object") {
            *object = self.words.object(object)?.index().into();
        }
        self.follow(live::from_json(&event)?, records)
    }

    fn turn(&self) -> Result<Turn, String> {
        let ending = if self.truncated { Ending::Truncated } else { Ending::Finished };
        let scores = self.view.total_penalties[..self.words.hat.players].iter().map(|&count| -i32::from(count));
        match self.due {
            Due::Claim => Ok(Turn::Of(self.view.pass.giver)),
            Due::Answer => Ok(Turn::Of(self.view.pass.receiver)),
            Due::Nothing => Ok(Turn::Over(Outcome::new(ending, scores))),
            _ => Err(self.awaited()),
        }
    }

    fn legal(&self) -> Legal {
        let is_named = |&index: &u32| match Move::from_index(index) {
            Some(Move::Claim { object, .. }) => object.index() < self.words.names.len(),
            _ => true,
        };
        self.words.hat.legal_moves(self.due == Due::Answer).iter().filter(is_named).collect()
    }

    fn as_heard(&self, action: u32) -> u32 {
        match Move::from_index(action) {
            Some(Move::Claim { object, tone }) => Move::Claim { object: self.fog.meaning(object), tone }.index(),
            _ => action,
        }
    }

    fn fork(&self) -> Box<dyn Referee> {
        Box::new(self.clone())
    }
}
