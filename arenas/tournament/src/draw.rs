//! The games of each deal.

use std::ops::Range;

use parlour_arena::GameSeeds;
use parlour_engine::Seed;

use crate::{
    Plan, Schedule, Seatings,
    balance::{Shuffles, rotated, rotations},
    field::Field,
    lineup::{Lineup, seating_count, seatings},
};

/// A field with more possible tables than this samples them.
const MOST_TABLES: usize = 35;
/// Where deals differ in size, about this many tables are looked at, and the rest are taken to be like them.
const COUNTED_TABLES: u64 = 1 << 16;

/// What every draw of a tournament goes by.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub schedule: &'a Schedule,
    pub seatings: Seatings,
    /// The games in a series, or 1.
    pub series: u64,
    pub seats: usize,
    pub seeds: GameSeeds,
}

impl<'a> Rules<'a> {
    pub fn new(plan: &'a Plan, seats: usize, seeds: GameSeeds) -> Self {
        let (seatings, series) = (plan.seatings.unwrap_or(Seatings::Fresh), plan.series.unwrap_or(1).max(1).into());
        Self { schedule: &plan.schedule, seatings, series, seats, seeds }
    }

    /// The deals that it takes a table to have each of its players in each seat, at each position in a series.
    pub fn block(self) -> u64 {
        if self.seatings == Seatings::Fresh { self.seats as u64 * self.series } else { 1 }
    }
}

pub(crate) struct Draw<'a> {
    pub seatings: Seatings,
    pub series: u64,
    /// Its first deal, which begins a series.
    pub origin: u64,
    field: Field<'a>,
    seats: usize,
    seeds: GameSeeds,
    /// For deals that have one table.
    seed: Seed,
    tables: Tables,
    /// By entrant: who may play, and of whom one must. Other tables are drawn, and then passed over.
    limits: Option<(Vec<bool>, Option<Vec<bool>>)>,
    /// The games in a deal, if all have as many.
    each: Option<u64>,
}

enum Tables {
    /// Sorted groups. Unless every deal has them all, each is filled in every way, and they take turns.
    Fixed(Vec<Lineup>),
    /// Groups of `size`, sampled so that everyone plays equally often.
    Ring { entrants: Vec<u16>, size: usize },
}

/// What is kept from one deal of a draw to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    shuffles: Shuffles,
    tables: Vec<Lineup>,
}

impl<'a> Draw<'a> {
    /// For Swiss, see [`Draw::by_rank`].
    pub fn new(rules: Rules<'_>, field: Field<'a>, origin: u64) -> Self {
        let (entrants, size, seats) = (field.active(), field.most_at_a_table(rules.seats), rules.seats);
        let tables = match rules.schedule {
            Schedule::Match { lineup } => {
                let lineup: Option<Lineup> = lineup.iter().take(seats).map(|label| field.find(label)).collect();
                Tables::Fixed(Vec::from_iter(lineup))
            }
            Schedule::Live => Tables::Fixed(Vec::new()),
            _ if size < 2 => Tables::Fixed(Vec::new()),
            // The others at a table play on without one that is out.
            Schedule::Tables { tables } => {
                let group = |labels: &Vec<String>| {
                    let seated = field.indices(labels).filter(|&entrant| field.is_active[entrant]);
                    window(&field, &seated.map(|entrant| entrant as u16).collect::<Vec<_>>(), 0, seats)
                };
                Tables::Fixed(tables.iter().map(group).filter(|group| group.len() >= 2).collect())
            }
            Schedule::Gauntlet { challenger } => {
                let (field, entrants) = (&field, &entrants);
                let against = |challenger: u16| {
                    let opponents = entrants.iter().filter(move |&&other| field.may_join(&[challenger], other));
                    opponents
                        .map(move |&other| (0..seats).map(|seat| if seat == 0 { challenger } else { other }).collect())
                };
                Tables::Fixed(field.find(challenger).into_iter().flat_map(against).collect())
            }
            _ if choose(entrants.len(), size) > MOST_TABLES as f64 => Tables::Ring { entrants, size },
            _ => Tables::Fixed(groups(&field, &entrants, size)),
        };
        Self::of(rules, field, origin, tables)
    }

    /// Neighbours in `ranking` meet. Every other round the cuts move, so that the whole field stays linked.
    pub fn by_rank(rules: Rules<'_>, field: Field<'a>, origin: u64, ranking: &[u16], round: u64) -> Self {
        let size = field.most_at_a_table(rules.seats).max(1);
        let first_cut = if round % 2 == 1 { size.div_ceil(2) } else { size };
        let starts = [0].into_iter().chain((first_cut..ranking.len()).step_by(size));
        let from = |start: usize| window(&field, ranking, start.min(ranking.len().saturating_sub(size)), size);
        let mut tables: Vec<_> = starts.map(from).filter(|table| table.len() >= 2).collect();
        // One who was passed over for their owner's sake still plays.
        for (place, entrant) in ranking.iter().enumerate() {
            if size >= 2 && !tables.iter().any(|table| table.contains(entrant)) {
                tables.push(window(&field, ranking, place, size));
            }
        }
        Self::of(rules, field, origin, Tables::Fixed(tables))
    }

