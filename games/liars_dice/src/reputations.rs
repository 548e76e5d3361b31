//! How often each rival bids on a face that it does not hold, learnt from the dice that a challenge turns up.

use parlour_sdk::{MAX_SEATS, Seat, Series};

use crate::{Event, Face, View, dice::MAX_SIDES};

/// The trust that it starts with counts for this many bids on each face.
const PRIOR_BIDS: f32 = 4.0;

/// One seat's opinion of every player.
#[derive(Clone, Debug)]
pub struct Reputations {
    /// By pseudonym and face. A bluffer favours some faces, so one rate for all would have it challenge true bids.
    records: [[Record; MAX_SIDES as usize]; MAX_SEATS],
    /// By seat, the pseudonym.
    players: [usize; MAX_SEATS],
}

#[derive(Clone, Copy, Debug)]
struct Record {
    bluffs: f32,
    bids: f32,
}

impl Reputations {
    /// Of strangers, who all get the same `trust`.
    pub fn new(trust: f32) -> Self {
        let stranger = Record { bluffs: (1.0 - trust) * PRIOR_BIDS, bids: PRIOR_BIDS };
        Self { records: [[stranger; _]; _], players: std::array::from_fn(|seat| seat) }
    }

    /// Has each record follow its player to a new seat.
    pub fn reseat(&mut self, series: &Series) {
        self.players.iter_mut().zip(Seat::first(MAX_SEATS)).for_each(|(player, seat)| *player = series.player(seat));
    }

    /// Takes in an event that `view` has yet to observe.
    pub fn observe(&mut self, view: &View, event: &Event) {
        let Event::Showed { seat, dice } = *event else { return };
        for face in view.rules.faces().filter(|face| view.has_named[seat.index()][face.index()]) {
            let record = &mut self.records[self.players[seat.index()]][face.index()];
            record.bluffs += f32::from(dice.matching(face, view.rules.wild) == 0);
            record.bids += 1.0;
        }
    }

    /// By seat, the chance that a bid on `face` is a bluff.
    pub fn bluff_rates(&self, face: Face) -> [f32; MAX_SEATS] {
        self.players.map(|player| self.records[player][face.index()]).map(|record| record.bluffs / record.bids)
    }
}
