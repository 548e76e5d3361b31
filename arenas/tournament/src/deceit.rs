//! The leaderboards of liars and of detectors, from the claims of stored games.

use parlour_datasets::{DatasetError, Transcript};
use parlour_engine::{AnyGame, Label, Seat, mix};
use parlour_ratings::{Deceit, Hearing, Hearings};
use parlour_store::Archive;
use serde::Serialize;

use crate::{Error, error::refuse};

/// Unless a label is named, the first of these that occurs is what counts as a lie.
const PREFERRED: [Label; 3] = [Label::Lie, Label::False, Label::Bluff];

/// Who deceives best, and who sees through it best.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DeceitReport {
    /// The game, with its public settings.
    pub game: String,
    /// What counts as a lie.
    pub label: Label,
    /// What that means in this game.
    pub meaning: &'static str,
    /// How many games were read.
    pub games: u64,
    /// The leaderboards.
    #[serde(flatten)]
    pub ratings: Deceit,
}

impl DeceitReport {
    /// Of every game in `archive`. `game` is from [`Archive::game`].
    pub fn new(archive: &Archive, game: &AnyGame, label: Option<Label>) -> Result<Self, Error> {
        Self::of_sample(archive, game, label, 1)
    }

    /// Of about one deal, or one series, in `stride`.
    pub(crate) fn of_sample(
        archive: &Archive,
        game: &AnyGame,
        label: Option<Label>,
        stride: u64,
    ) -> Result<Self, Error> {
        let names: Vec<_> = archive.entrants().iter().map(|entrant| entrant.label.clone()).collect();
        if names.len() > Hearings::MAX_AGENTS {
            refuse!("there are {} players, and a leaderboard of deceit takes {}", names.len(), Hearings::MAX_AGENTS);
        }
        let (mut counts, mut games) = (Count::for_labels(game, label)?, 0);
        for record in archive.games() {
            let record = record?;
            let unit = archive.manifest().unit_of(record.id);
            if !mix(unit).is_multiple_of(stride) {
                continue;
            }
            games += 1;
            let agent = |seat: Seat| record.seating[seat.index()];
            for answer in Transcript::read(archive, game, &record)?.answers {
                let (speaker, listener, doubted) = (agent(answer.giver), agent(answer.receiver), answer.refused);
                for count in &mut counts {
                    match answer.label(count.label) {
                        Some(is_lie) => count.hearings.add(unit, Hearing { speaker, listener, is_lie, doubted }),
                        None => count.unlabelled += 1,
                    }
                }
            }
        }
        let Some(Count { label, meaning, hearings, unlabelled }) = counts.iter().find(|it| it.hearings.has_lies())
        else {
            let labels: Vec<_> = counts.iter().map(|count| format!("`{}` ({})", count.label, count.meaning)).collect();
            refuse!("no answered claim in these {games} games has the label {}", labels.join(" or "));
        };
        let mut ratings = hearings.analyse(&names);
        if *unlabelled > 0 {
            let why = format!("`{label}` needs a note that the speaker did not leave");
            ratings.warnings.push(format!("{unlabelled} answers are left out, because {why}."));
        }
        Ok(Self { game: archive.manifest().public_game.clone(), label: *label, meaning, games, ratings })
    }
}

/// The answers, by one label.
struct Count {
    label: Label,
    meaning: &'static str,
    hearings: Hearings,
    unlabelled: u64,
}

impl Count {
    /// For the `wanted` label, or for all of the game's in order of preference.
    fn for_labels(game: &AnyGame, wanted: Option<Label>) -> Result<Vec<Self>, Error> {
        let (name, labels) = (game.kind().name, game.labels());
        let count = |&(label, meaning): &_| Self { label, meaning, hearings: Hearings::default(), unlabelled: 0 };
        let mut counts: Vec<_> = labels.iter().map(count).collect();
        counts.retain(|count| wanted.is_none_or(|wanted| wanted == count.label));
        counts.sort_by_key(|count| PREFERRED.iter().position(|&label| label == count.label).unwrap_or(usize::MAX));
        match wanted {
            _ if labels.is_empty() => refuse!("{name} has no claims"),
            Some(wanted) if counts.is_empty() => {
                let known: Vec<_> = labels.iter().map(|(label, _)| label.name()).collect();
                refuse!("{name} has no label `{wanted}`; it has: {}", known.join(", "))
            }
            _ => Ok(counts),
        }
    }
}

impl From<DatasetError> for Error {
    fn from(error: DatasetError) -> Self {
        match error {
            DatasetError::Store(error) => error.into(),
            DatasetError::Game(failure) => Self::BrokenGame(failure.to_string()),
            error if error.is_bad_input() => Self::Input(error.to_string()),
            error => Self::System(error.to_string()),
        }
    }
}
