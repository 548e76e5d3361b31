//! `parlour tournament` and `parlour match`.

use std::path::PathBuf;

use parlour_tournament::{Settings, Tournament};

use crate::{failure::Failure, progress::Progress, standings::Layout};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlour tournament --agent bayes --agent decay:half_life=8 --out store
  parlour tournament --game trivia --precision 10 --format csv")]
pub struct Args {
    /// A TOML file of these settings, but for those of printing. Its `[host]` table takes `plugins` and the
    /// settings for running agents apart. A flag overrides its key, or adds to its list
    #[arg(value_name = "FILE.toml")]
    file: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    layout: Layout,
}

#[derive(clap::Args)]
#[command(mut_args = hide_if_tournament_only)]
#[command(after_help = "Example:
  parlour match --game leduc --agent search --agent random")]
pub struct MatchArgs {
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    layout: Layout,
}

fn hide_if_tournament_only(flag: clap::Arg) -> clap::Arg {
    if flag.get_help_heading() == Some(Settings::TOURNAMENT_ONLY) { flag.hide(true) } else { flag }
}

pub fn run(Args { file, layout, settings }: Args) -> Result<(), Failure> {
    let settings = if let Some(file) = file { settings.over_file(&file)? } else { settings };
    let (host, progress) = (parlour_agents::host(settings.host.clone()).map_err(Failure::input)?, Progress::new());
    play(settings.prepare(host.games(), &host, &|_| &[], &progress)?, progress, layout)
}

pub fn run_match(MatchArgs { layout, settings }: MatchArgs) -> Result<(), Failure> {
    let (host, progress) = (parlour_agents::host(settings.host.clone()).map_err(Failure::input)?, Progress::new());
    play(settings.prepare_match(host.games(), &host, &progress)?, progress, layout)
}

fn play(tournament: Tournament, progress: Progress, layout: Layout) -> Result<(), Failure> {
    let remedy = if tournament.out.is_some() { "the same command plays them" } else { "with --out, a run can resume" };
    let report = tournament.run(&progress)?;
    drop(progress);
    layout.print(&report)?;
    match report.missing {
        0 => Ok(()),
        missing => Err(Failure::run(format!("{missing} games were not played, as an agent was unavailable; {remedy}"))),
    }
}
