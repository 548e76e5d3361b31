//! `train` and `exploit`. The algorithm is in [`ppo`]; the rest feeds it games, scores it and saves it.

mod checkpoint;
mod curve;
mod dense;
mod evaluate;
mod exact;
mod identity;
mod matrix;
mod opponents;
mod passes;
mod policy;
mod population;
mod ppo;
mod rollout;
mod run;

use std::{collections::HashSet, io::ErrorKind, sync::Arc};

use parlour_agents_neural::{Model, Network, Role, Shape};
use parlour_arena::Entrant;
use parlour_env::{Agent, Lineup};
use parlour_training_jobs::{self as jobs, Exploitation, Reported, Train, Training};

pub use self::population::population;
use self::{checkpoint::Checkpoint, identity::Identity, policy::FrozenPolicy, run::Run};
use crate::{
    Error, Result,
    files::{CHECKPOINT, Folder, MODEL},
    loaded::Loaded,
    net,
};

pub fn train(settings: &Train) -> Result<Reported<Train, Training>> {
    Run::open(&Experiment::new(settings)?)?.finish()
}

/// As [`train`], against `opponents` that have been started, in place of the `agents` of the settings.
pub fn respond(settings: &Train, opponents: Vec<Entrant>) -> Result<Reported<Train, Training>> {
    let agents = opponents.iter().map(|opponent| opponent.entry.label.clone()).collect();
    Run::open(&Experiment::among(&Train { agents, ..settings.clone() }, |_| Ok(opponents))?)?.finish()
}

/// Learns against one agent alone.
pub fn exploit(settings: &Train) -> Result<Reported<Train, Exploitation>> {
    if settings.agents.len() != 1 || settings.league || !settings.against.is_empty() || settings.population.is_some() {
        return Err(Error::input("`exploit` takes one `--agent`, and none of `league`, `against` and `population`"));
    }
    let experiment = Experiment::new(settings)?;
    let run = Run::open(&experiment)?;
    let walked = exact::exploitability(experiment.lineup.game(), experiment.agents[0].factory.as_ref())?;
    let Reported { settings, result: response, .. } = run.finish()?;
    let found = Exploitation { gain: response.evaluation.agents[0].gain.value, walked, response };
    Ok(Reported::new(Train { against: Vec::new(), ..settings }, found))
}

/// What the settings lead to, all of it checked before anything is written.
struct Experiment {
    /// With every default filled in but the seed, which a checkpoint may hold.
    settings: Train,
    lineup: Arc<Lineup>,
    shape: Shape,
    /// The policy to start from.
    start: Option<Network>,
    agents: Vec<Entrant>,
    against: Vec<Entrant>,
    answerer: Option<Entrant>,
    identity: Identity,
}

impl Experiment {
    fn new(given: &Train) -> Result<Self> {
        Self::among(given, |loaded| loaded.start_all(&given.agents))
    }

    fn among(given: &Train, opponents: impl FnOnce(&Loaded) -> Result<Vec<Entrant>>) -> Result<Self> {
        let recorded = given.out.as_ref().and_then(|folder| Checkpoint::state_in(folder)?.game());
        let (loaded, mut settings) = (Loaded::new(&given.game, &given.plugins, recorded.as_ref())?, given.clone());
        settings.game = loaded.game.spec().to_string();
        settings.decisions = given.decisions.or(given.minutes.is_none().then_some(Train::DEFAULT_DECISIONS));
        let has_questions = !loaded.game.questions().is_empty();
        let answerer = has_questions.then(|| loaded.start(&given.answerer)).transpose()?;
        let lineup = Lineup::self_play(loaded.game.clone(), answerer.as_ref().map(Agent::of)).map_err(Error::input)?;

        let layout = lineup.layout();
        let start = given.from.as_ref().map(|path| Model::open(path, Role::Policy, layout)).transpose();
        let start = start.map_err(Error::Input)?.map(|model| model.network);
        if let Some(Shape { widths, memory, .. }) = start.as_ref().map(Network::shape) {
            settings.network = if *memory > 0 { jobs::Network::Gru } else { jobs::Network::Mlp };
            settings.widths = widths.iter().chain(Some(memory).filter(|&&cell| cell > 0)).copied().collect();
        }
        let shape = net::shape(settings.network, &settings.widths, layout.size(), layout.choices.len())?;

        let agents = opponents(&loaded)?;
        if given.against.is_empty() {
            settings.against = if agents.is_empty() { vec!["random".to_owned()] } else { given.agents.clone() };
        }
        let mut against =
            if settings.against == given.agents { agents.clone() } else { loaded.start_all(&settings.against)? };
        // An agent that is given twice is met twice as often, but need be scored only once.
        let mut seen = HashSet::new();
        against.retain(|agent| seen.insert(agent.entry.label.clone()));
        let roles = [("agents", &agents[..]), ("against", &against), ("knowledge", answerer.as_slice())];
        let identity = Identity::new(&settings, &lineup, start.as_ref(), roles)?;
        Ok(Self { settings, lineup: Arc::new(lineup), shape, start, agents, against, answerer, identity })
    }

    fn policy(&self, network: Network) -> FrozenPolicy {
        let answerer = self.answerer.as_ref().map(|agent| Arc::clone(&agent.factory));
        FrozenPolicy { network: Arc::new(network), encoder: self.lineup.encoder().clone(), answerer }
    }

    /// The checkpoint in `folder`, if there is one, provided that it is this run's.
    fn resume(&self, folder: &Folder) -> Result<Option<Checkpoint>> {
        let path = folder.file(CHECKPOINT);
        let refuse = |cause: String| {
            Error::Input(format!("cannot resume `{}`: {cause}; to start afresh, give another `--out`", path.display()))
        };
        let bytes = match std::fs::read(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(refuse(error.to_string())),
            Err(_) if folder.file(MODEL).exists() => {
                return Err(refuse(format!("there is none, and a new run would overwrite `{MODEL}`")));
            }
            Err(_) if folder.file(&population::label(1)).join(CHECKPOINT).exists() => {
                return Err(refuse("there is none, and the folder holds a population".to_owned()));
            }
            Err(_) => return Ok(None),
            Ok(bytes) => bytes,
        };
        let mut checkpoint = Checkpoint::from_bytes(&bytes).map_err(refuse)?;
        checkpoint.state.resume_as(&self.identity, self.settings.seed).map_err(refuse)?;
        Ok(Some(checkpoint))
    }
}
