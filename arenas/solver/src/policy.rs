//! A probability for each action of each information state, and its file.

use std::{collections::BTreeMap, path::Path};

use foldhash::HashMap;
use parlour_core::{AnyGame, Legal, MAX_ACTIONS, MAX_SEATS, Next, Seat, Spec, Stream};
use parlour_tree::{States, check_depth, payoff, play, root};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Error;

pub(crate) const FILE: &str = "policy.json";
const FORMAT: &str = "parlour policy";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 16 << 30;

/// How every seat of one game plays.
#[derive(Clone, Debug)]
pub struct Policy {
    states: States,
    /// By choice.
    probabilities: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u32,
    release: String,
    game: String,
    game_version: u32,
    seats: usize,
    iterations: u64,
    exploitability: Option<f64>,
    action_names: BTreeMap<u32, String>,
    /// Each event once.
    events: Vec<FileEvent>,
    states: Vec<FileState>,
}

#[derive(Serialize, Deserialize)]
struct FileEvent {
    event: Value,
    text: String,
    record: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct FileState {
    seat: Seat,
    /// Places in the file's `events`.
    events: Vec<u32>,
    actions: Vec<u32>,
    probabilities: Vec<f64>,
}

impl Policy {
    pub(crate) fn new(states: States, probabilities: Vec<f64>) -> Self {
        Self { states, probabilities }
    }

    /// The probability of each `legal` action of `seat` after its event `records`, unless that state was never met.
    pub fn probabilities(&self, seat: Seat, records: &[u8], legal: &Legal) -> Option<&[f64]> {
        let state = self.states.find(seat, records).filter(|state| self.states.actions(state).eq(legal.iter()))?;
        Some(&self.probabilities[state.choices()])
    }

    /// The payoffs of one game in which every seat plays this policy.
    pub(crate) fn play_out(&self, game: &AnyGame, stream: &mut Stream) -> Result<Vec<f64>, parlour_tree::Error> {
        let (mut walk, mut depth) = (root(game)?, 0);
        loop {
            check_depth(game, depth)?;
            walk.check()?;
            depth += 1;
            match walk.next() {
                Next::Over(outcome) => {
                    return Ok(Seat::first(game.seats())
                        .map(|seat| payoff(game.played_for(), &outcome, seat))
                        .collect());
                }
                Next::Chance(odds) => {
                    let outcome = odds.sample(stream);
                    walk.draw(outcome);
                }
                Next::Seat(seat) => {
                    let legal = *walk.table().legal();
                    let known = self.probabilities(seat, walk.table().events(seat), &legal);
                    let action = known.and_then(|known| legal.iter().nth(draw(known, stream)));
                    play(&mut walk, action.unwrap_or_else(|| legal.choose(stream)));
                }
            }
        }
    }

    /// Its file, which also says after how many `iterations` it had what `exploitability`.
    pub fn to_json(&self, game: &AnyGame, iterations: u64, exploitability: Option<f64>) -> Result<Vec<u8>, Error> {
        let kind = game.kind();
        let unreadable = || Error::Run(format!("the game `{}` is broken: it cannot read its own events", kind.name));
        let (mut places, mut events, mut states) = (HashMap::default(), Vec::new(), Vec::new());
        let mut is_used = [false; MAX_ACTIONS];
        for state in self.states.all() {
            let mut own = Vec::new();
            for record in kind.split_events(self.states.records(state)) {
                let record = record.map_err(|_| unreadable())?;
                let place = *places.entry(record).or_insert(events.len());
                if place == events.len() {
                    let described = kind.code().event_json(record).zip(kind.code().event_text(record));
                    let (event, text) = described.ok_or_else(unreadable)?;
                    events.push(FileEvent { event, text, record: record.to_vec() });
                }
                own.push(place as u32);
            }
            let (actions, probabilities) = (self.states.actions(state), self.probabilities[state.choices()].to_vec());
            actions.clone().for_each(|action| is_used[action as usize] = true);
            states.push(FileState { seat: state.seat, events: own, actions: actions.collect(), probabilities });
        }
        let used = (0..MAX_ACTIONS as u32).filter(|&action| is_used[action as usize]);
        let file = File {
            format: FORMAT.to_owned(),
            version: VERSION,
            release: env!("CARGO_PKG_VERSION").to_owned(),
            game: game.silent_spec().to_string(),
            game_version: kind.version,
            seats: game.seats(),
            iterations,
            exploitability,
            action_names: used.map(|action| (action, kind.action_name(action).unwrap_or(action.to_string()))).collect(),
            events,
            states,
        };
        serde_json::to_vec(&file).map_err(|error| Error::Run(error.to_string()))
    }

