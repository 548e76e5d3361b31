//! A sequential probability ratio test of whether a new agent is better than an old one.

use serde::Serialize;

use crate::{ELO_PER_LOG, Placing, Scoring};

/// The squared deviations of one deal wholly won and one wholly lost. Adding them keeps a few deals that happen to
/// agree from ending the test.
const DOUBT: f64 = 0.5;

/// Integer sums over whole deals, of the new agent's score against the old one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DealScores {
    deals: u64,
    points: u64,
    possible: u64,
    points_squared: u128,
    possible_squared: u128,
    products: u128,
}

impl DealScores {
    /// The points that agent `new` took from agent `old` in one game, and the most that it could have taken.
    ///
    /// Each pair of their seats gives 2 for finishing above and 1 for a tie. Sum both over a deal, then [`add`](Self::add).
    pub fn of_game(seats: &[Placing], new: u32, old: u32) -> (u64, u64) {
        let places = |agent| seats.iter().filter(move |seat| seat.agent == agent).map(|seat| seat.place);
        let points =
            places(new).flat_map(|new| places(old).map(move |old| u64::from(new < old) + u64::from(new <= old)));
        points.fold((0, 0), |(sum, possible), points| (sum + points, possible + 2))
    }

    /// As [`of_game`](Self::of_game), for a game that is played for a score: each pair of seats gives its margin to the
    /// higher. The new agent then takes more than half of the points just when its mean score is the higher.
    pub fn of_scores(seats: &[Scoring], new: u32, old: u32) -> (u64, u64) {
        let scores = |agent| seats.iter().filter(move |seat| seat.agent == agent).map(|seat| i64::from(seat.score));
        let leads = scores(new).flat_map(|new| scores(old).map(move |old| new - old));
        leads.fold((0, 0), |(sum, possible), lead| (sum + lead.max(0).unsigned_abs(), possible + lead.unsigned_abs()))
    }

    /// Counts one whole deal, in which the new agent took `points` out of `possible`.
    pub fn add(&mut self, points: u64, possible: u64) {
        self.deals += u64::from(possible > 0);
        self.points += points;
        self.possible += possible;
        self.points_squared += u128::from(points).pow(2);
        self.possible_squared += u128::from(possible).pow(2);
        self.products += u128::from(points) * u128::from(possible);
    }

    /// The mean score and its variance.
    fn estimate(&self) -> Option<(f64, f64)> {
        let (deals, possible) = (self.deals as f64, self.possible as f64);
        let mean = self.points as f64 / possible;
        let deviations =
            self.points_squared as f64 - 2.0 * mean * self.products as f64 + mean * mean * self.possible_squared as f64;
        (self.deals > 0).then(|| (mean, deviations / (possible * possible) + DOUBT / (deals * deals)))
    }
}

/// Settings that make no test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidSprt {
    /// The hypotheses are out of order, or too large.
    #[error("elo0 must be less than elo1, and both must be between -1000 and 1000")]
    Hypotheses,
    /// An error rate is out of range.
    #[error("alpha and beta must be above 0 and below 0.5")]
    ErrorRates,
}

/// A test between two leads of the new agent. A lead of `d` Elo is a mean score of `1 / (1 + 10^(-d / 400))`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
}

/// What to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Play more deals.
    Undecided,
    /// Stop: a lead of `elo0` or less is rejected.
    Better,
    /// Stop: a lead of `elo1` or more is rejected.
    NotBetter,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SprtStatus {
    /// What to do next.
    pub verdict: Verdict,
    /// Deals counted.
    pub deals: u64,
    /// The new agent's mean score, from 0 to 1.
    pub score: Option<f64>,
    /// The log of the likelihood ratio of `elo1` to `elo0`.
    pub llr: f64,
    /// At or below this the verdict is [`Verdict::NotBetter`].
    pub lower: f64,
    /// At or above this the verdict is [`Verdict::Better`].
    pub upper: f64,
}

impl Sprt {
    /// A lead of `elo0` is called better with a chance of at most `alpha`, and one of `elo1` is missed with a chance
    /// of at most `beta`.
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Result<Self, InvalidSprt> {
        if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) {
            return Err(InvalidSprt::Hypotheses);
        }
        if ![alpha, beta].iter().all(|&rate| rate > 0.0 && rate < 0.5) {
            return Err(InvalidSprt::ErrorRates);
        }
        Ok(Self { elo0, elo1, alpha, beta })
    }

    /// Where the test stands after these deals. The mean score is taken to be normal, with the variance that they show.
    pub fn status(&self, scores: &DealScores) -> SprtStatus {
        let [score0, score1] = [self.elo0, self.elo1].map(|elo| 1.0 / (1.0 + (-elo / ELO_PER_LOG).exp()));
        let estimate = scores.estimate();
        let llr =
            estimate.map_or(0.0, |(mean, variance)| (score1 - score0) * (mean - (score0 + score1) / 2.0) / variance);
        let (lower, upper) = ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln());
        let verdict = match llr {
            _ if llr >= upper => Verdict::Better,
            _ if llr <= lower => Verdict::NotBetter,
            _ => Verdict::Undecided,
        };
        SprtStatus { verdict, deals: scores.deals, score: estimate.map(|(mean, _)| mean), llr, lower, upper }
    }
}
