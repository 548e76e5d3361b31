//! The agent that plays an equilibrium: one that `parlour solve` wrote, or in a small game, one that it finds itself.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use parlour_sdk::{
    Action, Agent, AnyRules, Description, Failure, Legal, Note, Param, Records, Seat, Setup, SpecError, Stream,
    engine::AnyGame,
};
use parlour_solver::{Policy, draw, solve_small};

/// How many solved games a process keeps, so that a server does not solve one again for each table.
const KEPT: usize = 4;

/// Plays a [`Policy`]. In a state that the policy does not have, it plays at random.
pub struct Nash(Arc<Policy>);

/// One seat's game so far.
pub struct Mind {
    seat: Seat,
    records: Vec<u8>,
    stream: Stream,
}

impl Agent for Nash {
    type Rules = AnyRules;
    type Mind = Mind;

    fn describe() -> Description {
        Description::new("nash", "plays an equilibrium of a game that lists its chance")
            .param(Param::path(
                "policy",
                "the folder that `solve` wrote; without it, a small game is solved at the start",
            ))
            .param(Param::number(
                "target",
                0.001,
                0.000_001..=1000.0,
                "the exploitability to solve to, without a policy",
            ))
    }

    fn new(setup: Setup<AnyRules>) -> Result<Self, SpecError> {
        let game = setup.game()?;
        let policy = match setup.params.optional::<PathBuf>("policy")? {
            Some(path) => Policy::read(&path, &game).map(Arc::new),
            None => solved(&game, setup.params.get("target")?),
        };
        Ok(Self(policy.map_err(|error| error.to_string())?))
    }

    fn begin(&self, seat: Seat, stream: Stream) -> Mind {
        Mind { seat, records: Vec::with_capacity(128), stream }
    }

    fn observe(&self, mind: &mut Mind, Records(records): Records<'_>) {
        mind.records.extend_from_slice(&records);
    }

    fn act(&self, mind: &mut Mind, legal: &Legal, note: &mut Note) -> Result<Action<'_>, Failure> {
        let Some(probabilities) = self.0.probabilities(mind.seat, &mind.records, legal) else {
            legal.iter().for_each(|action| note.policy.push(action, 1.0 / legal.count() as f32));
            return Ok(Action::new(legal.choose(&mut mind.stream)));
        };
        for (action, &probability) in legal.iter().zip(probabilities).filter(|&(_, &probability)| probability > 0.0) {
            note.policy.push(action, probability as f32);
        }
        Ok(Action::new(legal.iter().nth(draw(probabilities, &mut mind.stream)).unwrap_or_default()))
    }
}

fn solved(game: &AnyGame, target: f64) -> Result<Arc<Policy>, parlour_solver::Error> {
    static SOLVED: Mutex<Vec<(String, Arc<Policy>)>> = Mutex::new(Vec::new());
    let lock = || SOLVED.lock().unwrap_or_else(PoisonError::into_inner);
    let key = format!("{:?} {:?} {} {target}", game.kind(), game.kind().content_hash, game.spec());
    if let Some((_, policy)) = lock().iter().find(|(known, _)| *known == key) {
        return Ok(Arc::clone(policy));
    }
    // The lock is not held meanwhile, since a game's code may wait for a thread that waits here.
    let policy = Arc::new(solve_small(game, target)?);
    let mut solved = lock();
    solved.insert(0, (key, Arc::clone(&policy)));
    solved.truncate(KEPT);
    Ok(policy)
}