    /// The policy in the file at `path`, or in that folder, provided that it is for `game`.
    pub fn read(path: &Path, game: &AnyGame) -> Result<Self, Error> {
        let path = if path.is_dir() { path.join(FILE) } else { path.to_owned() };
        let text = parlour_text::read(&path, MOST_BYTES).map_err(Error::Input)?;
        Self::from_json(&text, game).map_err(|cause| Error::Input(format!("{}: {cause}", path.display())))
    }

    fn from_json(text: &str, game: &AnyGame) -> Result<Self, String> {
        let no_policy = |error| format!("it is not a policy that `solve` wrote: {error}");
        match serde_json::from_str(text).map_err(no_policy)? {
            Heading { format, .. } if format != FORMAT => return Err(format!("its format is not `{FORMAT}`")),
            Heading { version: VERSION, .. } => {}
            Heading { version, .. } => {
                return Err(format!("it is of version {version}, and this release reads {VERSION}"));
            }
        }
        let file: File = serde_json::from_str(text).map_err(no_policy)?;
        check_game(&file, game)?;
        let (mut policy, mut records) = (Self::new(States::default(), vec![0.0; MAX_SEATS]), Vec::new());
        for (number, state) in file.states.iter().enumerate() {
            let refuse = |cause| format!("state {number} {cause}");
            records.clear();
            for &event in &state.events {
                records.extend(&file.events.get(event as usize).ok_or_else(|| refuse("has an unknown event"))?.record);
            }
            state.check().map_err(refuse)?;
            if policy.states.find(state.seat, &records).is_some() {
                return Err(refuse("repeats an earlier one"));
            }
            policy.states.add(state.seat, &records, 0, &state.actions.iter().copied().collect());
            policy.probabilities.extend(&state.probabilities);
        }
        Ok(policy)
    }
}

/// A later release may give the game more parameters, so one that the file does not name has its default.
fn check_game(file: &File, game: &AnyGame) -> Result<(), String> {
    let (kind, now) = (game.kind(), game.silent_spec());
    let mut then: Spec = file.game.parse().map_err(|error| format!("its game is no spec: {error}"))?;
    for param in kind.code().params() {
        if then.get(&param.name).is_none() && now.get(&param.name).is_some() {
            then.set(&param.name, param.default);
        }
    }
    let is_same = then.settings.len() == now.settings.len() && then.settings.iter().all(|it| now.settings.contains(it));
    if (&then.name, &then.argument) != (&now.name, &now.argument) || !is_same {
        return Err(format!("it is a policy for `{}`, not for `{now}`", file.game));
    }
    if file.game_version != kind.version {
        return Err(format!("it plays version {} of {}, not version {}", file.game_version, kind.name, kind.version));
    }
    Ok(())
}

impl FileState {
    fn check(&self) -> Result<(), &'static str> {
        if !self.actions.is_sorted_by(|a, b| a < b) || self.actions.last() >= Some(&(MAX_ACTIONS as u32)) {
            return Err("must have actions below 512, in rising order");
        }
        if self.actions.len() != self.probabilities.len() {
            return Err("must have one probability for each action");
        }
        let total: f64 = self.probabilities.iter().sum();
        if self.probabilities.iter().any(|&probability| probability < 0.0) || (total - 1.0).abs() > 1e-4 {
            return Err("must have probabilities that are not negative and sum to 1");
        }
        Ok(())
    }
}

/// A place in `probabilities`, each as often as it says.
pub fn draw(probabilities: &[f64], stream: &mut Stream) -> usize {
    let mut left = stream.unit();
    let drawn = probabilities.iter().position(|probability| {
        left -= probability;
        left < 0.0
    });
    // Rounding may leave a little over.
    drawn.or_else(|| probabilities.iter().rposition(|&probability| probability > 0.0)).unwrap_or(0)
}
