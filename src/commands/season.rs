//! `parlour season`: a competition of many nights.

use std::{
    path::PathBuf,
    thread::sleep,
    time::{Duration, Instant},
};

use parlour_engine::Seed;
use parlour_host::HostOptions;
use parlour_season::{InboxState, Leaderboard, Listing};
use parlour_tournament::RankedBy;

use crate::{
    failure::Failure,
    output::{self, Cell, Format, Sheet},
    plugins::Plugins,
    progress::Progress,
    standings::Layout,
};

/// A hand-in that has not changed for this long has finished arriving.
const LOOK_EVERY: Duration = Duration::from_secs(3);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const AFTER_A_FAILURE: Duration = Duration::from_secs(5 * 60);

#[derive(clap::Subcommand)]
pub enum Season {
    /// Make a season's folder, with its season.toml and an empty inbox.
    Init(InitArgs),
    /// Play a night: take the inbox, play, and write the site and the feedback. The same command resumes one.
    Run(RunArgs),
    /// Freeze the entries of the last night, and play a round robin among them on new deals.
    Final(FinalArgs),
}

#[derive(clap::Args)]
pub struct InitArgs {
    /// The season's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The game, such as `hat:players=5,fog=0.5`; see `parlour games`
    #[arg(long, value_name = "SPEC")]
    game: String,
    /// An agent of your own, which plays as a landmark. Repeat it for each
    #[arg(long = "agent", value_name = "SPEC")]
    agents: Vec<String>,
    /// The site's heading
    #[arg(long, value_name = "TEXT", default_value = "Parlour season")]
    title: String,
    #[command(flatten)]
    plugins: Plugins,
}

#[derive(clap::Args)]
pub struct RunArgs {
    /// Games in the night [default: as in season.toml, or else 250 for each entrant]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Keep running, and play another night whenever the inbox has changed, or a day has passed
    #[arg(long)]
    watch: bool,
    /// How to print the leaderboard
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    playing: Playing,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("length").args(["precision", "score_precision", "games"]).required(true).multiple(true))]
pub struct FinalArgs {
    /// Play until every rating's 95% interval is within this many Elo to each side
    #[arg(long, value_name = "ELO")]
    precision: Option<f64>,
    /// The same for mean scores, in a game that is played for a score
    #[arg(long, value_name = "SCORE")]
    score_precision: Option<f64>,
    /// Games in all; with a precision, the most to play [default: 10000000]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    layout: Layout,
}

#[derive(clap::Args)]
struct Playing {
    /// The folder that `season init` made
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Games played at once [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// For a rehearsal, what every deal follows from [default: a new secret for each round]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    #[command(flatten, next_help_heading = "Agents")]
    host: HostOptions,
}

impl Season {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::Init(InitArgs { folder, game, agents, title, plugins }) => {
                parlour_season::init(&folder, &game, &title, &agents, &plugins.host()?, &Progress::new())?;
                let next =
                    format!("put each entry in `{}`, as LABEL.zip, LABEL.py or LABEL/", folder.join("inbox").display());
                output::complain("note", &next);
                Ok(())
            }
            Self::Run(args) if args.watch => args.watch(),
            Self::Run(args) => args.night(),
            Self::Final(FinalArgs { precision, score_precision, games, playing, layout }) => {
                layout.print(&playing.with(|season| season.play_final(precision, score_precision, games))?)
            }
        }
    }
}

impl Playing {
    fn with<T>(
        &self,
        work: impl FnOnce(&mut parlour_season::Season<'_>) -> Result<T, parlour_season::Error>,
    ) -> Result<T, Failure> {
        let progress = Progress::new();
        let mut season =
            parlour_season::Season::open(&self.folder, self.host.clone(), parlour_agents::host, &progress)?;
        (season.seed, season.threads) = (self.seed, self.threads);
        Ok(work(&mut season)?)
    }
}

impl RunArgs {
    fn night(&self) -> Result<(), Failure> {
        let board = self.playing.with(|season| season.run(self.games))?;
        Ok(output::print(self.format, &board, &sheet(&board))?)
    }

    /// Once a night has been played, no failure ends the watch: the disk may be cleared, or the roster mended.
    fn watch(&self) -> Result<(), Failure> {
        let look = || InboxState::of(&self.playing.folder);
        let (mut taken, mut due) = (look(), Instant::now() + DAY);
        self.night()?;
        loop {
            let before = look();
            sleep(LOOK_EVERY);
            if Instant::now() >= due || before != taken && before == look() {
                (taken, due) = (before, Instant::now() + DAY);
                match self.night() {
                    Ok(()) => {}
                    Err(Failure::Input(cause) | Failure::Run(cause)) => {
                        output::complain("error", &cause);
                        due = Instant::now() + AFTER_A_FAILURE;
                    }
                    Err(closed) => return Err(closed),
                }
            }
        }
    }
}

fn sheet(board: &Leaderboard) -> Sheet {
    let (figure, places) = if board.ranked_by == RankedBy::Score { ("score", 3) } else { ("rating", 0) };
    let mut sheet = Sheet::new(["rank", "name", "version", figure, "low", "high", "change", "games", "faults"]);
    let row = |it: &Listing| {
        let figures =
            [it.rating.or(it.score), it.rating_low.or(it.score_low), it.rating_high.or(it.score_high), it.change];
        let cells = [Cell::count(it.rank), Cell::text(&it.name), Cell::count(it.version)].into_iter();
        cells
            .chain(figures.map(|figure| Cell::decimal(figure, places)))
            .chain([it.games, it.faults].map(Cell::count))
            .collect()
    };
    sheet.rows = board.agents.iter().map(row).collect();
    let Leaderboard { night, games, game, .. } = board;
    sheet.footer.push(format!("Night {night}: {games} games of {game}. Low and high bound a 95% interval."));
    sheet.footer.extend(board.absent.iter().map(|absent| format!("{} is not listed: {}.", absent.name, absent.why)));
    sheet
}
