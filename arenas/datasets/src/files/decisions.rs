//! A row for each decision.

use parlour_engine::{Seat, clean_line};

use super::{Columns, Source, Write, ending_name};
use crate::DatasetError;

pub fn rows(source: &Source<'_>, columns: &Columns, write: &mut Write<'_>) -> Result<(), DatasetError> {
    let Source { archive, game, record, .. } = *source;
    let encoder = |seat| {
        let mut encoder = game.encoder(source.entrant(seat).handicap)?;
        encoder.begin(seat);
        Some(encoder)
    };
    let mut encoders: Vec<_> = Seat::first(game.seats()).filter_map(encoder).collect();
    let (mut tensor, mut mask) = (vec![0.0; columns.features.len()], vec![false; columns.legal.len()]);
    let notes = archive.notes(record.id)?.unwrap_or_default();
    let (reasons, times) = (archive.reasons(record)?, archive.response_times(record)?);
    let ending = ending_name(record.outcome.ending);
    let (mut step, mut written) = (0, Ok(()));
    record.replay(archive, game, |table, stored| {
        let Some(prompt) = table.prompt().filter(|_| written.is_ok()) else { return };
        let (encoder, action) = (&mut encoders[prompt.seat.index()], stored.action);
        if let Err(cause) = encoder.observe(prompt.events) {
            written = Err(DatasetError::Input(format!("the encoding of `{}` is broken: {cause}", game.kind().name)));
            return;
        }
        encoder.fill(&mut tensor);
        encoder.mask(prompt.legal, &mut mask);
        let policy = notes.get(step).map(|note| &note.policy).filter(|policy| !policy.is_empty());
        let mut row = source.row(step);
        source.seated(&mut row, ["agent", "seat", "pseudonym"], prompt.seat);
        row.integer("action", action.index as usize);
        row.text("action_name", game.kind().action_name(action.index).unwrap_or_default());
        row.text("text", if prompt.legal.free_text { action.text.to_owned() } else { clean_line(action.text) });
        row.integer("choice", encoder.choice(action.index));
        row.number("probability", policy.map(|policy| policy.get(action.index)));
        row.text("ending", ending);
        row.number("reward", (record.fault.is_none()).then(|| encoder.reward(&record.outcome)));
        let reason = reasons.binary_search_by_key(&(step as u64), |(decision, _)| *decision);
        row.optional_text("reasons", reason.ok().map(|at| &reasons[at].1));
        row.seconds("response_seconds", &times, step);
        columns.legal.iter().zip(&mask).for_each(|(name, &open)| row.flag(name, open));
        row.numbers(&columns.features, &tensor);
        (written, step) = (write(&row), step + 1);
    })?;
    written
}
