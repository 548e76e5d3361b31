//! Opponents for games that a client runs.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use parlour_live::{Manner, Status, menu::NewOpponent};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::extract::{Body, Facing, Key, Opening};
use crate::{app::App, problem::Problem, threads::blocking};

/// An opponent that has been seated.
#[derive(Serialize, ToSchema)]
pub struct OpenedOpponent {
    id: String,
    token: String,
}

/// What the opponent's seat has seen.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Sighting {
    /// The number of the first event. With it, a repeat of this request does nothing.
    from: Option<usize>,
    /// In order. All are taken, or none.
    events: Vec<Value>,
}

/// What the opponent does.
#[derive(Serialize, ToSchema)]
pub struct Answer {
    /// An object with a `type`, in the client's own names.
    action: Value,
    manner: Manner,
}

/// Seats an agent in a game that the client runs.
#[utoipa::path(post, path = "/v1/opponents", tag = "opponents", request_body = NewOpponent,
    params(("Idempotency-Key" = Option<String>, Header, description = "With it, a repeat seats no second agent")),
    responses((status = CREATED, description = "Its id and token", body = OpenedOpponent),
        (status = "default", description = "A refusal", body = Problem)))]
pub async fn open_opponent(
    State(app): State<Arc<App>>,
    _: Opening,
    Key(key): Key,
    Body(wanted): Body<NewOpponent>,
) -> Result<(StatusCode, Json<OpenedOpponent>), Problem> {
    let (id, dealer) = (app.id_for(key.as_ref(), &wanted), app.clone());
    let opponent = blocking(move || {
        let App { menu, keeper, .. } = &*dealer;
        menu.opponent(&keeper.lobby, wanted, |error| keeper.note(error))
    })
    .await?;
    let room = app.open_opponent(&id, opponent).await?;
    Ok((StatusCode::CREATED, Json(OpenedOpponent { id, token: room.pass.token().0.clone() })))
}

/// Where the opponent's game stands.
#[utoipa::path(get, path = "/v1/opponents/{id}", tag = "opponents", security(("token" = [])),
    params(("id" = String, Path)),
    responses((status = OK, description = "The status", body = Status),
        (status = "default", description = "A refusal", body = Problem)))]
pub async fn status(Facing(room): Facing) -> Result<Json<Status>, Problem> {
    room.status().await.map(Json)
}

/// Tells the opponent what its seat has seen. An event that cannot have happened is refused, with the reason.
#[utoipa::path(post, path = "/v1/opponents/{id}/events", tag = "opponents", security(("token" = [])),
    request_body = Sighting, params(("id" = String, Path)),
    responses((status = OK, description = "The status after the events", body = Status),
        (status = "default", description = "A refusal", body = Problem)))]
pub async fn observe(
    Facing(room): Facing,
    Body(Sighting { from, events }): Body<Sighting>,
) -> Result<Json<Status>, Problem> {
    room.change(move |game| game.observe(&events, from)).await.map(Json)
}

/// Asks for the opponent's action. Until the next event, asking again gives the same one.
#[utoipa::path(post, path = "/v1/opponents/{id}/action", tag = "opponents", security(("token" = [])),
    params(("id" = String, Path)),
    responses((status = OK, description = "Its action", body = Answer),
        (status = "default", description = "A refusal", body = Problem)))]
pub async fn ask(State(app): State<Arc<App>>, Facing(room): Facing) -> Result<Json<Answer>, Problem> {
    room.change(move |game| {
        let action = game.opponent.act().inspect_err(|error| app.keeper.note(error))?;
        Ok(Json(Answer { action, manner: game.opponent.manner()? }))
    })
    .await
}

/// Drops the opponent.
#[utoipa::path(delete, path = "/v1/opponents/{id}", tag = "opponents", security(("token" = [])),
    params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "It is gone"),
        (status = "default", description = "A refusal", body = Problem)))]
pub async fn dismiss(State(app): State<Arc<App>>, Facing(room): Facing) -> StatusCode {
    app.rooms.close(&room.id);
    StatusCode::NO_CONTENT
}
