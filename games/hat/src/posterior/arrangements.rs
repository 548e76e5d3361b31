//! Every way to put names on up to six cards, numbered, with tables of how they turn into each other.
//!
//! The numbering has two properties:
//! - For n of 4 or more, the first n! arrangements leave every later card with its own name, so one set of tables
//!   serves any n.
//! - The eight arrangements of a *row* differ by how the first four cards lie, kept in two pairs. Exchanging two *names*
//!   commutes with that, so it takes a whole row to another and shuffles its lanes, which is one vector instruction.

use std::{array, sync::LazyLock};

/// The most cards whose arrangements are all weighed. Each pass costs n! × n(n − 1)/2 additions.
pub const MAX_EXACT: usize = 6;
pub const ROW: usize = 8;
pub const COUNT: usize = span(MAX_EXACT);

/// The name on each card.
type Arrangement = [u8; MAX_EXACT];

/// A list of arrangements for each two cards or names.
type ByPair<T = u16> = [[Vec<T>; MAX_EXACT]; MAX_EXACT];

#[derive(Debug)]
#[repr(C, align(64))]
pub struct Tables {
    /// By card, its name in each arrangement. Each is as wide as a weight, so that they line up in a vector.
    pub names: [[u32; COUNT]; MAX_EXACT],
    /// Where each arrangement goes when two cards are exchanged.
    pub exchanging_cards: ByPair,
    /// Where each arrangement goes when two names are exchanged.
    pub exchanging_names: ByPair,
    /// The arrangements that turn into each other when two cards are exchanged, in rising order.
    pub partners: ByPair<[u16; 2]>,
}

pub static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

/// By row, where each exchange of names takes its first arrangement. Those among the first n names come first.
pub const NEIGHBOURS: [[u16; pairs(MAX_EXACT)]; COUNT / ROW] = {
    let (mut neighbours, mut at) = ([[0; pairs(MAX_EXACT)]; COUNT / ROW], 0);
    while at < COUNT / ROW * MAX_EXACT * MAX_EXACT {
        let (row, later, earlier) = (at / MAX_EXACT / MAX_EXACT, at / MAX_EXACT % MAX_EXACT, at % MAX_EXACT);
        if earlier < later {
            neighbours[row][pairs(later) + earlier] = number(exchange_names(arrangement(ROW * row), earlier, later));
        }
        at += 1;
    }
    neighbours
};

/// How many arrangements it takes to hold all those of so many cards.
pub const fn span(cards: usize) -> usize {
    [24, 24, 24, 24, 24, 120, 720][cards]
}

pub const fn pairs(cards: usize) -> usize {
    cards * cards.saturating_sub(1) / 2
}

/// If an exchange of names takes the first lane of a row to lane `first`, this is where it takes `lane`.
#[inline(always)]
pub const fn shuffled(first: usize, lane: usize) -> usize {
    lane ^ if lane < 4 { first } else { [0, 2, 1, 3, 4, 6, 5, 7][first] }
}

/// Each digit of `number` chooses an exchange of names. The three lowest, which are bits, make the lane.
const fn arrangement(number: usize) -> Arrangement {
    let mut names = exchange_names([0, 1, 2, 3, 4, 5], 0, number % 2);
    names = exchange_names(names, 2, 2 + number / 2 % 2);
    if number / 4 % 2 == 1 {
        names = exchange_names(exchange_names(names, 0, 2), 1, 3);
    }
    names = exchange_names(names, 1, 1 + number / ROW % 3);
    names = exchange_names(names, 4, 4 - number / span(4) % 5);
    exchange_names(names, 5, 5 - number / span(5))
}

/// Reads the digits back, highest first, and undoes each.
const fn number(mut names: Arrangement) -> u16 {
    let sixth = 5 - names[5] as usize;
    names = exchange_names(names, 5, 5 - sixth);
    let fifth = 4 - names[4] as usize;
    names = exchange_names(names, 4, 4 - fifth);
    let pairing = (names[0] ^ names[1]) as usize - 1;
    names = exchange_names(names, 1, 1 + pairing);
    let lane = names[0] % 2 + names[2] % 2 * 2 + names[0] / 2 * 4;
    (sixth * span(5) + fifth * span(4) + pairing * ROW) as u16 + lane as u16
}

const fn exchange_names(mut names: Arrangement, a: usize, b: usize) -> Arrangement {
    let (mut renamed, mut card) = ([0, 1, 2, 3, 4, 5], 0);
    renamed.swap(a, b);
    while card < MAX_EXACT {
        names[card] = renamed[names[card] as usize];
        card += 1;
    }
    names
}

fn exchange_cards(mut names: Arrangement, a: usize, b: usize) -> Arrangement {
    names.swap(a, b);
    names
}

impl Tables {
    fn new() -> Self {
        let all: Vec<_> = (0..COUNT).map(arrangement).collect();
        let exchanges = |exchange: fn(Arrangement, usize, usize) -> Arrangement| -> ByPair {
            array::from_fn(|a| array::from_fn(|b| all.iter().map(|&names| number(exchange(names, a, b))).collect()))
        };
        let (exchanging_cards, exchanging_names) = (exchanges(exchange_cards), exchanges(exchange_names));
        let once = |goes: &Vec<u16>| (0..).zip(goes).filter(|(at, to)| at < *to).map(|(at, &to)| [at, to]).collect();
        let partners = exchanging_cards.each_ref().map(|with| with.each_ref().map(once));
        let names = array::from_fn(|card| array::from_fn(|at| all[at][card].into()));
        Self { names, exchanging_cards, exchanging_names, partners }
    }
}
