//! Who meets whom, and how often. A store keeps its plan, so that a report can say what is missing.

use std::{fmt, str::FromStr};

use parlour_engine::AnyGame;
use parlour_store::GameId;
use serde::{Deserialize, Serialize};

use crate::{Error, error::refuse, legs::Leg};

/// How tables are made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Schedule {
    /// One fixed table. It is not rated, and nobody is withdrawn.
    Match {
        /// A label for each seat.
        lineup: Vec<String>,
    },
    /// Every table of a small field, or a sample of a large field's.
    RoundRobin,
    /// One entrant against copies of each of the others in turn.
    Gauntlet {
        /// Its label.
        challenger: String,
    },
    /// Rounds in which neighbours in the ratings so far meet.
    Swiss {
        /// How many.
        rounds: u32,
    },
    /// Two entrants, until a sequential test says whether the challenger is better.
    Sprt {
        /// The label of the new agent.
        challenger: String,
        /// A lead, in Elo, that is not worth calling better.
        elo0: f64,
        /// A lead that should not be missed.
        elo1: f64,
        /// The chance of calling a lead of `elo0` better.
        alpha: f64,
        /// The chance of missing a lead of `elo1`.
        beta: f64,
    },
    /// Tables that were chosen beforehand, which take turns. One that is listed twice plays twice as much.
    Tables {
        /// The labels at each. One with too few is filled with copies.
        tables: Vec<Vec<String>>,
    },
    /// No schedule: games that were played as they came, as a server stores them. It can be reported, not run.
    Live,
}

impl Schedule {
    /// Whether what is played depends on earlier results.
    pub fn is_adaptive(&self) -> bool {
        matches!(self, Self::Swiss { .. } | Self::Sprt { .. })
    }

    pub(crate) fn is_rated(&self) -> bool {
        !matches!(self, Self::Match { .. })
    }
}

/// How often a deal is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Seatings {
    /// Once. Seats and neighbours are balanced across deals
    Fresh,
    /// By one table, with each player in each seat
    Rotations,
    /// By every table, in every seating order
    All,
}

impl Seatings {
    /// What suits `game`.
    pub fn usual(game: &AnyGame) -> Self {
        if game.repeats_deals() { Self::Rotations } else { Self::Fresh }
    }
}

impl fmt::Display for Seatings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fresh => "fresh",
            Self::Rotations => "rotations",
            Self::All => "all",
        })
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Match { lineup } => write!(f, "a match of {}", lineup.join(", ")),
            Self::Live => f.write_str("live games"),
            Self::Tables { tables } => write!(f, "a list of {} tables", tables.len()),
            Self::RoundRobin => f.write_str("a round robin"),
            Self::Gauntlet { challenger } => write!(f, "a gauntlet for {challenger}"),
            Self::Swiss { rounds } => write!(f, "a Swiss of {rounds} rounds"),
            Self::Sprt { challenger, elo0, elo1, alpha, beta } => {
                write!(f, "a sequential test of {challenger} (elo0={elo0}, elo1={elo1}, alpha={alpha}, beta={beta})")
            }
        }
    }
}

/// One of `count` equal parts of a schedule. It is written `I/N`, where `I` may count from 0 or from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// From 1.
    number: u64,
    count: u64,
}

impl Shard {
    /// Early deals are shared out a game at a time, so that shards are even however few deals there are. Later ones go
    /// whole, so that a merge finds each in one store. Stored shards depend on this.
    const SHARED_DEALS_A_SHARD: u64 = 64;

    #[inline]
    pub(crate) fn holds(self, game: GameId) -> bool {
        // Each round of whole deals starts at another shard, so that none falls in step with the rotation of line-ups,
        // or with the batches that intervals are drawn from.
        let round = || (game.deal / self.count).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        (game.deal + if self.shares(game.deal) { game.seating } else { round() }) % self.count == self.number - 1
    }

    /// Whether it holds `deal`, where a deal has one table. Early deals are shared out singly, so that shards are even,
    /// and later ones as a store packs them. Stored shards depend on this.
    #[inline]
    pub(crate) fn holds_whole(self, deal: u64) -> bool {
        let part = if deal < 1024 * self.count { deal } else { deal / 32 };
        (part + ((part / self.count).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32)) % self.count == self.number - 1
    }

    /// Whether it could hold any game of `deal`.
    #[inline]
    pub(crate) fn has_part_in(self, deal: u64) -> bool {
        self.shares(deal) || self.holds(GameId { deal, seating: 0 })
    }

    #[inline]
    fn shares(self, deal: u64) -> bool {
        deal < Self::SHARED_DEALS_A_SHARD * self.count
    }

