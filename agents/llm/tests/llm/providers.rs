//! Failures in the shapes that particular services give them.

use std::{fs, time::Duration};

use serde_json::{Value, json};

use crate::{
    mock::{Mock, finishes, response, says},
    table::Sitting,
};

/// Gives `raw` once, and then the answer B.
fn failing_once(raw: String) -> Mock {
    Mock::new(move |number, _| if number == 0 { raw.clone() } else { says("B") })
}

fn openrouter_failure(code: u32, content: Value) -> String {
    let error = json!({"code": code, "message": "Provider disconnected"});
    response(
        "200 OK",
        json!({"choices": [{"message": {"content": content}, "finish_reason": "error", "error": error}]}),
    )
}

fn gemini_429(delay: &str) -> String {
    let details = json!([
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": []},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay},
    ]);
    let error = json!({"code": 429, "message": "Over quota", "status": "RESOURCE_EXHAUSTED", "details": details});
    response("429 Too Many Requests", json!([{"error": error}]))
}

#[test]
fn a_failure_within_a_200_is_retried_and_never_played_or_kept() {
    let failures = [
        openrouter_failure(502, json!("")),
        openrouter_failure(429, json!(null)),
        openrouter_failure(502, json!("A")),
        response("200 OK", json!({"error": {"message": "Provider disconnected"}})),
        finishes("A", "error"),
        finishes("A", "insufficient_system_resource"),
    ];
    for raw in failures {
        assert_eq!(Sitting::trivia(&failing_once(raw.clone()).spec("")).answer(1).unwrap().action, 12, "{raw}");
        let (mock, cache) = (failing_once(raw), tempfile::NamedTempFile::new().unwrap());
        let sitting = Sitting::trivia(&mock.spec(&format!(",retries=0,cache={}", cache.path().display())));
        let why = sitting.why_unavailable(1);
        assert!(why.contains("Provider disconnected") || why.contains("broken off"), "{why}");
        assert_eq!(fs::read_to_string(&cache).unwrap().lines().count(), 1);
        assert_eq!(sitting.answer(1).unwrap().action, 12);
    }
}

#[test]
fn a_pause_is_waited_out_however_it_is_asked_for() {
    let in_flight = json!({"error": {"code": 402, "message": "Too much in flight"}});
    for raw in [gemini_429("0.3s"), response("402 Payment Required\r\nretry-after: 0.3", in_flight)] {
        let mock = failing_once(raw);
        Sitting::trivia(&mock.spec("")).answer(1).unwrap();
        let requests = mock.requests();
        assert!(requests[1].at - requests[0].at >= Duration::from_millis(300));
    }
    assert!(
        Sitting::trivia(&failing_once(gemini_429("3600s")).spec("")).why_unavailable(1).contains("over `max_wait`")
    );
    let why = Sitting::trivia(&failing_once(gemini_429("1s")).spec(",retries=0")).why_unavailable(1);
    assert!(why.ends_with("429 Too Many Requests: Over quota"), "{why}");
}

#[test]
fn a_lasting_refusal_is_not_retried_and_gives_its_own_cause() {
    let refusals = [
        (
            "402 Payment Required",
            json!({"error": {"code": 402, "message": "Insufficient credits"}}),
            "Insufficient credits",
        ),
        ("403 Forbidden", json!({"error": {"message": "Country not supported"}}), "Country not supported"),
        ("403 Forbidden", json!({"error": "No access to this model"}), "No access to this model"),
        ("401 Unauthorized", json!({"error": {"message": "No"}}), "check the key in the variable `key_env` names"),
    ];
    for (status, body, cause) in refusals {
        let why = Sitting::trivia(&failing_once(response(status, body)).spec("")).why_unavailable(1);
        assert!(why.ends_with(&format!("{status}: {cause}")), "{why}");
    }
}

#[test]
fn a_refused_prompt_forfeits_its_own_game_and_no_other() {
    let error = |status, error: Value| response(status, json!({"error": error}));
    let moderation =
        json!({"code": 403, "message": "No", "metadata": {"reasons": ["violence"], "flagged_input": "Who"}});
    let refusals = [
        (error("400 Bad Request", json!({"code": "content_filter", "param": "prompt", "message": "No"})), "filter"),
        (error("400 Bad Request", json!({"code": "invalid_prompt", "message": "Your prompt was flagged"})), "filter"),
        (error("403 Forbidden", moderation.clone()), "filter"),
        (error("200 OK", moderation), "filter"),
        (finishes("A", "content_filter"), "filter"),
        (error("400 Bad Request", json!({"code": "context_length_exceeded", "message": "No"})), "too long"),
    ];
    for (raw, cause) in refusals {
        let mock = failing_once(raw);
        let sitting = Sitting::trivia(&mock.spec(""));
        assert!(sitting.why_forfeited(1).contains(cause));
        assert_eq!((sitting.answer(2).unwrap().action, mock.requests().len()), (12, 2));
    }
}

#[test]
fn the_seed_can_be_left_out_and_games_still_get_samples_of_their_own() {
    let mock = Mock::new(|_, request| match request.body.get("seed") {
        Some(_) => response("400 Bad Request", json!([{"error": {"code": 400, "message": "Unknown name \"seed\""}}])),
        None => says("B"),
    });
    assert!(Sitting::trivia(&mock.spec(",temperature=0.7")).why_unavailable(1).contains("`seed=unset`"));
    let sitting = Sitting::trivia(&mock.spec(",temperature=0.7,seed=unset"));
    for seed in [1, 2, 1] {
        sitting.act(&sitting.table(1, &[0]), seed).unwrap();
    }
    assert_eq!(mock.requests().len(), 1 + 2);
}

#[test]
fn thoughts_that_are_only_in_the_total_are_counted_and_priced_as_reply() {
    let usage = json!({"prompt_tokens": 40, "completion_tokens": 2, "total_tokens": 140});
    let mock =
        Mock::new(move |_, _| response("200 OK", json!({"choices": [{"message": {"content": "B"}}], "usage": usage})));
    for (prices, cost) in [(",price_in=2.5,price_out=10", "0.0011"), (",price_in=0,price_out=0", "0")] {
        let sitting = Sitting::trivia(&mock.spec(prices));
        sitting.answer(1).unwrap();
        assert!(sitting.usage().ends_with(&format!("tokens: 40 in, 100 out; cost: {cost}")), "{}", sitting.usage());
    }
    assert!(Sitting::try_new("trivia", &mock.spec(",price_in=1")).err().unwrap().contains("give both"));
}
