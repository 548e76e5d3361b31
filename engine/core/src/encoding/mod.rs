//! Tensors for learners. An [`Encoding`] is told one seat's events and nothing else, so it cannot leak what they hide.

pub(crate) mod generic;

use std::{ops::Range, sync::Arc};

use crate::{Legal, MalformedEvents, Outcome, Rules, Seat, Weights, erased::Encodes, read_events};

/// One seat's game as numbers: a tensor, a short list of *choices* that stand for actions, and a reward.
pub trait Encoding: Clone + Send + Sync + 'static {
    /// The game that it encodes.
    type Rules: Rules;

    /// Changes whenever a number in the tensor, or the meaning of a choice, does.
    const VERSION: u32;

    /// No [`reward`](Self::reward) is further from zero.
    const LARGEST_REWARD: f32 = 1.0;

    /// The encoding of a seat that has seen nothing yet.
    fn new(rules: &Self::Rules, seat: Seat) -> Self;

    /// Takes in one of the seat's events.
    fn observe(&mut self, rules: &Self::Rules, event: &<Self::Rules as Rules>::Event<'_>);

    /// Puts out every field. Their order and sizes depend on the [`variant`](Self::variant) alone.
    fn write(&self, rules: &Self::Rules, fields: &mut impl Fields);

    /// The settings that decide the fields and the choices. A model plays only under those that it learnt.
    fn variant(rules: &Self::Rules) -> Vec<(&'static str, String)>;

    /// The name of each choice.
    fn choices(rules: &Self::Rules) -> Vec<String>;

    /// The action that `choice` stands for now, legal or not.
    fn action(&self, rules: &Self::Rules, choice: usize) -> Option<u32>;

    /// What the end of the game is worth to `seat`.
    fn reward(outcome: &Outcome, seat: Seat) -> f32 {
        outcome.win_share(seat) as f32
    }

    /// Whether this decision turns on words, which no tensor holds.
    fn needs_knowledge(&self) -> bool {
        false
    }

    /// Adds what the seat has reason to believe, as the game's [`Note`](crate::Note) has it.
    fn believe(&self, _belief: &mut Weights) {}

    /// Fills `tensor`, which must be as long as the [`Layout`] says.
    #[inline]
    fn fill(&self, rules: &Self::Rules, tensor: &mut [f32]) {
        self.write(rules, &mut Cursor(tensor));
    }

    /// Says of each choice whether it stands for a `legal` action.
    #[inline]
    fn mask(&self, rules: &Self::Rules, legal: &Legal, mask: &mut [bool]) {
        for (choice, open) in mask.iter_mut().enumerate() {
            *open = self.action(rules, choice).is_some_and(|action| legal.contains(action));
        }
    }
}

/// Takes a tensor field by field. The same calls fill it and describe it, so the two cannot disagree.
pub trait Fields {
    /// Adds `size` numbers, each given by its index and each from -1 to 1.
    fn put(&mut self, name: &'static str, size: usize, value: impl Fn(usize) -> f32);

    /// Adds `size` numbers, of which the one at `hot` is 1 and the rest are 0.
    #[inline]
    fn one_hot(&mut self, name: &'static str, size: usize, hot: Option<usize>) {
        self.put(name, size, |index| f32::from(Some(index) == hot));
    }

    /// Adds one number.
    #[inline]
    fn number(&mut self, name: &'static str, value: impl Into<f32>) {
        let value = value.into();
        self.put(name, 1, |_| value);
    }
}

/// The part of a tensor that is still to be filled.
struct Cursor<'a>(&'a mut [f32]);

impl<'a> Cursor<'a> {
    #[inline]
    fn next_field(&mut self, size: usize) -> &'a mut [f32] {
        self.0.split_off_mut(..size).expect("the tensor is as long as its layout says")
    }
}

impl Fields for Cursor<'_> {
    #[inline]
    fn put(&mut self, _: &'static str, size: usize, value: impl Fn(usize) -> f32) {
        for (index, number) in self.next_field(size).iter_mut().enumerate() {
            *number = value(index);
        }
    }
}

