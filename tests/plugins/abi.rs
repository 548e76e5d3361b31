//! The boundary with libraries.

use std::{fs, mem::offset_of};

use parlour_abi as abi;
use parlour_engine::{Weight, Weights};
use parlour_host::{Failure, FaultKind};
use serde_json::json;

use crate::harness::*;

fn frozen(build: u32) -> String {
    c_library(&format!("abi-1-{build}"), &source("tests/plugins/abi-1/plugin.c"), &[&format!("-DBUILD={build}")])
}

/// Lines of C that compile only if a struct is laid out as its twin is.
macro_rules! layout {
    ($c:ident = $rust:ty $(: $($field:ident)+)?) => {
        [
            format!("sizeof({}) == {}", stringify!($c), size_of::<$rust>()),
            format!("_Alignof({}) == {}", stringify!($c), align_of::<$rust>()),
            $($(
                format!("offsetof({}, {}) == {}", stringify!($c), stringify!($field), offset_of!($rust, $field)),
                format!("sizeof((({} *)0)->{}) == {}", stringify!($c), stringify!($field), size(|it: &$rust| &it.$field)),
            )+)?
        ].to_vec()
    };
}

macro_rules! constants {
    ($($name:ident)+) => { vec![$(format!("PARLOUR_{} == {}", stringify!($name), abi::$name)),+] };
}

macro_rules! game_constants {
    ($($name:ident)+) => { vec![$(format!("PARLOUR_{} == {}", stringify!($name), abi::game::$name)),+] };
}

fn size<Whole, Field>(_: fn(&Whole) -> &Field) -> usize {
    size_of::<Field>()
}

#[test]
fn the_rust_twin_has_the_layout_of_the_header_and_of_the_frozen_header() {
    let claims = [
        layout!(ParlourStr = abi::Str: ptr len),
        layout!(ParlourMessage = abi::Message),
        layout!(ParlourParam = abi::Param: name about default_value words kind min max),
        layout!(ParlourSetting = abi::Setting: name value),
        layout!(ParlourSetup = abi::Setup:
            agent settings setting_count game game_settings game_setting_count bank game_version seats),
        layout!(ParlourLegal = abi::Legal: mask words free_text),
        layout!(ParlourAction = abi::Action: index text),
        layout!(ParlourWeight = Weight: index probability),
        layout!(ParlourWeights = Weights),
        layout!(ParlourNote = abi::Note: policy belief),
        layout!(ParlourOutcome = abi::Outcome: scores seats ending),
        layout!(ParlourAgent = abi::Agent: name about game game_version flags params param_count create_factory
            destroy_factory usage create_player destroy_player begin observe act end extension),
        layout!(ParlourPlugin = abi::Plugin: abi_version agents agent_count),
        constants!(ABI_VERSION OK FAULT PANIC UNAVAILABLE FINISHED TRUNCATED FORFEITED WANTS_BANK),
        constants!(PARAM_INTEGER PARAM_NUMBER PARAM_WORD PARAM_TEXT PARAM_PATH),
    ];
    let later = [
        layout!(ParlourListener = abi::extensions::Listener: hear),
        layout!(ParlourExplainer = abi::extensions::Explainer: reasons),
        layout!(ParlourSeries = abi::extensions::Series: players seats game games),
        layout!(ParlourLearner = abi::extensions::Learner: begin),
    ];
    assert_layout(&claims, &later, abi::HEADER, "parlour.h", "abi-1");
}

#[test]
fn the_twin_of_the_game_abi_has_the_layout_of_its_header_and_of_the_frozen_header() {
    let claims = [
        layout!(ParlourSink = abi::game::Sink: context write),
        layout!(ParlourScribe = abi::game::Scribe: context tell publish count ask chance finish),
        layout!(ParlourLoading = abi::game::Loading: settings setting_count context read_bank),
        layout!(ParlourSpeech = abi::game::Speech: hearers told labels answer),
        layout!(ParlourGame = abi::game::Game: description data action_name event_length event_text event_json
            event_record load unload create_table destroy_table deal apply draw describe speech extension),
        layout!(ParlourEncoding = abi::game::Encoding: create destroy begin observe fill action reward believe),
        layout!(ParlourWantsGame = abi::game::WantsGame: create_factory),
        layout!(ParlourGames = abi::game::Games: abi_version games game_count),
        game_constants!(GAME_ABI_VERSION SHOW KNOWN REVEAL),
    ];
    assert_layout(&claims, &[], abi::game::HEADER, "parlour_game.h", "game-abi-1");
}

