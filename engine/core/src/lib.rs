//! What every game is made of. It names no game; `parlour-engine` is this crate with the first games linked in.
//!
//! A [`Game`] holds the rules and does no I/O. A [`Table`] steps one game from outside, an action at a time, and keeps
//! each seat's [`Event`]s apart. Those events and the [`Legal`] actions are all that an agent ever gets.
//!
//! ```
//! use parlour_core::{Ending, Outcome, Seat};
//!
//! let outcome = Outcome::new(Ending::Finished, [2, 2, -4]);
//! assert_eq!(outcome.win_share(Seat::FIRST), 0.5);
//! ```

#[macro_use]
mod index;

mod action;
mod any_game;
mod chance;
pub mod check;
mod encoding;
pub mod erased;
mod event;
mod game;
mod kind;
pub mod live;
mod loading;
mod narration;
mod note;
mod outcome;
mod params;
mod ruling;
mod seat;
mod seed;
mod series;
mod spec;
mod speech;
mod statistics;
mod table;
mod talk;

pub use action::{Action, IllegalAction, Legal, MAX_ACTIONS, MAX_TEXT_BYTES};
pub use any_game::AnyGame;
pub use chance::{Next, Odds, Walk};
pub use encoding::{Encoder, Encoding, Fields, Layout, squeeze};
pub use event::{Event, MalformedEvents, Scribe, Silent, read_events};
pub use game::{Game, Handicaps, Rules, Turn};
pub use kind::GameKind;
pub use loading::{BankFile, Loading, ReadBank, Shared, no_bank_files};
pub use note::{Grade, Note, Weight, Weights};
pub use outcome::{Ending, Outcome, PlayedFor};
pub use params::{Param, ParamKind, Params};
pub use parlour_questions::Question;
pub use ruling::Ruling;
pub use seat::{MAX_SEATS, Seat};
pub use seed::{Seed, Stream, mix};
pub use series::Series;
pub use spec::{Spec, SpecError};
pub use speech::{Claim, Label, Speech};
pub use statistics::{Statistic, Tally};
pub use table::{GameFailure, Prompt, Table};
pub use talk::{Heard, Line, MAX_LINE_CHARS, TALK, clean_line, is_disruptive};
