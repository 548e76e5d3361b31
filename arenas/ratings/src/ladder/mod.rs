//! Ratings that are carried from round to round, while agents join and change.
//!
//! What is known of the strengths is a normal distribution, which is the prior of the next round's fit. So a round's
//! games are read once, and a ladder does not grow with its age.

mod collusion;
mod matchmaking;
mod round;

use serde::{Deserialize, Serialize};

use crate::{
    ELO_PER_LOG, MeanScore, Standing,
    fit::{PRIOR_ELO, peak},
    information::factor,
    likelihood::{Evaluation, Likelihood},
    matrix::{Matrix, dot, stepped},
    ranks,
    tally::BATCHES,
    uncertainty::{Estimates, Uncertainty, restored},
};
pub use collusion::{Matchups, Suspicion};
pub use round::Round;

/// The standard deviation of a new version's strength about its forerunner's.
const REVISION_ELO: f64 = 200.0;

/// The strength of each agent's latest version. Agents are numbered as they join.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ladder {
    /// Whether it follows scores rather than places.
    by_score: bool,
    /// The usual size of a lead in score. It puts scores on the scale of log strengths, so that one prior serves both.
    usual_lead: Option<f64>,
    strengths: Vec<f64>,
    /// Their covariance if the model were true. It weighs the past against the next round.
    modelled: Matrix,
    /// Their covariance by how each round's batches of deals disagreed. Intervals come from it.
    measured: Matrix,
    /// By higher and lower index, the information that two present versions have given by meeting.
    met: Matrix,
}

impl Ladder {
    /// The most agents. A round takes the cube of their number.
    pub const MAX_AGENTS: usize = 500;

    /// With no agents.
    pub fn new(by_score: bool) -> Self {
        Self { by_score, ..Self::default() }
    }

    /// How many have joined; `None` if it was read from something damaged.
    pub fn agents(&self) -> Option<usize> {
        Some(self.strengths.len())
            .filter(|&agents| [&self.modelled, &self.measured, &self.met].iter().all(|it| it.has_size(agents)))
    }

    /// Adds an agent of which nothing is known.
    pub fn join(&mut self) {
        let last = self.strengths.len();
        self.strengths.push(self.strengths.iter().sum::<f64>() / last.max(1) as f64);
        for matrix in [&mut self.modelled, &mut self.measured, &mut self.met] {
            *matrix = Matrix::from_fn(last + 1, |a, b| if a.max(b) < last { matrix[a][b] } else { 0.0 });
        }
        self.widen(last, PRIOR_ELO);
    }

    /// Puts a new version in the place of `agent`. It starts from the same strength, with wider doubt.
    pub fn revise(&mut self, agent: usize) {
        self.widen(agent, REVISION_ELO);
        (0..self.strengths.len()).for_each(|other| self.met[agent.max(other)][agent.min(other)] = 0.0);
    }

    /// Learns from a round among the same agents.
    pub fn update(&mut self, round: &Round) {
        let agents = self.strengths.len();
        match round.places() {
            _ if round.games() == 0 => {}
            Some(evidence) => {
                let model = Likelihood::new(&evidence.stages, agents);
                self.learn(round, &model.start[agents..], &|at| model.evaluate(at), &|at| model.gradient_by_batch(at));
            }
            None => {
                self.usual_lead = self.usual_lead.or(round.usual_lead());
                let Some(model) = self.usual_lead.map(|lead| round.in_pairs(lead)) else { return };
                self.learn(round, &[], &|at| model.evaluate(at), &|at| model.gradient_by_batch(at));
            }
        }
    }

