//! Every null check and every caught panic.

use std::{
    ffi::{CStr, CString, c_char},
    panic::{AssertUnwindSafe, catch_unwind},
    ptr::null_mut,
    sync::{Mutex, MutexGuard},
};

use parlour_engine::erased::describe_panic;
use serde::Serialize;

use crate::{PARLOUR_BAD_REQUEST, PARLOUR_INTERNAL, ParlourError};

pub type Result<T> = std::result::Result<T, ParlourError>;

/// Runs `call`, and hands its error or its panic to the caller.
pub fn guard(call: impl FnOnce() -> Result<()>) -> *mut ParlourError {
    let result = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        Err(ParlourError::new(PARLOUR_INTERNAL, format!("Parlour panicked: {}", describe_panic(panic))))
    });
    result.err().map_or(null_mut(), into_handle)
}

/// As [`guard`], for a `call` with a result. `out` is checked first, so that no result is made and lost.
///
/// # Safety
/// `out` is null or can be written.
pub unsafe fn answer<T: Default>(out: *mut T, call: impl FnOnce() -> Result<T>) -> *mut ParlourError {
    guard(|| {
        if out.is_null() {
            return Err(is_null("out"));
        }
        // SAFETY: it is not null, so it can be written.
        unsafe {
            out.write(T::default());
            out.write(call()?);
        }
        Ok(())
    })
}

/// # Safety
/// `pointer` is null, or stays live for `'a`.
pub unsafe fn borrow<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    // SAFETY: the caller's promise.
    unsafe { pointer.as_ref() }.ok_or_else(|| is_null(name))
}

/// # Safety
/// `pointer` is null, or leads to a zero byte and stays unchanged for `'a`.
pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    if pointer.is_null() {
        return Err(is_null(name));
    }
    // SAFETY: the caller's promise.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|error| ParlourError::new(PARLOUR_BAD_REQUEST, format!("`{name}` is not UTF-8: {error}")))
}

/// A panic may have left the game half changed, so it is never used again.
pub fn lock<T>(game: &Mutex<T>) -> Result<MutexGuard<'_, T>> {
    game.lock().map_err(|_| ParlourError::new(PARLOUR_INTERNAL, "an earlier call panicked; restore the last save"))
}

/// A negative number means none.
pub fn optional(number: i32) -> Option<usize> {
    number.try_into().ok()
}

pub fn whole(number: i32, name: &str) -> Result<usize> {
    optional(number).ok_or_else(|| ParlourError::new(PARLOUR_BAD_REQUEST, format!("`{name}` cannot be {number}")))
}

pub fn seat_or_none(seat: Option<usize>) -> i32 {
    seat.map_or(-1, |seat| seat as i32)
}

/// The header lets any thread use any handle, which a raw pointer would hide from the compiler.
pub fn into_handle<T: Send + Sync>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

pub fn into_text(json: String) -> *mut c_char {
    CString::new(json).expect("JSON escapes a zero byte").into_raw()
}

pub fn into_json(value: &impl Serialize) -> *mut c_char {
    into_text(serde_json::to_string(value).expect("every key is text"))
}

/// # Safety
/// `handle` is null, or came from [`into_handle`] and is not used again.
pub unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: the caller's promise.
        let owned = unsafe { Box::from_raw(handle) };
        drop(catch_unwind(AssertUnwindSafe(|| drop(owned))));
    }
}

fn is_null(name: &str) -> ParlourError {
    ParlourError::new(PARLOUR_BAD_REQUEST, format!("`{name}` is NULL"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{parlour_error_code, parlour_error_message};

    #[test]
    fn a_panic_becomes_an_error_and_closes_its_game() {
        let game = Mutex::new(());
        let panicked = guard(|| lock(&game).map(|_held| panic!("out of cards")));
        let later = guard(|| lock(&game).map(drop));
        for (error, words) in [(panicked, "out of cards"), (later, "restore the last save")] {
            // SAFETY: the error is live until it is freed.
            unsafe {
                assert_eq!(parlour_error_code(error), PARLOUR_INTERNAL);
                assert!(text(parlour_error_message(error), "message").is_ok_and(|message| message.contains(words)));
                free(error);
            }
        }
    }
}
