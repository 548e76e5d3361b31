//! How large a game is, estimated from a small part of it.
//!
//! This is Chen's stratified sampling (SIAM J. Computing 21, 1992). Random playouts would seldom find the long lines
//! that hold most of a bidding game. So each depth keeps one position of each kind, which stands for all of that kind.

use std::{collections::BTreeMap, fmt};

use parlour_core::{AnyGame, Next, Odds, Seed, Stream, Walk};

use crate::{Error, MAX_DEPTH, play, root};

/// Bytes in a mebibyte.
pub const MIB: u64 = 1 << 20;

/// The most branches of one position that are tried.
const BRANCHES: usize = 24;
/// No machine lists so many, so counting stops here.
const COUNTLESS: f64 = 1e18;

/// The size of a game that was not listed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    /// Its histories, those of chance and the terminal ones included.
    pub histories: f64,
    /// What listing and solving them takes.
    pub bytes: f64,
    /// Whether counting stopped before the end.
    pub is_lower_bound: bool,
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figure = |number: f64| if number < 1e6 { format!("{:.0}", number.ceil()) } else { format!("{number:.1e}") };
        let (histories, mib) = (figure(self.histories), figure(self.bytes / MIB as f64));
        let about = if self.is_lower_bound { "more than" } else { "about" };
        write!(f, "it has {about} {histories} histories, which need at least {mib} MiB")
    }
}

/// What a terminal history takes, in the tree and in a solver's matrices.
pub(crate) fn terminal_bytes(seats: usize) -> u64 {
    (seats * (24 + 4 * seats)) as u64
}

/// An unbiased count of the histories. Its `bytes` leave out the information states, which only listing can count.
pub(crate) fn estimate(game: &AnyGame) -> Result<Size, Error> {
    let (mut stream, mut level) = (Seed(0).stream(), vec![(root(game)?, 1.0)]);
    let (mut histories, mut terminals) = (0.0, 0.0);
    for _ in 0..=MAX_DEPTH {
        let mut kinds = BTreeMap::<_, (Walk, f64)>::new();
        for (walk, weight) in &level {
            walk.check()?;
            histories += weight;
            let (children, count) = some_children(walk, &mut stream);
            terminals += if count == 0 { *weight } else { 0.0 };
            let weight = weight * count as f64 / children.len() as f64;
            for child in children {
                child.check()?;
                let (kept, kept_weight) = kinds.entry(kind(&child)).or_insert_with(|| (child.clone(), 0.0));
                *kept_weight += weight;
                if stream.chance(weight / *kept_weight) {
                    *kept = child;
                }
            }
        }
        level = kinds.into_values().collect();
        if level.is_empty() || histories > COUNTLESS {
            break;
        }
    }
    terminals += level.iter().map(|(_, weight)| weight).sum::<f64>();
    let bytes = terminals * terminal_bytes(game.seats()) as f64;
    Ok(Size { histories, bytes, is_lower_bound: !level.is_empty() })
}

/// Whether chance moves, and how many branches there are.
fn kind(walk: &Walk) -> (bool, usize) {
    match walk.next() {
        Next::Chance(Odds::Even(count)) => (true, *count),
        Next::Chance(odds) => (true, odds.outcomes().count()),
        Next::Seat(_) | Next::Over(_) => (false, walk.table().legal().count()),
    }
}

/// A child from each of up to [`BRANCHES`] equal runs of the branches, and how many branches there are.
fn some_children(walk: &Walk, stream: &mut Stream) -> (Vec<Walk>, usize) {
    let (_, count) = kind(walk);
    let (tried, offset) = (count.min(BRANCHES), stream.below(count) as u128);
    let child = |run: usize| {
        let (mut child, branch) = (walk.clone(), ((run as u128 * count as u128 + offset) / tried as u128) as usize);
        match walk.next() {
            Next::Chance(Odds::Even(_)) => _ = child.draw(branch),
            Next::Chance(odds) => _ = child.draw(odds.outcomes().nth(branch).unwrap_or_default().0),
            Next::Seat(_) | Next::Over(_) => play(&mut child, walk.table().legal().iter().nth(branch).unwrap_or(0)),
        }
        child
    };
    ((0..tried).map(child).collect(), count)
}
