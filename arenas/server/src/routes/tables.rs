//! Games that the server runs.

use std::{sync::Arc, time::Duration};

use axum::{
    Json,
    extract::{Query, State},
    http::StatusCode,
};
use parlour_live::{PublicView, Remark, menu::NewTable};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use super::extract::{AtDoor, AtTable, Body, Key, Opening};
use crate::{
    app::App,
    problem::Problem,
    table::{TableRoom, TableView},
    threads::blocking,
    token::Token,
};

const LONGEST_WAIT: u64 = 30;
const LONGEST_RESPONSE: f64 = 1_000_000.0;

/// A table that has been opened.
#[derive(Serialize, ToSchema)]
pub struct OpenedTable {
    id: String,
    /// The token that opens the public view alone.
    spectator: String,
    /// One for each client's seat.
    seats: Vec<SeatToken>,
}

/// The way into one seat.
#[derive(Serialize, ToSchema)]
pub struct SeatToken {
    pub seat: usize,
    pub token: String,
}

/// A client's move.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Play {
    /// The view's `turn`. A repeat of a move that was played succeeds, and does nothing.
    turn: usize,
    /// One of the view's `legal` objects, or a string as a person typed it.
    action: Value,
    /// How long the person took, from when the move was offered to them. It is dropped unless the menu `records_times`.
    seconds: Option<f64>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Cursor {
    /// The first event to send: the `next` of the last view.
    #[serde(default)]
    pub since: usize,
    /// Seconds, up to 30, to wait until the agents have moved and this seat has something to do or to hear.
    #[serde(default)]
    wait: u64,
}

impl Cursor {
    async fn view(&self, room: &TableRoom, token: &Token) -> Result<Json<TableView>, Problem> {
        room.view(token, self.since, self.patience()).await.map(Json)
    }

    fn patience(&self) -> Duration {
        Duration::from_secs(self.wait.min(LONGEST_WAIT))
    }
}

impl Play {
    pub async fn make(self, app: &App, room: &Arc<TableRoom>, token: Token) -> Result<(), Problem> {
        if self.seconds.is_some_and(|seconds| !(0.0..=LONGEST_RESPONSE).contains(&seconds)) {
            return Err(Problem::bad_request(format!("`seconds` must be from 0 to {LONGEST_RESPONSE}")));
        }
        let time = self.seconds.filter(|_| app.records_times).map(Duration::from_secs_f64);
        room.change(move |game| {
            game.hosted.act(game.seat_of(&token)?, &self.action, Some(self.turn))?;
            time.into_iter().for_each(|time| game.hosted.record_response_time(self.turn, time));
            Ok(())
        })
        .await
    }
}

/// Opens a table, and deals.
#[utoipa::path(post, path = "/v1/tables", tag = "tables", request_body = NewTable,
    params(("Idempotency-Key" = Option<String>, Header, description = "With it, a repeat opens no second table")),
    responses((status = CREATED, description = "Its id and tokens", body = OpenedTable),
        (status = "default", description = "A refusal", body = Problem)))]
pub async fn open_table(
    State(app): State<Arc<App>>,
    _: Opening,
    Key(key): Key,
    Body(wanted): Body<NewTable>,
) -> Result<(StatusCode, Json<OpenedTable>), Problem> {
    let (id, deal, dealer) = (app.id_for(key.as_ref(), &wanted), app.next_deal(), app.clone());
    let hosted = blocking(move || {
        let App { menu, keeper, ledger, .. } = &*dealer;
        menu.table(&keeper.lobby, wanted, Some(ledger.seed), deal, |error| keeper.note(error))
    })
    .await?;
    let room = app.open_table(&id, hosted).await?;
    let seats = room.invitations().into_iter().map(|(seat, token)| SeatToken { seat, token: token.0 }).collect();
    Ok((StatusCode::CREATED, Json(OpenedTable { id, seats, spectator: room.spectator().0 })))
}

/// The table as the token's seat may know it.
#[utoipa::path(get, path = "/v1/tables/{id}", tag = "tables", security(("token" = [])),
    params(("id" = String, Path), Cursor),
    responses((status = OK, description = "The view", body = TableView),
        (status = "default", description = "A refusal", body = Problem)))]
pub async fn view(AtTable(room, token): AtTable, Query(cursor): Query<Cursor>) -> Result<Json<TableView>, Problem> {
    cursor.view(&room, &token).await
}

/// What all seats know, for spectators or a chat's channel. `wait` holds it back until there is a new event.
#[utoipa::path(get, path = "/v1/tables/{id}/public", tag = "tables", security(("token" = [])),
    params(("id" = String, Path), Cursor),
    responses((status = OK, description = "The public view", body = PublicView),
        (status = "default", description = "A refusal", body = Problem)))]
pub async fn public_view(
    State(app): State<Arc<App>>,
    AtDoor(room, token): AtDoor,
    Query(cursor): Query<Cursor>,
) -> Result<Json<PublicView>, Problem> {
    let view = room.public_view(&token, cursor.since, cursor.patience()).await?;
    app.rooms.touch(&room.id);
    Ok(Json(view))
}

/// Makes the seat's move.
#[utoipa::path(post, path = "/v1/tables/{id}/actions", tag = "tables", security(("token" = [])), request_body = Play,
    params(("id" = String, Path), Cursor),
    responses((status = OK, description = "The view after the move", body = TableView),
        (status = "default", description = "A refusal", body = Problem)))]
pub async fn act(
    State(app): State<Arc<App>>,
    AtTable(room, token): AtTable,
    Query(cursor): Query<Cursor>,
    Body(play): Body<Play>,
) -> Result<Json<TableView>, Problem> {
    play.make(&app, &room, token.clone()).await?;
    cursor.view(&room, &token).await
}

/// Ends the game, with this seat last.
#[utoipa::path(post, path = "/v1/tables/{id}/resign", tag = "tables", security(("token" = [])),
    params(("id" = String, Path), Cursor),
    responses((status = OK, description = "The last view", body = TableView),
        (status = "default", description = "A refusal", body = Problem)))]
pub async fn resign(AtTable(room, token): AtTable, Query(cursor): Query<Cursor>) -> Result<Json<TableView>, Problem> {
    let resigner = token.clone();
    room.change(move |game| Ok(game.hosted.resign(game.seat_of(&resigner)?)?)).await?;
    cursor.view(&room, &token).await
}

/// Each move of a finished game, with the agents' beliefs and bluffs.
#[utoipa::path(get, path = "/v1/tables/{id}/review", tag = "tables", security(("token" = [])),
    params(("id" = String, Path)),
    responses((status = OK, description = "A remark on each move", body = Vec<Remark>),
        (status = "default", description = "A refusal", body = Problem)))]
pub async fn review(AtTable(room, token): AtTable) -> Result<Json<Vec<Remark>>, Problem> {
    room.read(move |game| Ok(Json(game.hosted.review(game.seat_of(&token)?)?))).await
}
