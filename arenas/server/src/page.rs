//! The web table, which is compiled in, and the picture that each game brings to it.

use std::{collections::HashMap, sync::Arc};

use axum::{
    Router,
    extract::Path,
    http::{StatusCode, header},
    response::{Html, IntoResponse},
    routing::get,
};
use parlour_engine::GameKind;

macro_rules! files {
    ($($name:literal),+) => {
        &[$(($name, include_str!(concat!("../web/", $name)))),+]
    };
}

#[rustfmt::skip]
const FILES: &[(&str, &str)] = files![
    "api.js", "backend.js", "felt.css", "felt.js", "join.js", "kit.js", "main.js", "page.css", "pictures.js", "plain.js",
    "playback.js", "poker.js", "review.js", "seats.js", "setup.js", "table.js", "voices.js"
];

pub fn router<'a, S: Clone + Send + Sync + 'static>(games: impl Iterator<Item = &'a GameKind>) -> Router<S> {
    let mut files: HashMap<_, _> = FILES.iter().map(|&(name, text)| (name.to_owned(), text)).collect();
    for game in games {
        files.extend(game.picture.iter().map(|&(name, text)| (format!("{}/{name}", game.name), text)));
    }
    let files = Arc::new(files);
    let file = move |Path(path): Path<String>| async move {
        let found = files.get(&path).map(|&text| ([(header::CONTENT_TYPE, content_type(&path))], text));
        found.ok_or(StatusCode::NOT_FOUND).into_response()
    };
    Router::new().route("/", get(Html(include_str!("../web/index.html")))).route("/web/{*path}", get(file))
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("json") => "application/json",
        _ => "text/plain; charset=utf-8",
    }
}
