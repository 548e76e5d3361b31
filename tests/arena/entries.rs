//! Tournament files, and folders of entries.

use std::fs;

use crate::*;

const RUN: &str = "tournament --entries entries --games 240 --seed 1 --out s --no-sandbox";

fn competition() -> Desk {
    let desk = Desk::new();
    desk.write("entries/one/entry.toml", "label = \"Owl\"\nowner = \"Ada\"\nagent = \"tracker\"\n");
    desk.write("entries/two/entry.toml", "agent = \"decay:half_life=4\"\n");
    desk.write("entries/three/entry.toml", "agent = \"random\"\n");
    desk.write("entries/README.md", "Not an entry.");
    desk.write("entries/two.zip", "It has been unzipped.");
    desk
}

#[test]
fn a_file_says_what_the_flags_say_however_it_was_saved() {
    let desk = Desk::new();
    let text = "game = \"leduc\"\nagents = [\"random:label=é\", \"random:first=1\"]\ngames = 100\nseed = 5\n";
    let expected =
        desk.json("tournament --game leduc --agent random:label=é --agent random:first=1 --games 100 --seed 5");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin: Vec<u8> = text.chars().map(|c| c as u8).collect();
    for saved in [text.into(), format!("\u{feff}{}", text.replace('\n', "\r\n")).into(), utf16, latin] {
        desk.write("cup.toml", saved);
        assert_eq!(desk.json("tournament cup.toml"), expected);
    }
    assert_eq!(desk.json("tournament cup.toml --games 200")["games"], 200);
}

#[test]
fn a_printed_seed_can_be_pasted_into_a_file_and_a_tilde_means_home() {
    let (desk, seed) = (Desk::new(), u128::MAX.to_string());
    desk.write("cup.toml", format!("game = \"leduc\"\ngames = 2\nseed = {seed}\nout = \"~/store\"\n"));
    let run = finish(desk.command("tournament cup.toml").env("HOME", desk.path().join("home")));
    assert!(run.code == Some(0) && run.out.contains(&seed), "{}", run.err);
    assert!(cfg!(windows) || desk.path().join("home/store").is_dir());
}

#[test]
fn a_mistake_in_a_file_is_named_with_its_line() {
    let desk = Desk::new();
    let cases = [
        ("games = 5\nagnets = []\n".to_owned(), "cup.toml: line 2: unknown field `agnets`"),
        ("\n\ngames = \"many\"".to_owned(), "cup.toml: line 3: invalid type"),
        (format!("agents = {}", "[".repeat(100_000)), "cup.toml: line 1"),
        ("#".repeat(2 << 20), "limit of 1 MiB"),
    ];
    for (text, cause) in cases {
        desk.write("cup.toml", text);
        desk.refuses("tournament cup.toml", cause);
    }
}

#[test]
fn paths_in_a_file_are_relative_to_it() {
    let desk = competition();
    desk.write("plans/cup.toml", "entries = \"../entries\"\nout = \"store\"\ngames = 36\n");
    desk.out("tournament plans/cup.toml --no-sandbox");
    assert_eq!(desk.json("report plans/store")["games"], 36);
}

#[test]
fn every_example_runs() {
    let (desk, examples) = (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/tournaments"));
    let files: Vec<_> = examples.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 4);
    for (index, file) in files.iter().enumerate() {
        let run = finish(desk.command(&format!("tournament --games 300 --out s{index}")).arg(file));
        assert!(run.code == Some(0) && run.out.starts_with("rank"), "{}: {}", file.display(), run.err);
    }
}

#[test]
fn an_entry_is_labelled_by_its_manifest_or_its_folder() {
    let report = competition().json(RUN);
    assert_eq!((agents(&report).len(), &agent(&report, "Owl")["owner"]), (3, &"ada".into()));
    assert!(number(&agent(&report, "two")["rating"]) > number(&agent(&report, "three")["rating"]));
}

#[test]
fn an_entry_that_takes_a_label_harms_only_itself() {
    let (desk, line) = (competition(), format!("{RUN} --agent bayes"));
    let before = desk.json(&line);
    desk.write("entries/a-thief/entry.toml", "label = \"Owl\"\nagent = \"random\"\n");
    desk.write("entries/bayes/entry.toml", "agent = \"random\"\n");
    desk.refuses(&line, "two entrants are labelled `Owl`");
    let report = desk.json(&format!("{line} --skip-broken"));
    assert_eq!(agents(&report)[..4], agents(&before)[..]);
    assert!(["Owl (a-thief)", "bayes (bayes)"].iter().all(|label| agent(&report, label)["withdrawn"].is_string()));
}

