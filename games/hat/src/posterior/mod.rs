//! The posterior over which name is on which face-down card. It is told one seat's events, and serves both the
//! encoding and agents.
//!
//! Fog only exchanges names between face-down cards, so the names in play are known, and only their arrangement is
//! not. Inside this module, cards and names are both numbered by their place in the lists of [`Posterior`].

mod arrangements;
mod joint;
mod marginals;
mod weights;

use self::{arrangements::MAX_EXACT, joint::Joint, marginals::Marginals};
use super::{Belief, Card, Event, Hat, MAX_IN_PLAY, Object, belief::likelihood_ratio};
use parlour_core::Stream;

/// The posterior over the face-down cards, given sightings, fog both noticed and not, claims and reveals.
///
/// It is exact where at most 6 cards can be face down: up to five players with one gift each. At larger tables it
/// keeps only each card's own distribution, which fog moves exactly and evidence approximately.
#[derive(Clone, Debug)]
pub struct Posterior {
    cards: [Card; MAX_IN_PLAY],
    names: [Object; MAX_IN_PLAY],
    count: usize,
    filter: Filter,
    /// The chance that two names were exchanged after a pass, given that nothing felt hazy.
    unnoticed_exchange: f32,
    fog_is_due: bool,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would cost an allocation in every game")]
enum Filter {
    Joint(Joint),
    Marginals(Marginals),
}

macro_rules! filter {
    ($filter:expr, $($call:tt)+) => {
        match $filter {
            Filter::Joint(joint) => joint.$($call)+,
            Filter::Marginals(marginals) => marginals.$($call)+,
        }
    };
}

impl Posterior {
    /// The posterior before the deal, for a seat whose fog is that of `rules`.
    pub fn for_rules(rules: &Hat) -> Self {
        let most_in_play = rules.players * rules.gifts + 1;
        let approximate = Self::approximate(rules);
        if most_in_play <= MAX_EXACT {
            Self { filter: Filter::Joint(Joint::new()), ..approximate }
        } else {
            approximate
        }
    }

    /// As [`for_rules`](Self::for_rules), but with the method for large tables whatever the size of this one.
    pub fn approximate(rules: &Hat) -> Self {
        let (unnoticed, quiet) = (rules.fog * (1.0 - rules.awareness), 1.0 - rules.fog * rules.awareness);
        Self {
            cards: Default::default(),
            names: Default::default(),
            count: 0,
            filter: Filter::Marginals(Marginals::default()),
            unnoticed_exchange: if unnoticed > 0.0 { (0.5 * unnoticed / quiet) as f32 } else { 0.0 },
            fog_is_due: false,
        }
    }

    /// Takes in one of the seat's events. It ignores claims: pass those of other seats to [`hear`](Self::hear).
    #[inline]
    pub fn observe(&mut self, event: Event) {
        match event {
            Event::RoundBegan { .. } => {
                (self.count, self.fog_is_due) = (0, false);
                filter!(&mut self.filter, clear());
            }
            Event::Accepted { .. } => self.fog_is_due = true,
            Event::Hazy { first, second } => {
                self.fog_is_due = false;
                if let (Some(first), Some(second)) = (self.place_of(first), self.place_of(second)) {
                    filter!(&mut self.filter, blur(first, second));
                }
            }
            Event::Turned { card, object, .. } => {
                self.let_fog_pass();
                self.add(card, object);
            }
            Event::Passing { .. } => self.let_fog_pass(),
            Event::Refused { card, object, .. } => self.reveal(card, object),
            _ => {}
        }
    }

    /// Takes in that `card` was called `object`, by someone who is right with probability `reliability` and otherwise
    /// names any other face-down card alike. A name that is not in play says nothing.
    #[inline]
    pub fn hear(&mut self, card: Card, object: Object, reliability: f32) {
        self.weigh(card, object, likelihood_ratio(reliability, self.count));
    }

    /// Takes in something that is `ratio` times as likely if `card` is `object` as if it is not.
    #[inline]
    pub(super) fn weigh(&mut self, card: Card, object: Object, ratio: f32) {
        if let (Some(card), Some(name)) = (self.place_of(card), self.number_of(object)) {
            filter!(&mut self.filter, weigh(card, name, ratio));
        }
    }

    /// What is on `card`. It is empty unless the card is face down.
    #[inline]
    pub fn belief(&self, card: Card) -> Belief {
        self.chances(card).map_or_else(Belief::default, |chances| Belief::of(self.count, self.names, chances))
    }

    /// The chance that a face-down `card` has each name, in the order of [`in_play`](Self::in_play).
    #[inline]
    pub(super) fn chances(&self, card: Card) -> Option<[f32; MAX_IN_PLAY]> {
        let card = self.place_of(card)?;
        Some(match &self.filter {
            Filter::Joint(joint) => shares(joint.weights_of(card), self.count),
            Filter::Marginals(marginals) => shares(marginals.weights_of(card), self.count),
        })
    }

    /// Draws a name for every face-down card, no two alike.
    pub fn sample(&self, stream: &mut Stream) -> impl Iterator<Item = (Card, Object)> + use<'_> {
        let arrangement = filter!(&self.filter, sample(stream));
        self.cards[..self.count].iter().zip(arrangement).map(|(&card, name)| (card, self.names[usize::from(name)]))
    }

    /// The face-down cards and the names in play, paired in no meaningful way.
    pub fn in_play(&self) -> impl Iterator<Item = (Card, Object)> {
        self.cards.into_iter().zip(self.names).take(self.count)
    }

    #[inline]
    fn let_fog_pass(&mut self) {
        if std::mem::take(&mut self.fog_is_due) && self.count >= 2 && self.unnoticed_exchange > 0.0 {
            filter!(&mut self.filter, drift(self.unnoticed_exchange));
        }
    }

    /// No game turns more cards than there is room for, but events may come from anywhere.
    fn add(&mut self, card: Card, object: Object) {
        if self.count == if matches!(self.filter, Filter::Joint(_)) { MAX_EXACT } else { MAX_IN_PLAY } {
            return;
        }
        (self.cards[self.count], self.names[self.count]) = (card, object);
        self.count += 1;
        filter!(&mut self.filter, add());
    }

    /// The last card and the last name fill the gaps.
    fn reveal(&mut self, card: Card, object: Object) {
        let (Some(card), Some(name)) = (self.place_of(card), self.number_of(object)) else { return };
        self.count -= 1;
        (self.cards[card], self.names[name]) = (self.cards[self.count], self.names[self.count]);
        filter!(&mut self.filter, remove(card, name));
    }

    #[inline]
    fn place_of(&self, card: Card) -> Option<usize> {
        self.cards[..self.count].iter().position(|&listed| listed == card)
    }

    #[inline]
    fn number_of(&self, object: Object) -> Option<usize> {
        self.names[..self.count].iter().position(|&listed| listed == object)
    }
}

/// The first `count` of `weights`, made to sum to 1; if all are 0, they count as equal. No loop's length hangs on
/// `count`, so the numbers stay in registers.
#[inline]
fn shares<const MOST: usize>(weights: [f32; MOST], count: usize) -> [f32; MAX_IN_PLAY] {
    let weights: [f32; MOST] = std::array::from_fn(|at| if at < count { weights[at] } else { 0.0 });
    let (total, mut shares) = (weights.iter().sum::<f32>(), [0.0; MAX_IN_PLAY]);
    if total > 0.0 {
        shares[..MOST].copy_from_slice(&weights.map(|weight| weight / total));
    } else {
        shares[..count].fill(1.0 / count as f32);
    }
    shares
}