/// What an encoding's numbers are, under one game's settings.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// See [`Rules::NAME`].
    pub game: &'static str,
    /// See [`Encoding::VERSION`].
    pub version: u32,
    /// See [`Encoding::variant`].
    pub variant: Vec<(&'static str, String)>,
    /// Each field's name and place in the tensor.
    pub fields: Vec<(&'static str, Range<usize>)>,
    /// The name of each choice.
    pub choices: Vec<String>,
    /// See [`Encoding::LARGEST_REWARD`].
    pub largest_reward: f32,
}

impl Layout {
    /// A layout from the name and the size of each field.
    pub fn new(
        game: &'static str,
        version: u32,
        variant: Vec<(&'static str, String)>,
        fields: impl IntoIterator<Item = (&'static str, usize)>,
        choices: Vec<String>,
        largest_reward: f32,
    ) -> Self {
        let mut layout = Self { game, version, variant, fields: Vec::new(), choices, largest_reward };
        fields.into_iter().for_each(|(name, size)| layout.put(name, size, |_| 0.0));
        layout
    }

    /// The layout of `E` under `rules`.
    pub fn of<E: Encoding>(rules: &E::Rules) -> Self {
        let mut layout =
            Self::new(E::Rules::NAME, E::VERSION, E::variant(rules), [], E::choices(rules), E::LARGEST_REWARD);
        E::new(rules, Seat(0)).write(rules, &mut layout);
        layout
    }

    /// The length of the tensor.
    #[inline]
    pub fn size(&self) -> usize {
        self.fields.last().map_or(0, |(_, place)| place.end)
    }

    /// Where the field called `name` lies.
    pub fn field(&self, name: &str) -> Option<Range<usize>> {
        self.fields.iter().find(|(field, _)| *field == name).map(|(_, place)| place.clone())
    }

    /// A name for each number: its field's, with an index if the field has several.
    pub fn names(&self) -> Vec<String> {
        let name = |field, size, index| if size == 1 { String::from(field) } else { format!("{field}_{index}") };
        self.fields.iter().flat_map(|(field, at)| (0..at.len()).map(move |i| name(*field, at.len(), i))).collect()
    }
}

impl Fields for Layout {
    fn put(&mut self, name: &'static str, size: usize, _: impl Fn(usize) -> f32) {
        self.fields.push((name, self.size()..self.size() + size));
    }
}

/// One seat's [`Encoding`] with its type erased. With a game's own encoding, only making or cloning one allocates.
pub struct Encoder {
    layout: Arc<Layout>,
    seat: Box<dyn Encodes>,
}

impl Encoder {
    /// An encoder for seat 0, before the deal.
    pub fn new<E: Encoding>(rules: E::Rules) -> Self {
        let (layout, encoding) = (Arc::new(Layout::of::<E>(&rules)), E::new(&rules, Seat(0)));
        Self { layout, seat: Box::new(Typed { rules: Arc::new(rules), encoding, seat: Seat(0) }) }
    }

    /// An encoder for a game in [erased](crate::erased) form.
    pub fn from_erased(layout: Layout, seat: Box<dyn Encodes>) -> Self {
        Self { layout: Arc::new(layout), seat }
    }

    /// What its numbers are.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Starts a game in `seat`.
    #[inline]
    pub fn begin(&mut self, seat: Seat) {
        self.seat.begin(seat);
    }

    /// Takes in the seat's records since the last call.
    #[inline]
    pub fn observe(&mut self, records: &[u8]) -> Result<(), MalformedEvents> {
        self.seat.observe(records)
    }

    /// See [`Encoding::fill`]. It may be called at any time, on the seat's turn or not.
    #[inline]
    pub fn fill(&self, tensor: &mut [f32]) {
        self.seat.fill(tensor);
    }

    /// See [`Encoding::mask`].
    #[inline]
    pub fn mask(&self, legal: &Legal, mask: &mut [bool]) {
        self.seat.mask(legal, mask);
    }

    /// See [`Encoding::action`].
    #[inline]
    pub fn action(&self, choice: usize) -> Option<u32> {
        self.seat.action(choice)
    }

    /// The choice that stands for `action` now, if one does.
    pub fn choice(&self, action: u32) -> Option<usize> {
        (0..self.layout.choices.len()).find(|&choice| self.action(choice) == Some(action))
    }

    /// See [`Encoding::reward`].
    #[inline]
    pub fn reward(&self, outcome: &Outcome) -> f32 {
        self.seat.reward(outcome)
    }

    /// See [`Encoding::needs_knowledge`].
    #[inline]
    pub fn needs_knowledge(&self) -> bool {
        self.seat.needs_knowledge()
    }

    /// See [`Encoding::believe`].
    #[inline]
    pub fn believe(&self, belief: &mut Weights) {
        self.seat.believe(belief);
    }
}

impl Clone for Encoder {
    fn clone(&self) -> Self {
        Self { layout: Arc::clone(&self.layout), seat: self.seat.duplicate() }
    }
}

struct Typed<E: Encoding> {
    rules: Arc<E::Rules>,
    encoding: E,
    seat: Seat,
}

impl<E: Encoding> Encodes for Typed<E> {
    fn duplicate(&self) -> Box<dyn Encodes> {
        Box::new(Self { rules: Arc::clone(&self.rules), encoding: self.encoding.clone(), seat: self.seat })
    }

    fn begin(&mut self, seat: Seat) {
        (self.encoding, self.seat) = (E::new(&self.rules, seat), seat);
    }

    fn observe(&mut self, records: &[u8]) -> Result<(), MalformedEvents> {
        read_events::<E::Rules>(records, |event| self.encoding.observe(&self.rules, &event))
    }

    fn fill(&self, tensor: &mut [f32]) {
        self.encoding.fill(&self.rules, tensor);
    }

    fn mask(&self, legal: &Legal, mask: &mut [bool]) {
        self.encoding.mask(&self.rules, legal, mask);
    }

    fn action(&self, choice: usize) -> Option<u32> {
        self.encoding.action(&self.rules, choice)
    }

    fn reward(&self, outcome: &Outcome) -> f32 {
        E::reward(outcome, self.seat)
    }

    fn needs_knowledge(&self) -> bool {
        self.encoding.needs_knowledge()
    }

    fn believe(&self, belief: &mut Weights) {
        self.encoding.believe(belief);
    }
}

/// A count squeezed into `[0, 1)`, reaching one half at `half`.
#[inline]
pub fn squeeze(count: u32, half: f32) -> f32 {
    count as f32 / (count as f32 + half)
}
