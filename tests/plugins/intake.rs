//! Zips and folders, as they are handed in. `cargo xtask release-check entries` installs from the real registries.

use std::{
    fs,
    io::{Cursor, Write},
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use parlour_intake::{Error, Limits};
use serde_json::json;
use tempfile::TempDir;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::harness::*;

/// Files by name. A text that starts with `-> ` is a link.
type Files<'a> = &'a [(&'a str, &'a str)];

struct Inbox(TempDir);

impl Inbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A zip, if it is named as one, or else a folder.
    fn hand_in(&self, name: &str, files: Files<'_>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        if name.ends_with(".zip") || name.ends_with(".whl") {
            fs::write(&path, zipped(files)).unwrap();
            return path;
        }
        for (name, text) in files {
            fs::create_dir_all(path.join(name).parent().unwrap()).unwrap();
            let link = text.strip_prefix("-> ");
            link.map_or_else(|| fs::write(path.join(name), text), |target| symlink(target, path.join(name))).unwrap();
        }
        path
    }

    /// The command, with pip held to the wheels in this inbox.
    fn parlour(&self, line: &str) -> Run {
        let mut command = Command::new(PARLOUR);
        command.current_dir(&self.0).args(line.split(' ')).args(["--game", "leduc", "--runtime", &PYTHON.1]);
        run(command.env("PIP_NO_INDEX", "1").env("PIP_FIND_LINKS", self.path("wheels")))
    }

    #[track_caller]
    fn refusal(&self, source: &Path, limits: Limits) -> String {
        let host = Arena::new("leduc", with_python(json!({}))).host;
        let taken = parlour_intake::take_within(source, &self.path("taken"), &host, limits);
        assert!(!self.path("taken").exists());
        let Err(Error::Refused(cause)) = taken else { panic!("{taken:?}") };
        cause
    }
}

fn zipped(files: Files<'_>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for &(name, text) in files {
        match text.strip_prefix("-> ") {
            Some(target) => zip.add_symlink(name, target, options).unwrap(),
            None => zip.start_file(name, options).map(|()| zip.write_all(text.as_bytes()).unwrap()).unwrap(),
        }
    }
    zip.finish().unwrap().into_inner()
}

fn example(path: &str) -> String {
    fs::read_to_string(source(path)).unwrap()
}

#[test]
fn python_c_and_rust_play_as_they_were_handed_in_and_are_prepared_once() {
    let inbox = Inbox::new();
    let metadata = "Metadata-Version: 2.1\nName: owlish\nVersion: 1.0\n";
    let tags = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n";
    let [about, wheel, record] = ["METADATA", "WHEEL", "RECORD"].map(|name| format!("owlish-1.0.dist-info/{name}"));
    let files = [("owlish.py", ""), (&about, metadata), (&wheel, tags), (&record, "")];
    inbox.hand_in("wheels/owlish-1.0-py3-none-any.whl", &files);
    let trap = format!("open({:?}, 'w')", inbox.path("ran"));
    inbox.hand_in(
        "entries/python.zip",
        &[
            ("report.pdf", ""),
            ("__MACOSX/final/._hoot.py", ""),
            ("final\\v2\\hoot.py", &format!("import owlish\n{}", class(""))),
            ("final/v2/requirements.txt", "\u{feff}owlish>=1 # mine\r\n"),
            ("final/v2/pip.py", &trap),
            ("final/v2/venv/pyvenv.cfg", ""),
            ("final/v2/venv/bin/python", "-> /usr/bin/python3"),
        ],
    );
    let (library, header) = (example("plugins/examples/c/agent.c"), example("plugins/abi/include/parlour.h"));
    inbox
        .hand_in("entries/library", &[("mine.c", &library), ("include/p.h", &header), ("parlour.h", "-> include/p.h")]);
    inbox.hand_in(
        "entries/make.zip",
        &[
            ("entry.toml", "label = 'Mac'\ncommand = './bot'"),
            ("bot", "built for another system"),
            ("Makefile", "bot: first.c\n\t$(CC) -o bot first.c"),
            ("first.c", &example("tests/plugins/entries/first.c")),
        ],
    );
    inbox.hand_in(
        "entries/rust.zip",
        &[
            ("Cargo.toml", "[package]\nname = 'crab'\nedition = '2021'"),
            (".cargo/config.toml", "[build]\nrustc-wrapper = 'false'"),
            ("rust-toolchain.toml", "[toolchain]\npath = '/nowhere'"),
            ("build.rs", &format!("fn main() {{ let _ = std::fs::write({:?}, []); }}", inbox.path("ran"))),
            ("src/main.rs", &example("tests/plugins/entries/first.rs")),
        ],
    );
    // The organiser's own settings, which a confined cargo could not read.
    inbox.hand_in(".cargo", &[("config.toml", "")]);
    let line = "tournament --entries entries --games 24 --out store --reuse-processes --format json";
    let results = inbox.parlour(line).json();
    for name in ["python", "library", "Mac", "rust"] {
        assert_eq!([&standing(&results, name)["games"], &standing(&results, name)["faults"]], [12, 0], "{results}");
    }
    assert!(!inbox.path("ran").exists());
    fs::remove_dir_all(inbox.path("wheels")).unwrap();
    assert_eq!(inbox.parlour(line).json(), results);
    inbox.hand_in("entries/library", &[("mine.c", "int main() { oops }")]);
    inbox.parlour(line).refused(&["entries/library", "compiling it with cc failed", "mine.c:1"]);
}

