//! The C ABI of game plugins: the Rust twin of [`HEADER`], and the bridge between it and a [`GameKind`].
//!
//! Both sides cross both ways. A plugin exports its games and the host imports them; the host exports a game to an
//! agent that asks for the rules, and the agent imports it.

mod encoding;
mod export;
mod import;
mod json;

use std::{
    ffi::{CStr, c_char, c_void},
    sync::{Mutex, PoisonError},
};

pub use json::Description;
use parlour_core::GameKind;

use crate::{Action, Destroy, Legal, Message, Note, Outcome, Setting, Setup, Status, Str};

/// `parlour_game.h`.
pub const HEADER: &str = include_str!("../../include/parlour_game.h");

pub const GAME_ABI_VERSION: u32 = 1;

/// The symbol that a library of games exports, of type [`Entry`].
pub const ENTRY_SYMBOL: &str = "parlour_games";

pub type Entry = unsafe extern "C" fn() -> *const Games;

pub const SHOW: u32 = 0;
pub const KNOWN: u32 = 1;
pub const REVEAL: u32 = 2;

pub const ENCODING: &CStr = c"parlour.encoding/1";
pub const WANTS_GAME: &CStr = c"parlour.game/1";

type Any = *mut c_void;
type Shared = *const c_void;

#[repr(C)]
pub struct Sink {
    pub context: Any,
    pub write: unsafe extern "C" fn(Any, *const u8, usize),
}

impl Sink {
    /// What `fill` returns, and the bytes that it wrote.
    fn collect<T>(fill: impl FnOnce(&Self) -> T) -> (T, Vec<u8>) {
        unsafe extern "C" fn write(context: Any, bytes: *const u8, len: usize) {
            // SAFETY: the context is the vector below, and the writer keeps its bytes valid during the call.
            unsafe { (*context.cast::<Vec<u8>>()).extend_from_slice(crate::slice(bytes, len)) }
        }
        let mut bytes = Vec::<u8>::new();
        (fill(&Self { context: (&raw mut bytes).cast(), write }), bytes)
    }

    /// As [`collect`](Self::collect), for text. Empty text is none.
    fn text<T>(fill: impl FnOnce(&Self) -> T) -> (T, Option<String>) {
        let (result, bytes) = Self::collect(fill);
        (result, (!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).into_owned()))
    }

    fn put(&self, bytes: impl AsRef<[u8]>) {
        // SAFETY: a sink reaches this crate only from a side that keeps the header's contracts.
        unsafe { (self.write)(self.context, bytes.as_ref().as_ptr(), bytes.as_ref().len()) }
    }
}

#[repr(C)]
pub struct Scribe {
    pub context: Any,
    pub tell: unsafe extern "C" fn(Any, u32, *const u8, usize),
    pub publish: Option<unsafe extern "C" fn(Any, *const u8, usize)>,
    pub count: unsafe extern "C" fn(Any, u32, u32, i32),
    pub ask: unsafe extern "C" fn(Any, u32, &Legal),
    pub chance: unsafe extern "C" fn(Any, *const f64, usize),
    pub finish: unsafe extern "C" fn(Any, &Outcome),
}

#[repr(C)]
pub struct Loading {
    pub settings: *const Setting,
    pub setting_count: usize,
    pub context: Any,
    pub read_bank: unsafe extern "C" fn(Any, Str, Str, Str, &Sink, &mut Message) -> Status,
}

#[derive(Default)]
#[repr(C)]
pub struct Speech {
    pub hearers: u32,
    pub told: u32,
    pub labels: u32,
    pub answer: u32,
}

pub type WriteEvent = unsafe extern "C" fn(&Game, *const u8, usize, &Sink);
pub type ReadEvent = unsafe extern "C" fn(&Game, Str, &Sink, &mut Message) -> Status;
pub type Load = unsafe extern "C" fn(&Game, &Loading, &mut Any, &Sink, &mut Message) -> Status;
pub type CreateTable = unsafe extern "C" fn(Any, Shared, &mut Any, &mut Message) -> Status;
pub type Deal = unsafe extern "C" fn(Any, Option<&[u64; 2]>, &[f64; 8], &Scribe, &mut Message) -> Status;
pub type Apply = unsafe extern "C" fn(Any, &Action, &Note, &mut u32, &Scribe, &mut Message) -> Status;

/// Every function is an `Option`, since C may leave any of them null; importing checks for the required ones.
#[repr(C)]
pub struct Game {
    pub description: Str,
    pub data: Shared,
    pub action_name: Option<unsafe extern "C" fn(&Game, u32, &Sink)>,
    pub event_length: Option<unsafe extern "C" fn(&Game, *const u8, usize) -> usize>,
    pub event_text: Option<WriteEvent>,
    pub event_json: Option<WriteEvent>,
    pub event_record: Option<ReadEvent>,
    pub load: Option<Load>,
    pub unload: Option<Destroy>,
    pub create_table: Option<CreateTable>,
    pub destroy_table: Option<Destroy>,
    pub deal: Option<Deal>,
    pub apply: Option<Apply>,
    pub draw: Option<unsafe extern "C" fn(Any, usize, &Scribe, &mut Message) -> Status>,
    pub describe: Option<unsafe extern "C" fn(Shared, u32, u32, &Sink, &mut Message) -> Status>,
    pub speech: Option<unsafe extern "C" fn(Shared, &Action, u32, &mut Speech, &mut Message) -> Status>,
    pub extension: Option<unsafe extern "C" fn(*const c_char) -> Shared>,
}

