//! What a service means when it gives no completion. Each has its own way to say so.

use std::time::{Duration, SystemTime};

use http::{StatusCode, header::RETRY_AFTER};
use parlour_sdk::engine::clean_line;
use serde_json::Value;

use super::{endpoint::Response, key::Key};

/// How much of what a server or a model said is quoted.
pub const QUOTED_CHARACTERS: usize = 200;
/// A service that asks for a longer pause is taken to have asked for this.
const LONGEST_PAUSE: Duration = Duration::from_secs(24 * 60 * 60);

/// Values of `finish_reason` with which the service broke off a reply.
const BROKEN_OFF: [&str; 3] = ["error", "abort", "insufficient_system_resource"];
const FILTERED: [&str; 3] = ["content_filter", "refusal", "safety"];
/// What an error holds, in its code or its message, if a filter stopped the prompt.
const SIGNS_OF_A_FILTER: [&str; 10] = [
    "content_filter",
    "content_policy",
    "contentpolicyviolation",
    "content management policy",
    "data_inspection_failed",
    "flagged_input",
    "input was flagged",
    "prompt was flagged",
    "prohibited_content",
    "violates usage guidelines",
];
const SIGNS_OF_A_LONG_PROMPT: [&str; 4] =
    ["context_length_exceeded", "exceed_context_size", "maximum context length", "prompt is too long"];

pub struct Setback {
    pub cause: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It may pass, perhaps after a pause that the service asks for.
    Passing(Option<Duration>),
    /// It lasts until the operator does something.
    Lasting,
    /// The service works, and will never answer this prompt.
    PromptRefused,
}

impl Setback {
    pub fn passing(cause: String) -> Self {
        Self { cause, kind: Kind::Passing(None) }
    }

    /// The failure that `response`, whose body is `json`, reports by its status or within a 200.
    pub fn find(response: &Response, json: &Value, key: &Key) -> Option<Self> {
        let choice = &json["choices"][0];
        let error = [&json["error"], &choice["error"]].into_iter().find(|error| error.is_object() || error.is_string());
        let finish = choice["finish_reason"].as_str().unwrap_or_default().to_lowercase();
        let status = match error {
            _ if !response.status.is_success() => response.status,
            _ if FILTERED.iter().any(|reason| finish.starts_with(reason)) => {
                let cause = "the service's content filter withheld the reply".to_owned();
                return Some(Self { cause, kind: Kind::PromptRefused });
            }
            Some(error) => status_within(error).unwrap_or(StatusCode::BAD_GATEWAY),
            None if BROKEN_OFF.contains(&finish.as_str()) => {
                return Some(Self::passing(format!("the reply was broken off, with the reason `{finish}`")));
            }
            None => return None,
        };
        Some(Self::of_status(status, response, error.unwrap_or(json), key))
    }

    fn of_status(status: StatusCode, response: &Response, error: &Value, key: &Key) -> Self {
        let (said, whole) = (quote(response, error, key), error.to_string().to_lowercase());
        let is_about_the_prompt = [400, 403, 413, 422, 451].contains(&status.as_u16());
        let shows = |signs: &[&str]| is_about_the_prompt && signs.iter().any(|sign| whole.contains(sign));
        let pause = retry_after(response).or_else(|| retry_delay(error));
        let is_busy = [408, 429].contains(&status.as_u16()) || status.is_server_error() || pause.is_some();
        let (kind, detail) = match status.as_u16() {
            // The body is left out, since it is where services quote the key.
            401 => (Kind::Lasting, "check the key in the variable `key_env` names".to_owned()),
            300..=399 => (Kind::Lasting, "redirects are not followed; name the final `endpoint`".to_owned()),
            _ if shows(&SIGNS_OF_A_FILTER) => {
                (Kind::PromptRefused, format!("the service's content filter refused the prompt: {said}"))
            }
            _ if shows(&SIGNS_OF_A_LONG_PROMPT) => {
                (Kind::PromptRefused, format!("the prompt is too long for the model: {said}"))
            }
            // An account that has run out of credit gets 429 too.
            _ if is_busy && error["code"] != "insufficient_quota" => (Kind::Passing(pause), said),
            _ if shows(&["seed"]) => (Kind::Lasting, format!("{said}; `seed=unset` sends no seed")),
            _ => (Kind::Lasting, said),
        };
        Self { cause: format!("{status}: {detail}"), kind }
    }
}

/// The start of what the server said, fit for a log.
pub fn quote(response: &Response, json: &Value, key: &Key) -> String {
    // JSON is written again, so that no escape in it can disguise the key.
    let whole = if json.is_null() { String::from_utf8_lossy(&response.body).into() } else { json.to_string() };
    let said = key.hide_parts_in(json["message"].as_str().or(json.as_str()).unwrap_or(&whole));
    clean_line(&said).chars().take(QUOTED_CHARACTERS).collect()
}

/// An error within a 200 has the status that it would have had as its `code`.
fn status_within(error: &Value) -> Option<StatusCode> {
    let code = error["code"].as_u64().or_else(|| error["code"].as_str()?.parse().ok())?;
    StatusCode::from_u16(code.try_into().ok()?).ok().filter(|status| status.as_u16() >= 400)
}

/// Retry-After is a number of seconds or a date.
fn retry_after(response: &Response) -> Option<Duration> {
    let value = response.headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    let until = || httpdate::parse_http_date(value).ok().map(|date| date.duration_since(SystemTime::now()));
    seconds(value).or_else(|| Some(until()?.unwrap_or_default().min(LONGEST_PAUSE)))
}

/// Google's services give the pause among an error's details, as `"retryDelay": "37s"`.
fn retry_delay(error: &Value) -> Option<Duration> {
    error["details"].as_array()?.iter().find_map(|detail| seconds(detail["retryDelay"].as_str()?.strip_suffix('s')?))
}

fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse::<f64>().ok()?.clamp(0.0, LONGEST_PAUSE.as_secs_f64())).ok()
}
