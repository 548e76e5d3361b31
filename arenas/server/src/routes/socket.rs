//! A seat's views as they change, over a WebSocket.

use std::{
    net::IpAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    Extension,
    extract::{
        Query, State,
        ws::{Message, WebSocket, WebSocketUpgrade},
    },
    http::StatusCode,
    response::Response,
};
use serde::Serialize;
use tokio::sync::Semaphore;

use super::{
    extract::{AtTable, SOCKET_PROTOCOL},
    tables::{Cursor, Play},
};
use crate::{app::App, guard::Peer, problem::Problem, table::TableRoom, token::Token};

/// A peer that does not answer a ping for this long has gone.
const PATIENCE: Duration = Duration::from_secs(20);
const READ_BUFFER: usize = 4096;

/// Sends the seat's view at once, and again whenever it changes.
///
/// A client may send moves, as to `/actions`; a refusal comes back as a `Problem`. A browser gives its token as a
/// second protocol: `new WebSocket(url, ["parlour.v1", token])`.
#[utoipa::path(get, path = "/v1/tables/{id}/socket", tag = "tables", security(("token" = [])),
    params(("id" = String, Path), ("since" = Option<usize>, Query, description = "The first event to send")),
    responses((status = SWITCHING_PROTOCOLS, description = "Each message is a `TableView` or a `Problem`"),
        (status = "default", description = "A refusal", body = Problem)))]
pub async fn socket(
    State(app): State<Arc<App>>,
    Extension(Peer(address)): Extension<Peer>,
    AtTable(room, token): AtTable,
    Query(Cursor { since, .. }): Query<Cursor>,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Problem> {
    let slot = |sockets: &Arc<Semaphore>, whose: &str| {
        let refusal = |_| Problem::new(StatusCode::TOO_MANY_REQUESTS, format!("{whose} has too many open sockets"));
        sockets.clone().try_acquire_owned().map_err(refusal)
    };
    let slots = (slot(&room.sockets[room.greet(&token)?], "this seat")?, slot(&app.sockets, "the server")?);
    let limit = app.limits.max_body as usize;
    let upgrade = upgrade.protocols([SOCKET_PROTOCOL]).read_buffer_size(READ_BUFFER);
    Ok(upgrade.max_message_size(limit).max_frame_size(limit).on_upgrade(move |socket| async move {
        Line { app, room, token, address, socket }.serve(since).await;
        drop(slots);
    }))
}

struct Line {
    app: Arc<App>,
    room: Arc<TableRoom>,
    token: Token,
    address: IpAddr,
    socket: WebSocket,
}

impl Line {
    /// Runs until the peer goes, the table closes or the token is replaced.
    async fn serve(mut self, mut since: usize) -> Option<()> {
        let (mut shown, mut awaits_pong) = (self.room.watch(), false);
        let mut pings = tokio::time::interval_at((Instant::now() + PATIENCE).into(), PATIENCE);
        pings.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        shown.mark_changed();
        loop {
            tokio::select! {
                changed = shown.changed() => {
                    changed.ok()?;
                    let view = shown.borrow_and_update().view(&self.token, since);
                    match view {
                        Ok(view) => {
                            since = view.view.next;
                            self.send(json(&view)).await?;
                        }
                        Err(problem) => return self.hang_up(problem).await,
                    }
                }
                message = self.socket.recv() => {
                    awaits_pong = false;
                    let Ok(message) = message? else {
                        let limit = self.app.limits.max_body;
                        return self.hang_up(Problem::bad_request(format!("a message is text, of up to {limit} bytes"))).await;
                    };
                    if let Err(problem) = self.take(message).await {
                        self.send(json(&problem)).await?;
                    }
                }
                _ = pings.tick() => {
                    if std::mem::replace(&mut awaits_pong, true) {
                        return None;
                    }
                    self.send(Message::Ping(Default::default())).await?;
                }
            }
        }
    }

    async fn take(&mut self, message: Message) -> Result<(), Problem> {
        self.app.rate.charge(self.address, 1, Instant::now())?;
        match message {
            Message::Text(text) => {
                self.app.rooms.touch(&self.room.id);
                parlour_live::from_json::<Play>(&text)?.make(&self.app, &self.room, self.token.clone()).await
            }
            Message::Binary(_) => Err(Problem::bad_request("a message is JSON text")),
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) => Ok(()),
        }
    }

    async fn send(&mut self, message: Message) -> Option<()> {
        self.socket.send(message).await.ok()
    }

    async fn hang_up(&mut self, problem: Problem) -> Option<()> {
        self.send(json(&problem)).await?;
        self.send(Message::Close(None)).await
    }
}

fn json(value: &impl Serialize) -> Message {
    Message::text(serde_json::to_string(value).unwrap_or_default())
}
