//! Looking back on a finished game.

use parlour_engine::{
    Label, Note, Seat,
    live::{self, Hindsight},
};

use super::{Hosted, Move};
use crate::{Error, ErrorKind, Remark};

impl Hosted {
    /// A remark on each move of a finished game, with the agents' beliefs and bluffs, for a client's `seat`.
    pub fn review(&self, seat: usize) -> Result<Vec<Remark>, Error> {
        let seat = self.client_seat(seat)?;
        self.table.check()?;
        if !self.is_over() {
            return Err(ErrorKind::OutOfTurn.because("a game can be reviewed only once it is over"));
        }
        let own = self.remarks_of_interpreter(seat);
        let remarks = if own.is_empty() { self.remarks_of_speech()? } else { own };
        Ok(remarks.into_iter().map(Remark::from).collect())
    }

    fn remarks_of_interpreter(&self, reader: Seat) -> Vec<live::Remark> {
        self.loaded.interpreter.review(&Hindsight {
            records: self.table.events(reader),
            players: &self.players.iter().map(|player| player.name.clone()).collect::<Vec<_>>(),
            thoughts: &self.moves.iter().map(|played| (played.note.as_deref(), played.grade)).collect::<Vec<_>>(),
            seed: self.deal_seed(),
            handicaps: &self.handicaps,
        })
    }

    /// For a game with no words of its own: each move by its name, with its labels and what lay behind it.
    fn remarks_of_speech(&self) -> Result<Vec<live::Remark>, Error> {
        let mut table = self.loaded.game.table(self.deal_seed(), &self.handicaps);
        let (mut last_was_false, mut remarks) = (None, Vec::new());
        for Move { seat, chosen, grade, .. } in &self.moves {
            let speech = table.speech(chosen.action(), *grade)?;
            let mut labels = Vec::from_iter(match speech.doubts.zip(last_was_false) {
                Some((true, true)) => Some("good call"),
                Some((true, false)) => Some("bad call"),
                Some((false, true)) => Some("fooled"),
                Some((false, false)) | None => None,
            });
            if let Some(claim) = speech.claim {
                labels.extend(
                    Label::ALL.iter().filter(|(label, _)| claim.label(*label) == Some(true)).map(|(_, name)| name),
                );
                last_was_false = claim.label(Label::False);
            }
            let name = self.loaded.game.kind().action_name(chosen.index).unwrap_or_else(|| chosen.index.to_string());
            let words = if chosen.text.is_empty() { String::new() } else { format!(", \"{}\"", chosen.text) };
            let line = format!("{}: {name}{words}.", self.players[seat.index()].name);
            remarks.push(live::Remark {
                seat: *seat,
                line,
                truth: table.reveal(chosen.index),
                beliefs: Vec::new(),
                labels,
            });
            let replayed = table.play(chosen.action(), &Note::default());
            replayed.map_err(|_| ErrorKind::BrokenGame.because("the game does not play the same way twice"))?;
        }
        Ok(remarks)
    }
}
