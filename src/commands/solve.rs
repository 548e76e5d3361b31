//! `parlour solve`: finds an equilibrium.

use std::{borrow::Cow, ops::ControlFlow, path::PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parlour_engine::{AnyGame, Seed, Spec};
use parlour_host::{Host, HostOptions};
use parlour_solver::{Error, Method, Report, Settings, Stopped};

use crate::{
    failure::Failure,
    output::{self, Cell, Format, Sheet},
    plugins::Plugins,
};

#[derive(clap::Args)]
pub struct Args {
    /// The game, which must list its chance
    #[arg(long, value_name = "SPEC")]
    game: String,
    /// Stop at this exploitability, in the game's payoff
    #[arg(long, value_name = "EXPLOITABILITY", default_value_t = Settings::default().target)]
    target: f64,
    /// The folder for the policy, the plot and the checkpoint. The same folder again resumes
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// dcfr lists the game; mccfr samples chance and the other seats; outcome samples single games [default: dcfr, or
    /// mccfr for more than two seats]
    #[arg(long)]
    method: Option<Method>,
    /// Stop after so many iterations in all [default: 1000000, unless --minutes is given]
    #[arg(long, value_name = "N")]
    iterations: Option<u64>,
    /// Stop after so many minutes
    #[arg(long, value_name = "N")]
    minutes: Option<f64>,
    /// The memory allowed
    #[arg(long, value_name = "MIB", default_value_t = Settings::default().memory)]
    memory: u64,
    /// Threads for dcfr. They change nothing in the result [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// The seed that sampling follows from [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    #[command(flatten)]
    plugins: Plugins,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Args { game, target, out, method, iterations, minutes, memory, threads, seed, plugins, format } = args;
    let (_, game) = load(&game, plugins.paths())?;
    let settings = Settings { method, target, iterations, minutes, memory, threads, seed, out };
    let bar = Bar::new();
    let (report, _) = parlour_solver::solve(&game, &settings, &mut |progress| {
        let figure = progress.exploitability.map(|figure| format!(", exploitability {figure:.2e}"));
        bar.show(progress.done, format!("{} iterations{}", progress.iterations, figure.unwrap_or_default()));
        ControlFlow::Continue(())
    })?;
    drop(bar);
    if let Some(warning) = shortfall(&report) {
        output::complain("warning", &warning);
    }
    Ok(output::print(format, &report, &sheet(&report))?)
}

/// A host with these `plugins`, and the game of `spec` from its catalogue.
pub fn load(spec: &str, plugins: Vec<PathBuf>) -> Result<(Host, AnyGame), Failure> {
    let host = parlour_agents::host(HostOptions { plugins, ..HostOptions::default() }).map_err(Failure::input)?;
    let spec: Spec = spec.parse().map_err(Failure::input)?;
    let game = parlour_arena::load_from(host.games(), &spec).map_err(Failure::input)?;
    game.notices().iter().for_each(|notice| output::complain("note", notice));
    Ok((host, game))
}

/// A progress bar, which is drawn only on a terminal.
pub struct Bar(ProgressBar);

impl Bar {
    const TICKS: u64 = 1000;

    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:30} {percent}%  {msg}").expect("the template is valid");
        let bar = Self(ProgressBar::new(Self::TICKS).with_style(style).with_finish(ProgressFinish::AndClear));
        bar.show(0.0, "listing the game");
        bar
    }

    pub fn show(&self, done: f64, message: impl Into<Cow<'static, str>>) {
        self.0.set_position((done * Self::TICKS as f64) as u64);
        self.0.set_message(message);
    }
}

fn shortfall(report: &Report) -> Option<String> {
    let flag = match report.stopped {
        Stopped::Memory => "--memory",
        Stopped::Iterations if report.exploitability.is_some() => "--iterations",
        Stopped::Minutes if report.exploitability.is_some() => "--minutes",
        _ => return None,
    };
    Some(format!("it stopped at the limit of `{flag}`, short of the target; raise that to go further"))
}

fn sheet(report: &Report) -> Sheet {
    let header = ["game", "method", "information states", "iterations", "exploitability", "NashConv", "value"];
    let mut sheet = Sheet::new(header);
    let counts = [Cell::count(report.information_states), Cell::count(report.iterations)];
    let figures = [report.exploitability, report.nash_conv, Some(report.value)].map(|figure| Cell::decimal(figure, 9));
    sheet.rows.push([&[Cell::text(&report.game), Cell::text(report.method)], &counts[..], &figures].concat());
    let margin = report.value_margin.map(|margin| format!(", to within {margin:.4} at 95%")).unwrap_or_default();
    sheet.footer.push(format!("The value is what seat 0 expects when every seat plays the policy{margin}."));
    sheet.footer.extend((report.resumed_from > 0).then(|| format!("It resumed at iteration {}.", report.resumed_from)));
    sheet.footer.extend(report.caveats.iter().cloned());
    sheet.footer.push(match &report.settings.out {
        Some(folder) => format!("Play it as nash:policy={}", folder.display()),
        None => "The policy was not kept; `--out DIR` keeps it.".to_owned(),
    });
    sheet
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(cause) => Self::Input(cause),
            Error::Run(cause) => Self::Run(cause),
        }
    }
}
