//! What a tournament says while it runs.

use parlour_host::Fault;
use parlour_store::GameId;

/// Hears of a tournament's progress, from any thread. `()` ignores it all.
pub trait Observer: Sync {
    /// A choice that was made for the operator, or something that was left out.
    fn notice(&self, _text: &str) {}

    /// Counting starts, or starts again after a withdrawal, towards about this many games.
    fn started(&self, _games: u64) {}

    /// A run that seeks a precision expects to need about this many games in all. Counting goes on.
    fn expecting(&self, _games: u64) {}

    /// So many more games are done: `played` now, and `found` in the store.
    fn advanced(&self, _played: u64, _found: u64) {}

    /// An entrant's first fault of this run, with what it wrote in that game.
    fn first_fault(&self, _label: &str, _game: GameId, _fault: &Fault, _log: Option<&str>) {}

    /// Whether to stop. What has been stored stays, and the run can be resumed.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Observer for () {}
