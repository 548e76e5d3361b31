//! Looking back on a finished game.

use parlour_engine::{
    Label, Note, Seat, clean_line,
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
        let mut own = self.remarks_of_interpreter(seat);
        // Of their own moves, the reader also learns what another seat was told, such as an answer that they missed.
        for other in Seat::first(self.players.len()).filter(|&other| other != seat) {
            if own.iter().any(|remark| remark.seat == seat && remark.truth.is_none()) {
                let pairs = own.iter_mut().zip(self.remarks_of_interpreter(other));
                for (mine, theirs) in pairs.filter(|(mine, theirs)| mine.seat == seat && mine.line == theirs.line) {
                    mine.truth = mine.truth.take().or(theirs.truth);
                }
            }
        }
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

    /// For a game with no words of its own: each move as all heard it or else by its name, with its labels and what lay behind it.
    fn remarks_of_speech(&self) -> Result<Vec<live::Remark>, Error> {
        let mut table = self.loaded.game.table(self.deal_seed(), &self.handicaps);
        let players: Vec<_> = self.players.iter().map(|player| player.name.clone()).collect();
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
            let (truth, heard) = (table.reveal(chosen.index), table.public_events().len());
            let replayed = table.play(chosen.action(), &Note::default());
            replayed.map_err(|_| ErrorKind::BrokenGame.because("the game does not play the same way twice"))?;
            let (told, _) = self.loaded.interpreter.narrate(&table.public_events()[heard..], 0, &players);
            let mover = &players[seat.index()];
            let line = told.into_iter().next().map(|first| first.line).filter(|line| line.starts_with(mover));
            let line = line.unwrap_or_else(|| {
                let name =
                    self.loaded.game.kind().action_name(chosen.index).unwrap_or_else(|| chosen.index.to_string());
                let words =
                    if chosen.text.is_empty() { String::new() } else { format!(", \"{}\"", clean_line(&chosen.text)) };
                format!("{mover}: {name}{words}.")
            });
            remarks.push(live::Remark { seat: *seat, line, truth, beliefs: Vec::new(), labels });
        }
        Ok(remarks)
    }
}
