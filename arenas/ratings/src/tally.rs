//! Counts that are kept apart by deal, in a fixed amount of memory.

use foldhash::HashMap;

/// Deals are folded into this many batches. Batches are independent because deals are, so their spread gives an
/// honest variance however the games within a deal depend on each other.
pub const BATCHES: usize = 64;

/// The batch that holds a deal.
#[inline]
pub fn batch_of(deal: u64) -> usize {
    (deal % BATCHES as u64) as usize
}

/// How often something happened in each batch.
#[derive(Clone, Debug)]
pub enum Tally {
    /// The batch of each occurrence. In a large field most things happen only a few times.
    Few {
        len: u8,
        batches: [u8; 14],
    },
    Many(Box<[u32; BATCHES]>),
}

impl Default for Tally {
    fn default() -> Self {
        Self::Few { len: 0, batches: [0; _] }
    }
}

impl Tally {
    #[inline]
    pub fn add(&mut self, batch: usize) {
        match self {
            Self::Many(counts) => counts[batch] += 1,
            Self::Few { len, batches } if usize::from(*len) < batches.len() => {
                batches[usize::from(*len)] = batch as u8;
                *len += 1;
            }
            Self::Few { .. } => self.widen()[batch] += 1,
        }
    }

    pub fn merge(&mut self, other: &Self) {
        match other {
            Self::Few { len, batches } => batches[..usize::from(*len)].iter().for_each(|&batch| self.add(batch.into())),
            Self::Many(counts) => self.widen().iter_mut().zip(counts.iter()).for_each(|(ours, theirs)| *ours += theirs),
        }
    }

    pub fn total(&self) -> u64 {
        match self {
            Self::Few { len, .. } => u64::from(*len),
            Self::Many(counts) => counts.iter().copied().map(u64::from).sum(),
        }
    }

    pub fn counts(&self) -> [u32; BATCHES] {
        match self {
            Self::Many(counts) => **counts,
            Self::Few { len, batches } => {
                let mut counts = [0; BATCHES];
                batches[..usize::from(*len)].iter().for_each(|&batch| counts[usize::from(batch)] += 1);
                counts
            }
        }
    }

    fn widen(&mut self) -> &mut [u32; BATCHES] {
        if let Self::Few { .. } = self {
            *self = Self::Many(Box::new(self.counts()));
        }
        let Self::Many(counts) = self else { unreachable!("it was just widened") };
        counts
    }
}

/// Tallies by row and column. The first rows and columns are quick to reach, and the rest cost only what is used.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    near: Vec<Vec<Tally>>,
    far: HashMap<(usize, usize), Tally>,
}

impl Grid {
    const NEAR: usize = 512;

    #[inline]
    pub fn at(&mut self, row: usize, column: usize) -> &mut Tally {
        match row.max(column) < Self::NEAR {
            true => grown(grown(&mut self.near, row), column),
            false => self.far.entry((row, column)).or_default(),
        }
    }

    pub fn get(&self, row: usize, column: usize) -> &Tally {
        static EMPTY: Tally = Tally::Few { len: 0, batches: [0; _] };
        let near = self.near.get(row).and_then(|cells| cells.get(column));
        near.or_else(|| self.far.get(&(row, column))).unwrap_or(&EMPTY)
    }

    /// The row, column and tally of everything that happened, in order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, &Tally)> {
        let mut cells: Vec<_> = self.in_any_order().collect();
        cells.sort_unstable_by_key(|&(row, column, _)| (row, column));
        cells.into_iter()
    }

    pub fn merge(&mut self, other: &Self) {
        other.in_any_order().for_each(|(row, column, tally)| self.at(row, column).merge(tally));
    }

    pub fn in_any_order(&self) -> impl Iterator<Item = (usize, usize, &Tally)> {
        let rows = self.near.iter().enumerate();
        rows.flat_map(|(row, cells)| cells.iter().enumerate().map(move |(column, tally)| (row, column, tally)))
            .filter(|(_, _, tally)| tally.total() > 0)
            .chain(self.far.iter().map(|(&(row, column), tally)| (row, column, tally)))
    }
}

/// The item at `index`, made first if the list is too short.
#[inline]
pub fn grown<T: Default>(items: &mut Vec<T>, index: usize) -> &mut T {
    if index >= items.len() {
        items.resize_with(index + 1, T::default);
    }
    &mut items[index]
}
