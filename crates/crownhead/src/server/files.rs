//! The route `import`: a PDN or FEN file, as its bytes.

use axum::Json;
use axum::body::Bytes;
use axum::extract::Query;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use draughts_pdn::{Diagnostic, Game, Reader};
use draughts_rules::{Color, History, Position, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

use super::tree::{check_size, errors, players_to_json};
use super::{ApiError, GameRecord, run_blocking};
use crate::position::Side;

const MAX_LISTED_GAMES: usize = 20_000;
const MAX_TITLE_CHARS: usize = 120;
const NO_GAME: &str = "that is neither a PDN game nor a FEN";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ImportOptions {
    /// What a bare FEN is read as.
    variant: String,
    /// The variant of every game, whatever the file says.
    read_as: Option<String>,
    encoding: Option<String>,
    /// Which game of a file to give, from 0; by default all.
    index: Option<usize>,
}

pub(super) async fn import(
    options: Result<Query<ImportOptions>, QueryRejection>,
    bytes: Result<Bytes, BytesRejection>,
) -> Result<Json<Value>, ApiError> {
    let (Query(options), bytes) = (options?, bytes?);
    run_blocking(move || {
        if let Some(fen) = draughts_pdn::lone_fen(&bytes) {
            return read_position(options.variant.parse()?, &fen).map(Json);
        }
        let mut reader = Reader::new(&bytes[..]);
        if let Some(name) = options.read_as {
            reader = reader.variant(name.parse()?);
        }
        if let Some(label) = options.encoding {
            let unknown = |error| ApiError::unprocessable("bad-encoding", error);
            reader = reader.encoding(label.parse().map_err(unknown)?);
        }
        read_games(reader, options.index, bytes.contains(&0)).map(Json)
    })
    .await
}

fn read_position(variant: Variant, fen: &str) -> Result<Value, ApiError> {
    let position = Position::from_fen(variant, fen)?;
    if let Some(side) = Color::ALL.into_iter().find(|&side| position.pieces(side).is_empty()) {
        let reason = format!("{side} has no pieces, so the FEN may be cut off");
        return Err(ApiError::unprocessable("bad-fen", reason));
    }
    let (game, turn) = (GameRecord::of(&History::new(position)), position.side_to_move());
    Ok(json!({ "game": game, "turn": Side::from(turn) }))
}

fn read_games(
    mut reader: Reader<&[u8]>,
    index: Option<usize>,
    has_nul: bool,
) -> Result<Value, ApiError> {
    let (mut list, mut chosen, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    let (mut first_refusal, mut has_playable_game, mut has_move) = (None, false, false);
    for (place, game) in reader.by_ref().map_while(Result::ok).take(MAX_LISTED_GAMES).enumerate() {
        let words = Vec::from_iter(game.tags().iter().map(|tag| tag.value())).join(" ");
        list.push(json!({ "title": title(&game), "words": words }));
        let refusal = refusal(&game);
        if index.is_none_or(|index| index == place) {
            chosen.push(game_to_json(&game, refusal.clone()));
        }
        has_playable_game |= refusal.is_none();
        first_refusal = first_refusal.or(refusal);
        has_move |= game.main_line().next().is_some();
        // Only one game carries an encoding warning, but it holds for the text of them all.
        let about_encoding = game.diagnostics().iter().filter(|found| found.code() == "encoding");
        warnings.extend(about_encoding.map(|warning| warning.message().to_owned()));
    }
    let stray = reader.stray_diagnostics().iter().find(|found| found.is_error());
    let reason = match stray.map(Diagnostic::message) {
        Some(cause) => format!("{NO_GAME}: {cause}"),
        // Chance bytes of a picture can spell a result.
        None if has_nul && !has_move && !warnings.is_empty() => NO_GAME.into(),
        None if !has_playable_game => first_refusal.unwrap_or(NO_GAME.into()),
        None if chosen.is_empty() => format!("the file has only {} games", list.len()),
        None => {
            let has_more = reader.next().is_some();
            let answer =
                json!({ "list": list, "hasMore": has_more, "games": chosen, "warnings": warnings });
            return Ok(answer);
        }
    };
    Err(ApiError::unprocessable("bad-file", reason))
}

fn game_to_json(game: &Game, refusal: Option<String>) -> Value {
    json!({
        "pdn": game.to_string(),
        "variant": game.variant().name(),
        "isVariantInferred": game.is_variant_inferred(),
        "hasFen": game.tag("FEN").is_some(),
        "players": players_to_json(game),
        "faults": Vec::from_iter(errors(game).map(ToString::to_string)),
        "refusal": refusal.or_else(|| check_size(game).err()),
    })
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

fn title(game: &Game) -> String {
    let tag = |name: &str| game.tag(name).filter(|value| !value.trim().is_empty());
    let (first, second) = (game.variant().first_mover(), game.variant().first_mover().opponent());
    let players = [first, second].map(|side| game.player(side).unwrap_or("?")).join(" \u{2013} ");
    let parts = [Some(players.as_str()), tag("Event"), tag("Date"), tag("Result")];
    Vec::from_iter(parts.into_iter().flatten()).join(", ").chars().take(MAX_TITLE_CHARS).collect()
}
