//! `parlour rate`: ratings for results from elsewhere.

use std::{io, path::PathBuf};

use parlour_ratings::{Options, ReadOptions, Results};
use serde_json::json;

use super::bank::TableFlags;
use crate::{
    failure::Failure,
    leaderboard,
    output::{self, Format},
};

#[derive(clap::Args)]
pub struct Args {
    /// CSV, a workbook, JSON Lines or Parquet with columns such as `game,agent,place`, `winner,loser`, `a,b,result` or
    /// `ranking`; or PGN. The roles for --columns are game, agent, place, score, penalty, result, winner, loser, draw,
    /// a, b, ranking, seat and deal. Use - for standard input
    file: PathBuf,
    #[command(flatten)]
    table: TableFlags,
    /// The weight of the prior that keeps an unbeaten agent finite: 1 is a standard deviation of 600 Elo, and 0 is none.
    #[arg(long, value_name = "WEIGHT", default_value_t = Options::default().prior, value_parser = leaderboard::parse_prior)]
    prior: f64,
    /// Print each agent's score against each other, in place of the leaderboard. JSON always has both.
    #[arg(long)]
    head_to_head: bool,
    /// How to print the results.
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let TableFlags { columns, encoding } = &args.table;
    let options = ReadOptions::parse(columns.as_deref(), encoding.as_deref()).map_err(Failure::input)?;
    let results = match args.file.as_os_str() == "-" {
        true => Results::read_with(io::stdin(), "standard input", &options),
        false => Results::open_with(&args.file, &options),
    };
    let results = results.map_err(Failure::input)?;
    let analysis = results.analyse(args.prior);
    let names = analysis.agents.iter().map(|agent| agent.name.as_str());
    let mut sheet = match args.head_to_head {
        true => leaderboard::head_to_head(names, &analysis.head_to_head),
        false => leaderboard::sheet(&analysis),
    };
    sheet.footer.push(format!("Read as {}.", results.read_as()));
    results.encoding_note().inspect(|note| output::complain("warning", note));
    leaderboard::warn(&analysis);
    let settings = json!({"file": args.file.to_string_lossy(), "read_as": results.read_as(), "prior": args.prior});
    Ok(output::print(args.format, &args.table.beside(&analysis, settings), &sheet)?)
}
