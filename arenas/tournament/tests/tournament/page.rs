use parlour_engine::{GameKind, Seed};
use parlour_host::FaultKind;
use parlour_store::Archive;
use parlour_tournament::html::{PageOptions, page};
use tempfile::tempdir;

use crate::fixtures::*;

fn page_of(public: bool) -> String {
    let folder = tempdir().unwrap();
    let hostile = scripted("</script><img src=x>\"", |stream| match stream.chance(0.1) {
        true => Err(FaultKind::Error.because("<b>the answer is Rome</b>")),
        false => Ok(1),
    });
    let mut tournament = round_robin([field(3), vec![hostile]].concat(), 480);
    tournament.seed = Seed(987_654_321_987);
    let report = run_into(folder.path(), tournament).unwrap();
    let mut options = PageOptions::default();
    (options.public, options.title) = (public, "<i>Cup</i>".to_owned());
    page(&report, &Archive::open(&[folder.path()]).unwrap(), &[GameKind::of::<Highest<1>>()], &options).unwrap()
}

#[test]
fn labels_and_causes_stay_text() {
    let page = page_of(false);
    assert!(page.contains("&lt;img src=x&gt;&quot;") && page.contains("&lt;b&gt;the answer is Rome"));
    assert!(!["<img", "<b>the", "<i>"].iter().any(|markup| page.contains(markup)));
    assert_eq!(page.matches("</script>").count(), 2);
}

#[test]
fn a_public_page_has_no_seed_and_none_of_an_agents_words() {
    let secrets = |page: String| ["987654321987", "Rome"].map(|secret| page.contains(secret));
    assert_eq!((secrets(page_of(false)), secrets(page_of(true))), ([true; 2], [false; 2]));
}

#[test]
fn a_page_is_made_without_the_game_and_a_large_field_is_not_mapped_whole() {
    let (folder, contestants) = (tempdir().unwrap(), (0..300).map(|number| scripted(&format!("a{number}"), |_| Ok(1))));
    let report = run_into(folder.path(), round_robin(contestants.collect(), 3000)).unwrap();
    let page = page(&report, &Archive::open(&[folder.path()]).unwrap(), &[], &PageOptions::default()).unwrap();
    assert!(
        page.contains("was not loaded") && page.contains("sides of each seat") && page.contains("the first 40 of 300")
    );
    assert!(page.len() < 500_000, "{}", page.len());
}

#[test]
fn the_page_loads_nothing() {
    let page = page_of(true);
    assert!(
        page.contains("default-src 'none'")
            && !page.contains("//www")
            && !page.contains("http:")
            && !page.contains("https:")
    );
}
