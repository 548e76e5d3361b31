//! The page's version numbers are those of the code.

use parlour_engine::game_kinds;

use crate::*;

const PAGE: &str = include_str!("../../docs/interfaces.md");

/// The cells of each row that gives a version.
fn rows() -> Vec<Vec<&'static str>> {
    let rows = PAGE.lines().filter_map(|line| Some(line.strip_prefix('|')?.split('|').map(str::trim).collect()));
    rows.filter(|cells: &Vec<_>| cells[1].starts_with(char::is_numeric)).collect()
}

fn stated(name: &str) -> &'static str {
    let row = rows().into_iter().find(|cells| cells[0].starts_with(&format!("[{name}]")));
    row.unwrap_or_else(|| panic!("the page has no row for {name}"))[1]
}

#[test]
fn each_version_is_that_of_the_constant_which_the_page_links_to() {
    assert!(rows().len() >= 21, "rows have gone, or their form has changed");
    for cells in rows() {
        let link = cells[2].strip_prefix("[`").and_then(|link| link.strip_suffix(')')?.split_once("`](../"));
        let (name, path) = link.unwrap_or_else(|| panic!("{} is no link to a constant", cells[2]));
        let source = fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let defines = |line: &&str| line.contains(&format!("const {name}:")) || line.starts_with(&format!("{name} ="));
        let line = source.lines().map(str::trim).find(defines).unwrap_or_else(|| panic!("{path} has no {name}"));
        let value = line.split(|c: char| !c.is_numeric() && c != '.').rfind(|number| !number.is_empty());
        assert_eq!(value, Some(cells[1]), "{name} in {path}");
    }
}

#[test]
fn every_game_and_encoding_is_on_the_page() {
    for kind in game_kinds() {
        let game = parlour_arena::load_game(&kind.name.parse().unwrap()).unwrap();
        assert_eq!(stated(kind.name), kind.version.to_string());
        let encoding = game.encoder(None).unwrap().layout().version;
        assert_eq!(stated(&format!("{}'s encoding", kind.name)), encoding.to_string());
    }
}

/// Stored answers are judged again in a replay, by the judge of their edition.
#[test]
fn a_new_judge_comes_with_a_new_edition_of_trivia() {
    let trivia = parlour_arena::load_game(&"trivia".parse().unwrap()).unwrap();
    let editions_with_their_judges = [("1", "2"), ("2", "3")];
    assert!(editions_with_their_judges.contains(&(trivia.spec().get("edition").unwrap(), stated("the judge"))));
}

#[test]
fn every_sample_is_on_the_page() {
    for entry in sample("").read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(PAGE.contains(&format!("`{name}`")), "{name}");
    }
}
