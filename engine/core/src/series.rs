//! Games that the same players play one after another, keeping what they learn.

use serde::{Deserialize, Serialize};

use crate::{MAX_SEATS, Seat};

/// Where a game stands in a series, and who sits where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Listed", into = "Listed")]
pub struct Series {
    /// Which game this is, from 0.
    pub game: u32,
    /// How many games there are.
    pub games: u32,
    seats: usize,
    players: [u32; MAX_SEATS],
}

impl Series {
    /// At a table of `seats` whose players move one seat to the left after each game.
    pub fn new(game: u32, games: u32, seats: usize) -> Self {
        let moves = game as usize % seats.max(1);
        Self::seating(game, games, (0..seats).map(|seat| ((seat + seats - moves) % seats) as u32))
    }

    /// With these pseudonyms in seat order.
    pub fn seating(game: u32, games: u32, pseudonyms: impl IntoIterator<Item = u32>) -> Self {
        let mut series = Self { game, games, seats: 0, players: [0; MAX_SEATS] };
        for (player, pseudonym) in series.players.iter_mut().zip(pseudonyms) {
            *player = pseudonym.min(MAX_SEATS as u32 - 1);
            series.seats += 1;
        }
        series
    }

    /// The pseudonym of the player in `seat`, which stays with them for the whole series: their seat in its first game.
    pub fn player(&self, seat: Seat) -> usize {
        self.players[seat.index()] as usize
    }

    /// Every seat's [`player`](Self::player).
    pub fn players(&self) -> &[u32] {
        &self.players[..self.seats]
    }
}

#[derive(Serialize, Deserialize)]
struct Listed {
    game: u32,
    games: u32,
    players: Vec<u32>,
}

impl From<Listed> for Series {
    fn from(Listed { game, games, players }: Listed) -> Self {
        Self::seating(game, games, players)
    }
}

impl From<Series> for Listed {
    fn from(series: Series) -> Self {
        Self { game: series.game, games: series.games, players: series.players().to_vec() }
    }
}
