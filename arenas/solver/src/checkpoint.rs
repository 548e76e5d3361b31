//! All that a run needs to go on: a first line that gives the version, then postcard, then a CRC-32 of that.

use std::{borrow::Cow, io::ErrorKind, path::Path};

use parlour_core::{AnyGame, MAX_ACTIONS, Seat, Seed};
use parlour_tree::{Choice, States, Tree};
use serde::{Deserialize, Serialize};

use crate::{Error, Method, Point, Settings, Tables, policy};

pub(crate) const FILE: &str = "checkpoint.bin";
const FORMAT: u32 = 1;
const FIRST_WORDS: &str = "parlour solver checkpoint ";

#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint<'a> {
    game: Identity,
    pub method: Method,
    pub seed: Seed,
    pub iterations: u64,
    pub curve: Vec<Point>,
    states: Vec<SavedState<'a>>,
    /// The choices of each state in turn.
    choices: Vec<SavedChoice>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Identity {
    spec: String,
    version: u32,
    content_hash: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct SavedState<'a> {
    seat: u8,
    parent: Choice,
    choices: usize,
    records: Cow<'a, [u8]>,
}

#[derive(Serialize, Deserialize)]
struct SavedChoice {
    action: u32,
    regret: f64,
    sum: f64,
    current: f64,
}

impl Identity {
    fn of(game: &AnyGame) -> Self {
        let (spec, kind) = (game.spec().to_string(), game.kind());
        Self { spec, version: kind.version, content_hash: kind.content_hash.map(str::to_owned) }
    }
}

impl<'a> Checkpoint<'a> {
    pub fn new(
        game: &AnyGame,
        (method, seed): (Method, Seed),
        (iterations, curve): (u64, &[Point]),
        (states, tables): (&'a States, &Tables),
    ) -> Self {
        let saved = |state: &'a parlour_tree::State| {
            let (choices, records) = (state.choices().len(), states.records(state).into());
            SavedState { seat: state.seat.into(), parent: state.parent, choices, records }
        };
        let choices = states.all().iter().flat_map(|state| state.choices()).map(|choice| SavedChoice {
            action: states.action(choice),
            regret: tables.regrets[choice],
            sum: tables.sums[choice],
            current: tables.current[choice],
        });
        let (game, curve, choices) = (Identity::of(game), curve.to_vec(), choices.collect());
        Self { game, method, seed, iterations, curve, states: states.all().iter().map(saved).collect(), choices }
    }

    pub fn to_bytes(&self) -> postcard::Result<Vec<u8>> {
        let first_line = format!("{FIRST_WORDS}{FORMAT}\n");
        let mut bytes = postcard::to_extend(self, first_line.clone().into_bytes())?;
        bytes.extend(crc32fast::hash(&bytes[first_line.len()..]).to_le_bytes());
        Ok(bytes)
    }

    /// The checkpoint in `folder`, if there is one, provided that it is of this game and fits these settings.
    pub fn open(folder: &Path, game: &AnyGame, settings: &Settings) -> Result<Option<Self>, Error> {
        let found = match std::fs::read(folder.join(FILE)) {
            Ok(bytes) => Self::from_bytes(&bytes).and_then(|found| found.check_same(game, settings)),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error.to_string()),
            Err(_) if folder.join(policy::FILE).exists() => {
                Err(format!("there is none, and a new run would overwrite `{}`", policy::FILE))
            }
            Err(_) => return Ok(None),
        };
        found.map(Some).map_err(|cause| refusal(folder, &cause))
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let rest = bytes.strip_prefix(FIRST_WORDS.as_bytes()).ok_or("it is not a checkpoint of `solve`")?;
        let rest = rest.strip_prefix(format!("{FORMAT}\n").as_bytes());
        let rest = rest.ok_or_else(|| format!("it is of a later version than {FORMAT}, which this release reads"))?;
        let body = rest.split_last_chunk().filter(|(body, sum)| crc32fast::hash(body).to_le_bytes() == **sum);
        body.and_then(|(body, _)| postcard::from_bytes(body).ok()).ok_or_else(|| "it is damaged".to_owned())
    }

    fn check_same(self, game: &AnyGame, settings: &Settings) -> Result<Self, String> {
        let (then, now) = (&self.game, Identity::of(game));
        if then.spec != now.spec {
            return Err(format!("it is of `{}`, not `{}`", then.spec, now.spec));
        }
        if *then != now {
            return Err(format!("the code or the version of `{}` has changed", game.kind().name));
        }
        if let Some(method) = settings.method.filter(|&method| method != self.method) {
            return Err(format!("its method is {}, not {method}", self.method));
        }
        if let Some(seed) = settings.seed.filter(|&seed| seed != self.seed && self.method != Method::Dcfr) {
            return Err(format!("its seed is {}, not {seed}", self.seed));
        }
        Ok(self)
    }

    /// Its states, or those of `tree` if the game is listed, and its tables for them. `None` if they are not the game's.
    pub fn restore(self, tree: Option<&Tree>) -> Option<(States, Tables)> {
        let mut states = tree.map_or_else(States::default, |tree| tree.states().clone());
        let (mut tables, mut choices) = (Tables::new(&states), &self.choices[..]);
        for saved in &self.states {
            let (seat, own) = (Seat::from_byte(saved.seat)?, choices.split_off(..saved.choices)?);
            let actions = own.iter().map(|choice| choice.action);
            let state = match states.find(seat, &saved.records) {
                Some(state) => *state,
                None if tree.is_some()
                    || own.is_empty()
                    || actions.clone().any(|action| action >= MAX_ACTIONS as u32) =>
                {
                    return None;
                }
                None => states.add(seat, &saved.records, saved.parent, &actions.clone().collect()),
            };
            states.actions(&state).eq(actions).then(|| tables.extend_to(&state))?;
            for (choice, saved) in state.choices().zip(own) {
                (tables.regrets[choice], tables.sums[choice]) = (saved.regret, saved.sum);
                tables.current[choice] = saved.current;
            }
        }
        Some((states, tables))
    }
}

pub(crate) fn refusal(folder: &Path, cause: &str) -> Error {
    let path = folder.join(FILE);
    Error::Input(format!("cannot resume `{}`: {cause}; to start afresh, give another folder", path.display()))
}
