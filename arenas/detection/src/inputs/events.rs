//! Raw events as counts of patterns, in any game. Saved detectors depend on every detail.
//!
//! Which card or seat an event names means little by itself. What matters is whether it is the one in the claim. So a
//! *pattern* says that an earlier event of some type has one of the claim's values in some field, and how another of
//! its fields then compares. Nothing here knows what a field means.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hasher},
    ops::Range,
};

use parlour_datasets::Split;
use parlour_engine::{GameKind, MalformedEvents, Seat, Seed, mix, squeeze};
use serde_json::Value;

use super::Sparse;
use crate::Corpus;

/// How many of the events before an answer are read.
const WINDOW: usize = 160;
/// So many of the latest events that share a value are also read in order.
const IN_ORDER: u64 = 2;
const MOST_ROLES: usize = 48;
const MOST_PATTERNS: usize = 768;
/// The training claims on which patterns are chosen.
const SAMPLE: usize = 30_000;
/// A pattern must occur in one claim in so many.
const RAREST: f64 = 400.0;

/// Sets apart the ways in which hashes are combined.
#[derive(Clone, Copy)]
enum Tag {
    Listener = 1,
    Origin,
    Beside,
    Latest,
    Differs,
    Distance,
    Order,
}

/// The hashes of an event's type, and of each field's name and value. The items of a list share its name.
struct Event {
    kind: u64,
    fields: Vec<(u64, u64)>,
}

/// What each listener had seen when it answered.
#[derive(Default)]
pub struct EventLog {
    distinct: Vec<Event>,
    places: HashMap<Box<[u8]>, u32>,
    /// Places in `distinct`, listener after listener.
    seen: Vec<u32>,
    /// For each example: its listener, the part of `seen` before the answer, and the claim's own event there.
    answers: Vec<(Seat, Range<usize>, usize)>,
}

impl EventLog {
    /// Adds one listener's game. Each of its `answers` is how many bytes of `records` came before the claim, and how
    /// many before the answer.
    pub fn add(
        &mut self,
        (kind, listener): (&GameKind, Seat),
        records: &[u8],
        answers: &[(usize, usize)],
    ) -> Result<(), MalformedEvents> {
        let (first, mut ends) = (self.seen.len(), Vec::new());
        for record in kind.split_events(records) {
            let record = record?;
            if !self.places.contains_key(record) {
                self.places.insert(record.into(), self.distinct.len() as u32);
                self.distinct.push(Event::of(&kind.code().event_json(record).ok_or(MalformedEvents)?));
            }
            self.seen.push(self.places[record]);
            ends.push(ends.last().unwrap_or(&0) + record.len());
        }
        let place = |bytes: usize| first + ends.partition_point(|&end| end <= bytes);
        let answers = answers.iter().map(|&(claim, answer)| (listener, first..place(answer), place(claim)));
        self.answers.extend(answers);
        Ok(())
    }

