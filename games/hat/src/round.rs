//! One round, from the deal to the third penalty. This is the rulebook.

mod imagined;

use std::fmt::Write;

use super::{
    Back, Card, Event, Hat, MAX_GIFTS, MAX_IN_PLAY, Object, PENALTY_LIMIT, Pass, Tone, cards::Deck, fog::Fog,
    labels::Counter,
};
use parlour_core::{MAX_SEATS, Scribe, Seat, Seed};

const DECK_STREAM: u64 = 0;
const FOG_STREAM: u64 = 1;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Round {
    pub deck: Deck,
    /// By card, for the `drawn` cards.
    pub faces: [Object; Card::COUNT],
    pub backs: [Back; Card::COUNT],
    pub drawn: u8,
    /// Each seat's gifts, oldest first.
    pub gifts: [[Card; MAX_GIFTS]; MAX_SEATS],
    pub shop: Card,
    face_down: [Card; MAX_IN_PLAY],
    face_down_count: usize,
    pub pass: Pass,
    /// The real object that the giver named, until the receiver answers.
    pub claimed: Option<Object>,
    pub passes: u32,
    pub penalties: [u8; MAX_SEATS],
    pub fogs: [Fog; MAX_SEATS],
}

impl Round {
    /// Every round has streams of its own, so its cards do not depend on how earlier rounds were played.
    pub fn new(hat: &Hat, seed: Seed, number: u8, densities: &[f64; MAX_SEATS]) -> Self {
        let stream = |purpose| seed.derive(purpose, number.into()).stream();
        let fog = |seat: usize| {
            let is_foggy = seat < hat.players && densities[seat] > 0.0;
            Fog::new(densities[seat], if is_foggy { stream(FOG_STREAM + seat as u64) } else { Seed(0).stream() })
        };
        Self {
            deck: Deck::new(hat.decks, stream(DECK_STREAM)),
            faces: [Object(0); Card::COUNT],
            backs: [Back::default(); Card::COUNT],
            drawn: 0,
            gifts: Default::default(),
            shop: Card(0),
            face_down: Default::default(),
            face_down_count: 0,
            pass: Pass::default(),
            claimed: None,
            passes: 0,
            penalties: [0; MAX_SEATS],
            fogs: std::array::from_fn(fog),
        }
    }

    /// Each player gets their gifts face up, the rest are the shop, and the starter takes its top card.
    pub fn deal(&mut self, hat: &Hat, starter: Seat, scribe: &mut impl Scribe<Hat>) {
        for column in 0..hat.gifts {
            for seat in Seat::first(hat.players) {
                let card = self.draw();
                self.gifts[seat.index()][column] = card;
                self.name_to_all(hat, self.face(card), scribe, |object| Event::Dealt { seat, card, object });
            }
        }
        self.restock_shop(hat, scribe);
        self.take_from_shop(hat, starter, scribe);
    }

    /// The giver names an object, in its own words. Truth is judged on the real cards.
    #[inline]
    pub fn claim(&mut self, hat: &Hat, name: Object, tone: Tone, scribe: &mut impl Scribe<Hat>) {
        let Pass { giver, receiver, card } = self.pass;
        let meant = self.fogs[giver.index()].meaning(name);
        self.claimed = Some(meant);
        self.passes += 1;
        scribe.count(giver, Counter::Claims as usize, 1);
        scribe.count(giver, Counter::FalseClaims as usize, (meant != self.face(card)).into());
        self.name_to_all(hat, meant, scribe, |object| Event::Claimed { giver, receiver, card, object, tone });
    }

    /// The receiver keeps the gift, and must pass on their oldest.
    #[inline]
    pub fn accept(&mut self, hat: &Hat, scribe: &mut impl Scribe<Hat>) {
        let Pass { receiver, card, .. } = self.pass;
        self.claimed = None;
        scribe.count(receiver, Counter::Answers as usize, 1);
        scribe.announce(Event::Accepted { seat: receiver, card });
        let oldest = hat.queue_gift(&mut self.gifts[receiver.index()], card);
        self.pass = Pass { giver: receiver, receiver, card: oldest };
        if !self.is_over(hat) {
            self.drift_fog(hat, scribe);
            self.offer(hat, receiver, oldest, scribe);
        }
    }

    /// The gift is turned up. Whoever was wrong takes it as a penalty, and then the shop's top card.
    pub fn refuse(&mut self, hat: &Hat, scribe: &mut impl Scribe<Hat>) {
        let Pass { giver, receiver, card } = self.pass;
        let was_true = self.claimed.take() == Some(self.face(card));
        let loser = if was_true { receiver } else { giver };
        self.penalties[loser.index()] += 1;
        self.turn_up(card);
        scribe.count(receiver, Counter::Answers as usize, 1);
        scribe.count(receiver, Counter::Refusals as usize, 1);
        scribe.count(receiver, Counter::RightRefusals as usize, (!was_true).into());
        self.name_to_all(hat, self.face(card), scribe, |object| Event::Refused { seat: receiver, card, object, loser });
        if !self.is_over(hat) {
            self.take_from_shop(hat, loser, scribe);
        }
    }

