//! What every request passes through: its body is read, its host, origin and rate are checked, and a refusal is JSON.

use std::{net::IpAddr, sync::Arc, time::Instant};

use axum::{
    Extension,
    body::Bytes,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use crate::{app::App, options::Limits, problem::Problem};

const POLICY: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

/// The address that a request came from.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

pub async fn guard(
    State(app): State<Arc<App>>,
    Extension(Peer(address)): Extension<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let admitted = app.origins.check(request.headers()).and_then(|()| app.rate.charge(address, 1, Instant::now()));
    let (parts, body) = request.into_parts();
    let mut response = match (read(body, app.limits).await, admitted) {
        (Err(problem), _) => ([(header::CONNECTION, "close")], problem).into_response(),
        (_, Err(problem)) => problem.into_response(),
        (Ok(body), Ok(())) => in_json(next.run(Request::from_parts(parts, body.into())).await).await,
    };
    let headers = [
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Even a body that no handler wants is read, since the connection could not otherwise carry another request.
async fn read(body: axum::body::Body, limits: Limits) -> Result<Bytes, Problem> {
    let limit = limits.max_body as usize;
    tokio::time::timeout(limits.patience(), axum::body::to_bytes(body, limit))
        .await
        .map_err(|_| Problem::new(StatusCode::REQUEST_TIMEOUT, "the body took too long to arrive"))?
        .map_err(|_| Problem::new(StatusCode::PAYLOAD_TOO_LARGE, format!("a body has at most {limit} bytes")))
}

/// axum refuses a bad path, query or method in plain text.
async fn in_json(response: Response) -> Response {
    let is_json = response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == "application/json");
    let status = response.status();
    if is_json || !status.is_client_error() {
        return response;
    }
    let text = axum::body::to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
    let problem = match String::from_utf8_lossy(&text) {
        cause if cause.is_empty() => Problem::new(status, format!("{status}: /openapi.json lists the routes")),
        cause => Problem::new(status, cause),
    };
    problem.into_response()
}
