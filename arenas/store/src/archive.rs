//! One or more stores, read as a whole.

use std::{cell::Cell, collections::BTreeMap, ops::RangeInclusive, path::Path, time::Duration};

use parlour_engine::{AnyGame, GameKind, Note, Question, Seat, Spec, SpecError, Statistic};
use rusqlite::{OpenFlags, OptionalExtension};

use crate::{
    FILE_NAME, GameFacts, GameId, GameRecord, Manifest, StoreError, StoredEntrant, block,
    database::Database,
    fingerprint,
    recorder::{LOGS, NOTES, REASONS, RESPONSES, TIMES, Thinking},
};

/// Enough timed games of a store for a median.
const TIMED_GAMES: u32 = 100_000;

/// Smaller deals are read many at a time, since a query costs as much as some twenty games.
const GAMES_WORTH_A_QUERY: usize = 256;
/// Nor is it worth saving beside so many actions, and such games would fill the memory.
const DECISIONS_WORTH_A_QUERY: u64 = 20_000;

/// The shards of one tournament. A game that several hold counts once, as the first of them has it.
pub struct Archive {
    shards: Vec<Shard>,
    entrants: Vec<StoredEntrant>,
}

struct Shard {
    database: Database,
    manifest: Manifest,
    /// By the shard's own id, the index in the archive.
    indices: Vec<u32>,
    /// A deal, and the first from it on that this shard had when it was last asked.
    next: Cell<Option<(u64, Option<u64>)>>,
}

impl Archive {
    /// Opens stores that were made with the same game and seed, and the same agent under each label.
    pub fn open(folders: &[impl AsRef<Path>]) -> Result<Self, StoreError> {
        let mut opened: Vec<(Database, Manifest, Vec<StoredEntrant>)> = Vec::new();
        let mut entrants = BTreeMap::<String, StoredEntrant>::new();
        for folder in folders.iter().map(AsRef::as_ref) {
            let (database, manifest) = open_store(folder)?;
            if let Some((_, first, _)) = opened.first() {
                manifest.check_same(first, folder)?;
            }
            let own = database.entrants()?;
            for entrant in &own {
                let known = entrants.entry(entrant.label.clone()).or_insert_with(|| entrant.clone());
                let is_upgrade = known.is_other_build_of(entrant) || entrant.is_other_build_of(known);
                if let Some(difference) = known.difference(entrant).filter(|_| !is_upgrade) {
                    let (label, folder) = (&entrant.label, folder.display());
                    return Err(StoreError::Mismatch(format!(
                        "`{label}` is another agent in `{folder}`: {difference}"
                    )));
                }
                known.withdrawn = known.withdrawn.take().or(entrant.withdrawn.clone());
            }
            opened.push((database, manifest, own));
        }
        if opened.is_empty() {
            return Err(StoreError::Mismatch("no store was named".to_owned()));
        }
        let entrants: Vec<_> = entrants.into_values().collect();
        let index = |own: &StoredEntrant| entrants.partition_point(|entrant| entrant.label < own.label) as u32;
        let shard = |(database, manifest, own): (_, _, Vec<_>)| Shard {
            database,
            manifest,
            indices: own.iter().map(index).collect(),
            next: Cell::default(),
        };
        Ok(Self { shards: opened.into_iter().map(shard).collect(), entrants })
    }

    /// The store in `folder`, or `None` if it holds none yet.
    pub fn open_if_present(folder: &Path) -> Result<Option<Self>, StoreError> {
        match Self::open(&[folder]) {
            Err(StoreError::Absent(_)) => Ok(None),
            opened => opened.map(Some),
        }
    }

    /// How the first store was made. The others differ only in their plans.
    pub fn manifest(&self) -> &Manifest {
        &self.shards[0].manifest
    }

    /// Fills in [`Manifest::facts`] where a store lacks them and its game is among `kinds`.
    pub fn recall_facts(&mut self, kinds: &[GameKind]) {
        if self.manifest().facts.is_none() {
            self.shards[0].manifest.facts = self.game(kinds).ok().as_ref().map(GameFacts::of);
        }
    }

