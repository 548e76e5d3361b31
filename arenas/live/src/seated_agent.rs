//! An agent in a seat, whose player can be replaced in the middle of a game.

use parlour_engine::{Action, GameKind, Heard, Legal, Note, Outcome, Seat, Seed, live::Chosen};
use parlour_host::{Failure, Player};

use crate::{
    casting::Cast,
    manner::{Bearing, Mood},
};

const RESUMED: u64 = 0;
const MANNER: u64 = 1;
pub(crate) const LEVEL: u64 = 2;

/// Its player is made when first needed, and again after a restore or a failure. A new player hears the game so far
/// and is not asked for the old moves again, since it need not repeat them.
///
/// It then has a new seed. With the old one, a game that is restored for each move would meet the same draw each time.
pub(crate) struct SeatedAgent {
    pub cast: Cast,
    /// How many moves its seat has made.
    pub turns: usize,
    seat: Seat,
    seed: Seed,
    /// All its seat's events.
    records: Vec<u8>,
    /// All the table talk, each line with its place in those.
    lines: Vec<Heard>,
    /// With how many bytes of the records it has had, and how many lines.
    player: Option<(Box<dyn Player>, usize, usize)>,
    chosen: Chosen,
}

impl SeatedAgent {
    /// Ready for a game, as after [`Player::begin`].
    pub fn new(cast: Cast, seat: Seat, seed: Seed) -> Self {
        let (records, lines) = (Vec::new(), Vec::new());
        Self { cast, turns: 0, seat, seed, records, lines, player: None, chosen: Chosen::default() }
    }

    /// Keeps events for when the player is next asked.
    pub fn observe(&mut self, events: &[u8]) {
        self.records.extend_from_slice(events);
    }

    /// How it makes its move number `turn`. The draws are apart from its player's, and so change no move.
    pub fn bearing(&self, game: &GameKind, turn: usize, action: u32, felt: Mood) -> Bearing {
        Bearing::draw(game, action, felt, self.cast.tell, self.seed.derive(MANNER, turn as u64))
    }

    pub fn discard_player(&mut self) {
        self.player = None;
    }

    /// Passes on the lines that `player` has yet to hear, and gives the records that it has yet to read.
    fn catch_up(&self, player: &mut dyn Player, read: usize, heard: usize) -> &[u8] {
        self.lines[heard..].iter().for_each(|line| player.hear(Heard { offset: line.offset - read, ..line.clone() }));
        &self.records[read..]
    }

    fn new_player(&self) -> Result<Box<dyn Player>, Failure> {
        let mut player = self.cast.entrant.factory.player()?;
        player
            .begin(self.seat, if self.turns == 0 { self.seed } else { self.seed.derive(RESUMED, self.turns as u64) })?;
        Ok(player)
    }
}

/// Unlike other players, it may be asked again after a failure.
impl Player for SeatedAgent {
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        *self = Self::new(self.cast.clone(), seat, seed);
        Ok(())
    }

    fn hear(&mut self, line: Heard) {
        self.lines.push(Heard { offset: self.records.len() + line.offset, ..line });
    }

    fn reasons(&mut self) -> Option<String> {
        self.player.as_mut()?.0.reasons()
    }

    fn act(&mut self, events: &[u8], legal: &Legal, note: &mut Note) -> Result<Action<'_>, Failure> {
        self.observe(events);
        let (mut player, read, heard) = match self.player.take() {
            Some(known) => known,
            None => (self.new_player()?, 0, 0),
        };
        let unread = self.catch_up(player.as_mut(), read, heard);
        self.chosen = player.act(unread, legal, note)?.into();
        self.player = Some((player, self.records.len(), self.lines.len()));
        Ok(self.chosen.action())
    }

    /// Lets the player go. People have seen the result, so a fault changes nothing.
    fn end(&mut self, events: &[u8], outcome: &Outcome) -> Result<(), Failure> {
        self.observe(events);
        if let Some((mut player, read, heard)) = self.player.take() {
            let unread = self.catch_up(player.as_mut(), read, heard);
            let _ = player.end(unread, outcome);
        }
        Ok(())
    }
}
