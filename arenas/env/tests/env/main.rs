//! What Python cannot see: the allocations of a step.

use parlour_engine::Seed;
use parlour_env::{Arrays, Batch, Lineup, Setup};

const TABLES: usize = 4;

/// The allocations in the last thousand steps of a long run, and the games that ended in them.
fn allocations_once_warm(game: &str, opponents: &[&str]) -> (u64, usize) {
    let host = parlour_agents::built_in_host(Default::default()).unwrap();
    let opponents = opponents.iter().map(ToString::to_string).collect();
    let lineup = Lineup::new(&Setup { game: game.into(), opponents, ..Setup::default() }, &host).unwrap();
    let (size, choices, learners) = (lineup.layout().size(), lineup.layout().choices.len(), lineup.learners());
    let arrays = &mut Arrays {
        observations: &mut vec![0.0; TABLES * size],
        masks: &mut vec![false; TABLES * choices],
        to_act: &mut [0; TABLES],
        rewards: &mut vec![0.0; TABLES * learners],
        terminated: &mut [false; TABLES],
        truncated: &mut [false; TABLES],
        final_observations: &mut vec![0.0; TABLES * learners * size],
    };
    let (mut batch, mut stream) = (Batch::new(&lineup, Seed(1), TABLES).unwrap(), Seed(2).stream());
    batch.reset(None, arrays).unwrap();
    let mut step = || {
        let picks: [i64; TABLES] = std::array::from_fn(|table| {
            let mut open = (0..choices).filter(|choice| arrays.masks[table * choices + choice]);
            open.nth(stream.below(open.clone().count())).unwrap() as i64
        });
        batch.step(&picks, arrays).unwrap();
        arrays.terminated.iter().chain(&*arrays.truncated).filter(|&&ended| ended).count()
    };
    // A table's lists of events grow until they fit its longest game.
    let mut games = (0..20_000).map(|_| step()).sum();
    let counted = allocation_counter::measure(|| games = (0..1000).map(|_| step()).sum());
    (counted.count_total, games)
}

#[test]
fn a_step_allocates_nothing() {
    let lineups: [(_, &[_]); 4] =
        [("leduc", &[]), ("leduc", &["random"]), ("hat:fog=0.5,max_passes=8", &[]), ("hat:max_passes=8", &["tracker"])];
    for (game, opponents) in lineups {
        let (allocations, games) = allocations_once_warm(game, opponents);
        assert!(games > 100, "{game}: only {games} games ended");
        assert_eq!(allocations, 0, "{game} against {opponents:?}");
    }
}
