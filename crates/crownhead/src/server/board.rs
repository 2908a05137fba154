//! The position to show, and the route `legs`: a move entered one leg at a time.

use axum::Json;
use draughts_rules::{History, Move, Outcome, Position, Route, Square};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::error::JsonBody;
use super::record::square_names;
use super::{ApiError, GameRecord, run_blocking};
use crate::position::Side;

/// The present position, with its moves.
pub(super) fn position_to_json(game: &History) -> Value {
    let position = game.position();
    let destinations: Map<String, Value> = game
        .destinations()
        .into_iter()
        .map(|(from, next)| (from.to_string(), square_names(next).into()))
        .collect();
    json!({
        "fen": position.to_string(),
        "turn": Side::from(position.side_to_move()),
        "pieces": pieces_to_json(position),
        "destinations": destinations,
    })
}

/// `route` is that of `mv` which was entered, since a capture may have several.
pub(super) fn ply_to_json(position: &Position, mv: Move, route: Option<Route>) -> Value {
    let mut data = route.map_or(json!({}), |route| route_to_json(position, &route));
    data["side"] = json!(Side::from(position.side_to_move()));
    data["crowns"] = json!(mv.crowns());
    data
}

pub(super) fn route_to_json(position: &Position, route: &Route) -> Value {
    let [squares, captured] =
        [route.squares(), route.captured()].map(|squares| square_names(squares.iter().copied()));
    json!({
        "text": route.to_string(),
        "squares": squares,
        "captured": captured,
        "crownedAfter": position.crowned_in_passing(route),
    })
}

pub(super) fn outcome_to_json(outcome: Outcome) -> Value {
    json!({ "winner": outcome.winner().map(Side::from), "text": outcome.to_string() })
}

fn pieces_to_json(position: &Position) -> Map<String, Value> {
    let entry = |square: Square| {
        let piece = position.piece_at(square)?;
        Some((
            square.to_string(),
            json!({ "side": Side::from(piece.color()), "isKing": piece.is_king() }),
        ))
    };
    position.occupied().iter().filter_map(entry).collect()
}

#[derive(Deserialize)]
pub(super) struct LegsRequest {
    game: GameRecord,
    /// The piece that is picked up, and each square that it is put on.
    squares: Vec<String>,
}

pub(super) async fn legs(
    JsonBody(request): JsonBody<LegsRequest>,
) -> Result<Json<Value>, ApiError> {
    run_blocking(move || {
        let game = request.game.replay_unfinished()?;
        let position = game.position();
        let mut squares =
            request.squares.iter().map(|name| Square::parse(position.variant(), name));
        let from = squares
            .next()
            .ok_or_else(|| ApiError::unprocessable("bad-square", "no square is given"))?;
        let mut partial = game.begin_move(from?)?;
        for square in squares {
            partial.push_or_finish(square?)?;
        }
        let mut data = route_to_json(position, partial.route());
        data["next"] = json!(square_names(partial.next_squares()));
        data["isFinished"] = json!(partial.finished().is_some());
        Ok(Json(data))
    })
    .await
}
