//! A row for each seat of each game. It needs no rules.

use parlour_engine::{Ending, PlayedFor, Seat};
use parlour_store::{Archive, GameRecord};

use super::{
    Write, ending_name,
    row::{Row, Value},
};
use crate::{DatasetError, Split};

pub fn rows(archive: &Archive, record: &GameRecord, write: &mut Write<'_>) -> Result<(), DatasetError> {
    let GameRecord { id, seating, outcome, .. } = record;
    let offender = if let Ending::Forfeited(seat) = outcome.ending { Some(seating[seat.index()]) } else { None };
    let innocent = seating.iter().filter(|&&entrant| Some(entrant) != offender).count();
    let series = archive.manifest().series_of(*id);
    for (seat, &entrant) in Seat::first(seating.len()).zip(seating) {
        let forfeited = offender == Some(entrant);
        // A forfeit counts as it does in a report.
        let score = match (offender, archive.manifest().played_for()) {
            (None, _) => Some(outcome.scores()[seat.index()]),
            (Some(_), PlayedFor::Score { lowest, highest }) => Some(if forfeited { lowest } else { highest }),
            (Some(_), PlayedFor::Places) => None,
        };
        let mut row = Row::default();
        row.text("game", id.to_string());
        row.integer("deal", id.deal as usize);
        row.integer("series", series.map(|(series, _)| series as usize));
        row.text("split", Split::of_game(archive, *id).name());
        row.integer("seat", seat.index());
        row.text("agent", &archive.entrants()[entrant as usize].label);
        row.integer("pseudonym", series.map(|(_, series)| series.player(seat)));
        row.0.push(("score", Value::Integer(score.map(i64::from))));
        row.integer("place", 1 + if forfeited { innocent } else { outcome.place(seat).into() });
        row.text("ending", ending_name(outcome.ending));
        row.flag("forfeited", forfeited);
        row.text("release", archive.release_of(record));
        write(&row)?;
    }
    Ok(())
}