#[test]
fn check_takes_a_zip_or_a_folder_and_says_what_is_wrong() {
    let inbox = Inbox::new();
    inbox.hand_in("good", &[("bot.py", &class("")), ("helper.py", ""), ("test_bot.py", "Mine.run()")]);
    let passed = inbox.parlour("plugin check good --games 4");
    assert_has(&passed.err, "it is started as `python3 bot.py`");
    assert_has(&passed.succeeded(), "Every check passed");
    inbox.hand_in("bad.zip", &[("bot.py", &format!("import absent\n{}", class("")))]);
    let failed = inbox.parlour("plugin check bad.zip");
    assert!(failed.code == Some(1) && failed.err.contains("No module named 'absent'"), "{}", failed.err);
    inbox.hand_in("two.zip", &[("a.py", &class("")), ("b.py", &class(""))]);
    inbox.parlour("plugin check two.zip").refused(&["`a.py` or `b.py`", "entry.toml"]);
}

#[test]
fn a_folder_that_says_how_to_start_plays_though_its_requirements_cannot_be_installed() {
    let inbox = Inbox::new();
    let base_class = example("plugins/python/parlour_agent.py");
    for (name, requirements) in [("entries/owl", "-e ."), ("entries/wren", "trainer")] {
        let manifest = ("entry.toml", "command = 'python3 agent.py'");
        let (agent, listed) = (class(""), ("requirements.txt", requirements));
        inbox.hand_in(name, &[manifest, listed, ("agent.py", &agent), ("parlour_agent.py", &base_class)]);
    }
    let run = inbox.parlour("tournament --entries entries --games 2");
    assert_eq!((run.code, run.err.matches("tried without its packages").count()), (Some(0), 2), "{}", run.err);
}

#[test]
fn a_package_without_a_wheel_is_not_built() {
    let inbox = Inbox::new();
    let trap = format!("open({:?}, 'w')", inbox.path("ran"));
    let project = "[build-system]\nrequires = []\nbuild-backend = 'setup'\nbackend-path = ['.']";
    inbox.hand_in("wheels/sly-1.0.zip", &[("sly-1.0/setup.py", &trap), ("sly-1.0/pyproject.toml", project)]);
    inbox.hand_in("entry", &[("agent.py", &class("")), ("requirements.txt", "sly")]);
    inbox.parlour("plugin check entry").refused(&["from wheels only", "sly"]);
    assert!(!inbox.path("ran").exists());
}

