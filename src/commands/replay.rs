//! `parlour replay`: one stored game. It is printed as it is played back, since a game may have millions of steps.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use parlour_engine::Seat;
use parlour_store::{Archive, RELEASE, StoreError, stores_under};
use parlour_tournament::{InSeries, Step, Story};
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::{
    failure::Failure,
    output::{self, Cell, Format, Sheet, terminal_text},
    plugins::Plugins,
};

/// Enough to reach the shards of a round from the `nights` of its season.
const DEEPEST_STORE: usize = 3;

#[derive(clap::Args)]
#[command(after_help = "Example:
  parlour replay store 0 --seat 1")]
pub struct Args {
    /// A store made by `--out`. With an id, it may be a folder of stores, such as a season
    #[arg(value_name = "DIR")]
    store: PathBuf,
    /// The game's number in the store, from 0; or its id, as a report gives it, or the start of that
    game: String,
    /// Show only what this seat saw. Without it, everything is shown
    #[arg(long, value_name = "N", value_parser = parse_seat)]
    seat: Option<Seat>,
    /// Also show the whole position after each action
    #[arg(long, conflicts_with = "seat")]
    positions: bool,
    /// How to print the game
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    plugins: Plugins,
}

fn parse_seat(text: &str) -> Result<Seat, String> {
    text.parse::<u64>().map_err(|error| error.to_string())?.try_into()
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (archive, host) = args.plugins.open_stores(&holders(args.store, &args.game)?)?;
    let (game, record) = (archive.game(host.games())?, archive.find(&args.game)?);
    let story = Story::outline(&archive, &game, &record, args.seat)?;
    let steps = || story.each_step(&archive, &game, &record, args.positions || args.format == Format::Json);
    let out = &mut BufWriter::new(io::stdout().lock());
    match args.format {
        Format::Table => tell(out, &story, steps())?,
        Format::Json => {
            let mut outline = json!(story);
            outline.as_object_mut().map(|fields| fields.shift_remove("steps"));
            let settings = json!({ "game": game.public_spec(None).to_string() });
            let told = Told {
                release: RELEASE,
                played_by: archive.release_of(&record),
                settings,
                outline,
                steps: Lazy(steps),
            };
            serde_json::to_writer_pretty(&mut *out, &told).map_err(io::Error::from)?;
            writeln!(out)?;
        }
        format => {
            let has_reasons = steps().any(|step| step.reasons.is_some());
            let mut sheet =
                Sheet::new(["step", "seat", "action", "events"].into_iter().chain(has_reasons.then_some("reasons")));
            sheet.footer.push(story.result());
            output::write_rows(
                out,
                format,
                sheet,
                steps().enumerate().map(|(index, step)| row(index, step, has_reasons)),
            )?;
        }
    }
    Ok(out.flush()?)
}

/// The stores under `folder` that have `game`, if that is an id. A number has a meaning only within one whole.
fn holders(folder: PathBuf, game: &str) -> Result<Vec<PathBuf>, Failure> {
    // A season's other folders hold its entrants' files.
    let is_season = folder.join("season.toml").is_file();
    let roots = if is_season { vec![folder.join("final"), folder.join("nights")] } else { vec![folder.clone()] };
    let mut stores: Vec<_> = roots.iter().flat_map(|root| stores_under(root, DEEPEST_STORE)).collect();
    let shown = folder.display();
    if stores.is_empty() || stores[0] == folder {
        return Ok(vec![folder]);
    }
    if !game.contains('-') {
        return match Archive::open_within(&[&folder]) {
            Err(StoreError::Absent(_)) => Err(Failure::input(format!(
                "`{shown}` is no store itself; give the game's id, or name a store such as `{}`",
                stores[0].display()
            ))),
            _ => Ok(vec![folder]),
        };
    }
    stores.retain(|store| match Archive::open(&[store]).and_then(|archive| archive.find(game)) {
        Ok(_) => true,
        Err(StoreError::Mismatch(_)) => false,
        Err(error) => {
            output::complain("warning", &error.to_string());
            false
        }
    });
    match Archive::open(&stores) {
        _ if stores.is_empty() => Err(Failure::input(format!("no store under `{shown}` has a game `{game}`"))),
        Err(StoreError::Mismatch(_)) => {
            let list: String = stores.iter().map(|store| format!("\n  {}", store.display())).collect();
            Err(Failure::input(format!("several stores have a game `{game}`; name one:{list}")))
        }
        _ => Ok(stores),
    }
}

#[derive(Serialize)]
struct Told<'a, S> {
    release: &'a str,
    played_by: &'a str,
    settings: serde_json::Value,
    #[serde(flatten)]
    outline: serde_json::Value,
    steps: S,
}

/// A list that is made as it is written.
struct Lazy<F>(F);

impl<F: Fn() -> I, I: Iterator<Item = Step>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

fn tell(out: &mut impl Write, story: &Story, steps: impl Iterator<Item = Step>) -> io::Result<()> {
    let mut say =
        |indent: &str, text: &str| text.lines().try_for_each(|line| writeln!(out, "{indent}{}", terminal_text(line)));
    let viewer = story.seen_by.map_or("with everything shown".to_owned(), |seat| format!("as {seat} saw it"));
    say("", &format!("Game {}, {viewer}", story.id))?;
    if let Some(InSeries { number, place, .. }) = story.series {
        say(
            "",
            &format!("It is game {} of series {number}, which has {} games, counted from 0", place.game, place.games),
        )?;
    }
    story.seats.iter().enumerate().try_for_each(|(seat, label)| say("", &format!("seat {seat} is {label}")))?;
    for step in steps {
        if let (Some(seat), Some(action)) = (step.seat, &step.action) {
            say("", &format!("{seat}: {}", terminal_text(action)))?;
        }
        step.reasons.iter().try_for_each(|reasons| say("  (private note) ", reasons))?;
        step.truth.iter().chain(&step.events).try_for_each(|event| say("  ", &terminal_text(event)))?;
        if let Some(position) = &step.position {
            say("    | ", position)?;
        }
    }
    say("", &terminal_text(&story.result()))?;
    story.logs.iter().try_for_each(|(seat, log)| say("", &format!("Log of {seat}:")).and_then(|()| say("  | ", log)))
}

fn row(index: usize, step: Step, has_reasons: bool) -> Vec<Cell> {
    let seat = Cell::whole(step.seat.map(Seat::index));
    let cells =
        [Cell::count(index), seat, Cell::text(step.action.unwrap_or_default()), Cell::text(step.events.join("; "))];
    cells.into_iter().chain(has_reasons.then(|| Cell::text(step.reasons.unwrap_or_default()))).collect()
}
