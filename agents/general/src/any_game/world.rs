//! An imagined table as a world for the search.

use std::hash::{DefaultHasher, Hasher};

use parlour_sdk::{
    Action, Legal, MAX_SEATS, Note, Seat, Stream,
    engine::{AnyGame, PlayedFor, Table, mix},
};

use super::{AnySearcher, habit::Reader};
use crate::search::World;

/// A table on which the searcher plays by its habit, and the others at random.
#[derive(Clone)]
pub struct Imagined<'a> {
    agent: &'a AnySearcher,
    table: Table,
    seat: Seat,
    reader: Reader,
    /// Until the first move is made: the moves to weigh, and the one that they must beat.
    heat: Option<(Legal, u32)>,
    /// A digest of each seat's own actions since then, of which it may not be told.
    own_actions: [u64; MAX_SEATS],
    steps_left: u64,
}

impl<'a> Imagined<'a> {
    pub fn new(agent: &'a AnySearcher, table: Table, seat: Seat, reader: Reader, heat: (Legal, u32)) -> Self {
        Self { agent, table, seat, reader, heat: Some(heat), own_actions: [0; MAX_SEATS], steps_left: agent.steps }
    }
}

impl World for Imagined<'_> {
    const ACTIONS_ARE_PUBLIC: bool = false;

    fn to_act(&self) -> Option<Seat> {
        self.table.to_act().filter(|_| self.steps_left > 0)
    }

    fn moves(&self) -> Legal {
        self.heat.map_or(*self.table.legal(), |(moves, _)| moves)
    }

    fn information(&self) -> u64 {
        let (seat, mut hasher) = (self.table.to_act().unwrap_or_default(), DefaultHasher::new());
        // Hashing a slice would add its length as a `usize`, whose width differs by platform.
        hasher.write_u64(self.own_actions[seat.index()]);
        hasher.write(self.table.events(seat));
        hasher.finish()
    }

    fn usual_move(&self, stream: &mut Stream) -> u32 {
        match (self.heat, self.table.legal()) {
            (Some((_, leader)), _) => leader,
            (None, legal) if self.to_act() == Some(self.seat) => self.agent.habit.choose(&self.reader, legal, stream),
            (None, legal) => legal.choose(stream),
        }
    }

    fn play(&mut self, action: u32) {
        let digest = &mut self.own_actions[self.table.to_act().unwrap_or_default().index()];
        *digest = mix(*digest ^ u64::from(action));
        let is_played = self.table.play(Action::new(action), &Note::default()).is_ok();
        (self.heat, self.steps_left) = (None, if is_played { self.steps_left - 1 } else { 0 });
        if self.to_act() == Some(self.seat) {
            self.reader.catch_up(self.table.events(self.seat));
        }
    }

    fn payoff(&self, seat: Seat) -> f32 {
        payoff(&self.agent.game, &self.table, seat)
    }
}

/// What `table` is worth to `seat`, from 0 to 1. A game that was cut short, or that broke, is worth one half.
pub fn payoff(game: &AnyGame, table: &Table, seat: Seat) -> f32 {
    let Some(scores) = table.outcome().filter(|_| table.check().is_ok()).map(|outcome| outcome.scores()) else {
        return 0.5;
    };
    let own = scores[seat.index()];
    match game.played_for() {
        PlayedFor::Score { lowest, highest } => {
            (own as f32 - lowest as f32) / (highest as f32 - lowest as f32).max(1.0)
        }
        // A lone player has nobody to beat, and no stated range.
        PlayedFor::Places if scores.len() == 1 => 0.5 + 0.5 * own as f32 / ((own as f32).abs() + 1.0),
        PlayedFor::Places => {
            let lead: i32 = scores.iter().map(|other| own.cmp(other) as i32).sum();
            0.5 + 0.5 * lead as f32 / (scores.len() - 1) as f32
        }
    }
}
