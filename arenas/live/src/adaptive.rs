//! The opponent that keeps a player near a win rate, by being a stronger or a weaker agent from game to game.

use parlour_engine::{AnyGame, Outcome, PlayedFor, Seat, Seed, Spec};
use parlour_host::Host;
use serde::{Deserialize, Serialize};

use crate::{Error, ErrorKind, seated_agent::LEVEL};

pub(crate) const NAME: &str = "adaptive";
pub(crate) const ABOUT: &str = "gets harder when you win and easier when you lose, from game to game";

/// The agent at each whole level.
const LADDER: [&str; 4] = ["random", "easy", "medium", "hard"];
const TOP: f64 = (LADDER.len() - 1) as f64;

/// The level moves by at least this for each win beyond the aim, so that it keeps up with a player who improves.
const LEAST_STEP: f64 = 0.3;

/// What `adaptive` aims for and knows of one player in one game. Keep it with the player, from each game to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Adaptive {
    /// The share of the games that the player should win, or in a game for a score, of the points that change hands.
    pub win_rate: f64,
    /// From 0 to 3, which are `random`, `easy`, `medium` and `hard`. At 1.25, it plays one game in four as `medium`.
    pub level: f64,
    /// How many games the level rests on. It moves faster in the first few.
    pub games: u32,
    /// The player's seat. Without it, all the clients of a table count as one player, as do a lone opponent's rivals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
}

/// A game takes only finite numbers.
impl Eq for Adaptive {}

impl Default for Adaptive {
    fn default() -> Self {
        Self { win_rate: 0.5, level: 1.0, games: 0, seat: None }
    }
}

/// Whether `spec` means this opponent. A plugin's agent of the same name goes first.
pub(crate) fn is_meant(spec: &Spec, game: &AnyGame, host: &Host) -> bool {
    let is_offered = || host.offers().any(|offer| offer.name == NAME && offer.plays(game.kind()));
    spec.name == NAME && spec.get("plugin").is_none() && !is_offered()
}

impl Adaptive {
    /// What a game starts with, given whether the opponent `is_seated` in it.
    pub(crate) fn checked(
        given: Option<Self>,
        is_seated: bool,
        may_be_player: impl Fn(usize) -> bool,
    ) -> Result<Option<Self>, Error> {
        let state @ Self { win_rate, level, seat, .. } = given.unwrap_or_default();
        let refusal = match seat {
            _ if !is_seated && given.is_some() => format!("`{NAME}` is given, but no seat has that agent"),
            _ if !(0.0..=1.0).contains(&win_rate) => format!("`win_rate` must be from 0 to 1, not {win_rate}"),
            _ if !(0.0..=TOP).contains(&level) => format!("`level` must be from 0 to {TOP}, not {level}"),
            Some(seat) if !may_be_player(seat) => format!("`{NAME}` has no player in seat {seat}"),
            _ => return Ok(is_seated.then_some(state)),
        };
        Err(ErrorKind::BadRequest.because(refusal))
    }

    /// The agent that plays one game for `spec`. It has no label, so that a store credits the agent that really played.
    pub(crate) fn stand_in(&self, spec: &Spec, seed: Seed) -> Spec {
        let goes_up = seed.derive(LEVEL, 0).stream().chance(self.level.fract());
        let mut spec = Spec { name: LADDER[self.level as usize + usize::from(goes_up)].to_owned(), ..spec.clone() };
        spec.take("label");
        spec
    }

    /// Each result moves the level by how far it was from the aim. Those distances sum to the level's whole movement,
    /// which is bounded, so their mean tends to zero unless the level is held at an end.
    pub(crate) fn after(self, game: &AnyGame, outcome: &Outcome, is_player: impl Fn(usize) -> bool) -> Self {
        let is_counted = |seat: &Seat| self.seat.map_or_else(|| is_player(seat.index()), |own| own == seat.index());
        let seats = Seat::first(game.seats()).filter(is_counted);
        let (won, lost) = match game.played_for() {
            _ if seats.clone().next().is_none() => return self,
            PlayedFor::Places => {
                let share: f64 = seats.map(|seat| outcome.win_share(seat)).sum();
                (share, 1.0 - share)
            }
            PlayedFor::Score { lowest, highest } => {
                let mean = outcome.scores().iter().copied().map(f64::from).sum::<f64>() / game.seats() as f64;
                let lead: f64 = seats.map(|seat| f64::from(outcome.scores()[seat.index()]) - mean).sum();
                let usual_stake = ((f64::from(highest) - f64::from(lowest)) / 4.0).max(1.0);
                (lead.max(0.0) / usual_stake, (-lead).max(0.0) / usual_stake)
            }
        };
        let step = (8.0 / (f64::from(self.games) + 5.0)).max(LEAST_STEP);
        let level = self.level + step * (won * (1.0 - self.win_rate) - lost * self.win_rate);
        // A short number comes back from any frontend's JSON unchanged.
        Self { level: (level.clamp(0.0, TOP) * 1000.0).round() / 1000.0, games: self.games.saturating_add(1), ..self }
    }
}
