//! The page and the routes behind it. The server keeps no game: each request brings its own.

mod assets;
mod board;
mod error;
mod files;
mod guard;
mod record;
mod search;
mod setup;
mod tables;
mod tree;

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Router, middleware};
use draughts_engine::Tables;
use tokio::sync::Semaphore;

use error::ApiError;
pub(crate) use guard::SERVER_NAME;
pub(crate) use record::GameRecord;
pub(crate) use setup::LaunchOptions;

/// Enough for a file of some ten thousand games.
const MAX_BODY_BYTES: usize = 8 << 20;
/// Each holds a core and a connection for as long as 20 seconds, and a browser opens only six connections.
const MAX_ANALYSES: usize = 4;
const MAX_BLOCKING_THREADS: usize = 16;

struct Server {
    port: u16,
    /// The options of the latest `crownhead play` for this port.
    launch: Mutex<LaunchOptions>,
    analyses: Arc<Semaphore>,
    tables: Option<Tables>,
}

impl Server {
    fn launch(&self) -> MutexGuard<'_, LaunchOptions> {
        self.launch.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) fn serve(
    listener: std::net::TcpListener,
    launch: LaunchOptions,
    tables: Option<Tables>,
) -> io::Result<()> {
    let server = Arc::new(Server {
        port: listener.local_addr()?.port(),
        launch: Mutex::new(launch),
        analyses: Arc::new(Semaphore::new(MAX_ANALYSES)),
        tables,
    });
    let routes = assets::routes()
        .route("/api/setup", get(setup::setup))
        .route("/api/launch", post(setup::launch))
        .route("/api/tree", post(tree::tree))
        .route("/api/legs", post(board::legs))
        .route("/api/reply", post(search::reply))
        .route("/api/hint", post(search::hint))
        .route("/api/analysis", post(search::analysis))
        .route("/api/tables", post(tables::moves))
        .route("/api/import", post(files::import));
    let app: Router = routes
        .fallback(async || {
            ApiError::new(StatusCode::NOT_FOUND, "not-found", "there is no such page")
        })
        .method_not_allowed_fallback(async || {
            ApiError::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "wrong-method",
                "that method is not allowed here",
            )
        })
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(server.clone(), guard::check_host_and_origin))
        .with_state(server);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(MAX_BLOCKING_THREADS)
        .build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, app).await })
}

/// Runs `work` on tokio's blocking pool, so that no position or file holds up other requests.
async fn run_blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
) -> Result<T, ApiError> {
    let failed = |_| {
        ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", "the server made a mistake")
    };
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}
