//! The guards on Linux: Landlock for files and other processes' memory, seccomp for all else, and resource limits.

mod files;
mod scratch;
mod system_calls;

use rustix::{
    process::{Resource, Rlimit, Signal, getrlimit, set_parent_process_death_signal, setrlimit},
    thread::{CapabilitySet, CapabilitySets, set_capabilities},
};

use super::Access;

const OPEN_FILES: u64 = 256;
const LARGEST_BUILT_FILE: u64 = 1 << 30;

/// Whether the kernel has the guards.
pub fn check() -> Result<(), String> {
    files::empty_rules()?;
    let status = std::fs::read("/proc/self/status").map_err(|_| "memory cannot be watched without /proc")?;
    match String::from_utf8_lossy(&status).contains("\nSeccomp:") {
        true => Ok(()),
        false => Err("this kernel has no seccomp, which keeps an agent off the network".to_owned()),
    }
}

pub fn enter(access: &Access, memory_mib: u32) -> Result<(), String> {
    // The keeper counts memory in use. This only stops one process from taking far too much between two counts, and
    // leaves room for what runtimes reserve and never touch.
    let reserved = (2 * u64::from(memory_mib) + 2048) << 20;
    let mut limits = vec![(Resource::Data, reserved), (Resource::Nofile, OPEN_FILES), (Resource::Core, 0)];
    // Scratch space has a size of its own, and .NET wants a vast, empty file there.
    let writable = if access.is_build { vec![".".into()] } else { scratch::mount_for(access) };
    limits.extend(access.is_build.then_some((Resource::Fsize, LARGEST_BUILT_FILE)));
    limits.extend(writable.is_empty().then_some((Resource::Fsize, 0)));
    for (resource, limit) in limits {
        let limit = Some(limit.min(getrlimit(resource).maximum.unwrap_or(limit)));
        setrlimit(resource, Rlimit { current: limit, maximum: limit }).map_err(|error| format!("limits: {error}"))?;
    }
    files::restrict(access, writable)?;
    // Under root, the agent gets none of root's powers. Landlock has already forbidden gaining them back.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })
        .map_err(|error| format!("capabilities: {error}"))?;
    // In case the keeper itself is killed. It started this process from the thread that lasts as long as it does.
    set_parent_process_death_signal(Some(Signal::KILL)).map_err(|error| format!("parent: {error}"))?;
    system_calls::restrict(access.is_build).map_err(|error| format!("seccomp: {error}"))
}
