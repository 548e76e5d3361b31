//! `easy`, `medium` and `hard`, made from one agent.

use parlour_engine::{
    Action, Legal, Note, Outcome, Param, Params, Rules, Seat, Seed, Series, SpecError, Stream, Weights,
};

use crate::{Agent, Description, Failure, Setup};

const LEVELS: [(&str, &str, f64); 3] = [
    ("easy", "a beginner, whose doubt often shows", 0.7),
    ("medium", "a casual player, whose doubt sometimes shows", 0.3),
    ("hard", "a sharp player, who shows nothing", 0.0),
];

/// An agent from which [`Levels`] can be made.
pub trait Graded: Agent {
    /// Its settings at `easy`, `medium` and `hard`, as in a spec.
    const SETTINGS: [&'static str; 3] = [""; 3];

    /// At each level, the chance that a random legal action takes the place of its own.
    const SLIPS: [f64; 3] = [0.6, 0.3, 0.0];

    /// Hears that `action` is played in place of the one that it has just chosen. One that goes by its events alone
    /// need not listen.
    fn overrule(&self, _mind: &mut Self::Mind, _action: u32) {}
}

/// The agents `easy`, `medium` and `hard` of `A`'s game. Export it as any other agent.
pub struct Levels<A> {
    agent: A,
    slips: f64,
}

impl<A> Levels<A> {
    /// Turns the policy of the agent, which `meant` one action, into that of the level, which `played` one.
    fn blur(&self, policy: &mut Weights, legal: &Legal, meant: u32, played: u32) {
        if self.slips == 0.0 {
            return;
        }
        let mut own = std::mem::take(policy);
        if own.is_empty() {
            own.push(meant, 1.0);
        }
        // Not every legal action may fit in a note, so those that matter go first.
        let is_first = |&action: &u32| action == played || own.get(action) > 0.0;
        let slips = self.slips as f32;
        for action in legal.iter().filter(is_first).chain(legal.iter().filter(|action| !is_first(action))) {
            policy.push(action, (1.0 - slips) * own.get(action) + slips / legal.count() as f32);
        }
    }
}

impl<A: Graded> Agent for Levels<A> {
    type Rules = A::Rules;
    type Mind = (A::Mind, Stream);

    const GIVES_REASONS: bool = A::GIVES_REASONS;

    fn describe() -> Description {
        let params = vec![
            Param::probability("slips", 0.0, "chance of a random move in place of its own"),
            Param::probability("tell", 0.0, "in live play, chance that its thinking time and its line show its doubt"),
        ];
        let unlisted = Description { listings: Vec::new(), params, ..A::describe() };
        LEVELS.iter().zip(A::SLIPS).fold(unlisted, |description, ((name, about, tell), slips)| {
            description.preset(name, about, &format!("slips={slips},tell={tell}"))
        })
    }

    fn new(setup: Setup<A::Rules>) -> Result<Self, SpecError> {
        let (name, slips) = (&setup.params.spec().name, setup.params.get("slips")?);
        let level = LEVELS.iter().position(|(level, ..)| level == name);
        let level = level.ok_or_else(|| SpecError::unknown("level", name, LEVELS.map(|(level, ..)| level)))?;
        let Description { listings, params, .. } = A::describe();
        let params = Params::resolve(&format!("{}:{}", listings[0].name, A::SETTINGS[level]).parse()?, &params)?;
        Ok(Self { agent: A::new(Setup { params, ..setup })?, slips })
    }

    fn begin(&self, seat: Seat, mut stream: Stream) -> Self::Mind {
        let slipping = Seed(stream.unit().to_bits().into()).stream();
        (self.agent.begin(seat, stream), slipping)
    }

    fn observe(&self, (mind, _): &mut Self::Mind, event: <A::Rules as Rules>::Event<'_>) {
        self.agent.observe(mind, event);
    }

    fn act<'a>(&'a self, mind: &'a mut Self::Mind, legal: &Legal, note: &mut Note) -> Result<Action<'a>, Failure> {
        let (mind, stream) = mind;
        if legal.count() == 1 || !stream.chance(self.slips) {
            let action = self.agent.act(mind, legal, note)?;
            self.blur(&mut note.policy, legal, action.index, action.index);
            return Ok(action);
        }
        let (meant, played) = (self.agent.act(mind, legal, note)?.index, legal.choose(stream));
        self.agent.overrule(mind, played);
        self.blur(&mut note.policy, legal, meant, played);
        if played != meant {
            // A belief may be about the action itself.
            note.belief = Weights::default();
        }
        Ok(Action::new(played))
    }

    fn end(&self, (mind, _): &mut Self::Mind, outcome: &Outcome) {
        self.agent.end(mind, outcome);
    }

    fn allow_talk(&mut self) {
        self.agent.allow_talk();
    }

    fn hear(&self, (mind, _): &mut Self::Mind, seat: Seat, line: &str) {
        self.agent.hear(mind, seat, line);
    }

    fn reasons(&self, (mind, _): &Self::Mind) -> Option<String> {
        self.agent.reasons(mind)
    }

    fn remember(&self, (mind, _): &mut Self::Mind, series: &Series, last: Option<Self::Mind>) {
        self.agent.remember(mind, series, last.map(|(last, _)| last));
    }

    fn usage(&self) -> Option<String> {
        self.agent.usage()
    }
}
