//! Mean scores, for games in which it matters by how much one wins.
//!
//! An agent's *strength* is fitted by least squares to its leads over the seats that it met. Its mean score is then
//! corrected by how much stronger those seats were than the rest of its group, so a balanced schedule changes nothing.

use std::array;

use foldhash::HashMap;

use crate::{
    graph::Graph,
    head_to_head::is_beyond_doubt,
    information::{Information, centred},
    proportion::Proportion,
    tally::{BATCHES, Tally, batch_of},
    uncertainty::{Estimates, Uncertainty, restored},
};

/// Testing a pair's lead takes a kilobyte for the pair, so a larger field is not searched for cycles.
const MAX_AGENTS_FOR_CYCLES: usize = 100;

/// Who had a seat, and what it scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    /// The agent's index.
    pub agent: u32,
    /// Higher is better.
    pub score: i32,
}

/// An agent's mean score a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct MeanScore {
    /// For each seat filled. Absent if it never played.
    pub score: Option<f64>,
    /// The low end of the 95% interval. Absent with fewer than two deals.
    pub score_low: Option<f64>,
    /// The high end.
    pub score_high: Option<f64>,
}

/// Sums scores, at tables of one size. They are integers, so the order of games and merges changes no result.
#[derive(Clone, Debug, Default)]
pub struct Scores {
    accounts: Vec<[Account; BATCHES]>,
    seats: usize,
    /// By higher and lower index. Absent if only plain means are wanted.
    pairs: Option<HashMap<(u32, u32), Pair>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Account {
    seats: u64,
    score: i64,
    /// Over every other seat of its tables. It is kept only with the pairs.
    lead: i64,
}

#[derive(Clone, Debug, Default)]
struct Pair {
    meetings: Tally,
    /// By how much the first finished above the second in all, and below.
    margins: [u64; 2],
    /// The same for each batch, in a small field.
    by_batch: Vec<[u64; 2]>,
}

impl Scores {
    /// For the plain means of agents numbered from 0 to `agents - 1`.
    pub fn new(agents: usize) -> Self {
        Self { accounts: vec![[Account::default(); BATCHES]; agents], seats: 0, pairs: None }
    }

    /// Also keeps who met whom, as [`Evidence::analyse_by_score`](crate::Evidence::analyse_by_score) needs.
    pub fn for_ranking(agents: usize) -> Self {
        Self { pairs: Some(HashMap::default()), ..Self::new(agents) }
    }

    /// Counts one game. See [`Evidence::add`](crate::Evidence::add) for `deal`.
    #[inline]
    pub fn add(&mut self, deal: u64, seats: &[Scoring]) {
        self.seats = seats.len();
        for seat in seats {
            let account = &mut self.accounts[seat.agent as usize][batch_of(deal)];
            account.seats += 1;
            account.score += i64::from(seat.score);
        }
        if self.pairs.is_some() {
            self.compare(batch_of(deal), seats);
        }
    }

    /// Adds the games of another accumulator, which was made in the same way.
    pub fn merge(&mut self, other: &Self) {
        self.seats = self.seats.max(other.seats);
        for (ours, theirs) in self.accounts.iter_mut().flatten().zip(other.accounts.iter().flatten()) {
            ours.seats += theirs.seats;
            ours.score += theirs.score;
            ours.lead += theirs.lead;
        }
        let (Some(ours), Some(theirs)) = (&mut self.pairs, &other.pairs) else { return };
        for (&agents, theirs) in theirs {
            let ours = ours.entry(agents).or_default();
            ours.meetings.merge(&theirs.meetings);
            ours.by_batch.resize(theirs.by_batch.len(), [0; 2]);
            let sums = ours.by_batch.iter_mut().chain([&mut ours.margins]).flatten();
            sums.zip(theirs.by_batch.iter().chain([&theirs.margins]).flatten()).for_each(|(sum, more)| *sum += more);
        }
    }

    /// Each agent's plain mean, in index order.
    pub fn means(&self) -> Vec<MeanScore> {
        let mut pulls = Vec::new();
        let mean = |agent: usize| {
            let (accounts, Account { seats, score, .. }) = (&self.accounts[agent], self.total(agent));
            let (seats, mean) = (seats.max(1) as f64, score as f64 / seats.max(1) as f64);
            let residuals = accounts.map(|account| (account.score as f64 - account.seats as f64 * mean) / seats);
            pulls.push(restored(residuals, &self.seats_by_batch(agent)));
            mean
        };
        let means = (0..self.accounts.len()).map(mean).collect();
        self.with_intervals(&self.estimates(means, pulls))
    }