    /// Gives `emit` each pattern of one example, as often as it occurs.
    fn patterns(&self, row: usize, mut emit: impl FnMut(u64)) {
        let (listener, ref seen, claim) = self.answers[row];
        let event = |at: usize| &self.distinct[self.seen[at] as usize];
        // A game may tell a listener nothing of a claim.
        let Some(claim) = seen.clone().next_back().map(|last| claim.min(last)) else { return };
        let window = seen.start.max(seen.end.saturating_sub(WINDOW))..seen.end;
        let others: Vec<_> = window.rev().filter(|&at| at != claim).map(event).collect();
        let roles = Roles::of(event(claim), listener, &others);
        for &(name, value) in &event(claim).fields {
            emit(join(join(event(claim).kind, name), value));
        }
        // By what an event shares with the claim: how many such events have been met, and how far back the last was.
        let mut met: Hashed<(u64, usize)> = Hashed::default();
        for (distance, event) in others.iter().enumerate() {
            if distance < IN_ORDER as usize {
                let latest = join(event.kind, tagged(Tag::Latest, distance as u64));
                event.fields.iter().for_each(|&(name, value)| emit(join(join(latest, name), value)));
            }
            emit(event.kind);
            for (at, &(name, value)) in event.fields.iter().enumerate() {
                for role in roles.filled_by(name, value) {
                    let shared = join(join(event.kind, name), role);
                    let (order, last) = met.entry(shared).or_insert((0, distance));
                    (*order, *last) = (*order + u64::from(*last != distance), distance);
                    emit(shared);
                    if *order == 0 {
                        emit(join(shared, tagged(Tag::Distance, (distance + 1).ilog2().into())));
                    }
                    let in_order = (*order < IN_ORDER).then(|| tagged(Tag::Order, *order));
                    in_order.into_iter().for_each(|order| emit(join(shared, order)));
                    for (_, &(name, value)) in event.fields.iter().enumerate().filter(|&(other, _)| other != at) {
                        let field = join(shared, name);
                        let differs = roles.differs(name, value).then_some(Tag::Differs as u64);
                        for compared in roles.filled_by(name, value).chain(differs).map(|role| join(field, role)) {
                            emit(compared);
                            in_order.into_iter().for_each(|order| emit(join(compared, order)));
                        }
                        emit(join(join(field, value), in_order.unwrap_or(0)));
                    }
                }
            }
        }
    }
}

impl Event {
    fn of(json: &Value) -> Self {
        let mut event = Self { kind: hash(json["type"].as_str().unwrap_or_default()), fields: Vec::new() };
        event.add("", json);
        event
    }

    fn add(&mut self, name: &str, value: &Value) {
        match value {
            Value::Object(fields) => fields.iter().for_each(|(name, value)| self.add(name, value)),
            Value::Array(items) => items.iter().for_each(|item| self.add(name, item)),
            _ if name == "type" => {}
            leaf => self.fields.push((hash(name), hash(&leaf.to_string()))),
        }
    }
}

/// A value that earlier events are compared with.
#[derive(Clone, Copy, PartialEq)]
struct Role {
    /// The hash of how it was found.
    id: u64,
    /// The field that it is looked for in.
    name: u64,
    value: u64,
}

/// The listener's seat and the claim's own values, and then the values that are one event away from those.
struct Roles {
    all: Vec<Role>,
    own: usize,
}

impl Roles {
    /// `others` are the latest first.
    fn of(claim: &Event, listener: Seat, others: &[&Event]) -> Self {
        let listener = Role { id: Tag::Listener as u64, name: 0, value: hash(&listener.index().to_string()) };
        let own = claim.fields.iter().map(|&(name, value)| Role { id: name, name, value });
        let own: Vec<_> = [listener].into_iter().chain(own).take(MOST_ROLES).collect();
        let (mut roles, mut found) = (Self { own: own.len(), all: own.clone() }, Vec::new());
        for role in &own[1..] {
            // What went with a value when it was first seen, as a card's face does.
            let origin = others.iter().rev().find(|event| event.fields.contains(&(role.name, role.value)));
            let with = origin.filter(|event| event.kind != claim.kind).into_iter().flat_map(|event| &event.fields);
            for &(name, value) in with.filter(|&&(name, _)| name != role.name && roles.is_claims(name)) {
                found.push(Role { id: join(tagged(Tag::Origin, role.id), name), name, value });
            }
            // What stood beside it in fields that the claim lacks, as where an event pairs two cards.
            for event in others {
                let foreign = || event.fields.iter().filter(|&&(name, _)| !roles.is_claims(name));
                let Some(&(matched, _)) = foreign().find(|&&(_, value)| value == role.value) else { continue };
                let id = join(tagged(Tag::Beside, role.id), event.kind);
                let beside = foreign().filter(|&&(name, _)| name != matched);
                found.extend(beside.map(|&(_, value)| Role { id, name: role.name, value }).take(2));
            }
        }
        for role in found {
            if roles.all.len() < MOST_ROLES && !roles.all.contains(&role) {
                roles.all.push(role);
            }
        }
        roles
    }

