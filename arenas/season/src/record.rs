//! `season.json`: all that a season has done.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use parlour_ratings::{Ladder, Matchups, Suspicion};
use parlour_tournament::Error;
use serde::{Deserialize, Serialize};

use crate::failed;

pub(crate) const FILE: &str = "season.json";
const FORMAT: &str = "parlour-season";
/// It covers the layout of the folder too.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    format: String,
    version: u32,
    /// Without its secrets. It cannot change.
    pub game: String,
    /// In the order in which they joined the ladder.
    pub entrants: Vec<Entrant>,
    pub ladder: Ladder,
    pub nights: Vec<Night>,
    /// Of the last nights.
    pub matchups: Vec<Matchups>,
    /// The night that has begun and not ended.
    pub tonight: Option<Tonight>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub label: String,
    pub owner: Option<String>,
    /// The name in the inbox that it last came under. The organiser's own agents have none.
    pub file: Option<String>,
    /// The first is version 1.
    pub versions: Vec<Version>,
    /// The version that the ladder holds.
    pub rated: Option<Rated>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Rated {
    pub version: usize,
    pub games: u64,
    pub faults: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Version {
    /// The night for which it came.
    pub night: u32,
    /// By which a change is seen.
    pub digest: String,
    pub program: Program,
    /// What was assumed in making it.
    pub notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Program {
    /// An entry's folder, within the season's.
    Entry(PathBuf),
    /// The spec of one of the organiser's agents.
    Agent(String),
    /// Why no entry could be made of it.
    Refused(String),
}

/// An entrant's index, and one of its versions.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Player {
    pub entrant: usize,
    pub version: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Tonight {
    pub date: String,
    /// The games of each round.
    pub lengths: Vec<u64>,
    /// Those that have been planned.
    pub rounds: Vec<PlannedRound>,
    /// The versions that sit the night out, and why. Each is tried again on the next.
    pub setbacks: Vec<(Player, String)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PlannedRound {
    pub players: Vec<Player>,
    /// Of entrants. They are dropped once the store has them.
    pub tables: Vec<Vec<usize>>,
    /// Once the ladder has read it, the entrants whose games were counted.
    pub counted: Option<Vec<usize>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Night {
    pub date: String,
    pub games: u64,
    /// Best first.
    pub rows: Vec<Row>,
    /// The entrants that have no row, and why, in words that all may read.
    pub absent: Vec<(usize, String)>,
    pub setbacks: Vec<(Player, String)>,
    pub suspicions: Vec<Suspicion>,
}

/// An entrant's place after a night.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Row {
    pub entrant: usize,
    pub rated: Rated,
    /// The best that the games leave open, the likeliest, and the worst.
    pub ranks: [usize; 3],
    /// Its rating or its score, between the ends of the 95% interval.
    pub estimate: [f64; 3],
}

impl Record {
    /// The record in `folder`, or a blank one.
    pub fn read(folder: &Path, game: &str, by_score: bool) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Heading {
            format: String,
            version: u32,
        }
        let path = folder.join(FILE);
        let refusal = |cause: String| Error::Input(format!("`{}` {cause}", path.display()));
        let damaged = |error: serde_json::Error| refusal(format!("is damaged: {error}"));
        let bytes = match std::fs::read(&path) {
            // Starting again would take the old nights for new ones, and write over the first versions.
            Err(error) if error.kind() == ErrorKind::NotFound && folder.join("nights").exists() => {
                return Err(refusal("has gone, though nights were played; put it back from a backup".into()));
            }
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::new(game, by_score)),
            read => read.map_err(failed(&path))?,
        };
        let Heading { format, version } = serde_json::from_slice(&bytes).map_err(damaged)?;
        if format != FORMAT || version > VERSION {
            return Err(refusal(format!(
                "is version {version} of `{format}`; this release reads `{FORMAT}` to {VERSION}"
            )));
        }
        let record: Self = serde_json::from_slice(&bytes).map_err(damaged)?;
        match record {
            _ if !record.is_whole() => Err(refusal("is damaged: its parts do not fit each other".into())),
            Self { game: old, .. } if old != game => {
                Err(Error::Input(format!("this is a season of `{old}`, and cannot go on as one of `{game}`")))
            }
            record => Ok(record),
        }
    }

    pub fn save(&self, folder: &Path) -> Result<(), Error> {
        let (path, bytes) = (folder.join(FILE), serde_json::to_vec(self).map_err(std::io::Error::from));
        bytes.and_then(|bytes| parlour_files::replace_private(&path, bytes)).map_err(failed(&path))
    }

    /// The number of the night that is being played, or is next.
    pub fn next_night(&self) -> u32 {
        self.nights.len() as u32 + 1
    }

    /// The entrant that has `label`, in any case.
    pub fn find(&self, label: &str) -> Option<usize> {
        self.entrants.iter().position(|entrant| same_name(&entrant.label, label))
    }

    /// Adds an entrant, unless the ladder is full.
    pub fn join(&mut self, label: &str) -> Result<usize, String> {
        if self.entrants.len() == Ladder::MAX_AGENTS {
            return Err(format!("a season has at most {} entrants", Ladder::MAX_AGENTS));
        }
        self.ladder.join();
        self.entrants.push(Entrant { label: label.to_owned(), ..Entrant::default() });
        Ok(self.entrants.len() - 1)
    }

    pub fn program(&self, Player { entrant, version }: Player) -> &Program {
        &self.entrants[entrant].versions[version - 1].program
    }

    fn new(game: &str, by_score: bool) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            game: game.to_owned(),
            entrants: Vec::new(),
            ladder: Ladder::new(by_score),
            nights: Vec::new(),
            matchups: Vec::new(),
            tonight: None,
        }
    }

    /// Whether every index in it is that of something.
    fn is_whole(&self) -> bool {
        let (nights, rounds) = (self.nights.iter(), self.tonight.iter().flat_map(|tonight| &tonight.rounds));
        let mut players = (nights.clone().flat_map(|night| night.rows.iter().map(Row::player)))
            .chain(rounds.clone().flat_map(|round| round.players.iter().copied()));
        let mut entrants = (nights.clone().flat_map(|night| night.absent.iter().map(|(entrant, _)| *entrant)))
            .chain(nights.flat_map(|night| &night.suspicions).flat_map(|pair| [pair.gainer, pair.giver]))
            .chain(rounds.flat_map(|round| round.tables.iter().chain(&round.counted).flatten().copied()));
        let versions = |entrant: usize| self.entrants.get(entrant).map_or(0, |entrant| entrant.versions.len());
        self.ladder.agents() == Some(self.entrants.len())
            && entrants.all(|entrant| entrant < self.entrants.len())
            && players.all(|player| (1..=versions(player.entrant)).contains(&player.version))
    }
}

impl Row {
    pub fn player(&self) -> Player {
        Player { entrant: self.entrant, version: self.rated.version }
    }
}

/// Some file systems do not tell cases apart, and neither do people.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    parlour_tables::folded(a) == parlour_tables::folded(b)
}
