//! A lone opponent: the frontend runs the game.

use std::{
    ffi::c_char,
    sync::{Mutex, MutexGuard},
};

use parlour_live::{Error, Opponent, from_json};

use crate::{ParlourError, ParlourLobby, boundary::*};

/// One agent in a game that the frontend runs.
pub struct ParlourOpponent(Mutex<Opponent>);

unsafe fn game<'a>(opponent: *mut ParlourOpponent) -> Result<MutexGuard<'a, Opponent>> {
    // SAFETY: the header's contract.
    lock(&unsafe { borrow(opponent, "opponent") }?.0)
}

/// Seats an agent. `setup` is JSON: `game`, `agent`, `seat`, and perhaps `seed`, `names`, `questions` and `adaptive`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_opponent_new(
    lobby: *const ParlourLobby,
    setup: *const c_char,
    out: *mut *mut ParlourOpponent,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe {
        answer(out, || {
            let opponent = borrow(lobby, "lobby")?.0.opponent(from_json(text(setup, "setup")?)?)?;
            Ok(into_handle(ParlourOpponent(opponent.into())))
        })
    }
}

/// The opponent that `parlour_opponent_save` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_opponent_restore(
    lobby: *const ParlourLobby,
    saved: *const c_char,
    out: *mut *mut ParlourOpponent,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe {
        answer(out, || {
            let opponent = borrow(lobby, "lobby")?.0.restore_opponent(text(saved, "saved")?)?;
            Ok(into_handle(ParlourOpponent(opponent.into())))
        })
    }
}

/// Takes a JSON list of its seat's `events`: all of them, or none if one cannot have happened.
///
/// With `from`, the number of the first, events that were taken before are passed over; -1 goes without.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_opponent_observe(
    opponent: *mut ParlourOpponent,
    events: *const c_char,
    from: i32,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe {
        guard(|| {
            let named = |error: Error| error.kind.because(format!("`events` cannot be read: {error}"));
            let events: Vec<_> = from_json(text(events, "events")?).map_err(named)?;
            game(opponent)?.observe(&events, optional(from))?;
            Ok(())
        })
    }
}

/// The agent's action, as JSON. It changes nothing: play it, then send the events that follow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_opponent_act(
    opponent: *mut ParlourOpponent,
    out: *mut *mut c_char,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { answer(out, || Ok(into_json(&game(opponent)?.act()?))) }
}

/// How long it seems to think over that action and what it says, as JSON: `seconds` and `line`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_opponent_manner(
    opponent: *mut ParlourOpponent,
    out: *mut *mut c_char,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { answer(out, || Ok(into_json(&game(opponent)?.manner()?))) }
}

/// The seat whose turn it is, or -1 if an event must come first or the game is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_opponent_to_act(opponent: *mut ParlourOpponent, out: *mut i32) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { answer(out, || Ok(seat_or_none(game(opponent)?.status().to_act))) }
}

/// Where the game stands, as JSON: `seat`, `next`, `to_act`, `awaiting`, `outcome` and perhaps `adaptive`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_opponent_status(
    opponent: *mut ParlourOpponent,
    out: *mut *mut c_char,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { answer(out, || Ok(into_json(&game(opponent)?.status()))) }
}

/// The opponent as JSON. It holds secrets and may name programs: never send it to a player, nor take it from one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_opponent_save(
    opponent: *mut ParlourOpponent,
    out: *mut *mut c_char,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { answer(out, || Ok(into_text(game(opponent)?.save()))) }
}

/// Frees an opponent. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_opponent_free(opponent: *mut ParlourOpponent) {
    // SAFETY: the header's contract.
    unsafe { free(opponent) }
}
