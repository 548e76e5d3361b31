//! The way to the model, as an agent sees it: a call that blocks until there is a reply or the service is given up.

mod allowance;
mod cache;
mod chat;
mod endpoint;
mod key;
mod service;
mod setback;
mod usage;

use std::sync::{Arc, mpsc};

use cache::Cache;
use chat::Sampling;
pub use chat::{Message, Reply};
use parlour_sdk::{Failure, Param, Params, SpecError, Stream};
use service::Service;
use setback::QUOTED_CHARACTERS;
use tokio::runtime::Runtime;
use usage::Usage;

const MORE_TOKENS: &str = "raise `max_tokens` or `max_completion_tokens`";

pub struct Client {
    sampling: Sampling,
    shared: Arc<(Service, Cache)>,
    /// `None` only while it is being dropped.
    runtime: Option<Runtime>,
}

impl Client {
    pub fn params(max_tokens: i64) -> Vec<Param> {
        [Service::params(), Sampling::params(max_tokens), vec![Cache::param()], Usage::params()].concat()
    }

    pub fn new(params: &Params) -> Result<Self, SpecError> {
        let (service, sampling) = (Service::new(params)?, Sampling::new(params)?);
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let runtime = runtime.map_err(|error| format!("cannot start a thread for its requests: {error}"))?;
        Ok(Self { sampling, shared: Arc::new((service, Cache::new(params)?)), runtime: Some(runtime) })
    }

    /// The model's reply to `messages`. One that spent all its tokens on thinking is a fault, not a wrong answer.
    pub fn ask(&self, messages: &[Message], stream: &mut Stream) -> Result<Reply, Failure> {
        let (shared, request) = (Arc::clone(&self.shared), self.sampling.request(messages, stream));
        // A channel rather than `block_on`, which panics if the arena calls from a runtime of its own.
        let (sender, receiver) = mpsc::channel();
        if let Some(runtime) = &self.runtime {
            runtime.spawn(async move {
                let (service, cache) = &*shared;
                service.usage.asked.add(1);
                let _ =
                    sender.send(cache.get(service.address(), &request.identity, service.complete(&request.body)).await);
            });
        }
        let reply = receiver.recv().unwrap_or_else(|_| Err(Failure::Unavailable("the request was dropped".into())))?;
        if reply.is_cut_off && reply.said().is_empty() {
            self.shared.0.usage.unreadable.add(1);
            return Err(Failure::Fault(format!("the model ran out of tokens before it said anything; {MORE_TOKENS}")));
        }
        Ok(reply)
    }

    /// The move that `read` finds in the reply. If it finds none, the model gets one `reminder`, and then forfeits.
    pub fn ask_for<T>(
        &self,
        mut messages: Vec<Message>,
        reminder: &str,
        stream: &mut Stream,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<(T, Reply), Failure> {
        let mut last = Reply::default();
        for _ in 0..2 {
            last = self.ask(&messages, stream)?;
            if let Some(found) = last.conclusion().and_then(&read) {
                return Ok((found, last));
            }
            self.shared.0.usage.unreadable.add(1);
            messages.extend([Message::assistant(last.said()), Message::user(reminder)]);
        }
        let said: String = last.text.chars().take(QUOTED_CHARACTERS).collect();
        Err(Failure::Fault(match last.is_cut_off {
            true => format!("the model ran out of tokens before it named a move; {MORE_TOKENS}. It said {said:?}"),
            false => format!("the model named no move, even when reminded; it said {said:?}"),
        }))
    }

    pub fn usage(&self) -> String {
        self.shared.0.usage.line(self.shared.1.hits.get())
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // An ordinary drop would wait for a slow name lookup, and panic inside another runtime.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}
