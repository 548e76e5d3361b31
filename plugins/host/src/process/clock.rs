//! Charges an agent for the time that it computes or sleeps, and not for the time that it waits for the machine.

use std::time::Duration;

use super::tree::Activity;

/// However busy the machine, an agent is stopped after this many times its limit.
const PATIENCE: u32 = 20;

/// Counts in ticks, so that time in which the arena itself was stopped or starved is not counted either.
pub(super) struct Clock {
    limit: Duration,
    elapsed: Duration,
    asleep: Duration,
    first_cpu: Option<Duration>,
}

impl Clock {
    pub fn new(limit: Duration) -> Self {
        Self { limit, elapsed: Duration::ZERO, asleep: Duration::ZERO, first_cpu: None }
    }

    /// A clock for many replies, of an agent that has had the processor time in `activity` so far.
    pub fn from_now(limit: Duration, activity: Option<Activity>) -> Self {
        Self { first_cpu: activity.map(|activity| activity.cpu), ..Self::new(limit) }
    }

    pub fn limit(&self) -> Duration {
        self.limit
    }

    /// The time between looks at the agent. A reply within the first tick costs no look.
    pub fn tick(&self) -> Duration {
        (self.limit / 20).clamp(Duration::from_millis(2), Duration::from_millis(50))
    }

    /// Counts the `time` from the last look to a reply. Whether it slept then is not known, so only its computing is
    /// charged, and `activity` is asked for only if that could have been too much.
    pub fn has_run_out_by_reply(&mut self, time: Duration, activity: impl FnOnce() -> Option<Activity>) -> bool {
        if self.elapsed + time <= self.limit {
            self.elapsed += time;
            return false;
        }
        match activity() {
            Some(activity) => self.has_run_out(time, Some(Activity { wants_to_run: true, ..activity })),
            None => true,
        }
    }

    /// Counts a `tick`. Where the system does not tell the agent's `activity`, all of it is charged.
    pub fn has_run_out(&mut self, tick: Duration, activity: Option<Activity>) -> bool {
        let Activity { cpu, wants_to_run } = activity.unwrap_or_default();
        self.elapsed += tick;
        if !wants_to_run {
            self.asleep += tick;
        }
        let computed = cpu.saturating_sub(*self.first_cpu.get_or_insert(cpu));
        (self.asleep + computed).min(self.elapsed) > self.limit || self.elapsed > self.limit * PATIENCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds until an agent that gets this many `cores` runs out of one second.
    fn lasts(cores: f64, wants_to_run: bool) -> f64 {
        let mut clock = Clock::new(Duration::from_secs(1));
        while !clock.has_run_out(clock.tick(), Some(Activity { cpu: clock.elapsed.mul_f64(cores), wants_to_run })) {}
        clock.elapsed.as_secs_f64()
    }

    #[test]
    fn sleeping_and_computing_are_charged_and_queueing_is_not() {
        assert_eq!(lasts(0.0, false), 1.05);
        assert_eq!(lasts(1.0, true), 1.1);
        assert_eq!(lasts(0.25, true), 4.1);
    }

    #[test]
    fn quick_replies_add_up_but_their_queueing_does_not() {
        let replies = |computed: Duration| {
            let mut clock = Clock::from_now(Duration::from_secs(1), Some(Activity::default()));
            let activity = |replies| Some(Activity { cpu: computed * replies, wants_to_run: false });
            (1..).find(|&replies| clock.has_run_out_by_reply(Duration::from_millis(4), || activity(replies)))
        };
        assert_eq!([4, 1].map(Duration::from_millis).map(replies), [Some(251), Some(1001)]);
    }

    #[test]
    fn threads_cost_no_more_than_the_time_that_passed() {
        assert_eq!(lasts(8.0, true), 1.05);
    }

    #[test]
    fn an_agent_that_never_gets_to_run_is_stopped_in_the_end() {
        assert_eq!(lasts(0.0, true), 20.05);
    }
}
