//! Turns games into the table that a plugin exports.

use std::sync::OnceLock;

use parlour_abi::game::{self as abi, SoundGame};
use parlour_engine::{Game, GameKind};

use crate::{Agents, panics};

/// Exports games from a `cdylib` crate: `export_games!(Mine, MyOther)`, or `export_games!(from my_crate::games)` for a
/// function that returns [`Games`]. The same crate may export agents too.
#[macro_export]
macro_rules! export_games {
    (from $games:expr) => {
        /// The entry point of the plugin's games.
        #[unsafe(no_mangle)]
        pub extern "C" fn parlour_games() -> &'static $crate::__private::Games {
            $crate::__private::games_entry($games)
        }
    };
    ($($game:ty),+ $(,)?) => {
        $crate::export_games!(from || $crate::Games::default()$(.with::<$game>())+);
    };
}

/// What a crate offers, for a library that gathers several.
#[derive(Clone, Copy, Debug)]
pub struct Plugin {
    /// Its games.
    pub games: fn() -> Games,
    /// Its agents.
    pub agents: fn() -> Agents,
}

/// The games of one plugin.
#[derive(Default)]
pub struct Games(Vec<SoundGame>);

impl Games {
    /// Adds a game.
    pub fn with<G: Game>(mut self) -> Self {
        self.0.push(SoundGame::export(GameKind::of::<G>()));
        self
    }

    /// Adds all of `others`.
    pub fn and(mut self, others: Self) -> Self {
        self.0.extend(others.0);
        self
    }

    /// Each game, for a host in the same program.
    pub fn into_vec(self) -> Vec<SoundGame> {
        self.0
    }
}

struct Exported(abi::Games);

// SAFETY: it points only to sound games, which are immutable and last for good.
unsafe impl Send for Exported {}
// SAFETY: as for `Send`.
unsafe impl Sync for Exported {}

/// The body of `parlour_games`. If describing the games panics, the plugin offers none, which the host refuses.
pub fn entry(games: fn() -> Games) -> &'static abi::Games {
    static GAMES: OnceLock<Exported> = OnceLock::new();
    panics::quieten();
    let export = || {
        let games = std::panic::catch_unwind(games).unwrap_or_default().0;
        let games = games.into_iter().map(SoundGame::get).collect::<Vec<_>>().leak();
        Exported(abi::Games { abi_version: abi::GAME_ABI_VERSION, games: games.as_ptr(), game_count: games.len() })
    };
    &GAMES.get_or_init(export).0
}
