//! The answers in stored games, found by playing them again.

use std::path::PathBuf;

use parlour_datasets::{Transcript, question_hash};
use parlour_engine::GameKind;
use parlour_store::Archive;
use parlour_tables::{Error, Result};

use super::{Builder, Context, Record};

pub fn read(folders: &[PathBuf], kinds: &[GameKind]) -> Result<Record> {
    let in_store = |cause: &dyn std::fmt::Display| Error::new(cause).in_file(folders[0].display());
    let archive = Archive::open(folders).map_err(Error::new)?;
    let game = archive.game(kinds).map_err(Error::new)?;
    let bank = game.questions();
    if bank.is_empty() {
        return Err(in_store(&format!("its games are of {}, which has no questions", game.kind().name)));
    }
    let hashes: Vec<_> = bank.iter().map(question_hash).collect();
    let mut builder = Builder::new(&Context { bank: bank.to_vec(), ..Context::default() });
    for stored in archive.games() {
        let stored = stored.map_err(Error::new)?;
        for step in Transcript::read(&archive, &game, &stored).map_err(Error::new)?.steps {
            let Some(ruling) = step.ruling else { continue };
            let (words, hash) = (&bank[ruling.question].question, &hashes[ruling.question]);
            let mut add = || {
                let question = builder.question(words, Some(hash), Some(ruling.options))?;
                let player = builder.player(&archive.entrants()[stored.seating[step.seat.index()] as usize].label)?;
                builder.answer(player, question, ruling.correct)
            };
            add().map_err(|cause| in_store(&cause))?;
        }
    }
    builder.finish(Vec::new()).map_err(|error| in_store(&error))
}
