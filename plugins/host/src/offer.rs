//! An agent that a plugin, or the program around the host, offers.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use parlour_engine::{GameKind, Param, Spec};
use serde::{Deserialize, Serialize};

use crate::{Briefing, Factory, Failure, native::Functions};

/// Where an agent's code is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// In the shared library at this path.
    Library(PathBuf),
    /// In the program itself.
    #[default]
    BuiltIn,
}

impl Source {
    pub(crate) fn library(&self) -> Option<&Path> {
        if let Self::Library(path) = self { Some(path) } else { None }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Library(path) => path.display().fmt(f),
            Self::BuiltIn => f.write_str(GameKind::BUILT_IN),
        }
    }
}

/// An agent on offer, for one game or for all.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Offer {
    /// Its name in a spec.
    pub name: String,
    /// One line on what it does.
    pub about: String,
    /// The game that it plays, with the version whose events it reads; `None` for every game.
    pub game: Option<(String, u32)>,
    /// Whether it models knowledge by consulting the bank.
    pub wants_bank: bool,
    /// Its parameters.
    pub params: Vec<Param>,
    /// Where its code is.
    #[serde(skip)]
    pub source: Source,
    #[serde(skip)]
    pub(crate) maker: Maker,
}

/// What makes an agent's factory.
#[derive(Clone, Debug, Default)]
pub(crate) enum Maker {
    /// A worker, since its library is not loaded in this process.
    #[default]
    Worker,
    Plugin(Functions),
    Embedded(Embedded),
}

type Start = dyn Fn(&Spec, &Briefing<'_>) -> Result<Arc<dyn Factory>, Failure> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Embedded(pub Arc<Start>);

impl fmt::Debug for Embedded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Embedded").finish_non_exhaustive()
    }
}

impl Offer {
    /// An offer for [`Host::add_embedded`](crate::Host::add_embedded): of every game, with no parameters and no bank.
    pub fn new(name: &str, about: &str) -> Self {
        let (name, about, source, maker) = (name.to_owned(), about.to_owned(), Source::BuiltIn, Maker::Worker);
        Self { name, about, game: None, wants_bank: false, params: Vec::new(), source, maker }
    }

    /// The one of `offers` that `name` means in a version of a game. One that was written for that game goes before one
    /// for every game.
    pub(crate) fn meant<'a>(offers: impl Iterator<Item = &'a Self>, name: &str, game: (&str, u32)) -> Option<&'a Self> {
        let plays = |offer: &Self| offer.game.as_ref().is_none_or(|(own, version)| (own.as_str(), *version) == game);
        offers.filter(|offer| offer.name == name && plays(offer)).min_by_key(|offer| offer.game.is_none())
    }

    /// Whether it plays some version of `game`.
    pub fn plays(&self, game: &GameKind) -> bool {
        self.game.as_ref().is_none_or(|(name, _)| name == game.name)
    }
}
