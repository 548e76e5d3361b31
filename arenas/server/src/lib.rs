//! Live play over HTTP and WebSocket, with a web table at `/` and its OpenAPI document at `/openapi.json`.
//!
//! Clients are strangers. They choose from the operator's menu, and a seat's token opens that seat's view alone.
//!
//! Modules depend one way: `listen`, `routes`, `guard`, `app`, `rooms`, then `table` and `opponent`, then `keeper`.
//!
//! ```
//! use parlour_server::{Options, Server};
//!
//! let host = parlour_agents::built_in_host(Default::default())?;
//! let server = Server::bind(Options { port: 0, ..Options::default() }, host, |warning| eprintln!("{warning}"))?;
//! assert!(server.address().ip().is_loopback());
//! server.run_until(async {});
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod app;
mod connection;
mod folder;
mod guard;
mod keeper;
mod listen;
mod opponent;
mod options;
mod origins;
mod page;
mod problem;
mod rate;
mod results;
mod rooms;
mod routes;
mod table;
mod threads;
mod token;

pub use listen::{Server, StartError};
pub use options::{Limits, Options};
