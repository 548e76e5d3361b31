//! Tournaments as a library, on a game from outside the engine and agents whose strengths are known.

mod deals;
mod faults;
mod fixtures;
mod page;
mod precision;
mod schedules;
mod scores;
mod series;
mod stores;
mod upgrades;
