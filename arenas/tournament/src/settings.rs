//! A tournament as a user describes it. One struct is both the flags and the file, so they say the same things.

use std::path::{Path, PathBuf};

use parlour_engine::Seed;
use parlour_host::HostOptions;
use serde::{Deserialize, Serialize};

use crate::{Error, Seatings, Shard, error::refuse, toml_file};

/// The kinds of [`Schedule`](crate::Schedule) that a tournament can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ScheduleName {
    /// Everyone meets everyone; a large field samples its tables
    #[serde(alias = "round_robin")]
    RoundRobin,
    /// The challenger against copies of each of the others
    Gauntlet,
    /// Rounds in which neighbours in the ratings meet
    Swiss,
    /// Two agents, until it is clear whether the challenger is better
    Sprt,
}

/// An entry whose label and owner are the operator's choice, whatever it says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enrolment {
    /// Its name in results.
    pub label: String,
    /// Whose it is.
    pub owner: Option<String>,
    /// The folder that holds its entry.toml.
    pub folder: PathBuf,
    /// The zip or folder that it was built from, if a store is to know it by that.
    pub handed_in: Option<PathBuf>,
}

/// What the user said. Whatever is unset takes its default when the tournament is prepared.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The game, such as `hat:players=5,fog=0.5`; see `parlour games` [default: a plugin's first game, or hat, with fog=0.5 in a tournament]
    #[arg(long, value_name = "SPEC")]
    pub game: Option<String>,
    /// An agent, such as `decay:half_life=8,label=sleepy`; see `parlour agents`. Repeat it for each [default:
    /// in a tournament, a field of the game's bundled agents]
    #[arg(long = "agent", value_name = "SPEC")]
    pub agents: Vec<String>,
    /// Games in all, rounded up to seat a table evenly [default: 20000; 1000 for a match; a cap of 1000000 for sprt,
    /// and of 10000000 with a precision]
    #[arg(long, value_name = "N")]
    pub games: Option<u64>,
    /// Play until every rating's 95% interval is within this many Elo to each side; in a match, every win share's
    #[arg(long, value_name = "ELO", allow_negative_numbers = true)]
    pub precision: Option<f64>,
    /// The same for mean scores, in a game that is played for a score
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    pub score_precision: Option<f64>,
    /// How often a deal is played [default: as stored, or else fresh; rotations in a game where that helps]
    #[arg(long, value_enum)]
    pub seatings: Option<Seatings>,
    /// Keep each table together for N games on fresh deals, so that agents can learn about one another
    #[arg(long, value_name = "N")]
    pub series: Option<u32>,
    /// Everything random follows from it [default: the stored seed, or else a random one]
    #[arg(long, value_name = "N")]
    #[serde(deserialize_with = "Seed::read_setting")]
    pub seed: Option<Seed>,
    /// Games played at once. It changes no result [default: one a core]
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,
    /// Keep the games in this folder. The same command again resumes
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Also keep agents' beliefs and action probabilities
    #[arg(long)]
    pub notes: bool,
    /// Play one part of the schedule; `report` merges the parts. It needs --seed and --out
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Hand this entrant the question bank
    #[arg(long, value_name = "LABEL")]
    pub open_book: Vec<String>,
    /// Accept that this entrant has changed: delete its stored games, and play as many on new deals
    #[arg(long, value_name = "LABEL")]
    pub replace: Vec<String>,
    /// Accept that this entrant has changed, and go on with its stored games
    #[arg(long, value_name = "LABEL")]
    pub keep: Vec<String>,

    /// A folder of entries: for each entrant, a zip or a folder of its source, with or without an entry.toml
    #[arg(long, value_name = "DIR", help_heading = Self::TOURNAMENT_ONLY)]
    pub entries: Option<PathBuf>,
    /// Go on without entrants that cannot start, and entries that have changed, have gone or take another's label
    #[arg(long, help_heading = Self::TOURNAMENT_ONLY)]
    pub skip_broken: bool,
    /// Leave this entrant out of play and ratings. Its stored games are kept
    #[arg(long, value_name = "LABEL", help_heading = Self::TOURNAMENT_ONLY)]
    pub withdraw: Vec<String>,
    /// Withdraw an entrant that forfeits more than this share of its games, and at least ten [default: 0.25]
    #[arg(long, value_name = "SHARE", help_heading = Self::TOURNAMENT_ONLY)]
    pub withdraw_at: Option<f64>,
    /// Who meets whom [default: round-robin]
    #[arg(long, value_enum, help_heading = Self::TOURNAMENT_ONLY)]
    pub schedule: Option<ScheduleName>,
    /// For gauntlet and sprt, the entrant on trial [default: the first named]
    #[arg(long, value_name = "LABEL", help_heading = Self::TOURNAMENT_ONLY)]
    pub challenger: Option<String>,
    /// For swiss, how many rounds [default: 10]
    #[arg(long, value_name = "N", help_heading = Self::TOURNAMENT_ONLY)]
    pub rounds: Option<u32>,
    /// For sprt, a lead that is not worth calling better [default: 0]
    #[arg(long, value_name = "ELO", allow_negative_numbers = true, help_heading = Self::TOURNAMENT_ONLY)]
    pub elo0: Option<f64>,
    /// For sprt, a lead that should not be missed [default: 10]
    #[arg(long, value_name = "ELO", allow_negative_numbers = true, help_heading = Self::TOURNAMENT_ONLY)]
    pub elo1: Option<f64>,
    /// For sprt, the chance of calling a lead of elo0 better [default: 0.05]
    #[arg(long, value_name = "CHANCE", help_heading = Self::TOURNAMENT_ONLY)]
    pub alpha: Option<f64>,
    /// For sprt, the chance of missing a lead of elo1 [default: 0.05]
    #[arg(long, value_name = "CHANCE", help_heading = Self::TOURNAMENT_ONLY)]
    pub beta: Option<f64>,
    /// The weight of the prior that keeps an unbeaten agent finite; 0 turns it off [default: 1]
    #[arg(long, value_name = "WEIGHT", help_heading = Self::TOURNAMENT_ONLY)]
    pub prior: Option<f64>,

    /// How agents are found and run.
    #[command(flatten, next_help_heading = "Agents")]
    pub host: HostOptions,

    /// Entries that are named one by one. It has no flag.
    #[arg(skip)]
    pub enrolled: Vec<Enrolment>,
    /// The labels at each table, in place of a schedule. It has no flag.
    #[arg(skip)]
    pub tables: Vec<Vec<String>>,

    /// The folder of the file that gave `game`, to which a path in it is relative.
    #[arg(skip)]
    #[serde(skip)]
    pub game_folder: Option<PathBuf>,
}

