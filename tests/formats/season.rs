//! A season's folder.

use crate::*;

#[test]
fn a_season_goes_on_from_its_history() {
    let (folder, then) = (copy_of("season-v1"), json_of("season-v1/site/leaderboard.json"));
    let now = json(folder.path(), "season run . --games 40 --seed 1 --no-sandbox");
    assert_eq!(now["night"], 3);
    for before in then["agents"].as_array().unwrap().iter().filter(|agent| agent["name"] != "random") {
        let after = now["agents"].as_array().unwrap().iter().find(|agent| agent["name"] == before["name"]).unwrap();
        let [old, new, change] = [&before["score"], &after["score"], &after["change"]].map(|it| it.as_f64().unwrap());
        assert!((old + change - new).abs() < 1e-9 && after["games"].as_u64() > before["games"].as_u64(), "{after}");
        assert_eq!(after["version"], before["version"]);
    }
    assert!(
        fs::read_to_string(folder.path().join("feedback/Owls/status.txt"))
            .unwrap()
            .contains("Version 2 came for night 2")
    );
    assert_eq!(json(folder.path(), "report nights/0001/round-1")["games"], 20);
}
