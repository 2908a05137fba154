//! The page's files, embedded in the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! embedded {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("../../page/", $path)))),*] };
}

const FILES: &[(&str, &str)] = embedded![
    "crown.svg",
    "css/board.css",
    "css/controls.css",
    "css/layout.css",
    "css/moves.css",
    "css/theme.css",
    "icon.svg",
    "index.html",
    "js/api.js",
    "js/board/arrow.js",
    "js/board/board.js",
    "js/board/keyboard.js",
    "js/board/playback.js",
    "js/board/pointer.js",
    "js/dom.js",
    "js/entry.js",
    "js/games.js",
    "js/lines.js",
    "js/main.js",
    "js/migrate.js",
    "js/panels/analysis.js",
    "js/panels/dialogs.js",
    "js/panels/file-games.js",
    "js/panels/load.js",
    "js/panels/marks.js",
    "js/panels/move-list.js",
    "js/panels/moves.js",
    "js/panels/players.js",
    "js/panels/recent.js",
    "js/panels/save.js",
    "js/panels/settings.js",
    "js/panels/status.js",
    "js/panels/tables.js",
    "js/panels/tools.js",
    "js/pause.js",
    "js/seats.js",
    "js/session.js",
    "js/storage.js",
];

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |routes, &(path, text)| {
        let (route, kind) = match path.rsplit('.').next() {
            Some("html") => ("", "text/html; charset=utf-8"),
            Some("css") => (path, "text/css; charset=utf-8"),
            Some("svg") => (path, "image/svg+xml"),
            _ => (path, "text/javascript; charset=utf-8"),
        };
        routes.route(&format!("/{route}"), get(async move || ([(CONTENT_TYPE, kind)], text)))
    })
}
