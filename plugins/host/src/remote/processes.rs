//! A player's processes, and the rule that no sandboxed one meets a deal twice.

use std::collections::HashSet;

use super::Remote;
use crate::{Failure, process::Process};

/// One is seated. The others are kept for a deal that is played again with the seats changed round.
pub(super) struct Processes {
    all: Vec<Veteran>,
    seated: usize,
}

struct Veteran {
    process: Process,
    /// The deals that it has met; `None` once it has met one that had no number.
    deals: Option<HashSet<u64>>,
}

impl Veteran {
    fn new(process: Process) -> Self {
        Self { process, deals: Some(HashSet::new()) }
    }

    fn cannot_have_met(&self, deal: Option<u64>) -> bool {
        self.deals.as_ref().is_some_and(|met| deal.map_or(met.is_empty(), |deal| !met.contains(&deal)))
    }
}

impl Processes {
    pub fn new(first: Process) -> Self {
        Self { all: vec![Veteran::new(first)], seated: 0 }
    }

    pub fn seated(&mut self) -> &mut Process {
        &mut self.all[self.seated].process
    }

    /// Seats the oldest process that cannot have met `deal`, or else a new one.
    pub fn seat_for(&mut self, deal: Option<u64>, remote: &Remote) -> Result<(), Failure> {
        let fits = |veteran: &mut Veteran| veteran.cannot_have_met(deal) && veteran.process.is_running();
        let fit = self.all.iter_mut().position(fits);
        if fit != Some(self.seated) {
            self.seated().freeze();
        }
        match fit {
            Some(index) => self.seated = index,
            None => self.recruit(deal.map_or(1, |_| remote.seats), remote)?,
        }
        self.stay_for(deal);
        Ok(())
    }

    /// Has the seated process meet `deal`.
    pub fn stay_for(&mut self, deal: Option<u64>) {
        let Veteran { process, deals } = &mut self.all[self.seated];
        match (deal, deals) {
            (Some(deal), Some(met)) => drop(met.insert(deal)),
            (_, deals) => *deals = None,
        }
        process.thaw();
    }

    /// Seats a new process, as one of at most `most`.
    fn recruit(&mut self, most: usize, remote: &Remote) -> Result<(), Failure> {
        let recruit = Veteran::new(Process::spawn(&remote.launch)?);
        self.all.retain_mut(|veteran| veteran.deals.is_some() && veteran.process.is_running());
        self.all.truncate(most.saturating_sub(1));
        self.seated = self.all.len();
        self.all.push(recruit);
        remote.shake_hands(self.seated()).map_err(|failure| remote.judge(failure))
    }
}
