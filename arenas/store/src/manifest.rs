//! The record of how a store was made.

use std::{collections::BTreeMap, path::Path};

use parlour_engine::{AnyGame, ParamKind, PlayedFor, Seed, Series, Statistic};
use serde::{Deserialize, Serialize};

use crate::{GameId, RELEASE, StoreError, Usage, fingerprint};

/// What all the games of a store have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest {
    /// The release that began the store.
    pub parlour_version: String,
    /// The game, as briefly as it can be said.
    pub game: String,
    /// The same without its secrets.
    pub public_game: String,
    /// Every setting but its paths. A bank is known by its hash, wherever it lies.
    pub settings: String,
    /// The version of the game's rules.
    pub game_version: u32,
    /// The SHA-256 of the questions in play, if the game has any.
    pub bank_hash: Option<String>,
    /// The seed from which every deal follows.
    pub seed: Seed,
    /// How many play.
    pub seats: usize,
    /// The figures that the stored counters make, so that a report needs no rules.
    pub statistics: Vec<Statistic>,
    /// The schedule, in the terms of the arena that wrote the store. Null where games were played as they came.
    pub plan: serde_json::Value,
    /// The SHA-256 of the game's code, unless it is bundled.
    #[serde(default)]
    pub game_hash: Option<String>,
    /// A store of format 1 lacks them until [`Archive::recall_facts`](crate::Archive::recall_facts).
    #[serde(default)]
    pub facts: Option<GameFacts>,
    /// By label, summed over the runs that ended of themselves.
    #[serde(default)]
    pub usage: BTreeMap<String, Usage>,
    /// How many games make a series, if they were played in series. See [`series_of`](Self::series_of).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub series: Option<u32>,
    /// The builds that went on with the store after the one that began it, in order.
    #[serde(default)]
    pub(crate) later_builds: Vec<Build>,
}

/// A build of Parlour and its agents, which played the games from one row of the store on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Build {
    /// With `+` and a hash where the release alone would not tell it from the one before.
    pub release: String,
    pub first_row: i64,
}

/// What a report has to know of a game, so that it can be made without the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameFacts {
    /// What ranks its players.
    pub played_for: PlayedFor,
    /// What it is, in a line.
    pub about: String,
    /// Its rules, in a few sentences.
    pub rules: String,
    /// Its public settings.
    pub settings: Vec<Setting>,
}

/// One of a game's settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setting {
    /// Its name.
    pub name: String,
    /// Its value.
    pub value: String,
    /// What it means.
    pub about: String,
    /// Whether a seat may have its own value.
    pub is_handicap: bool,
}

impl GameFacts {
    pub(crate) fn of(game: &AnyGame) -> Self {
        let (kind, public) = (game.kind(), game.public_spec(None));
        let handicap = kind.handicap().map(|param| param.name);
        let settings = kind.params().into_iter().filter_map(|param| {
            let (value, is_handicap) = (public.get(&param.name)?.to_owned(), handicap.as_ref() == Some(&param.name));
            Some(Setting { name: param.name, value, about: param.about, is_handicap })
        });
        Self {
            played_for: game.played_for(),
            about: kind.about.into(),
            rules: kind.rules.into(),
            settings: settings.collect(),
        }
    }
}

impl Manifest {
    /// For games of `game` that follow from `seed`, with no plan.
    pub fn new(game: &AnyGame, seed: Seed) -> Self {
        let (mut settings, mut short, public) = (game.spec().clone(), game.short_spec(), game.public_spec(None));
        // A bare name means these settings to a tournament, so they are said even where they are the default.
        for (name, _) in game.kind().tournament_settings {
            short.set(name, settings.get(name).unwrap_or_default());
        }
        let mut public_game = short.clone();
        for param in game.kind().params().iter().filter(|param| param.kind == ParamKind::Path) {
            settings.take(&param.name);
        }
        // A record that names no edition is of the first, as those of format 1 are.
        settings.settings.retain(|(name, value)| (name.as_str(), value.as_str()) != ("edition", "1"));
        public_game.settings.retain(|(name, _)| public.get(name).is_some());
        Self {
            parlour_version: RELEASE.to_owned(),
            game: short.to_string(),
            public_game: public_game.to_string(),
            settings: settings.to_string(),
            game_version: game.kind().version,
            bank_hash: (!game.questions().is_empty()).then(|| fingerprint::of_bytes(game.bank_lines().as_bytes())),
            seed,
            seats: game.seats(),
            statistics: game.statistics(),
            plan: serde_json::Value::Null,
            game_hash: game.kind().content_hash.map(String::from),
            facts: Some(GameFacts::of(game)),
            usage: BTreeMap::new(),
            series: None,
            later_builds: Vec::new(),
        }
    }

    /// The release that began the store, and then each build that went on with it.
    pub fn releases(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.parlour_version.as_str()).chain(self.later_builds.iter().map(|build| &*build.release))
    }

    /// Which series a game is of, from 0, and its place in that. Each series has the next so many deals.
    pub fn series_of(&self, id: GameId) -> Option<(u64, Series)> {
        let games = self.series?;
        let game = id.deal.checked_rem(games.into())? as u32;
        Some((id.deal / u64::from(games), Series::new(game, games, self.seats)))
    }

    /// The series of a game, or else its deal. Games of different units are independent.
    pub fn unit_of(&self, id: GameId) -> u64 {
        self.series_of(id).map_or(id.deal, |(series, _)| series)
    }

    /// What ranks the players.
    pub fn played_for(&self) -> PlayedFor {
        self.facts.as_ref().map(|facts| facts.played_for).unwrap_or_default()
    }

    /// Checks that the games of `other` could be this store's, which lies in `folder`.
    pub(crate) fn check_same(&self, other: &Self, folder: &Path) -> Result<(), StoreError> {
        let difference = if self.settings != other.settings && self.game == other.game {
            let has_edition = |manifest: &Self| manifest.settings.contains("edition=");
            let hint = if has_edition(self) == has_edition(other) { "" } else { "; add edition=1 to the game" };
            format!("the game `{}`, not `{}`{hint}", self.settings, other.settings)
        } else if self.settings != other.settings {
            format!("the game `{}`, not `{}`", self.game, other.game)
        } else if self.game_version != other.game_version {
            format!("version {} of the rules, not version {}", self.game_version, other.game_version)
        } else if self.game_hash.is_some() && self.game_hash != other.game_hash {
            format!("another build of the game `{}`: the content of its code differs from that stored", self.game)
        } else if self.facts.is_some() && self.game_hash.is_none() && other.game_hash.is_some() {
            format!("the bundled game `{}`, not a plugin's", self.game)
        } else if self.bank_hash != other.bank_hash {
            format!("another bank: the questions of `{}` differ from those stored", other.game)
        } else if self.series != other.series {
            let words =
                |series: Option<u32>| series.map_or("single games".to_owned(), |games| format!("--series {games}"));
            format!("{}, not {}", words(self.series), words(other.series))
        } else if self.seed != other.seed {
            "another seed".to_owned()
        } else {
            return Ok(());
        };
        Err(StoreError::Mismatch(format!("the store in `{}` was made with {difference}", folder.display())))
    }
}
