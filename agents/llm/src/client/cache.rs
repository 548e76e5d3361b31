//! Replies that need not be paid for twice: in memory, and in a file if the operator names one.

use std::{
    collections::HashMap,
    fs::{File, OpenOptions},
    io::{self, Read, Write},
    sync::Arc,
};

use parlour_sdk::{Failure, Param, Params, Seed, SpecError};
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, OnceCell};

use super::{chat::Reply, usage::Counter};

/// The first line of a cache file. A change to [`Line`] or to the digest needs a new version.
const HEADER: &str = "{\"parlour_llm_cache\":1}\n";
const MAX_FILE_BYTES: u64 = 1 << 30;
const MAX_ENTRIES: usize = 1_000_000;

#[derive(Serialize, Deserialize)]
struct Line {
    digest: Seed,
    reply: Reply,
}

pub struct Cache {
    pub hits: Counter,
    capacity: usize,
    /// A cell that is being filled makes others with the same request wait for it.
    replies: Mutex<HashMap<Seed, Arc<OnceCell<Reply>>>>,
    file: Option<(String, File)>,
}

impl Cache {
    /// It is text and not a path, since what a cache holds is no part of the agent's identity.
    pub fn param() -> Param {
        Param::text("cache", "memory", "where replies are kept: memory, off, or a file that lasts between runs")
    }

    pub fn new(params: &Params) -> Result<Self, SpecError> {
        let place: String = params.get("cache")?;
        let capacity = if place == "off" { 0 } else { MAX_ENTRIES };
        let mut cache = Self { hits: Counter::default(), capacity, replies: Mutex::default(), file: None };
        if !["off", "memory"].contains(&place.as_str()) {
            let (file, lines) = open(&place).map_err(|error| format!("the cache `{place}`: {error}"))?;
            // A file may hold a service's failure as a blank reply, which is asked for again.
            let lines = lines.into_iter().filter(|line| !line.reply.is_blank());
            let entries = lines.map(|line| (line.digest, Arc::new(OnceCell::from(line.reply))));
            cache.replies.get_mut().extend(entries);
            cache.file = Some((place, file));
        }
        Ok(cache)
    }

    /// The kept reply to `request`, or else the one that `fetch` brings. A failure is not kept.
    pub async fn get(
        &self,
        address: &str,
        request: &str,
        fetch: impl Future<Output = Result<Reply, Failure>>,
    ) -> Result<Reply, Failure> {
        let digest = Seed(0).derive_from(address.as_bytes()).derive_from(request.as_bytes());
        let cell = {
            let mut replies = self.replies.lock().await;
            match replies.len() < self.capacity {
                true => Arc::clone(replies.entry(digest).or_default()),
                false => replies.get(&digest).cloned().unwrap_or_default(),
            }
        };
        let mut is_hit = true;
        let reply = cell.get_or_try_init(async || {
            is_hit = false;
            self.write(Line { digest, reply: fetch.await? }).map_err(Failure::Unavailable)
        });
        let reply = reply.await?.clone();
        self.hits.add(is_hit.into());
        Ok(reply)
    }

    fn write(&self, line: Line) -> Result<Reply, String> {
        if let Some((path, file)) = self.file.as_ref().filter(|_| !line.reply.is_blank()) {
            // One write to a file that is open for appending, so that entrants may share it.
            let text = serde_json::to_string(&line).map_err(|error| error.to_string())? + "\n";
            let mut file: &File = file;
            file.write_all(text.as_bytes()).map_err(|error| format!("cannot write the cache `{path}`: {error}"))?;
        }
        Ok(line.reply)
    }
}

/// A line that a killed run left unfinished is passed over: its request is simply made again.
fn open(path: &str) -> io::Result<(File, Vec<Line>)> {
    let mut options = OpenOptions::new();
    // It holds answers to the bank.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.read(true).append(true).create(true).open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
        return Err(io::Error::other("it must be an ordinary file of at most 1 GiB"));
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    if bytes.is_empty() {
        file.write_all(HEADER.as_bytes())?;
    } else if !bytes.starts_with(HEADER.trim_end().as_bytes()) {
        return Err(io::Error::other(format!("{}, and has been left as it is", describe_foreign(&bytes))));
    } else if !bytes.ends_with(b"\n") {
        file.write_all(b"\n")?;
    }
    Ok((file, bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect()))
}

fn describe_foreign(bytes: &[u8]) -> String {
    let first_line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let header: HashMap<String, u64> = serde_json::from_slice(first_line).unwrap_or_default();
    match header.get("parlour_llm_cache") {
        Some(version @ 2..) => format!("it has version {version}, needs a newer Parlour"),
        _ => "it is not a cache".to_owned(),
    }
}
