//! What the evidence shows.

use serde::Serialize;

use crate::{
    ELO_PER_LOG, Evidence, MeanScore, Record, Scores, TieParameter, WinShare,
    fit::{DEFAULT_PRIOR, Fit},
    likelihood::Likelihood,
    matrix::Matrix,
    nash, ranks,
    uncertainty::{Estimates, Uncertainty},
    warnings,
};

/// The work of Nash averaging grows with the cube of a group's size.
pub(crate) const MAX_NASH_AGENTS: usize = 200;
/// A table of every pair grows with the square of the field, however few games there are.
pub(crate) const MAX_TABULATED_AGENTS: usize = 2000;

/// How to rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// The weight of a normal prior on each rating, with mean 1500 and standard deviation `600 / sqrt(prior)` Elo.
    /// It must be finite. Zero turns it off, unless a rating would then be unbounded.
    pub prior: f64,
    /// Every game is a deal of its own, so ratings can take their variance from the model, which is steadier.
    pub independent_games: bool,
}

impl Options {
    /// Refuses a weight that [`prior`](Self::prior) cannot have.
    pub fn check_prior(prior: f64) -> Result<f64, String> {
        const HEAVIEST: f64 = 1e6;
        (0.0..=HEAVIEST).contains(&prior).then_some(prior).ok_or(format!("must be a number from 0 to {HEAVIEST}"))
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { prior: DEFAULT_PRIOR, independent_games: false }
    }
}

/// Everything that the games show. Agents are referred to by index, and no figure is NaN or infinite.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Analysis {
    /// Games counted.
    pub games: u64,
    /// The weight of the prior that was used.
    pub prior: f64,
    /// In index order.
    pub agents: Vec<Standing>,
    /// How the agent of each row has done against the agent of each column, if they met. Empty for more than 2,000.
    pub head_to_head: Vec<Vec<Option<Record>>>,
    /// In a ranking by score, half the mean lead of the row's agent over the column's: with two seats and a fixed
    /// total, what it wins from that agent a game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub head_to_head_gains: Vec<Vec<Option<f64>>>,
    /// Wins by seat, for each size of table.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub seat_advantage: Vec<SeatAdvantage>,
    /// One for each kind of tie that happened.
    pub tie_parameters: Vec<TieParameter>,
    /// In each, every agent beats the next beyond doubt, and the last beats the first.
    pub cycles: Vec<Vec<usize>>,
    /// Agents who are linked by games, best first, with the largest group first. Ratings compare only within a group.
    pub groups: Vec<Vec<usize>>,
    /// What a reader must know before trusting the figures, as plain sentences.
    pub warnings: Vec<String>,
}

/// One agent's results. An agent that met no other has no rating, and one with a single deal has no interval.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Standing {
    /// Its name.
    pub name: String,
    /// Its games, seats and win share.
    #[serde(flatten)]
    pub wins: WinShare,
    /// Its mean score a game, where scores are known. In a ranking by score it is corrected for the opponents met.
    #[serde(flatten)]
    pub mean: MeanScore,
    /// On the Elo scale. The mean of each group is 1500.
    pub rating: Option<f64>,
    /// The low end of the 95% interval.
    pub rating_low: Option<f64>,
    /// The high end.
    pub rating_high: Option<f64>,
    /// An index into [`Analysis::groups`].
    pub group: Option<usize>,
    /// Its rank in its group, from 1. Equals share a rank.
    pub rank: Option<usize>,
    /// Its rank if it is below only those who are better at the 95% level.
    pub rank_best: Option<usize>,
    /// Its rank if it is above only those who are worse at the 95% level.
    pub rank_worst: Option<usize>,
    /// The chance that it is stronger than the next of its group.
    pub better_than_next: Option<f64>,
    /// Wins less losses for each meeting with the Nash mixture: 0 at best, and -1 at worst. In a ranking by score, it
    /// is the gain a game from that mixture.
    pub nash_average: Option<f64>,
    /// Its part of the Nash mixture of its group.
    pub nash_weight: Option<f64>,
}

/// How often one seat wins. A fair share is one over `players`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeatAdvantage {
    /// The size of the table.
    pub players: usize,
    /// From 0.
    pub seat: usize,
    /// Its games and win share.
    #[serde(flatten)]
    pub wins: WinShare,
}

impl Analysis {
    /// Every agent's index as a leaderboard lists them: group by group, best first, and then the unrated.
    pub fn order(&self) -> Vec<usize> {
        let unrated = (0..self.agents.len()).filter(|&agent| self.agents[agent].group.is_none());
        self.groups.iter().flatten().copied().chain(unrated).collect()
    }

    /// The same analysis with its agents renumbered in [`order`](Self::order).
    pub fn sorted(mut self) -> Self {
        let order = self.order();
        let mut position = vec![0; order.len()];
        order.iter().enumerate().for_each(|(new, &old)| position[old] = new);
        self.agents = order.iter().map(|&old| self.agents[old].clone()).collect();
        reorder(&mut self.head_to_head, &order);
        reorder(&mut self.head_to_head_gains, &order);
        self.groups.iter_mut().chain(&mut self.cycles).flatten().for_each(|agent| *agent = position[*agent]);
        self
    }

    fn average_against_nash(&mut self, group: usize, payoff: impl Fn(usize, usize) -> f64) {
        let members = &self.groups[group];
        let payoffs = Matrix::from_fn(members.len(), |row, column| payoff(members[row], members[column]));
        let weights = nash::equilibrium(&payoffs);
        // Six places are as many as the solver vouches for. Adding zero clears the sign of a negative zero.
        let rounded = |value: f64| Some((value * 1e6).round() / 1e6 + 0.0);
        for ((&agent, &weight), average) in members.iter().zip(&weights).zip(payoffs.times(&weights)) {
            self.agents[agent].nash_weight = rounded(weight);
            self.agents[agent].nash_average = rounded(average);
        }
    }
}

