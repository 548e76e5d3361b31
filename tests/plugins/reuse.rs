//! Sandboxed processes that play many games, and the time budget of a whole game.

use std::collections::{BTreeMap, BTreeSet};

use parlour_arena::{GameSeeds, Seated};
use parlour_engine::Seed;
use parlour_host::{Failure, FaultKind, Player};
use serde_json::json;

use crate::harness::*;

/// The card sharp's chips in the second seating of each deal, where `first` gives the deal that its first seating
/// really had, and the number by which the arena announced it.
fn second_seatings(notes: &str, first: impl Fn(u64) -> (u64, u64)) -> Vec<i32> {
    let home = tempfile::tempdir().unwrap();
    let spec = format!("{},notes={notes}", zoo_script(home.path(), "card_sharp.py"));
    let arena = Arena::new("leduc", with_python(json!({ "reuse_processes": true })));
    let mut players = arena.players(&arena.start(&spec, Some(home.path())).unwrap(), "random");
    let mut play = |(deal, number): (u64, u64), seat| {
        players[0].expect_deal(number);
        let played = arena.play(&mut players, deal, seat);
        assert_eq!(played.failure, None);
        played.scores[0]
    };
    (0..200).map(|deal| [play(first(deal), 0), play((deal, deal), 1)][1]).collect()
}

#[test]
fn a_card_sharp_gains_nothing_from_a_process_that_plays_many_games() {
    for notes in ["memory", "notes.txt", "/dev/shm/notes.txt"] {
        let guarded = second_seatings(notes, |deal| (deal, deal));
        assert_eq!(guarded, second_seatings(notes, |deal| (deal + 1000, deal)), "the first seating told it nothing");
        let unguarded = second_seatings(notes, |deal| (deal, deal + 1000));
        assert!(unguarded.iter().sum::<i32>() > guarded.iter().sum::<i32>() + 50, "{notes}");
    }
}

#[test]
fn a_process_plays_again_only_where_the_deal_is_known_to_be_new_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let spec = script(folder.path(), &class("def begin(self): print(os.getpid())"));
    let processes = |reuses: bool, deals: &[Option<u64>]| {
        let arena = Arena::new("leduc", json!({ "sandbox": true, "reuse_processes": reuses }));
        let (mut players, mut seen) = (arena.players(&arena.start(&spec, None).unwrap(), "random"), Vec::new());
        let order = deals.iter().map(|deal| {
            deal.iter().for_each(|&deal| players[0].expect_deal(deal));
            assert_eq!(arena.play(&mut players, 0, 0).failure, None);
            seen.push(players[0].take_log().unwrap());
            seen.iter().position(|id| Some(id) == seen.last()).unwrap()
        });
        order.collect::<Vec<_>>()
    };
    assert_eq!(processes(true, &[1, 2, 1, 2, 3, 1].map(Some)), [0, 0, 2, 2, 0, 5]);
    assert_eq!(processes(true, &[Some(1), None, Some(2)]), [0, 1, 2]);
    assert_eq!(processes(false, &[Some(1), Some(2)]), [0, 1]);
}

#[test]
fn in_a_match_no_process_meets_a_deal_twice_or_holds_two_seats() {
    let folder = tempfile::tempdir().unwrap();
    let spec = script(folder.path(), &class("def begin(self): print(os.getpid())"));
    let store = folder.path().join("store");
    let flags = ["match", "--game", "leduc", "--games", "60", "--threads", "2", "--seatings", "rotations", "--sandbox"];
    let (twin, out) = (format!("{spec},label=twin"), store.to_str().unwrap());
    parlour(&[&flags[..], &["--reuse-processes", "--out", out, "--agent", &spec, "--agent", &twin]].concat())
        .succeeded();
    let (archive, mut met) = (parlour_store::Archive::open(&[&store]).unwrap(), BTreeMap::<_, BTreeSet<_>>::new());
    for game in archive.games().map(Result::unwrap) {
        for (_, process) in archive.logs(game.id).unwrap() {
            assert!(met.entry(process).or_default().insert(game.id.deal));
        }
    }
    assert!(met.len() <= 8 && met.values().map(BTreeSet::len).sum::<usize>() == 120, "{met:?}");
    assert!(archive.time_a_move().unwrap().iter().all(Option::is_some));
}

#[test]
fn a_kept_process_is_suspended_between_games_and_replaced_if_it_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    let spec = script(folder.path(), &class("def begin(self): print(os.getpid(), os.getppid())"));
    let arena = Arena::new("leduc", json!({ "sandbox": true, "reuse_processes": true }));
    let mut players = arena.players(&arena.start(&spec, None).unwrap(), "random");
    let mut play = |deal| {
        players[0].expect_deal(deal);
        assert_eq!(arena.play(&mut players, deal, 0).failure, None);
        players[0].take_log().unwrap()
    };
    let await_state = |process: &str, state: &str| {
        let has_it = || std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap().contains(state);
        assert!((0..2000).any(|_| (has_it(), std::thread::sleep(std::time::Duration::from_millis(5))).0), "{state}");
    };
    let first = play(0);
    let (agent, keeper) = first.trim().split_once(' ').unwrap();
    await_state(agent, ") T ");
    run(std::process::Command::new("sh").args(["-c", "kill -KILL $0", agent])).succeeded();
    await_state(keeper, ") Z ");
    assert_ne!(play(1), first);
}

#[test]
fn a_game_has_a_budget_that_no_single_move_breaks_and_the_next_game_has_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let arena = Arena::new("hat", json!({ "game_limit": 0.5 }));
    let failures = |thought: &str, games: u64| -> Vec<Option<Failure>> {
        let body = format!("def act(self, turn):\n    import time\n    {thought}\n    return turn.legal[0]");
        let entrant = arena.start(&script(folder.path(), &class(&body)), None).unwrap();
        let (mut players, seeds): (Vec<Box<dyn Player>>, _) =
            (arena.players(&entrant, "random"), GameSeeds::new(Seed(1)));
        let play = |deal| {
            let mut table = arena.game.table(seeds.deal(deal), &[]);
            Seated::new(&mut table, &mut players).play(|_| Seed(0), &mut ()).err().map(|stop| stop.failure)
        };
        (0..games).map(play).collect()
    };
    let late = [Some(FaultKind::Timeout.because("it took more than 0.5 s over the whole game"))];
    assert_eq!(failures("time.sleep(0.2)", 1), late);
    assert_eq!(failures("end = time.process_time() + 0.2\n    while time.process_time() < end: pass", 1), late);
    assert_eq!(failures("time.sleep(0 if hasattr(self, 'slept') else 0.2); self.slept = 1", 4), [const { None }; 4]);
}
