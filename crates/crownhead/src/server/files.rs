//! The routes `import` and `export`: loading PDN or FEN, and saving PDN.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::extract::{Query, State};
use draughts_pdn::{Diagnostic, Game, Reader, Tag};
use draughts_rules::{Color, History, Position, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

use super::error::JsonBody;
use super::{ApiError, GameRecord, Server, run_blocking, tree};
use crate::position::Side;

/// More games than this in one file are not listed.
const MAX_LISTED_GAMES: usize = 20_000;
/// Setting some tags checks the whole game again, so their number is limited.
const MAX_ADDED_TAGS: usize = 20;
const MAX_SHOWN_ERRORS: usize = 3;
const MAX_TITLE_CHARS: usize = 120;
const NO_GAME: &str = "that is neither a PDN game nor a FEN";

#[derive(Deserialize)]
pub(super) struct ImportOptions {
    /// What a bare FEN is read as.
    variant: String,
    /// Which game of a file, from 0.
    #[serde(default)]
    index: usize,
}

pub(super) async fn import(
    State(server): State<Arc<Server>>,
    options: Result<Query<ImportOptions>, QueryRejection>,
    bytes: Result<Bytes, BytesRejection>,
) -> Result<Json<Value>, ApiError> {
    let (Query(options), bytes, permit) = (options?, bytes?, server.acquire_task_permit()?);
    run_blocking(move || {
        let (_permit, variant) = (permit, options.variant.parse::<Variant>()?);
        Ok(Json(match draughts_pdn::lone_fen(&bytes) {
            Some(fen) => {
                let position = Position::from_fen(variant, &fen)?;
                let absent = Color::ALL.into_iter().find(|&side| position.pieces(side).is_empty());
                json!({
                    "titles": [],
                    "game": GameRecord::of(&History::new(position)),
                    "turn": Side::from(position.side_to_move()),
                    "source": null,
                    "faults": [],
                    "warnings": [],
                    "refusal": absent.map(|side| format!("{side} has no pieces, so the FEN may be cut off")),
                })
            }
            None => game_of_file(&bytes, options.index)?,
        }))
    })
    .await
}

fn game_of_file(bytes: &[u8], index: usize) -> Result<Value, ApiError> {
    let (mut reader, mut titles, mut chosen) = (Reader::new(bytes), Vec::new(), None);
    let (mut warnings, mut has_playable_game, mut has_move) = (Vec::new(), false, false);
    for (place, game) in reader.by_ref().map_while(Result::ok).take(MAX_LISTED_GAMES).enumerate() {
        titles.push(title(&game));
        has_playable_game = has_playable_game || refusal(&game).is_none();
        has_move |= game.main_line().next().is_some();
        // Only one game carries an encoding warning, but it holds for the text of them all.
        let about_encoding = game.diagnostics().iter().filter(|found| found.code() == "encoding");
        warnings.extend(about_encoding.map(ToString::to_string));
        if place == index {
            chosen = Some(game);
        }
    }
    let Some(game) = chosen else {
        let error = reader.stray_diagnostics().iter().find(|found| found.is_error());
        let cause = error.map_or(String::new(), |error| format!(": {}", error.message()));
        return Err(ApiError::unprocessable(
            "bad-file",
            match titles.len() {
                0 => format!("{NO_GAME}{cause}"),
                count => format!("the file has only {count} games"),
            },
        ));
    };
    let history = game.history();
    let record = history.as_ref().map(GameRecord::of);
    if let Some(record) = &record {
        record.check_length()?;
    }
    tree::check_size(&game)?;
    // Chance bytes of a picture can spell a result.
    let is_binary = !has_move && !warnings.is_empty() && bytes.contains(&0);
    let refusal = if is_binary { Some(NO_GAME.into()) } else { refusal(&game) };
    let source = json!({
        "pdn": game.to_string(),
        "game": record,
        "tags": Vec::from_iter(game.tags().iter().map(|tag| [tag.name(), tag.value()])),
        "comments": Vec::from_iter(game.comments().map(|(ply, comment)| json!({ "ply": ply, "text": comment.text() }))),
    });
    Ok(json!({
        "titles": titles,
        "game": record,
        "source": source,
        "variant": game.variant().name(),
        "faults": Vec::from_iter(errors(&game).map(ToString::to_string)),
        "warnings": warnings,
        "refusal": refusal,
        "hasPlayableGame": has_playable_game && !is_binary,
    }))
}

/// The first few.
pub(super) fn errors(game: &Game) -> impl Iterator<Item = &Diagnostic> {
    game.diagnostics().iter().filter(|found| found.is_error()).take(MAX_SHOWN_ERRORS)
}

/// Why there is nothing in `game` to show.
fn refusal(game: &Game) -> Option<String> {
    let has_play = game.main_line().next().is_some() || game.tag("FEN").is_some();
    match errors(game).next() {
        _ if has_play && game.start().is_some() => None,
        Some(error) => Some(error.to_string()),
        None if game.result().is_some() || game.tree().nodes().len() > 1 => None,
        None => Some("that game has no move, no position and no result".into()),
    }
}

pub(super) fn check_tag_count(tags: &[(String, String)]) -> Result<(), ApiError> {
    if tags.len() > MAX_ADDED_TAGS {
        let reason = format!("at most {MAX_ADDED_TAGS} tags can be added");
        return Err(ApiError::unprocessable("beyond-limit", reason));
    }
    Ok(())
}

fn title(game: &Game) -> String {
    let tag = |name: &str| game.tag(name).filter(|value| !value.trim().is_empty());
    let (first, second) = (game.variant().first_mover(), game.variant().first_mover().opponent());
    let players =
        [first, second].map(|side| tag(&side.to_string()).unwrap_or("?")).join(" \u{2013} ");
    let parts = [Some(players.as_str()), tag("Event"), tag("Date"), tag("Result")];
    Vec::from_iter(parts.into_iter().flatten()).join(", ").chars().take(MAX_TITLE_CHARS).collect()
}

#[derive(Deserialize)]
pub(super) struct ExportRequest {
    game: GameRecord,
    /// The PDN that the game was loaded from, whose tags, comments and variations are kept.
    source: Option<String>,
    #[serde(default)]
    tags: Vec<(String, String)>,
}

pub(super) async fn export(
    State(server): State<Arc<Server>>,
    JsonBody(request): JsonBody<ExportRequest>,
) -> Result<Json<Value>, ApiError> {
    check_tag_count(&request.tags)?;
    let permit = server.acquire_task_permit()?;
    run_blocking(move || {
        let (_permit, played) = (permit, request.game.replay()?);
        // Out of its file, a game with no GameType might be taken for another variant.
        let read = |source: String| {
            Reader::new(source.as_bytes()).variant(played.start().variant()).next()?.ok()
        };
        let mut game = request.source.and_then(read).unwrap_or_else(|| Game::new(*played.start()));
        for (name, value) in request.tags {
            game.set_tag(Tag::new(&name, value)?);
        }
        game.follow(&played).map_err(|error| ApiError::unprocessable("bad-tag", error))?;
        Ok(Json(json!({ "pdn": game.to_string() })))
    })
    .await
}
