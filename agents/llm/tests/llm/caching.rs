use std::{fs, thread};

use crate::{
    mock::{Mock, response, says},
    table::Sitting,
};

#[test]
fn a_prompt_is_paid_for_once_even_when_many_games_ask_together() {
    let mock = Mock::saying("A");
    let sitting = &Sitting::trivia(&mock.spec(""));
    thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(|| sitting.answer(1).unwrap()))));
    assert_eq!(sitting.usage(), "prompts: 8 (7 cached, 0 unreadable); requests: 1 (0 failed); tokens: 40 in, 2 out");
}

#[test]
fn a_failure_is_not_kept() {
    let mock = Mock::new(|number, _| if number == 0 { response("503 Down", "") } else { says("A") });
    let sitting = Sitting::trivia(&mock.spec(",retries=0"));
    assert!(sitting.why_unavailable(1).contains("503") && sitting.answer(1).is_ok());
}

#[test]
fn samples_are_shared_only_under_one_seed() {
    let mock = Mock::saying("A");
    let sitting = Sitting::trivia(&mock.spec(",temperature=0.7"));
    for seed in [1, 2, 1] {
        sitting.act(&sitting.table(1, &[0]), seed).unwrap();
    }
    assert_eq!(mock.requests().len(), 2);
}

#[test]
fn a_cache_file_outlasts_the_run_and_a_torn_line_and_keeps_models_apart() {
    let (mock, folder) = (Mock::saying("B"), tempfile::tempdir().unwrap());
    let path = folder.path().join("replies");
    let run = |settings: &str| Sitting::trivia(&mock.spec(&format!(",cache={}{settings}", path.display())));
    run("").answer(1).unwrap();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077, 0);
    fs::write(&path, fs::read_to_string(&path).unwrap() + "{\"digest\":\"12").unwrap();
    run("").answer(2).unwrap();
    let offline = run(",max_requests=0");
    assert_eq!([1, 2].map(|deal| offline.answer(deal).unwrap().action), [12, 12]);
    assert!(run(",max_requests=0,model=another").why_unavailable(1).contains("max_requests"));
}

#[test]
fn a_blank_entry_which_is_how_a_failure_was_once_kept_is_asked_again_and_the_rest_stay() {
    let (mock, folder) = (Mock::saying("B"), tempfile::tempdir().unwrap());
    let path = folder.path().join("replies");
    let run = || {
        let sitting = Sitting::trivia(&mock.spec(&format!(",cache={}", path.display())));
        assert_eq!([1, 2].map(|deal| sitting.answer(deal).unwrap().action), [12, 12]);
        mock.requests().len()
    };
    assert_eq!(run(), 2);
    fs::write(&path, fs::read_to_string(&path).unwrap().replacen("\"text\":\"B\"", "\"text\":\"\"", 1)).unwrap();
    assert_eq!([run(), run()], [3, 3]);
    assert_eq!(mock.requests()[2].body, mock.requests()[0].body);
}

#[test]
fn a_file_that_is_no_cache_of_this_version_is_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let spec = Mock::saying("A").spec(&format!(",cache={}", file.path().display()));
    for (text, cause) in [("my notes", "it is not a cache"), ("{\"parlour_llm_cache\":2}\n", "it has version 2")] {
        fs::write(&file, text).unwrap();
        assert!(Sitting::try_new("trivia", &spec).err().unwrap().contains(cause));
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}
