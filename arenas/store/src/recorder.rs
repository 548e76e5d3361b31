//! Takes a game down as it is played.

use std::time::{Duration, Instant};

use parlour_arena::{Decision, Witness};
use parlour_engine::{Ending, MAX_SEATS, MAX_TEXT_BYTES, Seat, Table};
use parlour_host::Fault;
use serde::{Deserialize, Serialize};

use crate::{GameId, Rows, StoredAction, packing::pack, record::Wire};

/// The kinds of attachment that a game may have.
pub(crate) const NOTES: &str = "notes";
pub(crate) const LOGS: &str = "logs";
pub(crate) const TIMES: &str = "times";
pub(crate) const REASONS: &str = "reasons";
pub(crate) const RESPONSES: &str = "responses";

/// How much of one seat's reasons is kept in a game. Of one move's, it is [`MAX_TEXT_BYTES`].
const REASON_BYTES_A_SEAT: usize = 1 << 16;

/// Time taken over some moves, by the wall clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Thinking {
    pub moves: u32,
    pub time: Duration,
}

/// A [`Witness`] that adds each game to some [`Rows`].
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    /// Whether to keep agents' whole notes. Their grades are always kept.
    pub keeps_notes: bool,
    /// Whether to time moves. Reading the clock costs as much as a quick agent's move, so arenas time a sample.
    pub times_moves: bool,
    /// Whether to spare asking for reasons, where no player gives any.
    pub skips_reasons: bool,
    decisions: u64,
    actions: Vec<u8>,
    notes: Vec<u8>,
    logs: Vec<(u8, String)>,
    /// Each with its decision, as are the responses.
    reasons: Vec<(u64, String)>,
    reason_bytes: [usize; MAX_SEATS],
    responses: Vec<(u64, Duration)>,
    asked: Option<Instant>,
    thinking: [Thinking; MAX_SEATS],
}

impl Witness for Recorder {
    #[inline]
    fn asking(&mut self) {
        self.asked = self.times_moves.then(Instant::now);
    }

    #[inline]
    fn decided(&mut self, Decision { seat, action, note, grade }: Decision<'_>) {
        if let Some(asked) = self.asked.take() {
            self.thinking[seat.index()].moves += 1;
            self.thinking[seat.index()].time += asked.elapsed();
        }
        self.decisions += 1;
        StoredAction { action, grade }.pack(&mut self.actions);
        if self.keeps_notes {
            pack(note, &mut self.notes);
        }
    }

    #[inline]
    fn wants_reasons(&self) -> bool {
        !self.skips_reasons
    }

    fn explained(&mut self, seat: Seat, mut reasons: String) {
        let used = &mut self.reason_bytes[seat.index()];
        reasons.truncate(reasons.floor_char_boundary(MAX_TEXT_BYTES.min(REASON_BYTES_A_SEAT - *used)));
        *used += reasons.len();
        if !reasons.is_empty() {
            self.reasons.push((self.decisions.saturating_sub(1), reasons));
        }
    }
}

impl Recorder {
    /// Keeps what the player in `seat` wrote during this game.
    pub fn log(&mut self, seat: Seat, text: String) {
        self.logs.push((seat.into(), text));
    }

    /// Keeps how long a person took over the move that is [`decided`](Witness::decided) next.
    pub fn responded(&mut self, time: Duration) {
        self.responses.push((self.decisions, time));
    }

    /// Forgets a game that will not be stored.
    pub fn discard(&mut self) {
        self.actions.clear();
        self.notes.clear();
        self.logs.clear();
        self.reasons.clear();
        self.responses.clear();
        (self.decisions, self.reason_bytes, self.thinking) = Default::default();
    }

    /// Adds the game that has ended on `table` to `rows`. `seating` holds what [`Store::enrol`](crate::Store::enrol)
    /// returned, in seat order, and `fault` is why it was forfeited, if it was. The recorder is then ready for the next.
    ///
    /// # Panics
    /// If the game is not over.
    pub fn finish(&mut self, id: GameId, seating: &[u32], table: &Table, fault: Option<&Fault>, rows: &mut Rows) {
        let outcome = table.outcome().expect("only a game that is over is stored");
        let fault = match (outcome.ending, fault.and_then(|fault| serde_json::to_string(fault).ok())) {
            (Ending::Forfeited(offender), Some(fault)) => Some((offender.into(), fault)),
            _ => None,
        };
        let wire = Wire {
            seating: seating.into(),
            scores: outcome.scores().into(),
            truncated: outcome.ending == Ending::Truncated,
            fault,
            counts: table.tally().counts().into(),
            decisions: table.decisions(),
            actions: &self.actions,
        };
        rows.push(id, &wire);
        let attachments = &mut rows.attachments;
        if self.keeps_notes {
            attachments.push((id, NOTES, lz4_flex::compress_prepend_size(&self.notes)));
        }
        if !self.logs.is_empty() {
            attachments.extend(postcard::to_stdvec(&self.logs).map(|logs| (id, LOGS, logs)));
        }
        if !self.reasons.is_empty() {
            attachments.extend(postcard::to_stdvec(&self.reasons).map(|reasons| (id, REASONS, reasons)));
        }
        if !self.responses.is_empty() {
            attachments.extend(postcard::to_stdvec(&self.responses).map(|times| (id, RESPONSES, times)));
        }
        if self.times_moves {
            let by_entrant: Vec<_> = seating.iter().zip(self.thinking).collect();
            attachments.extend(postcard::to_stdvec(&by_entrant).map(|times| (id, TIMES, times)));
        }
        self.discard();
    }
}
