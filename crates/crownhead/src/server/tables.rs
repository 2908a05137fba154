//! The route `tables`: each move's result in the endgame tables.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use draughts_endgames::{MoveValue, Tables};
use serde::Deserialize;
use serde_json::{Value, json};

use super::error::JsonBody;
use super::{ApiError, GameRecord, Server, run_blocking};
use crate::position::notation;

#[derive(Deserialize)]
pub(super) struct TablesRequest {
    game: GameRecord,
}

/// The moves, best first. There are none outside the tables.
pub(super) async fn moves(
    State(server): State<Arc<Server>>,
    JsonBody(request): JsonBody<TablesRequest>,
) -> Result<Json<Value>, ApiError> {
    run_blocking(move || {
        let (game, tables) = (request.game.replay_unfinished()?, server.tables.as_ref());
        let moves = tables.and_then(|tables| tables.probe_moves(&game)).unwrap_or_default();
        if let Some(damage) = tables.and_then(Tables::damage) {
            return Err(ApiError::unprocessable(damage.code(), damage));
        }
        let to_json = |it: MoveValue| {
            json!({
                "text": notation(game.position(), &[it.mv()]).concat(),
                "result": it.value().verdict().name(),
                "plies": it.value().plies(),
                "isProved": it.is_proved(),
            })
        };
        Ok(Json(moves.into_iter().map(to_json).collect()))
    })
    .await
}
