//! Takes a plan through its batches. All that it decides follows from whole batches, so that a run, a resumed run and
//! a report from the store decide alike.

use std::ops::Range;

use parlour_ratings::{DealScores, Options, Sprt, SprtStatus, Verdict};

use crate::{
    Error, Observer, Plan, Schedule, Seatings,
    draw::{Draw, Rules},
    feed::{Batch, Totals},
    field::Field,
    summary::{Account, DUEL_BLOCKS, Duel, Summary},
};

/// The first batch of a leg whose deals have one table each.
const FIRST_DEALS: u64 = 16;

/// Where games come from.
pub(crate) trait Source {
    /// Whether it plays the games that it lacks.
    const PLAYS: bool;

    /// Plays a batch, or reads it.
    fn games(&mut self, batch: &Batch<'_>) -> Result<Totals, Error>;

    /// Records a plan that has grown, before any of its new games is played.
    fn keep(&mut self, _plan: &Plan) -> Result<(), Error> {
        Ok(())
    }
}

pub(crate) struct Director<'a> {
    pub rules: Rules<'a>,
    /// An empty summary.
    pub blank: Summary,
    pub rating: &'a Options,
    /// Withdrawals need every result, which a shard lacks.
    pub may_withdraw: bool,
    pub observer: &'a dyn Observer,
}

/// How a tournament came out.
pub(crate) struct Standings {
    pub summary: Summary,
    /// Entrants withdrawn for their faults, with their games until then.
    pub withdrawn: Vec<(usize, Account)>,
    pub sprt: Option<SprtStatus>,
}

/// One attempt at the plan, by a fixed field.
struct Attempt<'a, S> {
    director: &'a Director<'a>,
    plan: &'a mut Plan,
    field: &'a Field<'a>,
    source: &'a mut S,
    blank: Summary,
    totals: Totals,
    sprt: Option<SprtStatus>,
    /// The end of the last batch.
    reached: u64,
}

impl Director<'_> {
    /// After a withdrawal the plan is gone through again without that entrant, and made up to its length on new deals.
    pub fn direct(&self, plan: &mut Plan, field: &mut Field<'_>, source: &mut impl Source) -> Result<Standings, Error> {
        let mut start = plan.start_for(field).filter(|_| plan.schedule.is_adaptive()).unwrap_or(0);
        let mut withdrawn = Vec::new();
        loop {
            let blank = self.blank.clone();
            let totals = Totals { scheduled: blank.clone(), unscheduled: blank.clone() };
            let mut attempt =
                Attempt { director: self, plan, field, source, blank, totals, sprt: None, reached: start };
            attempt.run()?;
            let (offenders, Attempt { totals, sprt, reached, .. }) = (attempt.offenders(), attempt);
            if offenders.is_empty() {
                return Ok(Standings { summary: totals.together(), withdrawn, sprt });
            }
            for entrant in offenders {
                field.is_active[entrant] = false;
                withdrawn.push((entrant, totals.scheduled.entrants[entrant].clone()));
            }
            if !plan.schedule.is_adaptive() {
                plan.lengthen(self.rules, field, plan.first_games(field.entrants.len()));
                source.keep(plan)?;
            } else if self.rules.seatings != Seatings::All {
                start = reached.next_multiple_of(self.rules.block());
            }
        }
    }
}

