//! Keeps a panic on the plugin's side of the boundary.

use std::{
    any::Any,
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use parlour_abi as abi;
use parlour_engine::erased::describe_panic;

use crate::Failure;

thread_local! {
    static LOCATION: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs agent code, and turns a failure or a panic into a status with its cause in `why`.
#[inline]
pub fn guard(why: &mut abi::Message, call: impl FnOnce() -> Result<(), Failure>) -> abi::Status {
    // The host destroys a player that has failed, so nobody sees a mind that a panic left half changed.
    match panic::catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => abi::OK,
        failed => explain(failed, why),
    }
}

#[cold]
fn explain(result: Result<Result<(), Failure>, Box<dyn Any + Send>>, why: &mut abi::Message) -> abi::Status {
    let (status, cause) = match result {
        Ok(Ok(())) => return abi::OK,
        Ok(Err(Failure::Fault(cause))) => (abi::FAULT, cause),
        Ok(Err(Failure::Unavailable(cause))) => (abi::UNAVAILABLE, cause),
        Err(payload) => (abi::PANIC, describe(payload)),
    };
    why.set(&cause);
    status
}

fn describe(payload: Box<dyn Any + Send>) -> String {
    let text = describe_panic(payload);
    LOCATION.take().map_or(text.clone(), |location| format!("{text} (at {location})"))
}

/// Prints a library's first panic as usual, and no more: the host reports each one as a fault. A shared library has
/// its own copy of the standard library, so this hook is not the program's.
pub fn quieten() {
    static INSTALL: Once = Once::new();
    static FIRST_PANIC: Once = Once::new();
    INSTALL.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let _ = LOCATION.try_with(|location| location.set(info.location().map(ToString::to_string)));
            FIRST_PANIC.call_once(|| print(info));
        }));
    });
}
