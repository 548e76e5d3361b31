//! The `parlour` command. It parses arguments and prints; the work is done by the crates it calls.

mod commands;
mod failure;
mod leaderboard;
mod listing;
mod output;
mod plugins;
mod progress;
mod standings;

use std::process::ExitCode;

use clap::Parser;
use parlour_host::worker;

use crate::failure::Failure;

// The worker is no part of `Command`, since completions would offer even a hidden subcommand.
#[derive(Parser)]
#[command(name = "parlour")]
enum Invocation {
    #[command(flatten)]
    ByUser(Box<commands::Command>),
    /// A host starts its keepers and workers with this.
    #[command(hide = true)]
    Worker(worker::Args),
}

fn main() -> ExitCode {
    worker::offer_this_program();
    let done = match Invocation::parse() {
        Invocation::ByUser(command) => command.run().map(|()| 0),
        Invocation::Worker(args) => {
            worker::run(args, || parlour_agents::built_in_host(Default::default())).map_err(Failure::Run)
        }
    };
    done.map_or_else(Failure::report, ExitCode::from)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_example_in_the_help_is_accepted() {
        let command = Invocation::command();
        let helps = command.get_subcommands().chain([&command]).filter_map(clap::Command::get_after_help);
        let helps: String = helps.map(|help| format!("{help}\n")).collect();
        let examples: Vec<_> = helps.lines().filter(|line| line.starts_with("  parlour ")).collect();
        assert!(examples.len() >= 10, "{examples:?}");
        for example in examples {
            let words = example.split_whitespace().take_while(|word| *word != "&&");
            assert_eq!(Invocation::try_parse_from(words).err().map(|error| error.to_string()), None, "{example}");
        }
    }
}
