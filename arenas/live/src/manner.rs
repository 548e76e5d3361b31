//! How long an agent seems to think over a move, and what it says with it.
//!
//! Both follow from one mood. That is the agent's real mood with the probability of its `tell`, and otherwise it is
//! drawn from those that the game's wording has for the action. Nothing else that is hidden comes in.

use parlour_engine::{Claim, GameKind, Label, Note, Seed};
use serde::{Deserialize, Serialize};

/// For a move that its game has no words for.
const GENERIC_LINES: &[(&str, &str)] = &[
    ("sure", "That was easy."),
    ("sure", "No need to think about this one."),
    ("sure", "Watch and learn."),
    ("sure", "Just as I planned."),
    ("even", "Here goes."),
    ("even", "That will do."),
    ("even", "Let's see what happens."),
    ("even", "All right, then."),
    ("unsure", "Hmm. Maybe this?"),
    ("unsure", "I may regret this."),
    ("unsure", "Tricky, tricky…"),
    ("unsure", "Fingers crossed."),
];

/// How an agent makes a move. Parlour never waits: a frontend may pause for `seconds`, and then show the `line`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Manner {
    /// How long it seems to think.
    pub seconds: f64,
    /// What it says.
    pub line: String,
}

/// The manner of one move at a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct MoveManner {
    /// The number of the move's first event, which the manner comes just before.
    pub event: usize,
    /// Who moves.
    pub seat: usize,
    /// How long it seems to think.
    pub seconds: f64,
    /// What it says.
    pub line: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    Sure,
    Even,
    Unsure,
}

impl Mood {
    /// An agent is unsure of a `claim` just if it is a lie or a bluff. Any other move goes by how likely it was to make
    /// it, or if it weighed no other, by how firm its belief is.
    pub fn felt(note: &Note, action: u32, claim: Option<Claim>) -> Self {
        let deceives = claim.and_then(|claim| claim.label(Label::Lie).max(claim.label(Label::Bluff)));
        let confidence = match deceives {
            Some(deceives) => f32::from(!deceives),
            None if note.policy.entries().len() > 1 => note.policy.get(action),
            None if note.belief.is_empty() => 1.0,
            None => note.belief.highest(),
        };
        match confidence {
            0.85.. => Self::Sure,
            0.6.. => Self::Even,
            _ => Self::Unsure,
        }
    }

    fn called(word: &str) -> Option<Self> {
        let moods = [("sure", Self::Sure), ("even", Self::Even), ("unsure", Self::Unsure)];
        moods.into_iter().find(|&(name, _)| name == word).map(|(_, mood)| mood)
    }

    /// The least and the most time that it takes, in hundredths of a second.
    fn time(self) -> (usize, usize) {
        match self {
            Self::Sure => (30, 80),
            Self::Even => (70, 150),
            Self::Unsure => (140, 260),
        }
    }
}

/// A [`Manner`] that is cheap to copy.
#[derive(Clone, Copy)]
pub(crate) struct Bearing {
    pub seconds: f64,
    pub line: &'static str,
}

impl Bearing {
    pub fn draw(game: &GameKind, action: u32, felt: Mood, tell: f64, seed: Seed) -> Self {
        let name = game.action_name(action).unwrap_or_default();
        let own = fitting(game.lines, &name);
        let mut lines = if own.is_empty() { fitting(GENERIC_LINES, &name) } else { own };
        let mut stream = seed.stream();
        if stream.chance(tell) {
            // Where the action itself sets the mood, as a tone does, this changes nothing.
            let distance = |&(mood, _): &(Mood, &str)| (mood as u8).abs_diff(felt as u8);
            let nearest = lines.iter().map(distance).min();
            lines.retain(|line| Some(distance(line)) == nearest);
        }
        let (mood, line) = lines[stream.below(lines.len())];
        let (least, most) = mood.time();
        Self { seconds: (least + stream.below(most - least + 1)) as f64 / 100.0, line }
    }
}

impl From<Bearing> for Manner {
    fn from(Bearing { seconds, line }: Bearing) -> Self {
        Self { seconds, line: line.to_owned() }
    }
}

/// Those of the `lines` whose occasions have the most words of the action's `name`, and no other.
fn fitting(lines: &[(&'static str, &'static str)], name: &str) -> Vec<(Mood, &'static str)> {
    let has = |word: &str| name.split(|c: char| !c.is_alphanumeric()).any(|part| part.eq_ignore_ascii_case(word));
    let fit = |&(occasion, line): &(&'static str, &'static str)| {
        let mut words = occasion.split_whitespace();
        let mood = Mood::called(words.next()?)?;
        words.clone().all(has).then(|| (words.count(), (mood, line)))
    };
    let fits: Vec<_> = lines.iter().filter_map(fit).collect();
    let most = fits.iter().map(|&(words, _)| words).max();
    fits.into_iter().filter(|&(words, _)| Some(words) == most).map(|(_, line)| line).collect()
}
