//! Many tables, stepped together.

use std::sync::Arc;

use parlour_engine::{Ending, Seed, SpecError};

use crate::{Env, Error, Lineup};

/// Tables of one [`Lineup`]. A game that ends is dealt again in the same step, so every step is a decision.
pub struct Batch {
    envs: Vec<Env>,
    /// A copy of the masks that the caller cannot change. Checking choices here spares a visit to every table.
    open: Vec<bool>,
    size: usize,
    choices: usize,
    learners: usize,
}

/// What a step writes. Each has a row for each table, and a shorter one is a panic.
pub struct Arrays<'a> {
    /// What the learner who is to act knows.
    pub observations: &'a mut [f32],
    /// Its open choices.
    pub masks: &'a mut [bool],
    /// Which learner that is.
    pub to_act: &'a mut [i64],
    /// For each learner: what a game that has just ended was worth, or else 0.
    pub rewards: &'a mut [f32],
    /// Whether a game has just ended by its rules.
    pub terminated: &'a mut [bool],
    /// Whether a game has just stopped at its cap.
    pub truncated: &'a mut [bool],
    /// For each learner, its last observation of a truncated game. Other rows are left as they are.
    pub final_observations: &'a mut [f32],
}

impl Batch {
    /// The most tables in a batch.
    pub const MAX_TABLES: usize = 1 << 20;

    /// So many `tables`, none of them dealt yet.
    pub fn new(lineup: &Arc<Lineup>, seed: Seed, tables: usize) -> Result<Self, Error> {
        if !(1..=Self::MAX_TABLES).contains(&tables) {
            return Err(SpecError(format!("a batch has 1 to {} tables, not {tables}", Self::MAX_TABLES)).into());
        }
        Ok(Self {
            envs: (0..tables).map(|index| Env::new(lineup, seed, index)).collect(),
            open: vec![false; tables * lineup.layout().choices.len()],
            size: lineup.layout().size(),
            choices: lineup.layout().choices.len(),
            learners: lineup.learners(),
        })
    }

    /// Deals at every table: the first games of `seed`, or else the next ones.
    pub fn reset(&mut self, seed: Option<Seed>, arrays: &mut Arrays<'_>) -> Result<(), Error> {
        self.advance_each(arrays, |env, _, _| {
            seed.into_iter().for_each(|seed| env.reseed(seed));
            env.deal()
        })
    }

    /// Plays one choice at each table. If any is illegal, no table moves.
    pub fn step(&mut self, choices: &[i64], arrays: &mut Arrays<'_>) -> Result<(), Error> {
        assert_eq!(choices.len(), self.envs.len(), "each table needs a choice");
        let is_open = |mask: &[bool], choice| usize::try_from(choice).is_ok_and(|at| mask.get(at) == Some(&true));
        let mut rows = self.open.chunks_exact(self.choices).zip(choices);
        if let Some(table) = rows.position(|(mask, &choice)| !is_open(mask, choice)) {
            return Err(self.envs[table].refusal(choices[table]));
        }
        let (size, learners) = (self.size, self.learners);
        self.advance_each(arrays, |env, table, arrays| {
            env.play(choices[table])?;
            let Some(ending) = env.ending() else { return Ok(()) };
            for (learner, reward) in row(arrays.rewards, table, learners).iter_mut().enumerate() {
                *reward = env.reward(learner);
            }
            if ending == Ending::Truncated {
                arrays.truncated[table] = true;
                let finals = row(arrays.final_observations, table, learners * size).chunks_exact_mut(size);
                finals.enumerate().try_for_each(|(learner, tensor)| env.look_on(learner, tensor))?;
            } else {
                arrays.terminated[table] = true;
            }
            env.deal()
        })
    }

    /// Moves each table to its next decision, and writes that. A failure leaves the batch half moved, so it
    /// must then be reset.
    #[inline]
    fn advance_each(
        &mut self,
        arrays: &mut Arrays<'_>,
        advance: impl Fn(&mut Env, usize, &mut Arrays<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        arrays.rewards.fill(0.0);
        arrays.terminated.fill(false);
        arrays.truncated.fill(false);
        let advanced = self.envs.iter_mut().enumerate().try_for_each(|(table, env)| {
            advance(env, table, arrays)?;
            let learner = env.to_act().expect("a game that ends is dealt again");
            arrays.to_act[table] = learner as i64;
            env.observe(learner, row(arrays.observations, table, self.size), row(arrays.masks, table, self.choices))
        });
        if advanced.is_ok() {
            let length = self.open.len();
            self.open.copy_from_slice(&arrays.masks[..length]);
        } else {
            self.open.fill(false);
            self.envs.iter_mut().for_each(Env::abandon);
        }
        advanced
    }
}

#[inline]
fn row<T>(array: &mut [T], index: usize, width: usize) -> &mut [T] {
    &mut array[index * width..][..width]
}
