//! The games of a round, and a model of each pair's results that serves places and scores alike.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::{
    Evidence, Placing, Scoring,
    information::Information,
    likelihood::Evaluation,
    proportion::{ENOUGH_DEALS, occupied},
    tally::{BATCHES, batch_of},
};

/// Games at tables of one size, during which no agent changed.
#[derive(Clone, Debug)]
pub struct Round {
    pub(super) agents: usize,
    games: u64,
    seats: usize,
    ranking: Ranking,
    /// By higher and lower index.
    pub(super) pairs: BTreeMap<(usize, usize), Pair>,
}

#[derive(Clone, Debug)]
enum Ranking {
    Places(Box<Evidence>),
    /// With the lowest score and the highest.
    Scores(i32, i32),
}

/// The first's leads over the second, one for each game that they shared. By places, a lead is 1, 0 or -1.
#[derive(Clone, Debug)]
pub(super) struct Pair {
    pub meetings: [f64; BATCHES],
    pub leads: [f64; BATCHES],
    pub squares: f64,
}

impl Round {
    /// For agents numbered from 0 to `agents - 1`. A game that is played for a score gives its lowest and its highest.
    pub fn new(agents: usize, scores: Option<(i32, i32)>) -> Self {
        let ranking = match scores {
            Some((lowest, highest)) => Ranking::Scores(lowest, highest),
            None => Ranking::Places(Box::new(Evidence::new(agents))),
        };
        Self { agents, games: 0, seats: 0, ranking, pairs: BTreeMap::new() }
    }

    /// Counts a game, which the seat at index `offender` may have forfeited. That is the heaviest loss there is to each
    /// of the others. See [`Evidence::add`] for `deal`.
    pub fn add(&mut self, deal: u64, seats: &[Scoring], offender: Option<usize>) {
        (self.games, self.seats) = (self.games + 1, seats.len());
        let (heaviest, by_places) = match &mut self.ranking {
            Ranking::Scores(lowest, highest) => (f64::from(*highest) - f64::from(*lowest), false),
            Ranking::Places(evidence) => {
                let place = |seat: &Scoring| seats.iter().filter(|other| other.score > seat.score).count() as u8;
                let placings: SmallVec<[Placing; 8]> =
                    seats.iter().map(|seat| Placing { agent: seat.agent, place: place(seat) }).collect();
                match offender {
                    Some(offender) => evidence.add_forfeit(deal, &placings, offender),
                    None => evidence.add(deal, &placings),
                }
                (1.0, true)
            }
        };
        let mut agents: SmallVec<[u32; 8]> = seats.iter().map(|seat| seat.agent).collect();
        agents.sort_unstable();
        agents.dedup();
        let scores =
            |agent: u32| seats.iter().filter(move |seat| seat.agent == agent).map(|seat| f64::from(seat.score));
        for (at, &a) in agents.iter().enumerate() {
            for &b in &agents[..at] {
                let lead = match offender.map(|offender| seats[offender].agent) {
                    Some(offender) if offender == a => -heaviest,
                    Some(offender) if offender == b => heaviest,
                    Some(_) => continue,
                    // Copies of an agent make one meeting together, since they do not fare independently.
                    None => {
                        let leads = scores(a).flat_map(|ours| scores(b).map(move |theirs| ours - theirs));
                        let counted = leads.map(|lead| if by_places { lead.clamp(-1.0, 1.0) } else { lead });
                        counted.sum::<f64>() / (scores(a).count() * scores(b).count()) as f64
                    }
                };
                let blank = || Pair { meetings: [0.0; BATCHES], leads: [0.0; BATCHES], squares: 0.0 };
                let pair = self.pairs.entry((a as usize, b as usize)).or_insert_with(blank);
                pair.meetings[batch_of(deal)] += 1.0;
                pair.leads[batch_of(deal)] += lead;
                pair.squares += lead * lead;
            }
        }
    }

    /// How many have been counted.
    pub fn games(&self) -> u64 {
        self.games
    }

    pub(super) fn places(&self) -> Option<&Evidence> {
        if let Ranking::Places(evidence) = &self.ranking { Some(evidence) } else { None }
    }

