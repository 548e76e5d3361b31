//! What an entrant has used.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parlour_sdk::{Param, Params, SpecError};
use serde_json::Value;

const TOKENS_A_PRICE: f64 = 1e6;

#[derive(Default)]
pub struct Counter(AtomicU64);

impl Counter {
    /// Returns whether the count was below `cap`. It never passes it.
    pub fn add_up_to(&self, amount: u64, cap: u64) -> bool {
        let add = |count: u64| (count < cap).then(|| count.saturating_add(amount).min(cap));
        self.0.fetch_update(Relaxed, Relaxed, add).is_ok()
    }

    pub fn add(&self, amount: u64) {
        self.add_up_to(amount, u64::MAX);
    }

    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

#[derive(Default)]
pub struct Usage {
    pub asked: Counter,
    pub requests: Counter,
    pub failed: Counter,
    pub unreadable: Counter,
    prompt_tokens: Counter,
    completion_tokens: Counter,
    /// Of tokens in and tokens out.
    prices: Option<(f64, f64)>,
}

impl Usage {
    pub fn params() -> Vec<Param> {
        let price = |name, about| Param::number(name, 0.0, 0.0..=1e9, about).unset();
        vec![
            price("price_in", "the price of a million tokens of prompt, for the leaderboard's cost"),
            price("price_out", "the price of a million tokens of reply"),
        ]
    }

    pub fn new(params: &Params) -> Result<Self, SpecError> {
        match (params.optional::<f64>("price_in")?, params.optional::<f64>("price_out")?) {
            (Some(_), None) | (None, Some(_)) => Err("give both `price_in` and `price_out`, or neither".into()),
            (of_prompt, of_reply) => Ok(Self { prices: of_prompt.zip(of_reply), ..Self::default() }),
        }
    }

    /// Adds a response's `usage`. Some services count a model's thoughts only in the total, and charge them as reply.
    pub fn count_tokens(&self, usage: &Value) {
        let count = |name: &str| usage[name].as_u64().unwrap_or(0);
        let prompt = count("prompt_tokens");
        self.prompt_tokens.add(prompt);
        self.completion_tokens.add(count("completion_tokens").max(count("total_tokens").saturating_sub(prompt)));
    }

    /// Leaderboards read the clauses `tokens` and `cost`.
    pub fn line(&self, cached: u64) -> String {
        let (tokens_in, tokens_out) = (self.prompt_tokens.get(), self.completion_tokens.get());
        let cost = self.prices.map(|(price_in, price_out)| {
            format!("; cost: {:.8}", (tokens_in as f64 * price_in + tokens_out as f64 * price_out) / TOKENS_A_PRICE)
        });
        format!(
            "prompts: {} ({cached} cached, {} unreadable); requests: {} ({} failed); tokens: {tokens_in} in, {tokens_out} out{}",
            self.asked.get(),
            self.unreadable.get(),
            self.requests.get(),
            self.failed.get(),
            cost.unwrap_or_default().trim_end_matches('0').trim_end_matches('.'),
        )
    }
}
