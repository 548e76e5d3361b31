//! Agreement with closed forms and with other programs.

use parlour_ratings::{Evidence, Options, Placing};

use crate::{peers, simulation::*};

#[test]
fn ratings_agree_with_choix() {
    for (expected, rankings) in peers::PLACKETT_LUCE {
        let mut evidence = Evidence::new(expected.len());
        for (deal, ranking) in (0..).zip(rankings.split(' ')) {
            let agents = ranking.chars().map(|digit| digit.to_digit(10).unwrap());
            evidence.add(deal, &(0..).zip(agents).map(|(place, agent)| Placing { agent, place }).collect::<Vec<_>>());
        }
        for (options, tolerance) in [(no_prior(), 1e-5), (Options::default(), 2.0)] {
            for (rating, strength) in evidence.ratings(&options).into_iter().zip(expected) {
                assert_near(rating, 1500.0 + ELO * strength, tolerance);
            }
        }
    }
}

#[test]
fn nash_averages_agree_with_open_spiel() {
    for case in peers::NASH {
        let payoffs: Vec<_> = case.payoffs.iter().map(|row| row.to_vec()).collect();
        let analysis = analyse(&crate::transitivity::with_payoffs(&payoffs, 400), payoffs.len(), Options::default());
        for (at, agent) in analysis.agents.iter().enumerate() {
            assert_near(agent.nash_weight, case.weights[at], 1e-4);
            assert_near(agent.nash_average, case.averages[at], 1e-4);
        }
    }
}

#[test]
fn two_agents_with_draws_have_davidsons_closed_form() {
    let evidence = repeated(2, &[(60, &[(0, 0), (1, 1)]), (15, &[(0, 1), (1, 0)]), (45, &[(0, 0), (1, 0)])]);
    let analysis = analyse(&evidence, 2, no_prior());
    assert_near(analysis.agents[0].rating, 1500.0 + ELO * (60f64 / 15.0).ln() / 2.0, 1e-4);
    assert_near(analysis.tie_parameters[0].weight, 45.0 / (60f64 * 15.0).sqrt(), 1e-6);
}

#[test]
fn two_agents_have_the_textbook_interval() {
    let evidence = repeated(2, &[(60, &[(0, 0), (1, 1)]), (40, &[(0, 1), (1, 0)])]);
    let first = analyse(&evidence, 2, Options { prior: 0.0, independent_games: true }).agents.remove(0);
    let error_of_log_odds = (1.0 / 60.0 + 1.0 / 40f64).sqrt();
    assert_near(first.rating_high.unwrap() - first.rating.unwrap(), 1.96 * ELO * error_of_log_odds / 2.0, 0.02);
    assert_near(first.better_than_next, 0.9765, 1e-4);
}

#[test]
fn strengths_and_tie_parameters_are_recovered_from_long_rankings() {
    let (rng, truth, ties) = (&mut seeded(5), evenly_spread(10, 1.0), [1.0, 0.4, 0.2, 0.1, 0.1, 0.1, 0.1]);
    let mut evidence = Evidence::new(10);
    for deal in 0..20_000 {
        let table = table(rng, 10, 7);
        evidence.add(deal, &race_with_ties(rng, &truth, &table, &ties));
    }
    let analysis = analyse(&evidence, 10, no_prior());
    analysis.agents.iter().zip(truth).for_each(|(agent, truth)| assert_near(agent.rating, 1500.0 + ELO * truth, 10.0));
    for parameter in analysis.tie_parameters.iter().filter(|parameter| parameter.tied <= 3) {
        assert_near(parameter.weight / ties[parameter.tied - 1], 1.0, 0.25);
    }
}
