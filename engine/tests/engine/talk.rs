use parlour_engine::{
    Action, AnyGame, IllegalAction, MAX_LINE_CHARS, Note, Seat, Seed, SpecError, load_game, no_bank_files,
};

fn load(spec: &str) -> Result<AnyGame, SpecError> {
    load_game(&spec.parse()?, &no_bank_files)
}

#[test]
fn a_line_changes_nothing_but_the_lines_and_each_seat_hears_it_once_before_its_move() {
    for name in ["hat:max_passes=20,", "leduc:"] {
        let [quiet, loud] = ["off", "on"].map(|talk| load(&format!("{name}talk={talk}")).unwrap().watched());
        assert_eq!(quiet.spec(), &loud.silent_spec());
        let (mut quiet, mut loud, mut stream) = (quiet.table(Seed(1), &[]), loud.table(Seed(1), &[]), Seed(2).stream());
        while let Some(speaker) = loud.to_act() {
            let (index, text) = (loud.legal().choose(&mut stream), format!("line {}", loud.decisions()));
            let (public, before) = (loud.public_events().len(), loud.events(Seat::FIRST).len());
            loud.play(Action { index, text: &text }, &Note::default()).unwrap();
            quiet.play(Action::new(index), &Note::default()).unwrap();
            let line = loud.last_line().unwrap();
            assert_eq!((line.seat, line.offset(None), line.offset(Some(Seat::FIRST))), (speaker, public, before));
            for seat in Seat::first(loud.seats()) {
                assert_eq!(loud.take_unheard(seat).map(|heard| heard.text), Some(text.clone()));
                assert_eq!((loud.take_unheard(seat), loud.events(seat)), (None, quiet.events(seat)));
            }
            assert_eq!((loud.turn(), loud.legal()), (quiet.turn(), quiet.legal()));
        }
        assert_eq!(loud.clone().lines().len() as u64, loud.decisions());
        loud.deal(Seed(3), &[]);
        assert!(loud.lines().is_empty());
    }
}

#[test]
fn a_line_is_short_plain_text_and_a_refused_move_says_nothing() {
    let mut table = load("leduc:talk=on").unwrap().table(Seed(1), &[]);
    let mut say = |index, text: &str| {
        let played = table.play(Action { index, text }, &Note::default());
        played.map(|_| table.last_line().map(ToString::to_string))
    };
    assert_eq!(say(2, &"é".repeat(MAX_LINE_CHARS + 1)), Err(IllegalAction::LineTooLong(201)));
    assert_eq!(say(0, "I fold"), Err(IllegalAction::NotOffered(0)));
    assert_eq!(say(2, "\x1b[2J\"a\"\n\u{202e}b\u{9b}"), Ok(Some(r#"seat 0 says "[2J\"a\"  b""#.to_owned())));
    assert_eq!(say(2, " \n"), Ok(None));
    assert!(say(1, &"é".repeat(MAX_LINE_CHARS)).is_ok());
    assert_eq!(table.lines().len(), 2);

    let mut silent = load("leduc").unwrap().table(Seed(1), &[]);
    assert_eq!(silent.play(Action { index: 1, text: "hi" }, &Note::default()), Err(IllegalAction::UnwantedText(1)));
}

#[test]
fn only_a_game_with_claims_has_talk_and_hat_only_without_fog() {
    assert_eq!(load("hat:talk=off").unwrap().spec(), load("hat").unwrap().spec());
    assert!(load("trivia:talk=on").unwrap_err().0.contains("unknown parameter `talk`"));
    assert!(load("hat:talk=on,fog=0.1").unwrap_err().0.contains("no seat may have fog"));
    let hat = load("hat:talk=on").unwrap();
    assert!(hat.check_handicap(Some(0.0)).is_ok() && hat.check_handicap(Some(0.1)).is_err());
    assert!(load("hat").unwrap().check_handicap(Some(0.1)).is_ok());
}
