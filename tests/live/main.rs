//! `parlour play` and `parlour serve`, as their users meet them.

mod agents;
mod character;
mod client;
mod connections;
mod disk;
mod leaks;
mod menu;
mod play;
mod refusals;
mod restart;
mod seats;
mod tables;
