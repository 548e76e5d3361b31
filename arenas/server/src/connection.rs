//! A connection that holds its place in the limit for as long as it is open, as a WebSocket too, and that does not
//! wait for ever on a client that has stopped reading.

use std::{
    io::{self, IoSlice, Write},
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
    time::Duration,
};

use axum::http::StatusCode;
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::TcpStream,
    sync::{OwnedSemaphorePermit, Semaphore},
    time::Sleep,
};

use crate::problem::Problem;

pub struct Connection {
    stream: TcpStream,
    patience: Duration,
    /// Runs from the first write that must wait until the next flush, so that reading a little does not reset it.
    deadline: Option<Pin<Box<Sleep>>>,
    _slot: OwnedSemaphorePermit,
}

impl Connection {
    /// With no slot left, the client is told so at once.
    pub fn admit(stream: TcpStream, slots: &Arc<Semaphore>, patience: Duration) -> Option<Self> {
        let Ok(slot) = slots.clone().try_acquire_owned() else {
            let status = StatusCode::TOO_MANY_REQUESTS;
            let body = serde_json::to_string(&Problem::new(status, "the server has too many connections")).ok()?;
            let head = format!("content-type: application/json\r\ncontent-length: {}", body.len());
            let answer = format!("HTTP/1.1 {status}\r\n{head}\r\nretry-after: 1\r\nconnection: close\r\n\r\n{body}");
            let _ = stream.into_std().and_then(|mut stream| stream.write(answer.as_bytes()));
            return None;
        };
        let _ = stream.set_nodelay(true);
        Some(Self { stream, patience, deadline: None, _slot: slot })
    }
}

impl AsyncRead for Connection {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        parts: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        if let written @ Poll::Ready(_) = Pin::new(&mut self.stream).poll_write_vectored(cx, parts) {
            return written;
        }
        let patience = self.patience;
        ready!(self.deadline.get_or_insert_with(|| Box::pin(tokio::time::sleep(patience))).as_mut().poll(cx));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.deadline = None;
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