impl<S: Source> Attempt<'_, S> {
    fn run(&mut self) -> Result<(), Error> {
        let (Director { rules, observer, .. }, plan) = (self.director, &*self.plan);
        let is_adaptive = plan.schedule.is_adaptive();
        let games =
            if is_adaptive { plan.first_games(self.field.entrants.len()) } else { plan.count(*rules, self.field) };
        observer.started(plan.shard.map_or(games, |shard| shard.share(games)));
        match *rules.schedule {
            Schedule::Swiss { rounds } => self.swiss(rounds.into(), games),
            Schedule::Sprt { ref challenger, elo0, elo1, alpha, beta } => {
                let test = Sprt::new(elo0, elo1, alpha, beta).map_err(|error| Error::Input(error.to_string()))?;
                self.duel(challenger, &test)
            }
            _ => self.legs(),
        }
    }

    fn legs(&mut self) -> Result<(), Error> {
        let rules = self.director.rules;
        loop {
            for leg in self.plan.legs.clone() {
                self.play_doubling(&leg.draw(rules, self.field), leg.deals.start.max(self.reached)..leg.deals.end)?;
            }
            let Some(games) = S::PLAYS.then(|| self.next_look()).flatten() else { return Ok(()) };
            let (planned, more) = (self.plan.count(rules, self.field), games - self.totals.scheduled.games);
            self.plan.lengthen(rules, self.field, games.max(planned + more));
            if self.plan.deals <= Some(self.reached) {
                return Ok(());
            }
            self.source.keep(self.plan)?;
        }
    }

    /// Small batches first, so that an agent that hangs in every game is withdrawn before it has cost much time.
    fn play_doubling(&mut self, draw: &Draw<'_>, deals: Range<u64>) -> Result<(), Error> {
        let mut start = deals.start;
        while start < deals.end && self.may_go_on() {
            let end = deals.end.min(match self.director.rules.seatings {
                Seatings::All => start + start.max(1),
                _ => {
                    let series = ((start - draw.origin) / draw.series + 1).next_power_of_two();
                    draw.origin + series.max(FIRST_DEALS.div_ceil(draw.series)) * draw.series
                }
            });
            self.play(draw, start..end)?;
            start = end;
        }
        Ok(())
    }

    /// With a precision to reach, rounds go on after the planned ones, each adding as large a share.
    fn swiss(&mut self, rounds: u64, games: u64) -> Result<(), Error> {
        let rules = self.director.rules;
        for round in 0.. {
            let played = self.totals.scheduled.games;
            let games = match rules.seatings {
                _ if !self.may_go_on() || round >= rounds && self.next_look().is_none() => break,
                _ if round >= rounds => played.div_ceil(rounds).min(self.plan.games - played),
                Seatings::All => games.div_ceil(rounds),
                _ => (games * (round + 1)).div_ceil(rounds).saturating_sub(played),
            };
            let (merits, lots) = (self.totals.scheduled.merits(), rules.seeds.schedule(self.reached));
            let mut ranking = self.field.active();
            ranking.sort_by_cached_key(|&entrant| {
                (-merits[usize::from(entrant)], lots.derive(0, self.field.hashes[usize::from(entrant)].0).0)
            });
            let draw = Draw::by_rank(rules, self.field.clone(), self.reached, &ranking, round);
            self.play_doubling(&draw, self.reached..self.reached + draw.deals_for(games))?;
        }
        Ok(())
    }

    fn duel(&mut self, challenger: &str, test: &Sprt) -> Result<(), Error> {
        let Some(challenger) = self.field.find(challenger) else { return Ok(()) };
        let Some(holder) = self.field.active().into_iter().find(|&other| other != challenger) else { return Ok(()) };
        self.blank.duel = Some(Duel { challenger, holder, blocks: Default::default() });
        let (rules, mut scores) = (self.director.rules, DealScores::default());
        let draw = Draw::new(rules, self.field.clone(), self.reached);
        let end = self.reached + draw.deals_for(self.plan.games);
        while self.reached < end {
            let duel = self.play(&draw, self.reached..end.min(self.reached + DUEL_BLOCKS * rules.block()))?;
            if !self.may_go_on() {
                break;
            }
            duel.iter().flat_map(|duel| duel.blocks).for_each(|(points, possible)| scores.add(points, possible));
            let status = self.sprt.insert(test.status(&scores));
            status.deals = self.totals.scheduled.deals;
            if status.verdict != Verdict::Undecided {
                break;
            }
        }
        Ok(())
    }

    fn play(&mut self, draw: &Draw<'_>, deals: Range<u64>) -> Result<Option<Duel>, Error> {
        self.reached = deals.end;
        let (shard, counts_unscheduled) = (self.plan.shard, !self.plan.schedule.is_adaptive());
        let batch = Batch { deals, draw, field: self.field, shard, counts_unscheduled, blank: &self.blank };
        let Totals { mut scheduled, unscheduled } = self.source.games(&batch)?;
        let duel = scheduled.duel.take();
        self.totals.scheduled.merge(scheduled);
        self.totals.unscheduled.merge(unscheduled);
        Ok(duel)
    }

    /// How many games there should be at the next look at the intervals, unless it is time to stop.
    fn next_look(&self) -> Option<u64> {
        let Summary { games, missing, .. } = self.totals.scheduled;
        if !self.plan.seeks_precision() || !self.may_go_on() || missing > 0 || !(1..self.plan.games).contains(&games) {
            return None;
        }
        let mut summary = self.totals.clone().together();
        let analysis = summary.analyse(self.field, self.director.rating);
        let (in_all, next) = self.plan.outlook(games, self.plan.shortfall(analysis.agents.iter(), summary.is_rated())?);
        self.director.observer.expecting(in_all);
        Some(next)
    }

    fn may_go_on(&self) -> bool {
        let waits_for_results = self.plan.schedule.is_adaptive() && self.totals.scheduled.missing > 0;
        !waits_for_results && self.offenders().is_empty()
    }

    fn offenders(&self) -> Vec<usize> {
        let summary = &self.totals.scheduled;
        let applies = self.director.may_withdraw && summary.is_rated();
        let keeps_faulting = |account: &Account| self.plan.withdraws(account.fault_count(), account.games);
        (0..summary.entrants.len()).filter(|&entrant| applies && keeps_faulting(&summary.entrants[entrant])).collect()
    }
}
