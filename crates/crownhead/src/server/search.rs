//! The routes `reply`, `hint` and `analysis`. Each search has a time limit, and stops as soon as
//! the page drops its request.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use draughts_engine::{Cancel, Engine, Gain, Level, Limits, Report, SearchError};
use draughts_rules::Move;
use serde::Deserialize;
use serde_json::{Value, json};

use super::error::JsonBody;
use super::{ApiError, GameRecord, MAX_ANALYSES, Server, board, run_blocking};
use crate::commands::analyze::Analysis;
use crate::commands::play::{HINT_TIME, THINKING_TIME, engine};
use crate::position::notation;

const ANALYSIS_TIME: Duration = Duration::from_secs(20);
const ANALYSIS_LINES: usize = 3;
/// A forced move needs no search, but a hint still shows the line that follows it.
const FORCED_MOVE_DEPTH: u32 = 10;

/// Cancels a search when dropped. axum drops a handler's future when its connection closes.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

fn cancellable_limits(time: Duration) -> (Limits, CancelOnDrop) {
    let cancel = Cancel::new();
    (Limits::new().time(time).cancel(&cancel), CancelOnDrop(cancel))
}

#[derive(Deserialize)]
pub(super) struct SearchRequest {
    game: GameRecord,
    level: Option<u32>,
    #[serde(default)]
    seed: u64,
}

/// The best move's route, with the line that follows it and what that gains.
async fn best_move(
    game: GameRecord,
    mut engine: Engine,
    time: Duration,
) -> Result<Json<Value>, ApiError> {
    let (limits, _cancel) = cancellable_limits(time);
    run_blocking(move || {
        let game = game.replay_unfinished()?;
        let position = game.position();
        let limits = if position.legal_moves().len() == 1 {
            limits.depth(FORCED_MOVE_DEPTH)
        } else {
            limits
        };
        let report = engine.analyze(&game, limits).map_err(|error| match error {
            SearchError::External(damage) => ApiError::unprocessable("bad-tables", damage),
            error => ApiError::unprocessable("game-over", error),
        })?;
        let best = position.route(*report.best());
        let mut data = best.map_or(json!({}), |best| board::route_to_json(position, &best));
        let line = report.best_line();
        data["line"] = notation(position, Gain::moves_counted(position, line)).into();
        data["gain"] = Gain::of(position, line).to_string().into();
        Ok(Json(data))
    })
    .await
}

pub(super) async fn reply(
    State(server): State<Arc<Server>>,
    JsonBody(request): JsonBody<SearchRequest>,
) -> Result<Json<Value>, ApiError> {
    let level = Level::new(request.level.unwrap_or(0))?;
    let engine = engine(server.tables.as_ref())
        .level(level)
        .seed(server.launch().seed.unwrap_or(request.seed));
    best_move(request.game, engine, THINKING_TIME).await
}

pub(super) async fn hint(
    State(server): State<Arc<Server>>,
    JsonBody(request): JsonBody<SearchRequest>,
) -> Result<Json<Value>, ApiError> {
    best_move(request.game, engine(server.tables.as_ref()), HINT_TIME).await
}

/// Streams one line of JSON for each depth, in the form of `crownhead analyze`.
pub(super) async fn analysis(
    State(server): State<Arc<Server>>,
    JsonBody(request): JsonBody<SearchRequest>,
) -> Result<impl IntoResponse, ApiError> {
    let permit = server.analyses.clone().try_acquire_owned().map_err(|_| {
        let reason = format!("{MAX_ANALYSES} other analyses are running, so this one waits");
        ApiError::new(StatusCode::TOO_MANY_REQUESTS, "busy", reason)
    })?;
    let (limits, cancel) = cancellable_limits(ANALYSIS_TIME);
    let game = run_blocking(move || request.game.replay_unfinished()).await?;
    // There is one report for each depth, so the queue stays short.
    let (sender, mut reports) = tokio::sync::mpsc::unbounded_channel();
    tokio::task::spawn_blocking(move || {
        let _permit = permit;
        let send = |report: &Report<Move>| {
            _ = sender.send(format!("{}\n", Analysis::new(&game, Some(report)).to_json()))
        };
        let mut engine = engine(server.tables.as_ref()).lines(ANALYSIS_LINES);
        if engine.start(&game, limits).is_ok() {
            engine.resume_with(&game, u64::MAX, send).inspect(send);
        }
    });
    let stream = futures_util::stream::poll_fn(move |context| {
        let _kept_while_streaming = &cancel;
        reports.poll_recv(context).map(|report| report.map(Ok::<_, Infallible>))
    });
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], axum::body::Body::from_stream(stream)))
}
