//! An agent in another process: a program, or a library in a worker.

mod player;
mod processes;

use std::{
    collections::BTreeMap,
    env::consts::DLL_EXTENSION,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use parlour_engine::{AnyGame, GameKind, ParamKind, SpecError};

use self::player::RemotePlayer;
use crate::{
    Briefing, Factory, Failure, FaultKind, Offer, Player, Recipe, Source,
    host::Code,
    library,
    placement::Placement,
    process::{Launch, Process, Task, exit},
    protocol::{self, Hello, Ready, Reply, printable},
    worker::{Opening, Rules},
};

/// How much of a log is shown with a failure to start.
const LOG_LINES_SHOWN: usize = 8;
pub(crate) const LOG_FOLLOWS: &str = "; its log ends:";

/// All that is needed to start one of an entrant's processes.
pub(crate) struct Remote {
    launch: Launch,
    game: GameKind,
    seats: usize,
    /// Whether a sandboxed process may play more than one game.
    reuses_processes: bool,
    first_line: Vec<u8>,
    /// The parameters that a program's spec sets.
    given: Vec<String>,
    /// The latest line on usage from each worker, by process.
    usage: Mutex<BTreeMap<u32, String>>,
}

impl Remote {
    pub fn new(recipe: &Recipe, briefing: &Briefing<'_>, placement: &Placement<'_>) -> Result<Self, Failure> {
        let secrets = files_of(briefing.game);
        let (launch, first_line, given) = match &recipe.code {
            Code::Program(program) => (
                placement.launch(Task::Program(program.clone()), &recipe.files, &[], &secrets),
                protocol::line(&Hello::new(briefing, &program.params)),
                program.params.iter().map(|(name, _)| name.clone()).collect(),
            ),
            Code::Offered { offer, values } => {
                let library = offer.source.library();
                let kind = briefing.game.kind();
                // An agent of every game may ask for the rules, which the worker must then load.
                let rules = Some(PathBuf::from(kind.source)).filter(|_| offer.game.is_none() && !kind.is_bundled());
                let rules = rules.filter(|library| library.is_file());
                let (mut code, mut data) = (Vec::from_iter(library.map(Path::to_owned)), recipe.files.clone());
                if placement.home.is_some() { &mut code } else { &mut data }.extend(rules.clone());
                let opening = Opening::Play {
                    library: library.map(Into::into),
                    setup: briefing.native_setup(values),
                    rules: Rules { library: rules.map(Into::into), about: kind.about.to_owned() },
                };
                (placement.launch(Task::Library, &code, &data, &secrets), protocol::line(&opening), Vec::new())
            }
        };
        let launch = launch.map_err(|cause| FaultKind::Error.because(cause))?;
        let (seats, reuses_processes) = (briefing.game.seats(), placement.reuses_processes());
        Ok(Self {
            launch,
            game: *briefing.game.kind(),
            seats,
            reuses_processes,
            first_line,
            given,
            usage: Mutex::default(),
        })
    }

    pub fn into_factory(self) -> Arc<dyn Factory> {
        Arc::new(RemoteFactory(Arc::new(self)))
    }

    /// The games that it says it plays; `None` for all.
    pub fn claims(&self) -> Result<Option<Vec<String>>, Failure> {
        let mut process = Process::spawn(&self.launch)?;
        let ready = self.greet(&mut process).map_err(|failure| with_log(failure, &mut process))?;
        Ok(ready.games.map(|games| games.into_keys().collect()))
    }

    fn greet(&self, process: &mut Process) -> Result<Ready, Failure> {
        match process.ask(&self.first_line, self.launch.limits.start, "to start").map_err(exit::before_greeting)? {
            Reply::Ready(ready) if ready.protocol == protocol::VERSION => Ok(ready),
            Reply::Ready(Ready { protocol: theirs, .. }) => Err(FaultKind::Protocol
                .because(format!("it speaks protocol {theirs}, and this program speaks {}", protocol::VERSION))),
            other => Err(other.out_of_turn("ready")),
        }
    }

    /// Greets a new process, and sees that it plays this game with these parameters.
    fn shake_hands(&self, process: &mut Process) -> Result<(), Failure> {
        let Ready { games, params, .. } = self.greet(process)?;
        let GameKind { name, version, .. } = self.game;
        let refuse = |cause: String| Err(FaultKind::Error.because(printable(&cause, 500)));
        match games.as_ref().map(|games| (games.get(name), games)) {
            Some((None, games)) => {
                let games = games.keys().cloned().collect::<Vec<_>>().join(", ");
                refuse(format!("it does not play {name}; it plays: {games}"))
            }
            Some((Some(&theirs), _)) if theirs != version => {
                refuse(format!("it plays version {theirs} of {name}, not version {version}"))
            }
            _ => match self.given.iter().find(|name| !params.contains(name)) {
                Some(unknown) => refuse(SpecError::unknown("parameter", unknown, params.iter().map(|p| &**p)).0),
                None => Ok(()),
            },
        }
    }

    /// A sandboxed agent can reach no service, and must not get a losing game played again by saying that one is down.
    fn judge(&self, failure: Failure) -> Failure {
        match failure {
            Failure::Unavailable(cause) if self.launch.access.is_some() => {
                FaultKind::Error.because(format!("it says that a service is down, but the sandbox has none: {cause}"))
            }
            failure => failure,
        }
    }
}

struct RemoteFactory(Arc<Remote>);

impl Factory for RemoteFactory {
    fn player(&self) -> Result<Box<dyn Player>, Failure> {
        let mut process = Process::spawn(&self.0.launch)?;
        self.0.shake_hands(&mut process).map_err(|failure| with_log(self.0.judge(failure), &mut process))?;
        Ok(Box::new(RemotePlayer::new(Arc::clone(&self.0), process)))
    }

    fn runs_apart(&self) -> bool {
        true
    }

    fn usage(&self) -> Option<String> {
        let lines: Vec<_> = self.0.usage.lock().ok()?.values().cloned().collect();
        (!lines.is_empty()).then(|| lines.join("; "))
    }
}

/// The agents of the library at `path`, as a worker reads them, and whether it has games.
pub(crate) fn list(path: &Path, placement: &Placement<'_>) -> Result<(Vec<Offer>, bool), String> {
    let path = path.canonicalize().map_err(|error| error.to_string())?;
    // The game and its secrets are not known yet, so of the operator's folder it gets only the libraries.
    let beside = path.parent().filter(|_| placement.home.is_none()).and_then(|folder| folder.read_dir().ok());
    let beside = beside.into_iter().flatten().flatten().map(|entry| entry.path());
    let is_library = |file: &PathBuf| file.to_string_lossy().split('.').skip(1).any(|part| part == DLL_EXTENSION);
    let libraries: Vec<_> = beside.filter(is_library).chain([path.clone()]).collect();
    let mut launch = placement.launch(Task::Library, &[], &libraries, &[])?;
    launch.limits.line = launch.limits.line.max(1 << 20);
    let explain = |failure| match failure {
        Failure::Fault(fault) if fault.kind == FaultKind::Error => fault.cause,
        other => other.to_string(),
    };
    let mut process = Process::spawn(&launch).map_err(explain)?;
    let request = protocol::line(&Opening::List { library: path.clone().into() });
    let (mut offers, has_games) = match process.ask(&request, launch.limits.start, "to load") {
        Ok(Reply::Offers { offers, has_games }) => (offers, has_games),
        Ok(other) => return Err(explain(other.out_of_turn("offers"))),
        Err(failure) => return Err(explain(with_log(failure, &mut process))),
    };
    for offer in &mut offers {
        // The library ran in that worker, so the worker's word is the library's.
        library::check_words("agent", &offer.name, &offer.params)?;
        offer.source = Source::Library(path.clone());
    }
    Ok((offers, has_games))
}

/// The files that a game was loaded from, such as its bank.
fn files_of(game: &AnyGame) -> Vec<PathBuf> {
    let params = game.kind().params().into_iter().filter(|param| param.kind == ParamKind::Path);
    params.filter_map(|param| game.spec().get(&param.name).map(PathBuf::from)).collect()
}

/// Before there is a player, a log has nowhere to go but into the failure.
fn with_log(mut failure: Failure, process: &mut Process) -> Failure {
    process.kill();
    let log = process.take_log().unwrap_or_default();
    let lines: Vec<_> = log.lines().filter(|line| !line.trim().is_empty()).collect();
    if let Failure::Fault(fault) = &mut failure
        && !lines.is_empty()
    {
        fault.cause.push_str(LOG_FOLLOWS);
        for line in &lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..] {
            fault.cause.extend(["\n    ", &printable(line, 200)]);
        }
    }
    failure
}
