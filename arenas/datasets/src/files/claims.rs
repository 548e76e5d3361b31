//! A row for each answer to a claim.

use parlour_engine::hat::Move;

use super::{Columns, Source, Write};
use crate::{ClaimReader, DatasetError, Label};

pub fn rows(
    source: &Source<'_>,
    columns: &Columns,
    reader: &mut ClaimReader,
    write: &mut Write<'_>,
) -> Result<(), DatasetError> {
    reader.read(source.archive, source.game, source.record)?;
    let notes = source.archive.notes(source.record.id)?.unwrap_or_default();
    let times = source.archive.response_times(source.record)?;
    let actions: Vec<_> = source.record.actions().map(|stored| stored.action.index).collect();
    for (answer, features) in reader.answers() {
        let action = actions[answer.step];
        let mut row = source.row_named(Some(answer.id(source.record.id).into()));
        row.integer("step", answer.step);
        source.seated(&mut row, ["giver", "giver_seat", "giver_pseudonym"], answer.giver);
        source.seated(&mut row, ["receiver", "receiver_seat", "receiver_pseudonym"], answer.receiver);
        if let Some(claim) = answer.hat {
            row.text("object", claim.object.to_string());
            row.text("tone", claim.tone.to_string());
        } else {
            row.integer("action", action as usize);
            row.text("action_name", source.game.kind().action_name(action).unwrap_or_default());
        }
        row.flag("refused", answer.refused);
        Label::ALL.into_iter().for_each(|(label, name)| row.flag(name, answer.label(label)));
        // The giver's note is in the giver's own names, as its action is.
        if let (Some(claim), Some(Move::Claim { object, .. })) = (answer.hat, Move::from_index(action)) {
            let belief = notes.get(answer.step).map(|note| &note.belief).filter(|belief| !belief.is_empty());
            row.number("giver_belief", belief.map(|belief| belief.get(object.index() as u32)));
            row.flag("mismatch", claim.mismatch);
            row.number("bayes", claim.suspicion);
        }
        row.integer("answer_step", answer.answer_step);
        row.optional_text("text", Some(reader.text(answer)).filter(|text| !text.is_empty()));
        row.seconds("response_seconds", &times, answer.step);
        row.numbers(&columns.features, features);
        write(&row)?;
    }
    Ok(())
}
