use std::{
    fs,
    path::Path,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use parlour_engine::{GameKind, Seed};
use parlour_store::{Archive, FILE_NAME, Manifest, Store};
use parlour_tournament::{Error, Observer, Schedule, Seatings, Story, Tournament};
use tempfile::tempdir;

use crate::fixtures::*;

struct StopAfter(AtomicU64);

impl Observer for StopAfter {
    fn advanced(&self, played: u64, _: u64) {
        let _ = self.0.fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(played)));
    }

    fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed) == 0
    }
}

fn shard(mut tournament: Tournament, shard: &str) -> Tournament {
    tournament.plan.shard = Some(shard.parse().unwrap());
    tournament
}

/// The error, once it is shown that the attempt changed nothing.
fn refusal(folder: &Path, tournament: Tournament) -> String {
    let before = read_report(&[folder]);
    let Err(Error::Input(cause)) = run_into(folder, tournament) else { panic!("it was not refused") };
    assert_eq!(read_report(&[folder]), before);
    cause
}

#[test]
fn an_interrupted_tournament_resumes_to_the_same_report() {
    for (schedule, seatings) in [Schedule::RoundRobin, Schedule::Swiss { rounds: 4 }]
        .iter()
        .flat_map(|it| SEATINGS.map(|seatings| (it, seatings)))
    {
        let (folder, whole) = (tempdir().unwrap(), || seated(seatings, tournament(field(9), schedule.clone(), 6000)));
        for games in [1, 700, 900] {
            let mut part = whole();
            part.out = Some(folder.path().to_owned());
            assert!(part.run(&StopAfter(games.into())).is_err());
        }
        let partial = read_report(&[folder.path()]).unwrap();
        assert!(partial.games >= 1000 && partial.missing > 0, "{} {}", partial.games, partial.missing);
        assert_eq!(run_into(folder.path(), whole()), whole().run(&()));
        assert_eq!(read_report(&[folder.path()]), whole().run(&()));
    }
}

#[test]
fn a_finished_tournament_plays_nothing_again_and_can_be_made_longer() {
    let (folder, (counted, moves)) = (tempdir().unwrap(), counted(9));
    let of_length = |games| round_robin([field(3), vec![counted.clone()]].concat(), games);
    for (games, moves_so_far) in [(48, 48), (48, 48), (96, 96)] {
        assert_eq!(
            (run_into(folder.path(), of_length(games)).unwrap().games, moves.load(Relaxed)),
            (games, moves_so_far)
        );
    }
    assert!(refusal(folder.path(), of_length(48)).contains("--games 96"));
}

#[test]
fn shards_merge_to_the_whole_count_a_repeated_game_once_and_say_what_is_missing() {
    SEATINGS.into_iter().for_each(shards_merge);
}

fn shards_merge(seatings: Seatings) {
    let (folders, whole) = ([(); 4].map(|()| tempdir().unwrap()), || seated(seatings, round_robin(field(9), 3000)));
    let parts = ["1/3", "2/3", "3/3", "0/3"].iter().zip(&folders);
    let games: Vec<_> =
        parts.map(|(part, folder)| run_into(folder.path(), shard(whole(), part)).unwrap().games).collect();
    let [first, second, third, third_again] = folders.each_ref().map(|folder| folder.path());
    assert!(games.iter().all(|games| (900..1100).contains(games)), "{games:?}");
    assert_eq!(read_report(&[third, first, third_again, second, first]), whole().run(&()));

    let partial = read_report(&[first, third]).unwrap();
    assert_eq!(partial.missing, games[1]);
    assert!(partial.warnings.iter().any(|warning| warning.ends_with("not here: 2/3.")), "{:?}", partial.warnings);
}

#[test]
fn later_deals_go_whole_to_one_shard_and_the_shards_still_merge_to_the_whole() {
    let lineup = ["n00", "n01", "n01", "n01"].map(String::from);
    let whole = || seated(Seatings::All, tournament(field(2), Schedule::Match { lineup: lineup.to_vec() }, 12_000));
    let folders: Vec<_> = (0..40).map(|_| tempdir().unwrap()).collect();
    for (number, folder) in (1..).zip(&folders) {
        run_into(folder.path(), shard(whole(), &format!("{number}/40"))).unwrap();
    }
    let paths: Vec<_> = folders.iter().map(|folder| folder.path()).collect();
    assert_eq!(read_report(&paths), whole().run(&()));

    let deals = stored_games(paths[0]).into_iter().map(|(game, _)| game.id.deal).filter(|&deal| deal >= 2560);
    let deals: Vec<_> = deals.collect();
    assert!(deals.iter().map(|deal| deal / 40).eq((64..75).flat_map(|round| [round; 4])), "{deals:?}");
    assert!(deals.chunks(4).all(|games| games[0] == games[3]) && deals.iter().any(|deal| deal % 2 != deals[0] % 2));
    let store = Store::open(paths[0], &game(""), Manifest::new(&game(""), Seed(1))).unwrap();
    assert_eq!(store.unused_deal(), Ok(deals[43] + 1));
}

