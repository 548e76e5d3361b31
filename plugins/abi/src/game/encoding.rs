//! A game's own encoding, across the ABI both ways.
//!
//! # Safety
//! As for a game's tables: each pointer is one that its maker has not destroyed.

use std::{
    ptr::{null, null_mut},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use parlour_core::{
    Encoder, MalformedEvents, Seat, Weights,
    erased::{self, Encodes, intern},
};

use super::{
    Any, Encoding, Shared, Sink, checked, destroy,
    export::Loaded,
    guard,
    import::Handle,
    json::{self, LayoutJson},
};
use crate::{FAULT, Message, OK, Outcome, Status, slice};

pub static EXPORTED: Encoding =
    Encoding { create, destroy: destroy::<Encoder>, begin, observe, fill, action, reward, believe };

unsafe extern "C" fn create(
    game: Any,
    original: Shared,
    handicap: f64,
    made: &mut Any,
    layout: &Sink,
    why: &mut Message,
) -> Status {
    // SAFETY: see the module's contract.
    let (loaded, original) = unsafe { (&*game.cast::<Loaded>(), original.cast::<Encoder>().as_ref()) };
    guard(why, || {
        let own = || loaded.game.code().encoder((!handicap.is_nan()).then_some(handicap));
        let encoder =
            original.cloned().or_else(|| own().inspect(|new| layout.put(json::write(&LayoutJson::of(new.layout())))));
        *made = encoder.map_or(null_mut(), |encoder| Box::into_raw(Box::new(encoder)).cast());
        Ok(())
    })
}

unsafe fn look<T>(encoder: Shared, read: impl FnOnce(&Encoder) -> T) -> Option<T> {
    // SAFETY: see the module's contract.
    erased::guard(|| read(unsafe { &*encoder.cast() })).ok()
}

unsafe extern "C" fn begin(encoder: Any, seat: u32) {
    // SAFETY: see the module's contract.
    let encoder = unsafe { &mut *encoder.cast::<Encoder>() };
    let _ = erased::guard(|| encoder.begin(Seat::new(seat as usize).unwrap_or_default()));
}

unsafe extern "C" fn observe(encoder: Any, records: *const u8, len: usize) -> Status {
    // SAFETY: see the module's contract.
    let observed = erased::guard(|| unsafe { (*encoder.cast::<Encoder>()).observe(slice(records, len)) });
    if observed == Ok(Ok(())) { OK } else { FAULT }
}

unsafe extern "C" fn fill(encoder: Shared, tensor: *mut f32, len: usize) -> Status {
    // SAFETY: see the module's contract; the tensor is the caller's, and so long.
    unsafe { look(encoder, |encoder| encoder.fill(std::slice::from_raw_parts_mut(tensor, len))) }.map_or(FAULT, |()| OK)
}

unsafe extern "C" fn action(encoder: Shared, choice: usize) -> i32 {
    // SAFETY: see the module's contract.
    unsafe { look(encoder, |encoder| encoder.action(choice)) }.flatten().map_or(-1, |action| action as i32)
}

unsafe extern "C" fn reward(encoder: Shared, outcome: &Outcome) -> f32 {
    // SAFETY: see the module's contract.
    unsafe { look(encoder, |encoder| encoder.reward(&outcome.read())) }.unwrap_or(f32::NAN)
}

unsafe extern "C" fn believe(encoder: Shared, belief: &mut Weights) -> u32 {
    let believe = |encoder: &Encoder| {
        encoder.believe(belief);
        encoder.needs_knowledge().into()
    };
    // SAFETY: see the module's contract.
    unsafe { look(encoder, believe) }.unwrap_or(0)
}

/// The encoder of the loaded game `name`, if it has one. One that cannot be made fails when it is first told an event.
pub fn import(game: &Arc<Handle>, name: &str, handicap: Option<f64>) -> Option<Encoder> {
    // SAFETY: a sound game returns null, or the struct that belongs to the name.
    let functions = unsafe { (game.game.get().extension?)(super::ENCODING.as_ptr()).cast::<Encoding>().as_ref() }?;
    let (foreign, layout) = Sink::collect(|layout| Foreign::new(game, functions, null(), handicap, layout));
    if foreign.pointer.is_null() && !foreign.has_failed.load(Relaxed) {
        return None;
    }
    let layout = serde_json::from_slice::<LayoutJson>(&layout).inspect_err(|_| foreign.has_failed.store(true, Relaxed));
    Some(Encoder::from_erased(layout.unwrap_or_default().layout(intern(name)), Box::new(foreign)))
}

struct Foreign {
    game: Arc<Handle>,
    functions: &'static Encoding,
    pointer: Any,
    /// Once it has, it is not called again, and refuses every event.
    has_failed: AtomicBool,
}

// SAFETY: the header lets an encoder move between threads.
unsafe impl Send for Foreign {}
// SAFETY: a shared reference reaches only the functions that take a constant encoder.
unsafe impl Sync for Foreign {}

impl Foreign {
    fn new(
        game: &Arc<Handle>,
        functions: &'static Encoding,
        original: Shared,
        handicap: Option<f64>,
        layout: &Sink,
    ) -> Self {
        let (mut pointer, handicap) = (null_mut(), handicap.unwrap_or(f64::NAN));
        // SAFETY: see the module's contract.
        let made =
            checked(|why| unsafe { (functions.create)(game.pointer, original, handicap, &mut pointer, layout, why) });
        Self { game: Arc::clone(game), functions, pointer, has_failed: made.is_err().into() }
    }

    fn working(&self) -> Option<Any> {
        Some(self.pointer).filter(|pointer| !pointer.is_null() && !self.has_failed.load(Relaxed))
    }

    fn attempt(&self, call: impl FnOnce(Any) -> Status) -> Result<(), MalformedEvents> {
        let succeeded = self.working().map(call) == Some(OK);
        self.has_failed.store(!succeeded, Relaxed);
        succeeded.then_some(()).ok_or(MalformedEvents)
    }
}

impl Encodes for Foreign {
    fn duplicate(&self) -> Box<dyn Encodes> {
        let (game, functions) = (&self.game, self.functions);
        Box::new(match self.working() {
            Some(original) => Sink::collect(|unused| Self::new(game, functions, original, None, unused)).0,
            None => Self { game: Arc::clone(game), functions, pointer: null_mut(), has_failed: true.into() },
        })
    }

    fn begin(&mut self, seat: Seat) {
        // SAFETY: see the module's contract.
        self.working().into_iter().for_each(|encoder| unsafe { (self.functions.begin)(encoder, seat.index() as u32) });
    }

    fn observe(&mut self, records: &[u8]) -> Result<(), MalformedEvents> {
        // SAFETY: see the module's contract.
        self.attempt(|encoder| unsafe { (self.functions.observe)(encoder, records.as_ptr(), records.len()) })
    }

    fn fill(&self, tensor: &mut [f32]) {
        // SAFETY: see the module's contract.
        if self.attempt(|encoder| unsafe { (self.functions.fill)(encoder, tensor.as_mut_ptr(), tensor.len()) }).is_err()
        {
            tensor.fill(0.0);
        }
    }

    fn action(&self, choice: usize) -> Option<u32> {
        // SAFETY: see the module's contract.
        unsafe { (self.functions.action)(self.working()?, choice) }.try_into().ok()
    }

    fn reward(&self, outcome: &parlour_core::Outcome) -> f32 {
        // SAFETY: see the module's contract.
        self.working().map_or(f32::NAN, |encoder| unsafe { (self.functions.reward)(encoder, &Outcome::new(outcome)) })
    }

    fn needs_knowledge(&self) -> bool {
        // SAFETY: see the module's contract.
        self.working().is_some_and(|encoder| unsafe { (self.functions.believe)(encoder, &mut Weights::default()) } == 1)
    }

    fn believe(&self, belief: &mut Weights) {
        // SAFETY: see the module's contract.
        self.working().map(|encoder| unsafe { (self.functions.believe)(encoder, belief) });
    }
}

impl Drop for Foreign {
    fn drop(&mut self) {
        if !self.pointer.is_null() {
            // SAFETY: this is the last use of the encoder, and its game is still alive.
            unsafe { (self.functions.destroy)(self.pointer) }
        }
    }
}
