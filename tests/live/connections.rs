//! Connections are kept alive, counted, and not held by a client that has stopped reading.

use std::{
    io::{BufRead, BufReader, ErrorKind, Read, Write},
    net::TcpStream,
    time::Duration,
};

use serde_json::json;

use crate::client::{Served, eventually};

/// The status of the next answer, whose body is skipped.
fn status(reader: &mut BufReader<TcpStream>) -> u16 {
    let head: Vec<_> = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    reader.read_exact(&mut vec![0; length.unwrap_or(0)]).unwrap();
    head.first().expect("the connection is still open")[9..12].parse().unwrap()
}

#[test]
fn a_body_that_follows_its_headers_is_read_on_every_route() {
    let server = Served::new(&[]);
    let opponent = server.opponent(json!({"game": "leduc", "agent": "random", "seat": 0}));
    server.post(&opponent, "/events", json!({"events": [{"type": "dealt", "seat": 0, "card": 0}]})).ok();
    let table = server.table("leduc", &["-", "-"]).remove(0);
    let requests = [
        (format!("POST {}/action", opponent.path), opponent.token.as_str(), 200),
        (format!("POST {}/resign", table.path), &table.token, 200),
        (format!("POST {}/actions", table.path), "wrong", 401),
        ("POST /nowhere".to_owned(), "", 404),
        (format!("DELETE {}", opponent.path), &opponent.token, 204),
        ("GET /v1/menu".to_owned(), "", 200),
    ];
    let mut stream = server.connect();
    let mut reader = BufReader::new(stream.try_clone().unwrap());
    for (request, token, expected) in requests {
        let headers = format!("Host: {}\r\nAuthorization: Bearer {token}\r\nContent-Length: 2", server.0);
        stream.write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
        // Python's http.client also sends the two apart.
        std::thread::sleep(Duration::from_millis(100));
        stream.write_all(b"{}").unwrap();
        assert_eq!(status(&mut reader), expected, "{request}");
    }
}

#[test]
fn sockets_count_as_connections_and_cannot_crowd_out_requests() {
    let server = Served::new(&["--max-tables", "1", "--max-stall", "600"]);
    let seats = server.table("leduc", &["-", "-"]);
    let mut sockets: Vec<_> = (0..4).map(|at| server.socket(&seats[at % 2], "").unwrap()).collect();
    assert_eq!(server.socket(&seats[0], "").err(), Some(429));

    let mut held = Vec::new();
    let mut hold_one = || {
        let mut reader = BufReader::new(server.connect());
        let request = format!("GET /nowhere HTTP/1.1\r\nHost: {}\r\n\r\n", server.0);
        let is_held = reader.get_mut().write_all(request.as_bytes()).is_ok() && status(&mut reader) == 404;
        held.extend(is_held.then_some(reader));
        is_held
    };
    (0..256).for_each(|_| eventually(&mut hold_one));
    assert_eq!(status(&mut BufReader::new(server.connect())), 429);
    sockets.pop();
    eventually(hold_one);
}

#[test]
fn a_client_that_asks_and_never_reads_is_dropped() {
    let server = Served::new(&["--max-stall", "1"]);
    let mut stream = server.connect();
    stream.set_write_timeout(Some(Duration::from_millis(100))).unwrap();
    let requests = format!("GET /web/table.js HTTP/1.1\r\nHost: {}\r\n\r\n", server.0).repeat(100);
    let mut sent = 0;
    eventually(|| match stream.write(&requests.as_bytes()[sent % requests.len()..]) {
        Ok(more) => {
            sent += more;
            false
        }
        Err(error) => !matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut),
    });
}
