//! The C ABI of Parlour's agent plugins: the Rust twin of [`HEADER`], which documents every field and contract.
//! That of game plugins is in [`game`].
//!
//! ```
//! let mut why = parlour_abi::Message::default();
//! why.set("no model");
//! assert_eq!(why.take(), "no model");
//! ```
#![expect(missing_docs, reason = "the header documents each field once")]

pub mod extensions;
pub mod game;

use std::{
    borrow::Cow,
    ffi::{c_char, c_void},
};

pub use parlour_core::Note;
use parlour_core::{Ending, Seat};

/// `parlour.h`.
pub const HEADER: &str = include_str!("../include/parlour.h");

pub const ABI_VERSION: u32 = 1;

/// The one symbol that a plugin exports, of type [`Entry`].
pub const ENTRY_SYMBOL: &str = "parlour_plugin";

pub type Entry = unsafe extern "C" fn() -> *const Plugin;

pub type Status = u32;
pub const OK: Status = 0;
pub const FAULT: Status = 1;
pub const PANIC: Status = 2;
pub const UNAVAILABLE: Status = 3;

pub const PARAM_INTEGER: u32 = 0;
pub const PARAM_NUMBER: u32 = 1;
pub const PARAM_WORD: u32 = 2;
pub const PARAM_TEXT: u32 = 3;
pub const PARAM_PATH: u32 = 4;

pub const FINISHED: u32 = 0;
pub const TRUNCATED: u32 = 1;
pub const FORFEITED: u32 = 2;

pub const WANTS_BANK: u32 = 1;

/// The `game` of an agent that plays every game.
pub const EVERY_GAME: &str = "*";

/// A C array as a slice; a null pointer is an empty one.
///
/// # Safety
/// Unless null, `items` points to `count` values that last, unchanged, for `'a`.
#[inline]
pub unsafe fn slice<'a, T>(items: *const T, count: usize) -> &'a [T] {
    // SAFETY: the caller vouches for a pointer that is not null.
    if items.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(items, count) } }
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Str {
    pub ptr: *const u8,
    pub len: usize,
}

impl Str {
    /// Points at `text`, which the caller must keep alive.
    #[inline]
    pub const fn new(text: &str) -> Self {
        Self { ptr: text.as_ptr(), len: text.len() }
    }

    /// # Safety
    /// As for [`slice()`].
    #[inline]
    pub unsafe fn bytes<'a>(self) -> &'a [u8] {
        // SAFETY: the caller's contract is the same.
        unsafe { slice(self.ptr, self.len) }
    }

    /// Bytes that are not UTF-8 are replaced.
    ///
    /// # Safety
    /// As for [`slice()`].
    pub unsafe fn text<'a>(self) -> Cow<'a, str> {
        // SAFETY: the caller's contract is the same.
        String::from_utf8_lossy(unsafe { self.bytes() })
    }
}

#[repr(C)]
pub struct Message {
    text: [u8; 1024],
}

impl Default for Message {
    fn default() -> Self {
        Self { text: [0; 1024] }
    }
}

impl Message {
    /// Writes as much of `text` as fits.
    pub fn set(&mut self, text: &str) {
        let length = text.floor_char_boundary(self.text.len() - 1);
        self.text[..length].copy_from_slice(&text.as_bytes()[..length]);
        self.text[length] = 0;
    }

    /// Reads the text and empties the buffer.
    pub fn take(&mut self) -> String {
        let text = self.text.split(|&byte| byte == 0).next().unwrap_or_default();
        let text = String::from_utf8_lossy(text).into_owned();
        self.text[0] = 0;
        text
    }
}

#[repr(C)]
pub struct Param {
    pub name: Str,
    pub about: Str,
    pub default_value: Str,
    pub words: Str,
    pub kind: u32,
    pub min: f64,
    pub max: f64,
}

#[repr(C)]
pub struct Setting {
    pub name: Str,
    pub value: Str,
}

/// Points at `pairs`, which the caller must keep alive.
pub fn settings(pairs: &[(String, String)]) -> Vec<Setting> {
    pairs.iter().map(|(name, value)| Setting { name: Str::new(name), value: Str::new(value) }).collect()
}

/// # Safety
/// As for [`slice()`], of the settings and of their strings.
pub unsafe fn read_settings(settings: *const Setting, count: usize) -> Vec<(String, String)> {
    // SAFETY: the caller's contract is the same.
    unsafe {
        slice(settings, count).iter().map(|it| (it.name.text().into_owned(), it.value.text().into_owned())).collect()
    }
}

#[repr(C)]
pub struct Setup {
    pub agent: Str,
    pub settings: *const Setting,
    pub setting_count: usize,
    pub game: Str,
    pub game_settings: *const Setting,
    pub game_setting_count: usize,
    pub bank: Str,
    pub game_version: u32,
    pub seats: u32,
}

