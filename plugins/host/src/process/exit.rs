//! How an agent ended, as its keeper's exit code, and as a fault.

use std::process::ExitStatus;

use crate::{Failure, FaultKind, options::Limits};

/// The most threads that an agent's processes may have together.
pub(crate) const MAX_THREADS: usize = 1024;

pub(crate) const TOO_MUCH_MEMORY: u8 = 250;
pub(crate) const TOO_MANY_THREADS: u8 = 251;
/// Plus the number of the signal, as in a shell.
pub(crate) const SIGNALLED: u8 = 128;

const FINISHED: &str = "it exited with status 0";

/// A program that ends well without a word has most likely never begun to listen.
pub(crate) fn before_greeting(mut failure: Failure) -> Failure {
    if let Failure::Fault(fault) = &mut failure
        && fault.cause == FINISHED
    {
        fault.cause += " before answering; check that it reads standard input and replies, \
                        which in Python takes a last line such as `Mine.run()`";
    }
    failure
}

/// The fault of an agent whose output has ended, with its `status` if it has ended too.
pub(super) fn explain(status: Option<ExitStatus>, is_kept: bool, limits: &Limits) -> Failure {
    let Some(status) = status else { return FaultKind::Crash.because("it closed its output") };
    let (kind, cause) = in_words(status, is_kept, limits.memory_mib);
    kind.because(cause)
}

pub(crate) fn in_words(status: ExitStatus, is_kept: bool, memory_mib: u32) -> (FaultKind, String) {
    match status.code().and_then(|code| u8::try_from(code).ok()) {
        Some(TOO_MUCH_MEMORY) if is_kept => (FaultKind::Memory, format!("it used more than {memory_mib} MiB")),
        Some(TOO_MANY_THREADS) if is_kept => {
            (FaultKind::Memory, format!("it had more than {MAX_THREADS} processes and threads"))
        }
        Some(code @ 129..=192) if is_kept => match code - SIGNALLED {
            6 => (FaultKind::Crash, "it aborted (signal 6)".to_owned()),
            11 => (FaultKind::Crash, "it had a segmentation fault (signal 11)".to_owned()),
            signal => (FaultKind::Crash, format!("it was ended by signal {signal}")),
        },
        Some(0) => (FaultKind::Crash, FINISHED.to_owned()),
        Some(code) => (FaultKind::Crash, format!("it exited with status {code}")),
        None => (FaultKind::Crash, format!("it ended ({status})")),
    }
}
