//! Stored games: a SQLite file that resumes, merges and replays.
//!
//! A [`Store`] is the one writer of a folder. An [`Archive`] reads one or more folders as a whole. A game is kept as
//! its deal number, its seating and its actions, which a [`Recorder`] takes down and [`GameRecord::replay`] plays back.
//!
//! ```
//! use parlour_arena::{Entry, GameSeeds, Seated};
//! use parlour_engine::{Seed, game_kinds};
//! use parlour_store::{Archive, GameId, Manifest, Recorder, Rows, Store, StoredEntrant};
//!
//! let (folder, game) = (tempfile::tempdir()?, parlour_arena::load_game(&"leduc".parse()?)?);
//! let host = parlour_agents::built_in_host(Default::default())?;
//! let random = Entry::resolve(&"random".parse()?, &game, &host, None)?.start(&game, &host)?;
//! let mut store = Store::open(folder.path(), &game, Manifest::new(&game, Seed(1)))?;
//! let entrant = store.enrol(&StoredEntrant::of(&random.entry, None)?)?;
//!
//! let (seeds, id) = (GameSeeds::new(Seed(1)), GameId::new(0, ["random", "random"]));
//! let (mut table, mut recorder) = (game.table(seeds.deal(id.deal), &[]), Recorder::default());
//! let mut players = [random.factory.player()?, random.factory.player()?];
//! let played = Seated::new(&mut table, &mut players).play(|seat| seeds.agent(0, id.seating, seat), &mut recorder);
//! assert!(played.is_ok());
//! let mut rows = Rows::default();
//! recorder.finish(id, &[entrant, entrant], &table, None, &mut rows);
//! store.append(&[rows])?;
//!
//! let archive = Archive::open(&[folder.path()])?;
//! let record = archive.find("0")?;
//! let replayed = record.replay(&archive, &archive.game(&game_kinds())?, |_, _| {})?;
//! assert_eq!(replayed.outcome(), table.outcome());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actions;
mod archive;
mod block;
mod database;
mod entrant;
mod error;
mod fingerprint;
mod folders;
mod id;
mod manifest;
mod packing;
mod record;
mod recorder;
mod replay;
mod rows;
mod store;

pub use actions::StoredAction;
pub use archive::Archive;
pub use database::{FILE_NAME, FORMAT_VERSION};
pub use entrant::{Origin, StoredEntrant, Usage};
pub use error::StoreError;
#[doc(hidden)]
pub use folders::stores_under;
pub use id::{GameId, LabelHash};
pub use manifest::{GameFacts, Manifest, Setting};
pub use record::GameRecord;
pub use recorder::Recorder;
pub use rows::Rows;
pub use store::Store;

/// This release of Parlour, as stores and results name it.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
