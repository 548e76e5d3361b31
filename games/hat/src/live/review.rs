//! Looking back on a game: what each card was, and what each player took it for.

use super::{Words, referee::HatReferee};
use crate::{Event, Hat, Intent, Object};
use parlour_core::{
    Seat,
    live::{self, Hindsight, Remark},
};

/// An agent notes its belief in its own fogged names, so each seat's fog is followed again to put them in real ones.
pub(super) fn review(words: &Words, game: &Hindsight<'_>) -> Vec<Remark> {
    let referee = |seat: Seat| {
        HatReferee::new(words.clone(), seat, game.handicaps.get(seat.index()).copied().flatten(), game.seed)
    };
    let mut referees: Vec<_> = Seat::first(words.hat.players).map(referee).collect();
    let (mut thoughts, mut remarks) = (game.thoughts.iter(), Vec::new());
    for event in live::events::<Hat>(game.records) {
        if let Event::Claimed { giver: seat, card, .. }
        | Event::Accepted { seat, card }
        | Event::Refused { seat, card, .. } = event
            && let Some(&(note, grade)) = thoughts.next()
        {
            let mover = &referees[seat.index()];
            let face = mover.faces[card.index()];
            let claim_was_true = mover.view.claim.is_some_and(|claim| claim.object == face);
            let labels = match event {
                Event::Claimed { object, .. } => {
                    let Intent { lie, bluff, bait } =
                        Intent::from_grade(grade).unwrap_or(Intent { lie: false, bluff: false, bait: false });
                    vec![("false", object != face), ("lie", lie), ("bluff", bluff), ("bait", bait)]
                }
                Event::Accepted { .. } => vec![("fooled", !claim_was_true)],
                _ => vec![("good call", !claim_was_true), ("bad call", claim_was_true)],
            };
            remarks.push(Remark {
                seat,
                line: words.sentence(event, game.players),
                truth: Some(words.name(face).to_owned()),
                beliefs: live::beliefs(note, |at| Some(words.name(mover.fog.meaning(Object::new(at)?)).to_owned())),
                labels: labels.into_iter().filter_map(|(label, applies)| applies.then_some(label)).collect(),
            });
        }
        if referees.iter_mut().any(|referee| referee.follow(event, &mut Vec::new()).is_err()) {
            break;
        }
    }
    remarks
}
