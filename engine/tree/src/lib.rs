//! Lists a small game, and values any policy in it exactly. It names no game.
//!
//! A seat's events are its information state. Each action of each state is a *choice*, and [`States`] numbers them
//! all, so a policy is one slice with a probability for each choice. A [`Tree`] is the game in sequence form: for each
//! terminal history, the last choice of each seat and what it wins.
//!
//! ```
//! use parlour_core::{Ending, Outcome, PlayedFor, Seat};
//!
//! let outcome = Outcome::new(Ending::Finished, [7, 3]);
//! assert_eq!(parlour_tree::payoff(PlayedFor::Places, &outcome, Seat::FIRST), 1.0);
//! ```

mod listing;
mod size;
mod states;
mod values;

pub use listing::{Sums, Tree};
use parlour_core::{Action, AnyGame, GameFailure, Outcome, PlayedFor, Seat, Walk};
pub use size::{MIB, Size};
pub use states::{Choice, State, States, Trail};
pub use values::Values;

/// The most actions and draws in one game. Walks are recursive, and this many fit any thread's stack.
pub const MAX_DEPTH: usize = 1000;
/// The memory of a game that is solved in passing.
pub const SMALL_MIB: u64 = 128;

/// Why a game cannot be listed or sampled.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// Its chance comes from a seed.
    #[error(
        "`{0}` does not list its chance, so it cannot be walked; `parlour train` and `parlour exploit` learn any game"
    )]
    Unlisted(String),
    /// It needs more memory than is allowed.
    #[error("`{game}` is too large to list: {size}, and {allowed_mib} MiB is allowed")]
    TooLarge {
        /// Its spec.
        game: String,
        /// What is known of its size.
        size: Size,
        /// The limit that it passed.
        allowed_mib: u64,
    },
    /// One game of it takes over [`MAX_DEPTH`] steps.
    #[error(
        "`{0}` is too large to walk: one game can take over {MAX_DEPTH} actions and draws. Make it shorter, or learn it \
         with `parlour train`"
    )]
    TooLong(String),
    /// A seat's events do not tell apart two positions that it reaches by different choices of its own.
    #[error(
        "`{game}` lacks perfect recall: {seat} has the same events ({events}) after different decisions of its own. \
         To solve it, have the game tell each seat its own actions"
    )]
    ImperfectRecall {
        /// Its spec.
        game: String,
        /// Who forgets.
        seat: Seat,
        /// That seat's events, in words.
        events: String,
    },
    /// A seat's legal actions depend on something that it has not seen.
    #[error(
        "`{game}` offers {seat} different actions after the same events ({events}), so they tell it something more. \
         To solve it, have the game tell that in an event"
    )]
    HiddenActions {
        /// Its spec.
        game: String,
        /// Who is asked.
        seat: Seat,
        /// That seat's events, in words.
        events: String,
    },
    /// Its own code failed.
    #[error(transparent)]
    Broken(#[from] GameFailure),
}

/// What `seat` wins: its score, or in a game played for places, the share of the others that it beat less the share
/// that beat it. A game for one has no places, so there it is always the score.
#[inline]
pub fn payoff(played_for: PlayedFor, outcome: &Outcome, seat: Seat) -> f64 {
    let (scores, own) = (outcome.scores(), outcome.scores()[seat.index()]);
    if played_for != PlayedFor::Places || scores.len() == 1 {
        return own.into();
    }
    f64::from(scores.iter().map(|other| own.cmp(other) as i32).sum::<i32>()) / (scores.len() - 1) as f64
}

/// The game before its first draw.
pub fn root(game: &AnyGame) -> Result<Walk, Error> {
    game.walk().ok_or_else(|| Error::Unlisted(name(game)))
}

/// Plays an action that the walk has just offered.
#[inline]
pub fn play(walk: &mut Walk, action: u32) {
    walk.play(Action::new(action)).ok();
}

/// Refuses a walk that has gone too deep.
#[inline]
pub fn check_depth(game: &AnyGame, depth: usize) -> Result<(), Error> {
    if depth > MAX_DEPTH { Err(Error::TooLong(name(game))) } else { Ok(()) }
}

fn name(game: &AnyGame) -> String {
    game.short_spec().to_string()
}
