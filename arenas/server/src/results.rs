//! Finished games, filed in one store for each set of rules.

use std::{collections::HashMap, path::PathBuf};

use parlour_arena::{Decision, Entry, Witness};
use parlour_engine::{AnyGame, Note, Seed, Spec};
use parlour_host::{Fault, FaultKind};
use parlour_live::Hosted;
use parlour_store::{GameId, Manifest, Recorder, Rows, Store, StoreError, StoredEntrant};

use crate::options::Limits;

const MOST_OPEN_STORES: usize = 16;

/// Stands for every person who comes once a store is full.
const OTHER_PEOPLE: &str = "other people";

/// What became of a finished game.
pub enum Filing {
    Stored,
    /// It would have gone beyond the limit that this flag sets.
    Beyond(&'static str),
}

pub struct Results {
    folder: PathBuf,
    limits: Limits,
    /// The rules that the operator offers, which are stored whatever the limit.
    offered: Vec<Spec>,
    /// By the game's spec and seed.
    stores: HashMap<(String, Seed), Store>,
    /// By files. Hashing a library takes longer than a game, and a loaded library does not change.
    hashes: HashMap<Vec<PathBuf>, String>,
}

impl Results {
    pub fn new<'a>(folder: PathBuf, limits: Limits, offered: impl Iterator<Item = &'a AnyGame>) -> Self {
        let offered = offered.map(rules_at_any_size).collect();
        Self { folder, limits, offered, stores: HashMap::new(), hashes: HashMap::new() }
    }

    /// Filing a game again changes nothing.
    pub fn file(&mut self, hosted: &Hosted) -> Result<Filing, StoreError> {
        let entrant = |seat| match hosted.entry(seat) {
            Some(entry) => self.agent(entry),
            None => Ok(person(&hosted.players()[seat].name, hosted.handicaps()[seat])),
        };
        let mut entrants = (0..hosted.players().len()).map(entrant).collect::<Result<Vec<_>, _>>()?;
        let most_entrants = self.limits.max_entrants as usize;
        let Some(store) = self.store(hosted)? else { return Ok(Filing::Beyond("--max-stores")) };
        let mut seating = Vec::new();
        for (seat, entrant) in entrants.iter_mut().enumerate() {
            let known = store.entrants();
            if known.len() >= most_entrants && known.iter().all(|other| other.label != entrant.label) {
                match hosted.entry(seat) {
                    None => entrant.label = OTHER_PEOPLE.to_owned(),
                    // Only a client's settings put a colon in an agent's label.
                    Some(entry) if entry.label.contains(':') => return Ok(Filing::Beyond("--max-entrants")),
                    Some(_) => {}
                }
            }
            if store.check(entrant).is_err() {
                entrant.label = format!("{}@{}", entrant.label, short_hash(&format!("{entrant:?}")));
            }
            seating.push(store.enrol(entrant)?);
        }
        let (mut recorder, no_note) = (Recorder::default(), Note::default());
        recorder.keeps_notes = true;
        for played in hosted.moves() {
            let note = played.note.as_deref().unwrap_or(&no_note);
            played.response_time.into_iter().for_each(|time| recorder.responded(time));
            recorder.decided(Decision { seat: played.seat, action: played.chosen.action(), note, grade: played.grade });
            played.reasons.iter().for_each(|reasons| recorder.explained(played.seat, reasons.clone()));
        }
        // People may be renamed once the game is over, and it must not then be filed as another game.
        let id = GameId::new(hosted.deal(), (0..seating.len()).map(|seat| hosted.entry(seat).map_or("", |e| &e.label)));
        let resigned = Fault { kind: FaultKind::Resignation, cause: "resigned".to_owned() };
        let mut rows = Rows::default();
        recorder.finish(id, &seating, hosted.table(), hosted.fault().or(Some(&resigned)), &mut rows);
        store.append(&[rows]).map(|()| Filing::Stored)
    }

    fn agent(&mut self, entry: &Entry) -> Result<StoredEntrant, StoreError> {
        if let Some(hash) = self.hashes.get(&entry.recipe.files) {
            return Ok(StoredEntrant { content_hash: hash.clone(), ..StoredEntrant::unhashed(entry) });
        }
        let entrant = StoredEntrant::of(entry, None)?;
        self.hashes.insert(entry.recipe.files.clone(), entrant.content_hash.clone());
        Ok(entrant)
    }

    /// `None` if it would be one store too many.
    fn store(&mut self, hosted: &Hosted) -> Result<Option<&mut Store>, StoreError> {
        let key = (hosted.game().spec().to_string(), hosted.seed());
        if !self.stores.contains_key(&key) {
            let manifest = Manifest::new(hosted.game(), hosted.seed());
            let Manifest { settings, game_version, bank_hash, seed, .. } = &manifest;
            let hash = short_hash(&format!("{settings} {game_version} {bank_hash:?} {seed}"));
            let folder = self.folder.join(format!("{}-{hash}", manifest.public_game.replace([':', ','], "-")));
            let is_full = self.folder.read_dir().map_or(0, Iterator::count) >= self.limits.max_stores as usize;
            if is_full && !folder.exists() && !self.offered.contains(&rules_at_any_size(hosted.game())) {
                return Ok(None);
            }
            // Two specs may be one store, if a bank is offered under two paths.
            self.stores.retain(|_, store| store.manifest() != &manifest);
            if self.stores.len() >= MOST_OPEN_STORES {
                self.stores.clear();
            }
            self.stores.insert(key.clone(), Store::open(&folder, hosted.game(), manifest)?);
        }
        Ok(self.stores.get_mut(&key))
    }
}

fn rules_at_any_size(game: &AnyGame) -> Spec {
    let mut spec = game.spec().clone();
    spec.take("players");
    spec
}

fn person(name: &str, handicap: Option<f64>) -> StoredEntrant {
    StoredEntrant { label: format!("person:{name}"), settings: "person".into(), handicap, ..StoredEntrant::default() }
}

fn short_hash(text: &str) -> String {
    format!("{:08x}", Seed(0).derive_from(text.as_bytes()).0 as u32)
}