    #[inline]
    pub fn is_lost(&self) -> bool {
        self.penalties.iter().any(|&penalties| penalties >= PENALTY_LIMIT)
    }

    #[inline]
    pub fn is_over(&self, hat: &Hat) -> bool {
        self.claimed.is_none() && (self.passes >= hat.max_passes || self.is_lost())
    }

    #[inline]
    pub fn face(&self, card: Card) -> Object {
        self.faces[card.index()]
    }

    /// The face-down gifts in play.
    #[inline]
    pub fn face_down(&self) -> &[Card] {
        &self.face_down[..self.face_down_count]
    }

    fn draw(&mut self) -> Card {
        let card = Card(self.drawn);
        (self.faces[card.index()], self.backs[card.index()]) = self.deck.draw();
        self.drawn += 1;
        card
    }

    fn restock_shop(&mut self, hat: &Hat, scribe: &mut impl Scribe<Hat>) {
        let card = self.draw();
        self.shop = card;
        self.name_to_all(hat, self.face(card), scribe, |object| Event::Shop { card, object });
    }

    fn take_from_shop(&mut self, hat: &Hat, seat: Seat, scribe: &mut impl Scribe<Hat>) {
        let card = self.shop;
        scribe.announce(Event::Took { seat, card });
        self.restock_shop(hat, scribe);
        self.offer(hat, seat, card, scribe);
    }

    /// The giver turns the card face down if it is not yet, and its arrow picks the receiver.
    #[inline]
    fn offer(&mut self, hat: &Hat, giver: Seat, card: Card, scribe: &mut impl Scribe<Hat>) {
        let Back { colour, arrow } = self.backs[card.index()];
        if !self.face_down().iter().fold(false, |found, &down| found | (down == card)) {
            self.face_down[self.face_down_count] = card;
            self.face_down_count += 1;
            self.name_to_all(hat, self.face(card), scribe, |object| Event::Turned { card, object, colour, arrow });
        }
        let receiver = arrow.neighbour(giver, hat.players);
        self.pass = Pass { giver, receiver, card };
        scribe.announce(Event::Passing { giver, receiver, card });
    }

    fn turn_up(&mut self, card: Card) {
        if let Some(at) = self.face_down().iter().position(|&down| down == card) {
            self.face_down_count -= 1;
            self.face_down.swap(at, self.face_down_count);
        }
    }

    #[inline]
    fn drift_fog(&mut self, hat: &Hat, scribe: &mut impl Scribe<Hat>) {
        let face_down = &self.face_down[..self.face_down_count];
        for (seat, fog) in Seat::first(hat.players).zip(&mut self.fogs) {
            if let Some((first, second)) = fog.drift(face_down, &self.faces, hat.awareness) {
                scribe.tell(seat, Event::Hazy { first, second });
            }
        }
    }

    /// The only way that an object reaches a seat: under that seat's name for it.
    #[inline]
    fn name_to_all(&self, hat: &Hat, real: Object, scribe: &mut impl Scribe<Hat>, event: impl Fn(Object) -> Event) {
        for (seat, fog) in Seat::first(hat.players).zip(&self.fogs) {
            scribe.tell(seat, event(fog.name(real)));
        }
        scribe.publish(event(real));
    }

    pub fn show(&self, hat: &Hat) -> String {
        let describe = |card: Card| {
            let side = if self.face_down().contains(&card) { "down" } else { "up" };
            format!("{card} ({}, {side})", self.face(card))
        };
        let mut text = String::new();
        for seat in Seat::first(hat.players) {
            let gifts: Vec<_> = self.gifts[seat.index()][..hat.gifts].iter().map(|&card| describe(card)).collect();
            let _ = write!(text, "{seat}: {}; penalties {}", gifts.join(", "), self.penalties[seat.index()]);
            for &card in self.face_down() {
                let (real, name) = (self.face(card), self.fogs[seat.index()].name(self.face(card)));
                if name != real {
                    let _ = write!(text, "; calls {real} \"{name}\"");
                }
            }
            text.push('\n');
        }
        let Pass { giver, receiver, card } = self.pass;
        let _ = match self.claimed {
            _ if self.is_over(hat) => write!(text, "the round is over"),
            None => write!(text, "{giver} has {} for {receiver}", describe(card)),
            Some(meant) => {
                let truth = meant == self.face(card);
                write!(text, "{giver} gives {} to {receiver} as {meant}, which is {truth}", describe(card))
            }
        };
        text
    }
}

impl Hat {
    /// Puts `card` at the back of a player's gifts, and returns the oldest.
    #[inline]
    pub(super) fn queue_gift(&self, gifts: &mut [Card; MAX_GIFTS], card: Card) -> Card {
        let [oldest, newer] = *gifts;
        *gifts = if self.gifts == 1 { [card, newer] } else { [newer, card] };
        oldest
    }
}
