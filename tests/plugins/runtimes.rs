//! What real runtimes need of the sandbox. `cargo xtask release-check entries` tries those that must be installed.

use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};

use crate::harness::*;

/// The log of one game of an entry that runs these `lines` as it begins.
fn log_of(lines: &str, home: &Path, options: Value) -> String {
    let body: String = lines.lines().map(|line| format!("\n    {line}")).collect();
    let spec = script(home, &class(&format!("def begin(self):{body}")));
    Arena::new("leduc", with_python(options)).try_out(&spec, Some(home)).1
}

#[test]
fn an_entry_writes_where_it_stands_and_at_home_and_nothing_outlives_it() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("data.txt"), "old").unwrap();
    let lines = "import logging, tempfile
print(open('data.txt').read(), os.path.exists('debug.log'), os.path.exists(os.path.expanduser('~/notes')))
logging.basicConfig(filename='debug.log'); logging.error('hello')
os.makedirs(os.path.expanduser('~/notes/a')); tempfile.TemporaryFile().write(b'x')
with open('data.txt', 'w') as data: data.write('new')
print(open('data.txt').read(), os.path.getsize('debug.log'))";
    for _ in 0..2 {
        assert_eq!(log_of(lines, home.path(), json!({})), "old False False\nnew 17\n");
    }
    assert_eq!(fs::read_dir(&home).unwrap().count(), 3);
}

#[test]
fn scratch_space_is_limited_in_size_and_in_files() {
    let home = tempfile::tempdir().unwrap();
    let fill = |size: u32| {
        let lines = format!(
            "count = 0
try:
    while count < 20000:
        with open(f'{{count}}' if count % 2 else f'/dev/shm/{{count}}', 'wb') as file: file.write(bytes({size}))
        count += 1
except OSError as error: print(count, error.strerror)"
        );
        log_of(&lines, home.path(), json!({ "scratch_limit": 4 }))
    };
    assert_eq!(fill(1_000_000), "4 No space left on device\n");
    assert_has(&fill(0), "No space left on device");
    assert_has(&log_of("open('debug.log', 'w')", home.path(), json!({ "scratch_limit": 0 })), "PermissionError");
}

#[test]
fn choosing_processors_succeeds_and_changes_nothing() {
    let lines = "before = os.sched_getaffinity(0)\nos.sched_setaffinity(0, [min(before)])\nprint(before == os.sched_getaffinity(0))";
    assert_eq!(log_of(lines, tempfile::tempdir().unwrap().path(), json!({})), "True\n");
}

#[test]
fn a_virtual_environment_without_its_base_says_what_to_add() {
    let root = tempfile::tempdir().unwrap();
    let [environment, base] = ["venv", "python"].map(|name| root.path().join(name));
    [&environment, &base].iter().for_each(|folder| fs::create_dir_all(folder.join("bin")).unwrap());
    fs::write(environment.join("pyvenv.cfg"), format!("home = {}/bin\n", base.display())).unwrap();
    let flags = ["--games", "2", "--sandbox", "--runtime", environment.to_str().unwrap()];
    duel("random", &flags).refused(&["is a virtual environment", &format!("add --runtime {}", base.display())]);
    duel("random", &[&flags[..], &["--runtime", base.to_str().unwrap()]].concat()).succeeded();
}

#[test]
fn checking_an_agents_file_does_not_run_it() {
    let folder = tempfile::tempdir().unwrap();
    script(folder.path(), &format!("open('ran', 'w')\n{}", class("")));
    for flags in [&[][..], &["--game", "leduc"]] {
        let mut command = Command::new(PARLOUR);
        run(command.current_dir(&folder).args(["plugin", "check", "agent.py"]).args(flags))
            .refused(&["\"exec:python3 agent.py\""]);
        assert!(!folder.path().join("ran").exists());
    }
}