    /// The release of Parlour that played one of this archive's games. See [`Manifest::releases`].
    pub fn release_of(&self, game: &GameRecord) -> &str {
        let (shard, build) = game.played_by;
        self.shards.get(shard).and_then(|shard| shard.manifest.releases().nth(build)).unwrap_or_default()
    }

    /// Each store's folder and manifest.
    pub fn stores(&self) -> impl Iterator<Item = (&Path, &Manifest)> {
        self.shards.iter().map(|shard| (shard.database.folder.as_path(), &shard.manifest))
    }

    /// Every entrant, in order of label.
    pub fn entrants(&self) -> &[StoredEntrant] {
        &self.entrants
    }

    /// The first deal, from `deal` on, that has a game.
    pub fn next_deal(&self, deal: u64) -> Result<Option<u64>, StoreError> {
        // A lone store may be the one that its reader is adding to, so it is always asked afresh.
        if let [only] = &self.shards[..] {
            return only.database.next_deal(deal);
        }
        self.shards.iter().try_fold(None, |first, shard| Ok(shard.next_deal(deal)?.into_iter().chain(first).min()))
    }

    /// The games of one deal, in order of id.
    pub fn deal(&self, deal: u64) -> Result<Vec<GameRecord>, StoreError> {
        self.deals(deal..=deal)
    }

    /// The games of the next few whole deals from `deal` on, in order of id. There are none only at the end.
    pub fn read_from(&self, mut deal: u64) -> Result<Vec<GameRecord>, StoreError> {
        let mut games = Vec::new();
        while games.is_empty()
            && let Some(first) = self.next_deal(deal)?
        {
            (games, deal) = (self.deal(first)?, first + 1);
            let decisions: u64 = games.iter().map(|game| game.decisions).sum();
            if games.len() < GAMES_WORTH_A_QUERY && decisions < DECISIONS_WORTH_A_QUERY {
                games.extend(self.deals(deal..=block::end_of_span(first))?);
            }
        }
        Ok(games)
    }

    /// Every game in order of id, holding a few deals in memory at a time.
    pub fn games(&self) -> impl Iterator<Item = Result<GameRecord, StoreError>> {
        let mut from = Some(0);
        let helpings = std::iter::from_fn(move || {
            Some(self.read_from(from.take()?).inspect(|games| from = games.last().map(|last| last.id.deal + 1)))
        });
        helpings.flat_map(|helping| match helping {
            Ok(games) => games.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })
    }

    /// The game called `name`: its id or the start of that, or its place among [`games`](Self::games), from 0.
    pub fn find(&self, name: &str) -> Result<GameRecord, StoreError> {
        let found = if let Some((Ok(deal), _)) = name.split_once('-').map(|(deal, rest)| (deal.parse::<i64>(), rest)) {
            self.deal(deal as u64)?.into_iter().find(|game| game.id.to_string().starts_with(name))
        } else if let Ok(place) = name.parse::<usize>() {
            self.games()
                .enumerate()
                .find(|(at, game)| *at == place || game.is_err())
                .map(|found| found.1)
                .transpose()?
        } else {
            None
        };
        let hint = "name one by its number from 0, or by an id such as 12-0f3a";
        found.ok_or_else(|| StoreError::Mismatch(format!("there is no game `{name}` in the store; {hint}")))
    }

