//! A competition of many nights, run from one folder.
//!
//! A night takes what is new in the inbox, plays a few rounds, and writes the site and each entrant's feedback. A round
//! is an ordinary tournament, whose tables a [`Ladder`](parlour_ratings::Ladder) chooses and whose store it then reads.
//!
//! `season.json` is the one record of what has been done, and is replaced whole after each step. Every other file is
//! either finished before that names it, or can be made again. So a run may be killed at any moment.

mod config;
mod feedback;
mod finals;
mod inbox;
mod leaderboard;
mod lineup;
mod night;
mod record;
mod roster;
mod season;
mod site;

pub use config::init;
pub use inbox::InboxState;
pub use leaderboard::{Absence, Leaderboard, Listing};
pub use parlour_tournament::Error;
pub use season::Season;

/// The machine failed at something in `path`.
fn failed(path: &std::path::Path) -> impl Fn(std::io::Error) -> Error {
    move |error| Error::System(format!("cannot use `{}`: {error}", path.display()))
}

fn replace(path: &std::path::Path, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    parlour_files::replace(path, bytes).map_err(failed(path))
}
