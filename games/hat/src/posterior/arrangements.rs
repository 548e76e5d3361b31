//! Every way to put names on up to six cards, numbered, with tables of how they turn into each other.
//!
//! The numbering has two properties:
//! - For n of 4 or more, the first n! arrangements leave every later card with its own name, so one set of tables
//!   serves any n.
//! - Arrangement 4r + l is arrangement 4r with card c moved to c ^ l, for the first four cards. Exchanging two *names*
//!   commutes with that, so it moves whole rows of four, which is one SIMD instruction.

use std::{array, collections::HashMap, sync::LazyLock};

/// The most cards whose arrangements are all weighed. Each pass costs n! × n(n − 1)/2 additions.
pub const MAX_EXACT: usize = 6;
pub const LANES: usize = 4;
pub const COUNT: usize = span(MAX_EXACT);

/// The name on each card.
type Arrangement = [u8; MAX_EXACT];

/// A list of arrangements for each two cards or names.
type ByPair = [[Vec<u16>; MAX_EXACT]; MAX_EXACT];

#[derive(Debug)]
pub struct Tables {
    pub arrangements: Vec<Arrangement>,
    /// Where each arrangement goes when two cards are exchanged.
    pub exchanging_cards: ByPair,
    /// Where each arrangement goes when two names are exchanged.
    pub exchanging_names: ByPair,
    /// By card and name, the arrangements that put them together, in rising order.
    pub matching: ByPair,
    /// By row, where each exchange of names takes its first arrangement. Those among the first n names come first.
    pub neighbours: Vec<[u16; pairs(MAX_EXACT)]>,
}

pub static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

/// How many arrangements it takes to hold all those of so many cards.
pub const fn span(cards: usize) -> usize {
    [24, 24, 24, 24, 24, 120, 720][cards]
}

pub const fn pairs(cards: usize) -> usize {
    cards * cards.saturating_sub(1) / 2
}

impl Tables {
    fn new() -> Self {
        let leads_a_row = |names: &Arrangement| names[1..LANES].iter().all(|&name| name > names[0]);
        let row = |names: Arrangement| {
            (0..LANES).map(move |lane| array::from_fn(|card| names[if card < LANES { card ^ lane } else { card }]))
        };
        let arrangements: Vec<_> = (0..COUNT).map(permutation).filter(leads_a_row).flat_map(row).collect();
        let numbers: HashMap<Arrangement, u16> = arrangements.iter().copied().zip(0..).collect();
        let exchanges = |exchange: fn(Arrangement, usize, usize) -> Arrangement| {
            by_pair(|a, b| arrangements.iter().map(|&names| numbers[&exchange(names, a, b)]).collect())
        };
        let (exchanging_cards, exchanging_names) = (exchanges(exchange_cards), exchanges(exchange_names));
        let matching = by_pair(|card, name| {
            (0..).zip(&arrangements).filter(|(_, names)| usize::from(names[card]) == name).map(|(at, _)| at).collect()
        });
        let in_order: Vec<_> = exchanging_names.iter().enumerate().flat_map(|(later, with)| &with[..later]).collect();
        let neighbours = (0..COUNT).step_by(LANES).map(|at| array::from_fn(|pair| in_order[pair][at])).collect();
        Self { arrangements, exchanging_cards, exchanging_names, matching, neighbours }
    }
}

fn by_pair(list: impl Fn(usize, usize) -> Vec<u16>) -> ByPair {
    array::from_fn(|a| array::from_fn(|b| list(a, b)))
}

fn exchange_cards(mut names: Arrangement, a: usize, b: usize) -> Arrangement {
    names.swap(a, b);
    names
}

fn exchange_names(names: Arrangement, a: usize, b: usize) -> Arrangement {
    let renamed = exchange_cards(array::from_fn(|name| name as u8), a, b);
    names.map(|name| renamed[usize::from(name)])
}

/// Reads `number` in the factorial base, so the first n! permutations move only the first n places.
fn permutation(mut number: usize) -> Arrangement {
    let mut names = array::from_fn(|card| card as u8);
    for card in 0..MAX_EXACT {
        names.swap(card, card - number % (card + 1));
        number /= card + 1;
    }
    names
}
