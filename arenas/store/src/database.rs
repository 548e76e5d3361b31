//! The SQLite file: its schema, and the reads that writers and readers share.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, OpenFlags, Params, Transaction, TransactionBehavior};
use serde::de::DeserializeOwned;

use crate::{
    GameId, GameRecord, Manifest, StoreError, StoredEntrant,
    block::{self, Block},
};

/// The file in a store's folder.
pub const FILE_NAME: &str = "games.sqlite";

/// The version of the schema and of the records in it. Format 1 differs only in what its descriptions lack.
pub const FORMAT_VERSION: u32 = 2;

/// "PRLR".
const APPLICATION_ID: u32 = 0x5052_4c52;

const SCHEMA: &str = "
    CREATE TABLE manifest (json TEXT NOT NULL, bank BLOB NOT NULL);
    CREATE TABLE entrants (id INTEGER PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE blocks (id INTEGER PRIMARY KEY, span INTEGER NOT NULL, deals INTEGER NOT NULL, games BLOB NOT NULL);
    CREATE INDEX blocks_by_deal ON blocks (span, deals);
    CREATE TABLE attachments (
        kind TEXT, deal INTEGER, seating INTEGER, data BLOB NOT NULL, PRIMARY KEY (kind, deal, seating)
    );
";

pub(crate) struct Database {
    pub folder: PathBuf,
    pub connection: Connection,
}

impl Database {
    pub fn open(folder: &Path, flags: OpenFlags) -> Result<Self, StoreError> {
        Self::adopt(folder, Connection::open_with_flags(file_in(folder), flags | OpenFlags::SQLITE_OPEN_NO_MUTEX))
    }

    /// For a killed writer's store in a folder that cannot be written. SQLite would share an index of the log through
    /// a file there; as the only reader, taking no locks, it keeps that in memory.
    pub fn open_alone(folder: &Path) -> Result<Self, StoreError> {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let without_locks = if cfg!(windows) { "win32-none" } else { "unix-none" };
        let database = Self::adopt(folder, Connection::open_with_flags_and_vfs(file_in(folder), flags, without_locks))?;
        database.run(|connection| connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE"))?;
        Ok(database)
    }

    fn adopt(folder: &Path, connection: rusqlite::Result<Connection>) -> Result<Self, StoreError> {
        let connection = connection.map_err(|error| StoreError::sqlite(folder, error))?;
        let database = Self { folder: folder.to_owned(), connection };
        database.run(|connection| connection.busy_timeout(Duration::from_secs(10)))?;
        Ok(database)
    }

    pub fn run<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, StoreError> {
        query(&self.connection).map_err(|error| StoreError::sqlite(&self.folder, error))
    }

    pub fn execute(&self, sql: &str, values: impl Params) -> Result<(), StoreError> {
        self.run(|connection| connection.prepare_cached(sql)?.execute(values).map(drop))
    }

    /// Makes all of a change, or none.
    pub fn change(&self, change: impl FnOnce() -> Result<(), StoreError>) -> Result<(), StoreError> {
        // Taking the write lock at once waits for it. Taking it after a read would fail if another had written.
        let transaction = Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate);
        let transaction = transaction.map_err(|error| StoreError::sqlite(&self.folder, error))?;
        change()?;
        self.run(|_| transaction.commit())
    }

    /// Folds the write-ahead log in, leaving one file that can be copied or read from a read-only disk. While another
    /// connection is open the log stays, which is as safe, and the last to close folds it.
    pub fn fold_log(&self) {
        let _ = self.connection.execute_batch("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
    }

    pub fn damaged(&self, cause: impl ToString) -> StoreError {
        StoreError::Damaged(self.folder.clone(), cause.to_string())
    }

    pub fn create(&self, manifest: &Manifest, bank: &[u8]) -> Result<(), StoreError> {
        self.change(|| {
            self.run(|connection| {
                connection.execute_batch(SCHEMA)?;
                connection.execute("INSERT INTO manifest VALUES (?, ?)", (to_json(manifest), bank))?;
                connection.pragma_update(None, "application_id", APPLICATION_ID)?;
                connection.pragma_update(None, "user_version", FORMAT_VERSION)
            })
        })
    }

    /// Within a change. A release that reads only format 1 would misread what is written here, so the format is raised.
    pub fn set_manifest(&self, manifest: &Manifest) -> Result<(), StoreError> {
        self.execute("UPDATE manifest SET json = ?", [to_json(manifest)])?;
        self.run(|connection| connection.pragma_update(None, "user_version", FORMAT_VERSION))
    }

    /// The row that the next block of games will have.
    pub fn next_row(&self) -> Result<i64, StoreError> {
        self.run(|db| db.query_one("SELECT coalesce(max(id), 0) + 1 FROM blocks", [], |row| row.get(0)))
    }

    /// `None` for an empty file, as a run leaves it that was killed before its first commit.
    pub fn manifest(&self) -> Result<Option<Manifest>, StoreError> {
        let number = |sql: &str| self.run(|connection| connection.query_one(sql, [], |row| row.get::<_, i64>(0)));
        if number("SELECT count(*) FROM sqlite_schema")? == 0 {
            return Ok(None);
        }
        if number("PRAGMA application_id")? != i64::from(APPLICATION_ID) {
            return Err(self.damaged(format!("{FILE_NAME} is some other program's database")));
        }
        let (version, folder) = (number("PRAGMA user_version")?, self.folder.display());
        if !(1..=i64::from(FORMAT_VERSION)).contains(&version) {
            return Err(StoreError::Mismatch(format!(
                "the store in `{folder}` has format {version}, and this release reads up to {FORMAT_VERSION}; upgrade"
            )));
        }
        let json = self.run(|connection| connection.query_one("SELECT json FROM manifest", [], |row| row.get(0)))?;
        self.parse(json).map(Some)
    }

    /// By id.
    pub fn entrants(&self) -> Result<Vec<StoredEntrant>, StoreError> {
        let rows: Vec<String> = self.run(|connection| {
            connection.prepare("SELECT json FROM entrants ORDER BY id")?.query_map([], |row| row.get(0))?.collect()
        })?;
        rows.into_iter().map(|json| self.parse(json)).collect()
    }

    /// The first deal, from `deal` on, that has a game.
    pub fn next_deal(&self, deal: u64) -> Result<Option<u64>, StoreError> {
        let (first_span, bit) = block::locate(deal);
        let found = self.run(|connection| {
            let mut query =
                connection.prepare_cached("SELECT span, deals FROM blocks WHERE span >= ? ORDER BY span")?;
            let (mut rows, mut found) = (query.query([first_span])?, None);
            while let Some(row) = rows.next()? {
                let (span, deals): (u64, u32) = (row.get(0)?, row.get(1)?);
                if found.is_some_and(|found| found == deal || block::locate(found).0 < span) {
                    break;
                }
                let later = if span == first_span { deals & !(bit - 1) } else { deals };
                let next = (later != 0).then(|| block::deal_at(span, later.trailing_zeros()));
                found = found.into_iter().chain(next).min();
            }
            Ok(found)
        })?;
        match found {
            Some(deal) if block::locate(deal).0 >= block::DAMAGED_SPAN => {
                Err(self.damaged("the number of a deal is too large"))
            }
            found => Ok(found),
        }
    }

    /// The games of some deals of one span, in the order stored, with this store's own entrant ids and rows.
    pub fn games(&self, deals: &RangeInclusive<u64>) -> Result<Vec<(i64, GameRecord)>, StoreError> {
        let mut games = Vec::new();
        self.visit(deals, |row, id, sealed| {
            games.push((row, self.unseal(id, sealed)?));
            Ok(())
        })?;
        Ok(games)
    }

    pub fn holds(&self, game: GameId) -> Result<bool, StoreError> {
        let mut is_found = false;
        self.visit(&(game.deal..=game.deal), |_, id, _| {
            is_found |= id == game;
            Ok(())
        })?;
        Ok(is_found)
    }

    /// A block's games, still sealed.
    pub fn open_block<'a>(&self, block: &'a Block) -> Result<Vec<(GameId, &'a [u8])>, StoreError> {
        let first = block::deal_at(block.span, 0);
        block.open().ok_or_else(|| self.damaged(format!("the games from deal {first} are not what was written")))
    }

    pub fn unseal(&self, id: GameId, sealed: &[u8]) -> Result<GameRecord, StoreError> {
        GameRecord::unseal(id, sealed).ok_or_else(|| self.damaged(format!("game {id} is not what was written")))
    }

    fn visit(
        &self,
        deals: &RangeInclusive<u64>,
        mut visit: impl FnMut(i64, GameId, &[u8]) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let span = block::locate(*deals.start()).0;
        let bits = deals.clone().fold(0, |bits, deal| bits | block::locate(deal).1);
        let sql = "SELECT id, span, deals, games FROM blocks WHERE span = ? AND deals & ?";
        let mut blocks: Vec<(i64, Block)> =
            self.run(|db| db.prepare_cached(sql)?.query_map((span, bits), Block::read)?.collect())?;
        blocks.sort_unstable_by_key(|(id, _)| *id);
        for (row, block) in &blocks {
            for (id, sealed) in self.open_block(block)?.into_iter().filter(|(id, _)| deals.contains(&id.deal)) {
                visit(*row, id, sealed)?;
            }
        }
        Ok(())
    }

    fn parse<T: DeserializeOwned>(&self, json: String) -> Result<T, StoreError> {
        serde_json::from_str(&json).map_err(|error| self.damaged(format!("its description cannot be read ({error})")))
    }
}

/// SQLite would read a relative path that starts with `file:` as a URI.
fn file_in(folder: &Path) -> PathBuf {
    Path::new(".").join(folder).join(FILE_NAME)
}

pub(crate) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("a description has only string keys")
}
