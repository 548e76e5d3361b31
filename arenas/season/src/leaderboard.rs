//! What all may know of a night: who stands where, and why.

use parlour_store::RELEASE;
use parlour_tournament::RankedBy;
use serde::Serialize;

use crate::{
    Season,
    record::{Night, Row},
};

/// The standings after the last night. It holds no secret, and its JSON is what `--format json` prints.
#[derive(Clone, Debug, Serialize)]
pub struct Leaderboard {
    /// The release of Parlour that made it.
    pub release: &'static str,
    /// The game's spec.
    pub game: String,
    /// From 1.
    pub night: usize,
    /// When that began, in UTC.
    pub date: String,
    /// The games that were counted in it.
    pub games: u64,
    /// Whether agents have a rating or a score.
    pub ranked_by: RankedBy,
    /// Best first.
    pub agents: Vec<Listing>,
    /// Those who have no place.
    pub absent: Vec<Absence>,
}

/// One entrant after one night.
#[derive(Clone, Debug, Serialize)]
#[expect(missing_docs, reason = "the others are as in a tournament's report")]
pub struct Listing {
    pub name: String,
    /// The version that is rated, from 1.
    pub version: usize,
    pub rank: usize,
    pub rank_best: usize,
    pub rank_worst: usize,
    pub rating: Option<f64>,
    pub rating_low: Option<f64>,
    pub rating_high: Option<f64>,
    pub score: Option<f64>,
    pub score_low: Option<f64>,
    pub score_high: Option<f64>,
    /// Of this version, over all nights.
    pub games: u64,
    pub faults: u64,
    /// Of its rating or its score, since the last night on which it had one.
    pub change: Option<f64>,
    /// What made that change, in sentences.
    pub why: String,
}

/// An entrant that is not on the leaderboard.
#[derive(Clone, Debug, Serialize)]
pub struct Absence {
    /// Its label.
    pub name: String,
    /// The reason, without any of its own words.
    pub why: String,
}

impl Season<'_> {
    pub(crate) fn leaderboard(&self) -> Leaderboard {
        let (nights, last) = (self.record.nights.len(), self.record.nights.last());
        let absence =
            |(entrant, why): &(usize, String)| Absence { name: self.label(*entrant).into(), why: why.clone() };
        Leaderboard {
            release: RELEASE,
            game: self.record.game.clone(),
            night: nights,
            date: last.map(|night| night.date.clone()).unwrap_or_default(),
            games: last.map_or(0, |night| night.games),
            ranked_by: if self.score_range().is_some() { RankedBy::Score } else { RankedBy::Place },
            agents: last.iter().flat_map(|night| &night.rows).map(|row| self.listing(nights - 1, row)).collect(),
            absent: last.iter().flat_map(|night| &night.absent).map(absence).collect(),
        }
    }

    /// The decimal places that a rating or a score is shown with.
    pub(crate) fn places(&self) -> usize {
        if self.score_range().is_some() { 3 } else { 0 }
    }

    /// `row` is of the night with this index.
    pub(crate) fn listing(&self, night: usize, row: &Row) -> Listing {
        let before = self.record.nights[..night].iter().rev().find_map(|night| night.row(row.entrant));
        let (by_score, [rank_best, rank, rank_worst]) = (self.score_range().is_some(), row.ranks);
        let [rating_low, rating, rating_high] = row.estimate.map(|figure| (!by_score).then_some(figure));
        let [score_low, score, score_high] = row.estimate.map(|figure| by_score.then_some(figure));
        Listing {
            name: self.label(row.entrant).to_owned(),
            version: row.rated.version,
            rank,
            rank_best,
            rank_worst,
            rating,
            rating_low,
            rating_high,
            score,
            score_low,
            score_high,
            games: row.rated.games,
            faults: row.rated.faults,
            change: before.map(|before| row.estimate[1] - before.estimate[1]),
            why: self.why(night, row, before),
        }
    }

    fn why(&self, night: usize, row: &Row, before: Option<&Row>) -> String {
        let (Row { rated, entrant, estimate, .. }, places) = (row, self.places());
        let mut sentences = Vec::new();
        if let Some(before) = before {
            let drift = self.record.nights[night].drift_since(&self.record.nights[night - 1]);
            let (own, doubt) = (estimate[1] - before.estimate[1] - drift, before.estimate[2] - before.estimate[1]);
            sentences.push(match (before.rated.version, rated.games.saturating_sub(before.rated.games)) {
                (old, _) if old != rated.version => {
                    let (new, games) = (rated.version, rated.games);
                    format!(
                        "Version {new} took the place of version {old}, and {games} games moved it by {own:+.places$}."
                    )
                }
                (_, 0) => "It played no games.".to_owned(),
                (_, games) if own.abs() <= doubt => {
                    format!("{games} more games moved it by {own:+.places$}, which is within its old interval.")
                }
                (_, games) => format!("{games} more games moved it by {own:+.places$}."),
            });
            if drift.abs() * 10f64.powi(places as i32) >= 1.0 {
                let how = if drift < 0.0 { "stronger" } else { "weaker" };
                sentences.push(format!("The field grew {how}, which moved it by {drift:+.places$}."));
            }
        } else {
            sentences.push(format!("It joined, and played {} games.", rated.games));
        }
        let known =
            before.filter(|before| before.rated.version == rated.version).map_or(0, |before| before.rated.faults);
        if let faults @ 1.. = rated.faults.saturating_sub(known) {
            sentences.push(format!("It forfeited {faults}."));
        }
        let versions = self.record.entrants[*entrant].versions.iter();
        let latest = versions.filter(|version| version.night as usize <= night + 1).count();
        if latest > rated.version {
            sentences.push(format!("Version {latest} could not play."));
        }
        sentences.join(" ")
    }
}

impl Night {
    pub fn row(&self, entrant: usize) -> Option<&Row> {
        self.rows.iter().find(|row| row.entrant == entrant)
    }

    /// Figures are measured from the field's mean, so those who stay as they were move together when others join, leave
    /// or change. This is by how much.
    fn drift_since(&self, last: &Self) -> f64 {
        let change = |row: &Row| {
            let before = last.row(row.entrant).filter(|before| before.rated.version == row.rated.version)?;
            Some(row.estimate[1] - before.estimate[1])
        };
        let changes: Vec<_> = self.rows.iter().filter_map(change).collect();
        changes.iter().sum::<f64>() / changes.len().max(1) as f64
    }
}
