//! What a seat has seen and done, against which imagined tables are held.

use parlour_sdk::{
    Action, Legal, Seat,
    engine::{Next, Walk},
};

/// One seat's game so far.
pub struct Memory {
    pub seat: Seat,
    pub events: Vec<u8>,
    /// What it may do now.
    pub legal: Legal,
    /// Each of its actions, with the length of its events at the time. A game need not tell a seat its own actions.
    decisions: Vec<(usize, u32)>,
}

/// An imagined table, at some point of the game so far.
#[derive(Clone)]
pub struct Scene {
    pub walk: Walk,
    /// How many of the seat's decisions have been made on it.
    decided: usize,
}

/// How a [`Scene`] stands to a [`Memory`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// It cannot be the real game.
    Astray,
    /// It agrees so far, and chance or another seat moves next.
    Open,
    /// It agrees so far, and the seat must take this action, as it really did.
    Bound(u32),
    /// It agrees with everything, up to the decision in hand.
    Arrived,
}

impl Scene {
    pub fn new(walk: Walk) -> Self {
        Self { walk, decided: 0 }
    }
}

impl Memory {
    pub fn new(seat: Seat) -> Self {
        Self { seat, events: Vec::new(), legal: Legal::default(), decisions: Vec::new() }
    }

    pub fn decide(&mut self, action: u32) {
        self.decisions.push((self.events.len(), action));
    }

    pub fn change_last_decision(&mut self, action: u32) {
        self.decisions.last_mut().into_iter().for_each(|(_, decided)| *decided = action);
    }

    pub fn told<'a>(&self, scene: &'a Scene) -> &'a [u8] {
        scene.walk.table().events(self.seat)
    }

    /// The real events up to the decision that comes next in `scene`.
    fn expected(&self, scene: &Scene) -> &[u8] {
        &self.events[..self.decisions.get(scene.decided).map_or(self.events.len(), |&(length, _)| length)]
    }

    pub fn fit(&self, scene: &Scene) -> Fit {
        let (told, expected, legal) = (self.told(scene), self.expected(scene), scene.walk.table().legal());
        match scene.walk.next() {
            _ if !expected.starts_with(told) => Fit::Astray,
            Next::Over(_) => Fit::Astray,
            Next::Seat(seat) if seat == self.seat && told.len() == expected.len() => {
                match self.decisions.get(scene.decided) {
                    Some(&(_, action)) if legal.contains(action) => Fit::Bound(action),
                    None if *legal == self.legal => Fit::Arrived,
                    _ => Fit::Astray,
                }
            }
            // That includes a turn of its own on which it was not asked, as when a frontend sets up a position.
            Next::Seat(_) | Next::Chance(_) => Fit::Open,
        }
    }

    /// How far `scene` agrees. It counts bytes, so that an event that is partly right is better than one that is not.
    pub fn progress(&self, scene: &Scene) -> (usize, usize, bool) {
        let bytes = self.told(scene).iter().zip(self.expected(scene)).take_while(|(told, real)| told == real).count();
        (scene.decided, bytes, self.fit(scene) != Fit::Astray)
    }

    /// `scene` after `step`, which is an outcome or an action, if that can come.
    pub fn after(&self, scene: &Scene, step: usize) -> Option<Scene> {
        let mut next = scene.clone();
        next.decided += usize::from(matches!(self.fit(scene), Fit::Bound(_)));
        (next.walk.draw(step) || next.walk.play(Action::new(step as u32)).is_ok()).then_some(next)
    }
}