    /// Passes over tables with one who `may_play` not, and those without one of the `newcomers`.
    pub fn limited_to(self, may_play: Vec<bool>, newcomers: Option<Vec<bool>>) -> Self {
        let is_whole = self.field.is_active.iter().zip(&may_play).all(|(&is_drawn, &may_play)| may_play || !is_drawn);
        if is_whole && newcomers.is_none() {
            self
        } else {
            Self { limits: Some((may_play, newcomers)), each: None, ..self }
        }
    }

    /// Visits the line-up of each game of `deal`.
    #[inline]
    pub fn games(&self, deal: u64, scratch: &mut Scratch, visit: impl FnMut(Lineup)) {
        self.tables(deal, scratch);
        let tables = scratch.tables.iter().copied();
        match self.seatings {
            Seatings::Fresh => tables.for_each(visit),
            Seatings::Rotations => tables.flat_map(rotations).for_each(visit),
            Seatings::All => tables.flat_map(seatings).for_each(visit),
        }
    }

    /// Whether every deal has the same games.
    pub fn is_constant(&self) -> bool {
        match (&self.tables, self.seatings) {
            (Tables::Fixed(groups), Seatings::All) => groups.iter().all(|group| group.len() == self.seats),
            (Tables::Fixed(tables), _) => tables.len() == 1 && Some(seating_count(&tables[0])) == self.each,
            (Tables::Ring { .. }, _) => false,
        }
    }

    /// The games in `deals`. For very many deals of differing size it is an estimate.
    pub fn count(&self, deals: Range<u64>, scratch: &mut Scratch) -> u64 {
        let all = deals.end.saturating_sub(deals.start);
        if let Some(each) = self.each {
            return all * each;
        }
        let counted = all.min(self.countable_deals());
        let games: u64 = (deals.start..deals.start + counted).map(|deal| self.games_in(deal, scratch)).sum();
        (u128::from(games) * u128::from(all)).div_ceil(counted.max(1).into()) as u64
    }

    /// The fewest deals that hold `games` games and seat a table evenly; 0 if no table can be made.
    pub fn deals_for(&self, games: u64) -> u64 {
        let Some(each) = self.each else {
            let (mut scratch, mut deals, mut total) = (Scratch::default(), 0, 0);
            while total < games && deals < self.countable_deals() {
                total += self.games_in(self.origin + deals, &mut scratch);
                deals += 1;
            }
            return deals.max((games * deals).div_ceil(total.max(1))).next_multiple_of(self.series);
        };
        let turns = match (self.seatings, &self.tables) {
            (Seatings::Fresh, _) => self.seats,
            (Seatings::All, Tables::Fixed(groups)) => groups.first().map_or(1, |group| fillings(group, self.seats)),
            _ => 1,
        };
        if each == 0 { 0 } else { games.div_ceil(each).next_multiple_of(turns as u64 * self.series) }
    }

    fn of(
        Rules { seatings, series, seats, seeds, .. }: Rules<'_>,
        field: Field<'a>,
        origin: u64,
        mut tables: Tables,
    ) -> Self {
        if let (Tables::Fixed(groups), Seatings::Fresh | Seatings::Rotations) = (&mut tables, seatings) {
            let filled =
                |group: Lineup| (0..fillings(&group, seats)).map(move |turn| sorted(fill(group, seats, turn as u64)));
            *groups = groups.drain(..).flat_map(filled).collect();
        }
        let is_even = match (&tables, seatings) {
            (_, Seatings::Fresh) | (Tables::Fixed(_), Seatings::All) => true,
            (Tables::Ring { .. }, Seatings::All) => !field.has_shared_owners(),
            (Tables::Ring { size, .. }, Seatings::Rotations) => 2 * size > seats,
            // One who has a single seat makes every rotation another.
            (Tables::Fixed(tables), Seatings::Rotations) => {
                let has_one_seat = |table: &Lineup| table.chunk_by(|a, b| a == b).any(|copies| copies.len() == 1);
                tables.iter().all(has_one_seat) || tables.iter().all(|table| seating_count(table) == 1)
            }
        };
        let seed = seeds.schedule(origin);
        let draw = Self { seatings, series, origin, field, seats, seeds, seed, tables, limits: None, each: None };
        Self { each: is_even.then(|| draw.games_in(origin, &mut Scratch::default())), ..draw }
    }

