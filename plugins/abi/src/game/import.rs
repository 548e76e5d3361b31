//! A [`Game`] of C functions, as the engine's erased game.
//!
//! # Safety
//! Every call relies on the game being a [`SoundGame`], and on each pointer being one that it made and is still alive.

use std::{
    ptr::{null, null_mut},
    sync::Arc,
};

use parlour_core::{
    BankFile, Claim, Encoder, GameKind, Grade, Handicaps, Label, Odds, Param, Question, Seat, Seed, SpecError, Speech,
    erased::{Facts, Kind, Loaded, Minutes, Position},
};
use serde_json::Value;

use super::{
    Any, Apply, CreateTable, Deal, Game, Load, Loading, ReadEvent, Scribe, Shared, Sink, SoundGame, WriteEvent,
    checked, encoding, guard,
    json::{self, Description, LoadedFacts},
    to_bits, to_grade,
};
use crate::{Action, Destroy, Legal, Message, Note, Outcome, Status, Str, slice};

/// A game's functions, with the required ones known to be there.
#[derive(Clone, Copy)]
struct Foreign {
    game: SoundGame,
    description: &'static Description,
    action_name: unsafe extern "C" fn(&Game, u32, &Sink),
    event_length: unsafe extern "C" fn(&Game, *const u8, usize) -> usize,
    event_text: WriteEvent,
    event_json: WriteEvent,
    event_record: ReadEvent,
    load: Load,
    create_table: CreateTable,
    destroy_table: Destroy,
    deal: Deal,
    apply: Apply,
}

pub fn kind(sound: SoundGame) -> Result<GameKind, String> {
    let game = sound.get();
    // SAFETY: see the module's contract.
    let description = serde_json::from_slice::<Description>(unsafe { game.description.bytes() });
    let description = description.map_err(|error| format!("the description of one of its games is wrong: {error}"))?;
    let description = &*Box::leak(Box::new(description));
    let lacks = |function| format!("its game `{}` has no `{function}` function", description.name.escape_debug());
    let foreign = Foreign {
        game: sound,
        description,
        action_name: game.action_name.ok_or_else(|| lacks("action_name"))?,
        event_length: game.event_length.ok_or_else(|| lacks("event_length"))?,
        event_text: game.event_text.ok_or_else(|| lacks("event_text"))?,
        event_json: game.event_json.ok_or_else(|| lacks("event_json"))?,
        event_record: game.event_record.ok_or_else(|| lacks("event_record"))?,
        load: game.load.ok_or_else(|| lacks("load"))?,
        create_table: game.create_table.ok_or_else(|| lacks("create_table"))?,
        destroy_table: game.destroy_table.ok_or_else(|| lacks("destroy_table"))?,
        deal: game.deal.ok_or_else(|| lacks("deal"))?,
        apply: game.apply.ok_or_else(|| lacks("apply"))?,
    };
    Ok(description.kind(Box::leak(Box::new(foreign))))
}

impl Kind for Foreign {
    fn params(&self) -> Vec<Param> {
        self.description.params.clone()
    }

    fn secret_params(&self) -> Vec<Param> {
        self.description.secret_params.clone()
    }

    fn handicap(&self) -> Option<&str> {
        self.description.handicap.as_deref()
    }

    fn load(&self, loading: &mut parlour_core::Loading<'_>) -> Result<Arc<dyn Loaded>, SpecError> {
        let (asked, mut pointer) = (loading.params().spec().settings.clone(), null_mut());
        let settings = crate::settings(&asked);
        let context = std::ptr::from_mut(loading).cast();
        let lent = Loading { settings: settings.as_ptr(), setting_count: settings.len(), context, read_bank };
        // SAFETY: see the module's contract; all that is lent outlasts the call.
        let load =
            |facts: &Sink| checked(|why| unsafe { (self.load)(self.game.get(), &lent, &mut pointer, facts, why) });
        let (loaded, facts) = Sink::collect(load);
        loaded?;
        let handle = Arc::new(Handle { game: self.game, pointer });
        let LoadedFacts { facts, notices, settings, questions } = serde_json::from_slice(&facts)
            .map_err(|error| format!("the facts of the game `{}` are wrong: {error}", self.description.name))?;
        notices.into_iter().for_each(|notice| loading.notice(notice));
        settings.into_iter().for_each(|(name, value)| loading.set(&name, value));
        Ok(Arc::new(ForeignGame { functions: *self, handle, facts, questions }))
    }

