//! The short way to play one game among agents.

use parlour_engine::{Seat, Seed, Table};
use parlour_host::{Driver, Halt, OnFault, Player, Stop, Witness};

/// A dealt table with a player in each seat.
pub struct Seated<'a>(Driver<'a, [Box<dyn Player>]>);

impl<'a> Seated<'a> {
    /// `players` are in seat order.
    #[inline]
    pub fn new(table: &'a mut Table, players: &'a mut [Box<dyn Player>]) -> Self {
        assert_eq!(players.len(), table.seats(), "every seat needs a player");
        Self(Driver::new(table, players, OnFault::Forfeit))
    }

    /// Plays the game out. A fault forfeits it, even one made while hearing how it ended.
    ///
    /// # Panics
    /// If the game itself is broken, which is no player's failure. A [`Driver`] gives that as an error.
    #[inline]
    pub fn play(mut self, seed_of: impl Fn(Seat) -> Seed, witness: &mut impl Witness) -> Result<(), Stop> {
        match self.0.play(seed_of, witness) {
            Ok(()) => Ok(()),
            Err(Halt::Game(failure)) => panic!("{failure}"),
            Err(Halt::Player(stop)) => Err(stop),
        }
    }
}
