//! Rates each agent apart as a liar and as a detector.
//!
//! Lies and honest claims each get a [model](doubts) of who is doubted by whom. An agent's rates are then read from
//! the models against the whole field, so they do not depend on whom it happened to face.

mod doubts;

use serde::Serialize;

use self::doubts::{Doubts, Model, Rate, Weight};
use crate::{
    proportion::{ENOUGH_DEALS, occupied},
    tally::batch_of,
};

/// A group of more agents than this is not named in full in a warning.
const MOST_NAMED: usize = 6;

/// One agent's answer to another's claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hearing {
    /// The index of the agent who made the claim.
    pub speaker: u32,
    /// The index of the agent who answered it.
    pub listener: u32,
    /// Whether it was deceitful.
    pub is_lie: bool,
    /// Whether the listener doubted it.
    pub doubted: bool,
}

/// Counts answers to claims, in any order.
#[derive(Clone, Debug, Default)]
pub struct Hearings {
    lies: Doubts,
    honest: Doubts,
}

/// The two leaderboards, each with its best agent first.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Deceit {
    /// A liar's rating is the share of its lies that the field would believe.
    pub liars: Vec<DeceitRating>,
    /// A detector's is the share of the field's lies that it would doubt, less that of the field's honest claims.
    pub detectors: Vec<DeceitRating>,
    /// What a reader should know before trusting them.
    pub warnings: Vec<String>,
}

/// One agent in one role.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DeceitRating {
    /// Its name.
    pub name: String,
    /// From 1, within its group. Absent if its claims come from fewer than ten deals.
    pub rank: Option<usize>,
    /// Ratings can be compared only within a group, which lies and their answers link. They count from 0.
    pub group: Option<usize>,
    /// Absent if it told no lie, or did not hear claims of both kinds.
    pub rating: Option<f64>,
    /// The low end of the 95% interval. Absent with fewer than two deals.
    pub rating_low: Option<f64>,
    /// The high end.
    pub rating_high: Option<f64>,
    /// The share of lies that would be doubted, if it faced the whole field.
    pub lies_doubted: Option<f64>,
    /// Likewise for honest claims.
    pub honest_doubted: Option<f64>,
    /// How many answers to lies it got or gave.
    pub lies: u64,
    /// How many to honest claims.
    pub honest: u64,
}

impl Hearings {
    /// A fit takes the cube of the number of agents.
    pub const MAX_AGENTS: usize = 500;

    /// Counts one answer. Those of one `deal` may depend on each other in any way, and those of different deals may not.
    #[inline]
    pub fn add(&mut self, deal: u64, Hearing { speaker, listener, is_lie, doubted }: Hearing) {
        let doubts = if is_lie { &mut self.lies } else { &mut self.honest };
        doubts.add(batch_of(deal), speaker as usize, listener as usize, doubted);
    }

    /// Whether any lie has been counted.
    pub fn has_lies(&self) -> bool {
        !self.lies.is_empty()
    }

