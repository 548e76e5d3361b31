//! Keeps within a service's limits and the operator's, and decides when the service is down.

use std::time::{Duration, Instant};

use parlour_sdk::{Failure, Param, Params, SpecError};
use serde_json::Value;
use tokio::{
    sync::{Mutex, Semaphore},
    time::{sleep, timeout},
};

use super::{
    allowance::Allowance,
    chat::Reply,
    endpoint::Endpoint,
    key::Key,
    setback::{Kind, Setback, quote},
    usage::Usage,
};

pub struct Service {
    pub usage: Usage,
    endpoint: Endpoint,
    key: Key,
    slots: Semaphore,
    /// From the last pause that the service asked for. It holds back every request, not only the one that was refused.
    quiet_until: Mutex<Instant>,
    timeout: Duration,
    retries: u32,
    backoff: Duration,
    max_wait: Duration,
    allowance: Allowance,
}

impl Service {
    pub fn params() -> Vec<Param> {
        vec![
            Param::text("endpoint", "", "the base URL of an OpenAI-compatible API, usually ending in /v1"),
            Key::param(),
            Param::integer("concurrency", 4, 1..=1024, "requests in flight at once"),
            Param::number("timeout", 60.0, 0.001..=3600.0, "seconds for one request"),
            Param::integer("retries", 3, 0..=20, "further attempts after a failure that may pass"),
            Param::number("backoff", 0.5, 0.0..=3600.0, "seconds before the first retry, doubled for each after it"),
            Param::number("max_wait", 60.0, 0.0..=3600.0, "the most seconds that it waits before an attempt"),
            Param::integer(
                "max_requests",
                10_000,
                0..=1_000_000_000,
                "the cap on requests in one run, retries included",
            ),
        ]
    }

    pub fn new(params: &Params) -> Result<Self, SpecError> {
        let url: Option<String> = params.optional("endpoint")?;
        let url = url.ok_or("it needs `endpoint=URL`, the base of an OpenAI-compatible API, usually ending in /v1")?;
        let seconds = |name| params.get(name).map(Duration::from_secs_f64);
        Ok(Self {
            usage: Usage::new(params)?,
            endpoint: Endpoint::new(&url)?,
            key: Key::new(params)?,
            slots: Semaphore::new(params.get("concurrency")?),
            quiet_until: Mutex::new(Instant::now()),
            timeout: seconds("timeout")?,
            retries: params.get("retries")?,
            backoff: seconds("backoff")?,
            max_wait: seconds("max_wait")?,
            allowance: Allowance::new(params.get("max_requests")?),
        })
    }

    pub fn address(&self) -> &str {
        &self.endpoint.address
    }

    /// The reply to `request`. A prompt that the service refuses is the entrant's fault, since asking again cannot help.
    pub async fn complete(&self, request: &str) -> Result<Reply, Failure> {
        // Held through the pauses too, so that a struggling service is not sent new work in their place.
        let _slot = self.slots.acquire().await.map_err(|error| Failure::Unavailable(error.to_string()))?;
        let mut retry = 0;
        loop {
            self.keep_quiet().await.and_then(|()| self.allowance.spend()).map_err(Failure::Unavailable)?;
            self.usage.requests.add(1);
            let Setback { cause, kind } = match self.attempt(request).await {
                Ok(reply) => return Ok(reply),
                Err(setback) => setback,
            };
            self.usage.failed.add(1);
            if let Kind::Passing(Some(pause)) = kind {
                let mut quiet_until = self.quiet_until.lock().await;
                *quiet_until = (*quiet_until).max(Instant::now() + pause);
            }
            match kind {
                Kind::PromptRefused => return Err(Failure::Fault(cause)),
                Kind::Passing(_) if retry < self.retries => {}
                _ => return Err(Failure::Unavailable(format!("{}: {cause}", self.address()))),
            }
            sleep((self.backoff * (1 << retry)).min(self.max_wait)).await;
            retry += 1;
        }
    }

    async fn keep_quiet(&self) -> Result<(), String> {
        loop {
            let pause = self.quiet_until.lock().await.saturating_duration_since(Instant::now());
            if pause.is_zero() {
                return Ok(());
            }
            if pause > self.max_wait {
                let (address, seconds) = (self.address(), pause.as_secs_f64().ceil());
                return Err(format!("{address} asks for a pause of {seconds} s, which is over `max_wait`"));
            }
            sleep(pause).await;
        }
    }

    async fn attempt(&self, request: &str) -> Result<Reply, Setback> {
        let response = timeout(self.timeout, self.endpoint.post(request, self.key.header())).await;
        let response = response.unwrap_or_else(|_| Err(format!("no reply within {} s", self.timeout.as_secs_f64())));
        let response = response.map_err(Setback::passing)?;
        let json: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        // Gemini wraps an error in an array.
        let json = json.get(0).unwrap_or(&json);
        self.usage.count_tokens(&json["usage"]);
        if let Some(setback) = Setback::find(&response, json, &self.key) {
            return Err(setback);
        }
        let foreign = || Setback::passing(format!("not a chat completion: {}", quote(&response, json, &self.key)));
        let reply = Reply::from_response(json).ok_or_else(foreign)?;
        let openings = reply.openings.iter().map(|(token, chance)| (self.key.hide_in(token), *chance)).collect();
        Ok(Reply { text: self.key.hide_in(&reply.text), openings, ..reply })
    }
}