    /// Its part of so many games, roughly.
    pub(crate) fn share(self, games: u64) -> u64 {
        games / self.count
    }

    /// The other parts of the same split that are not `present`.
    pub(crate) fn absent(self, present: &[Self]) -> impl Iterator<Item = Self> {
        (1..=self.count).map(move |number| Self { number, ..self }).filter(|shard| !present.contains(shard))
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('/').and_then(|(i, n)| Some((i.trim().parse().ok()?, n.trim().parse().ok()?)));
        match parts {
            Some((0, count @ 1..=100_000)) => Ok(Self { number: count, count }),
            Some((number, count @ 1..=100_000)) if number <= count => Ok(Self { number, count }),
            _ => Err(format!("a shard is I/N, such as 2/8, with I at most N and N at most 100000; not `{text}`")),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// A schedule with its length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// How tables are made.
    pub schedule: Schedule,
    /// The games asked for, which are rounded up to seat a table evenly. For a sequential test, or with a precision to
    /// reach, they are a cap.
    pub games: u64,
    /// The deals that this came to.
    pub deals: Option<u64>,
    /// The part of the schedule to play.
    pub shard: Option<Shard>,
    /// An entrant is withdrawn once it has forfeited more than this share of its games, and at least ten.
    pub withdraw_at: f64,
    /// `None` leaves it to the store, or else to the game.
    #[serde(default)]
    pub seatings: Option<Seatings>,
    /// How many games each table plays together, on consecutive deals. See [`Series`](parlour_engine::Series).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub series: Option<u32>,
    /// Play until every rating's interval reaches at most this many Elo to each side. In a match, win shares' do.
    #[serde(default)]
    pub precision: Option<f64>,
    /// The same for mean scores, in their own units.
    #[serde(default)]
    pub score_precision: Option<f64>,
    #[serde(default)]
    pub(crate) legs: Vec<Leg>,
}

impl Plan {
    /// The most games that may be asked for. Twice as many could overflow the counts behind the ratings.
    pub const MAX_GAMES: u64 = 10_000_000_000;

    /// The most games in a series. One is held in memory until it ends.
    pub const MAX_SERIES: u32 = 10_000;

    /// All of `schedule`, with the usual rule for withdrawal.
    pub fn new(schedule: Schedule, games: u64) -> Self {
        Self {
            schedule,
            games,
            deals: None,
            shard: None,
            withdraw_at: 0.25,
            seatings: None,
            series: None,
            precision: None,
            score_precision: None,
            legs: Vec::new(),
        }
    }

    /// Whether an entrant with so many `faults` in so many `games` is to be withdrawn. Fewer than ten are never a habit.
    pub fn withdraws(&self, faults: u64, games: u64) -> bool {
        faults >= 10 && faults as f64 > self.withdraw_at * games as f64
    }

    /// The plan in a store's manifest, or `None` if its games were played as they came.
    pub(crate) fn stored(json: &serde_json::Value) -> Result<Option<Self>, Error> {
        let damaged = |error| Error::Input(format!("the store's plan is damaged: {error}"));
        let mut plan: Option<Self> = Deserialize::deserialize(json).map_err(damaged)?;
        // A store of format 1 knows one way to seat, and one leg.
        if let Some(plan @ Self { seatings: None, .. }) = &mut plan {
            plan.seatings = Some(Seatings::All);
            plan.legs = vec![Leg { deals: 0..plan.deals.unwrap_or(0), ..Leg::default() }];
        }
        Ok(plan)
    }

    pub(crate) fn to_json(&self) -> Result<serde_json::Value, Error> {
        serde_json::to_value(self).map_err(|error| Error::System(error.to_string()))
    }

    /// Checks that this plan's games could lie beside those of `stored`.
    pub(crate) fn check_same(&self, stored: &Self) -> Result<(), Error> {
        if self.schedule != stored.schedule {
            refuse!("the store holds {}, not {}", stored.schedule, self.schedule);
        }
        if let Some((ours, theirs)) = self.seatings.zip(stored.seatings).filter(|(ours, theirs)| ours != theirs) {
            refuse!("the store was made with --seatings {theirs}, not {ours}");
        }
        match (&self.schedule, self.seeks_precision(), stored.seeks_precision()) {
            (Schedule::Swiss { .. }, false, true) => refuse!("the store holds a Swiss that is played to a precision"),
            (Schedule::Swiss { .. }, seeks, false) if seeks || self.games != stored.games => {
                refuse!("the store holds a Swiss of {} games, whose length cannot change", stored.games)
            }
            _ => {}
        }
        if self.withdraw_at != stored.withdraw_at {
            refuse!("the store was made with --withdraw-at {}, not {}", stored.withdraw_at, self.withdraw_at);
        }
        Ok(())
    }
}
