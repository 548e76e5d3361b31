//! The one writer of a store.

use std::{
    fs::{self, File, TryLockError},
    path::Path,
};

use parlour_engine::AnyGame;
use rusqlite::{OpenFlags, OptionalExtension};

use crate::{
    FILE_NAME, Manifest, RELEASE, Rows, StoreError, StoredEntrant, Usage,
    block::{self, Block},
    database::{Database, to_json},
    fingerprint,
    manifest::Build,
    recorder::{LOGS, NOTES, REASONS, RESPONSES, TIMES},
};

/// Every page is written with calls of its own, so large ones are cheaper; only a new file takes the size. The
/// write-ahead log lets a report read while games are being added.
const WRITING: &str = "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL";

/// A store that is open for writing. Every change is a transaction, so a kill or a power cut loses no part of a game.
pub struct Store {
    database: Database,
    manifest: Manifest,
    entrants: Vec<StoredEntrant>,
    /// Whether the manifest names this build as the one that is adding games.
    is_credited: bool,
    /// The system releases it however the process ends.
    _lock: File,
}

impl Store {
    /// Opens the store in `folder`, which must have been made with the same game and seed, or else begins one.
    pub fn open(folder: &Path, game: &AnyGame, manifest: Manifest) -> Result<Self, StoreError> {
        let lock = lock(folder)?;
        let database = Database::open(folder, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        let stored = database.manifest()?;
        if let Some(stored) = &stored {
            stored.check_same(&manifest, folder)?;
            let verdict: String = database.run(|db| db.query_one("PRAGMA quick_check(1)", [], |row| row.get(0)))?;
            if verdict != "ok" {
                return Err(database.damaged(verdict.replace('\n', " ")));
            }
        }
        database.run(|connection| connection.execute_batch(WRITING))?;
        if stored.is_none() {
            database.create(&manifest, game.bank_lines().as_bytes())?;
        }
        let manifest = match stored {
            Some(stored) => Manifest { facts: manifest.facts, game_hash: manifest.game_hash, ..stored },
            None => manifest,
        };
        Ok(Self { entrants: database.entrants()?, database, manifest, is_credited: false, _lock: lock })
    }

    /// How the store was made.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The entrants, by id.
    pub fn entrants(&self) -> &[StoredEntrant] {
        &self.entrants
    }

    /// A deal number that no stored game has reached.
    pub fn unused_deal(&self) -> Result<u64, StoreError> {
        let sql = "SELECT span, deals FROM blocks ORDER BY span DESC, deals DESC LIMIT 1";
        let last = self.database.run(|db| db.query_one(sql, [], |row| row.try_into()).optional())?;
        Ok(last.map_or(0, |(span, deals): (u64, u32)| block::deal_at(span, u32::BITS - deals.leading_zeros())))
    }

    /// Changes [`Manifest::plan`].
    pub fn set_plan(&mut self, plan: serde_json::Value) -> Result<(), StoreError> {
        self.manifest.plan = plan;
        self.database.change(|| self.database.set_manifest(&self.manifest))
    }

    /// Adds to [`Manifest::usage`].
    pub fn add_usage(&mut self, label: &str, usage: Usage) -> Result<(), StoreError> {
        self.manifest.usage.entry(label.to_owned()).or_default().add(usage);
        self.database.change(|| self.database.set_manifest(&self.manifest))
    }

    /// Checks that `entrant` is new, or is the one stored under its label.
    pub fn check(&self, entrant: &StoredEntrant) -> Result<(), StoreError> {
        let Some(difference) = self.id_of(&entrant.label).and_then(|id| self.entrants[id].difference(entrant)) else {
            return Ok(());
        };
        Err(StoreError::Mismatch(format!("`{}` has changed since it was stored: {difference}", entrant.label)))
    }

    /// Adds an entrant, or finds it unchanged, and returns its id.
    pub fn enrol(&mut self, entrant: &StoredEntrant) -> Result<u32, StoreError> {
        self.check(entrant)?;
        self.put(entrant, |_, _| Ok(()))
    }

    /// As [`enrol`](Self::enrol), but a changed entrant takes the place of the stored one, whose games are deleted.
    pub fn replace(&mut self, entrant: &StoredEntrant) -> Result<u32, StoreError> {
        let Some(id) = self.id_of(&entrant.label).filter(|_| self.check(entrant).is_err()) else {
            return self.enrol(entrant);
        };
        self.put(entrant, |database, manifest| {
            delete_games(database, id as u32)?;
            // The last rows may have gone, and their numbers will be used again.
            let next_row = database.next_row()?;
            manifest.later_builds.iter_mut().for_each(|build| build.first_row = build.first_row.min(next_row));
            manifest.usage.remove(&entrant.label);
            database.set_manifest(manifest)
        })
    }

    /// As [`enrol`](Self::enrol), but a changed entrant goes on with the games of the stored one. Later games are
    /// credited to a new build among [`Manifest::releases`].
    pub fn carry_on(&mut self, entrant: &StoredEntrant) -> Result<u32, StoreError> {
        if self.check(entrant).is_err() && !self.is_credited {
            let digest = fingerprint::of_bytes(to_json(entrant).as_bytes());
            self.credit(if self.is_new_release() {
                RELEASE.to_owned()
            } else {
                format!("{RELEASE}+{}", &digest[..8])
            })?;
        }
        self.put(entrant, |_, _| Ok(()))
    }

    /// Adds games. A recorded outcome is final: of two with one id, the first is the one that is read.
    pub fn append(&mut self, rows: &[Rows]) -> Result<(), StoreError> {
        if !self.is_credited && self.is_new_release() {
            self.credit(RELEASE.to_owned())?;
        }
        // In order of id, a deal's games share their blocks.
        let mut records: Vec<_> = rows.iter().flat_map(Rows::records).collect();
        records.sort_by_key(|&(id, _)| id);
        let (database, mut block) = (&self.database, Block::default());
        database.change(|| {
            for (at, &(id, record)) in records.iter().enumerate() {
                block.push(id, record);
                if records.get(at + 1).is_none_or(|&(next, _)| block.is_closed_to(next)) {
                    let sql = "INSERT INTO blocks VALUES (NULL, ?, ?, ?)";
                    database.execute(sql, (block.span, block.deals, &block.games))?;
                    block.clear();
                }
            }
            rows.iter().flat_map(|rows| &rows.attachments).try_for_each(|(id, kind, data)| {
                let sql = "INSERT OR IGNORE INTO attachments VALUES (?, ?, ?, ?)";
                database.execute(sql, (kind, id.deal, id.seating, data))
            })
        })
    }

    fn is_new_release(&self) -> bool {
        self.manifest.releases().last().and_then(|release| release.split('+').next()) != Some(RELEASE)
    }

    fn credit(&mut self, release: String) -> Result<(), StoreError> {
        self.manifest.later_builds.push(Build { release, first_row: self.database.next_row()? });
        self.is_credited = true;
        self.database.change(|| self.database.set_manifest(&self.manifest))
    }

    fn id_of(&self, label: &str) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.label == label)
    }

    fn put(
        &mut self,
        entrant: &StoredEntrant,
        also: impl FnOnce(&Database, &mut Manifest) -> Result<(), StoreError>,
    ) -> Result<u32, StoreError> {
        let id = self.id_of(&entrant.label).unwrap_or(self.entrants.len());
        if self.entrants.get(id) != Some(entrant) {
            self.database.change(|| {
                self.database.execute("INSERT OR REPLACE INTO entrants VALUES (?, ?)", (id, to_json(entrant)))?;
                also(&self.database, &mut self.manifest)
            })?;
            self.entrants.splice(id..self.entrants.len().min(id + 1), [entrant.clone()]);
        }
        Ok(id as u32)
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.database.fold_log();
    }
}