    /// The game under the rules that it was stored with, which must be among `kinds`, and with the stored bank.
    pub fn game(&self, kinds: &[GameKind]) -> Result<AnyGame, StoreError> {
        let Shard { database, manifest, .. } = &self.shards[0];
        let spec: Spec = manifest.settings.parse().map_err(|error| database.damaged(error))?;
        let (name, version) = (&spec.name, manifest.game_version);
        let kind = kinds.iter().find(|kind| kind.name == name && kind.version == version);
        let hint = if manifest.game_hash.is_some() { "; give the game's library with --plugin PATH" } else { "" };
        let lacking = || StoreError::Mismatch(format!("this program has no version {version} of {name}{hint}"));
        let kind = kind.ok_or_else(lacking)?;
        let bank: Vec<u8> = database.run(|db| db.query_one("SELECT bank FROM manifest", [], |row| row.get(0)))?;
        if manifest.bank_hash.as_ref().is_some_and(|hash| *hash != fingerprint::of_bytes(&bank)) {
            return Err(database.damaged("its bank is not what was written"));
        }
        let read_bank = |_: &_, _: &mut _| {
            let questions = serde_json::Deserializer::from_slice(&bank).into_iter::<Question>();
            questions.collect::<Result<_, _>>().map_err(|error| SpecError(error.to_string()))
        };
        kind.load(&kind.in_edition_of(spec.clone(), &spec), &read_bank).map_err(|error| database.damaged(error))
    }

    /// A note for each action of a game, or `None` if notes were not kept.
    pub fn notes(&self, id: GameId) -> Result<Option<Vec<Note>>, StoreError> {
        self.attachment(NOTES, id, |data| {
            let data = lz4_flex::decompress_size_prepended(data).ok()?;
            let (mut notes, mut rest) = (Vec::new(), data.as_slice());
            while !rest.is_empty() {
                let (note, after) = postcard::take_from_bytes(rest).ok()?;
                notes.push(note);
                rest = after;
            }
            Some(notes)
        })
    }

    /// The reasons that agents gave in a game, each after the number of its move, from 0.
    pub fn reasons(&self, game: &GameRecord) -> Result<Vec<(u64, String)>, StoreError> {
        Ok(self.attachment(REASONS, game.id, |data| postcard::from_bytes(data).ok())?.unwrap_or_default())
    }

    /// For each move of a game, how long a person took over it. It is empty if no such time was kept.
    pub fn response_times(&self, game: &GameRecord) -> Result<Vec<Option<Duration>>, StoreError> {
        let read = |data: &[u8]| {
            let mut times = vec![None; game.actions().count()];
            for (decision, time) in postcard::from_bytes::<Vec<(usize, Duration)>>(data).ok()? {
                *times.get_mut(decision)? = Some(time);
            }
            Some(times)
        };
        Ok(self.attachment(RESPONSES, game.id, read)?.unwrap_or_default())
    }

    /// What each seat's program wrote during a game.
    pub fn logs(&self, id: GameId) -> Result<Vec<(Seat, String)>, StoreError> {
        let read = |data: &[u8]| {
            let logs: Vec<(u8, String)> = postcard::from_bytes(data).ok()?;
            logs.into_iter().map(|(seat, log)| Some((Seat::new(seat.into())?, log))).collect()
        };
        Ok(self.attachment(LOGS, id, read)?.unwrap_or_default())
    }

    /// For each entrant, its time a move in the median game of those that were timed. A mean would show little but
    /// the moments when the machine was busy.
    pub fn time_a_move(&self) -> Result<Vec<Option<Duration>>, StoreError> {
        let mut times = vec![Vec::new(); self.entrants.len()];
        for Shard { database, indices, .. } in &self.shards {
            let sql = "SELECT data FROM attachments WHERE kind = ? LIMIT ?";
            let games: Vec<Vec<u8>> =
                database.run(|db| db.prepare(sql)?.query_map((TIMES, TIMED_GAMES), |row| row.get(0))?.collect())?;
            for game in games {
                let seats: Vec<(u32, Thinking)> =
                    postcard::from_bytes(&game).map_err(|error| database.damaged(error))?;
                for (&index, seat) in seats.iter().filter_map(|(id, seat)| Some((indices.get(*id as usize)?, seat))) {
                    times[index as usize].extend(seat.time.checked_div(seat.moves));
                }
            }
        }
        times.iter_mut().for_each(|times| times.sort_unstable());
        Ok(times.iter().map(|times| times.get(times.len() / 2).copied()).collect())
    }

