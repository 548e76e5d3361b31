//! How often each rival bids on a face that it does not hold, learnt from the dice that a challenge turns up.

use parlour_sdk::{MAX_SEATS, Seat, Series};

use crate::{Event, View};

/// The trust that it starts with counts for as much as bids among which a blind bidder would bluff this often.
const PRIOR_WEIGHT: f32 = 1.0;

/// One seat's opinion of every player.
#[derive(Clone, Debug)]
pub struct Reputations {
    /// By pseudonym.
    records: [Record; MAX_SEATS],
    /// By seat, the pseudonym.
    players: [usize; MAX_SEATS],
}

#[derive(Clone, Copy, Debug)]
struct Record {
    bluffs: f32,
    /// The bluffs that the same bids would have been on average, had they been made without a look at the dice.
    blind_bluffs: f32,
}

impl Reputations {
    /// Of strangers, who all get the same `trust`.
    pub fn new(trust: f32) -> Self {
        let stranger = Record { bluffs: (1.0 - trust) * PRIOR_WEIGHT, blind_bluffs: PRIOR_WEIGHT };
        Self { records: [stranger; MAX_SEATS], players: std::array::from_fn(|seat| seat) }
    }

    /// Has each record follow its player to a new seat.
    pub fn reseat(&mut self, series: &Series) {
        self.players.iter_mut().zip(Seat::first(MAX_SEATS)).for_each(|(player, seat)| *player = series.player(seat));
    }

    /// Takes in an event that `view` has yet to observe.
    pub fn observe(&mut self, view: &View, event: &Event) {
        let Event::Showed { seat, dice } = *event else { return };
        let record = &mut self.records[self.players[seat.index()]];
        for face in view.rules.faces().filter(|face| view.has_named[seat.index()][face.index()]) {
            record.bluffs += f32::from(dice.matching(face, view.rules.wild) == 0);
            record.blind_bluffs += (0..view.held[seat.index()]).map(|_| 1.0 - view.blind_chance(face)).product::<f32>();
        }
    }

    /// By seat: 1 for one who never bluffs, 0 for one whose bids say nothing, and less for one who prefers to bluff.
    pub fn trust(&self) -> [f32; MAX_SEATS] {
        self.players.map(|player| 1.0 - self.records[player].bluffs / self.records[player].blind_bluffs)
    }
}
