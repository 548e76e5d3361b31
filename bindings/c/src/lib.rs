//! Live play as a C library: `parlour-live` behind opaque handles, with JSON text in and out.
//!
//! `include/parlour_play.h` is generated from these sources, and states the rules of ownership and threads.
//!
//! ```
//! use std::ptr::{null, null_mut};
//!
//! use parlour_play::*;
//!
//! let (mut lobby, mut table) = (null_mut(), null_mut());
//! unsafe {
//!     assert!(parlour_lobby_new(null(), &mut lobby).is_null());
//!     let error = parlour_table_new(lobby, cr#"{"game": "chess", "seats": []}"#.as_ptr(), &mut table);
//!     assert_eq!(parlour_error_code(error), PARLOUR_BAD_REQUEST);
//!     parlour_error_free(error);
//!     parlour_lobby_free(lobby);
//! }
//! ```

#![expect(clippy::missing_safety_doc, reason = "the header states one contract for every function")]

mod boundary;
mod error;
mod lobby;
mod opponent;
mod table;
/// cbindgen:ignore
#[cfg(target_family = "wasm")]
mod wasm;

pub use error::*;
pub use lobby::*;
pub use opponent::*;
pub use table::*;

/// The version of this interface. Functions may be added without a new one.
pub const PARLOUR_PLAY_VERSION: u32 = 1;

/// The `PARLOUR_PLAY_VERSION` that the library was built with.
#[unsafe(no_mangle)]
pub extern "C" fn parlour_play_version() -> u32 {
    PARLOUR_PLAY_VERSION
}

/// Frees text that the library returned. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parlour_string_free(text: *mut std::ffi::c_char) {
    if !text.is_null() {
        // SAFETY: it came from `CString::into_raw`, and is freed once.
        drop(unsafe { std::ffi::CString::from_raw(text) });
    }
}
