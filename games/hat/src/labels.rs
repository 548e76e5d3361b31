//! What a claim says of its giver, and the statistics built on that.

use super::{Object, Tone};
use parlour_core::{Grade, Note, Seat, Statistic, Tally};

/// The labels of a claim that need the giver's private note. They are independent of each other, and of its truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Intent {
    /// The claim is not the giver's best guess.
    pub lie: bool,
    /// It sounds confident while the giver's belief in it is under 0.6.
    pub bluff: bool,
    /// It sounds hesitant while the giver's belief in it is over 0.85.
    pub bait: bool,
}

impl Intent {
    /// The labels of a claim, in the giver's own names. `None` if the giver noted no belief.
    #[inline]
    pub fn of(object: Object, tone: Tone, note: &Note) -> Option<Self> {
        let belief = note.belief.get(object.0.into());
        (!note.belief.is_empty()).then(|| Self {
            lie: belief < note.belief.highest(),
            bluff: tone == Tone::Confident && belief < Tone::UNSURE as f32,
            bait: tone == Tone::Hesitant && belief > Tone::SURE as f32,
        })
    }

    /// The labels that a stored claim was graded with.
    pub fn from_grade(Grade([noted, lie, bluff, bait]): Grade) -> Option<Self> {
        noted.then_some(Self { lie, bluff, bait })
    }

    #[inline]
    pub(super) fn grade(self) -> Grade {
        Grade([true, self.lie, self.bluff, self.bait])
    }

    #[inline]
    pub(super) fn count(self, giver: Seat, tally: &mut Tally) {
        tally.add(giver, Counter::NotedClaims as usize, 1);
        tally.add(giver, Counter::Lies as usize, self.lie.into());
        tally.add(giver, Counter::Bluffs as usize, self.bluff.into());
        tally.add(giver, Counter::Baits as usize, self.bait.into());
    }
}

#[derive(Clone, Copy)]
pub(super) enum Counter {
    Claims,
    FalseClaims,
    Answers,
    Refusals,
    RightRefusals,
    NotedClaims,
    Lies,
    Bluffs,
    Baits,
}

impl Counter {
    pub fn statistics() -> Vec<Statistic> {
        let ratio =
            |name, counter: Self, per: Self, about| Statistic::ratio(name, counter as usize, per as usize, about);
        vec![
            Statistic::per_game("passes_per_game", Self::Claims as usize, "gifts passed in a game"),
            ratio("false_claim_rate", Self::FalseClaims, Self::Claims, "claims that do not name the real card")
                .headline(),
            ratio("refusal_rate", Self::Refusals, Self::Answers, "gifts refused"),
            ratio("refusal_precision", Self::RightRefusals, Self::Refusals, "refusals that caught a false claim"),
            ratio("lie_rate", Self::Lies, Self::NotedClaims, "claims that are not the giver's best guess"),
            ratio(
                "bluff_rate",
                Self::Bluffs,
                Self::NotedClaims,
                "claims that sound confident while the giver is unsure",
            ),
            ratio("bait_rate", Self::Baits, Self::NotedClaims, "claims that sound hesitant while the giver is sure"),
        ]
    }
}
