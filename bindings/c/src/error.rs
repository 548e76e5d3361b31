//! Errors as values.

use std::ffi::{CString, c_char};

use parlour_live::ErrorKind;

use crate::boundary;

/// A setup, a seat or some JSON makes no sense, a pointer is NULL, or text is not UTF-8.
pub const PARLOUR_BAD_REQUEST: i32 = 1;
/// The request is for another moment: another seat's turn, a turn that has passed, or a game that is over.
pub const PARLOUR_OUT_OF_TURN: i32 = 2;
/// The action cannot be read, or is not legal now.
pub const PARLOUR_ILLEGAL_ACTION: i32 = 3;
/// The event cannot have happened.
pub const PARLOUR_IMPOSSIBLE_EVENT: i32 = 4;
/// The save is damaged, from a newer version, or of a game that no longer plays the same.
pub const PARLOUR_BAD_SAVE: i32 = 5;
/// The agent could not start, or did something wrong.
pub const PARLOUR_AGENT_FAULT: i32 = 6;
/// A service that the agent needs is down. Ask again later.
pub const PARLOUR_AGENT_UNAVAILABLE: i32 = 7;
/// A fault in Parlour itself. The table or opponent refuses every later call: free it, and restore its last save.
pub const PARLOUR_INTERNAL: i32 = 8;
/// The game's own code failed. No player is to blame, and that table has no result and cannot go on.
pub const PARLOUR_BROKEN_GAME: i32 = 9;

/// Why a call failed.
pub struct ParlourError {
    code: i32,
    message: CString,
}

impl ParlourError {
    pub(crate) fn new(code: i32, message: impl ToString) -> Self {
        Self { code, message: CString::new(message.to_string().replace('\0', "\\0")).unwrap_or_default() }
    }
}

impl From<parlour_live::Error> for ParlourError {
    fn from(error: parlour_live::Error) -> Self {
        let code = match error.kind {
            ErrorKind::OutOfTurn => PARLOUR_OUT_OF_TURN,
            ErrorKind::IllegalAction => PARLOUR_ILLEGAL_ACTION,
            ErrorKind::ImpossibleEvent => PARLOUR_IMPOSSIBLE_EVENT,
            ErrorKind::BadSave => PARLOUR_BAD_SAVE,
            ErrorKind::AgentFault => PARLOUR_AGENT_FAULT,
            ErrorKind::AgentUnavailable => PARLOUR_AGENT_UNAVAILABLE,
            ErrorKind::BrokenGame => PARLOUR_BROKEN_GAME,
            _ => PARLOUR_BAD_REQUEST,
        };
        Self::new(code, error.message)
    }
}

/// One of the codes above, or 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_error_code(error: *const ParlourError) -> i32 {
    // SAFETY: it is null or live.
    unsafe { error.as_ref() }.map_or(0, |error| error.code)
}

/// The cause in words, or "" for NULL. The text belongs to the error, and lasts until that is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_error_message(error: *const ParlourError) -> *const c_char {
    // SAFETY: it is null or live.
    unsafe { error.as_ref() }.map_or(c"", |error| &error.message).as_ptr()
}

/// Frees an error. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_error_free(error: *mut ParlourError) {
    // SAFETY: it is null, or ours and freed once.
    unsafe { boundary::free(error) }
}
