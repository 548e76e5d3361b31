//! Plays a plugin's agent in this process, through the C ABI.

use std::{
    ffi::{CStr, c_void},
    ptr::null_mut,
    sync::Arc,
};

use parlour_abi::{self as abi, extensions, game::SoundGame};
use parlour_engine::{Action, GameKind, Heard, Legal, Note, Outcome, Seat, Seed, Series};

use crate::{Factory, Failure, FaultKind, Player, briefing::NativeSetup};

/// An agent's functions, with the required ones known to be there. They come only from a sound plugin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Functions {
    create_factory: Option<abi::CreateFactory>,
    wants_game: Option<abi::game::WantsGame>,
    destroy_factory: Option<abi::Destroy>,
    usage: Option<abi::Usage>,
    create_player: abi::CreatePlayer,
    destroy_player: abi::Destroy,
    begin: abi::Begin,
    observe: abi::Observe,
    act: abi::Act,
    end: Option<abi::End>,
    listener: Option<extensions::Listener>,
    explainer: Option<extensions::Explainer>,
    learner: Option<extensions::Learner>,
}

/// # Safety
/// `T` is the struct that the headers give for `name`.
unsafe fn extension<T: Copy>(agent: &abi::Agent, name: &CStr) -> Option<T> {
    // SAFETY: a sound plugin returns null, or the lasting struct that belongs to the name.
    unsafe { agent.extension?(name.as_ptr()).cast::<T>().as_ref().copied() }
}

impl Functions {
    /// The error is the name of a missing function.
    pub fn of(agent: &abi::Agent) -> Result<Self, &'static str> {
        // SAFETY: each field has the type that belongs to its name.
        let (wants_game, listener, explainer, learner) = unsafe {
            (
                extension(agent, abi::game::WANTS_GAME),
                extension(agent, extensions::TALK),
                extension(agent, extensions::REASONS),
                extension(agent, extensions::SERIES),
            )
        };
        Ok(Self {
            wants_game,
            listener,
            explainer,
            learner,
            create_factory: agent.create_factory,
            destroy_factory: agent.destroy_factory,
            usage: agent.usage,
            create_player: agent.create_player.ok_or("create_player")?,
            destroy_player: agent.destroy_player.ok_or("destroy_player")?,
            begin: agent.begin.ok_or("begin")?,
            observe: agent.observe.ok_or("observe")?,
            act: agent.act.ok_or("act")?,
            end: agent.end,
        })
    }

    /// Makes the agent's factory, and lends it the rules of the `game` if it wants them.
    pub fn start(
        self,
        setup: &NativeSetup,
        game: impl FnOnce() -> Option<GameKind>,
    ) -> Result<Arc<dyn Factory>, Failure> {
        let (settings, game_settings) = (abi::settings(&setup.settings), abi::settings(&setup.game_settings));
        let setup = abi::Setup {
            agent: abi::Str::new(&setup.agent),
            settings: settings.as_ptr(),
            setting_count: settings.len(),
            game: abi::Str::new(&setup.game),
            game_settings: game_settings.as_ptr(),
            game_setting_count: game_settings.len(),
            bank: abi::Str::new(&setup.bank),
            game_version: setup.game_version,
            seats: setup.seats,
        };
        let (mut pointer, mut why) = (null_mut(), abi::Message::default());
        if let Some((extension, kind)) = self.wants_game.and_then(|extension| Some((extension, game()?))) {
            let game = SoundGame::export(kind).get();
            // SAFETY: as below, and an exported game lasts for good.
            check(unsafe { (extension.create_factory)(&setup, game, &mut pointer, &mut why) }, &mut why)?;
        } else if let Some(create) = self.create_factory {
            // SAFETY: all that the setup points to lives until this function returns.
            check(unsafe { create(&setup, &mut pointer, &mut why) }, &mut why)?;
        }
        Ok(Arc::new(NativeFactory(Arc::new(FactoryHandle { functions: self, pointer }))))
    }
}

#[inline]
fn check(status: abi::Status, why: &mut abi::Message) -> Result<(), Failure> {
    if status == abi::OK { Ok(()) } else { Err(failure(status, why)) }
}

#[cold]
fn failure(status: abi::Status, why: &mut abi::Message) -> Failure {
    let cause = Some(why.take()).filter(|cause| !cause.is_empty()).unwrap_or_else(|| "no cause was given".to_owned());
    match status {
        abi::FAULT => FaultKind::Error.because(cause),
        abi::PANIC => FaultKind::Panic.because(cause),
        abi::UNAVAILABLE => Failure::Unavailable(cause),
        other => FaultKind::Protocol.because(format!("it returned the unknown status {other}")),
    }
}

struct FactoryHandle {
    functions: Functions,
    pointer: *mut c_void,
}

// SAFETY: the header lets many threads use a factory at once.
unsafe impl Send for FactoryHandle {}
// SAFETY: as for `Send`.
unsafe impl Sync for FactoryHandle {}

impl Drop for FactoryHandle {
    fn drop(&mut self) {
        if let Some(destroy) = self.functions.destroy_factory {
            // SAFETY: every player holds this handle, so none is left.
            unsafe { destroy(self.pointer) }
        }
    }
}

struct NativeFactory(Arc<FactoryHandle>);

