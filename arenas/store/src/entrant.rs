//! An entrant as a store knows it, and whether another is still the same player.

use std::{
    env::consts::DLL_EXTENSION,
    path::{Path, PathBuf},
};

use parlour_arena::Entry;
use parlour_engine::Spec;
use serde::{Deserialize, Serialize};

use crate::{RELEASE, StoreError, fingerprint};

/// An entrant, as a store knows it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredEntrant {
    /// Its name in results.
    pub label: String,
    /// Whose it is. Two entrants of one owner never share a table.
    pub owner: Option<String>,
    /// The agent, with every setting but its paths.
    pub settings: String,
    /// The SHA-256 of its code and files. Empty for a person.
    pub content_hash: String,
    /// Its own value of the game's handicap.
    pub handicap: Option<f64>,
    /// Whether it was handed the question bank.
    pub open_book: bool,
    /// Why the operator's last run left it out, if it did.
    pub withdrawn: Option<String>,
    /// Whose code it runs.
    #[serde(default)]
    pub origin: Origin,
    /// The name of its folder, if it is a stranger's entry.
    #[serde(default)]
    pub folder: Option<String>,
}

/// Whose code an entrant runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Origin {
    /// It is not recorded, as in a store of format 1.
    #[default]
    Unknown,
    /// A library, a program or a class that the user gave.
    Own,
    /// Parlour's, which an upgrade changes.
    Bundled {
        /// The release that it came with.
        release: String,
        /// The SHA-256 of whatever else it depends on, such as a model.
        files_hash: Option<String>,
    },
}

impl StoredEntrant {
    /// Describes an agent, and hashes its files. The whole `home` folder of a stranger's entry counts.
    pub fn of(entry: &Entry, home: Option<&Path>) -> Result<Self, StoreError> {
        let elsewhere = entry.recipe.files.iter().filter(|file| home.is_none_or(|home| !is_within(file, home)));
        let mut paths: Vec<_> = home.into_iter().chain(elsewhere.map(PathBuf::as_path)).collect();
        let hash = |paths: &[&Path]| {
            let hash = fingerprint::of_paths(paths.iter().copied());
            hash.map_err(|cause| StoreError::Mismatch(format!("`{}`: {cause}", entry.label)))
        };
        let folder = home.and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
        let mut entrant = Self { content_hash: hash(&paths)?, folder, ..Self::unhashed(entry) };
        if let Origin::Bundled { files_hash, .. } = &mut entrant.origin {
            let library = entry.recipe.files.first().filter(|file| file.extension() == Some(DLL_EXTENSION.as_ref()));
            paths.retain(|&path| library.is_none_or(|library| library != path));
            *files_hash = (!paths.is_empty()).then(|| hash(&paths)).transpose()?;
        }
        Ok(entrant)
    }

    /// Describes an agent whose games are not stored.
    pub fn unhashed(entry: &Entry) -> Self {
        let (label, settings) = (entry.label.clone(), entry.recipe.settings.to_string());
        let origin = match entry.recipe.is_bundled {
            true => Origin::Bundled { release: RELEASE.to_owned(), files_hash: None },
            false => Origin::Own,
        };
        Self { label, settings, handicap: entry.handicap, open_book: entry.open_book, origin, ..Self::default() }
    }

    /// How `other`, under the same label, is not the same player.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let changes = [
            (self.settings != other.settings, format!("its spec was `{}`, and is `{}`", self.settings, other.settings)),
            (self.content_hash != other.content_hash, "the content of its program or files differs".to_owned()),
            (self.handicap != other.handicap, "its handicap differs".to_owned()),
            (self.open_book != other.open_book, "its access to the bank differs".to_owned()),
            (self.owner != other.owner, "its owner differs".to_owned()),
        ];
        changes.into_iter().find(|(differs, _)| *differs).map(|(_, change)| change)
    }

    /// Whether this is the bundled agent that `stored` was, from another build of Parlour, and nothing else has
    /// changed. That build may have parameters that this one lacks, and the other way round.
    pub fn is_other_build_of(&self, stored: &Self) -> bool {
        let Origin::Bundled { release, files_hash } = &self.origin else { return false };
        let only_the_build_differs = match &stored.origin {
            Origin::Bundled { release: then, files_hash: files_then } => {
                files_hash == files_then && (release != then || self.content_hash != stored.content_hash)
            }
            // Its one hash covers a model together with the library, so a change of the model could not be seen.
            Origin::Unknown => files_hash.is_none(),
            Origin::Own => false,
        };
        let (Ok(now), Ok(then)) = (self.settings.parse::<Spec>(), stored.settings.parse::<Spec>()) else {
            return false;
        };
        only_the_build_differs
            && now.name == then.name
            && now.settings.iter().all(|(name, value)| then.get(name).is_none_or(|was| was == value))
            && (self.handicap, self.open_book, &self.owner) == (stored.handicap, stored.open_book, &stored.owner)
    }
}

/// What an entrant has spent on a service, such as a language model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    /// The seats that it filled while it spent this.
    pub seats: u64,
    /// Tokens, in and out.
    pub tokens: Option<f64>,
    /// In the currency of its prices.
    pub cost: Option<f64>,
}

impl Usage {
    /// Counts `more` as well.
    pub fn add(&mut self, more: Self) {
        let sum = |a: Option<f64>, b: Option<f64>| a.into_iter().chain(b).reduce(|a, b| (a + b).min(f64::MAX));
        *self = Self {
            seats: self.seats + more.seats,
            tokens: sum(self.tokens, more.tokens),
            cost: sum(self.cost, more.cost),
        };
    }
}

fn is_within(file: &Path, folder: &Path) -> bool {
    matches!((file.canonicalize(), folder.canonicalize()), (Ok(file), Ok(folder)) if file.starts_with(&folder))
}
