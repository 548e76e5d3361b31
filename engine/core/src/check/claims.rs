//! Whether a game's claims can become a dataset, which pairs each with its answer.

use crate::{Action, AnyGame, Claim, Grade, Note, Seed};

/// How many claims were made in random play, and how many answers they got from seats that they were made to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claims {
    /// The claims.
    pub made: u64,
    /// The answers. A claim that is made to several seats may have several.
    pub answers: u64,
}

/// Plays so many `games` at random. Every claim must be made to another seat, and some must be answered. A game with
/// neither claims nor answers passes.
pub fn claims(game: &AnyGame, games: u64) -> Result<Claims, String> {
    let (mut found, mut has_answers) = (Claims::default(), false);
    for seed in (0..games.into()).map(Seed) {
        let (mut table, mut stream, mut last) = (game.table(seed, &[]), seed.derive(0, 1).stream(), None::<Claim>);
        while let Some(seat) = table.to_act() {
            let action = Action::new(table.legal().choose(&mut stream));
            let speech = table.speech(action, Grade::default()).map_err(|failure| failure.to_string())?;
            if speech.doubts.is_some() {
                has_answers = true;
                found.answers += u64::from(last.is_some_and(|claim| claim.hearers().any(|hearer| hearer == seat)));
            }
            if let Some(claim) = speech.claim {
                if !claim.hearers().any(|hearer| hearer != seat && hearer.index() < game.seats()) {
                    return Err(format!("seed {seed}: a claim by {seat} is made to no other seat"));
                }
                (last, found.made) = (Some(claim), found.made + 1);
            }
            table.play(action, &Note::default()).map_err(|illegal| illegal.to_string())?;
        }
        table.check().map_err(|failure| failure.to_string())?;
    }
    match found {
        Claims { made: 0, .. } if has_answers => Err("it has answers but no claims; write `claim`".to_owned()),
        Claims { made: made @ 1.., answers: 0 } => {
            Err(format!("none of {made} claims was answered by a seat that it was made to; write `doubts`"))
        }
        _ => Ok(found),
    }
}
