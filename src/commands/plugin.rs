//! `parlour plugin`: start an agent or a game of your own, and test it.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use parlour_engine::{AnyGame, GameKind, Spec};
use parlour_host::{
    Host, HostOptions,
    check::{self, Report},
};
use parlour_scaffold::{Kind, Language, Template};
use serde_json::json;

use crate::{
    failure::Failure,
    output::{self, Cell, Format, Sheet},
};

#[derive(clap::Subcommand)]
pub enum Plugin {
    /// Write a working agent or game into a folder, with all that it needs to build there.
    New {
        /// What to write
        #[arg(long, value_enum, ignore_case = true, default_value_t)]
        kind: Kind,
        /// Its language
        #[arg(long, value_enum, ignore_case = true, default_value_t)]
        lang: Language,
        /// Where to write it
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Try the games of a plugin, and an agent in every game that it claims, and say what is wrong with it.
    Check(Box<CheckArgs>),
}

#[derive(clap::Args)]
#[command(mut_arg("plugins", |flag| flag.help("A plugin of games in which to try the agent")), mut_arg("isolate", |flag| flag.hide(true)))]
pub struct CheckArgs {
    /// An entry's zip or folder, a library, one agent of it as NAME:plugin=PATH, a program as "exec:COMMAND", or a Python file of games
    #[arg(value_name = "PATH")]
    target: String,
    /// Check it in this game alone
    #[arg(long, value_name = "SPEC")]
    game: Option<Spec>,
    /// How many games of each kind to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    host: HostOptions,
}

impl Plugin {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::New { kind, lang, folder } => {
                let template = Template { kind, language: lang };
                template.write(&folder).map_err(Failure::Input)?;
                let (source, steps) = (folder.join(template.source().0), template.next_steps().join("\n  "));
                let (what, source, folder) = (format!("{kind:?}").to_lowercase(), source.display(), folder.display());
                Ok(writeln!(io::stdout(), "Your {what} is `{source}`. In `{folder}`, run:\n\n  {steps}")?)
            }
            Self::Check(args) => check(*args),
        }
    }
}

fn check(CheckArgs { target, game, games, format, host }: CheckArgs) -> Result<(), Failure> {
    let is_named = host.plugins.iter().chain(&host.game_plugins).any(|plugin| *plugin == *Path::new(&target));
    if target.ends_with(".py") && Path::new(&target).is_file() && !is_named && !is_plainly_a_game(target.as_ref())? {
        return Err(Failure::Input(format!(
            "`{target}` does not import a game's base class from `parlour`, so it was not run. An agent's program is \
             checked as \"exec:python3 {target}\"; if it does hold games, add --game-plugin {target}"
        )));
    }
    let is_entry = parlour_intake::is_hand_in(target.as_ref());
    let mut options = HostOptions { isolate: true, reuse_processes: is_entry || host.reuse_processes, ..host.clone() };
    // The game that is chosen may be the target's own.
    options.plugins.extend(game.as_ref().map(|_| PathBuf::from(&target)).filter(|path| path.is_file() && !is_entry));
    let catalogue = parlour_agents::host(options).map_err(Failure::input)?;
    let game =
        game.map(|spec| parlour_arena::load_from(catalogue.games(), &spec)).transpose().map_err(Failure::input)?;
    let reports = match is_entry {
        true => check_entry(&catalogue, &target, game, games)?,
        false => check::check_among(catalogue.games(), &target, game, games, host).map_err(Failure::input)?,
    };
    let passed = reports.iter().all(Report::passed);
    output::print(format, &json!({ "passed": passed, "reports": reports }), &sheet(&reports))?;
    if let Some((report, log)) = reports.iter().find_map(|report| Some((report, report.log.as_ref()?))) {
        let lines: String = log.lines().map(|line| format!("\n  | {line}")).collect();
        output::complain("note", &format!("the log of `{}` in {}:{lines}", report.agent, report.game));
    }
    if passed { Ok(()) } else { Err(Failure::Run(format!("`{target}` did not pass"))) }
}

/// Prepares and plays it as a season would, in a folder that goes afterwards.
fn check_entry(host: &Host, target: &str, game: Option<AnyGame>, games: u32) -> Result<Vec<Report>, Failure> {
    let desk = tempfile::tempdir().map_err(|error| Failure::run(format!("cannot make a temporary folder: {error}")))?;
    let home = desk.path().join("entry");
    let taken = parlour_intake::take(target.as_ref(), &home, host).map_err(|error| match error {
        parlour_intake::Error::Refused(cause) => Failure::Input(format!("the entry `{target}`: {cause}")),
        parlour_intake::Error::System(cause) => Failure::Run(cause),
    })?;
    taken.notes.iter().for_each(|note| output::complain("note", note));
    let spec_in = |game: &GameKind| {
        let mut spec = parlour_intake::spec(&home, target, game)?;
        spec.take("label");
        Ok(spec)
    };
    check::check_entry(host, &home, spec_in, game, games).map_err(Failure::input)
}

/// Listing a file's games runs it unconfined, which must not happen to a stranger's agent by a slip.
fn is_plainly_a_game(script: &Path) -> Result<bool, Failure> {
    let text = parlour_text::read(script, 64 << 20).map_err(Failure::Input)?;
    let imports = |module: &str| {
        let mut imports = text.lines().filter(|line| line.starts_with("import ") || line.starts_with("from "));
        imports.any(|line| line.split([' ', ',', '.']).any(|word| word == module))
    };
    Ok(imports("parlour") && !imports("parlour_agent") && (text.contains("Game") || text.contains("openspiel")))
}

fn sheet(reports: &[Report]) -> Sheet {
    let mut sheet = Sheet::new(["agent", "game", "check", "result", "detail"]);
    for Report { agent, game, findings, .. } in reports {
        sheet.rows.extend(findings.iter().map(|finding| {
            let result = finding.passed.map_or("not tried", |passed| if passed { "ok" } else { "FAILED" });
            Vec::from([agent, game, finding.check, result, &finding.detail].map(Cell::text))
        }));
    }
    sheet.footer.extend(reports.iter().all(Report::passed).then(|| "Every check passed.".to_owned()));
    sheet
}
