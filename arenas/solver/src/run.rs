//! A run: it iterates, measures now and then, and saves, until a limit is reached.

use std::{
    ops::ControlFlow,
    path::Path,
    time::{Duration, Instant},
};

use parlour_core::{AnyGame, Seed};
use parlour_tree::{MIB, SMALL_MIB, States, Sums, Tree};

use crate::{
    Error, Learner, Method, Point, Policy, Report, Settings, Stopped, Tables,
    cfr::Cfr,
    checkpoint::{self, Checkpoint},
    policy, report,
    sampling::Sampler,
};

const PLOT: &str = "convergence.svg";
const TELL_EVERY: Duration = Duration::from_millis(100);
const SAVE_EVERY: Duration = Duration::from_secs(10);
/// The games that the values of an unlisted game are estimated from.
const PLAYOUTS: u32 = 10_000;
/// What a game that is solved in passing gets, where it does not reach its target.
const SMALL_ITERATIONS: u64 = 10_000;

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Those of earlier runs included.
    pub iterations: u64,
    /// At the last measurement, in a listed game.
    pub exploitability: Option<f64>,
    /// A guess at the share of the work that is done.
    pub done: f64,
}

/// Solves `game`. It tells `watch` of its progress ten times a second, and saves and stops if that breaks.
pub fn solve(
    game: &AnyGame,
    settings: &Settings,
    watch: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<(Report, Policy), Error> {
    settings.check()?;
    let (started, folder) = (Instant::now(), settings.out.as_deref());
    let found = folder.map(|folder| Checkpoint::open(folder, game, settings)).transpose()?.flatten();
    let (method, seed) = found.as_ref().map_or((settings.method, settings.seed), |it| (Some(it.method), Some(it.seed)));
    let settings = Settings { method, seed, ..settings.clone() }.resolved(game.seats());
    let (method, seed) = (settings.method.unwrap_or(Method::Dcfr), settings.seed.unwrap_or_default());
    let tree = list(game, method, settings.memory)?;
    if let Some(folder) = folder {
        std::fs::create_dir_all(folder).map_err(|error| Error::Input(cannot_write(folder, error)))?;
    }
    let (resumed_from, curve) = found.as_ref().map_or((0, Vec::new()), |it| (it.iterations, it.curve.clone()));
    let (states, tables) = match found.zip(folder) {
        Some((found, folder)) => {
            found.restore(tree.as_ref()).ok_or_else(|| checkpoint::refusal(folder, "the game has changed"))?
        }
        None => {
            let states = tree.as_ref().map_or_else(States::default, |tree| tree.states().clone());
            let tables = Tables::new(&states);
            (states, tables)
        }
    };
    let learner: Box<dyn Learner> = match &tree {
        Some(tree) if method == Method::Dcfr => Box::new(Cfr::new(tree, &{ tables }, settings.threads.unwrap_or(1))?),
        _ => Box::new(Sampler::new(game, (states, tables), method, seed, settings.memory * MIB)?),
    };
    let mut run = Run { game, tree: tree.as_ref(), settings, method, seed, learner, iterations: resumed_from, curve };
    let stopped = run.iterate(started, watch)?;
    run.finish(stopped, resumed_from)
}

/// A policy within `target` of an equilibrium, for a game small enough to solve in a moment. It uses no clock, thread or
/// file. Where nothing promises convergence, it may stop short of the target.
pub fn solve_small(game: &AnyGame, target: f64) -> Result<Policy, Error> {
    let tree = Tree::list(game, SMALL_MIB).map_err(|error| match error {
        parlour_tree::Error::TooLarge { .. } => {
            Error::Input(format!("{error}. Solve it with `parlour solve --out DIR`, and give DIR as the `policy`"))
        }
        error => error.into(),
    })?;
    let (mut cfr, mut due) = (Cfr::new(&tree, &Tables::new(tree.states()), 1)?, 1);
    for iteration in 1..=SMALL_ITERATIONS {
        cfr.iterate(iteration)?;
        if iteration == due {
            match tree.values(&cfr.average()).exploitability() / target {
                ..=1.0 => break,
                excess => due = next_measurement(iteration, excess),
            }
        }
    }
    Ok(Policy::new(tree.states().clone(), cfr.average()))
}

/// The tree, which only sampling can do without.
fn list(game: &AnyGame, method: Method, memory_mib: u64) -> Result<Option<Tree>, Error> {
    match Tree::list(game, memory_mib) {
        Err(parlour_tree::Error::TooLarge { .. }) if method != Method::Dcfr => Ok(None),
        Err(error @ parlour_tree::Error::TooLarge { .. }) => Err(Error::Input(format!(
            "{error}. Allow more with `--memory MIB`, make the game smaller, or sample it with `--method mccfr`"
        ))),
        listed => Ok(Some(listed?)),
    }
}

/// Measuring costs several iterations, so it is seldom done while the exploitability is many times the target.
fn next_measurement(iterations: u64, excess: f64) -> u64 {
    let growth = (excess.sqrt().sqrt() - 1.0).clamp(0.04, 1.0);
    iterations + (iterations as f64 * growth).ceil() as u64
}

fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> String {
    format!("cannot write `{}`: {cause}", path.display())
}

struct Run<'a> {
    game: &'a AnyGame,
    tree: Option<&'a Tree>,
    settings: Settings,
    method: Method,
    seed: Seed,
    learner: Box<dyn Learner + 'a>,
    iterations: u64,
    curve: Vec<Point>,
}

