//! `parlour export`: a dataset from stored games.

use std::path::PathBuf;

use parlour_datasets::{Rows, Split};
use serde_json::json;

use crate::{
    failure::Failure,
    output::{self, Cell, Format, Sheet},
    plugins::Plugins,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlour export store --to claims.parquet
  parlour export store --rows events --to events.parquet
  parlour export store --rows games --to results.csv")]
pub struct Args {
    /// Stores made by `--out`, or a folder of them. Several are merged as the shards of one tournament
    #[arg(value_name = "DIR", required = true)]
    stores: Vec<PathBuf>,
    /// The file to write, ending in .parquet or .csv
    #[arg(long, value_name = "FILE", visible_alias = "out")]
    to: PathBuf,
    /// What a row stands for; `games` has one for each seat of each game, `events` one for each event that each seat
    /// observed, and `answers` one for each answer to a question [default: claims, but decisions in leduc and in a
    /// game without labels]
    #[arg(long, value_parser = Rows::ALL.map(|(_, name)| name))]
    rows: Option<String>,
    /// How to print what was written
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    plugins: Plugins,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let kind = args.rows.as_deref().and_then(Rows::named);
    let (archive, host) = args.plugins.open_stores(&args.stores)?;
    let exported = match kind {
        Some(Rows::Games) => parlour_datasets::export_games(&archive, &args.to),
        _ => parlour_datasets::export(&archive, &archive.game(host.games())?, kind, &args.to),
    };
    let exported = exported.map_err(parlour_tournament::Error::from)?;
    let kind = exported.kind.name();
    let (file, rows) = (args.to.display().to_string(), exported.rows.iter().sum::<u64>());
    let mut json = json!({ "file": file, "kind": kind, "games": exported.games, "rows": rows });
    json["settings"] =
        json!({ "game": archive.manifest().settings, "stores": output::paths(&args.stores), "rows": kind });
    let noun = if exported.kind == Rows::Games { "seats" } else { kind };
    let mut sheet = Sheet::new(["split", noun]);
    for split in [Split::Train, Split::Validation, Split::Test] {
        json["splits"][split.name()] = exported.rows[split as usize].into();
        sheet.rows.push(vec![Cell::text(split.name()), Cell::count(exported.rows[split as usize])]);
    }
    sheet.footer.push(format!("Wrote {rows} {noun} from {} games to {file}.", exported.games));
    Ok(output::print(args.format, &json, &sheet)?)
}
