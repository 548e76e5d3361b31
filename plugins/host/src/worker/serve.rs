//! Plays a library's agent for a host in another process, through the same calls as in process.

use std::{
    cell::LazyCell,
    ffi::OsString,
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
    sync::Arc,
};

use parlour_engine::{GameKind, Legal, Note};
use serde::{Deserialize, Serialize};

use crate::{
    Factory, Failure, FaultKind, Host, LoadError, Offer, Player,
    briefing::NativeSetup,
    library::{self, Contents},
    offer::Maker,
    protocol::{self, Choice, Ready, Reply, Request},
};

/// The first message to a worker.
#[derive(Serialize, Deserialize)]
pub(crate) enum Opening {
    List {
        library: OsString,
    },
    /// Without a library, the agent is built in.
    Play {
        library: Option<OsString>,
        setup: NativeSetup,
        #[serde(default)]
        rules: Rules,
    },
}

/// Where a worker finds the game, for an agent that wants it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Rules {
    /// Without one, the game is built in, if a worker can reach it at all.
    pub library: Option<OsString>,
    /// Tells a built-in game from someone's own of the same name.
    pub about: String,
}

pub(super) fn serve(built_in: impl FnOnce() -> Result<Host, LoadError>) -> io::Result<()> {
    let (input, mut output) = take_streams()?;
    let mut lines = BufReader::new(input).lines();
    let mut send = |reply: Result<Reply, Failure>| {
        output.write_all(&protocol::line(&reply.unwrap_or_else(Reply::from)))?;
        output.flush()
    };
    let refusal = |error: LoadError| FaultKind::Error.because(error.cause);
    let Some(opening) = lines.next().transpose()? else { return Ok(()) };
    let (library, setup, rules) = match serde_json::from_str(&opening)? {
        Opening::List { library } => {
            let list = |Contents { games, offers }| Reply::Offers { offers, has_games: !games.is_empty() };
            return send(library::load_named(Path::new(&library)).map(list).map_err(refusal));
        }
        Opening::Play { library, setup, rules } => (library, setup, rules),
    };
    let built_in = LazyCell::new(built_in);
    let open = |library: Option<OsString>| match library {
        Some(library) => library::load(Path::new(&library)),
        None => built_in
            .clone()
            .map(|host| Contents { games: host.games().to_vec(), offers: host.offers().cloned().collect() }),
    };
    let wanted = (setup.game.as_str(), setup.game_version, rules.about.as_str());
    let game =
        || open(rules.library).ok()?.games.into_iter().find(|kind| (kind.name, kind.version, kind.about) == wanted);
    let mut seat = match open(library).map_err(refusal).and_then(|found| Seat::start(&found.offers, &setup, game)) {
        Ok(seat) => seat,
        Err(failure) => return send(Err(failure)),
    };
    send(Ok(Reply::Ready(Ready { protocol: protocol::VERSION, ..Ready::default() })))?;
    lines.try_for_each(|line| send(seat.answer(serde_json::from_str(&line?)?)))
}

/// Moves the link to the host off the standard streams, so that what a library prints goes to its log.
#[cfg(unix)]
fn take_streams() -> io::Result<(impl Read, impl Write)> {
    use std::{fs::File, os::fd::AsFd};
    let (input, output) = (io::stdin().as_fd().try_clone_to_owned()?, io::stdout().as_fd().try_clone_to_owned()?);
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok((File::from(input), File::from(output)))
}

#[cfg(not(unix))]
fn take_streams() -> io::Result<(impl Read, impl Write)> {
    Ok((io::stdin(), io::stdout()))
}

struct Seat {
    player: Box<dyn Player>,
    factory: Arc<dyn Factory>,
}

impl Seat {
    fn start(offers: &[Offer], setup: &NativeSetup, game: impl FnOnce() -> Option<GameKind>) -> Result<Self, Failure> {
        let offer = Offer::meant(offers.iter(), &setup.agent, (&setup.game, setup.game_version));
        let Some(Offer { maker: Maker::Plugin(functions), .. }) = offer else {
            return Err(FaultKind::Error.because(format!("the worker has no agent `{}`", setup.agent)));
        };
        let factory = functions.start(setup, game)?;
        Ok(Self { player: factory.player()?, factory })
    }

    fn answer(&mut self, request: Request<Vec<u8>>) -> Result<Reply, Failure> {
        match request {
            Request::Begin { seat, seed, series } => {
                match series {
                    None => self.player.begin(seat, seed)?,
                    Some(series) => self.player.begin_in_series(seat, seed, &series)?,
                }
                Ok(Reply::Ok { usage: None })
            }
            Request::Act { events, legal, free_text, heard } => {
                heard.into_iter().for_each(|line| self.player.hear(line));
                let mut note = Note::default();
                let action = self.player.act(&events, &Legal { free_text, ..Legal::from_iter(legal) }, &mut note)?;
                let mut choice = Choice::new(action.index, action.text, &note);
                choice.reasons = self.player.reasons().into();
                Ok(Reply::Action(choice))
            }
            Request::End { events, scores, ending, heard } => {
                heard.into_iter().for_each(|line| self.player.hear(line));
                self.player.end(&events, &ending.outcome(scores))?;
                Ok(Reply::Ok { usage: self.factory.usage() })
            }
        }
    }
}
