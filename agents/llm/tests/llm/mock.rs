//! A scripted chat-completions server.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::Instant,
};

use serde_json::{Value, json};

#[derive(Clone)]
pub struct Request {
    pub head: String,
    pub body: Value,
    pub at: Instant,
}

impl Request {
    pub fn last_message(&self) -> &str {
        self.body["messages"].as_array().unwrap().last().unwrap()["content"].as_str().unwrap()
    }
}

pub struct Mock {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Mock {
    /// `script` gets each request with its number, from 0, and returns the raw response.
    pub fn new(script: impl Fn(usize, &Request) -> String + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Self { url: format!("http://{}", listener.local_addr().unwrap()), requests: Arc::default() };
        let (requests, script) = (Arc::clone(&mock.requests), Arc::new(script));
        thread::spawn(move || {
            for mut socket in listener.incoming().flatten() {
                let (requests, script) = (Arc::clone(&requests), Arc::clone(&script));
                thread::spawn(move || {
                    let request = read_request(&socket)?;
                    let mut seen = requests.lock().unwrap();
                    seen.push(request.clone());
                    let number = seen.len() - 1;
                    drop(seen);
                    socket.write_all(script(number, &request).as_bytes()).ok()
                });
            }
        });
        mock
    }

    pub fn saying(text: &'static str) -> Self {
        Self::new(move |_, _| says(text))
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }

    pub fn spec(&self, settings: &str) -> String {
        let backoff = if settings.contains("backoff") { "" } else { ",backoff=0" };
        format!("llm:endpoint={}{backoff}{settings}", self.url)
    }
}

/// `None` for anything but plain HTTP.
fn read_request(socket: &TcpStream) -> Option<Request> {
    let (mut reader, mut head) = (BufReader::new(socket), String::new());
    reader.fill_buf().ok().filter(|start| start.starts_with(b"P"))?;
    while !head.ends_with("\r\n\r\n") {
        reader.read_line(&mut head).ok().filter(|&read| read > 0)?;
    }
    let mut body = vec![0; head.lines().find_map(|line| line.strip_prefix("content-length: "))?.parse().ok()?];
    reader.read_exact(&mut body).ok()?;
    Some(Request { head, body: serde_json::from_slice(&body).ok()?, at: Instant::now() })
}

/// `status` may run on into header lines.
pub fn response(status: &str, body: impl ToString) -> String {
    let body = body.to_string();
    format!("HTTP/1.1 {status}\r\ncontent-length: {}\r\n\r\n{body}", body.len())
}

/// A completion that ended for this reason.
pub fn finishes(text: &str, reason: &str) -> String {
    response("200 OK", json!({"choices": [{"message": {"content": text}, "finish_reason": reason}]}))
}

pub fn says(text: &str) -> String {
    let usage = json!({"prompt_tokens": 40, "completion_tokens": 2});
    response("200 OK", json!({"choices": [{"message": {"content": text}}], "usage": usage}))
}
