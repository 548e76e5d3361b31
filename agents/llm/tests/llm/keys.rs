use std::fs;

use serde_json::json;

use crate::{
    mock::{Mock, response, says},
    table::Sitting,
};

/// Cargo sets this variable for a test, which cannot safely set one itself.
const FROM_ENVIRONMENT: &str = ",key_env=CARGO_PKG_NAME";
const KEY: &str = env!("CARGO_PKG_NAME");

#[test]
fn the_key_is_sent_and_reaches_no_message_action_or_cache_even_when_echoed() {
    let mock = Mock::new(|number, _| match number {
        0 => response("401 No", format!("bad key {}...", &KEY[..12])),
        1 => response("400 No", json!({"error": {"message": format!("bad key {KEY}")}})),
        2 => response("400 No", format!("{}{KEY}", ".".repeat(186))),
        3 => response("200 OK", format!("{{\"echo\": \"{}\"}}", KEY.replace('-', "\\u002d"))),
        _ => says(&format!("Your key is {KEY}")),
    });
    let folder = tempfile::tempdir().unwrap();
    let cache = folder.path().join("cache");
    let spec = mock.spec(&format!("{FROM_ENVIRONMENT},retries=0,cache={}", cache.display()));
    let sitting = Sitting::try_new("trivia:answers=open", &spec).unwrap();
    let mut written: Vec<_> = (0..4).map(|deal| sitting.why_unavailable(deal)).collect();
    written.extend([sitting.answer(4).unwrap().text, fs::read_to_string(cache).unwrap(), sitting.usage()]);
    assert!(written.iter().all(|text| !text.contains("parlour-") && !text.contains("u002d")), "{written:#?}");
    assert_eq!(written[4], "Your key is [key]");
    assert!(mock.requests().iter().all(|request| request.head.contains(&format!("authorization: Bearer {KEY}\r\n"))));
}

#[test]
fn a_403_is_quoted_without_a_masked_key() {
    let message = format!("The key {}***{} may not use this model", &KEY[..5], &KEY[KEY.len() - 4..]);
    let mock = Mock::new(move |_, _| response("403 Forbidden", json!({"error": {"message": message}})));
    let why = Sitting::trivia(&mock.spec(FROM_ENVIRONMENT)).why_unavailable(1);
    assert!(why.ends_with("403 Forbidden: The key [key] may not use this model"), "{why}");
}

#[test]
fn https_never_falls_back_to_plain_text() {
    let mock = Mock::saying("A");
    match Sitting::try_new("trivia", &mock.spec(FROM_ENVIRONMENT).replace("http:", "https:")) {
        Ok(sitting) => assert!(sitting.why_unavailable(1).starts_with("https://")),
        Err(refusal) => assert!(refusal.contains("no root certificates"), "{refusal}"),
    }
    assert!(mock.requests().is_empty());
}

#[test]
fn a_missing_or_misplaced_key_is_refused_without_being_repeated() {
    let refusal = |settings| Sitting::try_new("trivia", &Mock::saying("A").spec(settings)).err().unwrap();
    assert!(refusal(",key_env=PARLOUR_NO_SUCH_VARIABLE").contains("is not set"));
    assert!(refusal(",key_env=sk-12345").ends_with("never the key itself"));
}
