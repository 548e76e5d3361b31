//! Exact values of a Leduc policy that is written in terms of events.

use parlour_core::{GameKind, Legal, Rules, Seat, Spec, no_bank_files, read_events};
use parlour_tree::Tree;

use super::{Event, Leduc};

/// What a policy is worth, in chips a hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Analysis {
    /// What seat 0 wins when both seats play the policy.
    pub first_seat_value: f64,
    /// What a best response wins from the policy, averaged over the two seats. It is 0 at an equilibrium.
    pub exploitability: f64,
}

/// Evaluates `policy`, which maps a seat's events and legal actions to the probabilities of fold, call and raise.
pub fn analyse(mut policy: impl FnMut(Seat, &[Event], &Legal) -> [f64; 3]) -> Analysis {
    let spec = Spec { name: Leduc::NAME.to_owned(), argument: None, settings: Vec::new() };
    let game = GameKind::of::<Leduc>().load(&spec, &no_bank_files).expect("Leduc has no settings to refuse");
    let tree = Tree::list(&game, u64::MAX).expect("Leduc can be listed");
    let (states, mut probabilities) = (tree.states(), tree.states().uniform());
    for state in states.all() {
        let mut events = Vec::new();
        read_events::<Leduc>(states.records(state), |event| events.push(event)).expect("Leduc reads its own events");
        let odds = policy(state.seat, &events, &states.legal(state));
        state.choices().for_each(|choice| probabilities[choice] = odds[states.action(choice) as usize]);
    }
    let values = tree.values(&probabilities);
    Analysis { first_seat_value: values.played[0], exploitability: (values.best[0] + values.best[1]) / 2.0 }
}
