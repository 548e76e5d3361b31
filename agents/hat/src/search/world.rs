//! One way that the table might be: the engine's rules, played by quick sketches of the players.

use parlour_agents_general::search::World;
use parlour_sdk::{
    Action, Legal, MAX_SEATS, Param, Params, Seat, SpecError, Stream,
    engine::{Game, Scribe, Turn},
    hat::{Card, Claim, Event, Hat, Move, Object, State, Tone, View},
};

use crate::{
    Belief, Part, Scene,
    doubting::{Flat, Hearing, Trusting, prospects},
    memory::{Posterior, Traces},
};

/// An imagined opponent's doubt of a card, as a part of the searcher's. At 1, it is too easily talked into anything.
const OPPONENTS_DOUBT: f32 = 0.35;

/// How the searcher imagines the others, and how far ahead.
#[derive(Clone, Copy)]
pub struct Assumptions {
    horizon: u32,
    insight: f64,
    heed: f64,
}

impl Part for Assumptions {
    fn params() -> Vec<Param> {
        vec![
            Param::integer("horizon", 2, 1..=1000, "answers after which a playout is valued by the score"),
            Param::probability("insight", 0.5, "chance that an imagined opponent knows the real cards"),
            Param::probability("heed", 0.5, "chance that an imagined opponent heeds tone"),
        ]
    }

    fn new(_: &Hat, params: &Params) -> Result<Self, SpecError> {
        Ok(Self { horizon: params.get("horizon")?, insight: params.get("insight")?, heed: params.get("heed")? })
    }
}

/// What all the worlds of one decision have in common.
pub struct Outlook<'a> {
    scene: &'a Scene,
    posterior: &'a Posterior,
    usual: Move,
    assumptions: Assumptions,
    /// The searcher's best guess at each card.
    guesses: [(Object, f32); Card::COUNT],
    in_hand: Belief,
}

impl<'a> Outlook<'a> {
    pub fn new(scene: &'a Scene, posterior: &'a Posterior, usual: Move, assumptions: Assumptions) -> Self {
        let mut guesses = [Default::default(); Card::COUNT];
        scene.view.face_down.iter().for_each(|card| guesses[card.index()] = posterior.belief(card).best());
        Self { scene, posterior, usual, assumptions, guesses, in_hand: posterior.belief(scene.view.pass.card) }
    }

    fn sample(&self, stream: &mut Stream) -> [Object; Card::COUNT] {
        let mut faces = [Object::default(); Card::COUNT];
        self.posterior.sample(stream).for_each(|(card, object)| faces[card.index()] = object);
        faces
    }

    /// The searcher keeps its own guesses in every world, so it cannot act on the cards that were drawn. An opponent
    /// thinks either the truth or another draw, and doubts the cards that the searcher doubts.
    fn sketch(&self, seat: Seat, truth: &[Object; Card::COUNT], stream: &mut Stream) -> Traces {
        let cards = self.scene.view.face_down.iter();
        if seat == self.scene.seat {
            let mut traces = Traces::guessing(self.posterior.in_play());
            cards.for_each(|card| traces.lean(card, self.guesses[card.index()]));
            return traces;
        }
        let thought = if stream.chance(self.assumptions.insight) { *truth } else { self.sample(stream) };
        let sureness = |card: Card| 1.0 - OPPONENTS_DOUBT * (1.0 - self.guesses[card.index()].1);
        Traces::holding(cards.map(|card| (card, thought[card.index()], sureness(card))))
    }
}

#[derive(Clone)]
pub struct Position<'a> {
    outlook: &'a Outlook<'a>,
    state: State,
    players: Players<'a>,
    has_moved: bool,
}

/// Each says its best guess in an honest tone, takes tone at face value or ignores it, and forgets only by fog.
#[derive(Clone)]
struct Players<'a> {
    scene: &'a Scene,
    view: View,
    traces: [Traces; MAX_SEATS],
    heeds_tone: [bool; MAX_SEATS],
    receiver_doubts: bool,
    answers_left: u32,
}

