//! Where claims come from: stores, games that are played into a store for the purpose, or a table.

mod advice;
mod play;
mod stores;
mod table;

use std::path::PathBuf;

pub use advice::check_labels;
use parlour_engine::{AnyGame, Label, Seed, SpecError};
use parlour_training_jobs::{
    DEFAULT_GAME, Detect, Error, Features, Result,
    loaded::{self, Loaded},
};

use crate::{Corpus, detector::Detector};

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
    let loaded = Loaded::new(settings.game.as_deref().unwrap_or(DEFAULT_GAME), &settings.plugins, None)?;
    settings.label = Some(label_in(&loaded.game, settings)?.to_string());
    settings.game = Some(loaded.game.spec().to_string());
    if settings.agents.is_empty() {
        let is_default = DEFAULT_GAME.split(':').next() == Some(loaded.game.kind().name);
        let field = if is_default { &DEFAULT_FIELD } else { loaded.game.kind().default_field };
        let playable = parlour_arena::playable(field, &loaded.game, |why| eprintln!("note: {why}"));
        settings.agents = playable.map(str::to_owned).collect();
        if is_default && settings.hold_out.is_empty() && settings.learns() {
            settings.hold_out = DEFAULT_HELD_OUT.map(str::to_owned).into();
        }
    }
    play::claims(&loaded, settings, seed, reads_events)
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