impl Settings {
    /// The heading of the flags that a match does not take.
    pub const TOURNAMENT_ONLY: &str = "Tournament";

    /// These settings, with those of the TOML file at `path` where these are silent. Lists are joined.
    pub fn over_file(self, path: &Path) -> Result<Self, Error> {
        if path.is_dir() {
            refuse!("`{0}` is a folder, not a TOML file; if it holds entries, give `--entries {0}`", path.display());
        }
        let file: Self = toml_file::read_with_host(path).map_err(Error::Input)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let locate = |path: PathBuf| parlour_text::locate(folder, &path);
        Ok(Self {
            game_folder: if self.game.is_some() { self.game_folder } else { Some(folder.to_owned()) },
            game: self.game.or(file.game),
            agents: [file.agents, self.agents].concat(),
            games: self.games.or(file.games),
            precision: self.precision.or(file.precision),
            score_precision: self.score_precision.or(file.score_precision),
            seatings: self.seatings.or(file.seatings),
            series: self.series.or(file.series),
            seed: self.seed.or(file.seed),
            threads: self.threads.or(file.threads),
            out: self.out.or(file.out.map(locate)),
            notes: self.notes || file.notes,
            shard: self.shard.or(file.shard),
            open_book: [file.open_book, self.open_book].concat(),
            replace: [file.replace, self.replace].concat(),
            keep: [file.keep, self.keep].concat(),
            entries: self.entries.or(file.entries.map(locate)),
            enrolled: (file.enrolled.into_iter().map(|entry| Enrolment {
                folder: locate(entry.folder),
                handed_in: entry.handed_in.map(locate),
                ..entry
            }))
            .chain(self.enrolled)
            .collect(),
            tables: [file.tables, self.tables].concat(),
            skip_broken: self.skip_broken || file.skip_broken,
            withdraw: [file.withdraw, self.withdraw].concat(),
            withdraw_at: self.withdraw_at.or(file.withdraw_at),
            schedule: self.schedule.or(file.schedule),
            challenger: self.challenger.or(file.challenger),
            rounds: self.rounds.or(file.rounds),
            elo0: self.elo0.or(file.elo0),
            elo1: self.elo1.or(file.elo1),
            alpha: self.alpha.or(file.alpha),
            beta: self.beta.or(file.beta),
            prior: self.prior.or(file.prior),
            host: self.host.over(file.host, folder),
        })
    }
}