    /// Each agent's mean, corrected for the opponents that it met.
    pub fn corrected_means(&self) -> Vec<MeanScore> {
        let met = self.sorted_pairs().into_iter().flat_map(|(a, b, _)| [(a, b), (b, a)]);
        self.with_intervals(&self.corrected(&Graph::new(self.accounts.len(), met).knots()).0)
    }

    pub(crate) fn with_intervals(&self, estimates: &Estimates) -> Vec<MeanScore> {
        let mean = |(agent, &value): (usize, &f64)| {
            let (score_low, score_high) = estimates.interval(agent).unzip();
            MeanScore { score: (self.total(agent).seats > 0).then_some(value), score_low, score_high }
        };
        estimates.values.iter().enumerate().map(mean).collect()
    }

    /// The corrected means, and the strengths.
    pub(crate) fn corrected(&self, groups: &[Vec<usize>]) -> (Estimates, Vec<f64>) {
        let (agents, pairs) = (self.accounts.len(), self.sorted_pairs());
        let totals: Vec<_> = (0..agents).map(|agent| self.total(agent)).collect();
        let seats = |agent: usize| totals[agent].seats.max(1) as f64;
        let others = self.seats.saturating_sub(1).max(1) as f64;
        let counts: Vec<_> = pairs.iter().map(|&(a, b, pair)| (a, b, pair.meetings.total() as f64)).collect();

        let mut information = Information::zeros(agents);
        for &(a, b, count) in &counts {
            information.add_to_row(a, [(a, count), (b, -count)]);
            information.add(b, b, count);
        }
        (0..agents).for_each(|agent| information.add(agent, agent, f64::from(information.get(agent, agent) == 0.0)));
        let solver = information.solver(groups);
        let fit = |leads: Vec<f64>| centred(solver.solve(&leads), groups);
        let strengths = fit(totals.iter().map(|total| total.lead as f64).collect());

        // By how much each agent's opponents were stronger than it, in all.
        let gaps = |strengths: &[f64]| {
            let mut gaps = vec![0.0; agents];
            for &(a, b, count) in &counts {
                gaps[a] += count * (strengths[b] - strengths[a]);
                gaps[b] += count * (strengths[a] - strengths[b]);
            }
            gaps
        };
        let cost = self.cost_of_opponents(&totals, &strengths, &gaps(&strengths));
        let corrections = |strengths: &[f64]| {
            let (gaps, mut corrections) = (gaps(strengths), vec![0.0; agents]);
            for (group, &agent) in groups.iter().flat_map(|group| group.iter().map(move |agent| (group, agent))) {
                let fair_gap = -strengths[agent] * group.len() as f64 / (group.len() - 1) as f64;
                corrections[agent] = cost * (gaps[agent] / (others * seats(agent)) - fair_gap);
            }
            corrections
        };
        let mean = |(agent, correction): (usize, f64)| totals[agent].score as f64 / seats(agent) + correction;
        let means: Vec<f64> = corrections(&strengths).into_iter().enumerate().map(mean).collect();

        // Each batch moves a mean by its own residuals, and through the strengths.
        let mut gaps_by_batch = vec![[0.0; BATCHES]; agents];
        for &(a, b, pair) in &pairs {
            for (batch, count) in pair.meetings.counts().into_iter().enumerate() {
                gaps_by_batch[a][batch] += f64::from(count) * (strengths[b] - strengths[a]);
                gaps_by_batch[b][batch] += f64::from(count) * (strengths[a] - strengths[b]);
            }
        }
        let unexplained =
            |agent: usize, batch: usize| self.accounts[agent][batch].lead as f64 + gaps_by_batch[agent][batch];
        let shifts: [Vec<f64>; BATCHES] =
            array::from_fn(|batch| corrections(&fit((0..agents).map(|agent| unexplained(agent, batch)).collect())));
        let pulls = |agent: usize| {
            let sums: [f64; BATCHES] = array::from_fn(|batch| {
                self.accounts[agent][batch].score as f64 + cost * gaps_by_batch[agent][batch] / others
            });
            let (sizes, level) = (self.seats_by_batch(agent), sums.iter().sum::<f64>() / seats(agent));
            let pull = |batch: usize| (sums[batch] - sizes[batch] * level) / seats(agent) + shifts[batch][agent];
            restored(array::from_fn(pull), &sizes)
        };
        (self.estimates(means, (0..agents).map(pulls).collect()), strengths)
    }

