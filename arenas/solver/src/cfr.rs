//! Discounted CFR on a listed game, with the seats updated in turn.
//!
//! A seat's states are sorted into [`Block`]s of equal depth and equal number of actions. Within a block the numbers of
//! one action lie side by side, so each step is a loop over slices that the compiler vectorises. The blocks of one depth
//! run in parallel. Every sum has a fixed order, so the number of threads changes no bit of the result.

use std::collections::BTreeMap;

use parlour_core::MAX_SEATS;
use parlour_tree::{State, States, Tree};
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use crate::{Error, Learner, Tables};

/// The most choices in a block. Its numbers then stay in the nearest cache.
const BLOCK_CHOICES: usize = 1024;
/// A depth with fewer choices and payoffs than this is done before a second thread could wake.
const WORTH_SHARING: usize = 100_000;
/// Dividing by a smaller sum of regrets could overflow.
const TINY: f64 = 1e-200;
const PREDICTS_AFTER: u64 = 300;

pub(crate) struct Cfr<'a> {
    tree: &'a Tree,
    /// By seat, and then by depth.
    levels: Vec<Vec<Level>>,
    /// Where each choice lies in `plan` and `worth`.
    places: Vec<u32>,
    /// The probability that a seat makes a choice and all its own that lead to it.
    plan: Vec<f64>,
    /// What each choice is worth during an update, and otherwise 0.
    worth: Vec<f64>,
    /// Where there are not two seats: for each terminal history, the probability that the other seats play to it.
    joint: Vec<f64>,
    pool: Option<ThreadPool>,
}

/// The states of a seat that come after the same number of its choices.
#[derive(Default)]
struct Level {
    start: usize,
    blocks: Vec<Block>,
    is_large: bool,
}

/// States with as many actions each. Its long vectors have every state's first action, then every second, and so on.
#[derive(Default)]
struct Block {
    /// For each state, the place of the choice that leads to it.
    parents: Vec<u32>,
    /// For each state, what it is worth, and then its reach.
    values: Vec<f64>,
    totals: Vec<f64>,
    regrets: Vec<f64>,
    current: Vec<f64>,
    sums: Vec<f64>,
    /// The payoffs that follow each choice at once, as a sparse matrix: each row's length, then the entries.
    lengths: Vec<u32>,
    columns: Vec<u32>,
    stakes: Vec<f64>,
}

/// How much of the past an iteration keeps: DCFR+ (Xu and others, IJCAI 2024) with α = 1.5 and γ = 4.
#[derive(Clone, Copy)]
struct Discounts {
    regrets: f64,
    average: f64,
    /// How much of the last regret is expected to come again (Farina and others, AAAI 2021). It slows the start, and
    /// makes the last digits many times cheaper.
    prediction: f64,
}

impl Discounts {
    /// It avoids `powf`, whose last bit differs between systems.
    fn at(iteration: u64) -> Self {
        let t = iteration as f64;
        let (power, ratio) = (t * t.sqrt(), (t - 1.0) / t);
        let prediction = if iteration > PREDICTS_AFTER { 0.25 } else { 0.0 };
        Self { regrets: power / (power + 1.0), average: (ratio * ratio) * (ratio * ratio), prediction }
    }
}

impl Block {
    /// Turns what the later states are `worth` into regrets and a new policy, against the others' `reach`.
    fn learn(&mut self, worth: &mut [f64], reach: &[f64], discounts: Discounts) {
        let (mut columns, mut stakes) = (&self.columns[..], &self.stakes[..]);
        for (worth, &length) in worth.iter_mut().zip(&self.lengths) {
            let (row, later) = (columns.split_at(length as usize), stakes.split_at(length as usize));
            *worth += row.0.iter().zip(later.0).map(|(&column, stake)| stake * reach[column as usize]).sum::<f64>();
            (columns, stakes) = (row.1, later.1);
        }
        let width = self.parents.len();
        let (values, totals) = (&mut self.values[..width], &mut self.totals[..width]);
        values.fill(0.0);
        for (worth, current) in worth.chunks_exact(width).zip(self.current.chunks_exact(width)) {
            (0..width).for_each(|state| values[state] += current[state] * worth[state]);
        }
        totals.fill(0.0);
        let rows = self.regrets.chunks_exact_mut(width).zip(self.current.chunks_exact_mut(width));
        for ((regrets, current), worth) in rows.zip(worth.chunks_exact(width)) {
            for state in 0..width {
                let last = worth[state] - values[state];
                let regret = regrets[state] + last;
                regrets[state] = if regret > 0.0 { regret * discounts.regrets } else { 0.0 };
                let hope = regrets[state] + discounts.prediction * last;
                current[state] = if hope > TINY { hope } else { 0.0 };
                totals[state] += current[state];
            }
        }
        let even = width as f64 / worth.len() as f64;
        for current in self.current.chunks_exact_mut(width) {
            for (current, &total) in current.iter_mut().zip(&*totals) {
                *current = if total > 0.0 { *current / total } else { even };
            }
        }
        worth.fill(0.0);
    }

