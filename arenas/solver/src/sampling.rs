//! Monte Carlo CFR (Lanctot and others, NeurIPS 2009), which walks the game itself and keeps only the states that it
//! meets. Iteration `t` has the weight `t`, and a random stream of its own, so that a resumed run goes on alike.

use parlour_core::{AnyGame, Next, Seat, Seed, Stream, Walk};
use parlour_tree::{State, States, Trail, check_depth, payoff, play, root};

use crate::{Error, Learner, Method, Tables, policy::draw};

/// How often outcome sampling tries any action, rather than one by its policy.
const EXPLORATION: f64 = 0.6;
/// An iteration that visits more histories than this would never be repeated often enough.
const MOST_VISITS: u64 = 2_000_000;
/// The most that a sample is scaled up for being rare. Only a game of many dozens of decisions comes near it.
const MOST_WEIGHT: f64 = 1e100;

pub(crate) struct Sampler<'a> {
    game: &'a AnyGame,
    root: Walk,
    /// Whether the learning seat tries one action, rather than all.
    samples_outcomes: bool,
    seed: Seed,
    allowed_bytes: u64,
    states: States,
    tables: Tables,
    pass: Pass,
}

/// One seat's part of an iteration.
struct Pass {
    learner: Seat,
    weight: f64,
    stream: Stream,
    visits: u64,
}

/// Why a pass stopped short.
enum Halt {
    Full,
    Failed(Error),
}

impl From<parlour_tree::Error> for Halt {
    fn from(error: parlour_tree::Error) -> Self {
        Self::Failed(error.into())
    }
}

impl<'a> Sampler<'a> {
    /// A solver that goes on from `tables`, which are by the choices of `states`.
    pub fn new(
        game: &'a AnyGame,
        (states, tables): (States, Tables),
        method: Method,
        seed: Seed,
        allowed_bytes: u64,
    ) -> Result<Self, Error> {
        let pass = Pass { learner: Seat::FIRST, weight: 0.0, stream: seed.stream(), visits: 0 };
        let samples_outcomes = method == Method::Outcome;
        Ok(Self { game, root: root(game)?, samples_outcomes, seed, allowed_bytes, states, tables, pass })
    }

    /// An estimate of what the learner wins from `walk`. `rarity` is one over the chance that its own tries led here.
    fn visit(&mut self, walk: &mut Walk, mut trail: Trail, rarity: f64, mut depth: usize) -> Result<f64, Halt> {
        loop {
            check_depth(self.game, depth)?;
            (depth, self.pass.visits) = (depth + 1, self.pass.visits + 1);
            match walk.next() {
                Next::Over(outcome) => {
                    walk.check().map_err(parlour_tree::Error::from)?;
                    return Ok(payoff(self.game.played_for(), &outcome, self.pass.learner));
                }
                Next::Chance(odds) => {
                    let outcome = odds.sample(&mut self.pass.stream);
                    walk.draw(outcome);
                }
                Next::Seat(seat) => {
                    let state = self.meet(walk, seat, &trail)?;
                    // A seat's average grows where it is sampled by its own policy: in the others' passes.
                    if seat != self.pass.learner || self.game.seats() == 1 {
                        let Tables { sums, current, .. } = &mut self.tables;
                        state.choices().for_each(|choice| sums[choice] += self.pass.weight * rarity * current[choice]);
                    }
                    if seat == self.pass.learner {
                        return self.try_actions(walk, &state, trail, rarity, depth);
                    }
                    let choice =
                        state.choices().start + draw(&self.tables.current[state.choices()], &mut self.pass.stream);
                    play(walk, self.states.action(choice));
                    trail = trail.after(seat, choice);
                }
            }
        }
    }

    fn try_actions(
        &mut self,
        walk: &mut Walk,
        state: &State,
        trail: Trail,
        rarity: f64,
        depth: usize,
    ) -> Result<f64, Halt> {
        let (choices, weight) = (state.choices(), self.pass.weight * rarity);
        let (mut tried, mut chance) = (choices.clone(), 1.0);
        if self.samples_outcomes {
            let (current, stream) = (&self.tables.current[choices.clone()], &mut self.pass.stream);
            let at = if stream.chance(EXPLORATION) { stream.below(current.len()) } else { draw(current, stream) };
            chance = EXPLORATION / current.len() as f64 + (1.0 - EXPLORATION) * current[at];
            tried = choices.start + at..choices.start + at + 1;
        }
        let mut value = 0.0;
        for choice in tried.clone() {
            let mut copy = (choice + 1 < tried.end).then(|| Box::new(walk.clone()));
            let next = copy.as_deref_mut().unwrap_or(walk);
            play(next, self.states.action(choice));
            let rarity = (rarity / chance).min(MOST_WEIGHT);
            let worth = self.visit(next, trail.after(state.seat, choice), rarity, depth)? / chance;
            value += self.tables.current[choice] * worth;
            self.tables.regrets[choice] += weight * worth;
        }
        let (regrets, current) = (&mut self.tables.regrets[choices.clone()], &mut self.tables.current[choices]);
        regrets.iter_mut().for_each(|regret| *regret -= weight * value);
        let total: f64 = regrets.iter().map(|regret| regret.max(0.0)).sum();
        for (current, regret) in current.iter_mut().zip(&*regrets) {
            *current = if total > 0.0 { regret.max(0.0) / total } else { 1.0 / regrets.len() as f64 };
        }
        Ok(value)
    }

    fn meet(&mut self, walk: &Walk, seat: Seat, trail: &Trail) -> Result<State, Halt> {
        if self.pass.visits > MOST_VISITS {
            return Err(Halt::Failed(Error::Input(format!(
                "one iteration of mccfr visits over {MOST_VISITS} histories of `{}`; the method `outcome` plays one game \
                 at a time",
                self.game.short_spec()
            ))));
        }
        let state = self.states.meet(self.game, walk.table(), seat, trail)?;
        self.tables.extend_to(&state);
        if self.states.bytes() > self.allowed_bytes { Err(Halt::Full) } else { Ok(state) }
    }
}

impl Learner for Sampler<'_> {
    fn iterate(&mut self, iteration: u64) -> Result<bool, Error> {
        for learner in Seat::first(self.game.seats()) {
            let stream = self.seed.derive(learner.index() as u64, iteration).stream();
            self.pass = Pass { learner, weight: iteration as f64, stream, visits: 0 };
            match self.visit(&mut self.root.clone(), Trail::START, 1.0, 0) {
                Ok(_) => {}
                Err(Halt::Full) => return Ok(false),
                Err(Halt::Failed(error)) => return Err(error),
            }
        }
        Ok(true)
    }

    fn states(&self) -> &States {
        &self.states
    }

    fn average(&self) -> Vec<f64> {
        self.states.normalise(self.tables.sums.clone())
    }

    fn tables(&self) -> Tables {
        self.tables.clone()
    }
}
