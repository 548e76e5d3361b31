//! Events, the only thing that a seat ever sees, and the scribe through which a game sends them.

use std::fmt::{Debug, Display};

use serde::{Serialize, de::DeserializeOwned};

use crate::{Rules, Seat};

/// Something that a seat observes. Its text is its `Display`, its JSON is its `Serialize`, and it crosses the plugin
/// boundary as a record, which may borrow text for `'a`.
///
/// By default the record is the JSON, after its length in four bytes, lowest first. A fixed layout is many times faster.
pub trait Event<'a>: Clone + Debug + Display + PartialEq + Serialize + DeserializeOwned {
    /// Appends its record.
    fn write(&self, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        bytes.extend([0; 4]);
        serde_json::to_writer(&mut *bytes, self).expect("an event can be written as JSON");
        let length = (bytes.len() - start - 4) as u32;
        bytes[start..start + 4].copy_from_slice(&length.to_le_bytes());
    }

    /// Takes one record from the front of `bytes`; `None` if it is malformed.
    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let (length, rest) = bytes.split_first_chunk()?;
        let (json, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        *bytes = rest;
        serde_json::from_slice(json).ok()
    }
}

/// Bytes that are not a whole number of a game's records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the bytes are not events of this game and version")]
pub struct MalformedEvents;

/// Calls `visit` with each event in `bytes`.
#[inline]
pub fn read_events<'a, R: Rules>(
    mut bytes: &'a [u8],
    mut visit: impl FnMut(R::Event<'a>),
) -> Result<(), MalformedEvents> {
    while !bytes.is_empty() {
        visit(Event::read(&mut bytes).ok_or(MalformedEvents)?);
    }
    Ok(())
}

/// Takes down what happens in a game.
pub trait Scribe<R: Rules> {
    /// Tells one seat, and no other.
    fn tell(&mut self, seat: Seat, event: R::Event<'_>);

    /// Tells every seat, and any spectators.
    fn announce(&mut self, event: R::Event<'_>);

    /// Tells spectators alone what each seat has just been told in terms of its own.
    #[inline]
    fn publish(&mut self, _event: R::Event<'_>) {}

    /// Adds to one of the counters behind the game's [`Statistic`](crate::Statistic)s.
    #[inline]
    fn count(&mut self, _seat: Seat, _counter: usize, _amount: i32) {}
}

/// A scribe that keeps nothing, for rollouts.
#[derive(Clone, Copy, Debug)]
pub struct Silent;

impl<R: Rules> Scribe<R> for Silent {
    #[inline]
    fn tell(&mut self, _: Seat, _: R::Event<'_>) {}

    #[inline]
    fn announce(&mut self, _: R::Event<'_>) {}
}