    /// Puts the tables of `deal` in `scratch`. Those that are played in every order are sorted.
    #[inline]
    fn tables(&self, deal: u64, Scratch { shuffles, tables }: &mut Scratch) {
        let (turn, seats) = (deal - self.origin, self.seats);
        let (turn, game) = if self.series == 1 { (turn, 0) } else { (turn / self.series, turn % self.series) };
        tables.clear();
        match (&self.tables, self.seatings) {
            (Tables::Fixed(groups), Seatings::All) => {
                tables.extend(groups.iter().map(|&group| sorted(fill(group, seats, deal))));
            }
            // Each entrant makes a table with those after it, so a late entrant changes only the tables that it joins.
            (Tables::Ring { entrants, size }, Seatings::All) => {
                let (mut ring, seed) = (entrants.clone(), self.seeds.schedule(deal));
                ring.sort_by_cached_key(|&entrant| seed.derive(0, self.field.hashes[usize::from(entrant)].0).0);
                let group = |start| window(&self.field, &ring, start, *size);
                tables.extend((0..ring.len()).map(|start| sorted(fill(group(start), seats, deal))));
            }
            (Tables::Fixed(listed), _) if listed.is_empty() => {}
            (Tables::Fixed(listed), Seatings::Fresh) => {
                let table = shuffles.listed(listed, self.seed, turn / seats as u64);
                tables.push(rotated(table, (turn % seats as u64) as usize));
            }
            (Tables::Fixed(listed), _) => tables.push(shuffles.listed(listed, self.seed, turn)),
            (Tables::Ring { entrants, size }, _) => {
                tables.push(fill(shuffles.sampled(&self.field, entrants, *size, self.seed, turn), seats, 0));
            }
        }
        if game > 0 {
            tables.iter_mut().for_each(|table| *table = rotated(*table, (game % seats as u64) as usize));
        }
        tables.sort_unstable();
        tables.dedup();
        if let Some((may_play, newcomers)) = &self.limits {
            let is_in = |among: &[bool], entrant: &u16| among[usize::from(*entrant)];
            tables.retain(|table| {
                table.iter().all(|entrant| is_in(may_play, entrant))
                    && newcomers.as_ref().is_none_or(|newcomers| table.iter().any(|entrant| is_in(newcomers, entrant)))
            });
        }
    }

    fn games_in(&self, deal: u64, scratch: &mut Scratch) -> u64 {
        self.tables(deal, scratch);
        let games = |table: &Lineup| match self.seatings {
            Seatings::Fresh => 1,
            Seatings::Rotations => rotations(*table).count() as u64,
            Seatings::All => seating_count(table),
        };
        scratch.tables.iter().map(games).sum()
    }

    fn countable_deals(&self) -> u64 {
        let tables = match (&self.tables, self.seatings) {
            (Tables::Fixed(groups), Seatings::All) => groups.len().max(1),
            (Tables::Ring { entrants, .. }, Seatings::All) => entrants.len(),
            _ => 1,
        };
        COUNTED_TABLES / tables as u64
    }
}

/// A group smaller than the table is filled with copies, of each member in turn.
#[inline]
fn fill(group: Lineup, seats: usize, turn: u64) -> Lineup {
    let mut lineup = group;
    lineup.extend((group.len()..seats).map(|seat| group[(turn as usize + seat) % group.len()]));
    lineup
}

/// After how many turns each member of a group has had as many extra copies.
fn fillings(group: &Lineup, seats: usize) -> usize {
    if seats.is_multiple_of(group.len()) { 1 } else { group.len() }
}

#[inline]
fn sorted(mut lineup: Lineup) -> Lineup {
    lineup.sort_unstable();
    lineup
}

/// Up to `size` entrants from `start` on, round the ring, passing over any whose owner is already there.
fn window(field: &Field<'_>, ring: &[u16], start: usize, size: usize) -> Lineup {
    let mut table = Lineup::new();
    for &entrant in ring[start..].iter().chain(&ring[..start]) {
        if table.len() == size {
            break;
        }
        if field.may_join(&table, entrant) {
            table.push(entrant);
        }
    }
    sorted(table)
}

/// Every group of `size` that may share a table.
fn groups(field: &Field<'_>, entrants: &[u16], size: usize) -> Vec<Lineup> {
    let grow = |group: Lineup| {
        let later = entrants.iter().filter(move |&entrant| group.last() < Some(entrant));
        let joining = later.filter(move |&&entrant| field.may_join(&group, entrant));
        joining.map(move |&entrant| group.into_iter().chain([entrant]).collect())
    };
    (0..size).fold(vec![Lineup::new()], |groups, _| groups.into_iter().flat_map(grow).collect())
}

fn choose(count: usize, size: usize) -> f64 {
    (0..size).fold(1.0, |ways, taken| ways * (count - taken) as f64 / (taken + 1) as f64)
}
