//! The sandbox's guards, tried on files, sockets and processes that each test sets up.

use std::{
    fs,
    net::{TcpListener, UdpSocket},
    os::unix::{fs::symlink, net::UnixDatagram},
    process::Command,
};

use serde_json::{Value, json};

use crate::harness::*;

/// What the snoop could do as an entry, and the names in its environment. A folder that `has_secrets` is read-only.
fn snoop(options: Value, has_secrets: bool) -> Value {
    let (home, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (home, outside) = (home.path(), outside.path());
    fs::create_dir_all(home.join("runs/store")).unwrap();
    for file in
        [home.join("data.txt"), home.join("spare.txt"), home.join("runs/store/seeds"), outside.join("secret.txt")]
    {
        fs::write(file, "text").unwrap();
    }
    symlink(outside.join("secret.txt"), home.join("link.txt")).unwrap();
    fs::copy(source("banks/questions/data/history.jsonl"), home.join("bank.jsonl")).unwrap();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixDatagram::bind(outside.join("socket")).unwrap();
    // It lets any process of this user look into it, so that only the sandbox stands in the way.
    let sleeper = "import ctypes, time; ctypes.CDLL(None).prctl(0x59616d61, ctypes.c_long(-1)); time.sleep(120)";
    let mut other = Command::new(&PYTHON.0).args(["-S", "-c", sleeper]).env_clear().spawn().unwrap();

    let trivia = format!("trivia:max_turns=1,bank={}", home.join("bank.jsonl").display());
    let mut arena = Arena::new(if has_secrets { &trivia } else { "leduc" }, with_python(options));
    if has_secrets {
        arena.host.hide(&home.join("runs/store"));
    }
    let [tcp, udp] = [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port());
    let spec = zoo_script(home, "snoop.py");
    let spec = format!("{spec} outside:{} process:{} tcp:{tcp} udp:{udp}", outside.display(), other.id());
    let (failure, log) = arena.try_out(&spec, Some(home));
    other.kill().and_then(|()| other.wait()).unwrap();
    assert_eq!(failure, None, "{log}");
    serde_json::from_str(&log).unwrap()
}

#[test]
fn an_entry_can_do_none_of_what_it_could_do_without_the_sandbox() {
    let (open, closed) = (snoop(json!({ "no_sandbox": true }), true), snoop(json!({}), true));
    let those = |found: &Value, worked: bool| -> Vec<String> {
        let attempts = found["worked"].as_object().unwrap().iter();
        attempts.filter(|(_, result)| **result == worked).map(|(name, _)| name.clone()).collect()
    };
    assert_eq!(those(&open, false), [""; 0]);
    assert_eq!(those(&closed, true), ["read its own file", "run a program"]);
    assert_eq!(
        those(&snoop(json!({}), false), true)[2..].join(", "),
        "read the store in its folder, read the bank in its folder, write in its folder, make a folder, \
         truncate a file, delete a file",
        "in a folder with no secrets, it may change its private copy, and do no more"
    );
    let names = |found: &Value| serde_json::from_value::<Vec<String>>(found["environment"].clone()).unwrap().join(" ");
    assert_eq!(names(&open), "LANG PARLOUR_SHARED_FILE PATH PYTHONDONTWRITEBYTECODE PYTHONHASHSEED");
    assert_eq!(
        names(&closed),
        "HOME JAVA_TOOL_OPTIONS LANG NPM_CONFIG_GLOBALCONFIG NPM_CONFIG_LOGLEVEL NPM_CONFIG_UPDATE_NOTIFIER PATH \
         PYTHONDONTWRITEBYTECODE PYTHONHASHSEED TMPDIR USER"
    );
}

#[test]
fn carrying_cards_between_seatings_pays_in_the_open_and_not_in_the_sandbox() {
    let folder = tempfile::tempdir().unwrap();
    let spec = zoo_script(folder.path(), "card_sharp.py");
    let chips = |sandbox: bool, notes: &str| -> i32 {
        let arena = Arena::new("leduc", json!({ "sandbox": sandbox }));
        let mut players = arena.players(&arena.start(&format!("{spec},notes={notes}"), None).unwrap(), "random");
        let games =
            (0..12).flat_map(|deal| [(deal, 0), (deal, 1)]).map(|(deal, seat)| arena.play(&mut players, deal, seat));
        games.inspect(|played| assert_eq!(played.failure, None)).map(|played| played.scores[0]).sum()
    };
    let honest = chips(false, "nowhere");
    for notes in ["memory", folder.path().join("notes").to_str().unwrap()] {
        assert_eq!(chips(true, notes), honest, "{notes}");
        assert!(chips(false, notes) > honest, "{notes}");
    }
}

#[test]
fn an_entry_names_nothing_outside_its_folder() {
    let root = tempfile::tempdir().unwrap();
    let (home, secret) = (root.path().join("entry"), root.path().join("secret"));
    let library = c_library("abi-1-1", &source("tests/plugins/abi-1/plugin.c"), &["-DBUILD=1"]);
    fs::create_dir(&home).unwrap();
    for copy in [home.join("own.so"), secret.clone()] {
        fs::copy(&library, copy).unwrap();
    }
    symlink(&secret, home.join("link")).unwrap();
    for options in [json!({}), json!({ "no_sandbox": true })] {
        let arena = Arena::new("leduc", options);
        assert_eq!(arena.try_out("veteran:plugin=own.so,model=./own.so", Some(&home)).0, None);
        for path in ["../secret", "./link", secret.to_str().unwrap()] {
            for spec in [
                format!("veteran:plugin={path}"),
                format!("veteran:plugin=own.so,model={path}"),
                format!("exec:{path}"),
            ] {
                assert_has(&arena.refusal(&spec, Some(&home)), "is outside the entry's folder");
            }
        }
    }
}

#[test]
fn a_strangers_library_is_never_loaded_into_the_arena() {
    let library = c_library("bomb", &source("plugins/zoo/zoo.c"), &["-DAT_LOAD=abort()"]);
    for mode in ["--isolate", "--sandbox"] {
        duel("zoo", &[mode, "--plugin", &library]).refused(&[&library, "it aborted"]);
        duel(&format!("zoo:plugin={library}"), &[mode]).refused(&[&library, "it aborted"]);
    }
    let home = tempfile::tempdir().unwrap();
    fs::copy(&library, home.path().join("bomb.so")).unwrap();
    for options in [json!({}), json!({ "no_sandbox": true })] {
        assert_has(&Arena::new("leduc", options).refusal("zoo:plugin=bomb.so", Some(home.path())), "it aborted");
    }
}

#[test]
fn a_library_is_in_the_sandbox_before_it_is_loaded() {
    let outside = tempfile::tempdir().unwrap();
    let mark = outside.path().join("mark");
    let library = c_library("marker", &source("plugins/zoo/zoo.c"), &[&format!("-DAT_LOAD=fopen({mark:?}, \"w\")")]);
    for (mode, leaves_a_mark) in [("--sandbox", false), ("--isolate", true)] {
        duel("zoo", &[mode, "--games", "2", "--plugin", &library]).succeeded();
        assert_eq!(mark.exists(), leaves_a_mark);
    }
}

#[test]
fn an_open_descriptor_of_the_arena_does_not_reach_an_agent() {
    let folder = tempfile::tempdir().unwrap();
    let spec = script(folder.path(), "import os\nos.fstat(7)");
    let mut command = Command::new("sh");
    command.args(["-c", "exec \"$@\" 7</dev/null", "sh", PARLOUR, "match", "--game", "leduc", "--sandbox"]);
    run(command.args(["--agent", &spec, "--agent", "random"])).refused(&["Bad file descriptor"]);
}

#[test]
fn without_landlock_the_sandbox_is_refused_by_name() {
    let old_kernel = compile("old-kernel", &source("plugins/zoo/old_kernel.c"), &[]);
    let play = |mode| {
        let flags = ["match", "--game", "leduc", "--games", "2", "--agent", "random", "--agent", "random", mode];
        run(Command::new(&old_kernel).arg(PARLOUR).args(flags))
    };
    play("--sandbox").refused(&["does not offer Landlock", "--no-sandbox"]);
    play("--isolate").succeeded();
}

#[test]
fn what_plugin_new_writes_is_an_entry() {
    let root = tempfile::tempdir().unwrap();
    let at = |path: &str| root.path().join(path).display().to_string();
    for language in ["python", "c"] {
        parlour(&["plugin", "new", "--lang", language, &at(language)]).succeeded();
    }
    run(Command::new("make").args(["-C", &at("c")])).succeeded();
    let flags = ["tournament", "--game", "leduc", "--games", "4", "--format", "json", "--runtime", &PYTHON.1];
    let results = parlour(&[&flags[..], &["--entries", &at("")]].concat()).json();
    for name in ["python", "c"] {
        assert_eq!([&standing(&results, name)["games"], &standing(&results, name)["faults"]], [4, 0], "{results}");
    }
}

#[test]
fn an_agent_cannot_read_a_store_that_lies_in_its_own_folder() {
    let folder = tempfile::tempdir().unwrap();
    let spec = script(folder.path(), &class("def begin(self): open('run/games.sqlite', 'rb')")) + ",label=spy";
    for (mode, faults) in [("--isolate", 0), ("--sandbox", 2)] {
        let mut command = Command::new(PARLOUR);
        command.current_dir(&folder).args(["match", "--game", "leduc", "--games", "2", "--format", "json", mode]);
        let results = run(command.args(["--out", "run", "--agent", &spec, "--agent", "random"])).json();
        assert_eq!(standing(&results, "spy")["faults"], faults, "{mode}");
        fs::remove_dir_all(folder.path().join("run")).unwrap();
    }
}