    fn action_name(&self, index: u32) -> Option<String> {
        // SAFETY: see the module's contract.
        Sink::text(|name| unsafe { (self.action_name)(self.game.get(), index, name) }).1
    }

    fn event_length(&self, records: &[u8]) -> Option<usize> {
        // SAFETY: see the module's contract.
        Some(unsafe { (self.event_length)(self.game.get(), records.as_ptr(), records.len()) })
    }

    fn event_text(&self, record: &[u8]) -> Option<String> {
        // SAFETY: see the module's contract.
        Sink::text(|text| unsafe { (self.event_text)(self.game.get(), record.as_ptr(), record.len(), text) }).1
    }

    fn event_json(&self, record: &[u8]) -> Option<Value> {
        // SAFETY: see the module's contract.
        let write = |json: &Sink| unsafe { (self.event_json)(self.game.get(), record.as_ptr(), record.len(), json) };
        serde_json::from_slice(&Sink::collect(write).1).ok()
    }

    fn event_record(&self, json: &Value) -> serde_json::Result<Vec<u8>> {
        let (game, json) = (self.game.get(), json::write(json));
        let (read, record) = Sink::collect(|record| {
            // SAFETY: see the module's contract.
            checked(|why| unsafe { (self.event_record)(game, Str::new(&json), record, why) })
        });
        read.map(|()| record).map_err(serde::de::Error::custom)
    }
}

unsafe extern "C" fn read_bank(
    loading: Any,
    path: Str,
    format: Str,
    columns: Str,
    sink: &Sink,
    why: &mut Message,
) -> Status {
    // SAFETY: the context is the `Loading` that `load` lent, and the strings are valid during the call.
    let (loading, texts) = unsafe {
        (
            &mut *loading.cast::<parlour_core::Loading<'_>>(),
            [path, format, columns].map(|text| text.text().into_owned()),
        )
    };
    let [path, format, columns] = texts.map(|text| (!text.is_empty()).then_some(text));
    guard(why, || {
        let questions = loading.read_bank(&BankFile { path, format, columns }).map_err(|error| error.0)?;
        sink.put(json::write(&questions));
        Ok(())
    })
}

/// A loaded game, which its tables and encoders keep alive.
pub(super) struct Handle {
    pub game: SoundGame,
    pub pointer: Any,
}

// SAFETY: the header lets many threads use a loaded game at once.
unsafe impl Send for Handle {}
// SAFETY: as for `Send`.
unsafe impl Sync for Handle {}

impl Drop for Handle {
    fn drop(&mut self) {
        if let Some(unload) = self.game.get().unload {
            // SAFETY: every table and encoder holds this handle, so none is left.
            unsafe { unload(self.pointer) }
        }
    }
}

struct ForeignGame {
    functions: Foreign,
    handle: Arc<Handle>,
    facts: Facts,
    questions: Vec<Question>,
}

impl Loaded for ForeignGame {
    fn facts(&self) -> Facts {
        self.facts.clone()
    }

    fn position(self: Arc<Self>) -> Box<dyn Position> {
        Box::new(ForeignTable { game: self, pointer: None })
    }

    fn questions(&self) -> &[Question] {
        &self.questions
    }

    fn encoder(&self, handicap: Option<f64>) -> Option<Encoder> {
        encoding::import(&self.handle, &self.functions.description.name, handicap)
    }
}

struct ForeignTable {
    game: Arc<ForeignGame>,
    /// `None` until the first deal.
    pointer: Option<Any>,
}

