//! Keeps the manner of each agent's move, and where that move begins in each seat's events.

use parlour_engine::{Claim, Note, Seat};

use super::{Hosted, Move};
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
        let made = make(self);
        let mover = self.moves.get(turn).and_then(|played| self.agents[played.seat.index()].as_ref());
        let Some(tell) =
            mover.map(|agent| agent.cast.tell).filter(|_| self.table.public_events().len() > public_offset)
        else {
            return made;
        };
        let claim = if tell > 0.0 { self.claim_at(turn) } else { None };
        let Move { seat, chosen, note, .. } = &self.moves[turn];
        let felt = Mood::felt(note.as_deref().unwrap_or(&Note::default()), chosen.index, claim);
        let bearing =
            self.agents[seat.index()].as_ref().map(|it| it.bearing(self.game().kind(), turn, chosen.index, felt));
        self.shown.extend(bearing.map(|bearing| Shown { seat: *seat, bearing, offsets, public_offset }));
        made
    }

    /// What move number `turn` claimed. Only the position before it can say, so a second table follows the game.
    fn claim_at(&mut self, turn: usize) -> Option<Claim> {
        let seed = self.deal_seed();
        let table = self.behind.get_or_insert_with(|| self.loaded.game.table(seed, &self.handicaps));
        for played in &self.moves[table.decisions() as usize..turn] {
            table.play(played.chosen.action(), &Note::default()).ok()?;
        }
        table.speech(self.moves[turn].chosen.action(), self.moves[turn].grade).ok()?.claim
    }

    /// Each manner so far, with its place in the records of `reader`, or else in the public ones.
    pub(super) fn bearings(&self, reader: Option<Seat>) -> Vec<(usize, Seat, Bearing)> {
        let offset = |shown: &Shown| reader.map_or(shown.public_offset, |seat| shown.offsets[seat.index()]);
        self.shown.iter().map(|shown| (offset(shown), shown.seat, shown.bearing)).collect()
    }
}
