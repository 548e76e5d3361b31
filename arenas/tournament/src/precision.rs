//! How tight intervals are to be, and how many games that will take.

use parlour_ratings::{ELO_PER_LOG, Standing};

use crate::Plan;

/// A little more than the estimate is played, so that the last look is seldom just short.
const SPARE: f64 = 1.05;
/// An early estimate is rough, so the games grow by at most this factor from one look to the next.
const MOST_GROWTH: u64 = 4;
const LEAST_GROWTH: f64 = 1.1;

impl Plan {
    /// Whether its length depends on the intervals, with `games` as a cap.
    pub(crate) fn seeks_precision(&self) -> bool {
        self.precision.or(self.score_precision).is_some()
    }

    /// The games to play before anything is known.
    pub(crate) fn first_games(&self, entrants: usize) -> u64 {
        if self.seeks_precision() { self.games.min(256.max(20 * entrants as u64)) } else { self.games }
    }

    /// How many times too wide the widest interval is, if it is too wide.
    pub(crate) fn shortfall<'a>(&self, agents: impl Iterator<Item = &'a Standing>, is_rated: bool) -> Option<f64> {
        let excess = |low: Option<f64>, high: Option<f64>, wanted: Option<f64>| {
            wanted.map_or(0.0, |wanted| low.zip(high).map_or(f64::INFINITY, |(low, high)| (high - low) / 2.0 / wanted))
        };
        let in_elo = |share: Option<f64>| share.map(|share| ELO_PER_LOG * (share / (1.0 - share)).ln());
        let widest = |agent: &Standing| {
            let elo = match is_rated {
                true => excess(agent.rating_low, agent.rating_high, self.precision),
                false => excess(in_elo(agent.wins.win_share_low), in_elo(agent.wins.win_share_high), self.precision),
            };
            elo.max(excess(agent.mean.score_low, agent.mean.score_high, self.score_precision))
        };
        agents.filter(|agent| agent.wins.seats > 0).map(widest).reduce(f64::max).filter(|&widest| widest > 1.0)
    }

    /// After `played` games with a `shortfall`: the games that it will take in all, and those to reach before the
    /// next look.
    pub(crate) fn outlook(&self, played: u64, shortfall: f64) -> (u64, u64) {
        let needed = (played as f64 * (SPARE * shortfall * shortfall).max(LEAST_GROWTH)).ceil() as u64;
        (needed.min(self.games), needed.min(played * MOST_GROWTH).min(self.games))
    }
}
