//! `parlour play`.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use parlour_engine::Seed;
use parlour_host::HostOptions;
use parlour_live::Lobby;
use parlour_terminal::{Console, PlayError, Sitting};

use crate::failure::Failure;

#[derive(clap::Args)]
#[command(after_help = "Example:
  parlour play --game hat:fog=0.3 --agent bluffer --save game.json")]
pub struct Args {
    /// The game, such as `hat:fog=0.3` or `trivia:bank=FILE` [default: a plugin's first game, or hat]
    #[arg(long, value_name = "SPEC")]
    game: Option<String>,
    /// An opponent: `easy`, `medium`, `hard`, `adaptive`, or see `parlour agents`. Repeat it for each. If the game needs more players, copies fill the seats
    #[arg(long = "agent", value_name = "SPEC")]
    agents: Vec<String>,
    /// Your seat. Seat 0 starts
    #[arg(long, value_name = "N", default_value_t = 0)]
    seat: usize,
    /// Your name
    #[arg(long)]
    name: Option<String>,
    /// The seed of the deal [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// Save the game here after every move. If the file holds an unfinished game, that one is played
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The share of games that `--agent adaptive` lets you win. With --save it learns from game to game [default: 0.5]
    #[arg(long, value_name = "SHARE")]
    win_rate: Option<f64>,
    #[command(flatten)]
    host: HostOptions,
}

pub fn run(Args { game, agents, seat, name, seed, save, win_rate, host }: Args) -> Result<(), Failure> {
    let mut host = parlour_agents::host(host).map_err(Failure::input)?;
    save.iter().for_each(|save| host.hide(save));
    let lobby = Lobby::new(host);
    let (input, output) = (&mut io::stdin().lock(), &mut io::stdout().lock());
    let console = Console { is_terminal: input.is_terminal() && output.is_terminal(), input, output };
    Sitting { game, agents, seat, name, seed, save, win_rate }.play(&lobby, console).map_err(|error| match error {
        PlayError::Input(cause) => Failure::Input(cause),
        PlayError::System(cause) => Failure::Run(cause),
        PlayError::Console(error) => error.into(),
    })
}
