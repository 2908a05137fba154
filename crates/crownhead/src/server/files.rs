//! Loading and saving PDN and FEN.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::extract::{Query, State};
use draughts_pdn::{Game, Reader, Tag};
use draughts_rules::{History, Position, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

use super::failure::Body;
use super::{Failure, GameRecord, Server, aside};

/// More games than this in one file are not listed.
const MOST_LISTED: usize = 20_000;
/// Some tags make the whole game be checked again.
const MOST_ADDED_TAGS: usize = 20;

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
) -> Result<Json<Value>, Failure> {
    let (Query(options), bytes, permit) = (options?, bytes?, server.long_task()?);
    aside(move || {
        let (_permit, variant) = (permit, options.variant.parse::<Variant>()?);
        Ok(Json(match draughts_pdn::lone_fen(&bytes) {
            Some(fen) => {
                let game = GameRecord::of(&History::new(Position::from_fen(variant, &fen)?));
                json!({ "titles": [], "game": game, "source": null, "faults": [] })
            }
            None => game_of_file(&bytes, options.index)?,
        }))
    })
    .await
}

fn game_of_file(bytes: &[u8], index: usize) -> Result<Value, Failure> {
    let (mut reader, mut titles, mut chosen) = (Reader::new(bytes), Vec::new(), None);
    for (place, game) in reader.by_ref().map_while(Result::ok).take(MOST_LISTED).enumerate() {
        titles.push(title(&game));
        chosen = chosen.or((place == index).then_some(game));
    }
    let Some(game) = chosen else {
        let cause =
            reader.stray_diagnostics().first().map_or(String::new(), |fault| format!(": {fault}"));
        return Err(Failure::refused(
            "bad-file",
            match titles.len() {
                0 => format!("that is neither a PDN game nor a FEN{cause}"),
                count => format!("the file has only {count} games"),
            },
        ));
    };
    let history = game.history();
    let record = history.as_ref().map(GameRecord::of);
    record.iter().try_for_each(GameRecord::check_length)?;
    let mut faults = Vec::from_iter(
        game.diagnostics().iter().filter(|fault| fault.is_error()).take(3).map(ToString::to_string),
    );
    let (shown, written) =
        (history.as_ref().map_or(0, |history| history.moves().len()), game.plies().count());
    if history.is_some() && shown < written {
        faults.push(format!("{shown} of its {written} plies can be shown. Saving keeps them all"));
    }
    let source = json!({
        "pdn": game.to_string(),
        "game": record,
        "tags": Vec::from_iter(game.tags().iter().map(|tag| [tag.name(), tag.value()])),
        "comments": Vec::from_iter(game.comments().map(|(ply, comment)| json!({ "ply": ply, "text": comment.text() }))),
    });
    Ok(json!({ "titles": titles, "game": record, "source": source, "faults": faults }))
}

fn title(game: &Game) -> String {
    let tag = |name: &str| game.tag(name).filter(|value| !value.trim().is_empty());
    let (first, second) = (game.variant().first_mover(), game.variant().first_mover().opponent());
    let players =
        [first, second].map(|side| tag(&side.to_string()).unwrap_or("?")).join(" \u{2013} ");
    let parts = [Some(players.as_str()), tag("Event"), tag("Date"), tag("Result")];
    Vec::from_iter(parts.into_iter().flatten()).join(", ").chars().take(120).collect()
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
    Body(request): Body<ExportRequest>,
) -> Result<Json<Value>, Failure> {
    if request.tags.len() > MOST_ADDED_TAGS {
        let reason = format!("at most {MOST_ADDED_TAGS} tags can be added");
        return Err(Failure::refused("beyond-limit", reason));
    }
    let permit = server.long_task()?;
    aside(move || {
        let (_permit, played) = (permit, request.game.replay()?);
        // Out of its file, a game with no GameType might be taken for another variant.
        let read = |source: String| {
            Reader::new(source.as_bytes()).variant(played.start().variant()).next()?.ok()
        };
        let mut game = request.source.and_then(read).unwrap_or_else(|| Game::new(*played.start()));
        for (name, value) in request.tags {
            game.set_tag(
                Tag::new(&name, value).map_err(|error| Failure::refused("bad-tag", error))?,
            );
        }
        game.follow(&played).map_err(|error| Failure::refused("bad-tag", error))?;
        Ok(Json(json!({ "pdn": game.to_string() })))
    })
    .await
}
