//! Each agent's mean score, with its luck and without.

use parlour_core::PlayedFor;
use parlour_ratings::{MeanScore, Scores, Scoring};

/// `Scores` sums whole numbers. The largest payoff becomes this one, which leaves room for luck a hundred times as large.
const WHOLE: f64 = (1 << 24) as f64;

/// Sums games. Its intervals allow for games that share a deal.
pub struct Means {
    /// Of the scores as played, of the luck, and of the one less the other.
    sums: [Scores; 3],
    scale: f64,
}

/// One agent's means for a seat, each with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// Its score as played.
    pub raw: MeanScore,
    /// Its luck, which should be about 0.
    pub luck: MeanScore,
    /// Its score less its luck.
    pub corrected: MeanScore,
}

impl Means {
    /// For agents numbered from 0 to `agents - 1`.
    pub fn new(agents: usize, played_for: PlayedFor) -> Self {
        let largest = match played_for {
            PlayedFor::Score { lowest, highest } => lowest.unsigned_abs().max(highest.unsigned_abs()).max(1),
            PlayedFor::Places => 1,
        };
        Self { sums: [(); 3].map(|()| Scores::new(agents)), scale: WHOLE / f64::from(largest) }
    }

    /// Counts one game. The three slices are by seat.
    pub fn add(&mut self, deal: u64, agents: &[u32], scores: &[f64], luck: &[f64]) {
        for (sums, (of_score, of_luck)) in self.sums.iter_mut().zip([(1.0, 0.0), (0.0, 1.0), (1.0, -1.0)]) {
            let whole = |seat: usize| ((of_score * scores[seat] + of_luck * luck[seat]) * self.scale).round() as i32;
            let seats = agents.iter().enumerate().map(|(seat, &agent)| Scoring { agent, score: whole(seat) });
            sums.add(deal, &seats.collect::<Vec<_>>());
        }
    }

    /// By agent.
    pub fn estimates(&self) -> Vec<Estimate> {
        let [raw, luck, corrected] = self.sums.each_ref().map(Scores::means);
        let unscaled = |mean: MeanScore| {
            let figures = [mean.score, mean.score_low, mean.score_high];
            let [score, score_low, score_high] = figures.map(|figure| figure.map(|figure| figure / self.scale));
            MeanScore { score, score_low, score_high }
        };
        let estimate = |at: usize| Estimate {
            raw: unscaled(raw[at]),
            luck: unscaled(luck[at]),
            corrected: unscaled(corrected[at]),
        };
        (0..raw.len()).map(estimate).collect()
    }
}

impl Estimate {
    /// How many games without the correction give as narrow an interval as one with it. `None` if it left no noise.
    pub fn worth(&self) -> Option<f64> {
        let (raw, corrected) = (margin(self.raw)?, margin(self.corrected)?);
        (corrected > raw * 1e-6).then(|| (raw / corrected).powi(2))
    }

    /// Whether its luck is five standard errors from 0, as it will be if a note or the listed chance is false.
    pub fn is_luck_beyond_chance(&self) -> bool {
        self.luck.score.zip(margin(self.luck)).is_some_and(|(luck, margin)| luck.abs() > 2.5 * margin && margin > 0.0)
    }
}

fn margin(mean: MeanScore) -> Option<f64> {
    Some((mean.score_high? - mean.score_low?) / 2.0)
}
