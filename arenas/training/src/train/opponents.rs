//! Who sits in the other seats.

use std::{collections::VecDeque, sync::Arc};

use parlour_agents_neural::Network;
use parlour_arena::Entrant;
use parlour_engine::Stream;
use parlour_env::Agent;

use super::policy::FrozenPolicy;

/// A league keeps so many past versions, the latest ones.
const PAST_VERSIONS: usize = 16;

pub struct Opponents {
    given: Vec<Arc<Agent>>,
    /// For each given agent, or empty if all are alike.
    shares: Vec<f64>,
    past: VecDeque<(Arc<Agent>, Arc<Network>)>,
    league: bool,
}

impl Opponents {
    pub fn new(agents: &[Entrant], shares: &[f64], league: bool) -> Self {
        Self { given: agents.iter().map(Agent::of).collect(), shares: shares.to_vec(), past: VecDeque::new(), league }
    }

    /// Adds a past version, if this is a league.
    pub fn remember(&mut self, policy: FrozenPolicy) {
        if !self.league {
            return;
        }
        if self.past.len() == PAST_VERSIONS {
            self.past.pop_front();
        }
        let network = Arc::clone(&policy.network);
        self.past.push_back((Agent::new("a past version", None, Arc::new(policy)), network));
    }

    /// The past versions, oldest first.
    pub fn past(&self) -> impl Iterator<Item = &Network> {
        self.past.iter().map(|(_, network)| &**network)
    }

    /// `None` stands for the learner itself. In a league, the learner and all its past versions together are each as
    /// likely as the average given agent.
    pub fn draw(&self, stream: &mut Stream) -> Option<&Arc<Agent>> {
        let drawn = stream.below(self.given.len() + if self.league { 2 } else { 0 });
        if drawn > self.given.len() && !self.past.is_empty() {
            return Some(&self.past[stream.below(self.past.len())].0);
        }
        if drawn >= self.shares.len() {
            return self.given.get(drawn);
        }
        let mut left = stream.unit() * self.shares.iter().sum::<f64>();
        let reached = self.shares.iter().position(|share| {
            left -= share;
            left < 0.0
        });
        self.given.get(reached.unwrap_or(drawn))
    }
}
