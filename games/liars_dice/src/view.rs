//! What one seat knows of the round, and the odds that follow from it.

use parlour_sdk::{MAX_SEATS, Seat};

use crate::{
    Bid, Dice, Event, Face, LiarsDice,
    dice::{MAX_QUANTITY, MAX_SIDES},
};

/// One seat's events, added up.
#[derive(Clone, Debug)]
pub struct View {
    /// The game.
    pub rules: LiarsDice,
    /// Whose view it is.
    pub seat: Seat,
    /// Its own dice.
    pub dice: Dice,
    /// How many dice each seat has.
    pub held: [u8; MAX_SEATS],
    /// The last bid of this round, and who made it.
    pub last: Option<(Seat, Bid)>,
    /// Whether each seat has bid on each face in this round.
    pub has_named: [[bool; MAX_SIDES as usize]; MAX_SEATS],
}

impl View {
    /// The view of `seat` before the first roll.
    pub fn new(rules: LiarsDice, seat: Seat) -> Self {
        let held = std::array::from_fn(|other| if other < rules.players { rules.dice } else { 0 });
        Self { rules, seat, dice: Dice::default(), held, last: None, has_named: Default::default() }
    }

    /// Takes in one of the seat's events.
    pub fn observe(&mut self, event: &Event) {
        match *event {
            Event::Rolled { face, .. } => self.dice.push(face),
            Event::Bid { seat, quantity, face } => {
                self.last = Some((seat, Bid { quantity, face }));
                self.has_named[seat.index()][face.index()] = true;
            }
            Event::LostDie { seat, left } => {
                self.held[seat.index()] = left.min(self.held[seat.index()]);
                *self = Self { held: self.held, ..Self::new(self.rules, self.seat) };
            }
            Event::Challenged { .. } | Event::Showed { .. } | Event::Counted { .. } => {}
        }
    }

    /// How many of its own dice count as `face`.
    pub fn own(&self, face: Face) -> u8 {
        self.dice.matching(face, self.rules.wild)
    }

    /// The chance of each number of dice on the table that count as `face`.
    ///
    /// With probability `trust`, a player who has bid on that face is taken to hold a die that counts.
    pub fn odds(&self, face: Face, trust: f32) -> [f32; MAX_QUANTITY + 1] {
        self.odds_with_bluffs(face, trust, &[0.0; MAX_SEATS])
    }

    /// As [`odds`](Self::odds), where each seat that has bid on `face` holds none of it with its chance in `bluffs`.
    pub fn odds_with_bluffs(&self, face: Face, trust: f32, bluffs: &[f32; MAX_SEATS]) -> [f32; MAX_QUANTITY + 1] {
        let blind = (if face == self.rules.wild { 1.0 } else { 2.0 }) / f32::from(self.rules.wild.0);
        let (mut odds, mut most) = ([0.0; MAX_QUANTITY + 1], usize::from(self.own(face)));
        odds[most] = 1.0;
        for other in Seat::first(self.rules.players).filter(|&other| other != self.seat).map(Seat::index) {
            let without_its_dice = (bluffs[other] > 0.0 && self.has_named[other][face.index()]).then_some(odds);
            for die in 0..self.held[other] {
                let is_vouched_for = die == 0 && self.has_named[other][face.index()];
                let counts = if is_vouched_for { trust + (1.0 - trust) * blind } else { blind };
                most = MAX_QUANTITY.min(most + 1);
                (1..=most).rev().for_each(|found| odds[found] += (odds[found - 1] - odds[found]) * counts);
                odds[0] *= 1.0 - counts;
            }
            for (odds, without) in odds.iter_mut().zip(without_its_dice.iter().flatten()) {
                *odds += (without - *odds) * bluffs[other];
            }
        }
        odds
    }

    /// The chance that the dice bear `bid` out, by those [`odds`](Self::odds).
    pub fn chance(&self, bid: Bid, trust: f32) -> f32 {
        self.odds(bid.face, trust).iter().skip(bid.quantity.into()).sum::<f32>().min(1.0)
    }
}