    /// The root mean square of the leads, unless there were none.
    pub(super) fn usual_lead(&self) -> Option<f64> {
        let meetings: f64 = self.pairs.values().flat_map(|pair| pair.meetings).sum();
        Some((self.pairs.values().map(|pair| pair.squares).sum::<f64>() / meetings).sqrt()).filter(|&lead| lead > 0.0)
    }

    pub(super) fn meetings_by_batch(&self) -> Vec<[f64; BATCHES]> {
        let mut sizes = vec![[0.0; BATCHES]; self.agents];
        for (&(a, b), pair) in &self.pairs {
            for agent in [a, b] {
                sizes[agent].iter_mut().zip(pair.meetings).for_each(|(size, meetings)| *size += meetings);
            }
        }
        sizes
    }

    /// By agent, whether its batches may agree by luck, or because it always wins or always loses.
    pub(super) fn doubtful(&self, sizes: &[[f64; BATCHES]]) -> Vec<bool> {
        let knotted = self.places().map(|evidence| evidence.meetings.mutually_beaten(self.agents).concat());
        let is_one_sided = |agent: usize| knotted.as_ref().is_some_and(|knotted| !knotted.contains(&agent));
        (0..self.agents).map(|agent| occupied(&sizes[agent]) < ENOUGH_DEALS || is_one_sided(agent)).collect()
    }

    pub(super) fn in_pairs(&self, usual_lead: f64) -> InPairs<'_> {
        InPairs { round: self, usual_lead }
    }
}

/// Bradley and Terry's model for places, and least squares for scores. They agree where strengths are near each other.
pub(super) struct InPairs<'a> {
    round: &'a Round,
    usual_lead: f64,
}

/// The lead that a `gap` in strength is expected to give, as a share of the usual one, and its variance.
pub(super) fn expected_lead(gap: f64, by_score: bool) -> (f64, f64) {
    if by_score { (gap / 2.0, 1.0) } else { ((gap / 2.0).tanh(), (gap / 2.0).cosh().powi(-2)) }
}

impl InPairs<'_> {
    pub fn evaluate(&self, strengths: &[f64]) -> Evaluation {
        let (agents, weight, by_score) = (strengths.len(), self.weight(), self.round.places().is_none());
        let mut at = Evaluation { value: 0.0, gradient: vec![0.0; agents], information: Information::zeros(agents) };
        for (&(a, b), pair) in &self.round.pairs {
            let (meetings, leads) =
                (pair.meetings.iter().sum::<f64>(), pair.leads.iter().sum::<f64>() / self.usual_lead);
            let gap = strengths[a] - strengths[b];
            let (expected, variance) = expected_lead(gap, by_score);
            let area_under_expected = if by_score { gap * gap / 4.0 } else { 2.0 * (gap / 2.0).cosh().ln() };
            let (pull, bend) = (weight * (leads - meetings * expected), weight * meetings * variance / 2.0);
            at.value += weight * (leads * gap - meetings * area_under_expected);
            at.gradient[a] += pull;
            at.gradient[b] -= pull;
            at.information.add_to_row(a, [(a, bend), (b, -bend)]);
            at.information.add(b, b, bend);
        }
        at
    }

    pub fn gradient_by_batch(&self, strengths: &[f64]) -> Vec<[f64; BATCHES]> {
        let mut gradients = vec![[0.0; BATCHES]; strengths.len()];
        for (&(a, b), pair) in &self.round.pairs {
            let (expected, _) = expected_lead(strengths[a] - strengths[b], self.round.places().is_none());
            for (batch, (leads, meetings)) in pair.leads.iter().zip(pair.meetings).enumerate() {
                let pull = self.weight() * (leads / self.usual_lead - meetings * expected);
                gradients[a][batch] += pull;
                gradients[b][batch] -= pull;
            }
        }
        gradients
    }

    /// The pairs of one table share their luck, so each says less at a larger one.
    fn weight(&self) -> f64 {
        1.0 / self.round.seats as f64
    }
}