// SAFETY: the header lets a table move between threads, and it is not `Sync`.
unsafe impl Send for ForeignTable {}

impl ForeignTable {
    fn create(&self, original: Shared) -> Result<Any, String> {
        let (game, mut table) = (&self.game, null_mut());
        // SAFETY: see the module's contract.
        checked(|why| unsafe { (game.functions.create_table)(game.handle.pointer, original, &mut table, why) })?;
        Ok(table)
    }

    fn table(&self) -> Result<Any, String> {
        self.pointer.ok_or_else(|| "it has not been dealt".to_owned())
    }

    #[inline]
    fn step(&mut self, minutes: &mut Minutes, call: impl FnOnce(&Foreign, Any, &Scribe, &mut Message) -> Status) {
        let publish = minutes.public_events().map(|_| publish as _);
        let mut dictation = Dictation { minutes, endings: 0 };
        let scribe = Scribe { context: (&raw mut dictation).cast(), tell, publish, count, ask, chance, finish };
        let table = self.pointer.map_or_else(|| self.create(null()), Ok).map(|table| *self.pointer.insert(table));
        match table.and_then(|table| checked(|why| call(&self.game.functions, table, &scribe, why))) {
            Err(cause) => dictation.minutes.fail(cause),
            // What it went on to say must not cover a failure.
            Ok(()) if dictation.endings != 1 || dictation.minutes.failure().is_some() => {
                dictation.minutes.fail("a step must end with one call of `ask`, `chance` or `finish`");
            }
            Ok(()) => {}
        }
    }

    fn begin(&mut self, seed: Option<[u64; 2]>, handicaps: &Handicaps, minutes: &mut Minutes) {
        let handicaps = std::array::from_fn(|seat| handicaps.get(seat).copied().flatten().unwrap_or(f64::NAN));
        // SAFETY: see the module's contract.
        self.step(minutes, |game, table, scribe, why| unsafe {
            (game.deal)(table, seed.as_ref(), &handicaps, scribe, why)
        });
    }

    fn describe(&self, what: u32, which: u32) -> Result<Option<String>, String> {
        let (Some(describe), table) = (self.game.functions.game.get().describe, self.table()?) else { return Ok(None) };
        // SAFETY: see the module's contract.
        let (described, text) = Sink::text(|text| checked(|why| unsafe { describe(table, what, which, text, why) }));
        described.map(|()| text)
    }
}

impl Position for ForeignTable {
    fn deal(&mut self, Seed(seed): Seed, handicaps: &Handicaps, minutes: &mut Minutes) {
        self.begin(Some([seed as u64, (seed >> 64) as u64]), handicaps, minutes);
    }

    fn start(&mut self, minutes: &mut Minutes) {
        self.begin(None, &[], minutes);
    }

    fn apply(&mut self, index: u32, text: &str, note: &Note, minutes: &mut Minutes) -> Grade {
        let (action, mut grade) = (Action { index, text: Str::new(text) }, 0);
        // SAFETY: see the module's contract.
        self.step(minutes, |game, table, scribe, why| unsafe {
            (game.apply)(table, &action, note, &mut grade, scribe, why)
        });
        to_grade(grade)
    }

    fn draw(&mut self, outcome: usize, minutes: &mut Minutes) {
        match self.game.functions.game.get().draw {
            // SAFETY: see the module's contract.
            Some(draw) => self.step(minutes, |_, table, scribe, why| unsafe { draw(table, outcome, scribe, why) }),
            None => minutes.fail("it calls `chance`, and has no `draw` function"),
        }
    }