/// Writes each block again without the games in which `entrant` sat.
fn delete_games(database: &Database, entrant: u32) -> Result<(), StoreError> {
    let sql = "SELECT id, span, deals, games FROM blocks WHERE id > ? ORDER BY id LIMIT 1";
    let after = |row: i64| database.run(|db| db.prepare_cached(sql)?.query_one([row], Block::read).optional());
    let mut last = 0;
    while let Some((row, block)) = after(last)? {
        let mut kept = Block::default();
        for (id, sealed) in database.open_block(&block)? {
            if database.unseal(id, sealed)?.seating.contains(&entrant) {
                let sql = "DELETE FROM attachments WHERE kind IN (?, ?, ?, ?, ?) AND deal = ? AND seating = ?";
                database.execute(sql, (NOTES, LOGS, TIMES, REASONS, RESPONSES, id.deal, id.seating))?;
            } else {
                kept.push(id, sealed);
            }
        }
        if kept.games.is_empty() {
            database.execute("DELETE FROM blocks WHERE id = ?", [row])?;
        } else if kept.games.len() < block.games.len() {
            database.execute("UPDATE blocks SET deals = ?, games = ? WHERE id = ?", (kept.deals, kept.games, row))?;
        }
        last = row;
    }
    Ok(())
}

fn lock(folder: &Path) -> Result<File, StoreError> {
    let system = |error: std::io::Error| StoreError::System(folder.to_owned(), error.to_string());
    if folder.exists() && !folder.is_dir() {
        return Err(StoreError::Mismatch(format!("`{}` is a file, and a store needs a folder", folder.display())));
    }
    fs::create_dir_all(folder).map_err(system)?;
    let file = File::create(folder.join("writer.lock")).map_err(system)?;
    match file.try_lock() {
        Ok(()) => create_private(&folder.join(FILE_NAME)).map(|()| file).map_err(system),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse(folder.to_owned())),
        Err(TryLockError::Error(error)) => Err(system(error)),
    }
}

/// A store holds seeds and answers, so only its owner may read it.
fn create_private(path: &Path) -> std::io::Result<()> {
    // Closing any descriptor of a database would drop this process's locks on it.
    if path.exists() {
        return Ok(());
    }
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path).map(drop)
}
