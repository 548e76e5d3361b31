//! All that leaves a game.

use crate::{Ending, Event, Legal, MAX_SEATS, Odds, Outcome, Rules, Scribe, Seat, Tally, Turn};

/// What a game has told each seat, what it has counted, and what comes next. It refuses what no game may say.
#[derive(Clone)]
pub struct Minutes {
    pub(crate) seats: usize,
    pub(crate) events: [Vec<u8>; MAX_SEATS],
    /// What spectators have been told, if there may be any.
    pub(crate) public: Option<Vec<u8>>,
    pub(crate) tally: Tally,
    pub(crate) turn: Turn,
    pub(crate) legal: Legal,
    pub(crate) odds: Option<Odds>,
    pub(crate) failure: Option<String>,
}

impl Minutes {
    /// Blank minutes, with so many `counters` for each seat.
    pub fn new(seats: usize, counters: usize) -> Self {
        let (tally, turn) = (Tally::new(seats, counters), Turn::Of(Seat::FIRST));
        let (events, public) = Default::default();
        Self { seats, events, public, tally, turn, legal: Legal::default(), odds: None, failure: None }
    }

    /// Forgets everything, and keeps the memory.
    #[inline]
    pub fn clear(&mut self) {
        self.events[..self.seats].iter_mut().for_each(Vec::clear);
        self.public.iter_mut().for_each(Vec::clear);
        self.tally.clear();
        (self.odds, self.failure) = (None, None);
    }

    /// The seat with this number. If the table has none, the game has failed.
    #[inline]
    pub fn seat(&mut self, number: usize) -> Option<Seat> {
        let seat = Seat::new(number).filter(|_| number < self.seats);
        if seat.is_none() {
            self.fail(format!("it names seat {number}, and has {} seats", self.seats));
        }
        seat
    }

    /// Gives `seat` whole event records.
    #[inline]
    pub fn record(&mut self, seat: Seat, records: &[u8]) {
        self.events[seat.index()].extend_from_slice(records);
    }

    /// Says whether to keep what spectators are told, from here on.
    #[inline]
    pub fn watch(&mut self, is_watched: bool) {
        if is_watched != self.public.is_some() {
            self.public = is_watched.then(Vec::new);
        }
    }

    /// Gives spectators whole event records.
    #[inline]
    pub fn record_public(&mut self, records: &[u8]) {
        self.public.iter_mut().for_each(|public| public.extend_from_slice(records));
    }

    /// The records that spectators have been given, if those are kept.
    #[inline]
    pub fn public_events(&self) -> Option<&[u8]> {
        self.public.as_deref()
    }

    /// The counters, to add to.
    #[inline]
    pub fn tally_mut(&mut self) -> &mut Tally {
        &mut self.tally
    }

    /// Says that `seat` acts next.
    #[inline]
    pub fn ask(&mut self, seat: Seat, legal: Legal) {
        (self.turn, self.legal) = (Turn::Of(seat), legal);
        if seat.index() >= self.seats || (legal.mask[0] == 0 && legal.mask[1..].iter().all(|&word| word == 0)) {
            self.refuse_turn(seat);
        }
    }

    /// Says that chance moves next.
    pub fn leave_to_chance(&mut self, odds: Odds) {
        match odds.is_sound() {
            true => (self.turn, self.legal, self.odds) = (Turn::Of(Seat::FIRST), Legal::default(), Some(odds)),
            false => self.fail("its chance has no possible outcome, or a weight that is negative or no number"),
        }
    }

    /// Says that the game is over.
    #[inline]
    pub fn finish(&mut self, outcome: Outcome) {
        (self.turn, self.legal) = (Turn::Over(outcome), Legal::default());
        if outcome.scores().len() != self.seats || matches!(outcome.ending, Ending::Forfeited(_)) {
            self.refuse_outcome(outcome);
        }
    }

    /// Says that the game cannot go on, and why.
    #[cold]
    pub fn fail(&mut self, cause: impl ToString) {
        self.turn = Turn::Over(Outcome::new(Ending::Truncated, std::iter::repeat_n(0, self.seats)));
        (self.legal, self.odds) = (Legal::default(), None);
        self.failure.get_or_insert_with(|| cause.to_string());
    }

    /// The records that `seat` has been given.
    #[inline]
    pub fn events(&self, seat: Seat) -> &[u8] {
        &self.events[seat.index()]
    }

    /// Every counter of seat 0, then of seat 1, and so on.
    pub fn counts(&self) -> &[i32] {
        self.tally.counts()
    }

    /// Whose turn it is and what they may do, unless chance has [`odds`](Self::odds).
    pub fn turn(&self) -> (&Turn, &Legal) {
        (&self.turn, &self.legal)
    }

    /// The draw that comes next, if one does.
    pub fn odds(&self) -> Option<&Odds> {
        self.odds.as_ref()
    }

    /// Why the game failed, if it did.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    #[cold]
    fn refuse_turn(&mut self, seat: Seat) {
        if self.seat(seat.index()).is_some() {
            self.fail(format!("it offers {seat} no legal action"));
        }
    }

    #[cold]
    fn refuse_outcome(&mut self, outcome: Outcome) {
        match (outcome.scores().len(), self.seats) {
            (scores, seats) if scores != seats => self.fail(format!("it gave {scores} scores to {seats} seats")),
            _ => self.fail("it ended in a forfeit, which only an arena may declare"),
        }
    }
}

impl<R: Rules> Scribe<R> for Minutes {
    #[inline]
    fn tell(&mut self, seat: Seat, event: R::Event<'_>) {
        event.write(&mut self.events[seat.index()]);
    }

    #[inline]
    fn announce(&mut self, event: R::Event<'_>) {
        self.events[..self.seats].iter_mut().for_each(|events| event.write(events));
        Scribe::<R>::publish(self, event);
    }

    #[inline]
    fn publish(&mut self, event: R::Event<'_>) {
        if let Some(public) = &mut self.public {
            write_aside(&event, public);
        }
    }

    #[inline]
    fn count(&mut self, seat: Seat, counter: usize, amount: i32) {
        self.tally.add(seat, counter, amount);
    }
}

/// Few tables have spectators, so this stays out of the others' way.
#[cold]
#[inline(never)]
fn write_aside<'a>(event: &impl Event<'a>, records: &mut Vec<u8>) {
    event.write(records);
}
