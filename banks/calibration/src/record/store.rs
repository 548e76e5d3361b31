//! The answers in stored games of trivia, found by playing them again.

use std::{collections::HashMap, path::PathBuf};

use parlour_engine::{
    GameKind, Question, Rules, Seat, read_events,
    trivia::{Event, TriviaRules},
};
use parlour_store::Archive;
use parlour_tables::{Error, Result};

use super::{Builder, Context, Record};

/// A question's words and its sorted options. No event says more about which question it is.
type Heard = (String, Vec<String>);

pub fn read(folders: &[PathBuf], kinds: &[GameKind]) -> Result<Record> {
    let in_store = |cause: &dyn std::fmt::Display| Error::new(cause).in_file(folders[0].display());
    let archive = Archive::open(folders).map_err(Error::new)?;
    let game = archive.game(kinds).map_err(Error::new)?;
    if game.kind().name != TriviaRules::NAME {
        return Err(in_store(&format!("its games are of {}, which has no questions", game.kind().name)));
    }
    let mut places = places(game.questions(), game.spec().get("answers") == Some("open"));
    let mut builder = Builder::new(&Context { bank: game.questions().to_vec(), ..Context::default() });
    let mut numbers = HashMap::<Heard, u32>::new();
    for stored in archive.games() {
        let stored = stored.map_err(Error::new)?;
        let table = stored.replay(&archive, &game, |_, _| {}).map_err(Error::new)?;
        for (seat, heard, correct) in answers(table.events(Seat::default())).map_err(|error| in_store(&error))? {
            let add = || {
                let question = match numbers.get(&heard) {
                    Some(&number) => number,
                    None => builder.new_question(&heard.0, heard.1.len(), places.remove(&heard).unwrap_or_default())?,
                };
                numbers.insert(heard, question);
                let player = builder.player(&archive.entrants()[stored.seating[seat.index()] as usize].label)?;
                builder.answer(player, question, correct)
            };
            add().map_err(|cause| in_store(&cause))?;
        }
    }
    builder.finish(Vec::new()).map_err(|error| in_store(&error))
}

fn places(bank: &[Question], open_answers: bool) -> HashMap<Heard, Vec<usize>> {
    let mut places = HashMap::<_, Vec<_>>::new();
    for (place, question) in bank.iter().enumerate() {
        let mut options = if open_answers { Vec::new() } else { question.choices.clone() };
        options.sort();
        places.entry((question.question.clone(), options)).or_default().push(place);
    }
    places
}

fn answers(events: &[u8]) -> Result<Vec<(Seat, Heard, bool)>, parlour_engine::MalformedEvents> {
    let (mut answers, mut heard) = (Vec::new(), Heard::default());
    read_events::<TriviaRules>(events, |event| match event {
        Event::Asked { text, .. } => heard = (text.into(), Vec::new()),
        Event::Offered { text, .. } => heard.1.push(text.into()),
        Event::Answered { seat, correct, .. } => {
            heard.1.sort();
            answers.push((seat, std::mem::take(&mut heard), correct));
        }
        _ => {}
    })?;
    Ok(answers)
}