impl Factory for NativeFactory {
    fn player(&self) -> Result<Box<dyn Player>, Failure> {
        let (functions, mut pointer, mut why) = (self.0.functions, null_mut(), abi::Message::default());
        // SAFETY: the factory is alive.
        check(unsafe { (functions.create_player)(self.0.pointer, &mut pointer, &mut why) }, &mut why)?;
        Ok(Box::new(NativePlayer { functions, pointer, why, unheard: Vec::new(), _factory: Arc::clone(&self.0) }))
    }

    fn usage(&self) -> Option<String> {
        let mut line = abi::Message::default();
        // SAFETY: the factory is alive.
        unsafe { self.0.functions.usage?(self.0.pointer, &mut line) };
        Some(line.take()).filter(|line| !line.is_empty())
    }

    fn may_give_reasons(&self) -> bool {
        self.0.functions.explainer.is_some()
    }
}

struct NativePlayer {
    functions: Functions,
    pointer: *mut c_void,
    why: abi::Message,
    unheard: Vec<Heard>,
    _factory: Arc<FactoryHandle>,
}

// SAFETY: the header lets a player move between threads, and `&mut self` keeps it to one at a time.
unsafe impl Send for NativePlayer {}

impl NativePlayer {
    #[inline]
    fn catch_up(&mut self, events: &[u8]) -> Result<(), Failure> {
        if self.unheard.is_empty() { self.observe(events) } else { self.observe_and_hear(events) }
    }

    #[cold]
    fn observe_and_hear(&mut self, events: &[u8]) -> Result<(), Failure> {
        let (lines, mut from) = (std::mem::take(&mut self.unheard), 0);
        if let Some(hear) = self.functions.listener.and_then(|listener| listener.hear) {
            for Heard { seat, text, offset } in lines {
                let to = offset.clamp(from, events.len());
                self.observe(&events[from..to])?;
                from = to;
                // SAFETY: the player is alive, and the line outlasts the call.
                let status = unsafe { hear(self.pointer, seat.index() as u32, abi::Str::new(&text), &mut self.why) };
                check(status, &mut self.why)?;
            }
        }
        self.observe(&events[from..])
    }

    #[inline]
    fn observe(&mut self, events: &[u8]) -> Result<(), Failure> {
        if events.is_empty() {
            return Ok(());
        }
        // SAFETY: the player is alive, and the events outlast the call.
        let status = unsafe { (self.functions.observe)(self.pointer, events.as_ptr(), events.len(), &mut self.why) };
        check(status, &mut self.why)
    }
}

impl Player for NativePlayer {
    fn begin(&mut self, seat: Seat, Seed(seed): Seed) -> Result<(), Failure> {
        let (seat, low, high) = (seat.index() as u32, seed as u64, (seed >> 64) as u64);
        // SAFETY: the player is alive.
        check(unsafe { (self.functions.begin)(self.pointer, seat, low, high, &mut self.why) }, &mut self.why)
    }

    fn begin_in_series(&mut self, seat: Seat, seed: Seed, series: &Series) -> Result<(), Failure> {
        let Some(begin) = self.functions.learner.and_then(|learner| learner.begin) else {
            return self.begin(seat, seed);
        };
        let (seat, low, high) = (seat.index() as u32, seed.0 as u64, (seed.0 >> 64) as u64);
        let series = extensions::Series::new(series);
        // SAFETY: the player is alive, and the pseudonyms outlast the call.
        check(unsafe { begin(self.pointer, seat, low, high, &series, &mut self.why) }, &mut self.why)
    }

    fn hear(&mut self, line: Heard) {
        self.unheard.push(line);
    }

    fn reasons(&mut self) -> Option<String> {
        // SAFETY: the player is alive.
        unsafe { self.functions.explainer?.reasons?(self.pointer, &mut self.why) };
        Some(self.why.take()).filter(|reasons| !reasons.is_empty())
    }

    fn act(&mut self, events: &[u8], legal: &Legal, note: &mut Note) -> Result<Action<'_>, Failure> {
        self.catch_up(events)?;
        let legal = abi::Legal::new(legal);
        let mut action = abi::Action { index: 0, text: abi::Str { ptr: std::ptr::null(), len: 0 } };
        // SAFETY: the player is alive, and the mask outlasts the call.
        check(unsafe { (self.functions.act)(self.pointer, &legal, &mut action, note, &mut self.why) }, &mut self.why)?;
        if action.text.len == 0 {
            return Ok(Action::new(action.index));
        }
        // SAFETY: the text lasts until the next call on the player, which the borrow of `self` prevents.
        let text = str::from_utf8(unsafe { action.text.bytes() });
        Ok(Action {
            index: action.index,
            text: text.map_err(|_| FaultKind::Protocol.because("its text is not UTF-8"))?,
        })
    }

    fn end(&mut self, events: &[u8], outcome: &Outcome) -> Result<(), Failure> {
        self.catch_up(events)?;
        let Some(end) = self.functions.end else { return Ok(()) };
        let outcome = abi::Outcome::new(outcome);
        // SAFETY: the player is alive, and the scores outlast the call.
        check(unsafe { end(self.pointer, &outcome, &mut self.why) }, &mut self.why)
    }
}

impl Drop for NativePlayer {
    fn drop(&mut self) {
        // SAFETY: this is the last use of the player, and its factory is still alive.
        unsafe { (self.functions.destroy_player)(self.pointer) }
    }
}
