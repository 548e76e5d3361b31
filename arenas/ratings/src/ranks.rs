//! Ranks, and the range of them that the games leave open.

use crate::{Standing, uncertainty::Estimates};

/// Estimates that are closer than this differ by rounding alone.
const SAME: f64 = 1e-9;
/// In a larger group agents are compared by their intervals, which is cautious, and spares looking at every pair.
const MAX_COMPARED_IN_PAIRS: usize = 1200;

/// Ranks the `members` of one group by `estimates`, and puts them in that order.
pub fn assign(members: &mut [usize], estimates: &Estimates, agents: &mut [Standing]) {
    let Estimates { values, uncertainty } = estimates;
    let lead = |a: usize, b: usize| Some(values[a] - values[b]).filter(|lead| lead.abs() > SAME);
    let is_clear = |a, b| match lead(a, b) {
        Some(lead) if lead > 0.0 => uncertainty.between(a, b).is_some_and(|by| lead > by.margin()),
        _ => false,
    };
    let all = sorted(members.iter().map(|&agent| values[agent]));
    let intervals = || members.iter().filter_map(|&agent| estimates.interval(agent));
    let (lows, highs) = (sorted(intervals().map(|(low, _)| low)), sorted(intervals().map(|(_, high)| high)));
    for &agent in members.iter() {
        let count = |holds: &dyn Fn(usize) -> bool| members.iter().filter(|&&other| holds(other)).count();
        let clear = estimates.interval(agent).map(|(low, high)| match members.len() <= MAX_COMPARED_IN_PAIRS {
            true => (count(&|other| is_clear(other, agent)), count(&|other| is_clear(agent, other))),
            false => (above(&lows, high), highs.partition_point(|&other| other < low - SAME)),
        });
        agents[agent].rank = Some(1 + above(&all, values[agent]));
        agents[agent].rank_best = clear.map(|(better, _)| 1 + better);
        agents[agent].rank_worst = clear.map(|(_, worse)| members.len() - worse);
    }
    members.sort_by_key(|&agent| agents[agent].rank);
    for &[agent, next] in members.array_windows() {
        let lead = lead(agent, next).unwrap_or(0.0);
        agents[agent].better_than_next = uncertainty.between(agent, next).map(|by| by.chance_positive(lead));
    }
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable_by(f64::total_cmp);
    values
}

fn above(sorted: &[f64], value: f64) -> usize {
    sorted.len() - sorted.partition_point(|&other| other - value <= SAME)
}
