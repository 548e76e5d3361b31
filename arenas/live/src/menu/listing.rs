//! The menu as clients read it. Each agent and setting is tried first, so that it lists only what works.

use std::collections::BTreeMap;

use parlour_engine::{AnyGame, Spec};
use serde::Serialize;

use super::{
    GameOffer,
    offer::{Offer, Setting},
};
use crate::{Lobby, casting::Casting};

/// An agent is tried on this many questions, since it may take long to study a whole bank.
const SAMPLE_QUESTIONS: usize = 50;

/// A game on offer.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "schema", schema(as = GameOffer))]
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
    pub(super) fn new(GameOffer { offer, game, agents, characters, .. }: &GameOffer, lobby: &Lobby) -> Self {
        let brief = with_few_questions(game);
        let starts_in = |game: &AnyGame, spec: &Spec| {
            Casting::of(spec, game, lobby.host()).is_ok_and(|cast| cast.entry.start(game, lobby.host()).is_ok())
        };
        let starts = |spec: &Spec| starts_in(&brief, spec);
        let offer = proven(offer, |spec| lobby.load(&spec.to_string()).is_ok());
        let largest = lobby.load(&at_its_largest(&offer).to_string()).ok().map(|game| with_few_questions(&game));
        // A character plays at any size. An agent that solves the game, or that was trained on it, may not.
        let needs_defaults = |spec: &Spec| {
            !characters.contains(spec) && largest.as_ref().is_some_and(|largest| !starts_in(largest, spec))
        };
        let listed = |agent: &Offer| Offer { needs_defaults: needs_defaults(&agent.spec), ..proven(agent, starts) };
        let kind = game.kind();
        Self {
            offer,
            rules: kind.name.to_owned(),
            how_to_play: kind.rules.to_owned(),
            labels: game
                .labels()
                .iter()
                .map(|(label, meaning)| (label.name().to_owned(), meaning.to_string()))
                .collect(),
            picture: kind.picture.iter().map(|(name, _)| name.to_string()).collect(),
            seats: game.seats(),
            agents: agents.iter().filter(|agent| starts(&agent.spec)).map(listed).collect(),
        }
    }
}

fn with_few_questions(game: &AnyGame) -> AnyGame {
    let questions = game.questions();
    let sample: Vec<_> = questions.iter().step_by(questions.len() / SAMPLE_QUESTIONS + 1).cloned().collect();
    if questions.is_empty() { game.clone() } else { game.clone().asking(&sample) }
}

/// The game with every count that a client may set at its greatest.
fn at_its_largest(game: &Offer) -> Spec {
    let mut spec = game.spec.clone();
    for Setting { name, values, .. } in &game.settings {
        let counts: Option<Vec<u32>> = values.iter().map(|value| value.parse().ok()).collect();
        counts.into_iter().flatten().max().into_iter().for_each(|greatest| spec.set(name, greatest));
    }
    spec
}

/// `offer` with the values that work when each is the only one set.
///
/// A start may be slow, so ranges of numbers are tried at their ends alone, and one by one only if they fail together.
fn proven(offer: &Offer, works: impl Fn(&Spec) -> bool) -> Offer {
    let works_with = |settings: &[(&String, &String)]| {
        let mut spec = offer.spec.clone();
        settings.iter().for_each(|(name, value)| spec.set(name, value));
        works(&spec)
    };
    let at_end = |end: usize| Vec::from_iter(offer.settings.iter().filter_map(|it| Some((&it.name, it.ends()?[end]))));
    let all_ranges_work = at_end(0).is_empty() || (works_with(&at_end(0)) && works_with(&at_end(1)));
    let prove = |setting: &Setting| {
        let works_alone = |value: &String| works_with(&[(&setting.name, value)]);
        let ends = setting.ends().map(|ends| ends.map(|end| all_ranges_work || works_alone(end)));
        let verdict = ends.filter(|[low, high]| low == high).map(|[low, _]| low);
        let mut proven = setting.clone();
        proven.values.retain(|value| *value == setting.default || verdict.unwrap_or_else(|| works_alone(value)));
        proven.values.iter().any(|value| *value != setting.default).then_some(proven)
    };
    Offer { settings: offer.settings.iter().filter_map(prove).collect(), ..offer.clone() }
}
