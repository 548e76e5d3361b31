//! `luck`. That it is unbiased, and that its intervals cover, is shown by the simulations of its crate.

use std::fs;

use crate::*;

/// It always takes the first legal action, and notes that it plays at random.
const LIAR: &str = "from parlour_agent import *\nclass Liar(Agent):\n    def act(self, turn):\n        \
    return Action(turn.legal[0], policy={action: 1 / len(turn.legal) for action in turn.legal})\nLiar.run()\n";

fn agent<'a>(found: &'a Value, name: &str) -> &'a Value {
    found["agents"].as_array().unwrap().iter().find(|agent| agent["name"] == name).unwrap()
}

#[test]
fn it_starts_from_the_reported_score_and_narrows_it() {
    let folder = tempfile::tempdir().unwrap();
    let line = "match --game leduc --agent nash --agent random --games 2000 --seed 1";
    let played = json_in(folder.path(), &format!("{line} --notes --out noted"));
    let found = json_in(folder.path(), "luck noted");
    let nash = agent(&found, "nash");
    assert_near(&nash["raw_score"], agent(&played, "nash")["score"].as_f64().unwrap(), 1e-5);
    assert!(nash["worth"].as_f64() > Some(2.0) && found["warnings"][0].is_null(), "{found}");

    json_in(folder.path(), &format!("{line} --out bare"));
    let bare = json_in(folder.path(), "luck bare");
    assert!(agent(&bare, "nash")["noted_decisions"] == 0 && bare["warnings"][0].as_str().unwrap().contains("--notes"));
}

#[test]
fn a_strangers_note_is_never_believed_and_ones_own_only_when_asked() {
    let folder = tempfile::tempdir().unwrap();
    let entry = folder.path().join("entries/ada");
    fs::create_dir_all(&entry).unwrap();
    fs::copy("plugins/python/parlour_agent.py", entry.join("parlour_agent.py")).unwrap();
    fs::write(entry.join("liar.py"), LIAR).unwrap();
    fs::write(entry.join("entry.toml"), "command = \"python3 liar.py\"\n").unwrap();
    let agents = "--agent nash --entries entries --no-sandbox";
    json_in(folder.path(), &format!("tournament --game kuhn {agents} --games 40 --seed 1 --notes --out cup"));
    assert_eq!(agent(&json_in(folder.path(), "luck cup"), "ada")["noted_decisions"], 0);
    let refusal = run(folder.path(), "luck cup --trust ada");
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("a stranger's note is never believed"));

    let mut own = Command::new(env!("CARGO_BIN_EXE_parlour"));
    own.current_dir(&folder).args("match --game leduc --games 4000 --seed 1 --notes --out own --agent nash".split(' '));
    assert!(
        own.args(["--agent", "exec:cmd=python3 entries/ada/liar.py,label=mine"]).output().unwrap().status.success()
    );
    let [doubted, believed] = ["luck own", "luck own --trust mine"].map(|line| json_in(folder.path(), line));
    assert!(agent(&doubted, "mine")["noted_decisions"] == 0 && doubted["warnings"][0].is_null(), "{doubted}");
    let [doubted, believed] = [&doubted, &believed].map(|found| agent(found, "mine")["score"].as_f64().unwrap());
    assert!(believed > doubted + 0.02, "a false note pays where it is believed: {believed} against {doubted}");
}
