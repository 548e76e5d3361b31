//! Any game behind the functions of a [`Game`].
//!
//! # Safety
//! Each function relies on its caller keeping the header's contracts: a pointer is one that this module made and has
//! not destroyed, a table is used by one thread at a time, and what is passed in is valid during the call.

use std::{cell::Cell, ffi::CStr};

use parlour_core::{
    AnyGame, BankFile, GameKind, Label, MAX_SEATS, Odds, Seat, Seed, Spec, SpecError, Statistic, Turn,
    erased::{Minutes, Position},
};

use super::{
    Any, Game, Loading, Scribe, Shared, Sink, Speech, checked, destroy, encoding, guard,
    json::{self, Description, LoadedFacts},
    to_bits, to_grade,
};
use crate::{Action, Legal, Message, Note, Outcome, Status, Str, slice};

pub fn game(kind: GameKind) -> Game {
    Game {
        description: Str::new(json::write(&Description::of(&kind)).leak()),
        data: Box::into_raw(Box::new(kind)).cast(),
        action_name: Some(action_name),
        event_length: Some(event_length),
        event_text: Some(event_text),
        event_json: Some(event_json),
        event_record: Some(event_record),
        load: Some(load),
        unload: Some(destroy::<Loaded>),
        create_table: Some(create_table),
        destroy_table: Some(destroy::<Table>),
        deal: Some(deal),
        apply: Some(apply),
        draw: Some(draw),
        describe: Some(describe),
        speech: Some(speech),
        extension: Some(extension),
    }
}

pub(super) struct Loaded {
    pub game: AnyGame,
    shape: Shape,
}

/// How many seats, and how many counters each.
type Shape = (usize, usize);

struct Table {
    position: Box<dyn Position>,
    shape: Shape,
}

fn kind_of(game: &Game) -> &GameKind {
    // SAFETY: these functions are only ever in a game that `game` made.
    unsafe { &*game.data.cast() }
}

unsafe extern "C" fn action_name(game: &Game, index: u32, name: &Sink) {
    name.put(kind_of(game).action_name(index).unwrap_or_default());
}

unsafe extern "C" fn event_length(game: &Game, records: *const u8, len: usize) -> usize {
    // SAFETY: see the module's contract.
    kind_of(game).code().event_length(unsafe { slice(records, len) }).unwrap_or(0)
}

unsafe extern "C" fn event_text(game: &Game, record: *const u8, len: usize, text: &Sink) {
    // SAFETY: see the module's contract.
    text.put(kind_of(game).code().event_text(unsafe { slice(record, len) }).unwrap_or_default());
}

unsafe extern "C" fn event_json(game: &Game, record: *const u8, len: usize, json: &Sink) {
    // SAFETY: see the module's contract.
    let event = kind_of(game).code().event_json(unsafe { slice(record, len) });
    json.put(event.as_ref().map(json::write).unwrap_or_default());
}

unsafe extern "C" fn event_record(game: &Game, json: Str, record: &Sink, why: &mut Message) -> Status {
    guard(why, || {
        // SAFETY: see the module's contract.
        let event = serde_json::from_slice(unsafe { json.bytes() });
        let bytes = event.and_then(|event| kind_of(game).event_record(&event));
        bytes.map(|bytes| record.put(bytes)).map_err(|error| error.to_string())
    })
}

unsafe extern "C" fn load(game: &Game, loading: &Loading, loaded: &mut Any, facts: &Sink, why: &mut Message) -> Status {
    let read_bank = |BankFile { path, format, columns }: &BankFile, _: &mut Vec<String>| {
        let [path, format, columns] = [path, format, columns].map(|text| Str::new(text.as_deref().unwrap_or("")));
        let read = |sink: &Sink| {
            // SAFETY: see the module's contract.
            checked(|why| unsafe { (loading.read_bank)(loading.context, path, format, columns, sink, why) })
        };
        let (result, questions) = Sink::collect(read);
        result?;
        serde_json::from_slice(&questions).map_err(|error| SpecError(error.to_string()))
    };
    guard(why, || {
        let kind = kind_of(game);
        // SAFETY: see the module's contract.
        let settings = unsafe { crate::read_settings(loading.settings, loading.setting_count) };
        let spec = Spec { name: kind.name.to_owned(), argument: None, settings };
        let game = kind.load(&spec, &read_bank).map_err(|error| error.0)?;
        facts.put(json::write(&LoadedFacts {
            facts: game.code().facts(),
            notices: game.notices().to_vec(),
            settings: game.spec().settings.iter().cloned().collect(),
            questions: game.questions().to_vec(),
        }));
        let shape = (game.seats(), Statistic::counters(&game.statistics()));
        *loaded = Box::into_raw(Box::new(Loaded { game, shape })).cast();
        Ok(())
    })
}

unsafe extern "C" fn create_table(game: Any, original: Shared, table: &mut Any, why: &mut Message) -> Status {
    // SAFETY: see the module's contract.
    let (loaded, original) = unsafe { (&*game.cast::<Loaded>(), original.cast::<Table>().as_ref()) };
    guard(why, || {
        let position = match original {
            Some(original) => original.position.duplicate()?,
            None => loaded.game.code().clone().position(),
        };
        *table = Box::into_raw(Box::new(Table { position, shape: loaded.shape })).cast();
        Ok(())
    })
}