    /// They must lie in one span.
    fn deals(&self, deals: RangeInclusive<u64>) -> Result<Vec<GameRecord>, StoreError> {
        let mut games = Vec::new();
        for (at, shard) in self.shards.iter().enumerate() {
            if self.shards.len() == 1 || shard.next_deal(*deals.start())?.is_some_and(|next| next <= *deals.end()) {
                for (row, mut game) in shard.database.games(&deals)? {
                    game.played_by = (at, shard.manifest.later_builds.partition_point(|build| build.first_row <= row));
                    games.extend(shard.adopt(game)?);
                }
            }
        }
        games.sort_by_key(|game| game.id);
        games.dedup_by_key(|game| game.id);
        Ok(games)
    }

    fn attachment<T>(
        &self,
        kind: &str,
        id: GameId,
        read: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<Option<T>, StoreError> {
        let sql = "SELECT data FROM attachments WHERE kind = ? AND deal = ? AND seating = ?";
        for (at, Shard { database, .. }) in self.shards.iter().enumerate() {
            let held: Option<Vec<u8>> = database.run(|db| {
                db.prepare_cached(sql)?.query_one((kind, id.deal, id.seating), |row| row.get(0)).optional()
            })?;
            let Some(data) = held else { continue };
            // The game is the first store's, even if only a later one kept this of it.
            for earlier in &self.shards[..at] {
                if earlier.database.holds(id)? {
                    return Ok(None);
                }
            }
            let unreadable = || database.damaged(format!("the {kind} of game {id} cannot be read"));
            return read(&data).map(Some).ok_or_else(unreadable);
        }
        Ok(None)
    }
}

impl Shard {
    /// Most deals lie in one shard, so the others remember how far off their next one is.
    fn next_deal(&self, deal: u64) -> Result<Option<u64>, StoreError> {
        match self.next.get() {
            Some((from, next)) if (from..=next.unwrap_or(u64::MAX)).contains(&deal) => Ok(next),
            _ => self.database.next_deal(deal).inspect(|&next| self.next.set(Some((deal, next)))),
        }
    }

    /// Checks a game against the manifest, and renumbers its entrants as the archive does. `None` if one of them was
    /// enrolled after the archive was opened.
    fn adopt(&self, mut game: GameRecord) -> Result<Option<GameRecord>, StoreError> {
        let Manifest { seats, statistics, .. } = &self.manifest;
        let last = game.seating.iter().max().map_or(0, |&id| id as usize);
        let is_newer = last >= self.indices.len();
        let fits = game.seating.len() == *seats && game.counts.len() == seats * Statistic::counters(statistics);
        if !fits || is_newer && last >= self.database.entrants()?.len() {
            return Err(self.database.damaged(format!("game {} does not fit its description", game.id)));
        }
        if is_newer {
            return Ok(None);
        }
        game.seating.iter_mut().for_each(|id| *id = self.indices[*id as usize]);
        Ok(Some(game))
    }
}

impl Drop for Shard {
    fn drop(&mut self) {
        self.database.fold_log();
    }
}

/// `path` is a store's folder, or the file in it.
fn open_store(path: &Path) -> Result<(Database, Manifest), StoreError> {
    let folder = path.parent().filter(|_| path.ends_with(FILE_NAME) && path.is_file()).unwrap_or(path);
    let absent = || StoreError::Absent(folder.to_owned());
    if !folder.join(FILE_NAME).is_file() {
        return Err(absent());
    }
    // Writable where it can be, since SQLite may have a killed writer's journal to roll back.
    let described = |database: Database| Ok((database.manifest()?.ok_or_else(absent)?, database));
    let (manifest, database) = match Database::open(folder, OpenFlags::SQLITE_OPEN_READ_WRITE).and_then(described) {
        // A writer at work has an index of its log, so without one there is nobody to lock out.
        Err(error @ StoreError::System(..)) if is_abandoned(folder) => {
            Database::open_alone(folder).and_then(described).map_err(|_| error)?
        }
        opened => opened?,
    };
    Ok((database, manifest))
}

fn is_abandoned(folder: &Path) -> bool {
    let has = |ending: &str| folder.join(format!("{FILE_NAME}-{ending}")).exists();
    has("wal") && !has("shm")
}
