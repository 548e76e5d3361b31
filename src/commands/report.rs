//! `parlour report`: the leaderboard of stored games.

use std::path::{Path, PathBuf};

use parlour_ratings::Options;
use parlour_tournament::html::{self, PageOptions};

use crate::{
    failure::Failure,
    leaderboard,
    output::{self, Format},
    plugins::Plugins,
    standings::Layout,
};

#[derive(clap::Args)]
#[command(after_help = "Example:
  parlour report store --public --out site/index.html")]
pub struct Args {
    /// Stores made by `--out`, or a folder of them. Several are merged as the shards of one tournament
    #[arg(value_name = "DIR", required = true)]
    stores: Vec<PathBuf>,
    /// Also write it to this file, whose ending gives the form: .html (a self-contained page), .json, .csv, .md or .txt
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Leave out seeds, logs, and the questions of a private bank, so that it can be published
    #[arg(long)]
    public: bool,
    /// The page's heading
    #[arg(long, value_name = "TEXT", default_value_t = PageOptions::default().title)]
    title: String,
    /// How many games the page's viewer holds
    #[arg(long, value_name = "N", default_value_t = PageOptions::default().sample as u8)]
    sample: u8,
    /// The weight of the prior that keeps an unbeaten agent finite; 0 turns it off
    #[arg(long, value_name = "WEIGHT", default_value_t = Options::default().prior, value_parser = leaderboard::parse_prior)]
    prior: f64,
    #[command(flatten)]
    plugins: Plugins,
    #[command(flatten)]
    layout: Layout,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let file = args.out.as_deref().map(|path| format_of(path).map(|format| (path, format))).transpose()?;
    let (mut archive, host) = args.plugins.open_stores(&args.stores)?;
    let report = parlour_tournament::report_among(
        host.games(),
        &mut archive,
        &Options { prior: args.prior, ..Options::default() },
    )?;
    let report = if args.public { report.public() } else { report };
    if let Some((path, format)) = file {
        let mut bytes = Vec::new();
        if let Some(format) = format {
            output::write(&mut bytes, format, &report, &args.layout.sheet(&report, format))?;
        } else {
            let mut options = PageOptions::default();
            (options.title, options.public, options.sample) = (args.title, args.public, args.sample.into());
            bytes = html::page(&report, &archive, host.games(), &options)?.into_bytes();
        }
        output::replace(path, &bytes)?;
    }
    args.layout.print(&report)
}

/// `None` is a page.
fn format_of(path: &Path) -> Result<Option<Format>, Failure> {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "html" | "htm" => Ok(None),
        "json" => Ok(Some(Format::Json)),
        "csv" => Ok(Some(Format::Csv)),
        "md" => Ok(Some(Format::Markdown)),
        "txt" => Ok(Some(Format::Table)),
        _ => Err(Failure::input(format!("`{}` must end in .html, .json, .csv, .md or .txt", path.display()))),
    }
}
