//! `parlour deceit`: the leaderboards of liars and of detectors.

use std::path::PathBuf;

use parlour_engine::Label;
use parlour_tournament::DeceitReport;

use crate::{
    failure::Failure,
    output::{self, Cell, Format, Sheet},
    plugins::Plugins,
};

#[derive(clap::Args)]
#[command(after_help = "Example:
  parlour tournament --game liars_dice --games 2000 --out store
  parlour deceit store")]
pub struct Args {
    /// Stores made by `--out`, or a folder of them. Several are merged as the shards of one tournament
    #[arg(value_name = "DIR", required = true)]
    stores: Vec<PathBuf>,
    /// What counts as a lie: lie, false, bluff or bait [default: the first of these that occurs]
    #[arg(long, value_name = "LABEL")]
    label: Option<Label>,
    /// How to print the leaderboards
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    plugins: Plugins,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (archive, host) = args.plugins.open_stores(&args.stores)?;
    let report = DeceitReport::new(&archive, &archive.game(host.games())?, args.label)?;
    report.ratings.warnings.iter().for_each(|warning| output::complain("warning", warning));
    Ok(output::print(args.format, &report, &sheet(&report, args.format))?)
}

fn sheet(report: &DeceitReport, format: Format) -> Sheet {
    let header = match format {
        Format::Csv => ["rating_low", "rating_high", "lies_doubted", "honest_doubted"],
        _ => ["low", "high", "lies doubted", "honest doubted"],
    };
    let mut sheet =
        Sheet::new([&["role", "group", "rank", "name", "rating"][..], &header, &["lies", "honest"]].concat());
    for (role, board) in [("liar", &report.ratings.liars), ("detector", &report.ratings.detectors)] {
        for agent in board {
            let group = Cell::whole(agent.group.map(|group| group + 1));
            let mut row = vec![Cell::text(role), group, Cell::whole(agent.rank), Cell::text(&agent.name)];
            let figures = [agent.rating, agent.rating_low, agent.rating_high, agent.lies_doubted, agent.honest_doubted];
            row.extend(figures.map(|figure| Cell::decimal(figure, if format == Format::Csv { 6 } else { 3 })));
            row.extend([agent.lies, agent.honest].map(Cell::count));
            sheet.rows.push(row);
        }
    }
    if format != Format::Csv && report.ratings.liars.iter().all(|liar| liar.group.unwrap_or(0) == 0) {
        sheet.header.remove(1);
        sheet.rows.iter_mut().for_each(|row| drop(row.remove(1)));
    }
    sheet.footer = vec![
        format!(
            "{} games of {}. A lie is a claim labelled `{}`: {}.",
            report.games, report.game, report.label, report.meaning
        ),
        "A liar's rating is the share of its lies that are believed.".to_owned(),
        "A detector's is the share of lies that it doubts, less the share of honest claims that it doubts.".to_owned(),
        "Shares are corrected to what they would be against the whole field. Intervals are 95%.".to_owned(),
    ];
    sheet
}
