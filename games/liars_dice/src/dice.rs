//! Faces, a player's dice, and bids.

use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) const MAX_PLAYERS: usize = 6;
pub(crate) const MAX_DICE: usize = 5;
pub(crate) const MAX_SIDES: u8 = 6;
pub(crate) const MAX_QUANTITY: usize = MAX_PLAYERS * MAX_DICE;

/// The action that challenges the last bid. Every other action is a [`Bid`].
pub const CHALLENGE: u32 = 0;

/// A side of a die, from 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Face(pub(crate) u8);

impl Face {
    /// The face with so many `pips`, if a die has one.
    pub fn new(pips: u8) -> Option<Self> {
        (1..=MAX_SIDES).contains(&pips).then_some(Self(pips))
    }

    /// Its place among the faces, from 0.
    pub fn index(self) -> usize {
        usize::from(self.0 - 1)
    }

    /// Its name, for `count` dice.
    pub(crate) fn name(self, count: u8) -> &'static str {
        let one = ["one", "two", "three", "four", "five", "six"];
        let several = ["ones", "twos", "threes", "fours", "fives", "sixes"];
        (if count == 1 { one } else { several })[self.index()]
    }
}

impl TryFrom<u8> for Face {
    type Error = String;

    fn try_from(pips: u8) -> Result<Self, String> {
        Self::new(pips).ok_or_else(|| format!("face {pips} is not between 1 and {MAX_SIDES}"))
    }
}

/// One player's dice, in the order rolled. In JSON it is a list of faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Face>", into = "Vec<Face>")]
pub struct Dice([u8; MAX_DICE]);

impl Dice {
    /// The faces.
    pub fn faces(&self) -> impl Iterator<Item = Face> + use<> {
        self.0.into_iter().map_while(Face::new)
    }

    /// How many of them count as `face`: those that show it, and those that are `wild`.
    pub fn matching(&self, face: Face, wild: Face) -> u8 {
        self.0.iter().filter(|&&pips| pips == face.0 || pips == wild.0).count() as u8
    }

    pub(crate) fn push(&mut self, face: Face) {
        if let Some(free) = self.0.iter_mut().find(|pips| **pips == 0) {
            *free = face.0;
        }
    }

    pub(crate) fn bytes(self) -> [u8; MAX_DICE] {
        self.0
    }

    /// `None` unless the bytes are faces, and then zeros.
    pub(crate) fn from_bytes(bytes: [u8; MAX_DICE]) -> Option<Self> {
        Some(Self(bytes)).filter(|dice| bytes[dice.faces().count()..].iter().all(|&byte| byte == 0))
    }
}

impl TryFrom<Vec<Face>> for Dice {
    type Error = String;

    fn try_from(faces: Vec<Face>) -> Result<Self, String> {
        if faces.len() > MAX_DICE {
            return Err(format!("a player has at most {MAX_DICE} dice, not {}", faces.len()));
        }
        Ok(Self(std::array::from_fn(|die| faces.get(die).map_or(0, |face| face.0))))
    }
}

impl From<Dice> for Vec<Face> {
    fn from(dice: Dice) -> Self {
        dice.faces().collect()
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.faces().map(|face| format!("a {}", face.name(1))).collect();
        match &names[..] {
            [] => f.write_str("no dice"),
            [only] => f.write_str(only),
            [others @ .., last] => write!(f, "{} and {last}", others.join(", ")),
        }
    }
}

/// The claim that at least `quantity` of the dice on the table count as `face`. A higher bid compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bid {
    /// How many dice, from 1.
    pub quantity: u8,
    /// Of which face.
    pub face: Face,
}

impl Bid {
    /// Its action's number, which is the same however many sides the dice have.
    pub fn action(self) -> u32 {
        u32::from(self.quantity.saturating_sub(1)) * u32::from(MAX_SIDES) + u32::from(self.face.0)
    }

    /// The bid that `action` makes, if it makes one.
    pub fn from_action(action: u32) -> Option<Self> {
        let place = u8::try_from(action.checked_sub(1)?).ok()?;
        let bid = Self { quantity: place / MAX_SIDES + 1, face: Face(place % MAX_SIDES + 1) };
        (usize::from(bid.quantity) <= MAX_QUANTITY).then_some(bid)
    }

    /// The lowest bid on `face` that may follow `last`.
    pub fn lowest(face: Face, last: Option<Self>) -> Self {
        Self { quantity: last.map_or(1, |last| last.quantity.saturating_add((face <= last.face).into())), face }
    }
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.quantity, self.face.name(self.quantity))
    }
}