impl Run<'_> {
    fn iterate(
        &mut self,
        started: Instant,
        watch: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Stopped, Error> {
        let (mut measure_at, mut tell_at) = (self.iterations.max(1), Duration::ZERO);
        let mut save_at = started.elapsed() + SAVE_EVERY;
        loop {
            if self.iterations == measure_at {
                let excess = self.measure().exploitability.map_or(f64::INFINITY, |now| now / self.settings.target);
                // An exploitability and a target that are both 0 give no number.
                if excess <= 1.0 || excess.is_nan() {
                    return Ok(Stopped::Target);
                }
                measure_at = next_measurement(self.iterations, excess);
            }
            let elapsed = started.elapsed();
            if self.settings.iterations.is_some_and(|limit| self.iterations >= limit) {
                return Ok(Stopped::Iterations);
            }
            if self.settings.minutes.is_some_and(|limit| elapsed.as_secs_f64() >= limit * 60.0) {
                return Ok(Stopped::Minutes);
            }
            if elapsed >= tell_at {
                tell_at = elapsed + TELL_EVERY;
                if watch(self.progress(elapsed)).is_break() {
                    return Ok(Stopped::Interrupted);
                }
            }
            if elapsed >= save_at && self.settings.out.is_some() {
                self.measure();
                self.save(&self.policy())?;
                // However large the game, saving takes at most a twentieth of the time.
                save_at = elapsed + SAVE_EVERY.max((started.elapsed() - elapsed) * 20);
            }
            if !self.learner.iterate(self.iterations + 1)? {
                return Ok(Stopped::Memory);
            }
            self.iterations += 1;
        }
    }

    fn measure(&mut self) -> Point {
        let exploitability = self.tree.map(|tree| tree.values(&self.learner.average()).exploitability());
        let regret = self.tree.is_none().then(|| {
            let (regrets, t) = (self.learner.tables().regrets, self.iterations.max(1) as f64);
            let greatest = |state: &parlour_tree::State| regrets[state.choices()].iter().copied().fold(0.0, f64::max);
            let total: f64 = self.learner.states().all().iter().map(greatest).sum();
            total / (t * (t + 1.0) / 2.0) / self.game.seats() as f64
        });
        let point = Point { iterations: self.iterations, exploitability, regret };
        self.curve.pop_if(|last| last.iterations == point.iterations);
        self.curve.push(point);
        point
    }

    fn progress(&self, elapsed: Duration) -> Progress {
        let exploitability = self.curve.last().and_then(|point| point.exploitability);
        let power = if self.method == Method::Dcfr { 0.67 } else { 2.0 };
        let shares = [
            exploitability.map(|now| (self.settings.target / now).powf(power)),
            self.settings.iterations.map(|limit| self.iterations as f64 / limit as f64),
            self.settings.minutes.map(|limit| elapsed.as_secs_f64() / 60.0 / limit),
        ];
        let done = shares.into_iter().flatten().fold(0.0, f64::max).min(1.0);
        Progress { iterations: self.iterations, exploitability, done }
    }

    fn policy(&self) -> Policy {
        Policy::new(self.learner.states().clone(), self.learner.average())
    }

    /// The checkpoint goes first, since a policy without one is never overwritten.
    fn save(&self, policy: &Policy) -> Result<(), Error> {
        let Some(folder) = &self.settings.out else { return Ok(()) };
        let write = |name: &str, bytes: Vec<u8>| {
            let path = folder.join(name);
            parlour_files::replace(&path, bytes).map_err(|error| Error::Run(cannot_write(&path, error)))
        };
        let learnt = (self.learner.states(), &self.learner.tables());
        let bytes =
            Checkpoint::new(self.game, (self.method, self.seed), (self.iterations, &self.curve), learnt).to_bytes();
        write(checkpoint::FILE, bytes.map_err(|error| Error::Run(cannot_write(folder, error)))?)?;
        let exploitability = self.curve.last().and_then(|point| point.exploitability);
        write(policy::FILE, policy.to_json(self.game, self.iterations, exploitability)?)?;
        write(PLOT, report::plot(&self.game.public_spec(None).to_string(), &self.curve).into_bytes())
    }

    fn finish(mut self, mut stopped: Stopped, resumed_from: u64) -> Result<(Report, Policy), Error> {
        if stopped != Stopped::Target && self.measure().exploitability.is_some_and(|now| now <= self.settings.target) {
            stopped = if stopped == Stopped::Interrupted { stopped } else { Stopped::Target };
        }
        let policy = self.policy();
        self.save(&policy)?;
        let exact = self.tree.map(|tree| (tree.values(&self.learner.average()), tree.is_constant_sum()));
        let (values, value_margin, is_constant_sum) = match &exact {
            Some((values, is_constant_sum)) => (values.played.clone(), None, *is_constant_sum),
            None => self.sample_values(&policy)?,
        };
        let report = Report {
            release: env!("CARGO_PKG_VERSION"),
            game: self.game.public_spec(None).to_string(),
            method: self.method,
            exploitability: exact.as_ref().map(|(values, _)| values.exploitability()),
            nash_conv: exact.as_ref().map(|(values, _)| values.nash_conv()),
            value: values[0],
            values,
            value_margin,
            information_states: self.learner.states().all().len(),
            histories: self.tree.map(Tree::histories),
            iterations: self.iterations,
            resumed_from,
            stopped,
            caveats: self.caveats(is_constant_sum),
            policy: self.settings.out.as_ref().map(|folder| folder.join(policy::FILE)),
            settings: self.settings,
            curve: self.curve,
        };
        Ok((report, policy))
    }

    /// Each seat's mean payoff in self-play, the margin of seat 0's, and whether the payoffs always had one sum.
    fn sample_values(&self, policy: &Policy) -> Result<(Vec<f64>, Option<f64>, bool), Error> {
        let (mut stream, games) = (self.seed.derive_from(b"values").stream(), f64::from(PLAYOUTS));
        let (mut means, mut squares, mut sums) = (vec![0.0; self.game.seats()], 0.0, Sums::default());
        for _ in 0..PLAYOUTS {
            let payoffs = policy.play_out(self.game, &mut stream)?;
            means.iter_mut().zip(&payoffs).for_each(|(mean, payoff)| *mean += payoff / games);
            squares += payoffs[0] * payoffs[0] / games;
            sums.add(payoffs.iter().sum());
        }
        let margin = 1.96 * ((squares - means[0] * means[0]).max(0.0) / (games - 1.0)).sqrt();
        Ok((means, Some(margin), sums.are_constant()))
    }

    fn caveats(&self, is_constant_sum: bool) -> Vec<String> {
        let seats = self.game.seats();
        let caveats = [
            (
                seats > 2,
                "With more than two players, CFR is not guaranteed to converge to an equilibrium, and an equilibrium is \
                 not guaranteed its value when the others play something else.",
            ),
            (
                seats == 2 && !is_constant_sum,
                "The game is not zero-sum, so CFR is not guaranteed to converge to an equilibrium, and an equilibrium \
                 is not guaranteed its value when the other seat plays something else.",
            ),
            (
                self.tree.is_none(),
                "The game is too large to list, so the exploitability is unknown, the target does not apply, and the \
                 values are sampled. In a state that was never met, the policy plays at random. `parlour exploit` can \
                 learn a lower bound.",
            ),
        ];
        caveats.into_iter().filter(|(applies, _)| *applies).map(|(_, caveat)| caveat.to_owned()).collect()
    }
}
