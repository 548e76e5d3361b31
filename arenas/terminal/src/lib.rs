//! A seat at a live table, played in a terminal. Each screen wipes the last, since memory is the game.
//!
//! ```
//! use parlour_terminal::{Console, Sitting};
//!
//! let lobby = parlour_live::Lobby::new(parlour_agents::built_in_host(Default::default())?);
//! let sitting = Sitting { game: Some("leduc".into()), agents: vec!["random".into()], ..Sitting::default() };
//! let mut shown = Vec::new();
//! sitting.play(&lobby, Console { input: &mut "call\n".repeat(9).as_bytes(), output: &mut shown, is_terminal: false })?;
//! assert!(String::from_utf8(shown)?.contains("The game is over"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod console;
mod session;
mod sitting;

pub use console::Console;
pub use sitting::{PlayError, Sitting};
