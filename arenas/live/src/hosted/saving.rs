//! A hosted game is saved as its setup and its moves, and restored by playing them again.

use std::time::Duration;

use parlour_engine::{Ending, Note, Seat, Seed, live::Chosen};
use parlour_host::Fault;
use serde::{Deserialize, Serialize};

use super::{Hosted, Move};
use crate::{Error, Lobby, TableSetup, save};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTable {
    rules: u32,
    setup: TableSetup,
    moves: Vec<SavedMove>,
    forfeited_by: Option<Seat>,
    fault: Option<Fault>,
    /// Of every seat's events, so that a changed bank is noticed.
    digest: Seed,
}

#[derive(Serialize, Deserialize)]
struct SavedMove {
    action: u32,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    note: Option<Box<Note>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reasons: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    response_time: Option<Duration>,
}

impl save::Saved for SavedTable {
    const FORMAT: &'static str = "parlour-table";
}

impl Hosted {
    /// The game as JSON, for [`Lobby::restore_table`]. It holds the seed, so no player may see it.
    pub fn save(&self) -> String {
        let saved = |Move { chosen, note, reasons, response_time, .. }| SavedMove {
            action: chosen.index,
            text: chosen.text,
            note,
            reasons,
            response_time,
        };
        save::write(&SavedTable {
            rules: self.loaded.game.kind().version,
            setup: TableSetup { game: self.loaded.game.spec().to_string(), ..self.setup.clone() },
            moves: self.moves.iter().cloned().map(saved).collect(),
            forfeited_by: match self.table.outcome().map(|outcome| outcome.ending) {
                Some(Ending::Forfeited(seat)) => Some(seat),
                _ => None,
            },
            fault: self.fault.clone(),
            digest: self.digest(),
        })
    }

    pub(crate) fn restore(lobby: &Lobby, saved: SavedTable) -> Result<Self, Error> {
        let mut hosted = Self::new(lobby, TableSetup { game: lobby.as_saved(&saved.setup.game)?, ..saved.setup })?;
        save::check_rules(hosted.game(), saved.rules)?;
        for (at, SavedMove { action, text, note, reasons, response_time }) in saved.moves.into_iter().enumerate() {
            hosted
                .with_manner(|hosted| hosted.play(Chosen { index: action, text }, note))
                .map_err(|why| save::refusal(format!("move {at}: {why}")))?;
            (hosted.moves[at].reasons, hosted.moves[at].response_time) = (reasons, response_time);
        }
        hosted.table.check()?;
        if hosted.digest() != saved.digest {
            return Err(save::refusal(
                "it no longer plays the same; the save, its game or its question bank has changed",
            ));
        }
        match saved.forfeited_by {
            Some(seat) if seat.index() >= hosted.players.len() => {
                return Err(save::refusal(format!("it has no {seat}")));
            }
            Some(seat) => hosted.table.forfeit(seat),
            None => {}
        }
        hosted.fault = saved.fault;
        Ok(hosted)
    }

    fn digest(&self) -> Seed {
        Seat::first(self.players.len()).fold(Seed(0), |digest, seat| digest.derive_from(self.table.events(seat)))
    }
}
