//! What a seat may do, and what it does.

use crate::{MAX_LINE_CHARS, Stream};

/// Every game numbers its actions below this.
pub const MAX_ACTIONS: usize = 512;

/// The longest free text in an action, in bytes.
pub const MAX_TEXT_BYTES: usize = 1000;

const WORDS: usize = MAX_ACTIONS / 64;

/// A seat's move: a number that its game defines, with text where the game asks for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Action<'a> {
    /// Which action.
    pub index: u32,
    /// The action's own text where [`Legal::free_text`] is set. Otherwise it is empty, or a line of table talk in a
    /// game that [has talk](crate::AnyGame::has_talk).
    pub text: &'a str,
}

impl Action<'_> {
    /// An action without text.
    #[inline]
    pub const fn new(index: u32) -> Self {
        Self { index, text: "" }
    }
}

/// Why an action was refused. The game is as it was before.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalAction {
    /// The action is not among the legal ones.
    #[error("action {0} is not legal now")]
    NotOffered(u32),
    /// Text came with an action that takes none.
    #[error("action {0} takes no text")]
    UnwantedText(u32),
    /// The text is over [`MAX_TEXT_BYTES`].
    #[error("the text has {0} bytes; the limit is {MAX_TEXT_BYTES}")]
    TextTooLong(usize),
    /// Nobody is to move.
    #[error("the game is over")]
    GameOver,
    /// A line of table talk is over [`MAX_LINE_CHARS`].
    #[error("the line has {0} characters; the limit is {MAX_LINE_CHARS}")]
    LineTooLong(usize),
}

/// The actions open to the seat whose turn it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Legal {
    /// Action `i` is bit `i % 64` of word `i / 64`.
    pub mask: [u64; WORDS],
    /// Whether the action carries text.
    pub free_text: bool,
}

impl Legal {
    /// Actions below 64, as the bits of one word.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        let mut mask = [0; WORDS];
        mask[0] = bits;
        Self { mask, free_text: false }
    }

    /// Whether action `index` is legal.
    #[inline]
    pub fn contains(&self, index: u32) -> bool {
        self.mask.get(index as usize / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// How many actions are legal.
    #[inline]
    pub fn count(&self) -> usize {
        self.used_words().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The legal actions, in rising order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = u32> + Clone {
        let (words, mut at, mut bits) = (self.used_words(), 0, self.mask[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                at += 1;
                bits = *words.get(at)?;
            }
            let lowest = bits.trailing_zeros();
            bits &= bits - 1;
            Some(at as u32 * 64 + lowest)
        })
    }

    /// A legal action, each as likely as any other; 0 if there is none.
    #[inline]
    pub fn choose(&self, stream: &mut Stream) -> u32 {
        let mut skip = stream.below(self.count());
        for (&word, base) in self.used_words().iter().zip((0..).step_by(64)) {
            match skip.checked_sub(word.count_ones() as usize) {
                Some(rest) => skip = rest,
                None => return base + (0..skip).fold(word, |word, _| word & (word - 1)).trailing_zeros(),
            }
        }
        0
    }

    /// Whether `action` may be played, and if not, why.
    #[inline]
    pub fn check(&self, action: Action<'_>) -> Result<(), IllegalAction> {
        match action.text.len() {
            _ if !self.contains(action.index) => Err(IllegalAction::NotOffered(action.index)),
            0 => Ok(()),
            _ if !self.free_text => Err(IllegalAction::UnwantedText(action.index)),
            length if length > MAX_TEXT_BYTES => Err(IllegalAction::TextTooLong(length)),
            _ => Ok(()),
        }
    }

    /// As [`check`](Self::check), at a table with talk: text that the action does not take is a line.
    pub fn check_aloud(&self, action: Action<'_>) -> Result<(), IllegalAction> {
        match (self.check(action), action.text.chars().count()) {
            (Err(IllegalAction::UnwantedText(_)), ..=MAX_LINE_CHARS) => Ok(()),
            (Err(IllegalAction::UnwantedText(_)), length) => Err(IllegalAction::LineTooLong(length)),
            (checked, _) => checked,
        }
    }

    /// Most decisions use the first word alone, and counting bits is slow on a baseline x86-64.
    #[inline]
    fn used_words(&self) -> &[u64] {
        // Reading in the aligned pairs that the mask was just copied in spares a stall.
        let [low, high] = self.mask[2..].as_chunks().0.iter().fold([0, 0], |[low, high], [a, b]| [low | a, high | b]);
        if low | high == 0 && self.mask[1] == 0 { &self.mask[..1] } else { &self.mask }
    }
}

impl FromIterator<u32> for Legal {
    /// Panics on an action of [`MAX_ACTIONS`] or more, which is a fault in the game.
    #[inline]
    fn from_iter<I: IntoIterator<Item = u32>>(actions: I) -> Self {
        let mut legal = Self::default();
        for index in actions {
            legal.mask[index as usize / 64] |= 1 << (index % 64);
        }
        legal
    }
}
