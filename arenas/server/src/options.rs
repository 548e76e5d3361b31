//! How a server is set up. The same structs are the flags of `parlour serve`.

use std::{net::IpAddr, path::PathBuf, time::Duration};

use clap::{Args, FromArgMatches, value_parser};
use parlour_engine::{Seed, Spec};
use serde::Serialize;
use utoipa::ToSchema;

/// What the operator offers, to whom, and where it is kept.
#[derive(Clone, Debug, Args)]
#[group(id = "server")]
pub struct Options {
    /// The address to listen on. 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub bind: IpAddr,
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8080)]
    pub port: u16,
    /// A game to offer, such as `trivia:bank=films.csv,label=films`. Without any, the bundled games and those of each --plugin
    #[arg(long = "game", value_name = "SPEC")]
    pub games: Vec<Spec>,
    /// An agent to offer. Without any, the bundled characters and those of each --plugin
    #[arg(long = "agent", value_name = "SPEC")]
    pub agents: Vec<Spec>,
    /// A folder in which games in progress survive a restart, and finished ones are stored
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Store how long people take over each move at the web table, which tells them so
    #[arg(long, requires = "out")]
    pub record_times: bool,
    /// The seed of every deal, for tests. Whoever knows it knows the cards
    #[arg(long, value_name = "N")]
    pub seed: Option<Seed>,
    /// Another site whose pages may call the API, such as `https://example.org`; `*` for any
    #[arg(long = "allow-origin", value_name = "ORIGIN")]
    pub origins: Vec<String>,
    /// What a client may ask for.
    #[command(flatten)]
    pub limits: Limits,
}

/// What a client may ask for.
#[derive(Clone, Copy, Debug, Args, Serialize, ToSchema)]
pub struct Limits {
    /// The most tables and lone opponents at once
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub max_tables: u32,
    /// The largest request body or WebSocket message
    #[arg(long, value_name = "BYTES", default_value_t = 262_144, value_parser = value_parser!(u32).range(1024..))]
    pub max_body: u32,
    /// Seconds without a request or an open socket after which a table is dropped
    #[arg(long, value_name = "SECONDS", default_value_t = 3600, value_parser = value_parser!(u32).range(1..))]
    pub max_idle: u32,
    /// Requests a second from one address, with bursts of twice that. Opening a game counts as ten
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(5..))]
    pub max_rate: u32,
    /// Seconds that a client has to send its headers, to send its body, and to take an answer
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    pub max_stall: u32,
    /// The most stores under --out. Beyond it, a game with a new mix of clients' settings is played but not stored
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub max_stores: u32,
    /// The most entrants in a store. Beyond it, new people share one entrant
    #[arg(long, value_name = "N", default_value_t = 1000)]
    pub max_entrants: u32,
}

impl Limits {
    const SOCKETS_A_TABLE: usize = 4;

    pub(crate) fn most_sockets(&self) -> usize {
        self.max_tables as usize * Self::SOCKETS_A_TABLE
    }

    pub(crate) fn patience(&self) -> Duration {
        Duration::from_secs(self.max_stall.into())
    }
}

impl Default for Options {
    fn default() -> Self {
        let no_flags = Self::augment_args(clap::Command::new("serve")).get_matches_from(["serve"]);
        Self::from_arg_matches(&no_flags).expect("every flag has a default")
    }
}
