//! The lobby, which opens games.

use std::ffi::c_char;

use parlour_live::{Lobby, from_json};
use serde_json::json;

use crate::{
    PARLOUR_BAD_REQUEST, ParlourError,
    boundary::{answer, borrow, free, into_handle, into_json, text},
};

/// Opens tables and opponents, which share its banks and agents. Keep one.
pub struct ParlourLobby(pub(crate) Lobby);

/// Makes a lobby with the bundled games and agents. `options` is NULL, or JSON such as `{"plugins": ["libmine.so"]}`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_lobby_new(options: *const c_char, out: *mut *mut ParlourLobby) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe {
        answer(out, || {
            let options = if options.is_null() { "{}" } else { text(options, "options")? };
            let host = parlour_agents::built_in_host(from_json(options)?);
            let host = host.map_err(|error| ParlourError::new(PARLOUR_BAD_REQUEST, error))?;
            Ok(into_handle(ParlourLobby(Lobby::new(host))))
        })
    }
}

/// The games on offer, as a JSON list of `name`, `version`, `about`, `rules` and `params`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_lobby_games(lobby: *const ParlourLobby, out: *mut *mut c_char) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe {
        answer(out, || {
            let games = borrow(lobby, "lobby")?.0.host().games().iter().map(|kind| {
                let (name, version, about, rules) = (kind.name, kind.version, kind.about, kind.rules);
                json!({"name": name, "version": version, "about": about, "rules": rules, "params": kind.params()})
            });
            Ok(into_json(&games.collect::<Vec<_>>()))
        })
    }
}

/// The agents on offer, as a JSON list of `name`, `about`, `game` (null for every game) and `params`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_lobby_agents(lobby: *const ParlourLobby, out: *mut *mut c_char) -> *mut ParlourError {
    // SAFETY: the header's contract.
    unsafe {
        answer(out, || {
            let agents = borrow(lobby, "lobby")?.0.host().offers().map(|offer| {
                let game = offer.game.as_ref().map(|(name, _)| name);
                json!({"name": offer.name, "about": offer.about, "game": game, "params": offer.params})
            });
            Ok(into_json(&agents.collect::<Vec<_>>()))
        })
    }
}

/// Frees a lobby. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_lobby_free(lobby: *mut ParlourLobby) {
    // SAFETY: the header's contract.
    unsafe { free(lobby) }
}
