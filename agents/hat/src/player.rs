//! How the parts work together during a game.

use parlour_sdk::{
    Note, Param, Params, Seat, Seed, SpecError, Stream,
    hat::{Claim, Event, Hat, Move, View},
};

use crate::{
    Belief, Claiming, Doubting, Memory, Part, Scene,
    claiming::Options,
    doubting::{Hearing, Threshold},
};

/// One seat's mind: a memory, a way of claiming and a way of doubting.
#[derive(Clone, Debug)]
pub struct Player<M, C, D> {
    scene: Scene,
    memory: M,
    claiming: C,
    doubting: D,
    threshold: Threshold,
    hearing: Option<Hearing>,
    stream: Stream,
}

impl<M: Memory, C: Claiming, D: Doubting> Player<M, C, D> {
    /// The parameters of all its parts.
    pub fn params() -> Vec<Param> {
        [M::params(), C::params(), D::params(), Threshold::params()].concat()
    }

    /// A player that has yet to be [`seated`](Self::seated).
    pub fn new(rules: &Hat, params: &Params) -> Result<Self, SpecError> {
        Ok(Self {
            scene: Scene { rules: rules.clone(), seat: Seat::default(), view: View::default() },
            memory: M::new(rules, params)?,
            claiming: C::new(rules, params)?,
            doubting: D::new(rules, params)?,
            threshold: Threshold::new(rules, params)?,
            hearing: None,
            stream: Seed(0).stream(),
        })
    }

    /// A copy of this player in `seat`, with `stream` as its source of chance.
    pub fn seated(&self, seat: Seat, stream: Stream) -> Self {
        let mut player = self.clone();
        (player.scene.seat, player.stream) = (seat, stream);
        player
    }

    /// What it can see.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// What it remembers.
    pub fn memory(&self) -> &M {
        &self.memory
    }

    /// What it made of the claim that it must now answer, if there is one.
    pub fn hearing(&self) -> Option<&Hearing> {
        self.hearing
            .as_ref()
            .filter(|_| self.scene.view.claim.is_some() && self.scene.view.pass.receiver == self.scene.seat)
    }

    /// Takes in one of its seat's events.
    #[inline]
    pub fn observe(&mut self, event: Event) {
        self.scene.view.observe(&self.scene.rules, event);
        self.memory.observe(&self.scene, event, &mut self.stream);
        self.doubting.observe(&self.scene, event);
        if let Event::Claimed { giver, object, tone, .. } = event
            && giver != self.scene.seat
        {
            self.hear(Claim { object, tone });
        }
    }

    /// Answers the claim on the table, or makes one, and notes why.
    pub fn act(&mut self, note: &mut Note) -> Move {
        match self.hearing().copied() {
            Some(hearing) => self.answer(&hearing, note),
            None => self.claim(note),
        }
    }

    fn hear(&mut self, claim: Claim) {
        let pass = self.scene.view.pass;
        let recalls = pass.receiver == self.scene.seat || self.memory.needs_recall() || self.doubting.needs_recall();
        let recalled =
            if recalls { self.memory.recall(&self.scene, pass.card, &mut self.stream) } else { Belief::default() };
        let reliability = self.doubting.reliability(&self.scene, claim, &recalled);
        let hearing = self.hearing.insert(Hearing { card: pass.card, claim, recalled, reliability });
        self.memory.hear(&self.scene, hearing, &mut self.stream);
    }

    fn answer(&mut self, hearing: &Hearing, note: &mut Note) -> Move {
        let suspicion = self.doubting.suspicion(&self.scene, hearing);
        let Self { scene, memory, stream, .. } = self;
        let sureness_of = |card| memory.recall(scene, card, stream).best().1;
        let chosen = if suspicion > self.threshold.at(scene, sureness_of) { Move::Refuse } else { Move::Accept };
        note_belief(&hearing.belief(), note);
        note.policy.push(chosen.index(), 1.0);
        chosen
    }

    fn claim(&mut self, note: &mut Note) -> Move {
        let belief = self.memory.recall(&self.scene, self.scene.view.pass.card, &mut self.stream);
        let mut options = Options::honest(&belief);
        self.claiming.shape(&self.scene, &belief, &mut options);
        note_belief(&belief, note);
        options.choose(&self.scene.rules, &mut self.stream, &mut note.policy)
    }
}

fn note_belief(belief: &Belief, note: &mut Note) {
    for (object, probability) in belief.iter().filter(|&(_, probability)| probability > 0.0) {
        note.belief.push(object.index() as u32, probability);
    }
}