    /// What `a` took from `b`: its share of the margins between them, and half its mean lead.
    pub(crate) fn duel(&self, a: usize, b: usize) -> Option<(f64, f64)> {
        let pair = self.pairs.as_ref()?.get(&(a.max(b) as u32, a.min(b) as u32))?;
        let (above, below) = (pair.margins[usize::from(a < b)] as f64, pair.margins[usize::from(a > b)] as f64);
        let share = if above == below { 0.5 } else { above / (above + below) };
        Some((share, (above - below) / (2 * pair.meetings.total()) as f64))
    }

    /// The shortest cycle in each knot of agents who lead each other beyond doubt.
    pub(crate) fn cycles(&self) -> Vec<Vec<usize>> {
        let pairs = self.sorted_pairs();
        let leads = |pair: &Pair, side: usize| {
            let sums = |sum: &dyn Fn([u64; 2]) -> u64| array::from_fn(|batch| sum(pair.by_batch[batch]) as f64);
            let share = || Proportion::new(&sums(&|margins| margins[side]), &sums(&|[above, below]| above + below));
            !pair.by_batch.is_empty()
                && pair.margins[side] > pair.margins[1 - side]
                && is_beyond_doubt(&share(), pairs.len())
        };
        let edges =
            pairs.iter().flat_map(|&(a, b, pair)| [leads(pair, 0).then_some((a, b)), leads(pair, 1).then_some((b, a))]);
        Graph::new(self.accounts.len(), edges.flatten()).cycles()
    }

    fn compare(&mut self, batch: usize, seats: &[Scoring]) {
        let Some(pairs) = &mut self.pairs else { return };
        for (index, one) in seats.iter().enumerate() {
            for other in seats[..index].iter().filter(|other| other.agent != one.agent) {
                let (first, second) = if one.agent > other.agent { (one, other) } else { (other, one) };
                let lead = i64::from(first.score) - i64::from(second.score);
                self.accounts[first.agent as usize][batch].lead += lead;
                self.accounts[second.agent as usize][batch].lead -= lead;
                let pair = pairs.entry((first.agent, second.agent)).or_default();
                pair.meetings.add(batch);
                pair.margins[usize::from(lead < 0)] += lead.unsigned_abs();
                if self.accounts.len() <= MAX_AGENTS_FOR_CYCLES {
                    pair.by_batch.resize(BATCHES, [0; 2]);
                    pair.by_batch[batch][usize::from(lead < 0)] += lead.unsigned_abs();
                }
            }
        }
    }

    /// The score that is lost when every opponent is one unit stronger. It is greatest where a table's total is fixed,
    /// and nothing where the total rises in step with the table's strength, so it is read from that slope.
    fn cost_of_opponents(&self, totals: &[Account], strengths: &[f64], gaps: &[f64]) -> f64 {
        let size = self.seats.max(1) as f64;
        let [mut games, mut x, mut y, mut xx, mut xy] = [0.0; 5];
        for ((total, strength), gap) in totals.iter().zip(strengths).zip(gaps) {
            games += total.seats as f64 / size;
            x += total.seats as f64 * strength;
            y += total.score as f64;
            xx += strength * (size * total.seats as f64 * strength + gap);
            xy += strength * (size * total.score as f64 - total.lead as f64);
        }
        let spread = xx - x * x / games;
        let slope = if spread > 1e-9 * xx.abs().max(1.0) { (xy - x * y / games) / spread } else { 0.0 };
        (1.0 - slope.clamp(0.0, 1.0)) * (size - 1.0) / size
    }

    fn estimates(&self, values: Vec<f64>, pulls: Vec<[f64; BATCHES]>) -> Estimates {
        let seats: Vec<_> = (0..values.len()).map(|agent| self.seats_by_batch(agent)).collect();
        Estimates { values, uncertainty: Uncertainty::of_means(pulls, &seats) }
    }

    /// Sorted, so that sums are rounded in the same way whatever the order of the games.
    fn sorted_pairs(&self) -> Vec<(usize, usize, &Pair)> {
        let mut pairs: Vec<_> =
            self.pairs.iter().flatten().map(|(&(a, b), pair)| (a as usize, b as usize, pair)).collect();
        pairs.sort_unstable_by_key(|&(a, b, _)| (a, b));
        pairs
    }

    fn total(&self, agent: usize) -> Account {
        self.accounts[agent].iter().fold(Account::default(), |sum, more| Account {
            seats: sum.seats + more.seats,
            score: sum.score + more.score,
            lead: sum.lead + more.lead,
        })
    }

    fn seats_by_batch(&self, agent: usize) -> [f64; BATCHES] {
        self.accounts[agent].map(|account| account.seats as f64)
    }
}
