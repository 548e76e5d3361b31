//! What a policy is worth, and what a best response wins from it.

use parlour_core::Seat;

use crate::Tree;

/// What each seat expects to win, by seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Values {
    /// When all play the policy.
    pub played: Vec<f64>,
    /// When it alone plays a best response.
    pub best: Vec<f64>,
}

impl Values {
    /// What the seats could gain, each by deviating alone, in all. It is 0 at an equilibrium.
    pub fn nash_conv(&self) -> f64 {
        self.best.iter().zip(&self.played).map(|(best, played)| (best - played).max(0.0)).sum()
    }

    /// [`nash_conv`](Self::nash_conv) over the number of seats.
    pub fn exploitability(&self) -> f64 {
        self.nash_conv() / self.played.len() as f64
    }
}

impl Tree {
    /// The values of `policy`, which has a probability for each choice.
    pub fn values(&self, policy: &[f64]) -> Values {
        self.respond(policy).0
    }

    /// The policy in which each seat plays a best response to the others' part of `policy`.
    pub fn best_responses(&self, policy: &[f64]) -> Vec<f64> {
        let (worth, mut response) = (self.respond(policy).1, vec![0.0; policy.len()]);
        for state in self.states().all() {
            let best = state.choices().max_by(|&a, &b| worth[a].total_cmp(&worth[b]));
            response[best.unwrap_or_default()] = 1.0;
        }
        response
    }

    /// What `seat` expects when it plays by `own`, and the rest by `others`.
    pub fn value_against(&self, seat: Seat, own: &[f64], others: &[f64]) -> f64 {
        let mut mixed = others.to_vec();
        for state in self.states().all().iter().filter(|state| state.seat == seat) {
            mixed[state.choices()].copy_from_slice(&own[state.choices()]);
        }
        self.values(&mixed).played[seat.index()]
    }

    /// For each choice, the probability that its seat makes it and all its own that lead to it.
    fn plan(&self, policy: &[f64]) -> Vec<f64> {
        let mut plan = vec![1.0; policy.len()];
        for state in self.states().all() {
            let reach = plan[state.parent as usize];
            state.choices().for_each(|choice| plan[choice] = reach * policy[choice]);
        }
        plan
    }

    /// The values, and what each choice is worth to a seat that plays its best from there on.
    fn respond(&self, policy: &[f64]) -> (Values, Vec<f64>) {
        let (plan, mut worth) = (self.plan(policy), vec![0.0; policy.len()]);
        for (trail, stakes) in self.terminals() {
            if let (&[first, second], &[first_stake, second_stake]) = (trail, stakes) {
                worth[first as usize] += first_stake * plan[second as usize];
                worth[second as usize] += second_stake * plan[first as usize];
                continue;
            }
            for (&own, stake) in trail.iter().zip(stakes) {
                let others = trail.iter().filter(|&&choice| choice != own);
                worth[own as usize] += others.fold(*stake, |stake, &choice| stake * plan[choice as usize]);
            }
        }
        let mut played = worth[..self.seats()].to_vec();
        for state in self.states().all() {
            played[state.seat.index()] += state.choices().map(|choice| plan[choice] * worth[choice]).sum::<f64>();
        }
        for state in self.states().all().iter().rev() {
            worth[state.parent as usize] += worth[state.choices()].iter().copied().fold(f64::NEG_INFINITY, f64::max);
        }
        (Values { played, best: worth[..self.seats()].to_vec() }, worth)
    }
}
