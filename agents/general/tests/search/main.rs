//! The search, on games small enough to solve by hand and on Leduc poker.

mod any_game;
mod leduc;
mod puzzles;