    /// Each agent of `field`, best first, with its rank and either its rating or its score. Ratings have a mean of
    /// 1500. A score is the lead over the mean of a table of so many `seats`, against the rest of `field` alike.
    pub fn standings(&self, field: &[usize], seats: usize) -> Vec<(usize, Standing)> {
        let size = field.len() as f64;
        let (middle, scale) = match self.by_score {
            true => {
                let share_of_lead = (1.0 - 1.0 / seats as f64) * size / (size - 1.0).max(1.0);
                (0.0, share_of_lead * self.usual_lead.unwrap_or(0.0) / 2.0)
            }
            false => (1500.0, ELO_PER_LOG),
        };
        let centring = Matrix::from_fn(field.len(), |a, b| scale * (f64::from(a == b) - 1.0 / size));
        let (strengths, covariance) = self.among(field);
        let estimates = Estimates {
            values: centring.times(&strengths).into_iter().map(|value| middle + value).collect(),
            uncertainty: Uncertainty::of_covariance(centring.around(&covariance)),
        };
        let standing = |at: usize| {
            let (value, (low, high)) = (Some(estimates.values[at]), estimates.interval(at).unzip());
            let blank = Standing { group: Some(0), ..Standing::default() };
            match self.by_score {
                true => Standing { mean: MeanScore { score: value, score_low: low, score_high: high }, ..blank },
                false => Standing { rating: value, rating_low: low, rating_high: high, ..blank },
            }
        };
        let mut order: Vec<_> = (0..field.len()).collect();
        let mut standings: Vec<_> = order.iter().copied().map(standing).collect();
        ranks::assign(&mut order, &estimates, &mut standings);
        order.into_iter().map(|at| (field[at], standings[at].clone())).collect()
    }

    fn among(&self, field: &[usize]) -> (Vec<f64>, Matrix) {
        let strengths = field.iter().map(|&agent| self.strengths[agent]).collect();
        (strengths, Matrix::from_fn(field.len(), |a, b| self.measured[field[a]][field[b]]))
    }

    fn widen(&mut self, agent: usize, elo: f64) {
        for covariance in [&mut self.modelled, &mut self.measured] {
            covariance[agent][agent] += (elo / ELO_PER_LOG).powi(2);
        }
    }

    /// The model's parameters are the strengths, and then those that start from `others`.
    fn learn(
        &mut self,
        round: &Round,
        others: &[f64],
        evaluate: &dyn Fn(&[f64]) -> Evaluation,
        gradient_by_batch: &dyn Fn(&[f64]) -> Vec<[f64; BATCHES]>,
    ) {
        let (agents, precision) = (self.strengths.len(), factor(&self.modelled).inverse());
        let posterior = |point: &[f64]| {
            let (mut at, change) = (evaluate(point), stepped(&point[..agents], &self.strengths, -1.0));
            for (agent, pull) in precision.times(&change).into_iter().enumerate() {
                at.value -= pull * change[agent] / 2.0;
                at.gradient[agent] -= pull;
                at.information.add_to_row(agent, precision[agent][..=agent].iter().copied().enumerate());
            }
            at
        };
        let (point, curvature, _) = peak([&self.strengths[..], others].concat(), &[], &posterior);
        let unit = |agent: usize| (0..point.len()).map(|at| f64::from(at == agent)).collect::<Vec<_>>();
        let responses: Vec<_> = (0..agents).map(|agent| curvature.solve(&unit(agent))).collect();
        self.modelled = Matrix::from_fn(agents, |a, b| responses[a][b]);

        // The error is what remains of the old one, and what each batch of this round has pulled.
        let inherited = self.modelled.times_transposed(&precision).around(&self.measured);
        let sizes = round.meetings_by_batch();
        let mut gradients = gradient_by_batch(&point);
        gradients.iter_mut().zip(&sizes).for_each(|(parts, sizes)| *parts = restored(*parts, sizes));
        let pulled = |response: &Vec<f64>| -> [f64; BATCHES] {
            std::array::from_fn(|batch| response.iter().zip(&gradients).map(|(by, parts)| by * parts[batch]).sum())
        };
        let pulls: Vec<_> = responses.iter().map(pulled).collect();
        // Where batches may agree by luck, the model's own variance is added.
        let (doubtful, information) = (round.doubtful(&sizes), evaluate(&point).information);
        let direct = |a: usize, b: usize| (-information.get(a, b)).max(0.0);
        let weight = |a: usize, b: usize| f64::from(doubtful[a] || doubtful[b]) * direct(a, b);
        let floor = self.modelled.around(&Matrix::of_pairs(agents, weight));
        self.measured = Matrix::from_fn(agents, |a, b| inherited[a][b] + dot(&pulls[a], &pulls[b]) + floor[a][b]);
        self.met = Matrix::from_fn(agents, |a, b| if a > b { self.met[a][b] + direct(a, b) } else { 0.0 });
        self.strengths.copy_from_slice(&point[..agents]);
    }
}
