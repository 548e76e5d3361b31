//! A position made up from what one seat sees, for a search to play out.

use super::super::{Card, Hat, Object, State, View};
use parlour_core::{Seat, Seed};

impl State {
    /// The round that `view` shows, as the first of a game, had each face-down card the object that `guess` gives it.
    /// No two cards may have the same one.
    ///
    /// Every seat starts with the viewer's names. The rest of the deck, the backs of face-up cards and the fog to come
    /// follow from `seed`.
    pub fn imagined(hat: &Hat, view: &View, guess: impl Fn(Card) -> Object, seed: Seed) -> Self {
        let mut state = Self::new(hat, seed, &[]);
        let round = &mut state.round;
        let mut is_shown = [false; Object::COUNT];
        while round.drawn <= view.shop.0 {
            let card = round.draw();
            let face = view.face(card).unwrap_or_else(|| guess(card));
            (round.faces[card.index()], is_shown[face.index()]) = (face, true);
            if let Some(back) = view.back(card) {
                round.backs[card.index()] = back;
            }
        }
        let unshown = hat.objects().filter(|object| !is_shown[object.index()]);
        round.deck.objects.iter_mut().zip(unshown).for_each(|(place, object)| *place = object);
        for seat in Seat::first(hat.players) {
            round.gifts[seat.index()][..hat.gifts].copy_from_slice(view.gifts(hat, seat));
        }
        for (place, card) in round.face_down.iter_mut().zip(view.face_down.iter()) {
            *place = card;
            round.face_down_count += 1;
        }
        (round.shop, round.pass, round.claimed) = (view.shop, view.pass, view.claim.map(|claim| claim.object));
        (round.passes, round.penalties) = (view.passes, view.penalties);
        state
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Event;
    use parlour_core::{Action, Game, Params, Rules, Scribe, Silent, Spec, Turn};

    struct Watcher<'a>(&'a Hat, View);

    impl Scribe<Hat> for Watcher<'_> {
        fn tell(&mut self, seat: Seat, event: Event) {
            if seat == Seat::FIRST {
                self.announce(event);
            }
        }

        fn announce(&mut self, event: Event) {
            self.1.observe(self.0, event);
        }
    }

    #[test]
    fn a_right_guess_gives_the_real_position_and_a_deck_without_its_cards() {
        for spec in ["hat", "hat:players=8,gifts=2,decks=1"] {
            let hat = Hat::from_params(&Params::resolve(&spec.parse::<Spec>().unwrap(), &Hat::params()).unwrap());
            let (hat, mut stream) = (hat.unwrap(), Seed(1).stream());
            for deal in 0..50 {
                let (mut real, mut watcher) = (hat.shuffle(Seed(deal), &[]), Watcher(&hat, View::default()));
                hat.deal(&mut real, &mut watcher);
                while let Turn::Of(_) = hat.turn(&real) {
                    let mut imagined = State::imagined(&hat, &watcher.1, |card| real.round.face(card), Seed(99));
                    assert_eq!((hat.show(&imagined), hat.turn(&imagined)), (hat.show(&real), hat.turn(&real)));
                    while let Turn::Of(_) = hat.turn(&imagined) {
                        let action = Action::new(hat.legal(&imagined).choose(&mut stream));
                        hat.apply(&mut imagined, action, &mut Silent);
                    }
                    let faces = &imagined.round.faces[..imagined.round.drawn.into()];
                    assert!((0..faces.len()).all(|at| !faces[..at].contains(&faces[at])), "{faces:?}");
                    let action = Action::new(hat.legal(&real).choose(&mut stream));
                    hat.apply(&mut real, action, &mut watcher);
                }
            }
        }
    }
}
