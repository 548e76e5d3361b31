//! Invitations: looking at one, taking its seat, and giving the seat back.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    extract::{AtDoor, AtTable, Body, Key},
    tables::SeatToken,
};
use crate::{app::App, problem::Problem, table::Invitation};

/// Someone who was invited.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Joining {
    /// What the others are to call them.
    name: Option<String>,
}

/// What a seat's first token invites to, if it can still be joined with. It shows no event, and takes no seat.
#[utoipa::path(get, path = "/v1/tables/{id}/join", tag = "tables", security(("token" = [])),
    params(("id" = String, Path)),
    responses((status = OK, description = "The game and its players", body = Invitation),
        (status = "default", description = "A refusal", body = Problem)))]
pub async fn invitation(AtDoor(room, invitation): AtDoor) -> Result<Json<Invitation>, Problem> {
    room.watch().borrow().invitation(&invitation).map(Json)
}

/// Exchanges a seat's first token for a new one, so that whoever opened the table can no longer use that seat.
#[utoipa::path(post, path = "/v1/tables/{id}/join", tag = "tables", security(("token" = [])), request_body = Joining,
    params(("id" = String, Path),
        ("Idempotency-Key" = Option<String>, Header, description = "With it, a repeat gets the same token")),
    responses((status = OK, description = "The new token", body = SeatToken),
        (status = "default", description = "A refusal", body = Problem)))]
pub async fn join(
    State(app): State<Arc<App>>,
    AtDoor(room, invitation): AtDoor,
    Key(key): Key,
    Body(Joining { name }): Body<Joining>,
) -> Result<Json<SeatToken>, Problem> {
    let (seat, token) = room.change(move |game| game.join(&invitation, name.as_deref(), key)).await?;
    app.rooms.touch(&room.id);
    Ok(Json(SeatToken { seat, token: token.0 }))
}

/// Gives back a seat that was joined and has not moved. Its first token then works again.
#[utoipa::path(delete, path = "/v1/tables/{id}/join", tag = "tables", security(("token" = [])),
    params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "The seat is free"),
        (status = "default", description = "A refusal", body = Problem)))]
pub async fn leave(AtTable(room, token): AtTable) -> Result<StatusCode, Problem> {
    room.change(move |game| game.leave(&token)).await.map(|()| StatusCode::NO_CONTENT)
}
