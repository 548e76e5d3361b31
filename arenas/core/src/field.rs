//! Who plays when the user names nobody.

use parlour_engine::AnyGame;
use parlour_tree::{Error, SMALL_MIB, Tree};

/// The agent that solves its game as it starts.
const SOLVER: &str = "nash";

/// The specs in a default `field`, without `nash` where the settings make `game` too large to solve in passing.
/// `left_out` is then told so.
pub fn playable<'a>(
    field: &[&'a str],
    game: &AnyGame,
    mut left_out: impl FnMut(&str),
) -> impl Iterator<Item = &'a str> {
    field.iter().copied().filter(move |&spec| match (spec == SOLVER).then(|| Tree::list(game, SMALL_MIB)) {
        Some(Err(error @ (Error::TooLarge { .. } | Error::TooLong(_)))) => {
            left_out(&format!("the default field plays without `{SOLVER}`: {error}"));
            false
        }
        _ => true,
    })
}
