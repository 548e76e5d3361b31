//! Builds agents, and plays them through the host or the command.

use std::{
    collections::BTreeMap,
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::{LazyLock, Mutex},
};

use parlour_arena::{Decision, Entrant, Entry, GameSeeds, Seated, Witness};
use parlour_engine::{AnyGame, Note, Seed};
use parlour_host::{Failure, Host, HostOptions, Player};
use serde_json::{Value, json};

pub const PARLOUR: &str = env!("CARGO_BIN_EXE_parlour");

/// A file of the repository.
pub fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The interpreter itself, since a version manager's shim is slow; and its installation.
pub static PYTHON: LazyLock<(String, String)> = LazyLock::new(|| {
    let script = "import os, sys; print(os.path.realpath(sys.executable), sys.base_prefix, sep='\\n')";
    let answer = run(Command::new("python3").args(["-c", script])).succeeded();
    answer.trim().split_once('\n').map(|(program, prefix)| (program.to_owned(), prefix.to_owned())).unwrap()
});

/// The spec of a script and its arguments. `-S` keeps the machine's packages out of it.
pub fn python(script: &Path, arguments: &str) -> String {
    format!("exec:'{}' -S -B '{}' {arguments}", PYTHON.0, script.display()).trim().to_owned()
}

/// Writes a script into `folder`, with the base class beside it, and returns its spec.
pub fn script(folder: &Path, text: &str) -> String {
    fs::copy(source("plugins/python/parlour_agent.py"), folder.join("parlour_agent.py")).unwrap();
    fs::write(folder.join("agent.py"), text).unwrap();
    python(&folder.join("agent.py"), "")
}

pub fn with_python(mut options: Value) -> Value {
    options["runtimes"] = json!([PYTHON.1]);
    options
}

pub fn zoo_script(folder: &Path, name: &str) -> String {
    script(folder, &fs::read_to_string(source("plugins/zoo").join(name)).unwrap())
}

/// An agent with these lines in its class, which otherwise plays the first legal action.
pub fn class(body: &str) -> String {
    let body: String = body.lines().map(|line| format!("    {line}\n")).collect();
    let head = "from parlour_agent import *\nimport os, random\nclass Mine(Agent):\n    def act(self, turn): return turn.legal[0]";
    format!("{head}\n{body}Mine.run()\n")
}

/// Compiles C, once for each `name`, against the header beside it or else the current one.
pub fn compile(name: &str, file: &Path, flags: &[&str]) -> PathBuf {
    static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let build = || {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("plugins");
        fs::create_dir_all(&folder).unwrap();
        let (draft, built) = (folder.join(format!("{name}.{}", std::process::id())), folder.join(name));
        let mut compiler = Command::new("cc");
        compiler.args(["-Wall", "-Wextra", "-Werror", "-I"]).arg(source("plugins/abi/include")).args(flags);
        run(compiler.arg(file).arg("-o").arg(&draft)).succeeded();
        fs::rename(draft, &built).unwrap();
        built
    };
    BUILT.lock().unwrap_or_else(|poison| poison.into_inner()).entry(name.to_owned()).or_insert_with(build).clone()
}

pub fn c_library(name: &str, file: &Path, flags: &[&str]) -> String {
    let flags = [&["-std=c99", "-pedantic", "-shared", "-fPIC"], flags].concat();
    compile(&format!("{name}{DLL_SUFFIX}"), file, &flags).display().to_string()
}

pub fn zoo_library() -> String {
    c_library("zoo", &source("plugins/zoo/zoo.c"), &[])
}

pub fn zoo_program(trick: &str) -> String {
    python(&source("plugins/zoo/zoo.py"), trick)
}

/// A library that cargo built for these tests.
pub fn rust_library(name: &str) -> String {
    std::env::current_exe().unwrap().with_file_name(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")).display().to_string()
}

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn succeeded(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeded()).unwrap()
    }

    #[track_caller]
    pub fn refused(self, words: &[&str]) {
        assert_eq!((self.code, self.out.as_str()), (Some(2), ""), "{}", self.err);
        words.iter().for_each(|words| assert_has(&self.err, words));
    }
}

#[track_caller]
pub fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "no `{words}` in: {text}");
}

pub fn run(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code(), out, err }
}

