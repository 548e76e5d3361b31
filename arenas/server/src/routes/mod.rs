//! The API. Its OpenAPI document is made from the same handlers and types.

mod extract;
mod opponents;
mod schemas;
mod seats;
mod socket;
mod tables;

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::State,
    middleware,
    response::{IntoResponse, Response},
    routing::get,
};
use parlour_engine::AnyGame;
use parlour_live::menu::GameListing;
use serde::Serialize;
use utoipa::{
    OpenApi, ToSchema,
    openapi::security::{Http, HttpAuthScheme, SecurityScheme},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{app::App, guard, options::Limits, page, threads::blocking};

#[derive(OpenApi)]
#[openapi(info(
    title = "Parlour",
    version = "1",
    description = "Opponents for games of hidden information. Each event and action is a JSON object with a `type`."
))]
struct Api;

pub fn router(app: &Arc<App>) -> Router {
    let (api, mut document) = OpenApiRouter::with_openapi(Api::openapi())
        .routes(routes!(menu))
        .routes(routes!(tables::open_table))
        .routes(routes!(tables::view))
        .routes(routes!(tables::public_view))
        .routes(routes!(tables::act))
        .routes(routes!(seats::invitation, seats::join, seats::leave))
        .routes(routes!(tables::resign))
        .routes(routes!(tables::review))
        .routes(routes!(socket::socket))
        .routes(routes!(opponents::open_opponent))
        .routes(routes!(opponents::status, opponents::dismiss))
        .routes(routes!(opponents::observe))
        .routes(routes!(opponents::ask))
        .split_for_parts();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("token", bearer);
    let games: Vec<_> = app.menu.games().map(AnyGame::kind).collect();
    let mut document = serde_json::json!(document);
    schemas::add(&mut document, &games);
    let document = Arc::new(document);
    api.route("/openapi.json", get(move || async move { Json(&*document).into_response() }))
        .merge(page::router(games.into_iter()))
        .layer(middleware::from_fn_with_state(app.clone(), guard::guard))
        .layer(app.origins.cors())
        .with_state(app.clone())
}

/// The games and agents on offer.
#[derive(Serialize, ToSchema)]
struct Menu<'a> {
    #[schema(value_type = Vec<GameListing>)]
    games: &'a [GameListing],
    limits: Limits,
    /// Whether the `seconds` that come with a move are stored.
    records_times: bool,
}

/// The games and agents on offer, and the server's limits.
#[utoipa::path(get, path = "/v1/menu", tag = "menu", responses((status = OK, description = "The menu", body = Menu)))]
async fn menu(State(app): State<Arc<App>>) -> Response {
    blocking(move || {
        let games = app.menu.listing(&app.keeper.lobby);
        Json(Menu { games, limits: app.limits, records_times: app.records_times }).into_response()
    })
    .await
}