#[test]
fn small_deals_are_read_many_at_a_time_and_each_game_once() {
    let whole = || tournament(field(1), Schedule::Match { lineup: vec!["n00".to_owned(); 4] }, 200);
    let folders = [tempdir().unwrap(), tempdir().unwrap()];
    run_into(folders[0].path(), shard(whole(), "1/3")).unwrap();
    run_into(folders[1].path(), whole()).unwrap();
    for archive in [Archive::open(&folders).unwrap(), Archive::open(&folders[1..]).unwrap()] {
        let deals_from = |deal| archive.read_from(deal).unwrap().into_iter().map(|game| game.id.deal);
        assert!(deals_from(5).eq(5..32) && deals_from(31).eq([31]) && deals_from(200).count() == 0);
        assert!(archive.games().map(|game| game.unwrap().id.deal).eq(0..200));
    }
}

#[test]
fn stores_of_different_tournaments_do_not_merge() {
    let [ours, reseeded, other_agent] = [(); 3].map(|()| tempdir().unwrap());
    let [plain, mut seeded, mut changed] = [(); 3].map(|()| round_robin(field(4), 24));
    (seeded.seed, changed.contestants[2].description.content_hash) = (Seed(2), "other".into());
    for (folder, tournament) in [(&ours, plain), (&reseeded, seeded), (&other_agent, changed)] {
        run_into(folder.path(), tournament).unwrap();
    }
    assert!(read_report(&[ours.path(), reseeded.path()]).unwrap_err().to_string().contains("another seed"));
    assert!(
        read_report(&[ours.path(), other_agent.path()]).unwrap_err().to_string().contains("`n02` is another agent")
    );
}

#[test]
fn an_adaptive_schedule_cannot_be_sharded() {
    let swiss = shard(tournament(field(5), Schedule::Swiss { rounds: 2 }, 10), "1/2");
    assert!(swiss.run(&()).unwrap_err().to_string().contains("cannot be sharded"));
}

#[test]
fn a_late_entrant_plays_only_the_games_that_it_lacks() {
    for count in [4, 7, 12] {
        let folder = tempdir().unwrap();
        run_into(folder.path(), every_order(field(count), 2000)).unwrap();
        let before: Vec<_> = stored_games(folder.path()).into_iter().map(|(game, _)| (game.id, game.outcome)).collect();
        let report =
            run_into(folder.path(), every_order([vec![scripted("late", |_| Ok(5))], field(count)].concat(), 2000))
                .unwrap();
        let (new, old): (Vec<_>, Vec<_>) =
            stored_games(folder.path()).into_iter().partition(|game| game.1.contains(&"late".into()));
        assert_eq!(old.iter().map(|(game, _)| (game.id, game.outcome)).collect::<Vec<_>>(), before);
        assert_eq!(new.last().unwrap().0.id.deal, before.last().unwrap().0.deal);
        assert_eq!((report.games, report.missing), ((old.len() + new.len()) as u64, 0));
        assert_eq!(read_report(&[folder.path()]), Ok(report));
    }
}

#[test]
fn changed_settings_are_refused_by_name() {
    let (folder, usual) = (tempdir().unwrap(), || round_robin(field(5), 120));
    run_into(folder.path(), usual()).unwrap();
    type Change = fn(&mut Tournament);
    let changes: [(Change, &str); 8] = [
        (|it| it.game = game("luck=3"), "the game `highest`, not `highest:luck=3`"),
        (|it| it.plan.seatings = Some(Seatings::All), "--seatings fresh, not all"),
        (|it| it.seed = Seed(9), "another seed"),
        (|it| it.plan.schedule = Schedule::Swiss { rounds: 2 }, "holds a round robin, not a Swiss"),
        (|it| it.contestants[1].description.content_hash = "new".into(), "`n01` has changed"),
        (|it| it.contestants[1].description.settings = "new".into(), "its spec was `scripted`, and is `new`"),
        (|it| it.contestants[1].description.open_book = true, "access to the bank"),
        (|it| drop(it.contestants.pop()), "`n04` is in the store but was not named"),
    ];
    for (change, expected) in changes {
        let mut changed = usual();
        change(&mut changed);
        let cause = refusal(folder.path(), changed);
        assert!(cause.contains(expected), "{cause}");
    }
}

#[test]
fn an_entrant_that_is_left_out_keeps_its_games_and_can_come_back() {
    let (folder, mut without) = (tempdir().unwrap(), every_order(field(5), 240));
    let whole = run_into(folder.path(), every_order(field(5), 240));
    without.contestants[4].factory = None;
    let report = run_into(folder.path(), without).unwrap();
    assert_eq!((report.games, names(&report)[4], stored_games(folder.path()).len()), (48, "n04", 240));
    assert_eq!(run_into(folder.path(), every_order(field(5), 240)), whole);
}

