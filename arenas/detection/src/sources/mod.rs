//! Where claims come from: stores, games that are played into a store for the purpose, or a table.

mod advice;
mod play;
mod stores;
pub mod table;

use std::path::{Path, PathBuf};

pub use advice::check_labels;
use parlour_engine::{AnyGame, Label, Seed, Spec, SpecError};
use parlour_training_jobs::{
    DEFAULT_GAME, Detect, Error, Features, Result,
    loaded::{self, Loaded},
};

use crate::{
    Corpus,
    detector::{Detector, unusable},
};

/// Who plays the default game, and who is held out of it. Any other game brings its own field.
const DEFAULT_FIELD: [&str; 5] = ["tracker", "bayes", "trusting", "bluffer", "medium"];
const DEFAULT_HELD_OUT: [&str; 2] = ["reader", "decay"];
/// Every claim is held in memory.
const MOST_CLAIMS: usize = 4_000_000;

/// The claims that `settings` ask for, with all that the `saved` detectors read. It fills in the defaults that it uses.
pub fn gather(settings: &mut Detect, saved: &[(PathBuf, Detector)], seed: Seed) -> Result<Corpus> {
    if let Some(path) = settings.data.clone() {
        return table::read(&path, settings, saved);
    }
    let reads_events =
        settings.features == Features::Raw || saved.iter().any(|(_, detector)| detector.inputs().patterns.is_some());
    if !settings.stores.is_empty() {
        let (folders, host) = (settings.stores.clone(), loaded::host(&settings.plugins)?);
        return stores::read(&folders, settings, &host, Vec::new(), reads_events);
    }
    let loaded = match (settings.game.as_deref(), saved.first()) {
        (None, Some((path, detector))) => game_of(path, detector, &settings.plugins)?,
        (game, _) => Loaded::new(game.unwrap_or(DEFAULT_GAME), &settings.plugins, None)?,
    };
    settings.label = Some(label_in(&loaded.game, settings)?.to_string());
    settings.game = Some(loaded.game.spec().to_string());
    if settings.agents.is_empty() {
        let is_default = is_default(loaded.game.kind().name);
        let field = if is_default { &DEFAULT_FIELD } else { loaded.game.kind().default_field };
        let playable = parlour_arena::playable(field, &loaded.game, |why| eprintln!("note: {why}"));
        settings.agents = playable.map(str::to_owned).collect();
        if is_default && settings.hold_out.is_empty() && settings.learns() {
            settings.hold_out = DEFAULT_HELD_OUT.map(str::to_owned).into();
        }
    }
    play::claims(&loaded, settings, seed, reads_events)
}

fn is_default(game: &str) -> bool {
    DEFAULT_GAME.split(':').next() == Some(game)
}

/// The game that a saved detector reads, with defaults for the settings that it does not depend on.
fn game_of(path: &Path, detector: &Detector, plugins: &[PathBuf]) -> Result<Loaded> {
    let (name, variant) = detector.game().map_err(|cause| unusable(path, &cause))?;
    let usual = if is_default(name) { DEFAULT_GAME } else { name };
    let (loaded, mut spec) = (Loaded::new(usual, plugins, None)?, usual.parse::<Spec>().map_err(Error::input)?);
    let defaults = loaded.game.spec();
    // A variant may also hold words that are no settings of the game.
    let changed: Vec<_> =
        variant.iter().filter(|(key, value)| defaults.get(key).is_some_and(|it| it != *value)).collect();
    changed.iter().for_each(|(key, value)| spec.set(key, value));
    if changed.is_empty() { Ok(loaded) } else { Loaded::new(&spec.to_string(), plugins, None) }
}

/// The label that `settings` name, or else the game's first.
fn label_in(game: &AnyGame, settings: &Detect) -> Result<Label> {
    let (name, known) = (game.kind().name, game.labels().iter().map(|&(label, _)| label));
    let first = known.clone().next().ok_or_else(|| Error::Input(format!("{name} has no claims")))?;
    let label = settings.label.as_deref().map_or(Ok::<_, SpecError>(first), str::parse).map_err(Error::input)?;
    if known.clone().all(|other| other != label) {
        let known = known.map(Label::name).collect::<Vec<_>>().join(", ");
        return Err(Error::Input(format!("{name} has no label `{label}`; choose from: {known}")));
    }
    Ok(label)
}

fn from_store(error: impl Into<parlour_datasets::DatasetError>) -> Error {
    let error = error.into();
    if error.is_bad_input() { Error::input(error) } else { Error::run(error) }
}