#[test]
fn what_leads_outside_an_entry_is_refused_by_name() {
    let inbox = Inbox::new();
    let (deep, agent) = (format!("{}x", "a/".repeat(40)), class(""));
    let cargo = |more: &str| format!("[package]\nname = 'x'\n{more}");
    let cases: [(Files<'_>, &str); 17] = [
        (&[("../up.py", "")], "`../up.py` points outside"),
        (&[("a\\..\\..\\up.py", "")], "points outside"),
        (&[(inbox.0.path().to_str().unwrap(), "")], "points outside"),
        (&[("C:\\up.py", "")], "points outside"),
        (&[("a/link", "-> ../../secret")], "the link `a/link` points outside"),
        (&[("link", "-> link")], "does not lead to a file"),
        (&[("here", "-> ."), ("here/x", "")], "`here`"),
        (&[("a/x", ""), ("a//x", "")], "`a/x` twice"),
        (&[(&deep, "")], "32 folders deep"),
        (&[("__MACOSX/x", "")], "it has no files"),
        (&[("agent.py", &agent), ("requirements.txt", "-e .")], "has `-e .`"),
        (&[("src/agent.py", &agent), ("src/Requirements.txt", "x @ file:///x"), ("notes", "")], "has `x @ file:///x`"),
        (&[("Cargo.toml", &cargo("[workspace]\nmembers = ['**/../y']"))], "only from crates.io"),
        (&[("package.json", r#"{"dependencies": {"x": "file:.."}}"#)], "only versions from the registry"),
        (&[("Cargo.toml", &cargo("[dependencies]\ny = { git = 'file:///nowhere' }"))], "only from crates.io"),
        (&[("Cargo.toml", &cargo("[target.'cfg(unix)'.dependencies.y]\npath = '../y'"))], "only from crates.io"),
        (&[("Cargo.toml", &cargo("")), ("Cargo.lock", "[[package]]\nsource = 'git+file:///nowhere'")], "Cargo.lock"),
    ];
    for (files, cause) in cases {
        assert_has(&inbox.refusal(&inbox.hand_in("entry.zip", files), Limits::default()), cause);
    }
    let folder = inbox.hand_in("folder", &[("model", "-> ../entry.zip")]);
    assert_has(&inbox.refusal(&folder, Limits::default()), "the link `model` points outside");
}

#[test]
fn what_is_too_large_or_damaged_is_refused_before_it_is_written() {
    let inbox = Inbox::new();
    let refusal = |bytes: &[u8]| {
        fs::write(inbox.path("entry.zip"), bytes).unwrap();
        inbox.refusal(&inbox.path("entry.zip"), Limits::default())
    };
    let honest = zipped(&[("agent.py", &"#".repeat(5000))]);
    let declaring = |size: u32| {
        let (mut bytes, record) = (honest.clone(), honest.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap());
        bytes[record + 24..record + 28].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    assert_has(&refusal(&declaring(1 << 30)), "more than the limit of 256 MiB; the largest is `agent.py`");
    assert_has(&refusal(&declaring(10)), "cannot unzip `agent.py`");
    assert_has(&refusal(&honest[..honest.len() / 2]), "zip the folder again");
    let names: Vec<_> = (0..=10_000).map(|number| number.to_string()).collect();
    assert_has(&refusal(&zipped(&names.iter().map(|name| (&**name, "")).collect::<Vec<_>>())), "10000 files");
    fs::File::create(inbox.path("huge.zip")).unwrap().set_len(257 << 20).unwrap();
    assert_has(&inbox.refusal(&inbox.path("huge.zip"), Limits::default()), "larger than the limit of 256 MiB");
}

#[test]
fn a_build_is_confined_to_its_folder_and_stopped_at_its_limits() {
    let inbox = Inbox::new();
    let secret = inbox.hand_in("organiser", &[("secret", "the answers")]).join("secret");
    let refusal = |recipe: &str, limits: Limits| {
        let makefile = format!("all:\n\t@{}", recipe.replace("SECRET", secret.to_str().unwrap()));
        inbox.refusal(&inbox.hand_in("entry.zip", &[("Makefile", &makefile), ("a.c", "int main() {}")]), limits)
    };
    let before = secret.metadata().unwrap();
    let log =
        refusal("cat SECRET; ln SECRET x; cat x; echo >SECRET; chmod 0 SECRET; touch SECRET; false", Limits::default());
    assert!(log.contains("Permission denied") && !log.contains("the answers"), "{log}");
    let facts = |file: fs::Metadata| (file.len(), file.permissions(), file.modified().unwrap());
    assert_eq!(facts(secret.metadata().unwrap()), facts(before));
    assert_has(&refusal("sleep 600", Limits { time: Duration::ZERO, space: 100 }), "more than the limit of 0 s");
    let small = Limits { space: 1, ..Limits::default() };
    assert_has(&refusal("head -c 2000000 /dev/zero >big; sleep 600", small), "1 MiB on the disk");
}
