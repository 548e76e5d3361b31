//! The statistics, checked against known answers and by seeded simulation.

mod counting;
mod coverage;
mod deceit;
mod degenerate;
mod ladder;
mod large;
mod peers;
mod reference;
mod scores;
mod sequential;
mod simulation;
mod transitivity;
