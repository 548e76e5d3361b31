//! What the seats and the objects are called.

use parlour_engine::{Action, Legal, Spec, clean_line, live::Interpreter};

use crate::{Error, ErrorKind, Player, SeatSetup};

const LONGEST_NAME: usize = 40;

/// An agent is called by its label or its bare name, never by its settings, which may hold a path.
pub(super) fn players(seats: &[SeatSetup]) -> Result<Vec<Player>, Error> {
    let mut players: Vec<Player> = Vec::new();
    for (at, seat) in seats.iter().enumerate() {
        let name = seat.name.as_deref().map(checked).transpose()?;
        let wanted = match (name.filter(|name| !name.is_empty()), &seat.agent) {
            (Some(name), _) => name,
            (None, Some(agent)) => {
                let mut spec: Spec = agent.parse()?;
                spec.take("label").unwrap_or(spec.name)
            }
            (None, None) => format!("Player {}", at + 1),
        };
        let (mut name, mut copy) = (wanted.clone(), 1);
        while players.iter().any(|player| player.name == name) {
            copy += 1;
            name = format!("{wanted} {copy}");
        }
        players.push(Player { name, is_agent: seat.agent.is_some() });
    }
    Ok(players)
}

/// A name stands in every sentence about its seat, so nothing in it may reorder the words that follow. One
/// made only of direction marks comes out empty, and is not refused, since saves may hold it.
fn checked(name: &str) -> Result<String, Error> {
    let (line, name) = (clean_line(name), name.trim());
    if name.is_empty() || line.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
        return Err(ErrorKind::BadRequest.because(format!("a name is one line of 1 to {LONGEST_NAME} characters")));
    }
    Ok(line)
}

/// A frontend that deals for itself may name part of the deck. Parlour deals from all of it, so each of the `legal`
/// actions needs a name that leads back to it.
pub(super) fn check_objects(names: &[String], interpreter: &dyn Interpreter, legal: &Legal) -> Result<(), Error> {
    let is_named =
        |index| interpreter.read(&interpreter.describe(Action::new(index))).is_ok_and(|it| it.index == index);
    if names.is_empty() || legal.iter().all(is_named) {
        return Ok(());
    }
    let refusal = format!("a hosted game needs a name for every object in its deck, and {} are too few", names.len());
    Err(ErrorKind::BadRequest.because(refusal))
}