    /// Writes its part of the `plan`, given the part `above` it, and adds that to the average.
    fn follow(&mut self, plan: &mut [f64], above: &[f64], kept: f64, added: f64) {
        let width = self.parents.len();
        let reach = &mut self.values[..width];
        reach.iter_mut().zip(&self.parents).for_each(|(reach, &parent)| *reach = above[parent as usize]);
        let rows = self.current.chunks_exact(width).zip(self.sums.chunks_exact_mut(width));
        for ((current, sums), plan) in rows.zip(plan.chunks_exact_mut(width)) {
            for state in 0..width {
                plan[state] = reach[state] * current[state];
                sums[state] = sums[state] * kept + plan[state] * added;
            }
        }
    }
}

impl Level {
    /// Does `work` on each block with its part of `places`, which start at this level's.
    fn each(
        &mut self,
        mut places: &mut [f64],
        pool: Option<&ThreadPool>,
        work: impl Fn(&mut Block, &mut [f64]) + Sync,
    ) {
        let parts = self.blocks.iter_mut().map(|block| {
            let own = places.split_off_mut(..block.current.len()).unwrap_or_default();
            (block, own)
        });
        match pool.filter(|_| self.is_large) {
            Some(pool) => {
                let parts: Vec<_> = parts.collect();
                pool.install(|| parts.into_par_iter().for_each(|(block, own)| work(block, own)));
            }
            None => parts.for_each(|(block, own)| work(block, own)),
        }
    }
}

impl<'a> Cfr<'a> {
    /// A solver that goes on from `tables`.
    pub fn new(tree: &'a Tree, tables: &Tables, threads: usize) -> Result<Self, Error> {
        let (levels, places) = lay_out(tree);
        let (plan, worth) = (vec![1.0; places.len()], vec![0.0; places.len()]);
        let mut cfr = Self { tree, levels, places, plan, worth, joint: Vec::new(), pool: None };
        cfr.fill(tables);
        if threads > 1 && cfr.levels.iter().flatten().any(|level| level.is_large) {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            cfr.pool = Some(pool.map_err(|error| Error::Run(format!("cannot start {threads} threads: {error}")))?);
        }
        (0..tree.seats()).for_each(|seat| cfr.follow(seat, 1.0, 0.0));
        Ok(cfr)
    }

    /// Gives each block its part of `tables`, and of the payoffs.
    fn fill(&mut self, tables: &Tables) {
        let rows = Rows::of(self.tree, &self.places);
        let mut choices = vec![0; self.places.len()];
        (0..).zip(&self.places).for_each(|(choice, &place)| choices[place as usize] = choice);
        for level in self.levels.iter_mut().flatten() {
            let (mut start, mut work) = (level.start, 0);
            for block in &mut level.blocks {
                let end = start + block.current.len();
                let part = |table: &[f64]| choices[start..end].iter().map(|&choice: &usize| table[choice]).collect();
                (block.regrets, block.sums, block.current) =
                    (part(&tables.regrets), part(&tables.sums), part(&tables.current));
                block.lengths = rows.starts[start..=end].windows(2).map(|row| (row[1] - row[0]) as u32).collect();
                let entries = rows.starts[start]..rows.starts[end];
                work += end - start + entries.len();
                (block.columns, block.stakes) = (rows.columns[entries.clone()].to_vec(), rows.stakes[entries].to_vec());
                start = end;
            }
            level.is_large = work >= WORTH_SHARING;
        }
    }

    fn learn(&mut self, seat: usize, discounts: Discounts) {
        let reach = if self.tree.seats() == 2 {
            &self.plan
        } else {
            let plan = |&choice: &u32| self.plan[self.places[choice as usize] as usize];
            let joint =
                |(trail, _): (&[u32], _)| trail[..seat].iter().chain(&trail[seat + 1..]).map(plan).product::<f64>();
            self.joint.clear();
            self.joint.extend(self.tree.terminals().map(joint));
            &self.joint
        };
        for level in self.levels[seat].iter_mut().rev() {
            let (above, here) = self.worth.split_at_mut(level.start);
            level.each(here, self.pool.as_ref(), |block, worth| block.learn(worth, reach, discounts));
            for block in &level.blocks {
                block.parents.iter().zip(&block.values).for_each(|(&parent, value)| above[parent as usize] += value);
            }
        }
        self.worth[seat] = 0.0;
    }

