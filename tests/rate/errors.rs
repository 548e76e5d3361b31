//! Bad input is refused with its line and cause, and doubtful input is pointed out.

use std::process::Command;

use crate::{rate, run};

#[track_caller]
fn assert_refused(content: impl AsRef<[u8]>, message: &str) {
    let run = rate(content, &[]);
    assert_eq!((run.code, run.out.as_str()), (Some(2), ""), "{message}: {}", run.err);
    assert!(run.err.starts_with("error: results") && run.err.contains(message), "{message}: {}", run.err);
}

#[test]
fn bad_json() {
    for (bad, message) in [
        (r#"{"rankings": []}"#, "line 3: expected a list of places"),
        (r#"{"ranking": []}"#, "line 3: expected a list of places"),
        (r#"{"ranking": "a"}"#, "expected a list of places, best first"),
        (r#"{"ranking": [["a"], [null]]}"#, "line 3: a name is missing"),
        (r#"{"ranking": [["a"], [" "]]}"#, "line 3: a name is missing"),
        (r#"{"ranking": [["a"], ["#, "line 3: not a JSON object: the file ends in the middle of it"),
        ("oops", "line 3: not valid JSON: expected value"),
    ] {
        assert_refused(format!("{{\"ranking\": [\"a\", \"b\"]}}\n\n{bad}\n"), message);
    }
}

#[test]
fn bad_csv() {
    for (content, message) in [
        ("x,y\nann,bob\n", "among \"x\", \"y\"; name the columns, as in --columns \"winner=x,loser=y\""),
        ("winner,loser\n", "it holds no games"),
        ("winner,loser,winner\na,b,c\n", "two columns are called \"winner\""),
        ("winner,loser\r\na,b\r\n\r\nLee, Ann,b\r\n", "line 4: the row has more cells than the header"),
        ("winner,loser\na,b\n,b\n", "line 3: a name is missing"),
        ("winner,loser,note\na,b,\"so\nb,a,\n", "line 2: a quote is never closed"),
        ("a,b,result\nx,y,1\nx,y,2\n", "line 3: \"2\" is not a result"),
        ("a,b,result\nx,y,\n", "Games with no result are left out: 1, the first on line 2"),
        ("a,b,winner\nx,y,z\n", "line 2: the winner \"z\" is neither side"),
        ("a,b,winner\nx,y,0\n", "line 2: the winner \"0\" is neither side"),
        ("game,agent,score\n1,x,3\n1,y,inf\n", "line 3: \"inf\" is not a place or a score"),
        ("game,agent,score\n1,x,3\n1,y,NaN\n", "line 2: a place or score is missing from this game"),
        ("x,y\n3,1\n1,2\n2,3\n", "line 1: no players with their results"),
        ("game,agent,score\n1,x,3\n,y,2\n", "line 3: the row does not say which game"),
        ("game;agent;score\n1;x;1.234\n1;y;900\n", "line 2: the order depends on whether"),
        ("game;agent;score\n1;x;1.5\n1;y;2,5\n", "line 3: a number has another decimal mark"),
        ("game,seat,agent,place\n1,0,x,1\n1,0,y,2\n", "line 2: two players of this game have the same seat"),
    ] {
        assert_refused(content, message);
    }
}

#[test]
fn files_that_are_not_results() {
    assert_refused("", "the file is empty");
    assert_refused(b"PK\x03\x04rest", "a workbook or an archive; save it as CSV");
    assert_refused(b"\x7fELF\0\0\0", "not text");
    let missing = run(Command::new(env!("CARGO_BIN_EXE_parlour")).args(["rate", "no-such-file.csv"]));
    assert_eq!(missing.code, Some(2));
    assert!(missing.err.contains("no-such-file.csv"), "{}", missing.err);
}

#[test]
fn limits() {
    let many: String = (0..1000).map(|agent| format!("{agent},x\n")).collect();
    assert_refused(format!("winner,loser\n{many}"), "line 1001: there are more agents than the limit of 1000");
    assert_refused(format!("{{\"ranking\": {:?}}}", [0; 65]), "more players than the limit of 64");
    assert_refused(format!("game,agent,place\n{}", "1,x,1\n".repeat(65)), "more players than the limit of 64");
    assert_refused(format!("winner,loser\n{},b\n", "a".repeat(201)), "limit of 200 characters");
    assert_refused(format!("{{\"ranking\": {}", "[".repeat(100_000)), "line 1: not a JSON object");

    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((256 << 20) + 1).unwrap();
    let large = run(Command::new(env!("CARGO_BIN_EXE_parlour")).arg("rate").arg(file.path()));
    assert!(large.err.contains("larger than the limit of 256 MiB"), "{}", large.err);
}

#[test]
fn a_prior_must_be_a_weight() {
    for prior in ["--prior=-1", "--prior=NaN", "--prior=inf"] {
        let run = rate("winner,loser\na,b\n", &[prior]);
        assert_eq!(run.code, Some(2));
        assert!(run.err.contains("a number from 0"), "{}", run.err);
    }
}

#[test]
fn doubtful_input_is_rated_with_a_warning() {
    for (content, warning) in [
        ("winner,loser\nAnn,bob\nbob,ann\n", "Ann and ann differ only in case"),
        ("game,agent,place\n1,x,1\n1,y,2\n2,x,1\n", "Games of one player are left out: 1, the first on line 4"),
        ("game,agent,place\n1,x,1\n1,y,2\n1,x,2\n1,y,1\n", "Games that list an agent twice"),
    ] {
        let run = rate(content, &[]);
        assert_eq!(run.code, Some(0));
        assert!(run.err.contains(warning), "{}", run.err);
    }
}
