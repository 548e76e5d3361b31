//! A row for each answer to a question.

use parlour_engine::{AnyGame, Ruling};

use super::{Source, Write, row::Row};
use crate::{DatasetError, Transcript, question_hash};

pub fn rows(source: &Source<'_>, write: &mut Write<'_>) -> Result<(), DatasetError> {
    let transcript = Transcript::read(source.archive, source.game, source.record)?;
    let times = source.archive.response_times(source.record)?;
    for (at, step) in transcript.steps.iter().enumerate() {
        let Some(ruling) = &step.ruling else { continue };
        let mut row = source.row(at);
        source.seated(&mut row, ["agent", "seat", "pseudonym"], step.seat);
        add_ruling(&mut row, source.game, ruling, Some(ruling.correct));
        row.seconds("response_seconds", &times, at);
        write(&row)?;
    }
    Ok(())
}

/// These columns and `agent` are what `bank calibrate` reads.
pub fn add_ruling<'a>(row: &mut Row<'a>, game: &'a AnyGame, ruling: &'a Ruling, correct: Option<bool>) {
    let question = &game.questions()[ruling.question];
    row.text("question_hash", question_hash(question));
    row.text("question", &question.question);
    row.optional_text("category", question.category.as_deref());
    row.integer("options", ruling.options);
    row.text("answer", &question.answer);
    row.text("given", &ruling.given);
    row.flag("correct", correct);
}
