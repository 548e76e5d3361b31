//! One module a subcommand.

mod agents;
mod ask;
mod bank;
mod calibrate;
mod deceit;
mod detect;
mod exploit;
mod export;
mod games;
mod luck;
mod play;
mod plugin;
mod rate;
mod replay;
mod report;
mod season;
mod serve;
mod shell;
mod solve;
mod tournament;
mod train;

use crate::failure::Failure;

const FIRST_STEPS: &str = "To begin:
  parlour tournament
  parlour play

A SPEC names a game or an agent, with any of its parameters: hat:players=5,fog=0.5 or decay:half_life=8. A store is a \
folder of games, which --out makes.

Results go to standard output, and all else to standard error. The exit code is 0 on success, 2 for bad usage or \
input, and 1 for any other failure.";

/// Tournaments between AI opponents in games of hidden information.
#[derive(clap::Parser)]
#[command(name = "parlour", version, max_term_width = 120, after_help = FIRST_STEPS)]
pub enum Command {
    /// List the games, with their parameters.
    Games(games::Args),
    /// List the agents, with their parameters and where each was loaded from.
    Agents(agents::Args),
    /// Play one fixed line-up, with an --agent for each seat. They take the seats in turn.
    Match(tournament::MatchArgs),
    /// Play many agents against each other, and rate them.
    Tournament(tournament::Args),
    /// Run a competition of many nights, from a folder of hand-ins.
    #[command(subcommand)]
    Season(season::Season),
    /// Show the leaderboard of one or more stores, or write it as a page.
    Report(report::Args),
    /// Show the mean scores of stored games with the luck taken out, in a game that can be solved.
    Luck(luck::Args),
    /// Rate the agents of stored games apart as liars and as detectors.
    Deceit(deceit::Args),
    /// Show a stored game, as one seat saw it or with everything shown.
    Replay(replay::Args),
    /// Play against agents in the terminal.
    Play(play::Args),
    /// Serve the web table, and the HTTP and WebSocket API.
    Serve(serve::Args),
    /// Write the claims, decisions, events, answers or results of stored games as Parquet or CSV.
    Export(export::Args),
    /// Learn a policy against the given agents, or by self-play. The same command again resumes it.
    Train(train::Args),
    /// Learn a bluff detector, and score it against baselines.
    Detect(detect::Args),
    /// Find an equilibrium of a small game, for the agent `nash` to play. The same command again resumes it.
    Solve(solve::Args),
    /// Learn or compute a best response to one agent, and report what it gains.
    Exploit(exploit::Args),
    /// Check, convert or calibrate a question bank, put it to agents, or judge answers.
    #[command(subcommand)]
    Bank(bank::Bank),
    /// Rate agents from the results of games that were played elsewhere.
    Rate(rate::Args),
    /// Start an agent or a game of your own, or test one.
    #[command(subcommand)]
    Plugin(plugin::Plugin),
    /// Print a script that completes these commands and flags in a shell.
    Completions(shell::CompletionsArgs),
    /// Write a manual page for each of these commands.
    Man(shell::ManArgs),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::Games(args) => games::run(args),
            Self::Agents(args) => agents::run(args),
            Self::Match(args) => tournament::run_match(args),
            Self::Tournament(args) => tournament::run(args),
            Self::Season(season) => season.run(),
            Self::Report(args) => report::run(args),
            Self::Luck(args) => luck::run(args),
            Self::Deceit(args) => deceit::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Play(args) => play::run(args),
            Self::Serve(args) => serve::run(args),
            Self::Export(args) => export::run(args),
            Self::Train(args) => train::run(args),
            Self::Detect(args) => detect::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Exploit(args) => exploit::run(args),
            Self::Bank(bank) => bank.run(),
            Self::Rate(args) => rate::run(args),
            Self::Plugin(plugin) => plugin.run(),
            Self::Completions(args) => shell::completions(args),
            Self::Man(args) => shell::man(args),
        }
    }
}
