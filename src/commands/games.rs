//! `parlour games`.

use parlour_engine::{GameKind, Param};
use serde::Serialize;

use crate::{
    failure::Failure,
    listing::{self, Item},
    output::Format,
    plugins::Plugins,
};

#[derive(clap::Args)]
pub struct Args {
    /// Show only these games
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    plugins: Plugins,
    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Game {
    name: &'static str,
    version: u32,
    about: &'static str,
    rules: &'static str,
    source: &'static str,
    params: Vec<Param>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let host = args.plugins.host()?;
    let named: Vec<_> =
        args.names.iter().map(|name| host.game_kind(name)).collect::<Result<_, _>>().map_err(Failure::input)?;
    let games: Vec<_> = (if named.is_empty() { host.games() } else { &named }.iter())
        .map(|kind @ &GameKind { name, version, about, rules, source, .. }| Game {
            name,
            version,
            about,
            rules,
            source,
            params: kind.params(),
        })
        .collect();
    let items: Vec<_> = (games.iter())
        .map(|Game { name, version, about, source, params, .. }| Item {
            name,
            about,
            facts: vec![("version", version.to_string()), ("source", source.to_string())],
            params,
        })
        .collect();
    Ok(listing::print(args.format, &serde_json::json!({ "games": games }), &items, true)?)
}
