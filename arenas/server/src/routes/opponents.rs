//! Opponents for games that a client runs.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use parlour_engine::{Question, Seed};
use parlour_live::{OpponentSetup, Status};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::extract::{Body, Facing, Key, Opening};
use crate::{app::App, problem::Problem, threads::blocking};

/// An opponent to seat.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewOpponent {
    /// A game on the menu, with the settings that the client plays by.
    #[schema(example = "hat:players=3")]
    game: String,
    /// An agent on the menu, with any of its settings.
    #[schema(example = "bayes:fog=0.5")]
    agent: String,
    /// The agent's seat.
    seat: usize,
    /// The seed of the agent and its fog, as a decimal string.
    #[schema(value_type = Option<String>, pattern = "^[0-9]{1,38}$")]
    seed: Option<Seed>,
    /// The client's own names for the objects in its deck.
    #[serde(default)]
    names: Vec<String>,
    /// The client's own questions, each with `question` and `answer`, for an agent that models knowledge.
    #[serde(default)]
    #[schema(value_type = Vec<Object>)]
    questions: Vec<Question>,
}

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
    let id = app.id_for(key.as_ref(), &wanted);
    let NewOpponent { game, agent, seat, seed, names, questions } = wanted;
    let game = app.menu.game(&game)?;
    let agent = game.agent(&agent)?;
    // An open-book agent answers whatever it is asked, and would read the operator's bank out to the client.
    let setup = OpponentSetup { game: game.without_secrets(), agent: agent.spec(), seat, seed, names, questions };
    let keeper = app.keeper.clone();
    let opponent = blocking(move || keeper.lobby.opponent(setup)).await;
    let opponent = opponent.map_err(|error| game.refusal(app.keeper.note(error), &[agent], None))?;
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
    let action = room.change(move |game| Ok(game.opponent.act().map_err(|error| app.keeper.note(error))?)).await?;
    Ok(Json(Answer { action }))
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