    fn follow(&mut self, seat: usize, kept: f64, added: f64) {
        for level in &mut self.levels[seat] {
            let (above, here) = self.plan.split_at_mut(level.start);
            level.each(here, self.pool.as_ref(), |block, plan| block.follow(plan, above, kept, added));
        }
    }

    /// One of the blocks' vectors, by choice.
    fn table(&self, of: fn(&Block) -> &[f64]) -> Vec<f64> {
        let mut placed = vec![0.0; MAX_SEATS];
        self.levels.iter().flatten().flat_map(|level| &level.blocks).for_each(|block| placed.extend(of(block)));
        self.places.iter().map(|&place| placed[place as usize]).collect()
    }
}

impl Learner for Cfr<'_> {
    fn iterate(&mut self, iteration: u64) -> Result<bool, Error> {
        let discounts = Discounts::at(iteration);
        for seat in 0..self.tree.seats() {
            self.learn(seat, discounts);
            self.follow(seat, discounts.average, 1.0);
        }
        Ok(true)
    }

    fn states(&self) -> &States {
        self.tree.states()
    }

    fn average(&self) -> Vec<f64> {
        self.states().normalise(self.table(|block| &block.sums))
    }

    fn tables(&self) -> Tables {
        Tables {
            regrets: self.table(|block| &block.regrets),
            sums: self.table(|block| &block.sums),
            current: self.table(|block| &block.current),
        }
    }
}

/// Each seat's levels of empty blocks, and the place of each choice.
fn lay_out(tree: &Tree) -> (Vec<Vec<Level>>, Vec<u32>) {
    let mut depths = vec![0; tree.states().choices()];
    let mut groups = BTreeMap::<_, Vec<&State>>::new();
    for state in tree.states().all() {
        let depth: usize = depths[state.parent as usize];
        depths[state.choices()].fill(depth + 1);
        groups.entry((state.seat.index(), depth, state.choices().len())).or_default().push(state);
    }
    let mut levels: Vec<Vec<Level>> = (0..tree.seats()).map(|_| Vec::new()).collect();
    let (mut places, mut next): (Vec<u32>, _) = ((0..depths.len() as u32).collect(), MAX_SEATS);
    for ((seat, depth, actions), group) in groups {
        levels[seat].resize_with(depth + 1, || Level { start: next, ..Level::default() });
        for states in group.chunks(BLOCK_CHOICES / actions) {
            let width = states.len();
            for (at, state) in states.iter().enumerate() {
                state.choices().zip(0..).for_each(|(choice, row)| places[choice] = (next + row * width + at) as u32);
            }
            next += width * actions;
            levels[seat][depth].blocks.push(Block {
                parents: states.iter().map(|state| places[state.parent as usize]).collect(),
                values: vec![0.0; width],
                totals: vec![0.0; width],
                current: vec![0.0; width * actions],
                ..Block::default()
            });
        }
    }
    (levels, places)
}

/// Every payoff that is not 0, in the row of the place of its seat's last choice.
struct Rows {
    starts: Vec<usize>,
    /// With two seats, the place of the other's last choice. Otherwise, the number of the terminal history.
    columns: Vec<u32>,
    stakes: Vec<f64>,
}

impl Rows {
    fn of(tree: &Tree, places: &[u32]) -> Self {
        let each_entry = |visit: &mut dyn FnMut(usize, u32, f64)| {
            for (terminal, (trail, stakes)) in (0..).zip(tree.terminals()) {
                for (seat, &stake) in stakes.iter().enumerate().filter(|&(_, &stake)| stake != 0.0) {
                    let column = if trail.len() == 2 { places[trail[1 - seat] as usize] } else { terminal };
                    visit(places[trail[seat] as usize] as usize, column, stake);
                }
            }
        };
        let mut starts = vec![0; places.len() + 1];
        each_entry(&mut |row, _, _| starts[row + 1] += 1);
        (0..places.len()).for_each(|row| starts[row + 1] += starts[row]);
        let (mut next, count) = (starts.clone(), starts[places.len()]);
        let (mut columns, mut stakes) = (vec![0; count], vec![0.0; count]);
        each_entry(&mut |row, column, stake| {
            (columns[next[row]], stakes[next[row]]) = (column, stake);
            next[row] += 1;
        });
        Self { starts, columns, stakes }
    }
}
