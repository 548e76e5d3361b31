//! A whole game: its rounds, and the score across them.

use super::{Event, Hat, Move, round::Round};
use parlour_core::{Ending, Handicaps, MAX_SEATS, Outcome, Scribe, Seat, Seed, Turn};

/// A game of That's Not a Hat, hidden cards and all.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub(super) round: Round,
    seed: Seed,
    densities: [f64; MAX_SEATS],
    rounds_played: u8,
    penalties: [u8; MAX_SEATS],
    truncated: bool,
}

impl State {
    pub(super) fn new(hat: &Hat, seed: Seed, handicaps: &Handicaps) -> Self {
        let densities = std::array::from_fn(|seat| handicaps.get(seat).copied().flatten().unwrap_or(hat.fog));
        let round = Round::new(hat, seed, 0, &densities);
        Self { round, seed, densities, rounds_played: 0, penalties: [0; MAX_SEATS], truncated: false }
    }

    /// The first player moves one seat on each round.
    pub(super) fn deal(&mut self, hat: &Hat, scribe: &mut impl Scribe<Hat>) {
        let starter = Seat::FIRST.onward(self.rounds_played.into(), hat.players);
        scribe.announce(Event::RoundBegan { round: self.rounds_played, starter });
        self.round.deal(hat, starter, scribe);
    }

    #[inline]
    pub(super) fn turn(&self, hat: &Hat) -> Turn {
        if self.rounds_played < hat.rounds {
            let pass = self.round.pass;
            return Turn::Of(if self.round.claimed.is_some() { pass.receiver } else { pass.giver });
        }
        let ending = if self.truncated { Ending::Truncated } else { Ending::Finished };
        Turn::Over(Outcome::new(ending, self.penalties[..hat.players].iter().map(|&penalties| -i32::from(penalties))))
    }

    #[inline]
    pub(super) fn play(&mut self, hat: &Hat, chosen: Move, scribe: &mut impl Scribe<Hat>) {
        match chosen {
            Move::Claim { object, tone } => self.round.claim(hat, object, tone, scribe),
            Move::Accept => self.round.accept(hat, scribe),
            Move::Refuse => self.round.refuse(hat, scribe),
        }
        if self.round.is_over(hat) {
            self.end_round(hat, scribe);
        }
    }

    fn end_round(&mut self, hat: &Hat, scribe: &mut impl Scribe<Hat>) {
        let truncated = !self.round.is_lost();
        scribe.announce(Event::RoundEnded { truncated });
        self.truncated |= truncated;
        self.penalties.iter_mut().zip(self.round.penalties).for_each(|(total, penalties)| *total += penalties);
        self.rounds_played += 1;
        if self.rounds_played < hat.rounds {
            self.round = Round::new(hat, self.seed, self.rounds_played, &self.densities);
            self.deal(hat, scribe);
        }
    }
}
