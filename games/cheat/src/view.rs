//! What one seat knows of the game, and the odds that follow from it.

use parlour_sdk::{MAX_SEATS, Seat};

use crate::{Cards, Cheat, Event, Rank, cards::SUITS};

/// One seat's events, added up.
#[derive(Clone, Debug)]
pub struct View {
    /// The game.
    pub rules: Cheat,
    /// Whose view it is.
    pub seat: Seat,
    /// Its own cards.
    pub hand: Cards,
    /// What it has laid in this play.
    pub laid: Cards,
    /// All that it has put on the pile since that was last taken.
    pub in_pile: Cards,
    /// Whose play it is.
    pub player: Seat,
    /// The rank of this play.
    pub due: Rank,
    /// How many cards the player has claimed, or 0 before the claim.
    pub claimed: u8,
    /// How many cards each seat has, as last announced.
    pub sizes: [u8; MAX_SEATS],
    /// How many cards the pile has, with those claimed.
    pub pile: u8,
    /// The cards that it saw each other seat take, less those since claimed or seen elsewhere. A lie may have shed some.
    pub seen: [Cards; MAX_SEATS],
    shown: Cards,
}

impl View {
    /// The view of `seat` before the deal.
    pub fn new(rules: Cheat, seat: Seat) -> Self {
        let (none, deck) = (Cards::default(), Cards::deck(rules.ranks).count());
        let share = |seat: usize| (seat..deck.into()).step_by(rules.players).count() as u8;
        Self {
            rules,
            seat,
            hand: none,
            laid: none,
            in_pile: none,
            player: Seat::FIRST,
            due: Rank::default(),
            claimed: 0,
            sizes: std::array::from_fn(|seat| if seat < rules.players { share(seat) } else { 0 }),
            pile: 0,
            seen: [none; MAX_SEATS],
            shown: none,
        }
    }

    /// Takes in one of the seat's events.
    pub fn observe(&mut self, event: &Event) {
        match *event {
            Event::Dealt { rank, .. } => self.hand += Cards::of(rank, 1),
            Event::Holds { cards, .. } => self.hand = cards,
            Event::Due { seat, rank } => {
                self.seen[self.player.index()] -= Cards::of(self.due, self.claimed);
                (self.player, self.due, self.claimed, self.laid) = (seat, rank, 0, Cards::default());
            }
            Event::Laid { rank, .. } => {
                self.hand -= Cards::of(rank, 1);
                self.laid += Cards::of(rank, 1);
                self.in_pile += Cards::of(rank, 1);
            }
            Event::Played { seat, count, left, .. } => {
                (self.claimed, self.sizes[seat.index()], self.pile) = (count, left, self.pile.saturating_add(count));
            }
            Event::Showed { seat, cards } => {
                self.seen[seat.index()] -= cards;
                (self.shown, self.claimed) = (if seat == self.seat { Cards::default() } else { cards }, 0);
            }
            Event::Took { seat, count } => {
                let mut taken = std::mem::take(&mut self.in_pile);
                taken += self.shown;
                self.seen[seat.index()] += if seat == self.seat { Cards::default() } else { taken };
                (self.sizes[seat.index()], self.pile) = (self.sizes[seat.index()].saturating_add(count), 0);
            }
            Event::PickedUp { cards, .. } => {
                self.hand += cards;
                let mut elsewhere = Cards::deck(self.rules.ranks);
                elsewhere -= self.hand;
                for seen in &mut self.seen {
                    let mut too_many = *seen;
                    too_many -= elsewhere;
                    *seen -= too_many;
                }
            }
            Event::Passed { .. } | Event::Doubted { .. } | Event::WentOut { .. } => {}
        }
    }

    /// Whether its own hand shows that the claim on the table is false.
    pub fn disproves_claim(&self) -> bool {
        self.claimed > SUITS - self.hand[self.due]
    }

    /// How many of its own plays will pass before `rank` is due from it, if it ever is.
    pub fn wait_for(&self, rank: Rank) -> Option<usize> {
        let Cheat { players, ranks, .. } = self.rules;
        (0..ranks).position(|turn| self.due.onward(turn * players, ranks) == rank)
    }

    /// The chance that the claimant held each number of due cards, by the size of that hand alone.
    ///
    /// With `counts`, the cards that it has [`seen`](Self::seen) or laid are taken to be where they went.
    pub fn odds_of_holding(&self, counts: bool) -> [f32; SUITS as usize + 1] {
        let theirs = if counts { self.seen[self.player.index()] } else { Cards::default() };
        let mut unplaced = Cards::deck(self.rules.ranks);
        unplaced -= self.hand;
        self.seen.iter().chain([&self.in_pile]).filter(|_| counts).for_each(|&cards| unplaced -= cards);
        let held = self.sizes[self.player.index()].saturating_add(self.claimed);
        let (places, unknown) = (unplaced.count(), held.saturating_sub(theirs.count()));
        let (mut odds, sure) = ([0.0; SUITS as usize + 1], usize::from(theirs[self.due]));
        odds[sure] = 1.0;
        // Each due card that is not placed falls on one of the places that are left.
        for fallen in 0..unplaced[self.due] {
            for found in (sure..SUITS.into()).rev() {
                let room = unknown.saturating_sub((found - sure) as u8);
                let moved = odds[found] * (f32::from(room) / f32::from(places - fallen)).min(1.0);
                (odds[found], odds[found + 1]) = (odds[found] - moved, odds[found + 1] + moved);
            }
        }
        odds
    }
}
