//! The menu as clients read it. Each agent and setting is tried first, so that it lists only what works.

use std::collections::BTreeMap;

use parlour_arena::Entry;
use parlour_engine::{AnyGame, Spec};
use parlour_live::Lobby;
use serde::Serialize;
use utoipa::ToSchema;

use super::offer::{Offer, Setting};
use crate::options::Limits;

/// An agent is tried on this many questions, since it may take long to study a whole bank.
const SAMPLE_QUESTIONS: usize = 50;

/// The games and agents on offer.
#[derive(Serialize, ToSchema)]
#[schema(as = Menu)]
pub struct Listing {
    pub(super) games: Vec<GameListing>,
    pub(super) limits: Limits,
}

/// A game on offer.
#[derive(Serialize, ToSchema)]
#[schema(as = GameOffer)]
pub struct GameListing {
    #[serde(flatten)]
    offer: Offer,
    /// The game whose rules it has, by its own name and not the operator's label.
    rules: String,
    /// Those rules, in a few sentences.
    how_to_play: String,
    /// What each label of a claim means in this game.
    labels: BTreeMap<String, String>,
    /// The files of its picture for the web table, which lie under `/web/RULES/`.
    picture: Vec<String>,
    /// How many play, unless `players` is among its settings.
    seats: usize,
    agents: Vec<Offer>,
}

impl GameListing {
    pub(super) fn new(offer: &Offer, game: &AnyGame, agents: &[Offer], lobby: &Lobby) -> Self {
        let questions = game.questions();
        let sample = questions.iter().step_by(questions.len() / SAMPLE_QUESTIONS + 1).cloned().collect::<Vec<_>>();
        let brief = if questions.is_empty() { game.clone() } else { game.clone().asking(&sample) };
        let starts = |spec: &Spec| {
            Entry::resolve(spec, &brief, lobby.host(), None)
                .is_ok_and(|entry| entry.start(&brief, lobby.host()).is_ok())
        };
        let kind = game.kind();
        Self {
            offer: proven(offer, |spec| lobby.load(&spec.to_string()).is_ok()),
            rules: kind.name.to_owned(),
            how_to_play: kind.rules.to_owned(),
            labels: game
                .labels()
                .iter()
                .map(|(label, meaning)| (label.name().to_owned(), meaning.to_string()))
                .collect(),
            picture: kind.picture.iter().map(|(name, _)| name.to_string()).collect(),
            seats: game.seats(),
            agents: agents.iter().filter(|agent| starts(&agent.spec)).map(|agent| proven(agent, starts)).collect(),
        }
    }
}

/// `offer` with the values that work when each is the only one set.
fn proven(offer: &Offer, works: impl Fn(&Spec) -> bool) -> Offer {
    let mut proven = offer.clone();
    for Setting { name, default, values, .. } in &mut proven.settings {
        let works = |value: &String| {
            let mut spec = offer.spec.clone();
            spec.set(name, value);
            works(&spec)
        };
        let others: Vec<_> = values.iter().filter(|&value| value != default).collect();
        // Where both ends of a range of numbers agree, what lies between is not tried.
        let is_range = others.len() > 2 && others.iter().all(|value| value.parse::<f64>().is_ok());
        let ends = is_range.then(|| [others[0], others[others.len() - 1]].map(works));
        let verdict = ends.filter(|[low, high]| low == high).map(|[low, _]| low);
        values.retain(|value| value == default || verdict.unwrap_or_else(|| works(value)));
    }
    proven.settings.retain(|setting| setting.values.iter().any(|value| *value != setting.default));
    proven
}
