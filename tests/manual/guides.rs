//! What the guides promise, beyond commands that succeed.

use std::{fs, process::Command};

use serde_json::Value;

use crate::{PARLOUR, page::Page, running};

pub const LEADERBOARD: &str = "docs/run-a-leaderboard.md";
pub const SEASON: &str = "docs/run-a-season.md";

#[test]
fn a_season_takes_a_new_version_survives_a_broken_one_and_ends_in_a_final() {
    let ran = running::run(&Page::read(SEASON)).unwrap_or_else(|problem| panic!("{problem}"));
    assert!(ran.printed.contains("Version 2 could not play."), "{}", ran.printed);
    let site = ran.folder.path().join("cup/site");
    let board: Value = serde_json::from_slice(&fs::read(site.join("leaderboard.json")).unwrap()).unwrap();
    let agent = |name: &str| board["agents"].as_array().unwrap().iter().find(|agent| agent["name"] == name).unwrap();
    assert!(agent("Owls")["version"] == 2 && agent("wren")["version"] == 1 && site.join("final.html").exists());
}

#[test]
fn a_broken_entry_is_left_out_then_mended_and_the_leaderboard_is_published() {
    let ran = running::run(&Page::read(LEADERBOARD)).unwrap_or_else(|problem| panic!("{problem}"));
    assert!(ran.printed.contains("going on without an entrant: the agent `moth` cannot start"), "{}", ran.printed);

    let report = |stores: &[&str]| -> Value {
        let mut command = Command::new(PARLOUR);
        command.current_dir(&ran.folder).args(["report", "--format", "json"]).args(stores);
        serde_json::from_slice(&command.output().unwrap().stdout).unwrap()
    };
    let whole = report(&["store"]);
    let agents = whole["agents"].as_array().unwrap();
    assert!(agents.len() == 4 && agents.iter().all(|agent| agent["rating"].is_number() && agent["faults"] == 0));
    let page = fs::read_to_string(ran.folder.path().join("site/index.html")).unwrap();
    assert!(page.contains("<h1>Winter Cup</h1>") && !page.contains(whole["seed"].as_str().unwrap()));
}

#[test]
fn the_readme_shows_what_its_first_command_prints() {
    let printed = Command::new(PARLOUR).args(["tournament", "--seed", "1"]).output().unwrap().stdout;
    let shown = Page::read("README.md").blocks.into_iter().find(|block| block.language == "text").unwrap().text;
    let printed = String::from_utf8(printed).unwrap();
    assert!(printed.starts_with(&shown), "{printed}");
}