#[repr(C)]
pub struct Encoding {
    pub create: unsafe extern "C" fn(Any, Shared, f64, &mut Any, &Sink, &mut Message) -> Status,
    pub destroy: Destroy,
    pub begin: unsafe extern "C" fn(Any, u32),
    pub observe: unsafe extern "C" fn(Any, *const u8, usize) -> Status,
    pub fill: unsafe extern "C" fn(Shared, *mut f32, usize) -> Status,
    pub action: unsafe extern "C" fn(Shared, usize) -> i32,
    pub reward: unsafe extern "C" fn(Shared, &Outcome) -> f32,
    pub believe: unsafe extern "C" fn(Shared, &mut parlour_core::Weights) -> u32,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WantsGame {
    pub create_factory: unsafe extern "C" fn(&Setup, &'static Game, &mut Any, &mut Message) -> Status,
}

#[repr(C)]
pub struct Games {
    pub abi_version: u32,
    pub games: *const &'static Game,
    pub game_count: usize,
}

/// A [`Game`] that is known to keep the header's contracts, so that safe code can use it.
#[derive(Clone, Copy)]
pub struct SoundGame(&'static Game);

// SAFETY: by the header's contract, all that a game points to is immutable and lasts for the life of the process.
unsafe impl Send for SoundGame {}
// SAFETY: as for `Send`.
unsafe impl Sync for SoundGame {}
impl std::panic::RefUnwindSafe for SoundGame {}

/// Each game that has crossed, in both forms. Neither is ever freed, so each is made once.
static CROSSED: Mutex<Vec<(GameKind, SoundGame)>> = Mutex::new(Vec::new());

impl SoundGame {
    /// # Safety
    /// `game` is of this [`GAME_ABI_VERSION`], and it and its functions keep every contract in the header.
    pub unsafe fn new(game: &'static Game) -> Self {
        Self(game)
    }

    /// The C form of `kind`.
    pub fn export(kind: GameKind) -> Self {
        // Games with no data may share an address, so their names are compared too.
        let identity = |kind: &GameKind| (std::ptr::from_ref(kind.code()).addr(), kind.name, kind.version, kind.about);
        let mut crossed = CROSSED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, game)) = crossed.iter().find(|(known, _)| identity(known) == identity(&kind)) {
            return game;
        }
        let game = Self(Box::leak(Box::new(export::game(kind))));
        crossed.push((kind, game));
        game
    }

    /// The game as the engine holds it, whose every call crosses the ABI. The error says what it lacks.
    pub fn import(self) -> Result<GameKind, String> {
        static IMPORTED: Mutex<Vec<(GameKind, SoundGame)>> = Mutex::new(Vec::new());
        let mut imported = IMPORTED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(kind, _)) = imported.iter().find(|(_, known)| std::ptr::eq(known.0, self.0)) {
            return Ok(kind);
        }
        let kind = import::kind(self)?;
        imported.push((kind, self));
        // An agent that is lent this game then calls its library directly.
        CROSSED.lock().unwrap_or_else(PoisonError::into_inner).push((kind, self));
        Ok(kind)
    }

    pub fn get(self) -> &'static Game {
        self.0
    }
}

fn to_bits(flags: impl IntoIterator<Item = bool>) -> u32 {
    flags.into_iter().enumerate().fold(0, |bits, (at, flag)| bits | u32::from(flag) << at)
}

fn to_grade(bits: u32) -> parlour_core::Grade {
    parlour_core::Grade(std::array::from_fn(|at| bits >> at & 1 == 1))
}

/// The cause of any status but [`OK`](crate::OK).
#[inline]
fn checked(call: impl FnOnce(&mut Message) -> Status) -> Result<(), String> {
    let mut why = Message::default();
    match call(&mut why) {
        crate::OK => Ok(()),
        _ => Err(Some(why.take()).filter(|cause| !cause.is_empty()).unwrap_or_else(|| "it gave no cause".to_owned())),
    }
}

/// Runs a game's own code, from which nothing may unwind into C.
#[inline]
fn guard(why: &mut Message, call: impl FnOnce() -> Result<(), String>) -> Status {
    match parlour_core::erased::guard(call).flatten() {
        Ok(()) => crate::OK,
        Err(cause) => {
            why.set(&cause);
            crate::FAULT
        }
    }
}

/// # Safety
/// `pointer` came from `Box::<T>::into_raw`, and is not used again.
unsafe extern "C" fn destroy<T>(pointer: Any) {
    // SAFETY: the caller's contract.
    let _ = parlour_core::erased::guard(|| drop(unsafe { Box::from_raw(pointer.cast::<T>()) }));
}
