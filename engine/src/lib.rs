//! Games of hidden information, defined by what each seat observes and may do.
//!
//! A [`Game`] holds the rules and does no I/O. A [`Table`] steps one game from outside, an action at a time, and keeps
//! each seat's [`Event`]s apart. Those events and the [`Legal`] actions are all that an agent ever gets.
//!
//! ```
//! use parlour_engine::{Action, Note, Seed, load_game, no_bank_files};
//!
//! let game = load_game(&"hat:players=3,fog=0.5".parse()?, &no_bank_files)?;
//! let mut table = game.table(Seed(7), &[]);
//! let mut stream = Seed(8).stream();
//! while let Some(prompt) = table.prompt() {
//!     let action = Action::new(prompt.legal.choose(&mut stream));
//!     table.play(action, &Note::default())?;
//! }
//! assert!(table.outcome().is_some_and(|outcome| outcome.scores().contains(&-3)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod catalog;

pub use catalog::{game_kind, game_kinds, load_game};
pub use parlour_core::*;
#[doc(inline)]
pub use {parlour_game_hat as hat, parlour_game_leduc as leduc, parlour_game_trivia as trivia};