#[repr(C)]
pub struct Legal {
    pub mask: *const u64,
    pub words: usize,
    pub free_text: u32,
}

impl Legal {
    /// Points at `legal`, which the caller must keep alive.
    #[inline]
    pub fn new(legal: &parlour_core::Legal) -> Self {
        Self { mask: legal.mask.as_ptr(), words: legal.mask.len(), free_text: legal.free_text.into() }
    }

    /// # Safety
    /// As for [`slice()`].
    #[inline]
    pub unsafe fn read(&self) -> parlour_core::Legal {
        // SAFETY: the caller's contract is the same.
        let words = unsafe { slice(self.mask, self.words) };
        let padded = || std::array::from_fn(|word| words.get(word).copied().unwrap_or(0));
        parlour_core::Legal {
            mask: words.first_chunk().copied().unwrap_or_else(padded),
            free_text: self.free_text != 0,
        }
    }
}

#[repr(C)]
pub struct Action {
    pub index: u32,
    pub text: Str,
}

#[repr(C)]
pub struct Outcome {
    pub scores: *const i32,
    pub seats: u32,
    pub ending: u32,
}

impl Outcome {
    /// Points at `outcome`, which the caller must keep alive.
    #[inline]
    pub fn new(outcome: &parlour_core::Outcome) -> Self {
        let ending = match outcome.ending {
            Ending::Finished => FINISHED,
            Ending::Truncated => TRUNCATED,
            Ending::Forfeited(_) => FORFEITED,
        };
        Self { scores: outcome.scores().as_ptr(), seats: outcome.scores().len() as u32, ending }
    }

    /// # Safety
    /// As for [`slice()`].
    #[inline]
    pub unsafe fn read(&self) -> parlour_core::Outcome {
        // SAFETY: the caller's contract is the same.
        let scores = unsafe { slice(self.scores, self.seats as usize) };
        let offender = || scores.iter().position(|&score| score < 0).and_then(Seat::new).unwrap_or_default();
        let ending = match self.ending {
            FINISHED => Ending::Finished,
            FORFEITED => Ending::Forfeited(offender()),
            _ => Ending::Truncated,
        };
        parlour_core::Outcome::new(ending, scores.iter().copied())
    }
}

pub type CreateFactory = unsafe extern "C" fn(&Setup, &mut *mut c_void, &mut Message) -> Status;
pub type CreatePlayer = unsafe extern "C" fn(*mut c_void, &mut *mut c_void, &mut Message) -> Status;
pub type Destroy = unsafe extern "C" fn(*mut c_void);
pub type Usage = unsafe extern "C" fn(*mut c_void, &mut Message);
pub type Begin = unsafe extern "C" fn(*mut c_void, u32, u64, u64, &mut Message) -> Status;
pub type Observe = unsafe extern "C" fn(*mut c_void, *const u8, usize, &mut Message) -> Status;
pub type Act = unsafe extern "C" fn(*mut c_void, &Legal, &mut Action, &mut Note, &mut Message) -> Status;
pub type End = unsafe extern "C" fn(*mut c_void, &Outcome, &mut Message) -> Status;
pub type Extension = unsafe extern "C" fn(*const c_char) -> *const c_void;

/// Every function is an `Option`, since C may leave any of them null; the host checks for the required ones.
#[repr(C)]
pub struct Agent {
    pub name: Str,
    pub about: Str,
    pub game: Str,
    pub game_version: u32,
    pub flags: u32,
    pub params: *const Param,
    pub param_count: usize,
    pub create_factory: Option<CreateFactory>,
    pub destroy_factory: Option<Destroy>,
    pub usage: Option<Usage>,
    pub create_player: Option<CreatePlayer>,
    pub destroy_player: Option<Destroy>,
    pub begin: Option<Begin>,
    pub observe: Option<Observe>,
    pub act: Option<Act>,
    pub end: Option<End>,
    pub extension: Option<Extension>,
}

#[repr(C)]
pub struct Plugin {
    pub abi_version: u32,
    pub agents: *const Agent,
    pub agent_count: usize,
}

/// A [`Plugin`] that is known to keep the header's contracts, so that safe code can hand it to a host.
#[derive(Clone, Copy)]
pub struct SoundPlugin(&'static Plugin);

impl SoundPlugin {
    /// # Safety
    /// `plugin` has this [`ABI_VERSION`], and it and its functions keep every contract in the header.
    pub unsafe fn new(plugin: &'static Plugin) -> Self {
        Self(plugin)
    }

    pub fn get(self) -> &'static Plugin {
        self.0
    }
}

// SAFETY: by the header's contract, all that a plugin points to is immutable and lasts for the life of the process.
unsafe impl Send for SoundPlugin {}
// SAFETY: as for `Send`.
unsafe impl Sync for SoundPlugin {}
