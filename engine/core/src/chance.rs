//! Chance that a game lists, and a table that stops for it.

use crate::{Action, GameFailure, IllegalAction, Note, Outcome, Seat, Stream, Table, Turn};

/// How likely each outcome of a draw is. Outcomes are numbered from 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Odds {
    /// So many outcomes, each as likely as another.
    Even(usize),
    /// A weight for each outcome. They need not sum to 1, and one of 0 never comes.
    Weighted(Vec<f64>),
}

impl Odds {
    /// The outcomes that can come, each with its probability.
    pub fn outcomes(&self) -> impl Iterator<Item = (usize, f64)> + Clone {
        let (count, total) = match self {
            Self::Even(count) => (*count, *count as f64),
            Self::Weighted(weights) => (weights.len(), weights.iter().sum()),
        };
        (0..count).map(move |outcome| (outcome, self.weight(outcome) / total)).filter(|&(_, share)| share > 0.0)
    }

    /// Whether `outcome` can come.
    pub fn allows(&self, outcome: usize) -> bool {
        self.weight(outcome) > 0.0
    }

    /// One outcome. Stored games are replayed by this, so it may not change.
    pub fn sample(&self, stream: &mut Stream) -> usize {
        if let Self::Even(count) = self {
            return stream.below(*count);
        }
        let (mut left, mut drawn) = (stream.unit(), 0);
        for (outcome, probability) in self.outcomes() {
            (left, drawn) = (left - probability, outcome);
            if left < 0.0 {
                break;
            }
        }
        drawn
    }

    pub(crate) fn is_sound(&self) -> bool {
        match self {
            Self::Even(count) => *count > 0,
            Self::Weighted(weights) => {
                weights.iter().all(|&weight| weight >= 0.0) && weights.iter().sum::<f64>().is_normal()
            }
        }
    }

    fn weight(&self, outcome: usize) -> f64 {
        match self {
            Self::Even(count) => f64::from(outcome < *count),
            Self::Weighted(weights) => weights.get(outcome).copied().unwrap_or(0.0),
        }
    }
}

/// What comes next in a [`Walk`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Next<'a> {
    /// A draw.
    Chance(&'a Odds),
    /// This seat's action.
    Seat(Seat),
    /// Nothing.
    Over(Outcome),
}

/// A table whose holder also plays chance. Clone it to try each outcome and action, and so visit the whole game.
#[derive(Clone)]
pub struct Walk(pub(crate) Table);

impl Walk {
    /// What comes next. A game that has failed is over, so [`check`](Self::check) before its outcome is believed.
    pub fn next(&self) -> Next<'_> {
        match (self.0.odds(), self.0.turn()) {
            (Some(odds), _) => Next::Chance(odds),
            (None, Turn::Of(seat)) => Next::Seat(seat),
            (None, Turn::Over(outcome)) => Next::Over(outcome),
        }
    }

    /// Has `outcome` come, and says whether it could.
    pub fn draw(&mut self, outcome: usize) -> bool {
        let is_possible = self.0.odds().is_some_and(|odds| odds.allows(outcome));
        if is_possible {
            self.0.draw(outcome);
        }
        is_possible
    }

    /// Plays for the seat whose turn it is. An illegal action changes nothing.
    pub fn play(&mut self, action: Action<'_>) -> Result<(), IllegalAction> {
        self.0.play(action, &Note::default()).map(drop)
    }

    /// See [`Table::check`].
    pub fn check(&self) -> Result<(), GameFailure> {
        self.0.check()
    }

    /// The table, for its events and legal actions.
    pub fn table(&self) -> &Table {
        &self.0
    }

    /// The table, which from here on draws by itself, from `stream`.
    pub fn into_table(mut self, stream: Stream) -> Table {
        self.0.draw_from(stream);
        self.0
    }
}
