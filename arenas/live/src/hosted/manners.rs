//! Keeps the manner of each agent's move, and where that move begins in each seat's events.

use parlour_engine::{Note, Seat};

use super::Hosted;
use crate::manner::{Bearing, Mood};

/// An agent's move that all seats saw.
pub(super) struct Shown {
    seat: Seat,
    bearing: Bearing,
    /// How many bytes of each seat's records came before it.
    offsets: Vec<usize>,
    public_offset: usize,
}

impl Hosted {
    /// Has `make` play at most one move. If that is an agent's, and the game tells all seats of it, it gets a manner.
    ///
    /// The manner follows from the seed and the move's note, so a restored game has the same ones.
    pub(super) fn with_manner<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let (turn, public_offset) = (self.moves.len(), self.table.public_events().len());
        let offsets = Seat::first(self.players.len()).map(|seat| self.table.events(seat).len()).collect();
        let mover = self.to_act().and_then(|seat| self.agents[seat].as_ref());
        let before = mover.filter(|agent| agent.cast.tell > 0.0).map(|_| self.table.clone());
        let made = make(self);
        if let Some(played) = self.moves.get(turn)
            && let Some(agent) = &self.agents[played.seat.index()]
            && self.table.public_events().len() > public_offset
        {
            let claim = before.and_then(|table| table.speech(played.chosen.action(), played.grade).ok()?.claim);
            let felt = Mood::felt(played.note.as_deref().unwrap_or(&Note::default()), played.chosen.index, claim);
            let bearing = agent.bearing(self.loaded.game.kind(), turn, played.chosen.index, felt);
            self.shown.push(Shown { seat: played.seat, bearing, offsets, public_offset });
        }
        made
    }

    /// Each manner so far, with its place in the records of `reader`, or else in the public ones.
    pub(super) fn bearings(&self, reader: Option<Seat>) -> Vec<(usize, Seat, Bearing)> {
        let offset = |shown: &Shown| reader.map_or(shown.public_offset, |seat| shown.offsets[seat.index()]);
        self.shown.iter().map(|shown| (offset(shown), shown.seat, shown.bearing)).collect()
    }
}
