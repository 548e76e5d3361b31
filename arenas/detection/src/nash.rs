//! The exact probability of a label, given all that the listener has seen, when everyone plays an equilibrium.

use std::{collections::HashMap, path::Path};

use parlour_engine::{Action, AnyGame, Grade, Label, Next, Seat, Seed, Spec, Walk};
use parlour_solver::{Policy, solve_small};

/// The exploitability that the agent `nash` solves a small game to, so that this finds the same policy.
const TARGET: f64 = 0.001;
/// An action that the equilibrium never takes gets this probability, so that others' claims can be scored too.
const TREMBLE: f64 = 1e-9;
/// A game with more histories gets no such baseline.
const MOST_HISTORIES: u64 = 20_000_000;

pub struct Posterior {
    /// By the hash of a listener's events: how likely they are with the label, and in all.
    reach: HashMap<Seed, (f64, f64)>,
    histories: u64,
}

impl Posterior {
    /// Under the policy of the `nash` among `agents`, or else of a plain `nash`. `None` for a game that is not solved,
    /// or a label that needs a note.
    pub fn of(game: &AnyGame, label: Label, agents: &[String]) -> Option<Self> {
        let walk = game.walk()?;
        let nash = agents.iter().filter_map(|spec| spec.parse::<Spec>().ok()).find(|spec| spec.name == "nash");
        let setting = |name| nash.as_ref().and_then(|spec| spec.get(name));
        let policy = match setting("policy") {
            Some(path) => Policy::read(Path::new(path), game),
            None => solve_small(game, setting("target").and_then(|target| target.parse().ok()).unwrap_or(TARGET)),
        };
        let mut posterior = Self { reach: HashMap::new(), histories: 0 };
        posterior.visit(&walk, 1.0, None, (&policy.ok()?, label))?;
        (!posterior.reach.is_empty()).then_some(posterior)
    }

    /// For the claim that `listener` must answer after these `events`.
    pub fn probability(&self, listener: Seat, events: &[u8]) -> f32 {
        self.reach.get(&key(listener, events)).map_or(f32::NAN, |(labelled, all)| (labelled / all) as f32)
    }

    /// `open` is the label of the last claim.
    fn visit(&mut self, walk: &Walk, reach: f64, open: Option<bool>, of: (&Policy, Label)) -> Option<()> {
        self.histories = Some(self.histories + 1).filter(|&histories| histories <= MOST_HISTORIES)?;
        match walk.next() {
            Next::Over(_) => walk.check().ok()?,
            Next::Chance(odds) => {
                for (outcome, probability) in odds.outcomes() {
                    let mut next = walk.clone();
                    next.draw(outcome);
                    self.visit(&next, reach * probability, open, of)?;
                }
            }
            Next::Seat(seat) => {
                let (table, (policy, label)) = (walk.table(), of);
                let (events, legal) = (table.events(seat), table.legal());
                let probabilities = policy.probabilities(seat, events, legal);
                let mut is_answering = false;
                for (at, action) in legal.iter().map(Action::new).enumerate() {
                    let speech = table.speech(action, Grade::default()).ok()?;
                    is_answering |= speech.doubts.is_some();
                    let chance = probabilities.map_or(1.0 / legal.count() as f64, |all| all[at].max(TREMBLE));
                    let mut next = walk.clone();
                    next.play(action).ok()?;
                    self.visit(&next, reach * chance, speech.claim.map_or(open, |claim| claim.label(label)), of)?;
                }
                if let Some(has_label) = open.filter(|_| is_answering) {
                    let (labelled, all) = self.reach.entry(key(seat, events)).or_default();
                    (*labelled, *all) = (*labelled + reach * f64::from(has_label), *all + reach);
                }
            }
        }
        Some(())
    }
}

fn key(seat: Seat, events: &[u8]) -> Seed {
    Seed(seat.index() as u128).derive_from(events)
}