impl<'a> Position<'a> {
    pub fn imagine(outlook: &'a Outlook<'a>, stream: &mut Stream) -> Self {
        let (scene, truth) = (outlook.scene, outlook.sample(stream));
        let seed = stream.seed();
        let state = State::imagined(&scene.rules, &scene.view, |card| truth[card.index()], seed);
        let mut traces: [Traces; MAX_SEATS] = Default::default();
        Seat::first(scene.rules.players).for_each(|seat| traces[seat.index()] = outlook.sketch(seat, &truth, stream));
        let heeds_tone =
            std::array::from_fn(|seat| seat == scene.seat.index() || stream.chance(outlook.assumptions.heed));
        let (view, answers_left) = (scene.view.clone(), outlook.assumptions.horizon);
        let players = Players { scene, view, traces, heeds_tone, receiver_doubts: false, answers_left };
        Self { outlook, state, players, has_moved: false }
    }

    fn movers_belief(&self) -> Belief {
        let mover = self.to_act().unwrap_or_default();
        if self.has_moved {
            self.players.traces[mover.index()].recall(self.players.view.pass.card)
        } else {
            self.outlook.in_hand
        }
    }

    fn rules(&self) -> &Hat {
        &self.outlook.scene.rules
    }
}

impl World for Position<'_> {
    #[inline]
    fn to_act(&self) -> Option<Seat> {
        match self.rules().turn(&self.state) {
            Turn::Of(seat) if self.players.answers_left > 0 => Some(seat),
            _ => None,
        }
    }

    /// Both answers, or the two likeliest names in every tone.
    fn moves(&self) -> Legal {
        if self.players.view.claim.is_some() {
            return self.rules().legal_moves(true);
        }
        let belief = self.movers_belief();
        let best = belief.best().0;
        let others = belief.iter().filter(|&(object, probability)| object != best && probability > 0.0);
        let second = others.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(object, _)| object);
        let in_every_tone = |object| self.rules().tones().iter().map(move |&tone| Move::Claim { object, tone }.index());
        [best].into_iter().chain(second).flat_map(in_every_tone).collect()
    }

    fn information(&self) -> u64 {
        let (object, sureness) = self.movers_belief().best();
        (object.index() as u64) << 2 | Tone::honest(sureness.into()) as u64
    }

    fn usual_move(&self, _: &mut Stream) -> u32 {
        let usual = match self.players.view.claim {
            _ if !self.has_moved => self.outlook.usual,
            Some(_) if self.players.receiver_doubts => Move::Refuse,
            Some(_) => Move::Accept,
            None => {
                let (object, sureness) = self.movers_belief().best();
                Move::Claim {
                    object,
                    tone: if self.rules().tones { Tone::honest(sureness.into()) } else { Tone::Neutral },
                }
            }
        };
        usual.index()
    }

    #[inline]
    fn play(&mut self, action: u32) {
        self.has_moved = true;
        self.outlook.scene.rules.apply(&mut self.state, Action::new(action), &mut self.players);
    }

    fn payoff(&self, seat: Seat) -> f32 {
        prospects::win_share(self.rules(), &self.players.view, None, seat)
    }
}

impl Scribe<Hat> for Players<'_> {
    #[inline]
    fn tell(&mut self, seat: Seat, event: Event) {
        if self.answers_left == 0 {
            return;
        }
        let traces = &mut self.traces[seat.index()];
        traces.observe(event);
        if let Event::Claimed { giver, receiver, card, object, tone } = event
            && giver != seat
        {
            let reliability =
                if self.heeds_tone[seat.index()] { Trusting::FACE_VALUE[tone as usize] } else { Flat::RELIABILITY };
            let (claim, reliability) = (Claim { object, tone }, reliability as f32);
            let belief = Hearing { card, claim, recalled: traces.recall(card), reliability }.belief();
            traces.lean(card, belief.best());
            if seat == receiver {
                self.receiver_doubts = belief.get(object) < 0.5;
            }
        }
        // The view takes each event once, after every seat has.
        if seat.index() + 1 == self.scene.rules.players {
            self.announce(event);
        }
    }

    #[inline]
    fn announce(&mut self, event: Event) {
        if self.answers_left == 0 {
            return;
        }
        self.view.observe(&self.scene.rules, event);
        match event {
            Event::Accepted { .. } | Event::Refused { .. } => self.answers_left -= 1,
            Event::RoundEnded { .. } => self.answers_left = 0,
            _ => {}
        }
    }
}