fn reorder<T: Copy>(table: &mut Vec<Vec<T>>, order: &[usize]) {
    if !table.is_empty() {
        let row = |row: Vec<T>| order.iter().map(|&column| row[column]).collect();
        *table = order.iter().map(|&old| row(std::mem::take(&mut table[old]))).collect();
    }
}

impl Evidence {
    /// Each agent's rating and nothing else, which is much less work than [`analyse`](Self::analyse).
    pub fn ratings(&self, options: &Options) -> Vec<Option<f64>> {
        let agents = self.wins.agents();
        let groups = self.meetings.groups(agents);
        let fit = Fit::new(&Likelihood::new(&self.stages, agents), &groups, options.prior);
        let mut ratings = vec![None; agents];
        groups.iter().flatten().for_each(|&agent| ratings[agent] = Some(fit.rating(agent)));
        ratings
    }

    /// Everything that the games show.
    ///
    /// # Panics
    /// Unless there is one name for each agent.
    pub fn analyse(&self, names: &[String], options: &Options) -> Analysis {
        self.analyse_with(None, names, options)
    }

    /// As [`analyse`](Self::analyse), but ranks, head-to-head scores, cycles and Nash averages follow the mean score.
    /// `scores` is from [`Scores::for_ranking`], and holds the same games. Ratings still follow the places.
    pub fn analyse_by_score(&self, scores: &Scores, names: &[String], options: &Options) -> Analysis {
        self.analyse_with(Some(scores), names, options)
    }

    fn analyse_with(&self, scores: Option<&Scores>, names: &[String], options: &Options) -> Analysis {
        let agents = self.wins.agents();
        assert_eq!(names.len(), agents, "each agent needs one name");
        let groups = self.meetings.groups(agents);
        let likelihood = Likelihood::new(&self.stages, agents);
        let fit = Fit::new(&likelihood, &groups, options.prior);
        let uncertainty = Uncertainty::new(self, &likelihood, &fit, &groups, options.independent_games);
        let rated = Estimates { values: fit.point[..agents].to_vec(), uncertainty };
        let scored = scores.map(|scores| (scores, scores.corrected(&groups)));

        let standing = |(name, wins): (&String, _)| Standing { name: name.clone(), wins, ..Standing::default() };
        let mut analysis = Analysis {
            games: self.games,
            prior: fit.prior,
            agents: names.iter().zip(self.wins.result()).map(standing).collect(),
            seat_advantage: self.seat_advantage(),
            tie_parameters: likelihood.tie_parameters(&fit.point),
            cycles: scores.map_or_else(|| self.meetings.cycles(agents), Scores::cycles),
            groups,
            ..Analysis::default()
        };
        if agents <= MAX_TABULATED_AGENTS {
            self.tabulate(scores, &mut analysis);
        }
        if let Some((scores, (means, _))) = &scored {
            analysis.agents.iter_mut().zip(scores.with_intervals(means)).for_each(|(agent, mean)| agent.mean = mean);
        }
        // For a pair that never met, the fit stands in.
        let payoff = |a: usize, b: usize| match &scored {
            Some((scores, (_, fit))) => scores.duel(a, b).map_or((fit[a] - fit[b]) / 2.0, |(_, gain)| gain),
            None => match self.meetings.record(a, b) {
                Some(record) => 2.0 * record.score - 1.0,
                None => ((fit.point[a] - fit.point[b]) / 2.0).tanh(),
            },
        };
        for group in 0..analysis.groups.len() {
            for &agent in &analysis.groups[group] {
                let (rating, margin) =
                    (fit.rating(agent), rated.uncertainty.of(agent).map(|by| by.margin() * ELO_PER_LOG));
                let standing = &mut analysis.agents[agent];
                (standing.group, standing.rating) = (Some(group), Some(rating));
                (standing.rating_low, standing.rating_high) =
                    margin.map(|margin| (rating - margin, rating + margin)).unzip();
            }
            let estimates = scored.as_ref().map_or(&rated, |(_, (means, _))| means);
            ranks::assign(&mut analysis.groups[group], estimates, &mut analysis.agents);
            if analysis.groups[group].len() <= MAX_NASH_AGENTS {
                analysis.average_against_nash(group, payoff);
            }
        }
        analysis.warnings = warnings::about(&analysis, self, options, fit.settled);
        analysis
    }

    fn tabulate(&self, scores: Option<&Scores>, analysis: &mut Analysis) {
        let agents = analysis.agents.len();
        analysis.head_to_head = vec![vec![None; agents]; agents];
        if scores.is_some() {
            analysis.head_to_head_gains = vec![vec![None; agents]; agents];
        }
        for (a, b) in self.meetings.pairs() {
            analysis.head_to_head[a][b] = self.meetings.record(a, b);
            if let (Some(record), Some((share, gain))) =
                (&mut analysis.head_to_head[a][b], scores.and_then(|scores| scores.duel(a, b)))
            {
                (record.score, analysis.head_to_head_gains[a][b]) = (share, Some(gain));
            }
        }
    }

    fn seat_advantage(&self) -> Vec<SeatAdvantage> {
        let tables = self.seat_wins.iter().enumerate().flat_map(|(players, seats)| {
            seats.result().into_iter().enumerate().map(move |(seat, wins)| SeatAdvantage { players, seat, wins })
        });
        tables.collect()
    }
}