    fn is_claims(&self, name: u64) -> bool {
        self.all[..self.own].iter().any(|role| role.name == name)
    }

    /// A field that the claim lacks might hold any of its values, or the listener's seat.
    fn filled_by(&self, name: u64, value: u64) -> impl Iterator<Item = u64> {
        let equal = self.all.iter().enumerate().filter(move |(_, role)| role.value == value);
        let fits = move |&(at, role): &(usize, &Role)| role.name == name || at < self.own && !self.is_claims(name);
        equal.filter(fits).map(|(_, role)| role.id)
    }

    fn differs(&self, name: u64, value: u64) -> bool {
        self.all[..self.own].iter().any(|role| role.name == name && role.value != value)
    }
}

/// The patterns whose presence says most about the label, in the training split.
pub fn choose_patterns(corpus: &Corpus) -> Vec<u32> {
    let training = corpus.labelled(Split::Train);
    let sample: Vec<_> = training.clone().step_by(training.count().div_ceil(SAMPLE).max(1)).collect();
    let rate = sample.iter().filter(|&&(_, label)| label).count() as f64 / sample.len() as f64;
    // By pattern: the last row that had it, how many did, and by how much their labels exceed the rate.
    let mut found: Hashed<(usize, f64, f64)> = Hashed::default();
    for &(row, label) in &sample {
        corpus.events.patterns(row, |pattern| {
            let (last, claims, excess) = found.entry(shortened(pattern)).or_insert((usize::MAX, 0.0, 0.0));
            if std::mem::replace(last, row) != row {
                (*claims, *excess) = (*claims + 1.0, *excess + f64::from(label) - rate);
            }
        });
    }
    let all = sample.len() as f64;
    let common = found.into_iter().filter(|&(_, (_, claims, _))| claims * RAREST >= all);
    let chi_squared = |claims: f64, excess: f64| excess * excess / (claims * (all - claims + 1.0));
    let mut ranked: Vec<_> = common.map(|(id, (_, claims, excess))| (chi_squared(claims, excess), id as u32)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    // Patterns with the very same score are one pattern under several names.
    ranked.dedup_by_key(|&mut (score, _)| score);
    ranked.into_iter().take(MOST_PATTERNS).map(|(_, id)| id).collect()
}

/// For each example, how often each of `patterns` occurs.
pub fn counts(log: &EventLog, patterns: &[u32]) -> Sparse {
    let places: Hashed<usize> = patterns.iter().enumerate().map(|(place, &id)| (id.into(), place)).collect();
    let (mut rows, mut counts) = (Sparse { width: patterns.len(), ..Sparse::default() }, vec![0; patterns.len()]);
    for row in 0..log.answers.len() {
        log.patterns(row, |pattern| places.get(&shortened(pattern)).into_iter().for_each(|&place| counts[place] += 1));
        let found = (0..=u16::MAX).zip(&counts).filter(|&(_, &count)| count > 0);
        rows.push_row(found.map(|(place, &count)| (place, squeeze(count, 2.0))));
        counts.fill(0);
    }
    rows
}

/// A model's header is JSON, whose readers may round a longer number.
fn shortened(pattern: u64) -> u64 {
    pattern >> 32
}

fn hash(text: &str) -> u64 {
    Seed(0).derive_from(text.as_bytes()).0 as u64
}

fn join(first: u64, second: u64) -> u64 {
    mix(first.rotate_left(17) ^ second)
}

fn tagged(tag: Tag, value: u64) -> u64 {
    join(tag as u64, value)
}

/// A map whose keys are hashes already. It is asked a thousand times for each claim.
type Hashed<V> = HashMap<u64, V, BuildHasherDefault<Spread>>;

#[derive(Default)]
struct Spread(u64);

impl Hasher for Spread {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(self.0 ^ u64::from(byte)));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}