    fn speech(&self, index: u32, text: &str, grade: Grade) -> Result<Speech, String> {
        let (action, mut said) = (Action { index, text: Str::new(text) }, super::Speech::default());
        if let (Some(speech), table) = (self.game.functions.game.get().speech, self.table()?) {
            // SAFETY: see the module's contract.
            checked(|why| unsafe { speech(table, &action, to_bits(grade.0), &mut said, why) })?;
        }
        let has = |bits: u32, at: usize| bits >> at & 1 == 1;
        let heard = Claim::to(Seat::first(self.game.facts.seats).filter(|seat| has(said.hearers, seat.index())));
        let label =
            |claim: Claim, (at, (label, _))| claim.with(label, has(said.told, at).then(|| has(said.labels, at)));
        let claim = (said.hearers != 0).then(|| Label::ALL.into_iter().enumerate().fold(heard, label));
        Ok(Speech { claim, doubts: (said.answer != 0).then_some(said.answer == 2) })
    }

    fn show(&self) -> Result<String, String> {
        self.describe(super::SHOW, 0).map(Option::unwrap_or_default)
    }

    fn reveal(&self, action: u32) -> Result<Option<String>, String> {
        self.describe(super::REVEAL, action)
    }

    fn known(&self, seat: Seat) -> Result<Option<String>, String> {
        self.describe(super::KNOWN, seat.index() as u32)
    }

    fn duplicate(&self) -> Result<Box<dyn Position>, String> {
        let pointer = self.pointer.map(|original| self.create(original)).transpose()?;
        Ok(Box::new(Self { game: Arc::clone(&self.game), pointer }))
    }
}

impl Drop for ForeignTable {
    fn drop(&mut self) {
        if let Some(table) = self.pointer {
            // SAFETY: this is the last use of the table, and its game is still alive.
            unsafe { (self.game.functions.destroy_table)(table) }
        }
    }
}

/// The context of a [`Scribe`].
struct Dictation<'a> {
    minutes: &'a mut Minutes,
    /// How often the game has said what comes next.
    endings: u32,
}

impl Dictation<'_> {
    /// # Safety
    /// `context` is that of the scribe of a step that is under way.
    #[inline]
    unsafe fn at<'a>(context: Any, endings: u32) -> &'a mut Minutes {
        // SAFETY: the caller's contract.
        let dictation = unsafe { &mut *context.cast::<Dictation<'a>>() };
        dictation.endings += endings;
        dictation.minutes
    }
}

unsafe extern "C" fn tell(context: Any, seat: u32, records: *const u8, len: usize) {
    // SAFETY: a game calls its scribe only during the step, with pointers that are valid during the call.
    let (minutes, records) = unsafe { (Dictation::at(context, 0), slice(records, len)) };
    if let Some(seat) = minutes.seat(seat as usize) {
        minutes.record(seat, records);
    }
}

unsafe extern "C" fn publish(context: Any, records: *const u8, len: usize) {
    // SAFETY: as in `tell`.
    unsafe { Dictation::at(context, 0).record_public(slice(records, len)) };
}

unsafe extern "C" fn count(context: Any, seat: u32, counter: u32, amount: i32) {
    // SAFETY: as in `tell`.
    let minutes = unsafe { Dictation::at(context, 0) };
    if let Some(seat) = minutes.seat(seat as usize) {
        minutes.tally_mut().add(seat, counter as usize, amount);
    }
}

unsafe extern "C" fn ask(context: Any, seat: u32, legal: &Legal) {
    // SAFETY: as in `tell`.
    let (minutes, legal) = unsafe { (Dictation::at(context, 1), legal.read()) };
    if let Some(seat) = minutes.seat(seat as usize) {
        minutes.ask(seat, legal);
    }
}

unsafe extern "C" fn chance(context: Any, weights: *const f64, outcomes: usize) {
    // SAFETY: as in `tell`.
    let (minutes, listed) = unsafe { (Dictation::at(context, 1), slice(weights, outcomes)) };
    minutes.leave_to_chance(if weights.is_null() { Odds::Even(outcomes) } else { Odds::Weighted(listed.to_vec()) });
}

unsafe extern "C" fn finish(context: Any, outcome: &Outcome) {
    // SAFETY: as in `tell`.
    unsafe { Dictation::at(context, 1).finish(outcome.read()) }
}
