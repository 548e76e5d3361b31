//! Results by a game's position in its series, which show what agents learn as it goes on.

use std::ops::RangeInclusive;

use parlour_ratings::{MeanScore, Placing, Scores, Scoring, WinShare, WinShares};
use serde::Serialize;

/// A longer series is reported in stretches that double in length, since most is learnt early.
const MOST_SINGLE_GAMES: u32 = 10;

/// An entrant's results in one stretch of every series.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stretch {
    /// Its first game, counted from 0.
    pub first: u32,
    /// Its last.
    pub last: u32,
    /// The entrant's wins.
    #[serde(flatten)]
    pub wins: WinShare,
    /// Its plain mean score, in a game that is played for one.
    #[serde(flatten)]
    pub mean: MeanScore,
}

/// Empty where games are not played in series.
#[derive(Clone, Debug)]
pub(crate) struct Positions(Vec<(RangeInclusive<u32>, WinShares, Scores)>);

impl Positions {
    pub fn new(games: u32, entrants: usize) -> Self {
        let next = |first: u32| if games <= MOST_SINGLE_GAMES { first + 1 } else { first.saturating_mul(2).max(1) };
        let firsts = std::iter::successors(Some(0), |&first| Some(next(first))).take_while(|&first| first < games);
        let stretch = |first| (first..=next(first).min(games) - 1, WinShares::new(entrants), Scores::new(entrants));
        Self(firsts.map(stretch).collect())
    }

    /// Counts `game` of a series, which an `offender` may have forfeited.
    pub fn add(
        &mut self,
        game: u32,
        cluster: u64,
        placings: &[Placing],
        scorings: Option<&[Scoring]>,
        offender: Option<u32>,
    ) {
        let Some((_, wins, scores)) = self.0.iter_mut().find(|(games, ..)| games.contains(&game)) else { return };
        match offender {
            Some(offender) => wins.add_conceded(cluster, placings, offender),
            None => wins.add(cluster, placings),
        }
        scorings.into_iter().for_each(|scorings| scores.add(cluster, scorings));
    }

    pub fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            ours.1.merge(&theirs.1);
            ours.2.merge(&theirs.2);
        }
    }

    /// For each of so many `entrants`, its stretches in order.
    pub fn by_entrant(&self, entrants: usize) -> Vec<Vec<Stretch>> {
        let mut all = vec![Vec::new(); entrants];
        for (games, wins, scores) in &self.0 {
            for ((stretches, wins), mean) in all.iter_mut().zip(wins.result()).zip(scores.means()) {
                stretches.push(Stretch { first: *games.start(), last: *games.end(), wins, mean });
            }
        }
        all
    }
}
