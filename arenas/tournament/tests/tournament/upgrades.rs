//! A store that goes on under other builds of its agents or its game.

use parlour_engine::{GameKind, no_bank_files};
use parlour_store::{Archive, Origin, RELEASE};
use parlour_tournament::Tournament;
use tempfile::tempdir;

use crate::fixtures::*;

/// Four bundled agents from one library, of which the last has a model.
fn bundled(library: &str, model: &str, games: u64) -> Tournament {
    let mut tournament = round_robin(field(4), games);
    for (index, contestant) in tournament.contestants.iter_mut().enumerate() {
        let files_hash = (index == 3).then(|| model.to_owned());
        contestant.description.content_hash = format!("{library} {files_hash:?}");
        contestant.description.origin = Origin::Bundled { release: RELEASE.into(), files_hash };
    }
    tournament
}

#[test]
fn after_an_upgrade_a_store_goes_on_with_its_games_and_says_which_build_played_each() {
    let folder = tempdir().unwrap();
    run_into(folder.path(), bundled("old", "model", 40)).unwrap();
    let mut upgraded = bundled("new", "model", 100);
    upgraded.contestants[0].description.settings += ":added=0";
    let report = run_into(folder.path(), upgraded).unwrap();
    assert!(
        report.games == 100 && report.played_by.len() == 2 && report.played_by[1].starts_with(&format!("{RELEASE}+"))
    );
    let archive = Archive::open(&[folder.path()]).unwrap();
    for game in archive.games().map(Result::unwrap) {
        assert_eq!(archive.release_of(&game), report.played_by[usize::from(game.id.deal >= 40)]);
    }
    assert_eq!(read_report(&[folder.path()]), Ok(report));
}

#[test]
fn all_who_have_changed_are_named_in_one_error_and_can_be_kept() {
    let folder = tempdir().unwrap();
    run_into(folder.path(), bundled("old", "model", 40)).unwrap();
    let changed = || {
        let mut changed = bundled("new", "another model", 80);
        changed.contestants[1].description.origin = Origin::Own;
        changed
    };
    let cause = run_into(folder.path(), changed()).unwrap_err().to_string();
    assert!(cause.contains(r#"--replace "n01" --replace "n03""#) && !cause.contains("n00"), "{cause}");
    let mut kept = changed();
    kept.kept = vec!["n01".into(), "n03".into()];
    assert_eq!(run_into(folder.path(), kept).unwrap().deals, 80);
    assert!(stored_games(folder.path()).iter().map(|(game, _)| game.id.deal).eq(0..80));
}

#[test]
fn a_store_refuses_another_build_of_a_game_that_is_not_bundled() {
    let (folder, mut kind) = (tempdir().unwrap(), GameKind::of::<Highest<1>>());
    let mut run = |hash| {
        let mut tournament = round_robin(field(4), 24);
        kind.content_hash = hash;
        tournament.game = kind.load(tournament.game.spec(), &no_bank_files).unwrap();
        run_into(folder.path(), tournament).map(|report| report.games).map_err(|error| error.to_string())
    };
    assert_eq!([run(Some("first")), run(Some("first"))], [Ok(24), Ok(24)]);
    assert!(
        [run(Some("second")), run(None)]
            .iter()
            .all(|run| run.as_ref().unwrap_err().contains("another build of the game"))
    );
    assert!(Archive::open(&[folder.path()]).unwrap().game(&[]).unwrap_err().to_string().contains("--plugin PATH"));
}
