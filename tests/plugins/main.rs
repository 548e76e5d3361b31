//! Agents and games from outside: libraries, programs, and the bad ones among them.
#![cfg(unix)]

mod abi;
mod checking;
mod company;
mod embedded;
mod games;
mod harness;
#[cfg(target_os = "linux")]
mod intake;
#[cfg(target_os = "linux")]
mod leftovers;
mod programs;
#[cfg(target_os = "linux")]
mod reuse;
#[cfg(target_os = "linux")]
mod runtimes;
#[cfg(target_os = "linux")]
mod sandbox;
mod sharing;
#[cfg(target_os = "linux")]
mod zoo;
