//! Matches of Leduc between policies whose exact values are known.

use parlour_core::{Action, AnyGame, GameKind, Note, Seat, Seed, Weights, no_bank_files};
use parlour_game_leduc::Leduc;
use parlour_luck::{Appraisal, Estimate, Means};
use parlour_solver::{Policy, draw, solve_small};
use parlour_tree::Tree;

struct Lab {
    game: AnyGame,
    appraisal: Appraisal,
    /// An equilibrium, and a policy that is far from one.
    policies: [Policy; 2],
}

/// What the correction is told of an agent's probabilities.
#[derive(Clone, Copy, PartialEq)]
enum Notes {
    True,
    Withheld,
    /// It claims to play at random.
    False,
}

impl Lab {
    fn new() -> Self {
        let game = GameKind::of::<Leduc>().load(&"leduc".parse().unwrap(), &no_bank_files).unwrap();
        let policies = [1e-3, 0.5].map(|target| solve_small(&game, target).unwrap());
        Self { appraisal: Appraisal::new(&game, &policies[0], 100).unwrap(), game, policies }
    }

    /// The first policy's exact mean over both seats.
    fn truth(&self) -> f64 {
        let tree = Tree::list(&self.game, 100).unwrap();
        let [first, second] = self.policies.each_ref().map(|policy| {
            let (states, mut flat) = (tree.states(), tree.states().uniform());
            for state in states.all() {
                let known = policy.probabilities(state.seat, states.records(state), &states.legal(state));
                flat[state.choices()].copy_from_slice(known.unwrap());
            }
            flat
        });
        Seat::first(2).map(|seat| tree.value_against(seat, &first, &second)).sum::<f64>() / 2.0
    }

    /// The first policy's estimate from so many fresh deals, in which the two change seats.
    fn play(&self, seed: u64, deals: u64, notes: [Notes; 2]) -> Estimate {
        let (mut means, mut stream) = (Means::new(2, self.game.played_for()), Seed(seed.into()).stream());
        for deal in 0..deals {
            let (mut table, mut ledger) =
                (self.game.table(Seed(seed.into()).derive(1, deal), &[]), self.appraisal.ledger());
            // Deals are batched by their number, so each batch gets both seatings.
            let agents = if deal / 64 % 2 == 0 { [0, 1] } else { [1, 0] };
            while let Some(seat) = table.to_act() {
                let (agent, legal) = (agents[seat.index()] as usize, *table.legal());
                let known = self.policies[agent].probabilities(seat, table.events(seat), &legal).unwrap();
                let said = |probability: f64| {
                    if notes[agent] == Notes::False { 1.0 / known.len() as f32 } else { probability as f32 }
                };
                let noted = Weights::from(legal.iter().zip(known.iter().copied().map(said)).collect::<Vec<_>>());
                let action = legal.iter().nth(draw(known, &mut stream)).unwrap();
                ledger.decide(&table, action, (notes[agent] != Notes::Withheld).then_some(&noted)).unwrap();
                table.play(Action::new(action), &Note::default()).unwrap();
            }
            let scores: Vec<f64> = table.outcome().unwrap().scores().iter().map(|&score| score.into()).collect();
            means.add(deal, &agents, &scores, &ledger.close(&table));
        }
        means.estimates()[0]
    }
}

#[test]
fn the_corrected_score_is_unbiased_and_its_intervals_cover() {
    const MATCHES: u64 = 400;
    let lab = Lab::new();
    let truth = lab.truth();
    for notes in [[Notes::True; 2], [Notes::True, Notes::Withheld], [Notes::Withheld; 2]] {
        let found: Vec<_> = (0..MATCHES).map(|seed| lab.play(seed, 512, notes)).collect();
        let errors = || found.iter().map(|found| found.corrected.score.unwrap() - truth);
        let bias = errors().sum::<f64>() / MATCHES as f64;
        let error = errors().map(|error| error * error).sum::<f64>().sqrt() / MATCHES as f64;
        let covers =
            |found: &&Estimate| (found.corrected.score_low..=found.corrected.score_high).contains(&Some(truth));
        let coverage = found.iter().filter(covers).count() as f64 / MATCHES as f64;
        println!("truth {truth:.4}, bias {bias:.4}, its standard error {error:.4}, coverage {coverage}");
        assert!(bias.abs() < 3.0 * error && (0.915..0.985).contains(&coverage));
        assert!(!found.iter().any(Estimate::is_luck_beyond_chance));
    }
}

#[test]
fn each_agent_that_is_trusted_narrows_the_interval() {
    let lab = Lab::new();
    let notes = [[Notes::Withheld; 2], [Notes::True, Notes::Withheld], [Notes::True; 2]];
    let [none, one, both] = notes.map(|notes| lab.play(1000, 20_480, notes).worth().unwrap());
    assert!(1.0 < none && none < one && one < both, "{none} {one} {both}");
}

#[test]
fn a_false_note_that_is_believed_shows_as_luck_beyond_chance() {
    assert!(Lab::new().play(1001, 20_480, [Notes::False, Notes::True]).is_luck_beyond_chance());
}
