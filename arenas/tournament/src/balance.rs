//! Who sits where when a deal has one table, so that seats and neighbours even out from deal to deal.
//!
//! Any deal's table is found without listing those before it. Every choice is shuffled, since a pattern could fall in
//! step with the batches that intervals are drawn from.

use parlour_engine::{MAX_SEATS, Seed};

use crate::{field::Field, lineup::Lineup};

const TABLES: u64 = 0;
const ORDERS: u64 = 1;
const RINGS: u64 = 2;

/// The shuffles that the last table came from, each with its number.
#[derive(Default)]
pub(crate) struct Shuffles {
    /// The order of a cycle's tables, each with the rotation that it starts from.
    cycle: (Option<u64>, Vec<(u32, u8)>),
    /// The circular orders, in the order in which they are taken.
    period: (Option<u64>, Vec<u16>),
    /// A lap's ring, how far round it each seat is, and the rotation of its tables.
    lap: (Option<u64>, Vec<u16>, Lineup, usize),
}

impl Shuffles {
    /// The table for the `block`th set of rotations. Each cycle takes every one of `tables` once, and each period of
    /// cycles takes a table through every circular order.
    #[inline]
    pub fn listed(&mut self, tables: &[Lineup], seed: Seed, block: u64) -> Lineup {
        let (count, seats) = (tables.len() as u64, tables[0].len());
        let (cycle, orders) = (block / count, (1..seats as u64).product::<u64>());
        if self.cycle.0.replace(cycle) != Some(cycle) {
            let (mut stream, order) = (seed.derive(TABLES, cycle).stream(), &mut self.cycle.1);
            order.clear();
            order.extend((0..count as u32).map(|table| (table, stream.below(seats) as u8)));
            stream.shuffle(order);
        }
        if orders > 1 && self.period.0.replace(cycle / orders) != Some(cycle / orders) {
            self.period.1.clear();
            self.period.1.extend(0..orders as u16);
            seed.derive(ORDERS, cycle / orders).stream().shuffle(&mut self.period.1);
        }
        let (index, rotation) = self.cycle.1[(block % count) as usize];
        let mut table = tables[index as usize];
        let mut order =
            self.period.1.get(((cycle + u64::from(index)) % orders) as usize).map_or(0, |&order| order.into());
        // A shuffle of all but the first seat, whose draws are the digits of `order`.
        for last in (2..seats).rev() {
            table.swap(last, 1 + order % last);
            order /= last;
        }
        rotated(table, rotation.into())
    }

    /// Table number `turn` of `size` different entrants. For each lap they stand in a random ring, and each seat goes
    /// once round it from a random start, so that everyone has every seat once.
    pub fn sampled(&mut self, field: &Field<'_>, entrants: &[u16], size: usize, seed: Seed, turn: u64) -> Lineup {
        let (lap, step) = (turn / entrants.len() as u64, (turn % entrants.len() as u64) as usize);
        let (number, ring, starts, rotation) = &mut self.lap;
        if number.replace(lap) != Some(lap) {
            let mut stream = seed.derive(RINGS, lap).stream();
            entrants.clone_into(ring);
            stream.shuffle(ring);
            starts.clear();
            while starts.len() < size {
                let start = stream.below(ring.len()) as u16;
                starts.extend((!starts.contains(&start)).then_some(start));
            }
            *rotation = stream.below(size);
        }
        let mut table = Lineup::new();
        for &start in starts.iter() {
            let (before, from) = ring.split_at((usize::from(start) + step) % ring.len());
            let next = from.iter().chain(before).find(|&&entrant| field.may_join(&table, entrant));
            table.extend(next.copied());
        }
        // Those who stand in for their owner's sake come late to a table, and must not always sit late.
        rotated(table, *rotation)
    }
}

#[inline]
pub(crate) fn rotated(table: Lineup, by: usize) -> Lineup {
    let (mut seats, size) = ([0; MAX_SEATS], table.len());
    for (seat, &entrant) in table.iter().enumerate() {
        seats[if seat + by < size { seat + by } else { seat + by - size }] = entrant;
    }
    Lineup::from_array_len(seats, size)
}

/// The different rotations of `table`. Copies of an entrant are alike, so there may be fewer than it has seats.
#[inline]
pub(crate) fn rotations(table: Lineup) -> impl Iterator<Item = Lineup> {
    let later = (1..table.len()).map(move |by| rotated(table, by)).take_while(move |turned| *turned != table);
    std::iter::once(table).chain(later)
}