    /// What the answers show. `names` has every agent, by index.
    pub fn analyse(&self, names: &[String]) -> Deceit {
        let agents = names.len();
        let (lies, honest) = (Model::fit(&self.lies, agents), Model::fit(&self.honest, agents));
        // Every agent speaks and listens as often as any other, and lies as often as it was seen to.
        let weights = |own: &Model, other: &Model| -> Vec<Weight> {
            let speakers = (0..agents).map(|agent| Weight::share(&own.heard[agent], &other.heard[agent]));
            speakers.chain(std::iter::repeat_n(Weight::ONE, agents)).collect()
        };
        let (of_lies, of_honest) = (weights(&lies, &honest), weights(&honest, &lies));
        let rate = |party: usize| {
            let (on_lies, on_honest) = (lies.rate(party, &of_lies), honest.rate(party, &of_honest));
            let deals = |model: &Model| occupied(&model.heard[party]);
            let (rating, deals) = match party < agents {
                true => (on_lies.as_ref().map(believed), deals(&lies)),
                false => (on_lies.as_ref().zip(on_honest.as_ref()).map(told_apart), deals(&lies).min(deals(&honest))),
            };
            let (rating_low, rating_high) = rating.and_then(|(_, interval)| interval).unzip();
            let count = |model: &Model| model.heard[party].iter().sum::<f64>() as u64;
            DeceitRating {
                name: names[party % agents].clone(),
                rank: (deals >= ENOUGH_DEALS).then_some(0),
                group: lies.group_of(party),
                rating: rating.map(|(value, _)| value),
                rating_low,
                rating_high,
                lies_doubted: on_lies.map(|rate| rate.value),
                honest_doubted: on_honest.map(|rate| rate.value),
                lies: count(&lies),
                honest: count(&honest),
            }
        };
        let apart = [("lies", &lies), ("honest claims", &honest)].into_iter().find(|(_, model)| model.groups.len() > 1);
        Deceit {
            liars: ranked((0..agents).map(rate)),
            detectors: ranked((agents..2 * agents).map(rate)),
            warnings: apart.map(|(claims, model)| unlinked(claims, &model.groups, names)).into_iter().collect(),
        }
    }
}

/// A rating, and its interval.
type Estimate = (f64, Option<(f64, f64)>);

fn believed(doubted: &Rate) -> Estimate {
    (1.0 - doubted.value, doubted.margins.map(|(down, up)| (1.0 - doubted.value - up, 1.0 - doubted.value + down)))
}

/// Youden's J. Its interval is made from the two rates' own, which are lopsided near 0 and 1 (Zou and Donner's MOVER).
fn told_apart((lies, honest): (&Rate, &Rate)) -> Estimate {
    let (value, correlation) = (lies.value - honest.value, lies.correlation(honest));
    let joined = |a: f64, b: f64| (a * a + b * b - 2.0 * correlation * a * b).max(0.0).sqrt();
    let margins = lies.margins.zip(honest.margins);
    (value, margins.map(|(lies, honest)| (value - joined(lies.0, honest.1), value + joined(lies.1, honest.0))))
}

/// Sorts them, and numbers those that have a rank.
fn ranked(ratings: impl Iterator<Item = DeceitRating>) -> Vec<DeceitRating> {
    let mut board: Vec<_> = ratings.filter(|agent| agent.lies + agent.honest > 0).collect();
    let value = |agent: &DeceitRating| agent.rating.unwrap_or(f64::NEG_INFINITY);
    let part = |agent: &DeceitRating| (agent.group.unwrap_or(usize::MAX), agent.rank.is_none());
    board.sort_by(|a, b| part(a).cmp(&part(b)).then(value(b).total_cmp(&value(a))));
    for peers in board.chunk_by_mut(|a, b| part(a) == part(b)) {
        for at in 0..peers.len() {
            let better = peers[..at].partition_point(|other| value(other) - value(&peers[at]) > 1e-9);
            peers[at].rank = peers[at].rank.map(|_| 1 + better);
        }
    }
    board
}

fn unlinked(claims: &str, groups: &[Vec<usize>], names: &[String]) -> String {
    let listed = |mut items: Vec<String>, between: &str| {
        if items.len() > MOST_NAMED {
            let more = items.split_off(MOST_NAMED).len();
            items.push(format!("and {more} more"));
        }
        items.join(between)
    };
    let named = |parties: &[usize]| listed(parties.iter().map(|at| names[at % names.len()].clone()).collect(), ", ");
    let group = |group: &Vec<usize>| {
        let (speakers, listeners) = group.split_at(group.partition_point(|&party| party < names.len()));
        format!("{} speaking to {}", named(speakers), named(listeners))
    };
    let groups = listed(groups.iter().map(group).collect(), "; ");
    format!("No chain of {claims} and answers links these groups, so each is rated against itself alone: {groups}.")
}
