//! The extensions of `parlour.h`.

use std::ffi::{CStr, c_void};

use crate::{Message, Status, Str, slice};

pub const TALK: &CStr = c"parlour.talk/1";
pub const REASONS: &CStr = c"parlour.reasons/1";
pub const SERIES: &CStr = c"parlour.series/1";

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Listener {
    pub hear: Option<unsafe extern "C" fn(*mut c_void, u32, Str, &mut Message) -> Status>,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Explainer {
    pub reasons: Option<unsafe extern "C" fn(*mut c_void, &mut Message)>,
}

pub type BeginInSeries = unsafe extern "C" fn(*mut c_void, u32, u64, u64, &Series, &mut Message) -> Status;

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Learner {
    pub begin: Option<BeginInSeries>,
}

#[repr(C)]
pub struct Series {
    pub players: *const u32,
    pub seats: u32,
    pub game: u32,
    pub games: u32,
}

impl Series {
    /// Points at `series`, which the caller must keep alive.
    pub fn new(series: &parlour_core::Series) -> Self {
        let players = series.players();
        Self { players: players.as_ptr(), seats: players.len() as u32, game: series.game, games: series.games }
    }

    /// # Safety
    /// As for [`slice()`].
    pub unsafe fn read(&self) -> parlour_core::Series {
        // SAFETY: the caller's contract is the same.
        let players = unsafe { slice(self.players, self.seats as usize) };
        parlour_core::Series::seating(self.game, self.games, players.iter().copied())
    }
}
