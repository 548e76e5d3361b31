//! The functions that the host calls, for any [`Agent`].
//!
//! # Safety
//! Each relies on the host keeping the header's contracts: a factory or player pointer is one that this module made
//! for the same agent and has not destroyed, a player is used by one thread at a time, and its factory outlives it.

use std::{
    any::{Any, TypeId},
    ffi::{CStr, c_char, c_void},
};

use parlour_abi::{self as abi, extensions, game::SoundGame};
use parlour_engine::{Note, Params, Rules, Seat, Seed, Spec, SpecError, Stream, TALK, read_events};

use crate::{Agent, AnyRules, Failure, Setup, panics::guard};

struct Player<'factory, A: Agent> {
    agent: &'factory A,
    mind: Option<A::Mind>,
}

/// Runs `call` on the player at `pointer`, which must be in a game.
#[inline]
unsafe fn in_game<A: Agent>(
    pointer: *mut c_void,
    why: &mut abi::Message,
    call: impl FnOnce(&A, &mut A::Mind) -> Result<(), Failure>,
) -> abi::Status {
    // SAFETY: see the module's contract.
    let player = unsafe { &mut *pointer.cast::<Player<'_, A>>() };
    guard(why, || call(player.agent, player.mind.as_mut().ok_or_else(|| fault("no game has begun"))?))
}

fn fault(cause: impl ToString) -> Failure {
    Failure::Fault(cause.to_string())
}

pub unsafe extern "C" fn create_factory<A: Agent>(
    setup: &abi::Setup,
    factory: &mut *mut c_void,
    why: &mut abi::Message,
) -> abi::Status {
    // SAFETY: the contract is the same.
    unsafe { create::<A>(setup, None, factory, why) }
}

unsafe extern "C" fn create_with_game<A: Agent>(
    setup: &abi::Setup,
    game: &'static abi::game::Game,
    factory: &mut *mut c_void,
    why: &mut abi::Message,
) -> abi::Status {
    // SAFETY: the contract is the same, and the host lends only a sound game.
    unsafe { create::<A>(setup, Some(SoundGame::new(game)), factory, why) }
}

pub unsafe extern "C" fn extension<A: Agent>(name: *const c_char) -> *const c_void {
    // SAFETY: the name is terminated.
    let name = unsafe { CStr::from_ptr(name) };
    if name == abi::game::WANTS_GAME && TypeId::of::<A::Rules>() == TypeId::of::<AnyRules>() {
        lasting(const { &abi::game::WantsGame { create_factory: create_with_game::<A> } })
    } else if name == extensions::TALK {
        lasting(const { &extensions::Listener { hear: Some(hear::<A>) } })
    } else if name == extensions::REASONS && A::GIVES_REASONS {
        lasting(const { &extensions::Explainer { reasons: Some(reasons::<A>) } })
    } else if name == extensions::SERIES {
        lasting(const { &extensions::Learner { begin: Some(begin_in_series::<A>) } })
    } else {
        std::ptr::null()
    }
}

fn lasting<T>(functions: &'static T) -> *const c_void {
    std::ptr::from_ref(functions).cast()
}

unsafe fn create<A: Agent>(
    setup: &abi::Setup,
    lent: Option<SoundGame>,
    factory: &mut *mut c_void,
    why: &mut abi::Message,
) -> abi::Status {
    guard(why, || {
        // SAFETY: the host keeps the setup valid during the call.
        let (setup, has_talk) = unsafe { read_setup::<A>(setup, lent) }.map_err(fault)?;
        let mut agent = A::new(setup).map_err(fault)?;
        if has_talk {
            agent.allow_talk();
        }
        *factory = Box::into_raw(Box::new(agent)).cast();
        Ok(())
    })
}

/// Also says whether the game has table talk.
unsafe fn read_setup<A: Agent>(
    setup: &abi::Setup,
    lent: Option<SoundGame>,
) -> Result<(Setup<A::Rules>, bool), SpecError> {
    // SAFETY: the caller vouches for every pointer in the setup.
    let (public, agent, bank) = unsafe {
        let game = read_spec(setup.game, setup.game_settings, setup.game_setting_count);
        (game, read_spec(setup.agent, setup.settings, setup.setting_count), setup.bank.bytes())
    };
    // A newer host may know parameters that did not exist when this plugin was built.
    let (known, mut game) = (A::Rules::params(), public.clone());
    game.settings.retain(|(name, _)| known.iter().any(|param| param.name == *name));
    let has_talk = public.get(TALK) == Some("on") && game.get(TALK).is_none();
    let questions = serde_json::Deserializer::from_slice(bank).into_iter().collect::<Result<Vec<_>, _>>();
    let questions = questions.map_err(|error| format!("the bank is not JSON Lines: {error}"))?;
    let mut rules = A::Rules::from_params(&Params::resolve(&game, &known)?)?;
    if let (Some(AnyRules(in_play)), Some(lent)) = ((&mut rules as &mut dyn Any).downcast_mut(), lent) {
        *in_play = Some((lent.import()?, public));
    }
    let setup = Setup {
        rules,
        seats: setup.seats as usize,
        params: Params::resolve(&agent, &A::describe().params)?,
        bank: (!questions.is_empty()).then_some(questions),
    };
    Ok((setup, has_talk))
}

unsafe fn read_spec(name: abi::Str, settings: *const abi::Setting, count: usize) -> Spec {
    // SAFETY: the caller vouches for the strings.
    unsafe { Spec { name: name.text().into_owned(), argument: None, settings: abi::read_settings(settings, count) } }
}

pub unsafe extern "C" fn destroy_factory<A: Agent>(factory: *mut c_void) {
    // SAFETY: see the module's contract.
    unsafe { destroy::<A>(factory) }
}

pub unsafe extern "C" fn destroy_player<A: Agent>(player: *mut c_void) {
    // SAFETY: see the module's contract.
    unsafe { destroy::<Player<'_, A>>(player) }
}

unsafe fn destroy<T>(pointer: *mut c_void) {
    guard(&mut abi::Message::default(), || {
        // SAFETY: the caller passes a pointer that came from `Box::<T>::into_raw`, for the last time.
        drop(unsafe { Box::from_raw(pointer.cast::<T>()) });
        Ok(())
    });
}

pub unsafe extern "C" fn usage<A: Agent>(factory: *mut c_void, line: &mut abi::Message) {
    guard(&mut abi::Message::default(), || {
        // SAFETY: see the module's contract.
        line.set(&unsafe { &*factory.cast::<A>() }.usage().unwrap_or_default());
        Ok(())
    });
}

pub unsafe extern "C" fn create_player<A: Agent>(
    factory: *mut c_void,
    player: &mut *mut c_void,
    _: &mut abi::Message,
) -> abi::Status {
    // SAFETY: see the module's contract.
    let agent = unsafe { &*factory.cast::<A>() };
    *player = Box::into_raw(Box::new(Player::<A> { agent, mind: None })).cast();
    abi::OK
}

pub unsafe extern "C" fn begin<A: Agent>(
    player: *mut c_void,
    seat: u32,
    seed_low: u64,
    seed_high: u64,
    why: &mut abi::Message,
) -> abi::Status {
    // SAFETY: see the module's contract.
    let player = unsafe { &mut *player.cast::<Player<'_, A>>() };
    guard(why, || {
        player.mind = Some(player.agent.begin(read_seat(seat)?, read_stream(seed_low, seed_high)));
        Ok(())
    })
}

#[inline]
fn read_stream(seed_low: u64, seed_high: u64) -> Stream {
    Seed(u128::from(seed_high) << 64 | u128::from(seed_low)).stream()
}

#[inline]
fn read_seat(number: u32) -> Result<Seat, Failure> {
    Seat::new(number as usize).ok_or_else(|| fault("there is no such seat"))
}

unsafe extern "C" fn begin_in_series<A: Agent>(
    player: *mut c_void,
    seat: u32,
    seed_low: u64,
    seed_high: u64,
    series: &extensions::Series,
    why: &mut abi::Message,
) -> abi::Status {
    // SAFETY: see the module's contract; the host keeps the series valid during the call.
    let (player, series) = unsafe { (&mut *player.cast::<Player<'_, A>>(), series.read()) };
    guard(why, || {
        let last = player.mind.take().filter(|_| series.game > 0);
        let mind = player.mind.insert(player.agent.begin(read_seat(seat)?, read_stream(seed_low, seed_high)));
        player.agent.remember(mind, &series, last);
        Ok(())
    })
}

unsafe extern "C" fn hear<A: Agent>(
    player: *mut c_void,
    seat: u32,
    line: abi::Str,
    why: &mut abi::Message,
) -> abi::Status {
    // SAFETY: see the module's contract; the host keeps the line valid during the call.
    unsafe { in_game::<A>(player, why, |agent, mind| read_seat(seat).map(|seat| agent.hear(mind, seat, &line.text()))) }
}

unsafe extern "C" fn reasons<A: Agent>(player: *mut c_void, text: &mut abi::Message) {
    let explain = |agent: &A, mind: &mut A::Mind| {
        text.set(&agent.reasons(mind).unwrap_or_default());
        Ok(())
    };
    // SAFETY: see the module's contract.
    unsafe { in_game::<A>(player, &mut abi::Message::default(), explain) };
}

pub unsafe extern "C" fn observe<A: Agent>(
    player: *mut c_void,
    events: *const u8,
    len: usize,
    why: &mut abi::Message,
) -> abi::Status {
    // SAFETY: see the module's contract; the host keeps the events valid during the call.
    unsafe {
        let events = abi::slice(events, len);
        in_game::<A>(player, why, |agent, mind| {
            read_events::<A::Rules>(events, |event| agent.observe(mind, event)).map_err(fault)
        })
    }
}

pub unsafe extern "C" fn act<A: Agent>(
    player: *mut c_void,
    offered: &abi::Legal,
    chosen: &mut abi::Action,
    note: &mut Note,
    why: &mut abi::Message,
) -> abi::Status {
    // SAFETY: the host keeps the mask valid during the call.
    let legal = unsafe { offered.read() };
    let act = |agent: &A, mind: &mut A::Mind| {
        // The text is borrowed from the agent or its mind, so it lasts until the next call on this player.
        let action = agent.act(mind, &legal, note)?;
        *chosen = abi::Action { index: action.index, text: abi::Str::new(action.text) };
        Ok(())
    };
    // SAFETY: see the module's contract.
    unsafe { in_game::<A>(player, why, act) }
}

pub unsafe extern "C" fn end<A: Agent>(
    player: *mut c_void,
    outcome: &abi::Outcome,
    why: &mut abi::Message,
) -> abi::Status {
    // SAFETY: the host keeps the scores valid during the call.
    let outcome = unsafe { outcome.read() };
    let end = |agent: &A, mind: &mut A::Mind| {
        agent.end(mind, &outcome);
        Ok(())
    };
    // SAFETY: see the module's contract.
    unsafe { in_game::<A>(player, why, end) }
}