#[test]
fn a_renamed_or_changed_entry_does_not_stop_a_run_that_skips_the_broken() {
    let (desk, line) = (competition(), format!("{RUN} --skip-broken --agent bayes --open-book Owl"));
    desk.out(&line);
    desk.write("entries/one/entry.toml", "label = \"Wren\"\nagent = \"tracker\"\n");
    desk.write("entries/two/weights.bin", "new");
    let report = desk.json(&line);
    assert_eq!(agent(&report, "Owl")["withdrawn"], "its entry has gone, or has another label");
    assert_eq!(agent(&report, "two")["withdrawn"], "it has changed since it played");
    assert!(agent(&report, "Wren")["rating"].is_number() && report == desk.json("report s"));
    assert!(agent(&desk.json(&format!("{line} --replace two")), "two")["rating"].is_number());
}

#[test]
fn broken_entries_are_all_named_before_the_first_game_and_can_be_skipped_and_mended() {
    let desk = competition();
    desk.write("entries/empty/notes.txt", "");
    desk.write("entries/typo/entry.toml", "agent = \"trakker\"\n");
    desk.write("entries/cheat/entry.toml", "agent = \"tracker:fog=0\"\n");
    desk.write("entries/pasted/entry.toml", "agent = \"tracker:label=Wren\"\n");
    for cause in [
        "the entry `entries/empty`: no program was found in it",
        "unknown agent `trakker`",
        "cannot choose its own `fog`",
        "`label` is a key of its own",
        "--skip-broken",
    ] {
        desk.refuses(RUN, cause);
    }
    assert!(!desk.path().join("s").exists());
    let report = desk.json(&format!("{RUN} --skip-broken"));
    assert!(agent(&report, "typo")["withdrawn"] == "it could not start" && agent(&report, "typo")["games"] == 0);
    desk.write("entries/typo/entry.toml", "agent = \"tracker\"\n");
    assert!(agent(&desk.json(&format!("{RUN} --skip-broken")), "typo")["rating"].is_number());
}

#[test]
fn a_changed_entry_is_refused_unless_it_is_replaced() {
    let desk = competition();
    let report = desk.json(RUN);
    desk.write("entries/one/__pycache__/agent.pyc", "left by running it");
    assert_eq!(desk.json(RUN), report);
    desk.write("entries/one/weights.bin", "new");
    desk.refuses(RUN, "`Owl` has changed since it was stored");
    let replaced = desk.json(&format!("{RUN} --replace Owl"));
    assert!(replaced["games"] == report["games"] && replaced["agents"] != report["agents"], "it meets other deals");
}

#[test]
fn an_entry_that_has_gone_must_be_withdrawn_by_name() {
    let desk = competition();
    desk.out(RUN);
    fs::remove_dir_all(desk.path().join("entries/three")).unwrap();
    desk.refuses(RUN, "use --withdraw \"three\"");
    assert_eq!(agent(&desk.json(&format!("{RUN} --withdraw three")), "three")["withdrawn"], "the operator withdrew it");
}

#[test]
fn an_entry_gets_the_bank_only_from_the_operator() {
    let (desk, line) =
        (Desk::new(), "tournament --game trivia --entries entries --agent guesser --games 12 --no-sandbox");
    desk.write("entries/swot/entry.toml", "agent = \"scholar\"\n");
    desk.refuses(line, "`swot` cannot start");
    assert!(desk.out(&format!("{line} --open-book swot")).contains("Handed the question bank: swot."));
}

#[test]
fn loose_files_are_named_and_the_page_does_not_say_that_a_broken_entry_withdrew() {
    let desk = competition();
    desk.write("entries/ada.py", "");
    desk.write("entries/typo/entry.toml", "agent = \"trakker\"\n");
    let run = desk.run(&format!("{RUN} --skip-broken"));
    let is_named = |file: &&str| run.err.contains(&format!("`{file}` is passed over: "));
    assert!(run.code == Some(0) && ["ada.py", "README.md", "two.zip"].iter().all(is_named), "{}", run.err);
    desk.out("report s --public --out page.html");
    let page = fs::read_to_string(desk.path().join("page.html")).unwrap();
    assert!(page.contains("typo is not rated: it could not start") && !page.contains(">withdrawn<"));
}

#[test]
fn something_in_the_wrong_place_is_shown_the_right_one() {
    let desk = competition();
    desk.write("entries/one/agent.py", "");
    desk.write("cup.toml", "games = 2\nreuse_processes = true\n");
    desk.refuses("tournament entries", "give `--entries entries`");
    desk.refuses("tournament --agent entries/one/agent.py --agent random", "\"exec:python3 agent.py\"");
    desk.refuses("tournament cup.toml", "line 2: `reuse_processes` goes under `[host]`");
}
