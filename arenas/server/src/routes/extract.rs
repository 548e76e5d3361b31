//! Reads the parts of a request, and says what is wrong with them.

use std::{sync::Arc, time::Instant};

use axum::{
    extract::{FromRequest, FromRequestParts, Path, Request},
    http::{StatusCode, header, request::Parts},
};
use serde::de::DeserializeOwned;

use crate::{
    app::App, guard::Peer, opponent::OpponentRoom, problem::Problem, rooms::Room, table::TableRoom, token::Token,
};

/// A browser cannot set a WebSocket's headers, so it offers its token as a second protocol after this one.
pub const SOCKET_PROTOCOL: &str = "parlour.v1";

/// A JSON body, whatever its content type. An empty body is an empty object.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        // The guard has read it, within the limits.
        let bytes = axum::body::to_bytes(request.into_body(), usize::MAX).await.map_err(Problem::bad_request)?;
        let text = str::from_utf8(&bytes).map_err(|error| Problem::bad_request(format!("the body has {error}")))?;
        Ok(Self(parlour_live::from_json(if text.is_empty() { "{}" } else { text })?))
    }
}

/// The `Idempotency-Key` header. Whoever repeats it gets the same tokens, so it must be hard to guess.
pub struct Key(pub Option<Token>);

impl<S: Sync> FromRequestParts<S> for Key {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let Some(key) = parts.headers.get("idempotency-key") else { return Ok(Self(None)) };
        let key = key.to_str().ok().filter(|key| (16..=200).contains(&key.len()));
        let key = key.ok_or_else(|| Problem::bad_request("an Idempotency-Key is 16 to 200 random ASCII characters"))?;
        Ok(Self(Some(Token(key.to_owned()))))
    }
}

/// The extra charge for opening a game.
pub struct Opening;

impl FromRequestParts<Arc<App>> for Opening {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        parts.extensions.get().map(|&Peer(address)| app.rate.charge(address, 9, Instant::now())).transpose()?;
        Ok(Self)
    }
}

/// A table, and a token that has yet to be checked.
pub struct AtDoor(pub Arc<TableRoom>, pub Token);

impl FromRequestParts<Arc<App>> for AtDoor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let (Room::Table(room), token) = room_and_token(parts, app).await? else { return Err(Problem::gone()) };
        Ok(Self(room, token))
    }
}

/// A table, and a token that opens one of its seats.
pub struct AtTable(pub Arc<TableRoom>, pub Token);

impl FromRequestParts<Arc<App>> for AtTable {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let AtDoor(room, token) = AtDoor::from_request_parts(parts, app).await?;
        room.greet(&token)?;
        app.rooms.touch(&room.id);
        Ok(Self(room, token))
    }
}

/// An opponent whose token was given.
pub struct Facing(pub Arc<OpponentRoom>);

impl FromRequestParts<Arc<App>> for Facing {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let (Room::Opponent(room), token) = room_and_token(parts, app).await? else { return Err(Problem::gone()) };
        if *room.pass.token() != token {
            return Err(Problem::wrong_token());
        }
        app.rooms.touch(&room.id);
        Ok(Self(room))
    }
}

async fn room_and_token(parts: &mut Parts, app: &App) -> Result<(Room, Token), Problem> {
    let Path(id) = Path::<String>::from_request_parts(parts, &()).await.map_err(|_| Problem::gone())?;
    let text = |name| parts.headers.get(name)?.to_str().ok();
    let bearer = text(header::AUTHORIZATION).and_then(|value| value.split_once(' '));
    let bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token);
    let offered = || text(header::SEC_WEBSOCKET_PROTOCOL)?.split(',').find(|part| part.trim() != SOCKET_PROTOCOL);
    // A seat's token opens the public view too, but must not be handed to a channel.
    let whose = if parts.uri.path().ends_with("/public") { "the table's `spectator`" } else { "the seat's" };
    let missing =
        || Problem::new(StatusCode::UNAUTHORIZED, format!("send {whose} token as `Authorization: Bearer TOKEN`"));
    let token = Token(bearer.or_else(offered).ok_or_else(missing)?.trim().to_owned());
    Ok((app.rooms.get(&id).ok_or_else(Problem::gone)?, token))
}
