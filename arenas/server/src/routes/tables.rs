//! Games that the server runs.

use std::{fmt, sync::Arc, time::Duration};

use axum::{
    Json,
    extract::{Query, State},
    http::StatusCode,
};
use parlour_engine::{MAX_SEATS, Question};
use parlour_live::{PublicView, Remark, SeatSetup, TableSetup};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use super::extract::{AtDoor, AtTable, Body, Key, Opening};
use crate::{
    app::App,
    menu::AgentOrder,
    problem::Problem,
    table::{TableRoom, TableView},
    threads::blocking,
    token::Token,
};

const LONGEST_WAIT: u64 = 30;

/// A table to open.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewTable {
    /// A game on the menu, with any of its settings.
    #[schema(example = "hat:fog=0.25")]
    game: String,
    /// Who sits where.
    #[schema(example = json!([{"name": "Ada"}, {"agent": "bayes"}, {"agent": "decay"}]))]
    seats: Vec<NewSeat>,
    /// Whether a typed move must name its action in full, so that chatter is not taken for one.
    #[serde(default)]
    strict: bool,
    /// The client's own name for each object in the deck.
    #[serde(default)]
    names: Vec<String>,
    /// The client's own questions, each with `question` and `answer`, in place of the bank.
    #[serde(default)]
    #[schema(value_type = Vec<Object>)]
    questions: Vec<Question>,
}

/// A table's id follows from this text, so a request without the optional fields must read as it always has.
impl fmt::Debug for NewTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, seats, strict, names, questions } = self;
        f.debug_struct("NewTable").field("game", game).field("seats", seats).finish()?;
        let has_more = *strict || !names.is_empty() || !questions.is_empty();
        if has_more { (strict, names, questions).fmt(f) } else { Ok(()) }
    }
}

/// An agent's seat, or a client's.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewSeat {
    /// An agent on the menu, with any of its settings. Without one, the seat is a client's.
    agent: Option<String>,
    /// What the others call it: up to 40 characters.
    name: Option<String>,
}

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
    pub async fn make(self, room: &Arc<TableRoom>, token: Token) -> Result<(), Problem> {
        room.change(move |game| Ok(game.hosted.act(game.seat_of(&token)?, &self.action, Some(self.turn))?)).await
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
    if wanted.seats.len() > MAX_SEATS {
        return Err(Problem::bad_request(format!("a table has up to {MAX_SEATS} seats")));
    }
    let (game, count) = (app.menu.game(&wanted.game)?, wanted.seats.len());
    let (mut seats, mut agents) = (Vec::new(), Vec::new());
    for NewSeat { agent, name } in &wanted.seats {
        let agent = agent.as_deref().map(|wanted| game.agent(wanted)).transpose()?;
        let name = name.clone().or_else(|| agent.as_ref().map(AgentOrder::name));
        seats.push(SeatSetup { agent: agent.as_ref().map(AgentOrder::spec), name });
        agents.extend(agent);
    }
    let id = app.id_for(key.as_ref(), &wanted);
    let NewTable { strict, names, questions, .. } = wanted;
    let spec = if questions.is_empty() { game.spec() } else { game.without_secrets() };
    let (seed, deal) = (Some(app.ledger.seed), app.next_deal());
    let setup = TableSetup { game: spec, seats, seed, deal, strict, names, questions };
    let keeper = app.keeper.clone();
    let hosted = blocking(move || keeper.lobby.table(setup)).await;
    let hosted = hosted.map_err(|error| game.refusal(app.keeper.note(error), &agents, Some(count)))?;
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
    AtTable(room, token): AtTable,
    Query(cursor): Query<Cursor>,
    Body(play): Body<Play>,
) -> Result<Json<TableView>, Problem> {
    play.make(&room, token.clone()).await?;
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
