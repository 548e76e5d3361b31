//! The chat-completions format: what is sent, and what is kept of the response.

use parlour_sdk::{Param, Params, SpecError, Stream};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::reading::settled;

const ALTERNATIVES: u32 = 10;
/// The values of `finish_reason` at a limit on tokens.
const CUT_OFF: [&str; 3] = ["length", "model_length", "max_tokens"];

#[derive(Clone, Debug, Serialize)]
pub struct Message {
    role: &'static str,
    content: String,
}

impl Message {
    pub fn system(content: impl Into<String>) -> Self {
        Self { role: "system", content: content.into() }
    }

    pub fn user(content: impl Into<String>) -> Self {
        Self { role: "user", content: content.into() }
    }

    /// Some services refuse a conversation in which the assistant said nothing.
    pub fn assistant(content: &str) -> Self {
        Self { role: "assistant", content: if content.is_empty() { "..." } else { content }.to_owned() }
    }
}

/// All of a request but its messages.
pub struct Sampling {
    fields: Value,
    is_random: bool,
    sends_seed: bool,
}

pub struct Request {
    pub body: String,
    /// What the cache knows it by: the body, with its seed even if that is not sent.
    pub identity: String,
}

impl Sampling {
    pub fn params(max_tokens: i64) -> Vec<Param> {
        vec![
            Param::text("model", "", "the model's name; a server with one model may not need it"),
            Param::number("temperature", 0.0, 0.0..=2.0, "how freely it samples").or_words(&["unset"]),
            Param::integer("max_tokens", max_tokens, 1..=100_000, "the longest reply").or_words(&["unset"]),
            Param::integer("max_completion_tokens", 1, 1..=1_000_000, "sent in place of max_tokens, if given").unset(),
            Param::word("seed", &["sent", "unset"], "unset sends no seed, which is otherwise sent if it samples")
                .unset(),
        ]
    }

    pub fn new(params: &Params) -> Result<Self, SpecError> {
        let mut fields = json!({});
        if let Some(model) = params.optional::<String>("model")? {
            fields["model"] = model.into();
        }
        if !params.is("temperature", "unset") {
            fields["temperature"] = params.get::<f64>("temperature")?.into();
        }
        // OpenAI's reasoning models refuse the older name, and many other servers ignore the newer.
        if let Some(limit) = params.optional::<u32>("max_completion_tokens")? {
            fields["max_completion_tokens"] = limit.into();
        } else if !params.is("max_tokens", "unset") {
            fields["max_tokens"] = params.get::<u32>("max_tokens")?.into();
        }
        if params.is("logprobs", "on") {
            (fields["logprobs"], fields["top_logprobs"]) = (true.into(), ALTERNATIVES.into());
        }
        Ok(Self { fields, is_random: !params.is("temperature", "0"), sends_seed: !params.is("seed", "unset") })
    }

    /// A request that samples carries a seed, so that the cache does not give every game the same sample.
    pub fn request(&self, messages: &[Message], stream: &mut Stream) -> Request {
        let mut request = self.fields.clone();
        request["messages"] = json!(messages);
        let unseeded = request.to_string();
        if self.is_random {
            request["seed"] = stream.below(i32::MAX as usize).into();
        }
        let identity = request.to_string();
        Request { body: if self.sends_seed { identity.clone() } else { unseeded }, identity }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reply {
    pub text: String,
    /// What the first token might have been, with probabilities.
    pub openings: Vec<(String, f32)>,
    /// Whether it stopped at the limit on tokens.
    #[serde(default)]
    pub is_cut_off: bool,
}

impl Reply {
    /// `None` if `response` is not a chat completion. A refusal or a reply without text is an empty one.
    pub fn from_response(response: &Value) -> Option<Self> {
        let choice = &response["choices"][0];
        let text = match choice["message"].as_object()?.get("content") {
            Some(Value::Array(parts)) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
            content => content.and_then(Value::as_str).unwrap_or_default().to_owned(),
        };
        let opening = |token: &Value| {
            Some((token["token"].as_str()?.to_owned(), token["logprob"].as_f64()?.min(0.0).exp() as f32))
        };
        let openings = choice["logprobs"]["content"][0]["top_logprobs"].as_array().into_iter().flatten();
        let openings = openings.filter_map(opening).take(ALTERNATIVES as usize).collect();
        let finish = choice["finish_reason"].as_str().unwrap_or_default();
        Some(Self { text, openings, is_cut_off: CUT_OFF.iter().any(|reason| finish.eq_ignore_ascii_case(reason)) })
    }

    /// Whether it ended of itself with nothing in it.
    pub fn is_blank(&self) -> bool {
        !self.is_cut_off && self.text.trim().is_empty()
    }

    /// The text without a reasoning model's thoughts, finished or cut off.
    pub fn said(&self) -> &str {
        self.aloud().trim()
    }

    /// The text in which a move may be looked for. Of a reply that was cut off, that is only an answer that it settled on.
    pub fn conclusion(&self) -> Option<&str> {
        if self.is_cut_off { settled(self.aloud()) } else { Some(self.said()) }
    }

    fn aloud(&self) -> &str {
        let after_thinking = self.text.rsplit("</think>").next().unwrap_or_default();
        after_thinking.split("<think>").next().unwrap_or_default()
    }
}
