//! The API key. It has no `Debug` or `Display`, and leaves this file only as a header.

use std::env;

use http::HeaderValue;
use parlour_sdk::{Param, Params, SpecError};

/// Not a provider's own variable, or that provider's key would go to whatever endpoint was named.
const DEFAULT_VARIABLE: &str = "PARLOUR_LLM_KEY";

/// Local servers are often given a key such as `x`, and hiding that would garble every reply.
const SHORTEST_SECRET: usize = 8;

/// How many characters of either end of a key a service shows when it masks the rest.
const SHOWN_END: usize = 4;

pub struct Key(Option<(String, HeaderValue)>);

impl Key {
    pub fn param() -> Param {
        Param::text("key_env", DEFAULT_VARIABLE, "the environment variable that holds the API key")
    }

    pub fn new(params: &Params) -> Result<Self, SpecError> {
        let variable: String = params.get("key_env")?;
        if !variable.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return Err("`key_env` is the name of an environment variable, never the key itself".into());
        }
        let key = env::var_os(&variable).unwrap_or_default().to_string_lossy().trim().to_owned();
        match key.as_str() {
            "" if variable == DEFAULT_VARIABLE => Ok(Self(None)),
            "" => Err("the environment variable that `key_env` names is not set".into()),
            _ => {
                let header = HeaderValue::try_from(format!("Bearer {key}")).ok().filter(|_| key.is_ascii());
                let mut header =
                    header.ok_or_else(|| format!("the key in {variable} has a character that no key has"))?;
                header.set_sensitive(true);
                Ok(Self(Some((key, header))))
            }
        }
    }

    pub fn header(&self) -> Option<HeaderValue> {
        self.0.as_ref().map(|(_, header)| header.clone())
    }

    /// `text`, which came from the server and so might quote the key, without it.
    pub fn hide_in(&self, text: &str) -> String {
        match &self.0 {
            Some((key, _)) if key.len() >= SHORTEST_SECRET => text.replace(key, "[key]"),
            _ => text.to_owned(),
        }
    }

    /// As [`hide_in`](Self::hide_in), and without any word that holds an end of the key, as a masked key does.
    pub fn hide_parts_in(&self, text: &str) -> String {
        let Some((key, _)) = self.0.as_ref().filter(|(key, _)| key.len() >= SHORTEST_SECRET) else {
            return text.to_owned();
        };
        let ends = [&key[..SHOWN_END], &key[key.len() - SHOWN_END..]];
        let is_gap = |c: char| c.is_whitespace() || "\"',:".contains(c);
        let hide = |piece: &str| match ends.iter().any(|end| piece.contains(end)) {
            true => format!("[key]{}", &piece[piece.trim_end_matches(is_gap).len()..]),
            false => piece.to_owned(),
        };
        self.hide_in(text).split_inclusive(is_gap).map(hide).collect()
    }
}
