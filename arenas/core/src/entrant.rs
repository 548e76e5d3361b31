//! An agent under a label: first checked, then started.

use std::{path::Path, sync::Arc};

use parlour_engine::{AnyGame, Spec, SpecError};
use parlour_host::{Briefing, Factory, Failure, FaultKind, Host, Recipe};

const LONGEST_LABEL: usize = 200;

/// An agent that has been checked for a game, and not yet started.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its name in results. Unless the spec gives a `label`, it is the shortest spec that means it.
    pub label: String,
    /// The agent and its own settings.
    pub recipe: Recipe,
    /// Its own value of the game's handicap, such as `fog`.
    pub handicap: Option<f64>,
    /// Whether it is handed the question bank. By default only a bundled agent that wants it is, and never in an entry.
    pub open_book: bool,
}

/// An entry that has started.
#[derive(Clone)]
pub struct Entrant {
    /// Who it is.
    pub entry: Entry,
    /// Makes its players.
    pub factory: Arc<dyn Factory>,
}

/// Why an entry could not start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the agent `{label}` cannot start: {}", in_words(failure))]
pub struct StartError {
    /// Its label.
    pub label: String,
    /// What went wrong.
    pub failure: Failure,
}

/// The message is shown as an error already, so that kind of fault goes without its name.
fn in_words(failure: &Failure) -> String {
    match failure {
        Failure::Fault(fault) if fault.kind == FaultKind::Error => fault.cause.clone(),
        other => other.to_string(),
    }
}

impl Entry {
    /// Checks `spec`, which may give any agent a `label` and its own handicap. See [`Host::resolve`] for `home`.
    pub fn resolve(spec: &Spec, game: &AnyGame, host: &Host, home: Option<&Path>) -> Result<Self, SpecError> {
        let mut spec = spec.clone();
        let label = spec.take("label");
        let mut handicap = None;
        if let Some(param) = game.kind().handicap()
            && let Some(value) = spec.take(&param.name)
        {
            let value = param.check(&value).map_err(|cause| format!("{}: {cause}", spec.name))?;
            handicap = Some((param.name, value));
        }
        let recipe = host.resolve(&spec, game.kind(), home)?;
        let mut shortest = recipe.spec.clone();
        shortest.settings.extend(handicap.clone());
        let handicap = handicap.and_then(|(_, value)| value.parse().ok());
        game.check_handicap(handicap).map_err(|cause| format!("{shortest}: {cause}"))?;
        Ok(Self {
            label: label.map_or_else(|| Ok(shortest.to_string()), check_label)?,
            handicap,
            open_book: recipe.wants_bank && recipe.is_bundled && home.is_none() && !game.questions().is_empty(),
            recipe,
        })
    }

    /// Starts it, and makes one player to see that it can.
    pub fn start(self, game: &AnyGame, host: &Host) -> Result<Entrant, StartError> {
        let briefing = Briefing { game, handicap: self.handicap, open_book: self.open_book };
        match host.start(&self.recipe, &briefing).and_then(|factory| factory.player().map(|_| factory)) {
            Ok(factory) => Ok(Entrant { entry: self, factory }),
            Err(failure) => Err(StartError { label: self.label, failure }),
        }
    }
}

fn check_label(label: String) -> Result<String, SpecError> {
    match label.chars().count() {
        0 => Err("a label cannot be empty".into()),
        length if length > LONGEST_LABEL => Err(format!("a label has at most {LONGEST_LABEL} characters").into()),
        _ if label.contains(char::is_control) => Err(format!("the label {label:?} has a control character").into()),
        _ => Ok(label),
    }
}
