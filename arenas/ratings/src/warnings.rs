//! What a reader must be told before trusting a leaderboard.

use crate::{
    Analysis, Evidence, Options,
    analysis::{MAX_NASH_AGENTS, MAX_TABULATED_AGENTS},
    proportion::{ENOUGH_DEALS, occupied},
};

/// A longer list ends with how many more there are.
const MAX_LISTED: usize = 8;

pub fn about(analysis: &Analysis, evidence: &Evidence, options: &Options, settled: bool) -> Vec<String> {
    let mut warnings = Warnings { analysis, sentences: Vec::new() };
    if !settled {
        warnings.say("The fit did not settle, so the ratings may be off. Try a stronger prior.".into());
    }
    warnings.on_groups(&evidence.excused);
    warnings.on_one_sided_results(evidence);
    if analysis.prior != options.prior {
        warnings.say(format!(
            "With a prior of {} some rating would be unbounded, so a prior of {} was used.",
            options.prior, analysis.prior
        ));
    }
    if !options.independent_games {
        warnings.on_few_deals(evidence);
    }
    warnings.on_cycles();
    warnings.sentences
}

struct Warnings<'a> {
    analysis: &'a Analysis,
    sentences: Vec<String>,
}

impl Warnings<'_> {
    fn on_groups(&mut self, excused: &[usize]) {
        let Analysis { agents, groups, .. } = self.analysis;
        self.on_those(
            |agent| agents[agent].group.is_none() && !excused.contains(&agent),
            |names| format!("There is no rating for {names}, who met no other agent."),
        );
        if groups.len() > 1 {
            let listed = list(groups.iter().map(|group| format!("({})", self.names(group))).collect());
            self.say(format!(
                "{} groups never met, so ratings and ranks compare only within a group: {listed}.",
                groups.len()
            ));
        }
        if groups.iter().any(|group| group.len() > MAX_NASH_AGENTS) {
            self.say(format!("Nash averaging is left out for a group of more than {MAX_NASH_AGENTS} agents."));
        }
        if agents.len() > MAX_TABULATED_AGENTS {
            self.say(format!("Head-to-head scores are left out for more than {MAX_TABULATED_AGENTS} agents."));
        }
    }

    fn on_one_sided_results(&mut self, evidence: &Evidence) {
        let analysis = self.analysis;
        let knots = evidence.meetings.mutually_beaten(analysis.agents.len());
        let mut knot_of = vec![None; analysis.agents.len()];
        knots.iter().enumerate().for_each(|(at, knot)| knot.iter().for_each(|&agent| knot_of[agent] = Some(at)));
        // Whether each agent ever won and ever lost, and the same of each knot against those outside it.
        let (mut records, mut outside) = (vec![(false, false); knot_of.len()], vec![(false, false); knots.len()]);
        for (winner, loser) in evidence.meetings.victories() {
            (records[winner].0, records[loser].1) = (true, true);
            if knot_of[winner] != knot_of[loser] {
                knot_of[winner].into_iter().for_each(|knot| outside[knot].0 = true);
                knot_of[loser].into_iter().for_each(|knot| outside[knot].1 = true);
            }
        }
        let record = |agent: usize| records[agent];
        self.on_those(
            |agent| record(agent) == (true, false),
            |names| {
                format!("Unbeaten: {names}. An agent that never finished below another could be any amount stronger. Only the prior keeps its rating finite.")
            },
        );
        self.on_those(
            |agent| record(agent) == (false, true),
            |names| {
                format!("Winless: {names}. An agent that never finished above another could be any amount weaker. Only the prior keeps its rating finite.")
            },
        );
        self.on_those(
            |agent| record(agent) == (false, false) && analysis.agents[agent].group.is_some(),
            |names| format!("Every game of {names} was a tie, which says little or nothing about strength."),
        );
        // A set of agents can be unbeaten, or winless, though none of its members is.
        let said_before = self.sentences.len();
        for (knot, outside) in knots.iter().zip(outside) {
            if analysis.agents[knot[0]].group.is_some_and(|group| analysis.groups[group].len() == knot.len() + 1) {
                // The one agent outside it has been named already.
                continue;
            }
            let how = match outside {
                (true, false) => "below",
                (false, true) => "above",
                _ => continue,
            };
            let names = self.names(knot);
            self.say(format!(
                "None of {names} ever finished {how} any other agent, so the size of that gap is a guess."
            ));
        }
        if let more @ 2.. = self.sentences.len().saturating_sub(said_before + MAX_LISTED) {
            self.sentences.truncate(said_before + MAX_LISTED);
            self.say(format!("So is the gap to {more} more such sets of agents."));
        }
    }

    fn on_few_deals(&mut self, evidence: &Evidence) {
        let deals = |agent| occupied(&evidence.wins.seats_by_batch(agent));
        self.on_those(|agent| deals(agent) == 1, |names| format!("One deal is too few for an interval: {names}."));
        self.on_those(
            |agent| (2..ENOUGH_DEALS).contains(&deals(agent)),
            |names| format!("Intervals from fewer than {ENOUGH_DEALS} deals are rough: {names}."),
        );
    }

    fn on_cycles(&mut self) {
        for cycle in &self.analysis.cycles {
            let names: Vec<_> = cycle.iter().map(|&agent| self.analysis.agents[agent].name.as_str()).collect();
            self.say(format!(
                "The field has a cycle, which one rating each cannot show: {} beats {}, who beats {}.",
                names[0],
                names[1..].join(", who beats "),
                names[0]
            ));
        }
    }

    /// Says one sentence about all the agents that it applies to, if there are any.
    fn on_those(&mut self, applies: impl Fn(usize) -> bool, sentence: impl Fn(String) -> String) {
        let agents: Vec<_> = (0..self.analysis.agents.len()).filter(|&agent| applies(agent)).collect();
        if !agents.is_empty() {
            self.say(sentence(self.names(&agents)));
        }
    }

    fn say(&mut self, sentence: String) {
        self.sentences.push(sentence);
    }

    fn names(&self, agents: &[usize]) -> String {
        list(agents.iter().map(|&agent| self.analysis.agents[agent].name.clone()).collect())
    }
}

fn list(mut items: Vec<String>) -> String {
    if items.len() > MAX_LISTED + 1 {
        let more = items.split_off(MAX_LISTED).len();
        items.push(format!("{more} more"));
    }
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
