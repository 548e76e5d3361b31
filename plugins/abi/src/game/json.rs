//! What a game says of itself, as the JSON that crosses the ABI.

use std::collections::BTreeMap;

use parlour_core::{
    GameKind, Label, Layout, Param, Question,
    erased::{Facts, Kind, intern},
};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Description {
    pub name: String,
    version: u32,
    about: String,
    rules: Option<String>,
    #[serde(default)]
    pub params: Vec<Param>,
    #[serde(default)]
    pub secret_params: Vec<Param>,
    pub handicap: Option<String>,
    #[serde(default)]
    tournament_settings: Vec<(String, String)>,
    default_field: Option<Vec<String>>,
    #[serde(default)]
    labels: Vec<(Label, String)>,
    offers_talk: Option<bool>,
    #[serde(default)]
    lines: Vec<(String, String)>,
    #[serde(default)]
    picture: Vec<(String, String)>,
}

fn owned(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect()
}

fn lasting(pairs: &[(String, String)]) -> &'static [(&'static str, &'static str)] {
    pairs.iter().map(|(name, value)| (intern(name), intern(value))).collect::<Vec<_>>().leak()
}

impl Description {
    pub fn of(kind: &GameKind) -> Self {
        Self {
            name: kind.name.to_owned(),
            version: kind.version,
            about: kind.about.to_owned(),
            rules: Some(kind.rules.to_owned()),
            params: kind.code().params(),
            secret_params: kind.code().secret_params(),
            handicap: kind.code().handicap().map(str::to_owned),
            tournament_settings: owned(kind.tournament_settings),
            default_field: Some(kind.default_field.iter().map(|&spec| spec.to_owned()).collect()),
            labels: kind.labels.iter().map(|&(label, meaning)| (label, meaning.to_owned())).collect(),
            offers_talk: Some(kind.offers_talk),
            lines: owned(kind.lines),
            picture: owned(kind.picture),
        }
    }

    pub fn kind(&self, code: &'static dyn Kind) -> GameKind {
        let mut kind = GameKind::new(intern(&self.name), self.version, intern(&self.about), code);
        kind.rules = self.rules.as_deref().map_or(kind.rules, intern);
        (kind.tournament_settings, kind.picture) = (lasting(&self.tournament_settings), lasting(&self.picture));
        kind.labels = self.labels.iter().map(|(label, meaning)| (*label, intern(meaning))).collect::<Vec<_>>().leak();
        (kind.offers_talk, kind.lines) = (self.offers_talk.unwrap_or(!self.labels.is_empty()), lasting(&self.lines));
        if let Some(field) = &self.default_field {
            kind.default_field = field.iter().map(|spec| intern(spec)).collect::<Vec<_>>().leak();
        }
        kind
    }
}

/// What loading gives.
#[derive(Serialize, Deserialize)]
pub struct LoadedFacts {
    #[serde(flatten)]
    pub facts: Facts,
    #[serde(default)]
    pub notices: Vec<String>,
    /// The settings that it plays by, where they are not those that were asked for.
    #[serde(default)]
    pub settings: BTreeMap<String, String>,
    #[serde(default)]
    pub questions: Vec<Question>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct LayoutJson {
    version: u32,
    #[serde(default)]
    variant: Vec<(String, String)>,
    fields: Vec<(String, usize)>,
    choices: Vec<String>,
    largest_reward: f32,
}

impl LayoutJson {
    pub fn of(layout: &Layout) -> Self {
        Self {
            version: layout.version,
            variant: layout.variant.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect(),
            fields: layout.fields.iter().map(|(name, place)| ((*name).to_owned(), place.len())).collect(),
            choices: layout.choices.clone(),
            largest_reward: layout.largest_reward,
        }
    }

    pub fn layout(self, game: &'static str) -> Layout {
        let variant = self.variant.into_iter().map(|(name, value)| (intern(&name), value)).collect();
        let fields = self.fields.iter().map(|(name, size)| (intern(name), *size));
        Layout::new(game, self.version, variant, fields, self.choices, self.largest_reward)
    }
}

pub fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}
