//! An agent as an arena sees it, and the ways in which it can fail.

use std::fmt;

use parlour_engine::{Action, Heard, Legal, Note, Outcome, Seat, Seed, Series};
use serde::{Deserialize, Serialize};

/// Makes an entrant's players, and holds what they share.
pub trait Factory: Send + Sync {
    /// A player for one seat at a time.
    fn player(&self) -> Result<Box<dyn Player>, Failure>;

    /// A line on what its players have used so far, such as requests and tokens.
    fn usage(&self) -> Option<String> {
        None
    }

    /// Whether its players are other processes, beside whose replies it costs nothing to time a move.
    fn runs_apart(&self) -> bool {
        false
    }

    /// Whether its players may have [`reasons`](Player::reasons). If not, an arena can spare itself the asking.
    fn may_give_reasons(&self) -> bool {
        true
    }
}

/// Plays one seat, game after game. `events` are the seat's records since the last call.
///
/// After a failure, only [`take_log`](Self::take_log) is called. A game may be dropped without an `end`.
pub trait Player: Send {
    /// Says which deal the next game is of, by a number that no other deal of this player's has. The agent never hears
    /// it. A sandboxed process can play again only if this is called before each game, since none may meet a deal twice.
    fn expect_deal(&mut self, _deal: u64) {}

    /// Starts a game.
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure>;

    /// Starts a game of a series, in place of [`begin`](Self::begin). It has played the games before this one, unless it
    /// takes over from a player that failed, and may keep what it learnt in them. In game 0 it must forget.
    fn begin_in_series(&mut self, seat: Seat, seed: Seed, _series: &Series) -> Result<(), Failure> {
        self.begin(seat, seed)
    }

    /// Takes a line of table talk, which has its place among the `events` of the next call.
    fn hear(&mut self, _line: Heard) {}

    /// Chooses an action, which the table has yet to check. `note` is empty, for the player to fill.
    fn act(&mut self, events: &[u8], legal: &Legal, note: &mut Note) -> Result<Action<'_>, Failure>;

    /// Why it chose its last action. Like the rest of its note, no seat hears it.
    fn reasons(&mut self) -> Option<String> {
        None
    }

    /// Ends the game.
    fn end(&mut self, events: &[u8], outcome: &Outcome) -> Result<(), Failure>;

    /// The capped tail of what it has written during this game.
    fn take_log(&mut self) -> Option<String> {
        None
    }
}

/// Why a player did not do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The agent is to blame, and forfeits the game.
    #[error(transparent)]
    Fault(#[from] Fault),
    /// A service is down. The game is to be played again later.
    #[error("unavailable: {0}")]
    Unavailable(String),
}

/// What an agent did wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{kind}: {cause}")]
pub struct Fault {
    /// What faults are counted by.
    pub kind: FaultKind,
    /// What happened, in words.
    pub cause: String,
}

/// The kinds of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FaultKind {
    /// It chose an action that was not legal.
    IllegalAction,
    /// It said that it could not go on.
    Error,
    /// It panicked, or threw an exception.
    Panic,
    /// Its process ended.
    Crash,
    /// It missed a deadline.
    Timeout,
    /// It went over its memory limit.
    Memory,
    /// It said something that the protocol or the ABI does not allow.
    Protocol,
    /// A person gave the game up.
    Resignation,
}

impl FaultKind {
    /// A fault of this kind.
    pub fn because(self, cause: impl ToString) -> Failure {
        Failure::Fault(Fault { kind: self, cause: cause.to_string() })
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::IllegalAction => "illegal action",
            Self::Error => "error",
            Self::Panic => "panic",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Memory => "out of memory",
            Self::Protocol => "protocol error",
            Self::Resignation => "resignation",
        })
    }
}
