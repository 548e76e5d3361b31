//! `parlour agents`.

use parlour_engine::{Param, Spec, SpecError};
use parlour_host::HostOptions;
use serde::Serialize;

use crate::{
    failure::Failure,
    listing::{self, Item},
    output::Format,
};

#[derive(clap::Args)]
pub struct Args {
    /// Show only these agents, and say what each of their parameters does
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Show only the agents that play this game
    #[arg(long, value_name = "SPEC")]
    game: Option<Spec>,
    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    host: HostOptions,
}

#[derive(Serialize)]
struct Agent<'a> {
    name: &'a str,
    games: Vec<&'a str>,
    source: String,
    about: &'a str,
    wants_bank: bool,
    params: &'a [Param],
}

pub fn run(args: Args) -> Result<(), Failure> {
    let host = parlour_agents::host(args.host).map_err(Failure::input)?;
    let game =
        args.game.map(|spec| parlour_arena::load_from(host.games(), &spec)).transpose().map_err(Failure::input)?;
    let offers: Vec<_> =
        host.offers().filter(|offer| game.as_ref().is_none_or(|game| offer.plays(game.kind()))).collect();
    let names = offers.iter().map(|offer| offer.name.as_str());
    if let Some(unknown) = args.names.iter().find(|name| names.clone().all(|known| known != *name)) {
        return Err(Failure::input(SpecError::unknown("agent", unknown, names)));
    }
    let agents: Vec<_> = (offers.iter().filter(|offer| args.names.is_empty() || args.names.contains(&offer.name)))
        .map(|offer| Agent {
            name: &offer.name,
            games: match &offer.game {
                Some((name, _)) => vec![name],
                None => host.games().iter().map(|kind| kind.name).collect(),
            },
            source: offer.source.to_string(),
            about: &offer.about,
            wants_bank: offer.wants_bank,
            params: &offer.params,
        })
        .collect();
    let items: Vec<_> = (agents.iter())
        .map(|Agent { name, games, source, about, params, .. }| Item {
            name,
            about,
            facts: vec![("games", games.join(", ")), ("source", source.clone())],
            params,
        })
        .collect();
    Ok(listing::print(args.format, &serde_json::json!({ "agents": agents }), &items, !args.names.is_empty())?)
}
