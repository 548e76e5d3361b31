//! Live play for any frontend. A [`Lobby`] opens games in two ways:
//!
//! - [`Hosted`]: Parlour runs the game, and each seat is an agent or a client.
//! - [`Opponent`]: the frontend runs the game, sends one seat's events, and asks for that seat's action.
//!
//! Setups, views and errors are all serde types, and events and actions are JSON, so a binding only passes text.
//! Nothing here starts a thread or waits on anything but an agent. The caller is the operator: a setup or a save may
//! name files and programs, so neither may come from a stranger.
//!
//! ```
//! use parlour_live::{Lobby, from_json};
//!
//! let lobby = Lobby::new(parlour_agents::built_in_host(Default::default())?);
//! let setup = r#"{"game": "hat", "seats": [{"name": "Ada"}, {"agent": "tracker"}, {"agent": "random"}]}"#;
//! let mut table = lobby.table(from_json(setup)?)?;
//! while !table.is_over() {
//!     let view = table.view(0, 0)?;
//!     table.act(0, &view.legal[0], Some(view.turn))?;
//!     table.advance()?;
//!     table = lobby.restore_table(&table.save())?;
//! }
//! assert!(table.view(0, 0)?.outcome.is_some_and(|outcome| outcome.scores.contains(&-3)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adaptive;
mod casting;
mod error;
mod hosted;
mod lobby;
mod manner;
#[doc(hidden)]
pub mod menu;
mod opponent;
mod save;
mod seated_agent;
mod setup;
mod talk;
mod view;

pub use adaptive::Adaptive;
pub use error::{Error, ErrorKind, from_json};
pub use hosted::{Hosted, Move};
pub use lobby::Lobby;
pub use manner::{Manner, MoveManner};
pub use opponent::{Opponent, Status};
pub use save::SAVE_VERSION;
pub use setup::{OpponentSetup, SeatSetup, TableSetup};
pub use talk::Said;
pub use view::{Belief, Ending, Outcome, Player, PublicSight, PublicView, Remark, Sight, View};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/frontends.md")]
struct Guide;
