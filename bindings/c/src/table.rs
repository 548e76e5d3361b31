//! Hosted play: Parlour runs the game.

use std::{
    ffi::c_char,
    sync::{Mutex, MutexGuard},
};

use parlour_live::{Hosted, from_json};

use crate::{ParlourError, ParlourLobby, boundary::*};

/// A game that Parlour runs. Each seat is an agent's or a client's.
pub struct ParlourTable(pub(crate) Mutex<Hosted>);

unsafe fn game<'a>(table: *mut ParlourTable) -> Result<MutexGuard<'a, Hosted>> {
    // SAFETY: the header's contract.
    lock(&unsafe { borrow(table, "table") }?.0)
}

/// Deals a game. `setup` is JSON: `game`, `seats` and perhaps `seed`. No agent moves yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_table_new(
    lobby: *const ParlourLobby,
    setup: *const c_char,
    out: *mut *mut ParlourTable,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe {
        answer(out, || {
            let table = borrow(lobby, "lobby")?.0.table(from_json(text(setup, "setup")?)?)?;
            Ok(into_handle(ParlourTable(table.into())))
        })
    }
}

/// The table that `parlour_table_save` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_table_restore(
    lobby: *const ParlourLobby,
    saved: *const c_char,
    out: *mut *mut ParlourTable,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe {
        answer(out, || {
            let table = borrow(lobby, "lobby")?.0.restore_table(text(saved, "saved")?)?;
            Ok(into_handle(ParlourTable(table.into())))
        })
    }
}

/// What a client's `seat` may know, as JSON, with its events from number `since` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_table_view(
    table: *mut ParlourTable,
    seat: i32,
    since: i32,
    out: *mut *mut c_char,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { answer(out, || Ok(into_json(&game(table)?.view(whole(seat, "seat")?, whole(since, "since")?)?))) }
}

/// What all seats know, as JSON, with its events from number `since` on. It is fit for spectators.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_table_public_view(
    table: *mut ParlourTable,
    since: i32,
    out: *mut *mut c_char,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { answer(out, || Ok(into_json(&game(table)?.public_view(whole(since, "since")?)?))) }
}

/// The seat whose turn it is, or -1 if the game is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_table_to_act(table: *mut ParlourTable, out: *mut i32) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { answer(out, || Ok(seat_or_none(game(table)?.to_act()))) }
}

/// Plays for a client. `action` is JSON, such as one of the view's `legal` actions. No agent moves.
///
/// With the view's `turn`, a repeat of a request that was played does nothing; -1 goes without.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_table_act(
    table: *mut ParlourTable,
    seat: i32,
    action: *const c_char,
    turn: i32,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe {
        guard(|| {
            let action = from_json(text(action, "action")?)?;
            Ok(game(table)?.act(whole(seat, "seat")?, &action, optional(turn))?)
        })
    }
}

/// As `parlour_table_act`, for `words` as a person typed them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_table_act_typed(
    table: *mut ParlourTable,
    seat: i32,
    words: *const c_char,
    turn: i32,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { guard(|| Ok(game(table)?.act(whole(seat, "seat")?, &text(words, "words")?.into(), optional(turn))?)) }
}

/// Has one agent move, and gives 1; or gives 0 if it is no agent's turn. An agent's fault forfeits the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_table_step(table: *mut ParlourTable, out: *mut i32) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { answer(out, || Ok(game(table)?.step()?.into())) }
}

/// Has the agents move until it is a client's turn or the game is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_table_advance(table: *mut ParlourTable) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { guard(|| Ok(game(table)?.advance()?)) }
}

/// Ends the game, with a client's `seat` last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_table_resign(table: *mut ParlourTable, seat: i32) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { guard(|| Ok(game(table)?.resign(whole(seat, "seat")?)?)) }
}

/// Changes what a client's `seat` is called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_table_rename(
    table: *mut ParlourTable,
    seat: i32,
    name: *const c_char,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { guard(|| Ok(game(table)?.rename(whole(seat, "seat")?, text(name, "name")?)?)) }
}

/// A finished game for a client's `seat`, as a JSON list of its moves with the agents' beliefs and bluffs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_table_review(
    table: *mut ParlourTable,
    seat: i32,
    out: *mut *mut c_char,
) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { answer(out, || Ok(into_json(&game(table)?.review(whole(seat, "seat")?)?))) }
}

/// The table as JSON. It holds secrets and may name programs: never send it to a player, nor take it from one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_table_save(table: *mut ParlourTable, out: *mut *mut c_char) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe { answer(out, || Ok(into_text(game(table)?.save()))) }
}

/// Frees a table. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_table_free(table: *mut ParlourTable) {
    // SAFETY: the header's contract.
    unsafe { free(table) }
}
