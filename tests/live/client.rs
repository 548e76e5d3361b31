//! A server on a free loopback port, and a client that keeps every byte.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tungstenite::{WebSocket, client::IntoClientRequest};

/// Long enough for any machine; it only keeps a broken test from hanging.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn parlour() -> Command {
    Command::new(env!("CARGO_BIN_EXE_parlour"))
}

/// `parlour serve`, killed when dropped.
pub struct Served {
    pub client: Client,
    child: Child,
}

impl Served {
    pub fn new(flags: &[&str]) -> Self {
        let rate = if flags.contains(&"--max-rate") { &[][..] } else { &["--max-rate", "100000"] };
        let mut command = parlour();
        let mut child =
            command.args(["serve", "--port", "0"]).args(rate).args(flags).stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { client: Client(line.split('/').nth(2).expect("the server says where it is").to_owned()), child }
    }
}

impl std::ops::Deref for Served {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Holds the server's address.
pub struct Client(pub String);

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

/// A game's path, and a token for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Pass {
    pub path: String,
    pub token: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert!((200..300).contains(&self.status), "{self:?}");
        self.json()
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, cause: &str) {
        assert_eq!(self.status, status, "{self:?}");
        assert!(self.json()["error"]["message"].as_str().unwrap().contains(cause), "no `{cause}` in {self:?}");
    }
}

impl Client {
    /// `request` is a method and a path.
    pub fn send(&self, request: &str, headers: &[&str], body: impl AsRef<[u8]>) -> Reply {
        let (mut stream, body) = (self.connect(), body.as_ref());
        let mut lines = vec![format!("{request} HTTP/1.1"), format!("Content-Length: {}", body.len())];
        lines.extend(headers.iter().chain(&["Connection: close"]).map(|&header| header.to_owned()));
        if !headers.iter().any(|header| header.starts_with("Host")) {
            lines.push(format!("Host: {}", self.0));
        }
        stream.write_all(&[lines.join("\r\n").as_bytes(), b"\r\n\r\n", body].concat()).unwrap();
        let mut reply = Vec::new();
        // A server that refuses a body unread may reset the connection after its answer.
        let _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8(reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").expect("an answer");
        Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    pub fn call(&self, method: &str, pass: &Pass, route: &str, body: &Value) -> Reply {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.send(&format!("{method} {}{route}", pass.path), &[&format!("Authorization: Bearer {}", pass.token)], body)
    }

    pub fn get(&self, pass: &Pass, route: &str) -> Reply {
        self.call("GET", pass, route, &Value::Null)
    }

    pub fn post(&self, pass: &Pass, route: &str, body: Value) -> Reply {
        self.call("POST", pass, route, &body)
    }

    /// `seats` are agents, or `-` for a client.
    pub fn ask_for_table(&self, game: &str, seats: &[&str], headers: &[&str]) -> Reply {
        let seats: Vec<_> =
            seats.iter().map(|&seat| if seat == "-" { json!({}) } else { json!({"agent": seat}) }).collect();
        self.send("POST /v1/tables", headers, json!({"game": game, "seats": seats}).to_string())
    }

    pub fn table(&self, game: &str, seats: &[&str]) -> Vec<Pass> {
        passes(&self.ask_for_table(game, seats, &[]).ok())
    }

    pub fn opponent(&self, setup: Value) -> Pass {
        let opened = self.send("POST /v1/opponents", &[], setup.to_string()).ok();
        Pass { path: format!("/v1/opponents/{}", text(&opened["id"])), token: text(&opened["token"]) }
    }

    /// The view, once the agents have moved.
    pub fn settled(&self, pass: &Pass) -> Value {
        self.get(pass, "?wait=30").ok()
    }

    /// Makes the first legal move, and returns the view once the agents have answered.
    pub fn move_on(&self, pass: &Pass, view: &Value) -> Value {
        self.post(pass, "/actions?wait=30", json!({"turn": view["turn"], "action": view["legal"][0]})).ok()
    }

    pub fn play_out(&self, pass: &Pass) -> Value {
        let mut view = self.settled(pass);
        while view["outcome"].is_null() {
            view = self.move_on(pass, &view);
        }
        view
    }

    /// Opens a socket as a browser does. The error is the status of the refusal.
    pub fn socket(&self, pass: &Pass, query: &str) -> Result<Socket, u16> {
        let mut request = format!("ws://{}{}/socket{query}", self.0, pass.path).into_client_request().unwrap();
        request.headers_mut().insert("Sec-WebSocket-Protocol", format!("parlour.v1, {}", pass.token).parse().unwrap());
        match tungstenite::client(request, self.connect()) {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(reply))) => Err(reply.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.0).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }
}

pub struct Socket(WebSocket<TcpStream>);

impl Socket {
    pub fn say(&mut self, text: impl ToString) {
        self.0.send(text.to_string().into()).unwrap();
    }

    pub fn hear(&mut self) -> Value {
        loop {
            if let tungstenite::Message::Text(text) = self.0.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }
}

/// Waits until `holds`.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(50));
    }
}

pub fn passes(opened: &Value) -> Vec<Pass> {
    let pass = |seat: &Value| Pass { path: format!("/v1/tables/{}", text(&opened["id"])), token: text(&seat["token"]) };
    opened["seats"].as_array().unwrap().iter().map(pass).collect()
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

/// A bank of open questions, whose answers all start with `secret`.
pub fn write_bank(path: &std::path::Path, secret: &str) {
    let line = |n: usize| json!({"question": format!("Riddle {n}?"), "answer": format!("{secret} {n}"), "category": format!("Kind {}", n % 5)});
    std::fs::write(path, (0..150).map(|n| format!("{}\n", line(n))).collect::<String>()).unwrap();
}