/// Holds the `claims` to a `header` and to its copy in the folder `frozen`, and the `later` ones to the header alone.
/// Together they cover every struct in its `text`.
fn assert_layout(claims: &[Vec<String>], later: &[Vec<String>], text: &str, header: &str, frozen: &str) {
    let structs = claims.iter().chain(later).filter(|claims| claims[0].starts_with("sizeof")).count();
    assert_eq!(text.matches("typedef struct").count(), structs);
    let folder = tempfile::tempdir().unwrap();
    for (age, home) in [("current", "plugins/abi/include".to_owned()), ("frozen", format!("tests/plugins/{frozen}"))] {
        let claims = claims.iter().chain(if age == "current" { later } else { &[] }).flatten();
        let assertions: String = claims.map(|claim| format!("_Static_assert({claim}, \"{claim}\");\n")).collect();
        let file = folder.path().join("layout.c");
        fs::write(&file, format!("#include {:?}\n{assertions}", source(&home).join(header))).unwrap();
        compile(&format!("layout-{frozen}-{age}.o"), &file, &["-std=c11", "-c"]);
    }
}

#[test]
fn a_plugin_of_the_first_abi_still_plays_in_process_and_apart() {
    let spec = format!("veteran:depth=deep,plugin={}", frozen(1));
    for isolate in [false, true] {
        let arena = Arena::new("leduc", json!({ "isolate": isolate }));
        let entrant = arena.start(&spec, None).unwrap();
        let mut players = arena.players(&entrant, "random:first=1");
        let played = arena.play(&mut players, 0, 1);
        // A check, its raise, a fold: four records of four bytes with the deal.
        let note = serde_json::from_value(json!({ "policy": [[2, 1.0]], "belief": [[3, 0.25]] })).unwrap();
        assert_eq!((&played.decisions[1], &played.scores), (&(2, String::new(), note), &vec![1, -1]));
        let usage =
            "build 1 of veteran, depth=deep, in leduc 1 with 2 seats, 0 rules, no bank; 1 games, 16 bytes, score 1";
        assert_eq!(entrant.factory.usage().unwrap(), usage);

        let arena = Arena::new("trivia:answers=open,max_turns=4", json!({ "isolate": isolate }));
        assert!(arena.series(&spec, 1)[0].decisions.iter().any(|(_, text, _)| text == "Cañete"));
        assert_has(&arena.refusal(&spec.replace("deep", "10"), None), "from 1 to 9 or deep");
    }
}

#[test]
fn two_builds_of_one_plugin_play_each_other() {
    let [old, new] =
        [(1, "old"), (2, "new")].map(|(build, label)| format!("veteran:plugin={},label={label}", frozen(build)));
    let results = parlour(&["match", "--game", "leduc", "--agent", &old, "--agent", &new, "--format", "json"]).json();
    // One always raises, and the other always folds.
    assert_eq!([&standing(&results, "old")["win_share"], &standing(&results, "new")["win_share"]], [1.0, 0.0]);
    duel("veteran", &["--plugin", &frozen(1), "--plugin", &frozen(2)]).refused(&["`veteran:plugin=PATH`"]);
}

