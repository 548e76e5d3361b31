//! A row for each event that each seat observed, and for each line of table talk that it heard.

use std::rc::Rc;

use foldhash::HashMap;
use parlour_engine::{GameKind, MalformedEvents, Seat};

use super::{Source, Write, row::Value};
use crate::{DatasetError, Transcript, claims::dialogue::step_id};

/// Making JSON costs several times what writing a row does, and most events come again and again.
const REMEMBERED_RECORDS: usize = 1 << 16;
const LONGEST_REMEMBERED: usize = 128;

/// By an event's record, its type and its JSON.
#[derive(Default)]
pub struct Descriptions(HashMap<Box<[u8]>, Rc<(String, String)>>);

impl Descriptions {
    fn of(&mut self, kind: &GameKind, record: &[u8]) -> Result<Rc<(String, String)>, MalformedEvents> {
        if let Some(known) = self.0.get(record) {
            return Ok(Rc::clone(known));
        }
        let event = kind.code().event_json(record).ok_or(MalformedEvents)?;
        let described = Rc::new((event["type"].as_str().unwrap_or_default().to_owned(), event.to_string()));
        if self.0.len() == REMEMBERED_RECORDS {
            self.0.clear();
        }
        if record.len() <= LONGEST_REMEMBERED {
            self.0.insert(record.into(), Rc::clone(&described));
        }
        Ok(described)
    }
}

pub fn rows(source: &Source<'_>, descriptions: &mut Descriptions, write: &mut Write<'_>) -> Result<(), DatasetError> {
    let (transcript, kind) = (Transcript::read(source.archive, source.game, source.record)?, source.game.kind());
    let broken = |cause| DatasetError::Input(format!("the events of `{}` are broken: {cause}", kind.name));
    for seat in Seat::first(source.game.seats()) {
        let mut index = 0;
        // The deal comes before the first step.
        for step in std::iter::once(None).chain((0..transcript.steps.len()).map(Some)) {
            let records = step.map_or_else(|| transcript.events_before(seat, 0), |at| transcript.events_of(seat, at));
            let id = step.map(|at| step_id(&source.name, at, transcript.steps[at].claim.as_ref(), seat));
            let mut write_row = |event_type: &str, event: Option<&str>, text: Option<&str>| {
                let mut row = source.row_named(id.as_deref().map(Into::into));
                row.0.push(("step", Value::Integer(Some(step.map_or(-1, |at| at as i64)))));
                row.integer("actor_seat", step.map(|at| transcript.steps[at].seat.index()));
                source.seated(&mut row, ["agent", "seat", "pseudonym"], seat);
                row.integer("index", index);
                row.text("type", event_type);
                row.optional_text("event", event);
                row.optional_text("text", text);
                index += 1;
                write(&row)
            };
            if let Some(line) = step.and_then(|at| transcript.line(at)) {
                write_row("talk", None, Some(line))?;
            }
            for record in kind.split_events(records) {
                let described = record.and_then(|record| descriptions.of(kind, record)).map_err(broken)?;
                write_row(&described.0, Some(&described.1), None)?;
            }
        }
    }
    Ok(())
}
