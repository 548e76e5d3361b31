//! The table as one seat sees it now. It remembers no face-down card: that is the agent's work.

use super::{Back, Card, CardSet, Event, Hat, MAX_GIFTS, Object, Tone};
use parlour_core::{MAX_SEATS, Seat};

/// A gift on its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pass {
    /// Who has it in hand.
    pub giver: Seat,
    /// Who its arrow points at.
    pub receiver: Seat,
    /// Which card it is.
    pub card: Card,
}

/// What the giver said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    /// What the gift was called.
    pub object: Object,
    /// How that sounded.
    pub tone: Tone,
}

/// What lies on the table, built from one seat's events.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// The round, from 0.
    pub round: u8,
    /// Claims made in this round.
    pub passes: u32,
    /// The latest pass.
    pub pass: Pass,
    /// Its claim, until that is answered.
    pub claim: Option<Claim>,
    /// The shop's top card.
    pub shop: Card,
    /// The face-down gifts in play.
    pub face_down: CardSet,
    /// Each seat's penalties in this round.
    pub penalties: [u8; MAX_SEATS],
    /// Each seat's penalties in the whole game.
    pub total_penalties: [u8; MAX_SEATS],
    gifts: [[Card; MAX_GIFTS]; MAX_SEATS],
    faces: [Option<Object>; Card::COUNT],
    backs: [Option<Back>; Card::COUNT],
}

impl Default for View {
    fn default() -> Self {
        Self {
            round: 0,
            passes: 0,
            pass: Pass::default(),
            claim: None,
            shop: Card(0),
            face_down: CardSet::default(),
            penalties: [0; MAX_SEATS],
            total_penalties: [0; MAX_SEATS],
            gifts: Default::default(),
            faces: [None; Card::COUNT],
            backs: [None; Card::COUNT],
        }
    }
}

impl View {
    /// Brings the view up to date.
    #[inline]
    pub fn observe(&mut self, hat: &Hat, event: Event) {
        match event {
            Event::RoundBegan { round, .. } => {
                *self = Self { round, total_penalties: self.total_penalties, ..Self::default() };
            }
            Event::Dealt { seat, card, object } => {
                hat.queue_gift(&mut self.gifts[seat.index()], card);
                self.faces[card.index()] = Some(object);
            }
            Event::Shop { card, object } => (self.shop, self.faces[card.index()]) = (card, Some(object)),
            Event::Turned { card, colour, arrow, .. } => {
                self.face_down.insert(card);
                (self.faces[card.index()], self.backs[card.index()]) = (None, Some(Back { colour, arrow }));
            }
            Event::Passing { giver, receiver, card } => self.pass = Pass { giver, receiver, card },
            Event::Claimed { object, tone, .. } => {
                self.claim = Some(Claim { object, tone });
                self.passes += 1;
            }
            Event::Accepted { seat, card } => {
                self.claim = None;
                hat.queue_gift(&mut self.gifts[seat.index()], card);
            }
            Event::Refused { card, object, loser, .. } => {
                self.claim = None;
                self.face_down.remove(card);
                self.faces[card.index()] = Some(object);
                self.penalties[loser.index()] += 1;
                self.total_penalties[loser.index()] += 1;
            }
            Event::Took { .. } | Event::Hazy { .. } | Event::RoundEnded { .. } => {}
        }
    }

    /// The gifts in front of `seat`, oldest first, apart from one that it is passing.
    #[inline]
    pub fn gifts(&self, hat: &Hat, seat: Seat) -> &[Card] {
        &self.gifts[seat.index()][..hat.gifts]
    }

    /// What `card` shows, if it lies face up: as a gift, in the shop, or as a penalty.
    #[inline]
    pub fn face(&self, card: Card) -> Option<Object> {
        self.faces[card.index()]
    }

    /// The back of `card`, once it has been turned.
    #[inline]
    pub fn back(&self, card: Card) -> Option<Back> {
        self.backs[card.index()]
    }
}
