//! Who finishes above whom, and the groups and cycles that this makes.

use std::{array, hint::select_unpredictable};

use serde::Serialize;

use crate::{Placing, graph::Graph, proportion::Proportion, tally::Grid};

/// How one agent has done against another. Each pair of their seats at a table is one meeting.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Record {
    /// Meetings in which it finished above the other.
    pub wins: u64,
    /// Meetings in which they shared a place.
    pub ties: u64,
    /// Meetings in which it finished below.
    pub losses: u64,
    /// Wins and half the ties, as a share of the meetings. In a ranking by score, each meeting weighs as its margin.
    pub score: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Meetings {
    /// By winner and loser.
    wins: Grid,
    /// By higher and lower index.
    ties: Grid,
}

impl Meetings {
    pub fn add(&mut self, batch: usize, seats: &[Placing]) {
        for (index, first) in seats.iter().enumerate() {
            for second in seats[..index].iter().filter(|second| second.agent != first.agent) {
                let (a, b) = (first.agent as usize, second.agent as usize);
                if first.place == second.place {
                    self.ties.at(a.max(b), a.min(b)).add(batch);
                } else {
                    let winner = select_unpredictable(first.place < second.place, a, b);
                    self.wins.at(winner, a + b - winner).add(batch);
                }
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.wins.merge(&other.wins);
        self.ties.merge(&other.ties);
    }

    /// How `a` has done against `b`, if they met.
    pub fn record(&self, a: usize, b: usize) -> Option<Record> {
        let (wins, losses) = (self.wins.get(a, b).total(), self.wins.get(b, a).total());
        let ties = self.ties.get(a.max(b), a.min(b)).total();
        let meetings = wins + ties + losses;
        (meetings > 0).then(|| Record {
            wins,
            ties,
            losses,
            score: (wins as f64 + ties as f64 / 2.0) / meetings as f64,
        })
    }

    /// Each agent that finished above another, with that other.
    pub fn victories(&self) -> impl Iterator<Item = (usize, usize)> {
        self.wins.in_any_order().map(|(winner, loser, _)| (winner, loser))
    }

    /// Each pair that met, both ways round.
    pub fn pairs(&self) -> Vec<(usize, usize)> {
        let met = self.victories().chain(self.ties.in_any_order().map(|(a, b, _)| (a, b)));
        let mut pairs: Vec<_> = met.flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// Agents who are linked by meetings, largest group first. One who met nobody is in none.
    pub fn groups(&self, agents: usize) -> Vec<Vec<usize>> {
        let mut groups = Graph::new(agents, self.pairs()).knots();
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups
    }

    /// Sets of two or more agents in which a chain of wins leads from each to every other.
    pub fn mutually_beaten(&self, agents: usize) -> Vec<Vec<usize>> {
        Graph::new(agents, self.victories()).knots()
    }

    /// The shortest cycle in each knot of agents who beat each other beyond doubt.
    pub fn cycles(&self, agents: usize) -> Vec<Vec<usize>> {
        let pairs = self.pairs();
        let beats = |&&(a, b): &&(usize, usize)| {
            self.record(a, b).is_some_and(|record| record.score > 0.5 && record.wins > 1)
                && is_beyond_doubt(&self.score(a, b), pairs.len() / 2)
        };
        Graph::new(agents, pairs.iter().filter(beats).copied()).cycles()
    }

    fn score(&self, a: usize, b: usize) -> Proportion {
        let tallies = [self.wins.get(a, b), self.ties.get(a.max(b), a.min(b)), self.wins.get(b, a)];
        let [wins, ties, losses] = tallies.map(|tally| tally.counts().map(f64::from));
        let points = array::from_fn(|batch| wins[batch] + ties[batch] / 2.0);
        Proportion::new(&points, &array::from_fn(|batch| wins[batch] + ties[batch] + losses[batch]))
    }
}

/// Whether a share is above one half. The 5% chance of error is divided among all the `pairs` that met, so that a
/// large field does not show a cycle by luck.
pub fn is_beyond_doubt(share: &Proportion, pairs: usize) -> bool {
    share.chance_of_being_this_high() < 0.025 / pairs as f64
}
