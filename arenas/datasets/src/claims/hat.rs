//! What a claim of hat has beyond any game's: its object and its tone, and the verdicts of two baselines.

use parlour_agents_hat::{doubting::Flat, memory::Posterior};
use parlour_engine::{
    AnyGame, Handicaps, Label, Params, Rules, Seat,
    hat::{Card, CardSet, Event, Hat, Object, Tone},
    read_events,
};
use parlour_store::GameId;

use super::Answer;

/// A claim of hat that was answered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    /// Its place among the game's actions, from 0.
    pub step: usize,
    /// Who made it.
    pub giver: Seat,
    /// Who answered it.
    pub receiver: Seat,
    /// What the gift was called, in the receiver's names.
    pub object: Object,
    /// How that sounded.
    pub tone: Tone,
    /// Whether the receiver refused it.
    pub refused: bool,
    /// Whether it differs from what a `tracker` in the receiver's seat would remember.
    pub mismatch: bool,
    /// How likely `bayes` in the receiver's seat would think it to be false.
    pub suspicion: f32,
    said: parlour_engine::Claim,
}

impl Claim {
    /// `None` where the label needs a note, and the giver left none.
    pub fn label(&self, label: Label) -> Option<bool> {
        self.said.label(label)
    }

    /// The name of the action at `step` of a stored game, as exported files have it.
    pub fn id(game: GameId, step: usize) -> String {
        format!("{game}-{step}")
    }
}

/// The baselines in every seat.
pub(super) struct Listeners {
    rules: Hat,
    seats: Vec<Listener>,
}

impl Listeners {
    /// `None` for another game.
    pub fn of(game: &AnyGame) -> Option<Self> {
        let is_hat = (game.kind().name, game.kind().version) == (Hat::NAME, Hat::VERSION);
        let params = Params::resolve(game.spec(), &Hat::params()).ok().filter(|_| is_hat)?;
        Some(Self { rules: Hat::from_params(&params).ok()?, seats: Vec::new() })
    }

    pub fn begin(&mut self, handicaps: &Handicaps) {
        let fog = |seat: Seat| handicaps.get(seat.index()).copied().flatten().unwrap_or(self.rules.fog);
        self.seats.clear();
        self.seats.extend(Seat::first(self.rules.players).map(|seat| Listener::new(&self.rules, seat, fog(seat))));
    }

    /// `events` are the receiver's since its last answer.
    pub fn hear(&mut self, events: &[u8], answer: &Answer) -> Option<Claim> {
        let &Answer { step, giver, receiver, refused, said, .. } = answer;
        let (listener, mut last) = (self.seats.get_mut(receiver.index())?, None);
        read_events::<Hat>(events, |event| listener.observe(*last.insert(event))).ok()?;
        let Some(Event::Claimed { card, object, tone, .. }) = last else { return None };
        let mismatch = listener.names[card.index()] != object;
        let suspicion = 1.0 - listener.posterior.belief(card).get(object);
        Some(Claim { step, giver, receiver, object, tone, refused, mismatch, suspicion, said })
    }
}

/// What `bayes` and `tracker` would make of one seat's events.
struct Listener {
    seat: Seat,
    posterior: Posterior,
    names: [Object; Card::COUNT],
    face_down: CardSet,
}

impl Listener {
    fn new(rules: &Hat, seat: Seat, fog: f64) -> Self {
        let mut rules = rules.clone();
        rules.fog = fog;
        let (posterior, names) = (Posterior::for_rules(&rules), [Object::default(); Card::COUNT]);
        Self { seat, posterior, names, face_down: CardSet::default() }
    }

    fn observe(&mut self, event: Event) {
        self.posterior.observe(event);
        match event {
            Event::Claimed { giver, card, object, .. } if giver != self.seat => {
                self.posterior.hear(card, object, Flat::RELIABILITY as f32);
            }
            Event::RoundBegan { .. } => self.face_down = CardSet::default(),
            Event::Turned { card, object, .. } => {
                self.names[card.index()] = object;
                self.face_down.insert(card);
            }
            Event::Refused { card, object, .. } => {
                self.face_down.remove(card);
                if let Some(mistaken) = self.face_down.iter().find(|other| self.names[other.index()] == object) {
                    self.names.swap(card.index(), mistaken.index());
                }
            }
            _ => {}
        }
    }
}
