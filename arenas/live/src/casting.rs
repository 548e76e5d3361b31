//! From a seat's spec to its agent. Live play adds to what the host offers: any agent takes a `tell`, and `adaptive` is one.

use parlour_arena::{Entrant, Entry};
use parlour_engine::{AnyGame, Param, Seed, Spec, SpecError};
use parlour_host::Host;

use crate::{Adaptive, adaptive};

/// The setting of an agent that has no `tell` of its own.
pub(crate) fn tell() -> Param {
    Param::probability("tell", 0.0, "chance that its thinking time and its line show its doubt").unset()
}

/// An agent that has been checked.
pub(crate) struct Casting {
    pub entry: Entry,
    pub tell: f64,
}

/// An agent that has started.
#[derive(Clone)]
pub(crate) struct Cast {
    pub entrant: Entrant,
    pub tell: f64,
}

impl Casting {
    /// `adaptive` is cast as in a player's first game.
    pub fn of(spec: &Spec, game: &AnyGame, host: &Host) -> Result<Self, SpecError> {
        let is_adaptive = adaptive::is_meant(spec, game, host);
        let mut spec = if is_adaptive { Adaptive::default().stand_in(spec, Seed(0)) } else { spec.clone() };
        let (param, as_given) = (tell(), Entry::resolve(&spec, game, host, None));
        let (entry, rate) = match (as_given, spec.take(&param.name)) {
            (Err(_), Some(rate)) => (Entry::resolve(&spec, game, host, None)?, Some(param.check(&rate)?)),
            (as_given, _) => (as_given?, None),
        };
        let rate = rate.or_else(|| param.check(entry.recipe.settings.get(&param.name)?).ok());
        Ok(Self { tell: rate.and_then(|rate| rate.parse().ok()).unwrap_or(0.0), entry })
    }
}
