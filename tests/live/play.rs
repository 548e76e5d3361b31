//! `parlour play`.

use std::{
    io::{Seek, Write},
    process::Output,
};

use parlour_engine::Seed;
use parlour_live::Lobby;
use parlour_terminal::{Console, Sitting};

use crate::client::parlour;

fn run(flags: &[&str], typed: impl AsRef<[u8]>) -> Output {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(typed.as_ref()).and_then(|()| input.rewind()).unwrap();
    parlour().arg("play").args(flags).stdin(input).output().unwrap()
}

fn play(flags: &[&str], typed: impl AsRef<[u8]>) -> String {
    let output = run(flags, typed);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_game_is_played_to_the_end_with_its_usual_opponents() {
    for (game, typed) in [("hat", "hat\naccept\n"), ("trivia", "1\n2\n3\n4\n5\nb\n"), ("leduc", "check\n")] {
        let shown = play(&["--game", game, "--seed", "1"], typed.repeat(2000));
        assert!(shown.contains("The game is over. ") && !shown.contains('\x1b'), "{shown}");
    }
}

#[test]
fn slips_are_forgiven_and_nonsense_is_asked_again() {
    let typed =
        [&b"\xef\xbb\xbfxylophone\r\n\xff\n\nmicro\n/help\n"[..], &[b'z'; 9000], b"\n An Umbrela! \r\n/resign\ny\n"];
    let shown = play(&["--seed", "1", "--name", "Ada", "--agent", "tracker"], typed.concat());
    let expected = [
        "`xylophone` is not an object in this deck",
        "`micro` could be: microphone, microscope",
        "A round ends when someone has three penalties",
        "that it is the umbrella.",
        "Ada resigns.",
        "; [false]",
        "; believed: ",
    ];
    assert_eq!(expected.iter().find(|line| !shown.contains(*line)), None, "{shown}");
}

#[test]
fn a_terminal_never_shows_a_card_again_once_it_is_face_down() {
    let lobby = Lobby::new(parlour_agents::built_in_host(Default::default()).unwrap());
    let (game, agents) = (Some("hat:players=4,max_passes=30".into()), vec!["random:first=1".into()]);
    let sitting = Sitting { game, agents, seed: Some(Seed(5)), ..Sitting::default() };
    let (typed, mut shown) = ("hat\naccept\n".repeat(500), Vec::new());
    sitting.play(&lobby, Console { input: &mut typed.as_bytes(), output: &mut shown, is_terminal: true }).unwrap();
    let shown = String::from_utf8(shown).unwrap();
    let screens: Vec<_> = shown.split("\x1b[H\x1b[2J\x1b[3J").collect();
    assert!(screens.len() > 6 && shown.matches(" is turned face down").count() > 3, "{shown}");
    let mut hidden = Vec::new();
    for screen in screens {
        assert!(screen.matches(" tells ").count() <= 1, "an earlier claim is still shown: {screen}");
        let words = |line: &str| line.split(|c: char| !c.is_alphabetic()).map(str::to_owned).collect::<Vec<_>>();
        let unspoken = screen.lines().filter(|line| !line.contains(" tells ") && !line.contains(" refuses."));
        assert_eq!(unspoken.flat_map(words).find(|word| hidden.contains(word)), None, "{screen}");
        hidden.extend(
            screen.lines().filter(|line| line.contains(" is turned face down")).map(|line| words(line).remove(1)),
        );
    }
}

#[test]
fn a_saved_game_is_taken_up_and_another_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let flags = ["--game", "trivia", "--save", path.to_str().unwrap()];
    let first = play(&flags, "1\n/quit\n");
    let question = first.lines().find(|line| line.starts_with("Player 1 picks")).unwrap();
    let second = play(&flags, "");
    assert!(second.contains("Taking up the saved game") && second.contains(question), "{second}");

    std::fs::write(&path, "my notes").unwrap();
    let refused = run(&flags, "");
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("game.json: the saved game cannot be restored"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "my notes");
}

#[test]
fn a_table_that_cannot_be_laid_is_refused() {
    let cases: [(&[&str], &str); 4] = [
        (&["--seat", "9"], "seats 0 to 3"),
        (&["--game", "hat:players=3", "--agent", "random", "--agent", "random", "--agent", "random"], "room for 2"),
        (&["--game", "leduc", "--agent", "random", "--agent", "random"], "room for 1 besides you"),
        (&["--agent", "scholar"], "does not play hat"),
    ];
    for (flags, cause) in cases {
        let output = run(flags, "");
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn opponents_speak_and_the_adaptive_one_goes_on_from_the_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let flags = ["--game", "trivia", "--agent", "adaptive", "--seat", "1", "--save", path.to_str().unwrap()];
    let first = play(&[&flags[..], &["--win-rate", "0.25"]].concat(), "/resign\n");
    assert!(first.contains("\nadaptive, after ") && first.contains("goes to level 0.6 of 3."), "{first}");
    let second = play(&flags, "/resign\n");
    assert!(second.contains("goes to level 0.3 of 3."), "{second}");
}

#[test]
fn a_line_is_typed_after_a_colon_and_cannot_drive_the_terminal() {
    let shown = play(&["--game", "kuhn:talk=on", "--name", "Ada"], "bet: a \x1b[2Jking\n");
    assert!(shown.contains("add a colon") && shown.contains("Ada (you) says: a  [2Jking\n"), "{shown}");
}

#[test]
fn the_rules_keep_their_paragraphs_and_a_game_for_a_score_ends_with_the_scores() {
    let game = concat!(env!("CARGO_MANIFEST_DIR"), "/plugins/examples/python/game.py");
    let shown = play(&["--plugin", game, "--name", "Ada", "--agent", "random:first=1"], "/help\nclaim 6\n");
    assert!(shown.contains("say what you like.\n\nSeat 0 rolls a die and claims a number.\n"), "{shown}");
    assert!(shown.contains("\nIf seat 1 doubts it, the die is shown"), "{shown}");
    assert!(shown.contains("Ada wins.\nAda scores 2, random") && shown.contains(" scores -2.\n"), "{shown}");
}
