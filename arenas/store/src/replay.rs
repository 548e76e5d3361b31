//! Plays a stored game again.

use parlour_arena::GameSeeds;
use parlour_engine::{AnyGame, Ending, Note, Table};

use crate::{Archive, GameRecord, StoreError, StoredAction};

impl GameRecord {
    /// Its table as it was dealt. `game` is from [`Archive::game`].
    pub fn deal(&self, archive: &Archive, game: &AnyGame) -> Table {
        let handicaps: Vec<_> = self.seating.iter().map(|&index| archive.entrants()[index as usize].handicap).collect();
        game.table(GameSeeds::new(archive.manifest().seed).deal(self.id.deal), &handicaps)
    }

    /// Plays the game again under `game`, from [`Archive::game`], and returns the table as it ended.
    /// `visit` sees the table before each action.
    pub fn replay(
        &self,
        archive: &Archive,
        game: &AnyGame,
        mut visit: impl FnMut(&mut Table, StoredAction<'_>),
    ) -> Result<Table, StoreError> {
        let differs = || {
            StoreError::Mismatch(format!("game {} does not play as it was stored; have its rules changed?", self.id))
        };
        let mut table = self.deal(archive, game);
        let played = self.actions().try_for_each(|stored| {
            visit(&mut table, stored);
            table.play(stored.action, &Note::default()).map(drop)
        });
        table.check().map_err(|failure| StoreError::Mismatch(format!("in game {}, {failure}", self.id)))?;
        played.map_err(|_| differs())?;
        if let Ending::Forfeited(offender) = self.outcome.ending {
            table.forfeit(offender);
        }
        if table.outcome() == Some(&self.outcome) { Ok(table) } else { Err(differs()) }
    }
}
