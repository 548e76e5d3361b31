//! The rules of an agent that plays every game, and is lent the one in play.

use std::{borrow::Cow, fmt};

use parlour_engine::{AnyGame, Event, GameKind, Params, Rules, Spec, SpecError, no_bank_files};
use serde::{Deserialize, Serialize};

use crate::Setup;

/// Stands for any game, bundled or not. [`Setup::game`] gives the one in play, from which an agent can put its events
/// in words, encode them, or deal tables of its own.
#[derive(Clone, Debug)]
pub struct AnyRules(pub(crate) Option<(GameKind, Spec)>);

/// Whole event records of the game in play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records<'a>(pub Cow<'a, [u8]>);

impl Setup<AnyRules> {
    /// The game under its public settings, so with none of the operator's files.
    pub fn game(&self) -> Result<AnyGame, SpecError> {
        let cause = "it needs the game's rules, which cannot reach another process unless they are in a library";
        let (kind, spec) = self.rules.0.as_ref().ok_or(cause)?;
        kind.load(spec, &|file, notices| self.bank.clone().map_or_else(|| no_bank_files(file, notices), Ok))
    }
}

impl Rules for AnyRules {
    const NAME: &'static str = parlour_abi::EVERY_GAME;
    const VERSION: u32 = 0;
    const ABOUT: &'static str = "any game";

    type Event<'a> = Records<'a>;

    fn from_params(_: &Params) -> Result<Self, SpecError> {
        Ok(Self(None))
    }

    fn action_name(_: u32) -> Option<String> {
        None
    }
}

impl<'a> Event<'a> for Records<'a> {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.0);
    }

    #[inline]
    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        Some(Self(std::mem::take(bytes).into()))
    }
}

impl fmt::Display for Records<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes of events", self.0.len())
    }
}
