//! Refusals, as clients get them.

use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use parlour_live::{Error, ErrorKind};
use serde::Serialize;
use utoipa::ToSchema;

/// A refused request. It has changed nothing.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Problem {
    error: Cause,
    #[serde(skip)]
    status: StatusCode,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
struct Cause {
    /// For programs: `bad_request`, `unauthorized`, `forbidden`, `not_found`, `out_of_turn`, `too_large`,
    /// `illegal_action`, `impossible_event`, `too_many`, `agent_fault`, `agent_unavailable`, `broken_game` or
    /// `not_saved`.
    kind: &'static str,
    /// For people.
    message: String,
}

impl Problem {
    /// A message may quote the request, so it is cut short.
    const LONGEST_MESSAGE: usize = 600;

    pub fn new(status: StatusCode, message: impl ToString) -> Self {
        let kind = match status {
            StatusCode::UNAUTHORIZED => "unauthorized",
            StatusCode::FORBIDDEN => "forbidden",
            StatusCode::NOT_FOUND => "not_found",
            StatusCode::CONFLICT => "out_of_turn",
            StatusCode::PAYLOAD_TOO_LARGE => "too_large",
            StatusCode::TOO_MANY_REQUESTS => "too_many",
            StatusCode::BAD_GATEWAY => "agent_fault",
            StatusCode::SERVICE_UNAVAILABLE => "agent_unavailable",
            StatusCode::INTERNAL_SERVER_ERROR => "broken_game",
            StatusCode::INSUFFICIENT_STORAGE => "not_saved",
            _ => "bad_request",
        };
        Self::of_kind(status, kind, message)
    }

    pub fn bad_request(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn gone() -> Self {
        Self::new(StatusCode::NOT_FOUND, "there is no such game; it may have been idle for too long")
    }

    pub fn broken_game() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the game's own code failed; the server's log says how")
    }

    pub fn not_saved() -> Self {
        Self::new(StatusCode::INSUFFICIENT_STORAGE, "the server could not save that, so it was not done; try again")
    }

    pub fn wrong_token() -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "that token opens no seat in this game")
    }

    fn of_kind(status: StatusCode, kind: &'static str, message: impl ToString) -> Self {
        let message = message.to_string().chars().take(Self::LONGEST_MESSAGE).collect();
        Self { error: Cause { kind, message }, status }
    }
}

/// An agent's or a game's own words may hold a path or a URL, so they go to the operator alone.
impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let unprocessable = StatusCode::UNPROCESSABLE_ENTITY;
        match error.kind {
            ErrorKind::OutOfTurn => Self::new(StatusCode::CONFLICT, error),
            ErrorKind::IllegalAction => Self::of_kind(unprocessable, "illegal_action", error),
            ErrorKind::ImpossibleEvent => Self::of_kind(unprocessable, "impossible_event", error),
            ErrorKind::AgentFault => Self::new(StatusCode::BAD_GATEWAY, "the agent failed; the server's log says why"),
            ErrorKind::AgentUnavailable => Self::new(StatusCode::SERVICE_UNAVAILABLE, "the agent is down; ask again"),
            ErrorKind::BrokenGame => Self::broken_game(),
            _ => Self::bad_request(error),
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        match self.status {
            StatusCode::UNAUTHORIZED => {
                (self.status, [(header::WWW_AUTHENTICATE, "Bearer")], Json(self)).into_response()
            }
            StatusCode::TOO_MANY_REQUESTS => (self.status, [(header::RETRY_AFTER, "1")], Json(self)).into_response(),
            status => (status, Json(self)).into_response(),
        }
    }
}
