//! The encoding of a game that has none of its own: its events, hashed into buckets.
//!
//! Models depend on every number here, so a change needs a new [`VERSION`].

use std::{collections::HashMap, sync::Arc};

use serde_json::Value;

use super::{Encoder, Layout, squeeze};
use crate::{
    AnyGame, GameKind, MalformedEvents, Outcome, PlayedFor, Seat, Seed,
    erased::{Encodes, intern},
    mix,
};

const VERSION: u32 = 1;
const BUCKETS: usize = 128;
const RECENT_EVENTS: usize = 3;
const RECENT_BUCKETS: usize = 64;
/// An event may hold free text, so there is no end of different ones.
const REMEMBERED_RECORDS: usize = 4096;

/// The hash of a whole event, and then that of each of its values.
type Tokens = Arc<[u64]>;

#[derive(Clone)]
struct Generic {
    kind: GameKind,
    played_for: PlayedFor,
    seats: usize,
    actions: usize,
    seat: Seat,
    events: u64,
    counts: [u32; BUCKETS],
    in_order: [u32; BUCKETS],
    /// The latest first.
    recent: [Option<Tokens>; RECENT_EVENTS],
    remembered: HashMap<Box<[u8]>, Tokens>,
}

pub(crate) fn encoder(game: &AnyGame) -> Encoder {
    let (kind, played_for, seats) = (*game.kind(), game.played_for(), game.seats());
    let names = kind.action_names();
    let settings = game.silent_spec().settings.into_iter().map(|(name, value)| (intern(&name), value));
    let variant = [("encoding", "generic".to_owned())].into_iter().chain(settings).collect();
    let largest_reward = match played_for {
        PlayedFor::Places => 1.0,
        PlayedFor::Score { lowest, highest } => lowest.unsigned_abs().max(highest.unsigned_abs()) as f32,
    };
    let fields = [("seat", seats), ("seen", BUCKETS), ("order", BUCKETS), ("recent", RECENT_EVENTS * RECENT_BUCKETS)];
    let (actions, choices) = (names.len(), names.into_iter().map(Option::unwrap_or_default).collect());
    let generic = Generic {
        kind,
        played_for,
        seats,
        actions,
        seat: Seat::FIRST,
        events: 0,
        counts: [0; BUCKETS],
        in_order: [0; BUCKETS],
        recent: Default::default(),
        remembered: HashMap::new(),
    };
    Encoder::from_erased(Layout::new(kind.name, VERSION, variant, fields, choices, largest_reward), Box::new(generic))
}

impl Generic {
    fn tokens(&mut self, record: &[u8]) -> Result<Tokens, MalformedEvents> {
        if let Some(known) = self.remembered.get(record) {
            return Ok(Arc::clone(known));
        }
        let event = self.kind.code().event_json(record).ok_or(MalformedEvents)?;
        let (mut tokens, of_type) = (vec![0], Seed(0).derive_from(event["type"].as_str().unwrap_or("").as_bytes()));
        hash_values(&event, of_type, &mut tokens);
        tokens[0] = tokens.iter().fold(0, |sum, &token| mix(token).wrapping_add(sum));
        if self.remembered.len() >= REMEMBERED_RECORDS {
            self.remembered.clear();
        }
        Ok(Arc::clone(self.remembered.entry(record.into()).or_insert(tokens.into())))
    }
}

/// The items of a list share one `path`, so a hand counts alike in any order.
fn hash_values(value: &Value, path: Seed, tokens: &mut Vec<u64>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, value)| hash_values(value, path.derive_from(key.as_bytes()), tokens));
        }
        Value::Array(items) => items.iter().for_each(|item| hash_values(item, path, tokens)),
        leaf => tokens.push(path.derive_from(leaf.to_string().as_bytes()).0 as u64),
    }
}

fn bucket(token: u64, buckets: usize) -> usize {
    (token % buckets as u64) as usize
}

impl Encodes for Generic {
    fn duplicate(&self) -> Box<dyn Encodes> {
        Box::new(Self { recent: self.recent.clone(), remembered: HashMap::new(), ..*self })
    }

    fn begin(&mut self, seat: Seat) {
        (self.seat, self.events, self.recent) = (seat, 0, Default::default());
        (self.counts, self.in_order) = ([0; BUCKETS], [0; BUCKETS]);
    }

    fn observe(&mut self, records: &[u8]) -> Result<(), MalformedEvents> {
        let kind = self.kind;
        for record in kind.split_events(records) {
            let tokens = self.tokens(record?)?;
            tokens.iter().for_each(|&token| self.counts[bucket(token, BUCKETS)] += 1);
            self.in_order[bucket(mix(tokens[0] ^ mix(self.events)), BUCKETS)] += 1;
            self.events += 1;
            self.recent.rotate_right(1);
            self.recent[0] = Some(tokens);
        }
        Ok(())
    }

    fn fill(&self, tensor: &mut [f32]) {
        tensor.fill(0.0);
        tensor[self.seat.index().min(self.seats - 1)] = 1.0;
        let (counted, recent) = tensor[self.seats..].split_at_mut(2 * BUCKETS);
        for (number, &count) in counted.iter_mut().zip(self.counts.iter().chain(&self.in_order)) {
            *number = squeeze(count, 1.0);
        }
        for (numbers, tokens) in recent.chunks_mut(RECENT_BUCKETS).zip(self.recent.iter().flatten()) {
            tokens.iter().for_each(|&token| numbers[bucket(mix(token), RECENT_BUCKETS)] = 1.0);
        }
    }

    fn action(&self, choice: usize) -> Option<u32> {
        (choice < self.actions).then_some(choice as u32)
    }

    fn reward(&self, outcome: &Outcome) -> f32 {
        match self.played_for {
            PlayedFor::Places => outcome.win_share(self.seat) as f32,
            PlayedFor::Score { .. } => outcome.scores()[self.seat.index()] as f32,
        }
    }
}