/// Takes one step, and passes its minutes on to the `scribe`.
#[inline]
unsafe fn step(
    table: Any,
    scribe: &Scribe,
    why: &mut Message,
    take: impl FnOnce(&mut dyn Position, &mut Minutes),
) -> Status {
    thread_local! {
        /// Tables share these, so that copying one, as a search does at every node, copies its position alone.
        static SPARE: Cell<Option<(Shape, Box<Minutes>)>> = const { Cell::new(None) };
    }
    // SAFETY: see the module's contract.
    let Table { position, shape } = unsafe { &mut *table.cast::<Table>() };
    guard(why, || {
        let spare = SPARE.take().filter(|(fits, _)| fits == shape);
        let mut minutes = spare.map_or_else(|| Box::new(Minutes::new(shape.0, shape.1)), |(_, minutes)| minutes);
        minutes.clear();
        minutes.watch(scribe.publish.is_some());
        take(position.as_mut(), &mut minutes);
        minutes.failure().map_or(Ok(()), Err)?;
        // SAFETY: see the module's contract.
        unsafe { dictate(&minutes, *shape, scribe) };
        SPARE.set(Some((*shape, minutes)));
        Ok(())
    })
}

#[inline]
unsafe fn dictate(minutes: &Minutes, (seats, counters): Shape, scribe: &Scribe) {
    let context = scribe.context;
    // SAFETY: the caller vouches for the scribe, and all that it is shown outlasts each call.
    unsafe {
        for seat in Seat::first(seats).filter(|&seat| !minutes.events(seat).is_empty()) {
            (scribe.tell)(context, seat.index() as u32, minutes.events(seat).as_ptr(), minutes.events(seat).len());
        }
        if let Some((publish, records)) = scribe.publish.zip(minutes.public_events()) {
            publish(context, records.as_ptr(), records.len());
        }
        for (at, &amount) in minutes.counts().iter().enumerate().filter(|(_, amount)| **amount != 0) {
            (scribe.count)(context, (at / counters) as u32, (at % counters) as u32, amount);
        }
        match (minutes.odds(), minutes.turn()) {
            (Some(Odds::Even(outcomes)), _) => (scribe.chance)(context, std::ptr::null(), *outcomes),
            (Some(Odds::Weighted(weights)), _) => (scribe.chance)(context, weights.as_ptr(), weights.len()),
            (None, (Turn::Of(seat), legal)) => (scribe.ask)(context, seat.index() as u32, &Legal::new(legal)),
            (None, (Turn::Over(outcome), _)) => (scribe.finish)(context, &Outcome::new(outcome)),
        }
    }
}

unsafe extern "C" fn deal(
    table: Any,
    seed: Option<&[u64; 2]>,
    handicaps: &[f64; MAX_SEATS],
    scribe: &Scribe,
    why: &mut Message,
) -> Status {
    let handicaps = handicaps.map(|value| (!value.is_nan()).then_some(value));
    let deal = |position: &mut dyn Position, minutes: &mut Minutes| match seed {
        Some(&[low, high]) => position.deal(Seed(u128::from(high) << 64 | u128::from(low)), &handicaps, minutes),
        None => position.start(minutes),
    };
    // SAFETY: see the module's contract.
    unsafe { step(table, scribe, why, deal) }
}

unsafe extern "C" fn apply(
    table: Any,
    action: &Action,
    note: &Note,
    grade: &mut u32,
    scribe: &Scribe,
    why: &mut Message,
) -> Status {
    // SAFETY: see the module's contract.
    unsafe {
        step(table, scribe, why, |position, minutes| {
            *grade = to_bits(position.apply(action.index, &action.text.text(), note, minutes).0);
        })
    }
}

unsafe extern "C" fn draw(table: Any, outcome: usize, scribe: &Scribe, why: &mut Message) -> Status {
    // SAFETY: see the module's contract.
    unsafe { step(table, scribe, why, |position, minutes| position.draw(outcome, minutes)) }
}

unsafe extern "C" fn describe(table: Shared, what: u32, which: u32, text: &Sink, why: &mut Message) -> Status {
    // SAFETY: see the module's contract.
    let position = &unsafe { &*table.cast::<Table>() }.position;
    guard(why, || {
        let described = match (what, Seat::new(which as usize)) {
            (super::SHOW, _) => Some(position.show()?),
            (super::KNOWN, Some(seat)) => position.known(seat)?,
            (super::REVEAL, _) => position.reveal(which)?,
            _ => None,
        };
        text.put(described.unwrap_or_default());
        Ok(())
    })
}

unsafe extern "C" fn speech(
    table: Shared,
    action: &Action,
    grade: u32,
    said: &mut Speech,
    why: &mut Message,
) -> Status {
    // SAFETY: see the module's contract.
    let (table, text) = unsafe { (&*table.cast::<Table>(), action.text.text()) };
    guard(why, || {
        let speech = table.position.speech(action.index, &text, to_grade(grade))?;
        let claim = speech.claim.unwrap_or_default();
        let labels = Label::ALL.map(|(label, _)| claim.label(label));
        *said = Speech {
            hearers: claim.hearers().fold(0, |bits, seat| bits | 1 << seat.index()),
            told: to_bits(labels.map(|applies| applies.is_some())),
            labels: to_bits(labels.map(|applies| applies == Some(true))),
            answer: speech.doubts.map_or(0, |doubts| 1 + u32::from(doubts)),
        };
        Ok(())
    })
}

unsafe extern "C" fn extension(name: *const std::ffi::c_char) -> Shared {
    // SAFETY: the name is terminated.
    let is_encoding = unsafe { CStr::from_ptr(name) } == super::ENCODING;
    if is_encoding { std::ptr::from_ref(&encoding::EXPORTED).cast() } else { std::ptr::null() }
}
