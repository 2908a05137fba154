//! What is on the board, and whether a leg may be played.

use std::collections::BTreeSet;

use axum::Json;
use draughts_rules::{GameState, History, Move, Position, Route, Square};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::failure::Body;
use super::record::names;
use super::{Failure, GameRecord, aside};
use crate::position::Side;

#[derive(Deserialize)]
pub(super) struct ViewRequest {
    game: GameRecord,
    /// After how many plies; by default all.
    ply: Option<usize>,
}

pub(super) async fn view(Body(request): Body<ViewRequest>) -> Result<Json<Value>, Failure> {
    aside(move || {
        let mut game = request.game.replay()?;
        let played = game.earlier_states().iter().zip(game.moves()).zip(request.game.moves());
        let plies: Vec<Value> = played.map(|((state, &mv), text)| ply(state, mv, text)).collect();
        let ending = result(&game);
        while request.ply.is_some_and(|ply| ply < game.moves().len()) {
            game.undo();
        }
        let position = game.position();
        let movable =
            position.legal_moves().into_iter().map(Move::from).filter(|_| game.outcome().is_none());
        let next = |from: Square| {
            Some((from.to_string(), names(position.begin_move(from).ok()?.next_squares()).into()))
        };
        let destinations: Map<String, Value> =
            BTreeSet::from_iter(movable).into_iter().filter_map(next).collect();
        Ok(Json(json!({
            "plies": plies,
            "ending": ending,
            "result": result(&game),
            "fen": position.to_string(),
            "turn": Side::from(position.side_to_move()),
            "pieces": pieces(position),
            "destinations": destinations,
        })))
    })
    .await
}

fn ply(state: &GameState, mv: Move, text: &str) -> Value {
    let position = state.position();
    // Of a capture's several routes, the one that was entered is shown.
    let as_entered = position.routes(mv).into_iter().find(|route| route.to_string() == text);
    let shown = as_entered.or_else(|| position.route(mv));
    let mut data = shown.map_or(json!({}), |shown| route(position, &shown));
    (data["side"], data["crowns"]) =
        (json!(Side::from(position.side_to_move())), json!(mv.crowns()));
    data
}

pub(super) fn route(position: &Position, route: &Route) -> Value {
    let [squares, captured] =
        [route.squares(), route.captured()].map(|squares| names(squares.iter().copied()));
    json!({
        "text": route.to_string(),
        "squares": squares,
        "captured": captured,
        "crownedAfter": position.crowned_in_passing(route),
    })
}

fn result(game: &History) -> Option<Value> {
    game.outcome().map(|outcome| json!({ "winner": outcome.winner().map(Side::from), "text": outcome.to_string() }))
}

fn pieces(position: &Position) -> Map<String, Value> {
    let entry = |square: Square| {
        let piece = position.piece_at(square)?;
        Some((
            square.to_string(),
            json!({ "side": Side::from(piece.color()), "isKing": piece.is_king() }),
        ))
    };
    position.variant().squares().iter().filter_map(entry).collect()
}

#[derive(Deserialize)]
pub(super) struct LegsRequest {
    game: GameRecord,
    /// The piece that is picked up, and each square that it is put on.
    squares: Vec<String>,
}

pub(super) async fn legs(Body(request): Body<LegsRequest>) -> Result<Json<Value>, Failure> {
    aside(move || {
        let game = request.game.replay_unfinished()?;
        let position = game.position();
        let mut squares =
            request.squares.iter().map(|name| Square::parse(position.variant(), name));
        let from =
            squares.next().ok_or_else(|| Failure::refused("bad-square", "no square is given"))?;
        let mut partial = position.begin_move(from?)?;
        for square in squares {
            partial.push_or_finish(square?)?;
        }
        let mut data = route(position, partial.route());
        (data["next"], data["isFinished"]) =
            (json!(names(partial.next_squares())), json!(partial.finished().is_some()));
        Ok(Json(data))
    })
    .await
}
