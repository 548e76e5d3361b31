//! Fields that are too large for a matrix of every pair.

use parlour_ratings::{Evidence, Options};

use crate::simulation::*;

#[test]
fn a_large_field_is_rated_with_intervals_that_cover() {
    const AGENTS: usize = 2100;
    let (truth, rng, mut evidence) = (evenly_spread(AGENTS, 1.0), &mut seeded(1), Evidence::new(AGENTS));
    (0..20_000).for_each(|deal| evidence.add(deal, &race(&truth, &table(rng, AGENTS, 4), &luck(rng, 4))));
    let names: Vec<_> = (0..AGENTS).map(|agent| agent.to_string()).collect();
    let analysis = evidence.analyse(&names, &Options::default());
    let (mut ratings, mut ranks) = (0, 0);
    for (index, agent) in analysis.agents.iter().enumerate() {
        ratings += usize::from((agent.rating_low..=agent.rating_high).contains(&Some(1500.0 + ELO * truth[index])));
        ranks += usize::from((agent.rank_best..=agent.rank_worst).contains(&Some(index + 1)));
    }
    println!("2,100 agents in 20,000 games: {:.1}%", 100.0 * ratings as f64 / AGENTS as f64);
    assert!((93..97).contains(&(100 * ratings / AGENTS)) && 100 * ranks / AGENTS >= 95, "{ratings} {ranks}");
    assert!(analysis.agents[0].rank_worst < Some(AGENTS) && analysis.agents[AGENTS - 1].rank_best > Some(1));
    assert!(analysis.head_to_head.is_empty() && analysis.warnings.iter().any(|it| it.starts_with("Head-to-head")));
}