#[test]
fn what_is_no_plugin_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let library = |name: &str, body: &str| {
        let file = folder.path().join("plugin.c");
        fs::write(&file, format!("#include \"parlour.h\"\n{body}\n")).unwrap();
        c_library(name, &file, &[])
    };
    let plugin = |fields: &str| {
        let agent = "const ParlourAgent agent = {.name = PARLOUR_STR(\"idle\")};";
        format!(
            "{agent} const ParlourPlugin *parlour_plugin(void) {{ static ParlourPlugin it = {{{fields}}}; return &it; }}"
        )
    };
    let cases = [
        (folder.path().join("missing.so").display().to_string(), "No such file"),
        (source("Cargo.toml").display().to_string(), "not a shared library"),
        (library("no-entry", "int answer = 42;"), "does not export `parlour_plugin`"),
        (library("null", "const ParlourPlugin *parlour_plugin(void) { return 0; }"), "returned null"),
        (library("future", &plugin("2, &agent, 1")), "it has ABI version 2, and this program has version 1"),
        (library("empty", &plugin("1, 0, 0")), "offers no agents"),
        (library("idle", &plugin("1, &agent, 1")), "`idle` has no `create_player`"),
    ];
    let as_bundled = parlour_host::Host::default().add_bundled(cases[5].0.as_ref());
    assert!(as_bundled.unwrap_err().cause.contains("offers no agents"));
    let zoo = fs::read_to_string(source("plugins/zoo/zoo.c")).unwrap();
    let edited = |name: &str, word: &str| {
        let file = folder.path().join("zoo.c");
        fs::write(&file, zoo.replace(&format!("STR(\"{word}\")"), "STR(\"\\033[2J\")")).unwrap();
        c_library(name, &file, &[])
    };
    let escapes = [(edited("bad-name", "zoo"), "needs a name of"), (edited("bad-word", "trick"), "control character")];
    for (path, cause) in cases.iter().chain(&escapes) {
        duel("random", &["--plugin", path]).refused(&[path, cause]);
        duel(&format!("any:plugin={path}"), &["--isolate"]).refused(&[path, cause]);
    }
}

#[test]
fn a_panic_never_crosses_the_boundary() {
    for isolate in [false, true] {
        let arena = Arena::new("leduc", json!({ "isolate": isolate }));
        let spec = |place| format!("panicker:in={place},plugin={}", rust_library("parlour_zoo"));
        assert_has(&arena.refusal(&spec("new"), None), "panic: a panic in new");
        for place in ["begin", "observe", "act", "end", "payload"] {
            let (Some(Failure::Fault(fault)), log) = arena.try_out(&spec(place), None) else { panic!("{place}") };
            assert_eq!(fault.kind, FaultKind::Panic);
            assert_has(&fault.cause, if place == "payload" { "without a message" } else { place });
            assert_eq!(log.contains("panicked at"), isolate, "{log}");
        }
        assert_eq!(arena.try_out(&spec("drop"), None).0, None);
        assert_eq!(arena.start(&spec("usage"), None).unwrap().factory.usage(), None);
    }
}

#[test]
fn an_isolated_library_makes_the_same_moves_and_notes() {
    let example = format!("mine:plugin={}", rust_library("parlour_example"));
    let cases = [("hat:fog=0.5", "bayes"), ("hat:fog=0.5", &example), ("trivia:answers=open,max_turns=40", "scholar")];
    for (game, spec) in cases.into_iter().chain([("leduc", "random")]) {
        let [inside, apart] =
            [false, true].map(|isolate| Arena::new(game, json!({ "isolate": isolate })).series(spec, 8));
        assert_eq!(inside, apart, "{spec}");
    }
}

#[test]
fn a_plugin_frees_what_it_allocated() {
    let allocator = format!("-include{}", source("tests/plugins/own_memory.h").display());
    let library = c_library("own-memory", &source("tests/plugins/abi-1/plugin.c"), &[&allocator]);
    let run = duel("veteran", &["--plugin", &library, "--threads", "2"]);
    let [lent, returned] = ["lent", "returned"].map(|word| run.err.lines().filter(|line| *line == word).count());
    assert!(lent >= 3 && lent == returned, "{}", run.err);
    run.succeeded();
}

#[test]
#[cfg(target_os = "linux")]
fn a_library_is_never_unloaded() {
    let library = frozen(3);
    let is_loaded = || fs::read_to_string("/proc/self/maps").unwrap().contains("abi-1-3");
    assert!(!is_loaded());
    Arena::new("leduc", json!({})).series(&format!("veteran:plugin={library}"), 2);
    assert!(is_loaded());
}
