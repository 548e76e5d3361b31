//! Fog: forgetting that the engine imposes, and that no stored history undoes.

use super::{Card, Object};
use parlour_core::Stream;

/// One seat's private names for the objects. All that it sees, hears and says goes through them.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Fog {
    pub density: f64,
    /// By real object.
    pub names: [Object; Object::COUNT],
    /// By name: the inverse of `names`.
    pub meanings: [Object; Object::COUNT],
    pub stream: Stream,
}

impl Fog {
    pub fn new(density: f64, stream: Stream) -> Self {
        Self { density, names: Object::ALL, meanings: Object::ALL, stream }
    }

    /// What this seat calls a real object.
    #[inline]
    pub fn name(&self, object: Object) -> Object {
        self.names[object.index()]
    }

    /// The real object that this seat means by a name.
    #[inline]
    pub fn meaning(&self, name: Object) -> Object {
        self.meanings[name.index()]
    }

    /// Perhaps touches two of the `face_down` cards, and returns them if the seat notices.
    #[inline]
    pub fn drift(&mut self, face_down: &[Card], faces: &[Object], awareness: f64) -> Option<(Card, Card)> {
        if face_down.len() < 2 || !self.stream.chance(self.density) {
            return None;
        }
        let (first, second) = self.stream.two_below(face_down.len());
        let (first, second) = (face_down[first], face_down[second]);
        // Exchanging an object with itself does nothing, and spares a branch that cannot be predicted.
        let other = if self.stream.chance(0.5) { second } else { first };
        self.exchange(faces[first.index()], faces[other.index()]);
        self.stream.chance(awareness).then_some((first, second))
    }

    #[inline]
    pub fn exchange(&mut self, first: Object, second: Object) {
        let (first_name, second_name) = (self.name(first), self.name(second));
        self.names.swap(first.index(), second.index());
        self.meanings.swap(first_name.index(), second_name.index());
    }
}