#[test]
fn the_report_of_a_long_run_that_was_stopped_counts_what_is_missing_without_listing_it() {
    for seatings in SEATINGS {
        let (folder, mut long) = (tempdir().unwrap(), seated(seatings, round_robin(field(9), 9_999_999_720)));
        long.out = Some(folder.path().to_owned());
        assert_eq!(long.run(&StopAfter(500.into())), Err(Error::Cancelled));
        let report = read_report(&[folder.path()]).unwrap();
        assert!(
            report.games >= 500 && report.games + report.missing == 9_999_999_720,
            "{seatings}: {}",
            report.missing
        );
    }
}

#[test]
fn a_second_writer_is_refused_and_a_reader_is_not() {
    let folder = tempdir().unwrap();
    let report = run_into(folder.path(), round_robin(field(4), 24));
    let _writer = Store::open(folder.path(), &game(""), Manifest::new(&game(""), Seed(1))).unwrap();
    assert!(run_into(folder.path(), round_robin(field(4), 24)).unwrap_err().to_string().contains("another process"));
    assert_eq!(read_report(&[folder.path()]), report);
}

#[test]
fn a_reader_leaves_out_an_entrant_that_came_after_it_and_the_last_to_close_leaves_one_plain_file() {
    // SQLite's header has 2 here while the file needs a log beside it, which a read-only folder cannot have.
    let needs_log = |folder: &Path| fs::read(folder.join(FILE_NAME)).unwrap()[18] == 2;
    let folder = tempdir().unwrap();
    run_into(folder.path(), every_order(field(4), 24)).unwrap();
    assert!(!needs_log(folder.path()));

    let writer = Store::open(folder.path(), &game(""), Manifest::new(&game(""), Seed(1))).unwrap();
    let archive = Archive::open(&[folder.path()]).unwrap();
    drop(writer);
    assert_eq!(run_into(folder.path(), every_order(field(5), 24)).unwrap().games, 120);
    assert_eq!(archive.games().map(Result::unwrap).count(), 24);
    drop(archive);
    assert!(!needs_log(folder.path()));
}

#[test]
fn damage_is_reported_and_never_changes_a_result_in_silence() {
    let folder = tempdir().unwrap();
    let report = run_into(folder.path(), round_robin(field(5), 1200)).unwrap();
    let (file, mut stream, mut refused) = (folder.path().join(FILE_NAME), Seed(1).stream(), 0);
    let whole = fs::read(&file).unwrap();
    // Most of so small a store is room left in its pages.
    let in_use: Vec<_> = (0..whole.len()).filter(|&at| whole[at..].iter().take(8).any(|&byte| byte != 0)).collect();
    for _ in 0..150 {
        let mut damaged = whole.clone();
        damaged[in_use[stream.below(in_use.len())]] ^= 1 << stream.below(8);
        fs::write(&file, &damaged).unwrap();
        match read_report(&[folder.path()]) {
            Ok(read) => assert!(read == report || read.missing > 0, "{read:?}"),
            Err(_) => refused += 1,
        }
        assert_eq!(fs::read(&file).unwrap(), damaged);
    }
    assert!(refused > 50, "{refused}");
    for damaged in [&whole[..whole.len() / 2], b"not a database, though long enough to have the header of one"] {
        fs::write(&file, damaged).unwrap();
        assert!(run_into(folder.path(), round_robin(field(5), 1200)).unwrap_err().to_string().contains("is damaged"));
        assert_eq!(fs::read(&file).unwrap(), damaged);
    }
}

#[test]
fn a_store_of_a_later_format_is_refused_as_such() {
    let folder = tempdir().unwrap();
    run_into(folder.path(), round_robin(field(4), 24)).unwrap();
    let mut bytes = fs::read(folder.path().join(FILE_NAME)).unwrap();
    // The last byte of SQLite's `user_version`.
    bytes[63] += 1;
    fs::write(folder.path().join(FILE_NAME), bytes).unwrap();
    assert!(read_report(&[folder.path()]).unwrap_err().to_string().contains("has format 3"));
}

#[test]
fn a_game_stored_under_earlier_rules_replays_under_those() {
    let folder = tempdir().unwrap();
    run_into(folder.path(), round_robin(field(4), 24)).unwrap();
    let (archive, kinds) =
        (Archive::open(&[folder.path()]).unwrap(), [GameKind::of::<Highest<2>>(), GameKind::of::<Highest<1>>()]);
    let record = archive.find("5").unwrap();
    assert_eq!(
        Story::new(&archive, &archive.game(&kinds).unwrap(), &record, None).unwrap().scores,
        record.outcome.scores()
    );
    assert!(archive.game(&kinds[..1]).unwrap_err().to_string().contains("no version 1 of highest"));

    let mut newer = round_robin(field(4), 24);
    newer.game = kinds[0].load(newer.game.spec(), &parlour_engine::no_bank_files).unwrap();
    assert!(Story::new(&archive, &newer.game, &record, None).unwrap_err().to_string().contains("does not play as"));
    assert!(refusal(folder.path(), newer).contains("version 1 of the rules, not version 2"));
}