pub fn parlour(arguments: &[&str]) -> Run {
    run(Command::new(PARLOUR).args(arguments))
}

/// `parlour match` in Leduc against `random`.
pub fn duel(agent: &str, flags: &[&str]) -> Run {
    parlour(&[&["match", "--game", "leduc", "--seed", "1", "--agent", agent, "--agent", "random"], flags].concat())
}

/// A game, and a host with the options of a `[host]` table.
pub struct Arena {
    pub game: AnyGame,
    pub host: Host,
}

/// How a game went for the players, in the order given.
#[derive(Debug, Default, PartialEq)]
pub struct Played {
    pub scores: Vec<i32>,
    pub decisions: Vec<(u32, String, Note)>,
    pub failure: Option<(usize, Failure)>,
}

impl Witness for Played {
    fn decided(&mut self, Decision { action, note, .. }: Decision<'_>) {
        self.decisions.push((action.index, action.text.to_owned(), *note));
    }
}

impl Arena {
    pub fn new(game: &str, options: Value) -> Self {
        let options = HostOptions { worker: Some(PARLOUR.into()), ..serde_json::from_value(options).unwrap() };
        let game = parlour_arena::load_game(&game.parse().unwrap()).unwrap();
        Self { game, host: parlour_agents::built_in_host(options).unwrap() }
    }

    pub fn start(&self, spec: &str, home: Option<&Path>) -> Result<Entrant, String> {
        let entry = Entry::resolve(&spec.parse().unwrap(), &self.game, &self.host, home).map_err(|error| error.0)?;
        entry.start(&self.game, &self.host).map_err(|error| error.to_string())
    }

    #[track_caller]
    pub fn refusal(&self, spec: &str, home: Option<&Path>) -> String {
        self.start(spec, home).err().unwrap_or_else(|| panic!("`{spec}` started"))
    }

    /// A player of `entrant`, then `others` for the seats that are left.
    pub fn players(&self, entrant: &Entrant, others: &str) -> Vec<Box<dyn Player>> {
        let others = self.start(others, None).unwrap();
        let entrants = [entrant].into_iter().chain(std::iter::repeat(&others));
        entrants.take(self.game.seats()).map(|entrant| entrant.factory.player().unwrap()).collect()
    }

    /// Plays a deal with the first of `players` in `seat`.
    pub fn play(&self, players: &mut [Box<dyn Player>], deal: u64, seat: usize) -> Played {
        let (seeds, mut played, seats) = (GameSeeds::new(Seed(1)), Played::default(), players.len());
        let mut table = self.game.table(seeds.deal(deal), &[]);
        players.rotate_right(seat);
        let stop = Seated::new(&mut table, players).play(|seat| seeds.agent(deal, 0, seat), &mut played).err();
        players.rotate_left(seat);
        played.failure = stop.map(|stop| ((stop.seat.index() + seats - seat) % seats, stop.failure));
        played.scores.extend(table.outcome().iter().flat_map(|outcome| outcome.scores()));
        played.scores.rotate_left(seat.min(table.outcome().map_or(0, |_| seats)));
        played
    }

    /// Plays one game of `spec` against `random`, and returns its failure and its log.
    pub fn try_out(&self, spec: &str, home: Option<&Path>) -> (Option<Failure>, String) {
        let mut players = self.players(&self.start(spec, home).unwrap(), "random");
        let failure = self.play(&mut players, 0, 0).failure;
        assert!(failure.as_ref().is_none_or(|(offender, _)| *offender == 0), "{failure:?}");
        (failure.map(|(_, failure)| failure), players[0].take_log().unwrap_or_default())
    }

    /// Plays so many deals of `spec` against `random`, moving it round the table.
    pub fn series(&self, spec: &str, deals: u64) -> Vec<Played> {
        let mut players = self.players(&self.start(spec, None).unwrap(), "random");
        let games = (0..deals).map(|deal| self.play(&mut players, deal, deal as usize % self.game.seats()));
        games.inspect(|played| assert_eq!(played.failure, None, "{spec}")).collect()
    }
}

/// The agent with this `name` in a command's results.
pub fn standing<'a>(results: &'a Value, name: &str) -> &'a Value {
    results["agents"].as_array().unwrap().iter().find(|agent| agent["name"] == name).unwrap()
}
